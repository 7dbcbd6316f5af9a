package git

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// Unshallow is the remedy for history that a shallow clone lacks.
const Unshallow = "run `git fetch --unshallow` (in CI, set fetch-depth: 0 or GIT_DEPTH: 0)"

// mergeBase returns the best common ancestor of two commit ids. The names are for errors.
func (r *Repo) mergeBase(nameA, a, nameB, b string) (string, error) {
	if a == b {
		return a, nil
	}
	out, err := r.run("merge-base", a, b)
	switch {
	case exitedWith(err, 1) && r.Shallow:
		return "", fmt.Errorf("this shallow clone has no merge base for %s and %s; %s", nameA, nameB, Unshallow)
	case exitedWith(err, 1):
		return "", fmt.Errorf("%s and %s share no history; compare them directly with %s..%s", nameA, nameB, nameA, nameB)
	}
	return strings.TrimSpace(string(out)), err
}

// Commit is a commit's parents, date and message.
type Commit struct {
	ID      string
	Parents []string
	// Date is when it was committed, in the committer's time zone.
	Date    time.Time
	Subject string
	Body    string
}

// Commit reads one commit by id.
func (r *Repo) Commit(id string) (Commit, error) {
	object, err := r.Object(id, 0)
	if err != nil {
		return Commit{}, err
	}
	headers, message, _ := strings.Cut(string(object.Data), "\n\n")
	subject, body, _ := strings.Cut(strings.TrimSpace(text.Printable(message)), "\n")
	commit := Commit{ID: object.ID, Subject: text.OneLine(subject), Body: strings.TrimSpace(body)}
	for line := range strings.SplitSeq(headers, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			commit.Parents = append(commit.Parents, parent)
		}
		fields := strings.Fields(line)
		if strings.HasPrefix(line, "committer ") && len(fields) > 2 {
			commit.Date = parseDate(strings.Join(fields[len(fields)-2:], " ")).Time()
		}
	}
	return commit, nil
}

// Commits returns the newest commits of a range, at most limit of them and
// oldest first, and how many the range has in all.
func (r *Repo) Commits(span Range, limit int) (commits []Commit, total int, err error) {
	if span.HeadCommit == "" || span.HeadCommit == span.Base {
		return nil, 0, nil
	}
	head, err := r.Commit(span.HeadCommit)
	if err != nil {
		return nil, 0, err
	}
	isOnlyCommit := len(head.Parents) == 0 || slices.Equal(head.Parents, []string{span.Base})
	if isOnlyCommit && span.Paths == nil {
		return []Commit{head}, 1, nil
	}
	args := []string{"--no-literal-pathspecs", "rev-list", "--topo-order", span.HeadCommit, "^" + span.Base, "--"}
	args = append(args, span.Paths.Pathspecs()...)
	out, err := r.run(args...)
	if err != nil {
		return nil, 0, err
	}
	ids := strings.Fields(string(out))
	for _, id := range slices.Backward(ids[:min(len(ids), limit)]) {
		commit, err := r.Commit(id)
		if err != nil {
			return nil, 0, err
		}
		commits = append(commits, commit)
	}
	return commits, len(ids), nil
}

// Depth counts the commits that HEAD reaches in this clone.
func (r *Repo) Depth() (int, error) {
	head, err := r.Resolve("HEAD")
	if errors.Is(err, ErrMissing) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	out, err := r.run("rev-list", "--count", head, "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(out)))
}
