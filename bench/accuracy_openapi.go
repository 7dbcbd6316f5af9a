//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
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
	for _, pair := range pairs {
		if err := b.scorePair(pair, scores); err != nil {
			return fmt.Errorf("%s: %w", pair[0], err)
		}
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

// scorePair sets up a repository with the first file, changes it to the second, and changes it back.
// It leaves out a change that oasdiff cannot judge.
func (b *bench) scorePair(pair [2]string, scores map[bool]*gateScore) error {
	dir, err := os.MkdirTemp(b.dir, "pair-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	run := func(cmd *exec.Cmd) {
		if err == nil {
			_, err = measure(cmd)
		}
	}
	commit := func(file string) {
		run(b.command(dir, "cp", filepath.Join(b.dir, file), "openapi"+path.Ext(file)))
		run(b.command(dir, "git", "add", "--all"))
		run(b.command(dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com",
			"commit", "--quiet", "--allow-empty", "--message", "change"))
	}
	run(b.command(dir, "git", "init", "--quiet"))
	commit(pair[0])
	run(b.recount(dir, "init", "--yes"))
	commit(pair[0])
	for _, step := range [][2]string{pair, {pair[1], pair[0]}} {
		commit(step[1])
		if err != nil {
			return err
		}
		peer := exitCode(b.command(b.dir, filepath.Join(b.dir, "oasdiff"),
			"breaking", "--fail-on", "ERR", "--allow-external-refs=false", step[0], step[1]))
		if peer != 0 && peer != 1 {
			fmt.Fprintf(os.Stderr, "oasdiff: left out %s to %s\n", step[0], step[1])
			continue
		}
		own := exitCode(b.recount(dir, "check", "--commit", "HEAD"))
		scores[peer == 1].add(own)
		if own != peer {
			fmt.Fprintf(os.Stderr, "oasdiff: exit %d, not %d, from %s to %s\n", own, peer, step[0], step[1])
		}
	}
	return nil
}

func (s *gateScore) add(exitCode int) {
	s.changes++
	if exitCode == 1 {
		s.blocked++
	} else if exitCode != 0 {
		s.undecided++
	}
}

// exitCode runs a command. It returns -1 for one that did not start.
func exitCode(cmd *exec.Cmd) int {
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode()
}
