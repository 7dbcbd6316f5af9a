package check

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// A waiver names a rule and an asset, and history tells which finding it was
// written for: those that the asset had when the waiver was committed, or else
// those of the first change after it that drew any.

// coverage is what history says of a waiver and a finding. The zero value is a
// waiver that covers it.
type coverage struct {
	// spentAt is the commit with the other findings that the waiver was for.
	spentAt string
	// unknown is true if a shallow clone lacks the commits that would tell.
	unknown bool
}

// lastMerged is the commit whose history precedes the change, or "".
func (r *run) lastMerged() string {
	if r.opts.All && r.span.Base == r.span.Head {
		return r.span.HeadCommit
	}
	if r.span.Base == r.repo.EmptyTree() {
		return ""
	}
	return r.span.Base
}

// isAboutChange reports whether a rule judges what happens to an asset, and not
// how it stands. No two changes draw the same finding from such a rule.
func isAboutChange(each *rule.Rule) bool {
	return !slices.Contains(each.On, bundle.Added)
}

// coverageOf looks up what a waiver of waivers.yaml was written for.
func (r *run) coverageOf(w config.Waiver, f *Finding) (coverage, error) {
	each := r.catalog.Find(f.Rule)
	isPinned := w.Fingerprint != ""
	if f.Status != StatusNew || r.lastMerged() == "" || isPinned && (each == nil || !isAboutChange(each)) {
		return coverage{}, nil
	}
	if each == nil {
		return r.builtInCoverage(w, f)
	}
	// A model's finding cannot be replayed, but the same evidence makes it the same.
	hadEvidence := f.Quote != "" && f.change.Old != nil && isQuoted(f.change.Old.Name, f.change.Before, f.Quote)
	if each.Handler == rule.AI && (r.opts.All || hadEvidence) {
		return coverage{}, nil
	}
	written, isCutShort, err := r.whenWritten(w)
	if err != nil || written == "" {
		return coverage{}, err
	}
	later, err := r.repo.FirstParents(git.FirstParentQuery{From: r.lastMerged(), Until: written, Paths: r.pathsOf(f)})
	if err != nil {
		return coverage{}, err
	}
	commits := append(later, written)
	// A watched list can bring a finding with no change to the asset.
	if len(each.Watch) > 0 && !isAboutChange(each) {
		commits = slices.Insert(commits, 0, r.lastMerged())
	}
	for _, commit := range slices.Backward(commits) {
		withState := commit == written || commit == r.lastMerged()
		earlier, err := r.findingsAt(commit, each, f, withState)
		if err != nil {
			return coverage{}, err
		}
		isSame := slices.ContainsFunc(earlier, f.Repeats)
		if len(earlier) == 0 || isPinned && !isSame {
			continue
		}
		if isSame && each.Handler == rule.Deterministic && !isAboutChange(each) {
			return coverage{}, nil
		}
		return coverage{spentAt: commit}, nil
	}
	return coverage{unknown: isCutShort && !isPinned}, nil
}

// builtInCoverage takes the waiver of a built-in finding to be for the next
// change to its file.
func (r *run) builtInCoverage(w config.Waiver, f *Finding) (coverage, error) {
	if r.opts.All {
		return coverage{}, nil
	}
	written, isCutShort, err := r.whenWritten(w)
	if err != nil || written == "" {
		return coverage{}, err
	}
	later, err := r.repo.FirstParents(git.FirstParentQuery{From: r.lastMerged(), Until: written, Paths: []string{f.Path}})
	if len(later) > 0 {
		return coverage{spentAt: later[len(later)-1]}, err
	}
	return coverage{unknown: isCutShort}, err
}

// whenWritten returns the commit since which waivers.yaml has held the waiver,
// or "" if it is newer than the change's base.
func (r *run) whenWritten(w config.Waiver) (written string, isCutShort bool, err error) {
	if r.waiverCommits == nil {
		query := git.FirstParentQuery{From: r.lastMerged(), Paths: []string{path.Join(config.Dir, config.WaiversFile)}}
		r.waiverCommits, err = r.repo.FirstParents(query)
		if err != nil {
			return "", false, err
		}
	}
	for _, commit := range r.waiverCommits {
		waivers, err := r.waiversAt(commit)
		if _, isMistake := errors.AsType[*config.Error](err); isMistake {
			continue
		} else if err != nil {
			return "", false, err
		}
		// Only a merged reason can renew a waiver, and the working tree's is not.
		anyReason := written == "" && r.opts.RulesFrom == git.HeadWorktree
		if !slices.ContainsFunc(waivers, func(other config.Waiver) bool { return isSameWaiver(w, other, anyReason) }) {
			return written, false, nil
		}
		written = commit
	}
	if written == "" {
		return "", false, nil
	}
	_, isCutShort, err = r.parentOf(written)
	return written, isCutShort, err
}

func (r *run) waiversAt(commit string) ([]config.Waiver, error) {
	if waivers, known := r.pastWaivers[commit]; known {
		return waivers, nil
	}
	content, err := r.repo.Blob(commit+":"+path.Join(config.Dir, config.WaiversFile), asset.MaxBytes)
	if err != nil && !errors.Is(err, git.ErrMissing) {
		return nil, err
	}
	waivers, err := config.LoadWaivers(config.Folder{Files: map[string][]byte{config.WaiversFile: content}})
	if err == nil {
		r.pastWaivers[commit] = waivers
	}
	return waivers, err
}

// isSameWaiver allows for a later expiry and a corrected reason. With another
// reason, it was written for another finding.
func isSameWaiver(a, b config.Waiver, anyReason bool) bool {
	if a.Rule != b.Rule || a.AssetType != b.AssetType || a.Asset != b.Asset || a.Fingerprint != b.Fingerprint {
		return false
	}
	return anyReason || a.Reason == b.Reason || 5*text.Distance(a.Reason, b.Reason) <= len(a.Reason)
}

// parentOf returns a commit's first parent, or else the empty tree.
func (r *run) parentOf(id string) (parent string, isCutOff bool, err error) {
	commit, err := r.repo.Commit(id)
	if err != nil || len(commit.Parents) == 0 {
		return r.repo.EmptyTree(), false, err
	}
	if r.repo.Shallow {
		// git lists nothing past the edge of a shallow clone, even what it has.
		line, err := r.repo.FirstParents(git.FirstParentQuery{From: id})
		if err != nil || len(line) == 1 {
			return r.repo.EmptyTree(), true, err
		}
	}
	return commit.Parents[0], false, nil
}

// pathsOf returns where a finding's asset may have been.
func (r *run) pathsOf(f *Finding) []string {
	paths := []string{f.Path, cmp.Or(f.change.OldPath, f.Path)}
	for _, source := range r.catalog.Config.Sources(f.AssetType) {
		for _, glob := range source.Files {
			base, rest := doublestar.SplitPattern(glob)
			if path.Join(base, rest) != f.Path {
				paths = append(paths, base)
			}
		}
	}
	return paths
}

// pastChange returns what a commit changed of one type, and among that the
// change to a finding's asset, which may be nil.
func (r *run) pastChange(commit string, f *Finding) (*bundle.Bundle, *bundle.Change, error) {
	key := [2]string{commit, f.AssetType}
	if r.pastBundles[key] == nil {
		parent, _, err := r.parentOf(commit)
		if err != nil {
			return nil, nil, err
		}
		span := git.Range{Base: parent, Head: commit, HeadName: commit, HeadCommit: commit}
		if r.pastBundles[key], err = r.reader.Compare(r.ctx, span, []string{f.AssetType}); err != nil {
			return nil, nil, err
		}
	}
	b := r.pastBundles[key]
	for i := range b.Changes {
		if b.Changes[i].Name == f.Asset && b.Changes[i].Scope == f.Scope {
			return b, &b.Changes[i], nil
		}
	}
	return b, nil, nil
}

// findingsAt runs a rule on what a commit did to a finding's asset and, with
// withState, on the asset as the commit leaves it.
func (r *run) findingsAt(commit string, each *rule.Rule, f *Finding, withState bool) ([]Finding, error) {
	b, change, err := r.pastChange(commit, f)
	if err != nil {
		return nil, err
	}
	batch := &script.Batch{}
	if change != nil && each.Applies(change) {
		batch.Changes = append(batch.Changes, *change)
	}
	if each.Handler == rule.AI {
		if len(batch.Changes) == 0 || isFieldUntouched(each, change) {
			return nil, nil
		}
		return []Finding{newFinding(each, change, nil)}, nil
	}
	if len(batch.Changes) == 0 && withState && !isAboutChange(each) {
		standing, err := b.Head.Find(f.AssetType, f.Scope, f.Asset, f.Path)
		if err != nil {
			return nil, err
		}
		if standing != nil {
			batch.Changes = append(batch.Changes, bundle.NewChange(f.AssetType, nil, standing))
		}
	}
	if len(batch.Changes) == 0 {
		return nil, nil
	}
	then := newWorld(b.Head, r.head)
	then.before = newWorld(b.Base, r.head)
	outcome, err := r.execute(each, then, batch, []int{0})
	var findings []Finding
	for _, result := range outcome.Results {
		for _, values := range result.Findings {
			findings = append(findings, newFinding(each, &batch.Changes[0], values))
		}
	}
	return findings, err
}

// ownWaiverSpentAt returns the commit whose change an asset's own waiver was
// for, or "". For a rule about how an asset stands, it is a lasting exemption.
func (r *run) ownWaiverSpentAt(f *Finding) (string, error) {
	each := r.catalog.Find(f.Rule)
	if !isAboutChange(each) || f.Status != StatusNew || r.lastMerged() == "" {
		return "", nil
	}
	commits, err := r.repo.FirstParents(git.FirstParentQuery{From: r.lastMerged(), Paths: r.pathsOf(f)})
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		b, change, err := r.pastChange(commit, f)
		if err != nil {
			return "", err
		}
		if change != nil {
			earlier, err := r.findingsAt(commit, each, f, false)
			if err != nil || len(earlier) > 0 {
				return commit, err
			}
		}
		// The waive_field may be ignored, and so be no change.
		before, beforeErr := b.Base.Find(f.AssetType, f.Scope, f.Asset, f.Path)
		after, afterErr := b.Head.Find(f.AssetType, f.Scope, f.Asset, f.Path)
		oldReason, hadIt := ownWaiver(before, f.Rule)
		reason, _ := ownWaiver(after, f.Rule)
		if !hadIt || reason != oldReason {
			return "", errors.Join(beforeErr, afterErr)
		}
	}
	return "", nil
}
