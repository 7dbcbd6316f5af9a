package git

import (
	"io"
	"strings"
)

// Change is a path that differs between two trees. Old is zero for an added
// file, and New for a removed one.
type Change struct {
	Old, New Entry
}

// Changes lists the files that differ between two commits or trees, without
// reading them. A renamed file is one removed and one added.
func (r *Repo) Changes(base, head string) ([]Change, error) {
	out, err := r.Run("diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", base, head, "--")
	if err != nil {
		return nil, err
	}
	var changes []Change
	records := strings.Split(string(out), "\x00")
	for i := 0; i+1 < len(records); i += 2 {
		fields, path := strings.Fields(strings.TrimPrefix(records[i], ":")), records[i+1]
		var change Change
		if fields[4] != "A" {
			change.Old = Entry{Path: path, Mode: fields[0], ID: fields[2]}
		}
		if fields[4] != "D" {
			change.New = Entry{Path: path, Mode: fields[1], ID: fields[3]}
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// Patch streams the unified diff between two commits or trees, with renames
// found and full blob ids.
func (r *Repo) Patch(base, head string, read func(io.Reader) error) error {
	return r.Stream(nil, read, "diff-tree", "-r", "-p", "-U3", "-M", "-l5000", "--full-index", "--no-color",
		"--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--inter-hunk-context=0",
		"--diff-algorithm=myers", "--indent-heuristic", "--submodule=short", "--ignore-submodules=none", base, head, "--")
}

// Tracks reports whether the index holds the file at this absolute path, in
// any letter case, since some file systems ignore case.
func (r *Repo) Tracks(path string) (bool, error) {
	if r.Bare {
		return false, nil
	}
	out, err := r.Run("--no-literal-pathspecs", "ls-files", "-z", "--", ":(literal,icase)"+path)
	return len(out) > 0, err
}
