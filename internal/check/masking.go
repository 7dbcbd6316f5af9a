package check

import (
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/mask"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/secret"
)

// maskerFor returns the masker for what a rule's script says of a change. A
// project's own script may quote any asset that it has read; a pack's only names them.
func (v *snapshotView) maskerFor(rl *rule.Rule, c *change.Change) *mask.Masker {
	if rl.State() == rule.Packed {
		return mask.New(c, nil)
	}
	masker := mask.New(c, v.assetsWithValue)
	if pair, wasRead := v.excerpts[c]; wasRead {
		masker.AddSecrets(slices.Concat(pair.Before.Secrets(), pair.After.Secrets()))
	}
	return masker
}

// assetsWithValue finds, among the assets that scripts have read, a few with this value.
func (v *snapshotView) assetsWithValue(value string) []*change.Change {
	var found []*change.Change
	for assetType, set := range v.sets {
		if v.byValue[assetType] == nil {
			v.byValue[assetType] = mask.IndexByValue(addedBatch(assetType, set).Changes)
		}
		found = append(found, v.byValue[assetType][value]...)
	}
	return found
}

// maskReport masks the text that did not come through a rule's message. It runs
// last, since waivers are matched by real names.
func (r *run) maskReport() {
	for i := range r.report.Findings {
		f := &r.report.Findings[i]
		f.Asset = mask.Name(f.AssetType, f.Asset)
		f.Waiver = secret.Mask(f.Waiver)
		if f.change == nil {
			f.Message = secret.Mask(f.Message)
		}
	}
	for i := range r.report.NotEvaluated {
		entry := &r.report.NotEvaluated[i]
		entry.Asset = mask.Name(entry.AssetType, entry.Asset)
	}
	for i := range r.report.Waivers {
		note := &r.report.Waivers[i]
		note.Asset = mask.Name(note.AssetType, note.Asset)
		note.Reason = secret.Mask(note.Reason)
	}
	for i := range r.report.Omissions {
		r.report.Omissions[i].Reason = secret.Mask(r.report.Omissions[i].Reason)
	}
}
