package judge

import (
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/classify"
)

// diffOf returns what a rule with `code: true` is shown, with secrets masked.
func (j *Judge) diffOf(c *change.Change) (string, error) {
	if len(c.Files) == 0 {
		pair, err := j.Excerpts(c)
		return pair.MaskedDiff(), err
	}
	var out strings.Builder
	for i := range c.Files {
		file := &c.Files[i]
		out.WriteString("=== " + file.Path + "\n")
		if !isWrittenByHand(file) {
			continue
		}
		if j.isPrivate(file.Path) || j.isPrivate(file.OldPath) {
			j.omit(file.Path, "it holds secrets or a private list, so the model saw only its name")
			continue
		}
		lines, err := j.diffOf(file)
		if err != nil {
			return "", err
		}
		out.WriteString(lines)
	}
	return out.String(), nil
}

func isWrittenByHand(file *change.Change) bool {
	switch classify.Kind(file.After.Get("kind").Text()) {
	case classify.Lock, classify.Generated, classify.Vendored, classify.Media:
		return false
	}
	return true
}

// withoutMarks drops the first character of each line of a diff.
func withoutMarks(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(diff) {
		out.WriteString(line[1:])
	}
	return out.String()
}
