package release

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/summary/declared"
)

func TestBump(t *testing.T) {
	for _, c := range []struct {
		tag  string
		kind declared.Kind
		want Bump
	}{
		{"v1.2.3", declared.Breaking, Major},
		{"oven@0.2.3-rc.1", declared.Added, Minor},
		{"tools/v1.2.3", declared.Security, Patch},
		{"2030.1.2", declared.Added, ""},
		{"v30.05.1", declared.Added, ""},
		{"v1.2", declared.Added, ""},
		{"1.2.3.4", declared.Added, ""},
		{"", declared.Added, ""},
	} {
		var got Bump
		if bump := bumpAfter(c.tag, []Group{{Kind: c.kind}}); bump != nil {
			got = *bump
		}
		if got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.tag, c.kind, got, c.want)
		}
	}
}

func TestEveryCommitOfALongRangeIsInSomeEntry(t *testing.T) {
	subjects := []string{
		"feat: add oven %d", "fix!: close door %d", `Revert "feat: add oven %d"`, "docs: page %d", "thing %d", "%.0d",
		`Revert "Revert "feat: add oven %d""`, "Bump fan from 1.0 to 1.%d [security]", "Fix CVE-2099-1%04d",
	}
	random := rand.New(rand.NewPCG(1, 2))
	changes := &code.Diff{}
	for i := range 1000 {
		subject := fmt.Sprintf(subjects[random.IntN(len(subjects))], random.IntN(50))
		changes.Commits = append(changes.Commits, diff.Commit{ID: fmt.Sprintf("%07d", i), Subject: subject})
	}
	listed := map[string]bool{}
	for _, group := range Write(Input{Account: declared.Read(changes, declared.Input{})}).Groups {
		for _, entry := range group.Entries {
			for _, id := range entry.Commits {
				listed[id] = true
			}
		}
	}
	for _, commit := range changes.Commits {
		if !listed[commit.ID] {
			t.Errorf("%s %q is in no entry", commit.ID, commit.Subject)
		}
	}
}
