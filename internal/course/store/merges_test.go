package store

import (
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
)

// The merges are stored as they were before IntoIdentities: "into identities < other identities".
func TestUndoingTheFirstMerge(t *testing.T) {
	s := openEither(t)
	ctx := t.Context()
	id := must(s.CreateCourse(ctx, CourseSettings{}, noon)).ID
	for stored, want := range map[string]string{
		"bo < x; bo x < y":              "bo y",
		"bo b2 < x x2; bo b2 x x2 < y":  "bo b2 y",
		"y < x; bo < y x; bo y x < z":   "bo y; bo y z",
		"< x; x < y":                    "y",
		"bo < x; cy < x":                "cy x",
		"ana < z; bo < x; bo x < y":     "bo x; bo x y",
		"bo < x y; bo x y < z; cy < z2": "bo z; cy z2",
	} {
		team := must(s.SaveTeams(ctx, id, func([]Team) ([]Team, error) { return []Team{{}}, nil }))[0].ID
		for i, words := range strings.Split(stored, "; ") {
			into, from, _ := strings.Cut(words, "<")
			merge := Merge{Team: team, Person: from, Into: "someone", IntoEmails: strings.Fields(into), RosterOnly: into == ""}
			for name := range strings.FieldsSeq(into + from) {
				merge.Identities = append(merge.Identities, contrib.Signature{Name: name, Email: name})
			}
			must(s.AddMerge(ctx, merge, noon.Add(time.Duration(i)*time.Second)))
		}
		must(0, s.DeleteMerge(ctx, team, must(s.Merges(ctx, team))[0].ID))
		var left []string
		for _, merge := range must(s.Merges(ctx, team)) {
			var names []string
			for _, who := range merge.Identities {
				names = append(names, who.Name)
			}
			left = append(left, strings.Join(names, " "))
		}
		if got := strings.Join(left, "; "); got != want {
			t.Errorf("%q leaves %q, want %q", stored, got, want)
		}
	}
}
