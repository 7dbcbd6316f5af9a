package check

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// An inline waiver is one that an asset holds itself, in its type's waive_field.

// applyInlineWaiver honours the waive_field of the finding's asset.
func (r *run) applyInlineWaiver(f *Finding) error {
	if f.change == nil || f.Status == StatusWaived {
		return nil
	}
	current := cmp.Or(f.change.New, f.change.Old)
	reason, waived := inlineWaiver(current, f.Rule)
	if !waived {
		return nil
	}
	before, err := r.assetBefore(f.change)
	if err != nil {
		return err
	}
	_, hadIt := inlineWaiver(before, f.Rule)
	note := WaiverNote{
		Rule: f.Rule, AssetType: f.AssetType, Asset: f.Asset, Reason: reason,
		Path: current.Path, Line: current.Waivers.Line(),
	}
	if !hadIt {
		cleared := r.waive(f, reason, true)
		note.State = WaiverNew
		note.Message = r.newWaiverMessage(!cleared)
		r.noteWaiver(note)
		return nil
	}
	usedAt, err := r.inlineWaiverUsedAt(f)
	if usedAt == "" {
		r.waive(f, reason, false)
	} else {
		r.noteWaiver(usedUpNote(note, f, "was for the asset as of commit "+git.Short(usedAt)))
	}
	return err
}

// scopedName identifies an asset among those of its type.
type scopedName struct {
	scope, name string
}

// assetBefore is the asset before the change, which an audit has to look up.
func (r *run) assetBefore(c *change.Change) (*asset.Asset, error) {
	if !r.opts.All {
		return c.Old, nil
	}
	if r.span.Base == r.span.Head {
		return c.New, nil
	}
	if r.baseAssets[c.Type] == nil {
		set, err := r.reader.At(r.ctx, r.span.Base).Assets(c.Type)
		if err != nil {
			return nil, err
		}
		r.baseAssets[c.Type] = map[scopedName]*asset.Asset{}
		for _, a := range set.Assets {
			r.baseAssets[c.Type][scopedName{a.Scope, a.Name}] = a
		}
	}
	return r.baseAssets[c.Type][scopedName{c.Scope, c.Name}], nil
}

// inlineWaiver reads a waive_field: a rule's id, a list of ids, or a map of ids to reasons.
func inlineWaiver(a *asset.Asset, id string) (reason string, waived bool) {
	if a == nil || !a.Waivers.Exists() {
		return "", false
	}
	if given := a.Waivers.Get(id); given.Kind() == asset.String {
		return given.Text(), true
	}
	waived = slices.Contains(a.Waivers.Strings(), id) || a.Waivers.Get(id).Text() == "true"
	return "listed in " + a.Source.WaiveField, waived
}

// inlineWaiverUsedAt returns the commit whose change an asset's own waiver was
// for, or "". For a rule about an asset's state, it is a lasting exemption.
func (r *run) inlineWaiverUsedAt(f *Finding) (string, error) {
	rl := r.catalog.Find(f.Rule)
	if !isAboutChange(rl) || f.Status != StatusNew || r.lastMerged() == "" {
		return "", nil
	}
	commits, err := r.repo.FirstParents(git.FirstParentQuery{From: r.lastMerged(), Paths: r.pathsOf(f)})
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		b, c, err := r.pastChange(commit, f)
		if err != nil {
			return "", err
		}
		if c != nil {
			earlier, err := r.findingsAt(commit, rl, f, false)
			if err != nil || len(earlier) > 0 {
				return commit, err
			}
		}
		// The waive_field may be ignored, and so be no change.
		before, err := b.Base.Find(f.AssetType, f.Scope, f.Asset, f.Path)
		if err != nil {
			return "", err
		}
		if _, hadIt := inlineWaiver(before, f.Rule); !hadIt {
			return r.changeJustBefore(commit, rl, f)
		}
	}
	return "", nil
}
