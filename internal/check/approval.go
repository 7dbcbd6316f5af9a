package check

import (
	"fmt"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git"
)

// Label is what a forge says of one label on the change's pull request.
type Label struct {
	IsSet bool
	// By is who set it last.
	By           string
	ByMaintainer bool
	// Commit is the pull request's head, if it has been so since before the label was set.
	Commit string
	// InQueue is true in a merge queue, whose own commit stands for that one.
	InQueue bool
}

// Approval says whether the waivers that arrive with a change take effect.
type Approval struct {
	Approved bool `json:"approved"`
	// By is the maintainer who set the label.
	By string `json:"by,omitempty"`
	// Reason says why the label does not count, though it may be set.
	Reason string `json:"reason,omitempty"`
}

// acceptsNewWaiver reports whether a waiver that arrives with the change clears a finding
// of this severity.
func (r *run) acceptsNewWaiver(severity rule.Severity) bool {
	if r.opts.AllowNewWaivers && severity != rule.Critical {
		return true
	}
	// The forge is asked once, and only when a waiver depends on it.
	if r.report.Approval == nil {
		r.report.Approval = new(r.readApproval())
	}
	return r.report.Approval.Approved
}

func (r *run) readApproval() Approval {
	if r.opts.ApproveWaivers || r.opts.Label == nil || r.opts.WaiverLabel == "" || isUncommitted(r.span) {
		return Approval{Approved: r.opts.ApproveWaivers}
	}
	label, err := r.opts.Label(r.opts.WaiverLabel)
	switch {
	case err != nil:
		return Approval{Reason: "it cannot be verified: " + err.Error()}
	case !label.IsSet:
		return Approval{}
	case !label.ByMaintainer:
		return Approval{Reason: "it was set by " + label.By + ", who is no maintainer; a maintainer must set it again"}
	case label.Commit == "":
		return Approval{Reason: "it was set before the last push; a maintainer must remove it and set it again"}
	case !label.InQueue && !r.isHead(label.Commit):
		return Approval{Reason: "it is for commit " + git.Short(label.Commit) + ", which is not the one checked"}
	}
	return Approval{Approved: true, By: label.By}
}

// isHead reports whether the change's head is the commit, or a forge's trial merge of it
// into the target.
func (r *run) isHead(id string) bool {
	if r.span.HeadCommit == id {
		return true
	}
	head, err := r.repo.Commit(r.span.HeadCommit)
	return err == nil && len(head.Parents) == 2 && head.Parents[0] == r.ownRange().Base && head.Parents[1] == id
}

// newWaiverMessage says what became of a waiver that arrives with the change.
func (r *run) newWaiverMessage(refused bool) string {
	const arrives = "arrives with this change"
	approval := r.report.Approval
	label := r.opts.WaiverLabel
	if !refused {
		if approval != nil && approval.By != "" {
			return fmt.Sprintf("%s; %s approved it with the label %s", arrives, approval.By, label)
		}
		return arrives
	}
	effect := arrives + ", so it clears nothing"
	if r.opts.AllowNewWaivers {
		effect = arrives + ", so it cannot clear a CRITICAL finding"
	}
	switch {
	case label == "":
		return effect + "; merge it first"
	case approval.Reason != "":
		return fmt.Sprintf("%s; the label %s does not count, since %s", effect, label, approval.Reason)
	}
	return fmt.Sprintf("%s until a maintainer sets the label %s on the pull request, or it is merged first", effect, label)
}
