package attention

import "strings"

// Sentence returns the item's text without the remark that the author did not declare it.
func (item Item) Sentence() string {
	if sentence, isRemarked := strings.CutSuffix(item.Text, undeclared); isRemarked {
		return sentence + "."
	}
	return item.Text
}
