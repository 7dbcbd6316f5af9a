package check

import (
	"context"
	"errors"

	"example.com/recount/internal/git"
)

// RunRange checks the change that spec names, by the rules that govern it.
// rulesFrom is as for LoadRules.
func RunRange(
	ctx context.Context, repo *git.Repo, spec git.RangeSpec, rulesFrom string, opts Options,
) (*Report, error) {
	span, err := resolveRange(repo, spec, opts)
	if err != nil {
		return nil, err
	}
	rules, err := LoadRules(ctx, repo, span, rulesFrom)
	if err != nil {
		return nil, err
	}
	checker := New(repo, rules.Catalog)
	defer checker.Close()
	return checker.Run(ctx, span, rules.Apply(opts))
}

func resolveRange(repo *git.Repo, spec git.RangeSpec, opts Options) (git.Range, error) {
	if opts.All && spec.IsDefault() {
		return auditRange(repo)
	}
	return repo.Range(spec)
}

// auditRange is the working tree with no change to it. It needs no merge base,
// which a shallow clone may lack.
func auditRange(repo *git.Repo) (git.Range, error) {
	head, err := repo.Resolve("HEAD")
	// A working tree can be audited before its first commit.
	if err != nil && (repo.Bare || !errors.Is(err, git.ErrMissing)) {
		return git.Range{}, err
	}
	if repo.Bare {
		label := "commit " + git.Short(head)
		return git.Range{Base: head, Head: head, HeadName: head, HeadCommit: head, Label: label}, nil
	}
	tree, err := repo.WorktreeTree()
	return git.Range{Base: tree, Head: tree, HeadName: git.HeadWorktree, HeadCommit: head, Label: "the working tree"}, err
}
