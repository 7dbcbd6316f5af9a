package contrib

// Doubt is a reason not to rely on a team's shares. Only the staff see it.
type Doubt struct {
	// Text says what is in doubt, and how to settle it.
	Text   string `json:"text"`
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Path   string `json:"path"`
}

// SharesInDoubt reports whether the shares should not be relied on.
func (team *Team) SharesInDoubt() bool {
	return team.SharesReliable != nil && !*team.SharesReliable
}

// findDoubts sets Team.Doubts and Team.SharesReliable. It runs after addPeople, and before any flag is raised.
func (t *tally) findDoubts() {
	t.Team.Doubts = []Doubt{}
	t.Team.SharesReliable = new(len(t.Team.Doubts) == 0)
}
