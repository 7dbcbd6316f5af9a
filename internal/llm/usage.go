package llm

import (
	"errors"
	"fmt"

	"example.com/recount/internal/text"
)

// Usage is the `model` field of a report. Tokens are the provider's own counts.
type Usage struct {
	Provider     string `json:"provider"`
	Name         string `json:"name"`
	Calls        int    `json:"calls"`
	CachedCalls  int    `json:"cached_calls"`
	InputTokens  int    `json:"input_tokens"`
	OutputTokens int    `json:"output_tokens"`
}

// Usage is what has been used so far. It is nil with no model and in a dry run.
func (c *Client) Usage() *Usage {
	if c == nil || c.DryRun() {
		return nil
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	usage := c.usage
	return &usage
}

// CountCached records answers that the caller found in a cache of its own.
func (c *Client) CountCached(calls int) {
	c.count(Usage{CachedCalls: calls})
}

// maxFailuresInARow is how many rejected calls it takes to give up on a run.
const maxFailuresInARow = 4

// reserve spends the run's budget. Cached answers never get here, so a rerun
// goes on where the budget ran out.
func (c *Client) reserve(tokens int) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.fatal != nil {
		return c.fatal
	}
	if c.spent+tokens > c.settings.RunTokens {
		return fmt.Errorf("%w: this run needs more than LLM_RUN_TOKENS (%s); raise it",
			ErrBudget, text.Number(c.settings.RunTokens))
	}
	c.spent += tokens
	return nil
}

func (c *Client) recordOutcome(err error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	var failure *serviceError
	if !errors.As(err, &failure) {
		c.failures = 0
		return
	}
	c.failures++
	if failure.permanent || c.failures >= maxFailuresInARow {
		c.fatal = err
	}
}

// count adds to the usage of c and of the clients that it was made from.
func (c *Client) count(used Usage) {
	for ; c != nil; c = c.parent {
		c.lock.Lock()
		c.usage.Calls += used.Calls
		c.usage.CachedCalls += used.CachedCalls
		c.usage.InputTokens += used.InputTokens
		c.usage.OutputTokens += used.OutputTokens
		c.lock.Unlock()
	}
}
