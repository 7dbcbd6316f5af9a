package check

import (
	"context"

	"example.com/recount/internal/check/rule"
)

//go:fix inline
type Rehearsal = ScriptInput

//go:fix inline
func (c *Checker) Rehearse(ctx context.Context, each *rule.Rule, input ScriptInput) ([]Finding, []NotEvaluated, error) {
	return c.RunScript(ctx, each, input)
}
