//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/check"
	"example.com/recount/internal/report"
)

const (
	oasdiffRepository = "oasdiff/oasdiff"
	oasdiffCommit     = "4553c69d3869ee555ee4f00831d8cca6e1c208ff"
	oasdiffModule     = "github.com/oasdiff/oasdiff@v1.39.0"
)

// gateScore counts the changes of one kind by what the gate did.
type gateScore struct{ changes, blocked, undecided int }

// openAPIAccuracy runs the gate that init sets up on oasdiff's own test pairs, in both directions.
// A change is breaking if the oasdiff program, with its defaults, has an error for it.
func (b *bench) openAPIAccuracy(clones string, filters []string) error {
	labels := []string{"openapi", "tuning", oasdiffRepository}
	if slices.ContainsFunc(filters, func(filter string) bool { return !slices.Contains(labels, filter) }) {
		return nil
	}
	install := exec.Command("go", "install", oasdiffModule)
	install.Env = append(os.Environ(), "GOBIN="+b.dir)
	if _, err := measure(install); err != nil {
		return err
	}
	pairs, err := b.oasdiffPairs(filepath.Join(clones, oasdiffRepository))
	if err != nil {
		return err
	}
	scores := map[bool]*gateScore{true: {}, false: {}}
	if err := b.scorePairs(pairs, scores); err != nil {
		return err
	}
	printHeader("Measure", "oasdiff finds", "Changes", "Blocked", "Incomplete")
	for _, isBreaking := range []bool{true, false} {
		s := scores[isBreaking]
		blocked := fmt.Sprintf("%d (%.1f%%)", s.blocked, 100*float64(s.blocked)/float64(max(s.changes, 1)))
		finds := map[bool]string{true: "an error", false: "no error"}[isBreaking]
		printRow("openapi", finds, fmt.Sprint(s.changes), blocked, fmt.Sprint(s.undecided))
	}
	return nil
}

// oasdiffPairs unpacks the test data, and pairs each file that has "base" in its name with its "revision".
func (b *bench) oasdiffPairs(clone string) ([][2]string, error) {
	archive := filepath.Join(b.dir, "oasdiff.tar")
	if _, err := measure(b.command(clone, "git", "archive", "-o", archive, oasdiffCommit, "data")); err != nil {
		return nil, err
	}
	listing, err := measure(b.command(b.dir, "tar", "-xvf", archive))
	files := strings.Split(string(listing.stdout), "\n")
	var pairs [][2]string
	for _, file := range files {
		dir, name := path.Split(file)
		revision := dir + strings.Replace(name, "base", "revision", 1)
		if revision != file && slices.Contains(files, revision) {
			pairs = append(pairs, [2]string{file, revision})
		}
	}
	return pairs, err
}

// scorePairs sets up a repository with the first file of each pair, in a folder of its own. It then
// changes them all to the second, and back.
func (b *bench) scorePairs(pairs [][2]string, scores map[bool]*gateScore) error {
	dir, err := os.MkdirTemp(b.dir, "pairs-")
	run := func(cmd *exec.Cmd) (m measurement) {
		if err == nil {
			m, err = measure(cmd, 1, 3)
		}
		return m
	}
	commit := func(side int) {
		for i, pair := range pairs {
			to := filepath.Join(dir, folderOfPair(i), "openapi"+path.Ext(pair[side]))
			content, readErr := os.ReadFile(filepath.Join(b.dir, pair[side]))
			err = errors.Join(err, readErr, os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, content, 0o644))
		}
		run(b.command(dir, "git", "add", "--all"))
		run(b.command(dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "x"))
	}
	run(b.command(dir, "git", "init", "--quiet"))
	commit(0)
	run(b.recount(dir, "init", "--yes"))
	commit(0)
	for _, side := range []int{1, 0} {
		commit(side)
		checked := run(b.recount(dir, "check", "--commit", "HEAD", "--format", "json"))
		var verdict check.Report
		if err = errors.Join(err, json.Unmarshal(checked.stdout, &verdict)); err != nil {
			return err
		}
		for i, pair := range pairs {
			b.scoreChange(pair[1-side], pair[side], folderOfPair(i), &verdict, scores)
		}
	}
	return nil
}

func folderOfPair(index int) string { return fmt.Sprintf("apis/api%03d/", index) }

// scoreChange leaves out a change that oasdiff cannot judge.
func (b *bench) scoreChange(from, to, folder string, verdict *check.Report, scores map[bool]*gateScore) {
	peer := b.command(b.dir, filepath.Join(b.dir, "oasdiff"),
		"breaking", "--fail-on", "ERR", "--allow-external-refs=false", from, to)
	if _, err := measure(peer, 1); err != nil {
		fmt.Fprintf(os.Stderr, "oasdiff: left out the change to %s\n", to)
		return
	}
	isBreaking := peer.ProcessState.ExitCode() == 1
	blocks := func(f check.Finding) bool { return f.Blocking && strings.HasPrefix(f.Path, folder) }
	isUndecided := func(o report.Omission) bool {
		return strings.HasPrefix(o.Subject, folder) && strings.Contains(o.Reason, "is not known")
	}
	s := scores[isBreaking]
	s.changes++
	blocking := slices.IndexFunc(verdict.Findings, blocks)
	if blocking >= 0 {
		s.blocked++
	} else if slices.ContainsFunc(verdict.Omissions, isUndecided) {
		s.undecided++
	}
	switch {
	case isBreaking && blocking < 0:
		fmt.Fprintf(os.Stderr, "oasdiff: missed the change to %s\n", to)
	case !isBreaking && blocking >= 0:
		fmt.Fprintf(os.Stderr, "oasdiff: false, in the change to %s: %s\n", to, verdict.Findings[blocking].Message)
	}
}
