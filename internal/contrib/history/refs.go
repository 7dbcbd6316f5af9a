package history

import (
	"errors"
	"fmt"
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
		ref := Ref{shortName(listed.Ref), listed.Commit}
		built := false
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
		return revisionAsDefault(repo, name)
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

// revisionAsDefault accepts a tag or commit as the default branch, and a detached HEAD.
func revisionAsDefault(repo *git.Repo, revision string) (Ref, error) {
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

// tips returns the commits to read from, the default branch first.
func (r *Refs) tips() []string {
	tips := append([]string{r.Default.Commit}, r.Starter...)
	for _, branch := range r.Branches {
		tips = append(tips, branch.Commit)
	}
	return tips
}
