package contrib

import (
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// OtherWork is a person's work of one kind that is not measured in lines, such as scenes, boards or art.
type OtherWork struct {
	// Kind is a noun in the singular, such as "scene".
	Kind    string `json:"kind"`
	Files   int    `json:"files"`
	Commits int    `json:"commits"`
	// Examples holds a few of the files.
	Examples []Path `json:"examples"`
}

// IsByProduct is true of backups, import records and the like.
func (w OtherWork) IsByProduct() bool { return classify.WorkKind(w.Kind).IsByProduct() }

// DescribeOtherWork words the main kinds of some work: "5 scenes and 20 pictures". It
// names backups, import records and project files only if there is nothing else.
func DescribeOtherWork(work []OtherWork) string {
	const maxKinds = 4
	var parts []string
	for _, kind := range work[:min(len(work), maxKinds)] {
		if !kind.IsByProduct() || work[0].IsByProduct() {
			parts = append(parts, text.Count(kind.Files, kind.Kind))
		}
	}
	return text.List(parts)
}
