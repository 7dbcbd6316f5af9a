package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
)

// compare finds the changed assets, and what is broken in their files.
func (r *run) compare() error {
	span := r.span
	if r.opts.All {
		span.Base = r.repo.EmptyTree()
		r.report.Base = span.Base
	}
	ruled, watched := r.ruledAndWatched()
	b, err := r.reader.Compare(r.ctx, span, r.comparedTypes())
	if err != nil {
		return err
	}
	if !r.opts.Replay {
		if err := r.checkPaths(b); err != nil {
			return err
		}
	}
	if r.expectsConfigToFit() {
		unread, omissions, err := b.Unread(r.editedConfig())
		if err != nil {
			return err
		}
		b.Problems = append(b.Problems, unread...)
		b.Omissions = append(b.Omissions, omissions...)
	}
	r.prepareChangeset(b)
	r.bundle = b
	r.changes = &script.Batch{Changes: b.Changes}
	r.head = newSnapshotView(b.Head, nil)
	r.base = newSnapshotView(b.Base, r.head)
	r.head.before = r.base
	r.report.Omit(b.Omissions...)
	for _, c := range b.Changes {
		if ruled[c.Type] {
			r.report.Stats.Assets++
		}
		if c.Kind != change.Moved {
			r.changed[c.Type] = true
		}
	}
	for _, problem := range b.Problems {
		r.report.Findings = append(r.report.Findings, problemFinding(problem))
	}
	if err := r.noteEdits(b); err != nil {
		return err
	}
	return r.compareLists(b, watched)
}

// prepareChangeset gives the changeset the pull request's words. An audit has no changeset.
func (r *run) prepareChangeset(b *catalog.Bundle) {
	i := slices.IndexFunc(b.Changes, func(c change.Change) bool { return c.IsChangeset() })
	switch {
	case i < 0:
	case r.opts.All:
		b.Changes = slices.Delete(b.Changes, i, i+1)
	case r.opts.PullRequest != nil:
		proposal, err := r.opts.PullRequest()
		if err != nil {
			r.report.Fail("the pull request", secret.Mask(err.Error())+"; rules saw the commits' messages in its place")
		} else if proposal != nil {
			b.Changes[i].SetProposal(*proposal)
		}
	}
}

// comparedTypes includes the configured types with no rule, which must still
// parse and have unique names.
func (r *run) comparedTypes() []string {
	ruled, watched := r.ruledAndWatched()
	return slices.DeleteFunc(r.catalog.Config.TypeNames(), func(assetType string) bool {
		isOptional := r.catalog.Config.IsBuiltIn(assetType) || r.catalog.IsSelection()
		return isOptional && !ruled[assetType] && !watched[assetType]
	})
}

// editedConfig is the config as the change leaves it.
func (r *run) editedConfig() *config.Config {
	return cmp.Or(r.opts.editReview.Edited, r.catalog.Config)
}

// ruledAndWatched returns the types that have rules, and the types and lists that rules watch.
func (r *run) ruledAndWatched() (ruled, watched map[string]bool) {
	ruled = map[string]bool{}
	watched = map[string]bool{}
	for _, rl := range r.catalog.Rules {
		for _, assetType := range rl.AssetTypes {
			ruled[assetType] = true
		}
		for _, name := range rl.Watch {
			watched[name] = true
			if list, _ := r.catalog.Config.List(name); list.Assets != "" {
				watched[list.Assets] = true
			}
		}
	}
	return ruled, watched
}

// expectsConfigToFit is false for an old change, whose files may have been elsewhere.
func (r *run) expectsConfigToFit() bool {
	return !r.opts.Replay && !r.opts.predatesRules
}

// checkPaths also looks where the rules came from, since a change may be older
// than a folder that they describe.
func (r *run) checkPaths(b *catalog.Bundle) error {
	snapshots := []*catalog.Snapshot{b.Head, b.Base}
	if r.span.Tip != "" {
		snapshots = append(snapshots, r.reader.At(r.ctx, r.span.Tip))
	}
	err := r.reader.CheckPaths(snapshots...)
	origin := r.opts.RulesFrom
	if err == nil || origin == "" {
		return err
	}
	if origin == git.HeadWorktree {
		origin, err = r.repo.WorktreeTree()
		if err != nil {
			return err
		}
	}
	return r.reader.CheckPaths(slices.Insert(snapshots, 0, r.reader.At(r.ctx, origin))...)
}

// compareLists notes which lists the change alters, and reports those that it breaks.
func (r *run) compareLists(b *catalog.Bundle, watched map[string]bool) error {
	for _, list := range r.catalog.Config.Lists {
		if list.File == "" && !watched[list.Name] {
			continue
		}
		changed, err := b.ListChanged(list)
		broken, isBroken := errors.AsType[*reflist.Error](err)
		if err != nil && !isBroken {
			return err
		}
		r.changed[list.Name] = r.changed[list.Name] || changed
		if !isBroken {
			continue
		}
		// A change may remove a list's file if it tells the config.
		usesFile := func(kept config.List) bool { return kept.File == list.File }
		isStillConfigured := slices.ContainsFunc(r.editedConfig().Lists, usesFile)
		_, headErr := b.Head.List(list.Name)
		if headErr != nil || isStillConfigured {
			r.report.Findings = append(r.report.Findings, problemFinding(change.Problem{
				Kind:    change.ParseError,
				Type:    config.FileType,
				Name:    list.File,
				Field:   list.Name,
				Path:    list.File,
				Line:    broken.Line,
				Message: fmt.Sprintf("the list %s cannot be read: %s", list.Name, broken.Reason),
			}))
		}
	}
	return nil
}

// noteUnreadable reports the broken files that the change did not touch, but a
// rule needed.
func (r *run) noteUnreadable() {
	r.report.Omit(r.head.snapshot.Omissions()...)
	for _, gap := range r.bundle.Gaps() {
		r.report.Fail(gap.Subject, gap.Reason)
	}
	reported := map[string]bool{}
	for _, f := range r.report.Findings {
		if f.Rule == string(change.ParseError) {
			reported[f.Path] = true
		}
	}
	for _, problem := range r.head.snapshot.Unreadable() {
		problem.Existing = true
		if !reported[problem.Path] {
			r.report.Findings = append(r.report.Findings, problemFinding(problem))
			r.report.Omit(report.Omission{
				Subject: problem.Path,
				Reason:  "it does not parse, so rules saw its last version that does, if there is one",
			})
		}
	}
}
