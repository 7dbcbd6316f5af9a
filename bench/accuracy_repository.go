//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// largestCaseFile is the size from which a file is left out of a case. recount parses none
// so large, and a clone may lack them.
const largestCaseFile = 4 << 20

// prepareCase makes a scratch repository that borrows the clone's objects, and holds the two
// sides of the case as commits. It returns its folder and their range.
func (b *bench) prepareCase(clone string, c accuracyCase) (dir, span string, err error) {
	dir, err = os.MkdirTemp(b.dir, "case-")
	if err != nil {
		return "", "", err
	}
	git := func(dir, stdin string, args ...string) string {
		if err != nil {
			return ""
		}
		identity := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.com"}
		cmd := b.command(dir, "git", append(identity, args...)...)
		cmd.Stdin = strings.NewReader(stdin)
		var run measurement
		run, err = measure(cmd)
		return strings.TrimSpace(string(run.stdout))
	}
	objects := git(clone, "", "rev-parse", "--path-format=absolute", "--git-path", "objects")
	git(dir, "", "init", "--quiet", "--bare")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "objects", "info", "alternates"), []byte(objects), 0o644)
	}
	var commits []string
	for _, revision := range []string{c.Base, c.Commit} {
		git(dir, "", "read-tree", "--empty")
		if revision != "" {
			listing := git(clone, "", "ls-tree", "-r", "-z", "--long", "--full-tree", revision)
			git(dir, smallFiles(listing), "update-index", "-z", "--index-info")
		}
		commits = append(commits, git(dir, "", "commit-tree", "-m", "case", git(dir, "", "write-tree")))
	}
	return dir, commits[0] + ".." + commits[1], err
}

// smallFiles turns the output of `git ls-tree --long` into input for `git update-index`.
func smallFiles(listing string) string {
	var kept strings.Builder
	for record := range strings.SplitSeq(listing, "\x00") {
		info, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(info)
		if len(fields) != 4 {
			continue
		}
		if size, err := strconv.Atoi(fields[3]); err == nil && size < largestCaseFile {
			kept.WriteString(fields[0] + " " + fields[2] + "\t" + path + "\x00")
		}
	}
	return kept.String()
}
