package check

import (
	"errors"
	"slices"
	"time"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// How far before a waiver a change may lie, and still be what it was written for.
const (
	maxCommitsBeforeWaiver = 20
	maxTimeBeforeWaiver    = 30 * 24 * time.Hour
)

// changeJustBefore finds the change that a waiver, committed at written, may record
// after the fact: the last one that drew a finding, if that had no waiver.
// It returns the commit, or "".
func (r *run) changeJustBefore(written string, rl *rule.Rule, f *Finding) (string, error) {
	if rl.Handler != rule.Deterministic || !isAboutChange(rl) {
		return "", nil
	}
	waiverCommit, err := r.repo.Commit(written)
	if err != nil {
		return "", err
	}
	query := git.FirstParentQuery{From: written, Paths: r.pathsOf(f), Limit: maxCommitsBeforeWaiver}
	commits, err := r.repo.FirstParents(query)
	if err != nil {
		return "", err
	}
	for _, id := range commits {
		commit, err := r.repo.Commit(id)
		if err != nil || waiverCommit.Date.Sub(commit.Date) > maxTimeBeforeWaiver {
			return "", err
		}
		findings, err := r.findingsAt(id, rl, f, false)
		if err != nil {
			return "", err
		}
		if len(findings) > 0 {
			return r.unlessWaivedAt(id, f)
		}
	}
	return "", nil
}

// unlessWaivedAt returns the commit, or "" if it had a waiver for the finding's rule and asset.
func (r *run) unlessWaivedAt(commit string, f *Finding) (string, error) {
	waivers, err := r.waiversAt(commit)
	if _, isMistake := errors.AsType[*config.Error](err); err != nil && !isMistake {
		return "", err
	}
	isForFinding := func(w config.Waiver) bool {
		return w.Rule == f.Rule && w.AssetType == f.AssetType && w.Asset == f.Asset
	}
	if slices.ContainsFunc(waivers, isForFinding) {
		return "", nil
	}
	return commit, nil
}
