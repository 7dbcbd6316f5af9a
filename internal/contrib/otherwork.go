package contrib

// OtherWork is a person's work of one kind that is not measured in lines, such as scenes, boards or art.
type OtherWork struct {
	// Kind is a noun in the singular, such as "scene".
	Kind    string `json:"kind"`
	Files   int    `json:"files"`
	Commits int    `json:"commits"`
	// Examples holds a few of the files.
	Examples []Path `json:"examples"`
}

// countOtherWork sets each member's OtherWork. It runs after countLines, and before addPeople.
func (t *tally) countOtherWork() {
	for _, m := range t.members {
		m.OtherWork = []OtherWork{}
	}
}
