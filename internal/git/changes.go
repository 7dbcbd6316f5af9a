package git

import (
	"fmt"
	"io"
	"strings"
)

// Change is a file that differs between two trees. Old is zero for an added
// file, and New for a removed one.
type Change struct {
	Old, New Entry
}

// Renamed reports whether the file has another path than before.
func (c Change) Renamed() bool {
	return c.Old.Path != "" && c.New.Path != "" && c.Old.Path != c.New.Path
}

// renameLimit is how many files git may compare with each other to find renames.
const renameLimit = "-l5000"

// Changes lists the files that differ between two commits or trees, without
// reading them. A renamed file is one removed and one added.
func (r *Repo) Changes(base, head string) ([]Change, error) {
	out, err := r.run(rawDiff("--no-renames", base, head, "--")...)
	return parseChanges(out)[""], err
}

// ChangesWithRenames is Changes with a renamed file as one change. It reads the
// added and removed files to pair them.
func (r *Repo) ChangesWithRenames(base, head string) ([]Change, error) {
	out, err := r.run(rawDiff("-M", renameLimit, base, head, "--")...)
	return parseChanges(out)[""], err
}

// CommitChanges lists by id, with one git process, what each commit changes
// against its first parent. A commit with no parent is left out.
func (r *Repo) CommitChanges(commits []Commit) (map[string][]Change, error) {
	var pairs strings.Builder
	for _, commit := range commits {
		if len(commit.Parents) > 0 {
			fmt.Fprintln(&pairs, commit.ID, commit.Parents[0])
		}
	}
	cmd := r.command(r.ctx, rawDiff("--no-renames", "--stdin", "--always")...)
	cmd.Stdin = strings.NewReader(pairs.String())
	out, err := output(cmd)
	return parseChanges(out), err
}

func rawDiff(args ...string) []string {
	return append([]string{"diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"}, args...)
}

// parseChanges reads rawDiff's output. The changes are keyed by the commit id
// that precedes them, or by "" if none does.
func parseChanges(out []byte) map[string][]Change {
	changes := map[string][]Change{}
	commit := ""
	records := strings.Split(string(out), "\x00")
	for len(records) > 1 {
		fields := strings.Fields(strings.TrimPrefix(records[0], ":"))
		if len(fields) != 5 {
			commit = records[0]
			records = records[1:]
			changes[commit] = nil
			continue
		}
		change := Change{
			Old: Entry{Path: records[1], Mode: fields[0], ID: fields[2]},
			New: Entry{Path: records[1], Mode: fields[1], ID: fields[3]},
		}
		records = records[2:]
		status := fields[4][0]
		switch {
		case status == 'A':
			change.Old = Entry{}
		case status == 'D':
			change.New = Entry{}
		case status == 'R' && len(records) > 0:
			change.New.Path = records[0]
			records = records[1:]
		}
		changes[commit] = append(changes[commit], change)
	}
	return changes
}

// Patch streams the unified diff between two commits or trees, with renames
// found and full blob ids.
func (r *Repo) Patch(base, head string, read func(io.Reader) error) error {
	return r.stream(nil, read, "diff-tree", "-r", "-p", "-U3", "-M", renameLimit, "--full-index", "--no-color",
		"--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--inter-hunk-context=0",
		"--diff-algorithm=myers", "--indent-heuristic", "--submodule=short", "--ignore-submodules=none", base, head, "--")
}

// Tracks reports whether the index holds the file at this absolute path, in
// any letter case, since some file systems ignore case.
func (r *Repo) Tracks(path string) (bool, error) {
	if r.Bare {
		return false, nil
	}
	out, err := r.run("--no-literal-pathspecs", "ls-files", "-z", "--", ":(literal,icase)"+path)
	return len(out) > 0, err
}
