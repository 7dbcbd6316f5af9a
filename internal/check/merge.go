package check

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Merge says how a change was checked against a target that has moved on.
type Merge struct {
	// Target is the commit that the change will be merged into.
	Target string `json:"target"`
	// Checked is true if the rules saw the merged tree. If not, they saw the branch alone.
	Checked   bool     `json:"checked"`
	Conflicts []string `json:"conflicts"`
}

// trialMerge is the attempt to merge a change into a target that has moved on.
type trialMerge struct {
	Merge
	// own is the branch against its merge base.
	own git.Range
	// tree is the result if Checked, and otherwise obstacle says why there is none.
	tree, obstacle string
	// targetPaths are the files that the target has changed since the merge base.
	targetPaths []string
}

// tryMerge returns nil where the branch alone shows all that a merge would do.
func tryMerge(repo *git.Repo, own git.Range, target, rulesFrom string) (*trialMerge, error) {
	if target == "" || target == own.Base || own.Head == own.Base {
		return nil, nil
	}
	changes, err := repo.Changes(own.Base, target)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	m := &trialMerge{Merge: Merge{Target: target}, own: own}
	for _, c := range changes {
		m.targetPaths = append(m.targetPaths, cmp.Or(c.New.Path, c.Old.Path))
	}
	if isUncommitted(own) || rulesFrom != "" {
		// These rules may not know where the target keeps its assets.
		isBehind, err := lacksTargetsConfig(repo, own, m, rulesFrom)
		if err != nil || isBehind {
			m.obstacle = "it has another " + config.ConfigFile + " than the one in use"
			return m, err
		}
	}
	merged, err := repo.Merge(own, target)
	_, gitFailed := errors.AsType[*git.Error](err)
	switch {
	case gitFailed || errors.Is(err, git.ErrCannotMerge):
		m.obstacle = err.Error()
	case err != nil:
		return nil, err
	case merged.Tree == "":
		m.Conflicts = merged.Conflicts
		m.obstacle = "it conflicts with this change in " + cmp.Or(text.ListSome(merged.Conflicts, 3), "a moved folder")
	default:
		m.Checked = true
		m.tree = merged.Tree
		// A branch that was squashed into the target is still worth checking.
		if changes, err := repo.Changes(target, merged.Tree); err != nil || len(changes) == 0 {
			return nil, err
		}
	}
	return m, nil
}

// lacksTargetsConfig reports whether the target has changed its config to another than
// the change is checked by.
func lacksTargetsConfig(repo *git.Repo, own git.Range, m *trialMerge, rulesFrom string) (bool, error) {
	if !slices.Contains(m.targetPaths, path.Join(config.Dir, config.ConfigFile)) {
		return false, nil
	}
	inUse, _, err := config.FolderFor(repo, own, rulesFrom)
	// A config that cannot be read is not the one in use.
	atTarget, _ := config.ReadTree(repo, m.Target)
	return string(inUse.Files[config.ConfigFile]) != string(atTarget.Files[config.ConfigFile]), err
}

// rangeToCheck is the target against the merged tree, or else own. m may be nil.
func (m *trialMerge) rangeToCheck(own git.Range) git.Range {
	if m != nil && m.Checked {
		own.Base = m.Target
		own.Head = m.tree
	}
	return own
}

// ownRange is the change as its author made it, whether or not its merge is checked.
func (r *run) ownRange() git.Range {
	if r.opts.merge != nil {
		return r.opts.merge.own
	}
	return r.span
}

// noteMerge puts the trial merge in the report. Without a merged tree, the gate is
// incomplete if both sides change the catalog. Uncommitted work is only told so, since
// it is not yet what will merge, and the user must be able to commit it.
func (r *run) noteMerge() error {
	m := r.opts.merge
	if m == nil {
		return nil
	}
	r.report.Merge = &m.Merge
	if m.Checked {
		r.report.Base = m.own.Base
		return r.restoreLines()
	}
	subject := "the merge into " + git.Short(m.Target)
	reason := fmt.Sprintf("not checked: the target has moved on, and %s; merge it into this branch, or rebase", m.obstacle)
	if !isUncommitted(m.own) && r.canBlock(nil) && r.mayClashWithTarget() {
		r.report.Fail(subject, reason)
	} else {
		r.report.Omit(report.Omission{Subject: subject, Reason: reason})
	}
	return nil
}

// mayClashWithTarget reports whether both sides change the catalog, or the target changes
// a file in which the branch changes a built-in asset.
func (r *run) mayClashWithTarget() bool {
	changed := map[string]bool{}
	for _, c := range r.bundle.Changes {
		changed[c.Path] = true
	}
	changesCatalog := false
	for name, differs := range r.changed {
		changesCatalog = changesCatalog || (differs && !r.catalog.Config.IsBuiltIn(name))
	}
	return slices.ContainsFunc(r.opts.merge.targetPaths, func(file string) bool {
		return changed[file] || (changesCatalog && r.catalog.Config.Describes(file))
	})
}
