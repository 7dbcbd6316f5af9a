package check

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/judge"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// A waiver names a rule and an asset, and history tells which finding it was
// written for: those that the asset had when the waiver was committed, or else
// those of the first change after it that had any. An edit to its reason or
// its expiry leaves it the same waiver.

// waiverHistory keeps what a run has read of earlier commits.
type waiverHistory struct {
	// commits are those that edited waivers.yaml, newest first.
	commits []string
	// waivers holds the file's content by commit.
	waivers map[string][]config.Waiver
	// changes holds what a commit changed of one asset type.
	changes map[commitAndType]*catalog.Bundle
}

type commitAndType struct {
	commit, assetType string
}

func newWaiverHistory() waiverHistory {
	return waiverHistory{waivers: map[string][]config.Waiver{}, changes: map[commitAndType]*catalog.Bundle{}}
}

// waiverCoverage is what history says of a waiver and a finding. The zero value is a
// waiver that covers it.
type waiverCoverage struct {
	// usedAt is the commit with the other findings that the waiver was for.
	usedAt string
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

// coverageOf looks up what a waiver of waivers.yaml was written for.
func (r *run) coverageOf(w config.Waiver, f *Finding) (waiverCoverage, error) {
	rl := r.catalog.Find(f.Rule)
	hasFingerprint := w.Fingerprint != ""
	// A fingerprint says which finding is meant, unless later changes can repeat it.
	canRepeat := rl != nil && isAboutChange(rl)
	if f.Status != StatusNew || r.lastMerged() == "" || (hasFingerprint && !canRepeat) {
		return waiverCoverage{}, nil
	}
	if rl == nil {
		return r.builtInCoverage(w, f)
	}
	// A model's finding cannot be replayed, but the same evidence makes it the same.
	hadEvidence := f.Quote != "" && f.change.Old != nil && judge.IsQuoted(f.change.Old.Name, f.change.Before, f.Quote)
	if rl.Handler == rule.AI && (r.opts.All || hadEvidence) {
		return waiverCoverage{}, nil
	}
	written, isShallow, err := r.whenWritten(w)
	if err != nil || written == "" {
		return waiverCoverage{}, err
	}
	query := git.FirstParentQuery{From: r.lastMerged(), Until: written, Paths: r.pathsOf(f)}
	later, err := r.repo.FirstParents(query)
	if err != nil {
		return waiverCoverage{}, err
	}
	if !hasFingerprint {
		usedAt, err := r.changeJustBefore(written, rl, f)
		if err != nil || usedAt != "" {
			return waiverCoverage{usedAt: usedAt}, err
		}
	}
	commits := append(later, written)
	// A watched list can bring a finding with no change to the asset.
	if len(rl.Watch) > 0 && !isAboutChange(rl) {
		commits = slices.Insert(commits, 0, r.lastMerged())
	}
	for _, commit := range slices.Backward(commits) {
		withState := commit == written || commit == r.lastMerged()
		earlier, err := r.findingsAt(commit, rl, f, withState)
		if err != nil {
			return waiverCoverage{}, err
		}
		isSame := slices.ContainsFunc(earlier, f.Repeats)
		if len(earlier) == 0 || (hasFingerprint && !isSame) {
			continue
		}
		if isSame && rl.Handler == rule.Deterministic && !isAboutChange(rl) {
			return waiverCoverage{}, nil
		}
		return waiverCoverage{usedAt: commit}, nil
	}
	return waiverCoverage{unknown: isShallow && !hasFingerprint}, nil
}

// builtInCoverage takes the waiver of a built-in finding to be for the next
// change to its file.
func (r *run) builtInCoverage(w config.Waiver, f *Finding) (waiverCoverage, error) {
	if r.opts.All {
		return waiverCoverage{}, nil
	}
	written, isShallow, err := r.whenWritten(w)
	if err != nil || written == "" {
		return waiverCoverage{}, err
	}
	later, err := r.repo.FirstParents(git.FirstParentQuery{From: r.lastMerged(), Until: written, Paths: []string{f.Path}})
	if len(later) > 0 {
		return waiverCoverage{usedAt: later[len(later)-1]}, err
	}
	return waiverCoverage{unknown: isShallow}, err
}

// whenWritten returns the commit since which waivers.yaml has held the waiver,
// or "" if it is newer than the change's base. isShallow is true if the clone
// ends at that commit, so that the waiver may be older.
func (r *run) whenWritten(w config.Waiver) (written string, isShallow bool, err error) {
	if r.history.commits == nil {
		query := git.FirstParentQuery{From: r.lastMerged(), Paths: []string{path.Join(config.Dir, config.WaiversFile)}}
		r.history.commits, err = r.repo.FirstParents(query)
		if err != nil {
			return "", false, err
		}
	}
	newer := r.opts.Waivers
	for _, commit := range r.history.commits {
		waivers, err := r.waiversAt(commit)
		if _, isMistake := errors.AsType[*config.Error](err); isMistake {
			continue
		}
		if err != nil {
			return "", false, err
		}
		earlier, found := earlierForm(w, newer, waivers)
		if !found {
			return written, false, nil
		}
		w = earlier
		newer = waivers
		written = commit
	}
	if written == "" {
		return "", false, nil
	}
	_, isShallow, err = r.parentOf(written)
	return written, isShallow, err
}

func (r *run) waiversAt(commit string) ([]config.Waiver, error) {
	if waivers, known := r.history.waivers[commit]; known {
		return waivers, nil
	}
	content, err := r.repo.Blob(commit+":"+path.Join(config.Dir, config.WaiversFile), asset.MaxBytes)
	if err != nil && !errors.Is(err, git.ErrMissing) {
		return nil, err
	}
	waivers, err := config.LoadWaivers(config.Folder{Files: map[string][]byte{config.WaiversFile: content}})
	if err == nil {
		r.history.waivers[commit] = waivers
	}
	return waivers, err
}

// earlierForm finds a waiver of a newer version of the file in an older one. It is
// the entry with its reason, or else one whose reason the newer version has lost.
func earlierForm(w config.Waiver, newer, older []config.Waiver) (config.Waiver, bool) {
	has := func(waivers []config.Waiver, wanted config.Waiver) bool {
		return slices.ContainsFunc(waivers, func(other config.Waiver) bool {
			return hasSameTarget(wanted, other) && wanted.Reason == other.Reason
		})
	}
	if has(older, w) {
		return w, true
	}
	for _, other := range older {
		if hasSameTarget(w, other) && !has(newer, other) {
			return other, true
		}
	}
	return w, false
}

func hasSameTarget(a, b config.Waiver) bool {
	return a.Rule == b.Rule && a.AssetType == b.AssetType && a.Asset == b.Asset && a.Fingerprint == b.Fingerprint
}

// parentOf returns a commit's first parent, or else the empty tree.
func (r *run) parentOf(id string) (parent string, isShallow bool, err error) {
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
func (r *run) pastChange(commit string, f *Finding) (*catalog.Bundle, *change.Change, error) {
	key := commitAndType{commit, f.AssetType}
	if r.history.changes[key] == nil {
		parent, _, err := r.parentOf(commit)
		if err != nil {
			return nil, nil, err
		}
		span := git.Range{Base: parent, Head: commit, HeadName: commit, HeadCommit: commit}
		r.history.changes[key], err = r.reader.Compare(r.ctx, span, []string{f.AssetType})
		if err != nil {
			return nil, nil, err
		}
	}
	b := r.history.changes[key]
	for i := range b.Changes {
		if b.Changes[i].Name == f.Asset && b.Changes[i].Scope == f.Scope {
			return b, &b.Changes[i], nil
		}
	}
	return b, nil, nil
}

// findingsAt runs a rule on what a commit did to a finding's asset and, with
// withState, on the asset as the commit leaves it.
func (r *run) findingsAt(commit string, rl *rule.Rule, f *Finding, withState bool) ([]Finding, error) {
	b, c, err := r.pastChange(commit, f)
	if err != nil {
		return nil, err
	}
	batch := &script.Batch{}
	if c != nil && rl.Applies(c) {
		batch.Changes = append(batch.Changes, *c)
	}
	if rl.Handler == rule.AI {
		if len(batch.Changes) == 0 || isFieldUntouched(rl, c) {
			return nil, nil
		}
		return []Finding{newFinding(rl, c, nil)}, nil
	}
	if len(batch.Changes) == 0 && withState && !isAboutChange(rl) {
		current, err := b.Head.Find(f.AssetType, f.Scope, f.Asset, f.Path)
		if err != nil {
			return nil, err
		}
		if current != nil {
			batch.Changes = append(batch.Changes, change.New(f.AssetType, nil, current))
		}
	}
	if len(batch.Changes) == 0 {
		return nil, nil
	}
	view := newSnapshotView(b.Head, r.head)
	view.before = newSnapshotView(b.Base, r.head)
	outcome, err := r.execute(rl, view, batch, []int{0})
	var findings []Finding
	for _, result := range outcome.Results {
		for _, values := range result.Findings {
			findings = append(findings, newFinding(rl, &batch.Changes[0], values))
		}
	}
	return findings, err
}
