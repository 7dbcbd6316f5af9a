package check

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// reviewEdits records the mistakes in a change's edits to .recount/ that would
// stop later checks once merged. governing is the folder that it is checked by.
func (r *Rules) reviewEdits(
	ctx context.Context, repo *git.Repo, span git.Range, governing, base, head config.Folder,
) error {
	if !hasRules(head) && !head.Empty() {
		if hasRules(base) {
			r.broken = append(r.broken, head.Errorf(config.RulesFile, 1,
				"the change removes this file, so later checks would have no rules; restore it"))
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
	unusable := unusableRules(edited, head)
	if len(unusable) > 0 && earlier != nil {
		// What was broken already is not this change's doing.
		old := unusableRules(earlier, base)
		maps.DeleteFunc(unusable, func(id string, mistake *config.Error) bool {
			return old[id] != nil && old[id].Reason == mistake.Reason
		})
	}
	var atBase *catalog.Snapshot
	if earlier != nil {
		atBase = catalog.NewReader(repo, earlier.Config).At(ctx, span.Base)
		if err := r.reviewLostRules(ctx, repo, span, earlier, edited); err != nil {
			return err
		}
	}
	reader := catalog.NewReader(repo, edited.Config)
	atHead := reader.At(ctx, span.Head)
	if maps.EqualFunc(governing.Files, head.Files, bytes.Equal) {
		r.unusable = unusable
		return r.reviewEmptiedTypes(atBase, atHead, base, head)
	}
	for _, id := range slices.Sorted(maps.Keys(unusable)) {
		if !slices.ContainsFunc(r.broken, func(known *config.Error) bool { return *known == *unusable[id] }) {
			r.broken = append(r.broken, unusable[id])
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

// unusableRules maps the id of each rule that cannot run to the reason.
func unusableRules(rules *rule.Catalog, folder config.Folder) map[string]*config.Error {
	unusable := map[string]*config.Error{}
	for _, rl := range rules.Rules {
		file := rule.ScriptPath(rl.ID)
		switch {
		case rl.Handler == rule.AI:
			for _, assetType := range rl.AssetTypes {
				if rules.InstructionState(assetType) == rule.Stale {
					unusable[rl.ID] = folder.Errorf(rule.InstructionsPath(assetType), 1,
						"the instructions are older than the rules' prose; run `recount rules compile`")
				}
			}
		case unusableScript(rl) != "":
			unusable[rl.ID] = folder.Errorf(file, 1, "the rule %s cannot run: %s", rl.ID, unusableScript(rl))
		case rl.State() != rule.Packed:
			if line, reason := script.SyntaxError(rl.Script); reason != "" {
				unusable[rl.ID] = folder.Errorf(file, line,
					"the script does not compile: %s; fix it, and try it with `recount rules test %s`", reason, rl.ID)
			}
		}
	}
	return unusable
}

// noteBroken keeps the mistakes in err, and returns err if it is something else.
func (r *Rules) noteBroken(err error) error {
	mistake, isMistake := errors.AsType[*config.Error](err)
	if !isMistake {
		return err
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range joined.Unwrap() {
			_ = r.noteBroken(inner)
		}
		return nil
	}
	r.broken = append(r.broken, mistake)
	return nil
}

// noteEdits reports the mistakes that the change makes in .recount/, and the
// edits there that are not staged.
func (r *run) noteEdits(b *catalog.Bundle) error {
	mistakes := r.opts.editReview.broken
	if r.expectsConfigToFit() {
		reader := r.reader
		base, head := b.Base, b.Head
		if edited := r.opts.editReview.edited; edited != nil {
			reader = catalog.NewReader(r.repo, edited)
			base = reader.At(r.ctx, r.span.Base)
			head = reader.At(r.ctx, r.span.Head)
		}
		emptied, err := reader.EmptiedGlobs(base, head, r.span.Tip)
		if err != nil {
			return err
		}
		mistakes = slices.Concat(mistakes, emptied)
	}
	for _, mistake := range mistakes {
		r.report.Findings = append(r.report.Findings, problemFinding(change.Problem{
			Kind:    rule.InvalidRules,
			Type:    config.FileType,
			Name:    mistake.File,
			Path:    mistake.File,
			Line:    mistake.Line,
			Message: mistake.Reason,
		}))
	}
	r.report.Omit(r.opts.editReview.unstaged...)
	return nil
}

// noteUnusable reports the rules that a change breaks when it is checked by its
// own rules. It would otherwise pass if it has no asset for them.
func (r *run) noteUnusable() {
	for id, mistake := range r.opts.editReview.unusable {
		reportsIt := func(entry NotEvaluated) bool { return entry.Rule == id && entry.Failure }
		if !slices.ContainsFunc(r.report.NotEvaluated, reportsIt) {
			mistake.Origin = ""
			entry := NotEvaluated{Rule: id, Reason: mistake.Error(), Failure: true}
			r.report.NotEvaluated = append(r.report.NotEvaluated, entry)
		}
	}
}
