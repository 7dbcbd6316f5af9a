//go:build linux

package main

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/change"
)

func init() {
	register("accuracy", "CLONES [FILTER...]   (CLONES holds each repository as OWNER/NAME)", accuracy)
}

//go:embed accuracy/*.yaml
var caseFiles embed.FS

// accuracyCase is the right answer for one repository at one commit.
type accuracyCase struct {
	// Measure names one of measures, and Group a framework, tool or ecosystem.
	Measure, Group string
	// Repository is OWNER/NAME on GitHub, and Half is "tuning" or "fresh".
	Repository, Half string
	// Base is the commit to compare with. Without one, all of Commit is new.
	Base, Commit string
	// Paths, if set, are globs of the files that the answer covers.
	Paths []string
	// Source is the peer or listing that gave the answer, or "model".
	Source string
	Expect []string
}

// accuracyMeasure turns what `recount bundle` prints into answers.
type accuracyMeasure struct {
	assetType string
	answers   func(change.Change) []string
	// normalise, if set, removes differences of spelling from both sides' answers.
	normalise func(string) string
}

// measures are added by the accuracy_*.go files.
var measures = map[string]accuracyMeasure{}

type score struct{ cases, expected, found, reported int }

// accuracy scores recount on the cases. A FILTER keeps the cases that have it as their
// measure, group, half or repository. Misses and false alarms go to stderr.
func accuracy(b *bench, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("name the folder that holds the clones")
	}
	cases, err := loadCases()
	if err != nil {
		return err
	}
	scores := map[[3]string]score{}
	for _, c := range cases {
		labels := []string{c.Measure, c.Group, c.Half, c.Repository}
		if slices.ContainsFunc(args[1:], func(filter string) bool { return !slices.Contains(labels, filter) }) {
			continue
		}
		reported, err := b.answer(filepath.Join(args[0], c.Repository), c)
		if err != nil {
			return fmt.Errorf("%s at %s: %w", c.Repository, c.Commit, err)
		}
		own := c.score(reported)
		for _, key := range [][3]string{{c.Measure, c.Half, c.Group}, {c.Measure, c.Half, "~all"}} {
			scores[key] = scores[key].plus(own)
		}
	}
	if len(scores) > 0 {
		printScores(scores)
	}
	if err := b.openAPIAccuracy(args[0], args[1:]); err != nil {
		return err
	}
	if err := b.gateAccuracy(args[0], args[1:]); err != nil {
		return err
	}
	if err := b.attentionAccuracy(args[0], args[1:]); err != nil {
		return err
	}
	return b.claimAccuracy(args[1:])
}

func loadCases() ([]accuracyCase, error) {
	names, _ := fs.Glob(caseFiles, "accuracy/*.yaml")
	var all []accuracyCase
	halves := map[[2]string]string{}
	for _, name := range names {
		content, _ := caseFiles.ReadFile(name)
		var cases []accuracyCase
		if err := yaml.Load(content, &cases, yaml.WithKnownFields()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, c := range cases {
			key := [2]string{c.Measure, c.Repository}
			halves[key] = cmp.Or(halves[key], c.Half)
			if measures[c.Measure].answers == nil || c.Source == "" || halves[key] != c.Half {
				return nil, fmt.Errorf("%s: %s needs a known measure, a source and one half", name, c.Repository)
			}
		}
		all = append(all, cases...)
	}
	return all, nil
}

// answer runs recount on a case.
func (b *bench) answer(clone string, c accuracyCase) ([]string, error) {
	dir, span, err := b.prepareCase(clone, c)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	m := measures[c.Measure]
	run, err := measure(b.recount(dir, "bundle", span, "--type", m.assetType))
	if err != nil {
		return nil, err
	}
	var report struct {
		Changes []change.Change `json:"changes"`
	}
	if err := json.Unmarshal(run.stdout, &report); err != nil {
		return nil, err
	}
	var answers []string
	for _, changed := range report.Changes {
		covers := func(glob string) bool { return doublestar.MatchUnvalidated(glob, changed.Path) }
		if len(c.Paths) == 0 || slices.ContainsFunc(c.Paths, covers) {
			answers = append(answers, m.answers(changed)...)
		}
	}
	return answers, nil
}

func (c accuracyCase) score(reported []string) score {
	expected, got := c.answerSet(c.Expect), c.answerSet(reported)
	s := score{cases: 1, expected: len(expected), reported: len(got)}
	for _, answer := range expected {
		if slices.Contains(got, answer) {
			s.found++
		} else {
			fmt.Fprintf(os.Stderr, "%s: missed %s\n", path.Base(c.Repository), answer)
		}
	}
	for _, answer := range got {
		if !slices.Contains(expected, answer) {
			fmt.Fprintf(os.Stderr, "%s: false %s\n", path.Base(c.Repository), answer)
		}
	}
	return s
}

func (c accuracyCase) answerSet(answers []string) []string {
	set := map[string]bool{}
	for _, answer := range answers {
		if normalise := measures[c.Measure].normalise; normalise != nil {
			answer = normalise(answer)
		}
		set[answer] = true
	}
	return slices.Sorted(maps.Keys(set))
}

func (s score) plus(other score) score {
	return score{
		cases:    s.cases + other.cases,
		expected: s.expected + other.expected,
		found:    s.found + other.found,
		reported: s.reported + other.reported,
	}
}

func printScores(scores map[[3]string]score) {
	printHeader("Measure", "Half", "Group", "Cases", "Found", "False")
	keys := slices.SortedFunc(maps.Keys(scores), func(a, b [3]string) int { return slices.Compare(a[:], b[:]) })
	for _, key := range keys {
		s := scores[key]
		group := strings.TrimPrefix(key[2], "~") // the mark sorts the total last
		printRow(key[0], key[1], group, fmt.Sprint(s.cases), outOf(s.found, s.expected),
			outOf(s.reported-s.found, s.reported))
	}
}

// outOf writes a count with its share, as in "3 of 4 (75.0%)".
func outOf(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}
