package graph

import (
	"cmp"
	"errors"
	"fmt"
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
	// Delivered holds further branches whose work counts as merged.
	Delivered []Ref
	// Requests holds the heads of pull and merge requests.
	Requests []git.Request
	// Branches holds the local and remote branches, under their short names.
	Branches []Ref
	// Starter holds commits that, with their ancestors, are starter code.
	Starter []string
	// Published holds the branches that are built web sites, whose files are not read.
	Published []Ref
	// Damaged holds the full names of the branches that git cannot read.
	Damaged []string

	// given holds the names under which the default and the delivered branches were asked for.
	given []string
}

// Delivers reports whether the repository has a branch that ReadRefs was given.
func (r *Refs) Delivers(name string) bool {
	return slices.Contains(r.given, name)
}

// ReadRefs lists a repository's branches, mostly with a single git process.
// Of the delivered branches it takes those that the repository has, and the first as the default.
func ReadRefs(repo *git.Repo, delivered ...string) (*Refs, error) {
	branches, err := repo.Branches()
	if err != nil {
		return nil, err
	}
	refs := &Refs{Requests: branches.Requests, Damaged: branches.Damaged}
	if err := refs.findDelivered(repo, branches, delivered); err != nil {
		return nil, err
	}
	for _, listed := range branches.All {
		ref := Ref{shortName(listed.Ref), listed.Commit}
		built := false
		if ref.Name == PagesBranch && ref.Name != refs.Default.Name && !slices.Contains(refs.Delivered, ref) {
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

// findDelivered sets Default and Delivered. It is an error if the repository has none of the names.
func (r *Refs) findDelivered(repo *git.Repo, branches *git.Branches, names []string) error {
	if len(names) == 0 {
		names = []string{""}
	}
	var found []Ref
	var missing error
	for _, name := range names {
		ref, err := defaultRef(repo, branches, name)
		if errors.Is(err, git.ErrMissing) {
			missing = cmp.Or(missing, err)
			continue
		}
		if err != nil {
			return err
		}
		r.given = append(r.given, name)
		if !slices.Contains(found, ref) {
			found = append(found, ref)
		}
	}
	if len(found) == 0 {
		return missing
	}
	r.Default, r.Delivered = found[0], found[1:]
	return nil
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

// Tips returns the commits to read from: the default branch first, then the other delivered ones.
func (r *Refs) Tips() []string {
	tips := []string{r.Default.Commit}
	for _, branch := range slices.Concat(r.Delivered, r.Branches) {
		tips = append(tips, branch.Commit)
	}
	for _, request := range r.Requests {
		tips = append(tips, request.Commit)
	}
	return append(tips, r.Starter...)
}
