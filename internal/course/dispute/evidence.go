package dispute

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/text"
)

// Evidence is what a report says of a Target.
type Evidence struct {
	// Entries are the rows of the team's ledgers that have it.
	Entries []Entry `json:"entries"`
	// Excluded says why its file earns no credit, or is empty.
	Excluded string `json:"excluded"`
	// URL is the forge's page on its commit, or empty.
	URL string `json:"url"`
	// Remedies are the corrections that an objection to it most often asks for.
	Remedies []Remedy `json:"remedies"`
}

// Entry is some lines that one person committed, and that fared alike.
type Entry struct {
	Person string `json:"person"`
	Fate   string `json:"fate"`
	// Text says what the fate means.
	Text  string `json:"text"`
	Lines int    `json:"lines"`
}

func (e Entry) counted() int {
	if ledger.Earns(e.Fate) {
		return e.Lines
	}
	return 0
}

// Remedy is a correction without its target and reason. Credit holds the report's names.
type Remedy struct {
	Label   string   `json:"label"`
	Credit  []string `json:"credit"`
	Confirm bool     `json:"confirm"`
	Include bool     `json:"include"`
}

// NewEvidence gathers the evidence on an objection. objector is nil if the report no longer has them.
func NewEvidence(team *contrib.Team, target Target, objector *contrib.Person) Evidence {
	evidence := Evidence{URL: target.URL(team)}
	var authors []string
	for i := range team.People {
		person := &team.People[i]
		for _, fate := range fatesOf(person) {
			lines := target.linesIn(fate)
			if lines == 0 {
				continue
			}
			evidence.Entries = append(evidence.Entries, Entry{person.Name, fate.Fate, fate.Text, lines})
			if person.TakesShare() && !slices.Contains(authors, person.Name) {
				authors = append(authors, person.Name)
			}
		}
	}
	// What counts comes first.
	slices.SortStableFunc(evidence.Entries, func(a, b Entry) int { return cmp.Compare(b.counted(), a.counted()) })
	for _, file := range team.Excluded {
		if target.hasFile(file.Repo, file.Path) {
			evidence.Excluded = contrib.Explain(file.Reason)
		}
	}
	if target != (Target{}) && objector != nil && objector.TakesShare() {
		evidence.Remedies = remedies(objector.Name, authors, evidence.Excluded != "")
	}
	return evidence
}

func fatesOf(person *contrib.Person) []ledger.Fate {
	if person.Ledger == nil {
		return nil
	}
	return person.Ledger.Fates
}

func (t Target) linesIn(fate ledger.Fate) (lines int) {
	for _, commit := range fate.Commits {
		if t.hasCommit(commit.Repo, commit.Commit) {
			lines += commit.Lines
		}
	}
	for _, file := range fate.Files {
		if t.hasFile(file.Repo, file.Path) {
			lines += file.Lines
		}
	}
	return lines
}

func remedies(objector string, authors []string, excluded bool) []Remedy {
	var all []Remedy
	if excluded {
		all = append(all, Remedy{Label: "Count it for its authors", Confirm: true, Include: true})
	}
	others := slices.DeleteFunc(slices.Clone(authors), func(name string) bool { return name == objector })
	if len(others) > 0 {
		everybody := append([]string{objector}, others...)
		label := "Share it between " + text.ListSome(everybody, 3)
		all = append(all, Remedy{Label: label, Credit: everybody, Include: excluded})
	}
	all = append(all, Remedy{Label: "Credit it to " + objector, Credit: []string{objector}, Include: excluded})
	if !excluded && slices.Contains(authors, objector) {
		all = append(all, Remedy{Label: "Confirm it as real work", Confirm: true})
	}
	return all
}

// Lines keeps, of some files by writer, the target's file or the lines that its commit wrote or moved.
func (t Target) Lines(listings []ledger.Listing) (kept []ledger.Listing) {
	for _, listing := range listings {
		if !t.hasFile(listing.Repo, listing.Path) {
			listing.Lines = slices.DeleteFunc(slices.Clone(listing.Lines), func(line ledger.Line) bool {
				return !t.hasCommit(listing.Repo, line.Commit) && !t.hasCommit(listing.Repo, line.Via)
			})
		}
		if len(listing.Lines) > 0 {
			kept = append(kept, listing)
		}
	}
	return kept
}
