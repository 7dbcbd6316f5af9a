//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/contrib"
)

func init() {
	register("credit", "CLONES LABELS RELEASED [REPOSITORY...]   (RELEASED is the recount to compare with)", credit)
}

// labelledTeam says whose a team's files are. A file has the first label with a glob that matches it.
// Labels are not kept in this repository, because students' repositories name people.
type labelledTeam struct {
	// Repository is OWNER/NAME, a folder of CLONES.
	Repository, Field string
	// Others is what nobody in the team wrote. Mixed is in neither figure.
	Others, Mixed, Own []string
}

func (team labelledTeam) label(file string) string {
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
	switch {
	case slices.ContainsFunc(team.Others, matches):
		return "others"
	case slices.ContainsFunc(team.Mixed, matches):
		return "mixed"
	case slices.ContainsFunc(team.Own, matches):
		return "own"
	}
	return "unlabelled"
}

// teamCredit is the credited lines of one report.
type teamCredit struct {
	byFile, byLabel map[string]float64
	total           float64
	inDoubt         bool
}

// credit prints how much of each team's credit is for others' files, and how much their own
// files keep of the released version's. The files that are most to blame go to stderr.
func credit(b *bench, args []string) error {
	if len(args) < 3 {
		return errors.New("name the folder of the clones, the file of labels and the recount to compare with")
	}
	content, err := os.ReadFile(args[1])
	if err != nil {
		return err
	}
	var teams []labelledTeam
	if err := yaml.Load(content, &teams); err != nil {
		return fmt.Errorf("%s: %w", args[1], err)
	}
	released, err := filepath.Abs(args[2])
	if err != nil {
		return err
	}
	printHeader("Team", "Field", "Others' files, released", "Others' files", "Own credit kept", "Unlabelled", "Shares")
	for i, team := range teams {
		if len(args) > 3 && !slices.Contains(args[3:], team.Repository) {
			continue
		}
		clone := filepath.Join(args[0], team.Repository)
		before, errBefore := b.creditOf(released, clone, team)
		after, errAfter := b.creditOf(b.binary, clone, team)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return fmt.Errorf("%s: %w", team.Repository, err)
		}
		shares := "reliable"
		if after.inDoubt {
			shares = "in doubt"
		}
		printRow(fmt.Sprint(i+1), team.Field, percentOf(before.byLabel["others"], before.total),
			percentOf(after.byLabel["others"], after.total), percentOf(after.byLabel["own"], before.byLabel["own"]),
			percentOf(after.byLabel["unlabelled"], after.total), shares)
		team.printFaults(before, after)
	}
	return nil
}

func percentOf(part, whole float64) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*part/whole)
}

func (b *bench) creditOf(binary, clone string, team labelledTeam) (teamCredit, error) {
	// An incomplete report has its own exit code, and clones often lack their largest files.
	out, runErr := b.command(clone, binary, "contrib", ".", "--format", "json").Output()
	var report struct {
		Teams []contrib.Team `json:"teams"`
	}
	if err := json.Unmarshal(out, &report); err != nil || len(report.Teams) != 1 {
		return teamCredit{}, fmt.Errorf("%s gave no report: %w", binary, cmp.Or(runErr, err))
	}
	found := teamCredit{
		byFile: map[string]float64{}, byLabel: map[string]float64{}, inDoubt: report.Teams[0].SharesInDoubt(),
	}
	for _, person := range report.Teams[0].People {
		for _, file := range person.Files {
			found.byFile[file.Path] += file.CreditedLines
			found.byLabel[team.label(file.Path)] += file.CreditedLines
			found.total += file.CreditedLines
		}
	}
	return found, nil
}

func (team labelledTeam) printFaults(before, after teamCredit) {
	const shown = 8
	faults := map[string]float64{}
	for file, lines := range after.byFile {
		if team.label(file) == "others" && lines > 0 {
			faults["credited "+file] = lines
		}
	}
	for file, lines := range before.byFile {
		if team.label(file) == "own" && lines > after.byFile[file] {
			faults["lost "+file] = lines - after.byFile[file]
		}
	}
	largest := slices.SortedFunc(maps.Keys(faults), func(a, b string) int {
		return cmp.Or(cmp.Compare(faults[b], faults[a]), cmp.Compare(a, b))
	})
	for _, fault := range largest[:min(shown, len(largest))] {
		fmt.Fprintf(os.Stderr, "%s: %s, %.0f of %.0f lines\n", team.Repository, fault, faults[fault], after.total)
	}
}
