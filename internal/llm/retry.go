package llm

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	// busyRetries, with their waits, outlast most of a rate limit's minute.
	busyRetries = 4
	// connectionRetries are fewer, since a server that is not running should
	// be reported soon.
	connectionRetries = 2
	// maxWait is the longest wait that a provider may ask for.
	maxWait = 90 * time.Second
)

// postWithRetries sends a call until it gets past failures that may pass.
func (c *Client) postWithRetries(ctx context.Context, outgoing call) (reply, error) {
	for retried := 0; ; retried++ {
		answer, err := c.post(ctx, outgoing)
		var failure *serviceError
		if !errors.As(err, &failure) || retried >= failure.retries {
			return answer, err
		}
		select {
		case <-time.After(failure.waitAfter(retried)):
		case <-ctx.Done():
			return reply{}, ctx.Err()
		}
	}
}

// waitAfter is the wait that the provider asked for, or else 1, 3, 9 and 27
// seconds. Up to a quarter is added, so that parallel calls do not return together.
func (e *serviceError) waitAfter(retried int) time.Duration {
	if e.wait != nil {
		return *e.wait
	}
	wait := time.Second
	for range retried {
		wait *= 3
	}
	return wait + rand.N(wait/4)
}
