package check

import (
	"context"
	"errors"
	"fmt"

	"example.com/recount/internal/check/governing"
	"example.com/recount/internal/git"
)

// RunRange checks the change that spec names, by the rules that govern it. rulesFrom is as
// for config.FolderFor. Beside Staged, spec.Range may name the branch to compare with.
func RunRange(
	ctx context.Context, repo *git.Repo, spec git.RangeSpec, rulesFrom string, opts Options,
) (*Report, error) {
	own, target, err := resolveRange(repo, spec, opts)
	if err != nil {
		return nil, err
	}
	opts.seekUncommitted = true
	span := own
	if !opts.All {
		opts.merge, err = tryMerge(repo, own, target, rulesFrom)
		if err != nil {
			return nil, err
		}
		span = opts.merge.rangeToCheck(own)
	}
	rules, err := governing.Load(ctx, repo, own, span, rulesFrom)
	if err != nil {
		return nil, err
	}
	opts.predatesRules = spec.Commit != "" && rules.From != own.Base && predates(repo, own.Head, rules.From)
	checker := New(repo, rules.Catalog)
	defer checker.Close()
	return checker.Run(ctx, span, withRules(opts, rules))
}

// withRules returns opts with what the rules add to them.
func withRules(opts Options, rules *governing.Rules) Options {
	opts.RulesFrom = rules.From
	opts.RuleEdits = rules.Edits
	opts.Waivers = rules.Waivers
	opts.NewWaivers = rules.NewWaivers
	opts.WaiverLabel = rules.WaiverLabel
	opts.editReview = rules.EditReview
	return opts
}

// resolveRange also returns the commit that the change will be merged into, or "".
func resolveRange(repo *git.Repo, spec git.RangeSpec, opts Options) (span git.Range, target string, err error) {
	switch {
	case opts.All && spec.IsDefault():
		span, err = auditRange(repo)
		return span, "", err
	case spec.Staged:
		span, err = repo.Range(git.RangeSpec{Staged: true})
	default:
		span, err = repo.Range(spec)
	}
	if err != nil || !isUncommitted(span) || span.HeadCommit == "" {
		return span, span.Tip, err
	}
	return fromBranchPoint(repo, span, spec.Range)
}

func isUncommitted(span git.Range) bool {
	return span.HeadName == git.HeadIndex || span.HeadName == git.HeadWorktree
}

// fromBranchPoint starts a range of uncommitted work where its branch left the named one,
// or else the default branch. What the branch did and then undid is no change.
func fromBranchPoint(repo *git.Repo, span git.Range, name string) (git.Range, string, error) {
	var target string
	var err error
	if name == "" {
		name, target, err = repo.DefaultBranch()
	} else {
		target, err = repo.Resolve(name)
	}
	if err != nil {
		return span, "", err
	}
	base, err := repo.BranchPoint(target, span.HeadCommit)
	switch {
	case err != nil:
		return span, "", err
	case base == "":
		span.Label += fmt.Sprintf(" (this clone has no merge base with %s)", name)
		return span, "", nil
	case base != span.Base:
		span.Base = base
		span.Label = fmt.Sprintf("%s (%s) to %s", name, git.Short(base), describeHead(span.HeadName))
	}
	return span, target, nil
}

// predates reports whether a commit is older than the rules from origin.
func predates(repo *git.Repo, commit, origin string) bool {
	if origin == git.HeadWorktree {
		origin, _ = repo.Resolve("HEAD")
	}
	if origin == commit {
		return false
	}
	isOlder, _ := repo.IsAncestor(commit, origin)
	return isOlder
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
