package git

import "strings"

// LatestTag returns the nearest tag with a digit in its name that a commit reaches, or "".
func (r *Repo) LatestTag(commit string) (string, error) {
	// With --always, git gives the commit's id where it would otherwise fail.
	out, err := r.run("describe", "--tags", "--abbrev=0", "--always", "--match=*[0-9]*", commit)
	tag := strings.TrimSpace(string(out))
	if err != nil || r.isFullID(tag) {
		return "", err
	}
	return tag, nil
}
