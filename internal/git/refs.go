package git

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Resolve returns the id of the commit that rev names, or ErrMissing. A name
// that could mean two commits is an error, where git would only warn.
func (r *Repo) Resolve(rev string) (string, error) {
	if rev == "" || strings.ContainsAny(rev, "\n\x00") {
		return "", r.missingRevision(rev)
	}
	object, err := r.batches.read(r, rev+"^{commit}", 0)
	if errors.Is(err, errNotFound) || exitedWith(err, 128) {
		return "", r.explainUnresolved(rev)
	}
	if err != nil {
		return "", err
	}
	return object.ID, r.requireUnambiguous(refName(rev))
}

// refName is the ref or id that a revision such as main~2 starts from.
func refName(rev string) string {
	rev, _, _ = strings.Cut(rev, "@{")
	if end := strings.IndexAny(rev, "~^:"); end >= 0 {
		return rev[:end]
	}
	return rev
}

func isHex(name string) bool {
	return name != "" && strings.Trim(name, "0123456789abcdefABCDEF") == ""
}

func (r *Repo) isFullID(name string) bool {
	return len(name) == len(r.EmptyTree()) && isHex(name)
}

func (r *Repo) missingRevision(rev string) error {
	remedy := "check the name, or fetch it"
	if r.Shallow {
		remedy = "this clone is shallow, so " + Unshallow
	}
	return fmt.Errorf("revision %q is %w; %s", rev, ErrMissing, remedy)
}

// explainUnresolved returns the reason why rev did not resolve: it is unknown,
// its ref is broken, or its commit cannot be read.
func (r *Repo) explainUnresolved(rev string) error {
	name := refName(rev)
	if name == "" || r.isFullID(name) {
		return r.missingRevision(rev)
	}
	// Without a suffix, git gives a ref's id and does not read the object.
	out, err := r.run("rev-parse", "--verify", "--end-of-options", name)
	if err == nil {
		if _, err := r.Object(strings.TrimSpace(string(out)), 1); err != nil && !errors.Is(err, ErrTooLarge) {
			return fmt.Errorf("revision %q: %w", rev, err)
		}
		return r.missingRevision(rev)
	}
	if !exitedWith(err, 128) {
		return err
	}
	if strings.Contains(err.Error(), "broken ref") {
		return fmt.Errorf("the ref %s is broken: %w", name, ErrDamaged)
	}
	if name == "HEAD" {
		// Git names the branch of a new repository, but not one whose file is damaged.
		if _, err := r.run("symbolic-ref", "HEAD"); err != nil {
			return fmt.Errorf("HEAD is broken: %w", ErrDamaged)
		}
	}
	return r.missingRevision(rev)
}

// requireUnambiguous rejects a short name that matches several commits, as
// origin/main does once somebody pushes a branch or tag of that name.
func (r *Repo) requireUnambiguous(name string) error {
	if name == "" || name == "HEAD" || strings.HasPrefix(name, "refs/") || r.isFullID(name) {
		return nil
	}
	var meanings, commits []string
	consider := func(meaning string) error {
		object, err := r.batches.read(r, meaning+"^{commit}", 0)
		if errors.Is(err, errNotFound) {
			return nil
		}
		if err == nil && !slices.Contains(commits, object.ID) {
			meanings = append(meanings, meaning)
			commits = append(commits, object.ID)
		}
		return err
	}
	for _, ref := range []string{"refs/%s", "refs/tags/%s", "refs/heads/%s", "refs/remotes/%s", "refs/remotes/%s/HEAD"} {
		if err := consider(fmt.Sprintf(ref, name)); err != nil {
			return err
		}
	}
	if len(meanings) > 0 && isHex(name) {
		ids, err := r.run("rev-parse", "--disambiguate="+name)
		if err != nil {
			return err
		}
		for id := range strings.FieldsSeq(string(ids)) {
			if err := consider(id); err != nil {
				return err
			}
		}
	}
	if len(meanings) > 1 {
		return fmt.Errorf("%q is ambiguous; write the one you mean: %s", name, strings.Join(meanings, " or "))
	}
	return nil
}
