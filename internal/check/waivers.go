package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/check/mask"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// waiver is one of waivers.yaml, with what became of it in a run.
type waiver struct {
	config.Waiver
	// isNew is true if the waiver arrives with the change.
	isNew bool
	// matched is true once a finding has its rule, asset and scope.
	matched bool
	// refused is true if it was too new to clear such a finding.
	refused bool
}

// applyWaivers clears the findings that are waived, and notes the waivers that
// need attention.
func (r *run) applyWaivers() error {
	var all []*waiver
	bySubject := map[subject][]*waiver{}
	for i, w := range slices.Concat(r.opts.Waivers, r.opts.NewWaivers) {
		entry := &waiver{Waiver: w, isNew: i >= len(r.opts.Waivers)}
		all = append(all, entry)
		key := subject{w.Rule, w.AssetType, w.Asset}
		bySubject[key] = append(bySubject[key], entry)
	}
	for i := range r.report.Findings {
		f := &r.report.Findings[i]
		waivers := bySubject[subject{f.Rule, f.AssetType, f.Asset}]
		// A waiver need not spell out a name that holds a secret, if it has the fingerprint.
		if masked := mask.Name(f.AssetType, f.Asset); masked != f.Asset {
			others := slices.Clone(bySubject[subject{f.Rule, f.AssetType, masked}])
			others = slices.DeleteFunc(others, func(w *waiver) bool { return w.Fingerprint != f.Fingerprint })
			waivers = slices.Concat(waivers, others)
		}
		if err := r.waiveFinding(f, waivers); err != nil {
			return err
		}
	}
	unused, err := r.unusedWaivers(all)
	for _, w := range all {
		note := w.note()
		switch {
		case w.Expired(r.opts.Today):
			note.State = WaiverExpired
			note.Message = fmt.Sprintf("expired on %s; fix the asset, or renew or remove it", w.Expires)
		case unused[w] != "":
			note.State = WaiverUnused
			note.Message = "is unused: " + unused[w]
		case w.isNew:
			note.State = WaiverNew
			note.Message = r.newWaiverMessage(w.refused)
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
	var usedUp []WaiverNote
	var unverified *waiver
	for _, w := range waivers {
		if w.Scope != "" && w.Scope != f.Scope {
			continue
		}
		w.matched = true
		if w.Expired(r.opts.Today) || f.Status == StatusWaived {
			continue
		}
		if w.Fingerprint != "" && w.Fingerprint != f.Fingerprint {
			usedUp = append(usedUp, usedUpNote(w.note(), f, "has another finding's fingerprint"))
			continue
		}
		var covers waiverCoverage
		if !w.isNew {
			var err error
			covers, err = r.coverageOf(w.Waiver, f)
			if err != nil {
				return err
			}
		}
		switch {
		case covers.usedAt != "":
			usedUp = append(usedUp, usedUpNote(w.note(), f, "was for the asset as of commit "+git.Short(covers.usedAt)))
		case covers.unknown:
			unverified = w
		default:
			if !r.waive(f, w.Reason, w.isNew) {
				w.refused = true
			}
		}
	}
	if err := r.applyInlineWaiver(f); err != nil || f.Status != StatusNew {
		return err
	}
	if unverified != nil {
		r.waive(f, unverified.Reason, false)
		r.noteUnverified(unverified, f)
	} else if len(usedUp) > 0 && f.Waiver == "" {
		r.noteWaiver(usedUp[len(usedUp)-1])
	}
	return nil
}

// usedUpNote says that a waiver was for another finding, and what to write for this one.
func usedUpNote(note WaiverNote, f *Finding, why string) WaiverNote {
	scope := ""
	if f.Scope != "" {
		scope = fmt.Sprintf(" scope: %q,", f.Scope)
	}
	note.State = WaiverUsedUp
	note.Message = fmt.Sprintf("%s, so it does not cover this finding; to accept it, first merge this in %s/%s: "+
		"{rule: %s, asset_type: %s, asset: %q,%s fingerprint: %q, reason: WHY}",
		why, config.Dir, config.WaiversFile, f.Rule, f.AssetType, mask.Name(f.AssetType, f.Asset), scope, f.Fingerprint)
	return note
}

// noteUnverified leaves the gate incomplete for a waiver that history cannot verify.
func (r *run) noteUnverified(w *waiver, f *Finding) {
	if r.canBlock(r.catalog.Find(f.Rule)) {
		r.report.Fail(fmt.Sprintf("%s:%d", w.note().Path, w.Line), "the clone is too shallow to tell whether an earlier "+
			"change has used this waiver; "+git.Unshallow+", or give the waiver its finding's fingerprint")
	}
}

func (r *run) noteWaiver(note WaiverNote) {
	name := mask.Name(note.AssetType, note.Asset)
	note.Message = fmt.Sprintf("the waiver of %s for %s %s", note.Rule, name, note.Message)
	r.report.Waivers = append(r.report.Waivers, note)
}

// waive reports whether the waiver clears the finding.
func (r *run) waive(f *Finding, reason string, isNew bool) bool {
	f.Waiver = reason
	if isNew && !r.acceptsNewWaiver(f.Severity) {
		return false
	}
	f.Status = StatusWaived
	return true
}
