package git

import "strings"

// UncommittedPaths lists the files that are staged, edited, or new and not ignored. It is
// quicker than WorktreeTree, since it stores nothing. A file with a filter may be listed
// although it is not edited.
func (r *Repo) UncommittedPaths() ([]string, error) {
	env, err := r.withoutFilters()
	if err != nil {
		return nil, err
	}
	cmd := r.command(r.ctx,
		"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty")
	cmd.Env = append(cmd.Env, env...)
	out, err := output(cmd)
	var paths []string
	const statusWidth = len("XY ")
	for record := range strings.SplitSeq(string(out), "\x00") {
		if len(record) > statusWidth {
			paths = append(paths, record[statusWidth:])
		}
	}
	return paths, err
}
