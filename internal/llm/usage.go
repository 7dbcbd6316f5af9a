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

// maxRunsGivenUp is how many runs in a row it takes to give up on the rest. One may fail for its own content.
const maxRunsGivenUp = 3

// reserve spends the run's budget. Cached answers never get here, so a rerun
// goes on where the budget ran out.
func (c *Client) reserve(tokens int) error {
	if err := c.givenUp(); err != nil {
		return err
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.spent+tokens > c.settings.RunTokens {
		return fmt.Errorf("%w: this run needs more than LLM_RUN_TOKENS (%s); raise it",
			ErrBudget, text.Number(c.settings.RunTokens))
	}
	c.spent += tokens
	return nil
}

// givenUp returns why c, or a client that it was made from, sends no more.
func (c *Client) givenUp() (err error) {
	for ; c != nil && err == nil; c = c.parent {
		c.lock.Lock()
		err = c.fatal
		c.lock.Unlock()
	}
	return err
}

func (c *Client) recordOutcome(err error) {
	gaveUp := c.countFailure(err)
	for parent := c.parent; parent != nil; parent = parent.parent {
		parent.lock.Lock()
		if gaveUp {
			parent.runsGivenUp++
		} else if err == nil {
			parent.runsGivenUp = 0
		}
		if parent.fatal == nil && parent.runsGivenUp >= maxRunsGivenUp {
			parent.fatal = err
		}
		parent.lock.Unlock()
	}
}

// countFailure reports whether this outcome is the one that makes the run give up.
func (c *Client) countFailure(err error) bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	var failure *serviceError
	if !errors.As(err, &failure) {
		c.failures = 0
		return false
	}
	c.failures++
	if c.fatal != nil || !failure.permanent && c.failures < maxFailuresInARow {
		return false
	}
	c.fatal = err
	return true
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
