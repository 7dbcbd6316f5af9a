package check

import (
	"context"

	"example.com/recount/internal/check/rule"
)

//go:fix inline
type Rehearsal = ScriptInput

//go:fix inline
func (c *Checker) Rehearse(ctx context.Context, rl *rule.Rule, input ScriptInput) ([]Finding, []NotEvaluated, error) {
	return c.RunScript(ctx, rl, input)
}
