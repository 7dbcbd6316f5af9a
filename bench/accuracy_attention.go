//go:build linux

package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed accuracy/attention/*.yaml
var attentionFiles embed.FS

// attentionCase is a real change, with what its report must tell.
type attentionCase struct {
	// Repository is OWNER/NAME on GitHub, and Field is application, library, mobile or infrastructure.
	Repository, Field string
	Base, Commit      string
	// Release asks for release notes, and Harmless says that nothing needs attention.
	Release, Harmless bool
	Important         []importantFact
}

// importantFact is something that a manager or a reviewer must be told.
type importantFact struct {
	// Kind is that of an attention item, or else "feature" or "fix".
	Kind, Text string
	// Words has the strings of which any one, in any case, shows that the report tells it.
	Words []string
}

// attentionScore counts changes. One is unraised if it should have an item under Needs attention and has none.
type attentionScore struct {
	changes, omitting int
	weighty, unraised int
	harmless, alarmed int
}

// attentionAccuracy counts the reports that omit something important, and the harmless changes
// that raise an item. With BENCH_REPORTS it keeps the reports in that folder, since only a reader
// can tell whether they say anything false. With BENCH_REQUESTS a model's recorded answers are used.
// Filters are as in accuracy.
func (b *bench) attentionAccuracy(clones string, filters []string) error {
	hasHeader := false
	for _, half := range []string{"tuning", "fresh"} {
		cases, err := loadAttentionCases(half)
		if err != nil {
			return err
		}
		var s attentionScore
		for _, c := range cases {
			labels := []string{"attention", half, c.Field, c.Repository}
			if slices.ContainsFunc(filters, func(filter string) bool { return !slices.Contains(labels, filter) }) {
				continue
			}
			report, err := b.attentionReport(filepath.Join(clones, c.Repository), c)
			if errors.Is(err, errUnanswered) {
				fmt.Fprintf(os.Stderr, "%s: not scored: %v\n", c.name(), err)
				continue
			}
			if err != nil {
				return fmt.Errorf("%s: %w", c.name(), err)
			}
			if err := keepReport(half+"-"+c.name()+".md", report); err != nil {
				return err
			}
			s.add(c, report)
		}
		if s.changes == 0 {
			continue
		}
		if !hasHeader {
			printHeader("Measure", "Half", "With an omission", "Needing attention, with no item", "Harmless, with an item")
			hasHeader = true
		}
		printRow("attention", half, outOf(s.omitting, s.changes), outOf(s.unraised, s.weighty), outOf(s.alarmed, s.harmless))
	}
	return nil
}

func loadAttentionCases(half string) ([]attentionCase, error) {
	name := "accuracy/attention/" + half + ".yaml"
	content, err := attentionFiles.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var cases []attentionCase
	if err := yaml.Load(content, &cases, yaml.WithKnownFields()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for _, c := range cases {
		hasNoWords := func(fact importantFact) bool { return len(fact.Words) == 0 || slices.Contains(fact.Words, "") }
		if c.Base == "" || c.Commit == "" || slices.ContainsFunc(c.Important, hasNoWords) {
			return nil, fmt.Errorf("%s: %s needs a base, a commit, and words for all that is important", name, c.name())
		}
	}
	return cases, nil
}

func (c attentionCase) name() string {
	return fmt.Sprintf("%s-%.8s-%.8s", strings.ReplaceAll(c.Repository, "/", "-"), c.Base, c.Commit)
}

// attentionReport runs recount in the clone itself, since the commits' messages are part of a case.
func (b *bench) attentionReport(clone string, c attentionCase) (string, error) {
	parent, err := measure(b.command(clone, "git", "rev-parse", c.Commit+"^"))
	if err != nil {
		return "", err
	}
	args := []string{"summarize", "--format", "markdown"}
	switch {
	case c.Release:
		args = append(args, "--release-notes", c.Base+".."+c.Commit)
	case strings.HasPrefix(string(parent.stdout), c.Base):
		args = append(args, "--commit", c.Commit)
	default:
		args = append(args, c.Base+".."+c.Commit)
	}
	if dir := os.Getenv("BENCH_REQUESTS"); dir != "" {
		return runWithRecordedModel(b.recount(clone, args...), dir)
	}
	run, err := measure(b.recount(clone, args...))
	return string(run.stdout), err
}

func keepReport(name, report string) error {
	dir := os.Getenv("BENCH_REPORTS")
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), []byte(report), 0o644)
}

// add scores a report, and names its faults on stderr.
func (s *attentionScore) add(c attentionCase, report string) {
	hasItem := strings.Contains("\n"+report, "\n## Needs attention\n")
	// The later sections list every file and symbol, which tells nobody what happened to them.
	told, _, _ := strings.Cut(report, "\n## Test Coverage Flag\n")
	plain := strings.NewReplacer(`\`, "", "`", "")
	told = plain.Replace(strings.ToLower(told))
	isTold := func(words string) bool { return strings.Contains(told, plain.Replace(strings.ToLower(words))) }

	omits, isWeighty := false, false
	for _, fact := range c.Important {
		isWeighty = isWeighty || fact.Kind != "feature" && fact.Kind != "fix"
		if !slices.ContainsFunc(fact.Words, isTold) {
			omits = true
			fmt.Fprintf(os.Stderr, "%s: omits %s: %s\n", c.name(), fact.Kind, fact.Text)
		}
	}
	s.changes++
	if omits {
		s.omitting++
	}
	switch {
	case c.Harmless:
		s.harmless++
		if hasItem {
			s.alarmed++
			fmt.Fprintf(os.Stderr, "%s: is harmless, and raises an item\n", c.name())
		}
	case isWeighty:
		s.weighty++
		if !hasItem {
			s.unraised++
			fmt.Fprintf(os.Stderr, "%s: needs attention, and raises no item\n", c.name())
		}
	}
}
