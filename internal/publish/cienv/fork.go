package cienv

import "example.com/recount/internal/llm"

// A fork's run has no secrets and a read-only token, which its forge marks as Restricted.
// This file has what such a run goes without.

// ModelWithheld reports whether this is a fork's run that got no key for the
// model, and so goes on without one. Unlike NoModel, it excuses no rule.
func (e *Env) ModelWithheld() bool { return e.modelWithheld }

func (e *Env) withholdUnusableModel() {
	model, err := llm.LoadSettings(e.setting)
	if err == nil && model.Provider != "" {
		err = model.CheckKey()
	}
	if err == nil || e.NoModel || e.modelWithheld {
		return
	}
	e.modelWithheld = true
	e.warnf("going on without a model, because this pull request's run gets no secrets. " +
		"If a judgement rule that can block applies, the check is incomplete: a maintainer can push the commits " +
		"to a branch of this repository, or pass --no-model (in the action, no-model: true) to go without such rules")
}

// excuseForkFromPosting reports whether the run is a fork's, and if so says how to post.
func (r *Run) excuseForkFromPosting() bool {
	if r.pull == nil || !r.pull.Restricted {
		return false
	}
	r.env.warnf("not posted, because this pull request's run has no token that may post. " +
		"To get the comment, save the report as JSON and run `recount post` in a trusted job")
	return true
}
