//go:build linux

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
)

// exitIncomplete is recount's exit code for a clone that lacks some blobs.
const exitIncomplete = 3

// measureRuns measures a first run on a copy of a clone, then one after each of some
// pushes, then one with nothing new. Further first runs must give that last report again.
// The rival runs after each first run, so that a slow period of the machine affects both.
func (b *bench) measureRuns(
	copied string, runs int, f *contribFigures, rival func(contrib.Team) error,
) (team contrib.Team, err error) {
	newRun := func() *exec.Cmd { return b.recount(copied, "contrib", "--format", "json") }
	warm := newRun()
	first, err := measure(warm, exitIncomplete)
	if err != nil {
		return team, err
	}
	if team, err = teamOf(first); err != nil {
		return team, err
	}
	if err := rival(team); err != nil {
		return team, err
	}
	var pushes []measurement
	for range runs {
		head, err := b.pushCommit(copied, team)
		if err != nil {
			return team, err
		}
		push, err := measure(again(warm), exitIncomplete)
		if err != nil {
			return team, err
		}
		if !bytes.Contains(push.stdout, []byte(`"head": "`+head)) {
			return team, errors.New("the rerun did not see the new commit")
		}
		pushes = append(pushes, push)
	}
	if f.unchanged, err = measure(again(warm), exitIncomplete); err != nil {
		return team, err
	}
	firsts := []measurement{first}
	for range runs - 1 {
		fresh, err := measure(newRun(), exitIncomplete)
		if err != nil {
			return team, err
		}
		if !bytes.Equal(fresh.stdout, pushes[runs-1].stdout) {
			return team, errors.New("the report after a push differs from that of a first run")
		}
		firsts = append(firsts, fresh)
		if err := rival(team); err != nil {
			return team, err
		}
	}
	f.first, f.push = medianByCPU(firsts), medianByCPU(pushes)
	return team, nil
}

func teamOf(run measurement) (contrib.Team, error) {
	var report course.Report
	if err := json.Unmarshal(run.stdout, &report); err != nil {
		return contrib.Team{}, err
	}
	return report.Teams[0].Team, nil
}

// medianByCPU returns the run with the median CPU time, and the highest peak of all.
func medianByCPU(runs []measurement) measurement {
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.cpu, b.cpu) })
	median := runs[len(runs)/2]
	for _, run := range runs {
		median.peakMB = max(median.peakMB, run.peakMB)
	}
	return median
}

// pushCommit adds a line to the source file of median size in a bare repository, and returns the new head.
func (b *bench) pushCommit(repo string, team contrib.Team) (string, error) {
	files := slices.DeleteFunc(slices.Clone(team.Files), func(file contrib.File) bool { return file.Kind != "source" })
	if len(files) == 0 {
		return "", errors.New("the repository has no source file to change")
	}
	slices.SortStableFunc(files, func(a, b contrib.File) int { return a.Bytes - b.Bytes })
	path := files[len(files)/2].Path

	var failure error
	git := func(input string, args ...string) string {
		cmd := b.command(repo, "git", args...)
		cmd.Stdin = strings.NewReader(input)
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(b.dir, "index"), "GIT_AUTHOR_NAME=Benchmark",
			"GIT_AUTHOR_EMAIL=bench@example.com", "GIT_COMMITTER_NAME=Benchmark", "GIT_COMMITTER_EMAIL=bench@example.com")
		run, err := measure(cmd)
		failure = cmp.Or(failure, err)
		return strings.TrimSpace(string(run.stdout))
	}
	old := git("", "cat-file", "blob", "HEAD:"+path)
	blob := git(fmt.Sprintf("%s\nmeasure(%d)\n", old, len(old)), "hash-object", "-w", "--stdin")
	git("", "read-tree", "HEAD")
	git("", "update-index", "--add", "--cacheinfo", "100644", blob, path)
	head := git("Add a line", "commit-tree", "-p", "HEAD", git("", "write-tree", "--missing-ok"))
	git("", "update-ref", "HEAD", head)
	return head, failure
}
