package git

import "strings"

// FirstParents lists the commits of a branch's own line that change something
// under the paths, newest first. It stops before the commit until, if not "".
func (r *Repo) FirstParents(from, until string, paths ...string) ([]string, error) {
	args := []string{"rev-list", "--first-parent", from}
	if until != "" {
		args = append(args, "^"+until)
	}
	args = append(args, "--")
	out, err := r.Run(append(args, paths...)...)
	return strings.Fields(string(out)), err
}
