package project

import (
	"fmt"
	"path"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
)

// ScriptProblem says why a deterministic rule's script cannot run, or is "".
func ScriptProblem(r *rule.Rule) string {
	if r.Handler != rule.Deterministic {
		return ""
	}
	if r.Reworded {
		return RewordedAdvice(r.ID, r.Use)
	}
	file := path.Join(config.Dir, rule.ScriptPath(r.ID))
	if state := r.State(); state == rule.Missing || state == rule.Stale {
		return fmt.Sprintf("its script is %s; run `recount rules compile %s`, or write %s by hand", state, r.ID, file)
	}
	if err := rule.CheckSyntax(r.Script); err != nil {
		return file + " does not parse: " + err.Error()
	}
	return ""
}

// RewordedAdvice is the message for a rule that uses a pack's script, but has other prose.
func RewordedAdvice(id, use string) string {
	return fmt.Sprintf("its implementation is not that of %s, whose script it has; "+
		"remove the implementation, or run `recount rules compile %s`", use, id)
}
