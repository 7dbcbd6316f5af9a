package history

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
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
func ReadRefs(repo *git.Repo, branch string) (*Refs, error) {
	branches, err := repo.Branches()
	if err != nil {
		return nil, err
	}
	refs := &Refs{Damaged: branches.Damaged}
	if refs.Default, err = defaultRef(repo, branches, branch); err != nil {
		return nil, err
	}
	for _, listed := range branches.All {
		ref, built := Ref{shortName(listed.Ref), listed.Commit}, false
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

// defaultRef finds the branch that work is merged into. name may be empty.
func defaultRef(repo *git.Repo, branches *git.Branches, name string) (Ref, error) {
	candidates := append(branches.DefaultRefs(), branches.Current)
	if len(branches.All) > 0 {
		candidates = append(candidates, branches.All[0].Ref)
	}
	if name != "" {
		candidates = []string{"refs/remotes/origin/" + name, "refs/heads/" + name, "refs/remotes/" + name}
	}
	branch, found := branches.Find(candidates...)
	if !found && len(branches.Damaged) > 0 {
		return Ref{}, fmt.Errorf("git cannot read the branch %s; clone the repository again", branches.Damaged[0])
	}
	if !found {
		return otherDefault(repo, name)
	}
	ref := Ref{shortName(branch.Ref), branch.Commit}
	// Commits that are not pushed yet belong to the default branch all the same.
	local, found := branches.Find("refs/heads/" + ref.Name)
	if !found || local.Commit == ref.Commit {
		return ref, nil
	}
	ahead, err := repo.IsAncestor(ref.Commit, local.Commit)
	if ahead {
		ref.Commit = local.Commit
	}
	return ref, err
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
	content, err := repo.Blob(blob, filefilter.MaxFileBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("%s is over the limit of %d MiB; shorten it", name, filefilter.MaxFileBytes>>20)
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
