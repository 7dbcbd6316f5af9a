package git

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Branch is a local or remote branch.
type Branch struct {
	// Ref is the full name, such as refs/heads/main.
	Ref    string
	Commit string
}

// Request is the head of a pull request or a merge request.
type Request struct {
	Branch
	Number string
}

// requestRefs are where GitHub, Gitea and GitLab keep the heads of requests. The star is the number.
var requestRefs = []string{"refs/pull/*/head", "refs/merge-requests/*/head"}

// requestNumber returns the number in one of requestRefs, or "" for another ref.
func requestNumber(ref string) string {
	for _, pattern := range requestRefs {
		prefix, suffix, _ := strings.Cut(pattern, "*")
		if rest, ok := strings.CutPrefix(ref, prefix); ok {
			return strings.TrimSuffix(rest, suffix)
		}
	}
	return ""
}

// Branches lists a repository's branches.
type Branches struct {
	// All is sorted by name, and leaves out symbolic refs.
	All []Branch
	// Requests holds the heads of pull and merge requests, which outlive their branches.
	Requests []Request
	// Current is the ref that is checked out, and RemoteDefault the one that
	// origin/HEAD names. Either may be "".
	Current, RemoteDefault string
	// Damaged holds the refs that git cannot read.
	Damaged []string

	bare bool
}

// Branches lists the local and remote branches with one git process.
func (r *Repo) Branches() (*Branches, error) {
	const format = "--format=%(HEAD)%(objectname) %(refname) %(symref)"
	cmd := r.command(r.ctx, append([]string{"for-each-ref", format, "refs/heads", "refs/remotes"}, requestRefs...)...)
	var warnings strings.Builder
	cmd.Stderr = &warnings
	out, err := cmd.Output()
	if err != nil {
		return nil, commandError(cmd, err, warnings.String())
	}
	branches := &Branches{bare: r.Bare}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSuffix(line[1:], "\n"), " ")
		if len(fields) != 3 {
			continue
		}
		commit := fields[0]
		ref := fields[1]
		target := fields[2]
		number := requestNumber(ref)
		switch {
		case ref == "refs/remotes/origin/HEAD":
			branches.RemoteDefault = target
		case number != "":
			branches.Requests = append(branches.Requests, Request{Branch{Ref: ref, Commit: commit}, number})
		case target == "":
			branches.All = append(branches.All, Branch{Ref: ref, Commit: commit})
		}
		if line[0] == '*' {
			branches.Current = ref
		}
	}
	// Git skips a damaged ref with only a warning.
	for line := range strings.Lines(warnings.String()) {
		ref, broken := strings.CutPrefix(strings.TrimSpace(line), "warning: ignoring broken ref ")
		// A remote's HEAD holds no work, and often outlives the branch that it names.
		if broken && !strings.HasSuffix(ref, "/HEAD") {
			branches.Damaged = append(branches.Damaged, ref)
		}
	}
	return branches, nil
}

// Find returns the first of the refs that exists.
func (b *Branches) Find(refs ...string) (Branch, bool) {
	for _, ref := range refs {
		i, found := slices.BinarySearchFunc(b.All, ref, func(branch Branch, ref string) int {
			return strings.Compare(branch.Ref, ref)
		})
		if found {
			return b.All[i], true
		}
	}
	return Branch{}, false
}

// DefaultRefs lists the refs that may be the default branch, likeliest first.
func (b *Branches) DefaultRefs() []string {
	var refs []string
	if b.bare {
		refs = append(refs, b.Current)
	}
	refs = append(refs, b.RemoteDefault)
	for _, name := range []string{"main", "master", "trunk", "develop"} {
		refs = append(refs, "refs/remotes/origin/"+name, "refs/heads/"+name)
	}
	return refs
}

// DefaultBranch returns the name and commit of the branch that changes are
// merged into: the remote's default, a conventional name, or else HEAD.
func (r *Repo) DefaultBranch() (name, id string, err error) {
	name, id, _, err = r.defaultBranch()
	return name, id, err
}

// defaultBranch also reports whether it fell back to HEAD. It searches the list of branches,
// because resolving a name would also find a tag with that name.
func (r *Repo) defaultBranch() (name, id string, fellBack bool, err error) {
	branches, err := r.Branches()
	if err != nil {
		return "", "", false, err
	}
	ref := cmp.Or(branches.Current, "HEAD")
	fellBack = true
	for _, candidate := range branches.DefaultRefs() {
		if slices.Contains(branches.Damaged, candidate) {
			return "", "", false, fmt.Errorf("the ref %s is broken: %w", candidate, ErrDamaged)
		}
		if _, found := branches.Find(candidate); found {
			ref = candidate
			fellBack = false
			break
		}
	}
	id, err = r.Resolve(ref)
	if errors.Is(err, ErrMissing) {
		err = fmt.Errorf("%s has no commits yet: a default branch is %w", r.Root, ErrMissing)
	}
	name = strings.TrimPrefix(strings.TrimPrefix(ref, "refs/remotes/"), "refs/heads/")
	return name, id, fellBack, err
}

// OriginURL returns the address of the remote "origin", after the user's
// insteadOf rules, or "" if there is none.
func (r *Repo) OriginURL() (string, error) {
	if r.explicit {
		return "", nil // recount's own copies keep no address
	}
	out, err := r.run("remote", "get-url", "origin")
	if exitedWith(err, 2) {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}
