package governing

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// reviewEdits records the mistakes in a change's edits to .recount/ that would
// stop later checks once merged. inUse is the folder that it is checked by.
func (r *Rules) reviewEdits(
	ctx context.Context, repo *git.Repo, span git.Range, inUse, base, head config.Folder,
) error {
	if !hasRules(head) && !head.Empty() {
		if hasRules(base) {
			r.Broken = append(r.Broken, head.Errorf(config.RulesFile, 1,
				"the change removes this file, so later checks would have no rules; restore it"))
		}
		return nil
	}
	// earlier is nil if the base's rules do not load, which the change may fix.
	earlier, _ := rule.LoadFolder(base)
	if head.Empty() {
		r.Edited = &config.Config{}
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
	if maps.EqualFunc(inUse.Files, head.Files, bytes.Equal) {
		r.Unusable = unusable
		return r.reviewEmptiedTypes(atBase, atHead, base, head)
	}
	for _, id := range slices.Sorted(maps.Keys(unusable)) {
		if !slices.ContainsFunc(r.Broken, func(known *config.Error) bool { return *known == *unusable[id] }) {
			r.Broken = append(r.Broken, unusable[id])
		}
	}
	if !bytes.Equal(base.Files[config.ConfigFile], head.Files[config.ConfigFile]) {
		r.Edited = edited.Config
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
		case rl.WhyUnusable() != "":
			unusable[rl.ID] = folder.Errorf(file, 1, "the rule %s cannot run: %s", rl.ID, rl.WhyUnusable())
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
	r.Broken = append(r.Broken, mistake)
	return nil
}
