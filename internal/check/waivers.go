package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// waiver is one of waivers.yaml, with what became of it in a run.
type waiver struct {
	config.Waiver
	isNew, matched, refused bool
}

// applyWaivers clears the findings that are waived, and notes the waivers that
// need attention.
func (r *run) applyWaivers() error {
	var all []*waiver
	bySubject := map[subject][]*waiver{}
	for i, w := range slices.Concat(r.opts.Waivers, r.opts.NewWaivers) {
		entry, key := &waiver{Waiver: w, isNew: i >= len(r.opts.Waivers)}, subject{w.Rule, w.AssetType, w.Asset}
		all, bySubject[key] = append(all, entry), append(bySubject[key], entry)
	}
	for i := range r.report.Findings {
		f := &r.report.Findings[i]
		if err := r.waiveFinding(f, bySubject[subject{f.Rule, f.AssetType, f.Asset}]); err != nil {
			return err
		}
	}
	unused, err := r.unusedWaivers(all)
	for _, w := range all {
		note := w.note()
		switch {
		case w.Expired(r.opts.Today):
			note.State, note.Message = WaiverExpired, fmt.Sprintf("expired on %s; fix the asset, or renew or remove it", w.Expires)
		case unused[w] != "":
			note.State, note.Message = WaiverUnused, "is unused: "+unused[w]
		case w.isNew:
			note.State, note.Message = WaiverNew, r.newWaiverMessage(w.refused)
		default:
			continue
		}
		r.noteWaiver(note)
	}
	slices.SortFunc(r.report.Waivers, func(a, b WaiverNote) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	r.report.Waivers = slices.Compact(r.report.Waivers)
	return err
}

func (w *waiver) note() WaiverNote {
	return WaiverNote{
		Rule: w.Rule, AssetType: w.AssetType, Asset: w.Asset, Reason: w.Reason, Expires: w.Expires,
		Path: path.Join(config.Dir, config.WaiversFile), Line: w.Line,
	}
}

// waiveFinding tries the waivers of a finding's rule and asset, and then the
// asset's own. If they were all for other findings, it says what to write.
func (r *run) waiveFinding(f *Finding, waivers []*waiver) error {
	var spent []WaiverNote
	var unsure *waiver
	for _, w := range waivers {
		if w.Scope != "" && w.Scope != f.Scope {
			continue
		}
		w.matched = true
		if w.Expired(r.opts.Today) || f.Status == StatusWaived {
			continue
		}
		if w.Fingerprint != "" && w.Fingerprint != f.Fingerprint {
			spent = append(spent, spentNote(w.note(), f, "has another finding's fingerprint"))
			continue
		}
		var covers coverage
		if !w.isNew {
			var err error
			if covers, err = r.coverageOf(w.Waiver, f); err != nil {
				return err
			}
		}
		switch {
		case covers.spentAt != "":
			spent = append(spent, spentNote(w.note(), f, "was for the asset as of commit "+git.Short(covers.spentAt)))
		case covers.unknown:
			unsure = w
		default:
			w.refused = !r.waive(f, w.Reason, w.isNew) || w.refused
		}
	}
	if err := r.applyOwnWaiver(f); err != nil || f.Status != StatusNew {
		return err
	}
	if unsure != nil {
		r.waive(f, unsure.Reason, false)
		r.noteUnsure(unsure, f)
	} else if len(spent) > 0 && f.Waiver == "" {
		r.noteWaiver(spent[len(spent)-1])
	}
	return nil
}

func spentNote(note WaiverNote, f *Finding, why string) WaiverNote {
	scope := ""
	if f.Scope != "" {
		scope = fmt.Sprintf(" scope: %q,", f.Scope)
	}
	note.State = WaiverSpent
	note.Message = fmt.Sprintf("%s, so it does not cover this finding; to accept it, first merge this in %s/%s: "+
		"{rule: %s, asset_type: %s, asset: %q,%s fingerprint: %q, reason: WHY}",
		why, config.Dir, config.WaiversFile, f.Rule, f.AssetType, maskName(f.AssetType, f.Asset), scope, f.Fingerprint)
	return note
}

func (r *run) noteUnsure(w *waiver, f *Finding) {
	if r.canBlock(r.catalog.Find(f.Rule)) {
		r.report.Fail(fmt.Sprintf("%s:%d", w.note().Path, w.Line), "the clone is too shallow to tell whether an earlier "+
			"change has used this waiver; "+git.Unshallow+", or give the waiver its finding's fingerprint")
	}
}

func (r *run) noteWaiver(note WaiverNote) {
	note.Message = fmt.Sprintf("the waiver of %s for %s %s", note.Rule, maskName(note.AssetType, note.Asset), note.Message)
	r.report.Waivers = append(r.report.Waivers, note)
}

// waive reports whether the waiver clears the finding.
func (r *run) waive(f *Finding, reason string, isNew bool) bool {
	f.Waiver = reason
	if isNew && (!r.opts.AllowNewWaivers || f.Severity == rule.Critical) {
		return false
	}
	f.Status = StatusWaived
	return true
}

func (r *run) newWaiverMessage(refused bool) string {
	switch {
	case !refused:
		return "arrives with this change"
	case r.opts.AllowNewWaivers:
		return "arrives with this change, so it cannot clear a CRITICAL finding; merge it first"
	}
	return "arrives with this change, so it clears nothing; merge it first, or pass --allow-new-waivers"
}

// applyOwnWaiver honours the waive_field of the finding's asset.
func (r *run) applyOwnWaiver(f *Finding) error {
	if f.change == nil || f.Status == StatusWaived {
		return nil
	}
	holder := cmp.Or(f.change.New, f.change.Old)
	reason, waived := ownWaiver(holder, f.Rule)
	if !waived {
		return nil
	}
	former, err := r.formerAsset(f.change)
	if err != nil {
		return err
	}
	_, hadIt := ownWaiver(former, f.Rule)
	note := WaiverNote{
		Rule: f.Rule, AssetType: f.AssetType, Asset: f.Asset, Reason: reason,
		Path: holder.Path, Line: holder.Waivers.Line(),
	}
	if !hadIt {
		cleared := r.waive(f, reason, true)
		note.State, note.Message = WaiverNew, r.newWaiverMessage(!cleared)
		r.noteWaiver(note)
		return nil
	}
	spentAt, err := r.ownWaiverSpentAt(f)
	if spentAt == "" {
		r.waive(f, reason, false)
	} else {
		r.noteWaiver(spentNote(note, f, "was for the asset as of commit "+git.Short(spentAt)))
	}
	return err
}

// formerAsset is the asset before the change, which an audit has to look up.
func (r *run) formerAsset(change *bundle.Change) (*asset.Asset, error) {
	if !r.opts.All {
		return change.Old, nil
	}
	if r.span.Base == r.span.Head {
		return change.New, nil
	}
	if r.former[change.Type] == nil {
		set, err := r.reader.At(r.ctx, r.span.Base).Assets(change.Type)
		if err != nil {
			return nil, err
		}
		r.former[change.Type] = map[[2]string]*asset.Asset{}
		for _, a := range set.Assets {
			r.former[change.Type][[2]string{a.Scope, a.Name}] = a
		}
	}
	return r.former[change.Type][[2]string{change.Scope, change.Name}], nil
}

// ownWaiver reads a waive_field: a rule's id, a list of ids, or a map of ids to reasons.
func ownWaiver(a *asset.Asset, id string) (reason string, waived bool) {
	if a == nil || !a.Waivers.Exists() {
		return "", false
	}
	if given := a.Waivers.Get(id); given.Kind() == asset.String {
		return given.Text(), true
	}
	return "listed in " + a.Source.WaiveField, slices.Contains(a.Waivers.Strings(), id) || a.Waivers.Get(id).Text() == "true"
}

// unusedWaivers says, for each waiver that is known to have nothing to clear, why.
func (r *run) unusedWaivers(all []*waiver) (map[*waiver]string, error) {
	unused, open := map[*waiver]string{}, map[[2]string][]*waiver{}
	if r.opts.Replay || r.catalog.IsSelection() {
		return unused, nil
	}
	for _, w := range all {
		each := r.catalog.Find(w.Rule)
		switch {
		case w.matched || w.Expired(r.opts.Today):
		case slices.Contains(rule.BuiltInIDs(), w.Rule):
			if r.opts.All {
				unused[w] = noSuchFinding
			}
		case each == nil:
			// A new waiver may be for a rule that arrives with it.
			if !w.isNew {
				unused[w] = config.Unknown("rule", w.Rule, r.catalog.IDs())
			}
		case !slices.Contains(each.AssetTypes, w.AssetType):
			unused[w] = config.Unknown("asset type for this rule", w.AssetType, each.AssetTypes)
		default:
			key := [2]string{w.Rule, w.AssetType}
			open[key] = append(open[key], w)
		}
	}
	for key, waivers := range open {
		if err := r.probeWaivers(r.catalog.Find(key[0]), key[1], waivers, unused); err != nil {
			return unused, err
		}
	}
	return unused, nil
}

const noSuchFinding = "the rule has no finding there; remove it"

// probeWaivers runs a rule on waived assets that the change may not have touched.
func (r *run) probeWaivers(each *rule.Rule, assetType string, waivers []*waiver, unused map[*waiver]string) error {
	// Listing a built-in type means reading the whole repository.
	if config.IsBuiltIn(assetType) && !r.opts.All {
		return nil
	}
	all, err := r.head.Assets(assetType)
	if err != nil {
		return err
	}
	exists, needed := map[string]bool{}, map[string]bool{}
	for _, w := range waivers {
		exists[w.Asset] = false
	}
	var indexes []int
	for i := range all.Changes {
		if _, waived := exists[all.Changes[i].Name]; waived {
			indexes, exists[all.Changes[i].Name] = append(indexes, i), true
		}
	}
	canProbe := each.Handler == rule.Deterministic && slices.Contains(each.On, bundle.Added) && unusableScript(each) == ""
	if canProbe {
		outcome, err := r.execute(each, r.head, all, indexes)
		if err != nil {
			return err
		}
		for _, result := range outcome.Results {
			needed[all.Changes[result.Index].Name] = true
		}
		canProbe = outcome.Stopped == ""
	}
	for _, w := range waivers {
		switch {
		case !exists[w.Asset]:
			unused[w] = fmt.Sprintf("no %s has that name; correct or remove it", assetType)
		case canProbe && !needed[w.Asset], r.judged[subject{w.Rule, assetType, w.Asset}]:
			unused[w] = noSuchFinding
		}
	}
	return nil
}
