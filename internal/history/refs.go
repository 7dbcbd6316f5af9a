package history

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// ErrEmpty is a repository without a commit.
var ErrEmpty = errors.New("has no commits yet")

// Ref is a branch and its tip.
type Ref struct {
	Name, Commit string
}

// Refs is everything that a history starts from. Equal Refs give equal histories.
type Refs struct {
	Default Ref
	// Branches holds the local and remote branches, under their short names.
	Branches []Ref
	// Starter holds commits that, with their ancestors, are starter code.
	Starter []string
	// Published holds the branches that are built web sites, whose files are not read.
	Published []Ref
	// Damaged holds the full names of the branches that git cannot read.
	Damaged []string
}

// ReadRefs lists a repository's branches, mostly with a single git process.
// branch names the default branch, or is empty.
func ReadRefs(ctx context.Context, repo *git.Repo, branch string) (*Refs, error) {
	out, damaged, err := listBranches(ctx, repo)
	if err != nil {
		return nil, err
	}
	tips := map[string]string{}
	var names []string
	var current, remoteDefault string
	for line := range strings.Lines(string(out)) {
		switch fields := strings.Split(strings.TrimSuffix(line[1:], "\n"), " "); {
		case len(fields) != 3:
		case fields[1] == "refs/remotes/origin/HEAD":
			remoteDefault = fields[2]
		case fields[2] == "":
			tips[fields[1]], names = fields[0], append(names, fields[1])
			if line[0] == '*' {
				current = fields[1]
			}
		}
	}

	var candidates []string
	if repo.Bare {
		candidates = append(candidates, current)
	}
	candidates = append(candidates, remoteDefault)
	for _, name := range []string{"main", "master", "trunk", "develop"} {
		candidates = append(candidates, "refs/remotes/origin/"+name, "refs/heads/"+name)
	}
	candidates = append(append(candidates, current), names...)
	if branch != "" {
		candidates = []string{"refs/remotes/origin/" + branch, "refs/heads/" + branch, "refs/remotes/" + branch}
	}
	refs := &Refs{Damaged: damaged}
	if i := slices.IndexFunc(candidates, func(name string) bool { return tips[name] != "" }); i >= 0 {
		refs.Default = Ref{shortName(candidates[i]), tips[candidates[i]]}
		// Commits that are not pushed yet belong to the default branch all the same.
		if local := tips["refs/heads/"+refs.Default.Name]; local != "" && local != refs.Default.Commit {
			ahead, err := isAncestor(repo, refs.Default.Commit, local)
			if err != nil {
				return nil, err
			}
			if ahead {
				refs.Default.Commit = local
			}
		}
	} else if len(damaged) > 0 {
		return nil, fmt.Errorf("git cannot read the branch %s; clone the repository again", damaged[0])
	} else if refs.Default, err = otherDefault(repo, branch); err != nil {
		return nil, err
	}
	for _, name := range names {
		ref, built := Ref{shortName(name), tips[name]}, false
		if ref.Name == pagesBranch && ref.Name != refs.Default.Name {
			if built, err = isBuiltSite(repo, ref.Commit); err != nil {
				return nil, err
			}
		}
		if built {
			refs.Published = append(refs.Published, ref)
		} else {
			refs.Branches = append(refs.Branches, ref)
		}
	}
	return refs, nil
}

// listBranches returns a line for each branch, and the names of the damaged
// ones. Git passes over those with no more than a warning.
func listBranches(ctx context.Context, repo *git.Repo) (out []byte, damaged []string, err error) {
	const format = "--format=%(HEAD)%(objectname) %(refname) %(symref)"
	cmd := repo.Command(ctx, "for-each-ref", format, "refs/heads", "refs/remotes")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err = cmd.Output()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		return nil, nil, &git.Error{Command: "for-each-ref", ExitCode: exit.ExitCode(), Stderr: stderr.String()}
	}
	for line := range strings.Lines(stderr.String()) {
		name, broken := strings.CutPrefix(text.OneLine(line), "warning: ignoring broken ref ")
		// A remote's HEAD holds no work, and often outlives the branch that it names.
		if broken && !strings.HasSuffix(name, "/HEAD") {
			damaged = append(damaged, name)
		}
	}
	return out, damaged, err
}

func isAncestor(repo *git.Repo, ancestor, commit string) (bool, error) {
	_, err := repo.Run("merge-base", "--is-ancestor", ancestor, commit)
	var failure *git.Error
	// Git also exits with 1 at a commit that it cannot read, but then says why.
	if errors.As(err, &failure) && failure.ExitCode == 1 && !strings.Contains(failure.Stderr, "error:") {
		return false, nil
	}
	return err == nil, err
}

// otherDefault serves a tag or commit as the default branch, and a detached HEAD.
func otherDefault(repo *git.Repo, revision string) (Ref, error) {
	if revision != "" {
		id, err := repo.Resolve(revision)
		return Ref{revision, id}, err
	}
	id, err := repo.Resolve("HEAD")
	if errors.Is(err, git.ErrMissing) {
		err = fmt.Errorf("%s %w, so there is nothing to report; commit or fetch first", repo.Root, ErrEmpty)
	}
	return Ref{"HEAD", id}, err
}

func shortName(ref string) string {
	if remote, ok := strings.CutPrefix(ref, "refs/remotes/"); ok {
		if _, name, ok := strings.Cut(remote, "/"); ok {
			return text.OneLine(name)
		}
	}
	return text.OneLine(strings.TrimPrefix(ref, "refs/heads/"))
}

func (r *Refs) tips() []string {
	tips := append([]string{r.Default.Commit}, r.Starter...)
	for _, branch := range r.Branches {
		tips = append(tips, branch.Commit)
	}
	return tips
}

// optionalFile reads a text file at the top of a commit, which need not have it.
func optionalFile(repo *git.Repo, commit, name string) ([]byte, error) {
	entries, err := repo.Folder(commit, "")
	if err != nil {
		return nil, fmt.Errorf("looking for %s: %w", name, err)
	}
	for _, entry := range entries {
		if entry.Path == name && entry.IsFile() {
			return textFile(repo, name, entry.ID)
		}
	}
	return nil, nil
}

// textFile reads a file that a commit is known to have.
func textFile(repo *git.Repo, name, blob string) ([]byte, error) {
	content, err := repo.Blob(blob, MaxFileBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("%s is over the limit of %d MiB; shorten it", name, MaxFileBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return text.Decode(content), nil
}

// revisions holds sorted commit ids, which may be abbreviated.
type revisions []string

func ignoredRevisions(repo *git.Repo, commit string) (revisions, error) {
	content, err := optionalFile(repo, commit, ignoreFile)
	return parseRevisions(content), err
}

func parseRevisions(content []byte) revisions {
	var ids revisions
	for line := range strings.Lines(string(content)) {
		id, _, _ := strings.Cut(line, "#")
		if id = strings.ToLower(strings.TrimSpace(id)); len(id) >= 7 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (r revisions) has(id string) bool {
	i, found := slices.BinarySearch(r, id)
	return found || i > 0 && strings.HasPrefix(id, r[i-1])
}

func (r revisions) key() string {
	return strings.Join(r, " ")
}
