package check

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// reviewEdits keeps the mistakes with which a change's edits to .recount/ would,
// once merged, stop later checks. governing is the folder that it is checked by.
func (r *Rules) reviewEdits(ctx context.Context, repo *git.Repo, span git.Range, governing, base, head config.Folder) error {
	if !hasRules(head) && !head.Empty() {
		if hasRules(base) {
			r.broken = append(r.broken, head.Errorf(config.RulesFile, 1, "the change removes this file, so later checks would have no rules; restore it"))
		}
		return nil
	}
	// earlier is nil if the base's rules do not load, which the change may fix.
	earlier, _ := rule.LoadFolder(base)
	if head.Empty() {
		r.edited = &config.Config{}
		if earlier == nil {
			return nil
		}
		return r.reviewLostRules(ctx, repo, span, earlier, nil)
	}
	edited, _, err := loadAll(head)
	if err != nil {
		return r.noteBroken(err)
	}
	faults := compiledFaults(edited, head)
	if len(faults) > 0 && earlier != nil {
		// What was broken already is not this change's doing.
		old := compiledFaults(earlier, base)
		maps.DeleteFunc(faults, func(id string, fault *config.Error) bool { return old[id] != nil && old[id].Reason == fault.Reason })
	}
	var atBase *bundle.Snapshot
	if earlier != nil {
		atBase = bundle.NewReader(repo, earlier.Config).At(ctx, span.Base)
		if err := r.reviewLostRules(ctx, repo, span, earlier, edited); err != nil {
			return err
		}
	}
	reader := bundle.NewReader(repo, edited.Config)
	atHead := reader.At(ctx, span.Head)
	if maps.EqualFunc(governing.Files, head.Files, bytes.Equal) {
		r.unusable = faults
		return r.reviewEmptiedTypes(atBase, atHead, base, head)
	}
	for _, id := range slices.Sorted(maps.Keys(faults)) {
		if !slices.ContainsFunc(r.broken, func(known *config.Error) bool { return *known == *faults[id] }) {
			r.broken = append(r.broken, faults[id])
		}
	}
	if !bytes.Equal(base.Files[config.ConfigFile], head.Files[config.ConfigFile]) {
		r.edited = edited.Config
	}
	if err := reader.CheckPaths(atHead, reader.At(ctx, span.Base)); err != nil {
		return r.noteBroken(err)
	}
	return r.reviewEmptiedTypes(atBase, atHead, base, head)
}

// compiledFaults says, by id, why each rule that cannot run cannot.
func compiledFaults(catalog *rule.Catalog, folder config.Folder) map[string]*config.Error {
	faults := map[string]*config.Error{}
	for _, each := range catalog.Rules {
		file := rule.ScriptPath(each.ID)
		switch {
		case each.Handler == rule.AI:
			for _, assetType := range each.AssetTypes {
				if catalog.InstructionState(assetType) == rule.Stale {
					faults[each.ID] = folder.Errorf(rule.InstructionsPath(assetType), 1, "the instructions are older than the rules' prose; run `recount rules compile`")
				}
			}
		case unusableScript(each) != "":
			faults[each.ID] = folder.Errorf(file, 1, "the rule %s cannot run: %s", each.ID, unusableScript(each))
		case each.State() != rule.Packed:
			if line, reason := script.Fault(each.Script); reason != "" {
				faults[each.ID] = folder.Errorf(file, line, "the script does not compile: %s; fix it, and try it with `recount rules test %s`", reason, each.ID)
			}
		}
	}
	return faults
}

// noteBroken keeps the mistakes in err, and returns err if it is something else.
func (r *Rules) noteBroken(err error) error {
	if _, isMistake := errors.AsType[*config.Error](err); !isMistake {
		return err
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			_ = r.noteBroken(each)
		}
	} else if mistake, ok := errors.AsType[*config.Error](err); ok {
		r.broken = append(r.broken, mistake)
	}
	return nil
}

// noteEdits reports what the change does to later checks, and what of the rules
// is not part of it.
func (r *run) noteEdits(b *bundle.Bundle) error {
	mistakes := r.opts.review.broken
	if !r.opts.Replay {
		reader, base, head := r.reader, b.Base, b.Head
		if edited := r.opts.review.edited; edited != nil {
			reader = bundle.NewReader(r.repo, edited)
			base, head = reader.At(r.ctx, r.span.Base), reader.At(r.ctx, r.span.Head)
		}
		emptied, err := reader.EmptiedGlobs(base, head, r.span.Tip)
		if err != nil {
			return err
		}
		mistakes = slices.Concat(mistakes, emptied)
	}
	for _, mistake := range mistakes {
		r.report.Findings = append(r.report.Findings, problemFinding(bundle.Problem{
			Kind: rule.InvalidRules, Type: config.FileType, Name: mistake.File, Path: mistake.File, Line: mistake.Line, Message: mistake.Reason,
		}))
	}
	r.report.Omit(r.opts.review.unstaged...)
	return nil
}

// noteUnusable keeps a change that is checked by its own rules from passing with
// one that it broke, for want of an asset to run it on.
func (r *run) noteUnusable() {
	for id, fault := range r.opts.review.unusable {
		if !slices.ContainsFunc(r.report.NotEvaluated, func(entry NotEvaluated) bool { return entry.Rule == id && entry.Failure }) {
			fault.Origin = ""
			r.report.NotEvaluated = append(r.report.NotEvaluated, NotEvaluated{Rule: id, Reason: fault.Error(), Failure: true})
		}
	}
}
