package git

import (
	"bufio"
	"io"
	"strings"
)

// ChangedLines calls visit with each line, after its mark '+' or '-', that a commit of the range
// adds to or removes from one of the files. Merges are left out.
func (r *Repo) ChangedLines(base, head string, paths []string, visit func(commit, path, line string)) error {
	read := func(out io.Reader) error {
		const maxLineBytes = 16 << 20
		lines := bufio.NewScanner(out)
		lines.Buffer(nil, maxLineBytes)
		var commit, path string
		inHunk := false
		for lines.Scan() {
			line := lines.Text()
			switch {
			case r.isFullID(line):
				commit = line
			case strings.HasPrefix(line, "diff "):
				inHunk = false
			case strings.HasPrefix(line, "@@"):
				inHunk = true
			case inHunk && (strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-")):
				visit(commit, path, line)
			case strings.HasPrefix(line, "--- a/"), strings.HasPrefix(line, "+++ b/"):
				path = strings.TrimSuffix(line[len("--- a/"):], "\t")
			}
		}
		return lines.Err()
	}
	commits, err := r.run("rev-list", "--no-merges", head, "^"+base, "--")
	if err != nil {
		return err
	}
	args := []string{
		"-c", "core.quotePath=false", "diff-tree", "--stdin", "-r", "-p", "-U0", "--no-renames", "--no-color",
		"--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--diff-algorithm=myers", "--",
	}
	return r.stream(strings.NewReader(string(commits)), read, append(args, paths...)...)
}
