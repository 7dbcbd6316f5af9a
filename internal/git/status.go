package git

import "strings"

// UncommittedPaths lists the files that are edited, or new and not ignored, and with
// withStaged those whose edits are all staged. It is quicker than WorktreeTree, since it
// stores nothing. A file with a filter may be listed although it is not edited.
// The files in except are not looked at.
func (r *Repo) UncommittedPaths(withStaged bool, except ...string) ([]string, error) {
	env, err := r.withoutFilters()
	if err != nil {
		return nil, err
	}
	args := []string{"--no-literal-pathspecs",
		"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty", "--"}
	for _, path := range except {
		args = append(args, ":(top,literal,exclude)"+path)
	}
	cmd := r.command(r.ctx, args...)
	cmd.Env = append(cmd.Env, env...)
	out, err := output(cmd)
	var paths []string
	const statusWidth = len("XY ")
	for record := range strings.SplitSeq(string(out), "\x00") {
		if len(record) > statusWidth && (withStaged || record[1] != ' ') {
			paths = append(paths, record[statusWidth:])
		}
	}
	return paths, err
}
