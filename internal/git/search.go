package git

import (
	"fmt"
	"strings"
)

// Search lists the text files of a commit or tree that hold any of the words, among those
// that match a glob such as "api/**/*.py". With no words, it lists all that match. If a file
// cannot be read, the error comes with what was found in the others.
func (r *Repo) Search(tree string, words, globs []string) ([]string, error) {
	args := []string{"--no-literal-pathspecs"}
	prefix := tree + ":"
	if len(words) == 0 {
		// Unlike ls-tree, diff-tree takes globs.
		args = append(args, "diff-tree", "-r", "-z", "--name-only", "--no-renames", r.EmptyTree())
		prefix = ""
	} else {
		// --text, because a repository's attributes could call its code binary.
		args = append(args, "grep", "-l", "-z", "-F", "--text", "--full-name", "--no-color", "--no-textconv")
		args = append(args, "--no-recurse-submodules")
		for _, word := range words {
			args = append(args, "-e", word)
		}
	}
	args = append(args, tree, "--")
	for _, glob := range globs {
		for _, plain := range expandBraces(glob) {
			args = append(args, ":(top,glob)"+plain)
		}
	}
	cmd := r.command(r.ctx, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	err = commandError(cmd, err, stderr.String())
	// git grep exits 1 if nothing matched, and goes on past a file that it cannot read.
	if exitedWith(err, 1) {
		err = nil
	}
	if _, unread, found := strings.Cut(stderr.String(), "error: '"+prefix); found {
		file, _, _ := strings.Cut(unread, "': ")
		err = fmt.Errorf("git cannot read %s: %w", file, r.whyUnreadable())
	}
	var paths []string
	for record := range strings.SplitSeq(string(out), "\x00") {
		if record != "" {
			paths = append(paths, strings.TrimPrefix(record, prefix))
		}
	}
	return paths, err
}

// expandBraces turns "*.{js,ts}" into two globs, since git's have no braces.
func expandBraces(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || strings.HasSuffix(before, `\`) {
		return []string{glob}
	}
	var globs []string
	for choice := range strings.SplitSeq(choices, ",") {
		for _, ending := range expandBraces(after) {
			globs = append(globs, before+choice+ending)
		}
	}
	return globs
}
