package llm

import (
	"context"
	"errors"
	"strings"
	"sync"
)

// dialect is how the requests for one model must differ from the provider's
// newest form. Many servers copy only part of a protocol, and models differ in
// their limits, so it is learnt from what they reject.
type dialect struct {
	// legacyLimit names the length limit max_tokens.
	legacyLimit bool
	format      answerFormat
	// thinkingCuts says how often the room for reasoning was too large.
	thinkingCuts int
	// noThinking switches reasoning off.
	noThinking bool
}

// answerFormat is how a server is asked for JSON. The prompt always has the schema.
type answerFormat int

const (
	formatSchema answerFormat = iota
	formatAnyObject
	formatNone
)

// thinkingTokens is all the room for reasoning, then a quarter of it, then none.
func (d dialect) thinkingTokens(s Settings) int {
	return [...]int{s.ThinkingTokens, s.ThinkingTokens / 4, 0}[d.thinkingCuts]
}

// adapt returns a dialect that may get past err, or the call's own if there is none.
func (c *Client) adapt(outgoing call, err error) dialect {
	next := outgoing.dialect
	var failure *serviceError
	if !errors.As(err, &failure) {
		next.noThinking = next.noThinking || errors.Is(err, errOnlyReasoning)
		return next
	}
	r := failure.rejection
	switch {
	case r.tooLarge():
		if next.thinkingTokens(c.settings) > 0 {
			next.thinkingCuts++
		}
	case !r.invalid():
	case !next.legacyLimit && strings.Contains(r.body, "max_completion_tokens"):
		next.legacyLimit = true
	case outgoing.schema != nil && formatWords().MatchString(r.body):
		next.format = min(next.format+1, formatNone)
	}
	return next
}

// dialects remembers what worked for each model, so that it is learnt once.
type dialects struct {
	lock    sync.Mutex
	byModel map[string]dialect
}

func (d *dialects) get(model string) dialect {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.byModel[model]
}

func (d *dialects) set(model string, learnt dialect) {
	d.lock.Lock()
	defer d.lock.Unlock()
	// Room is not remembered: a shorter prompt leaves more of it.
	learnt.thinkingCuts = 0
	d.byModel[model] = learnt
}

// postInDialect sends a call, changing its form for as long as that may help.
func (c *Client) postInDialect(ctx context.Context, outgoing call) (reply, error) {
	outgoing.dialect = c.dialects.get(outgoing.model)
	var paid reply
	for {
		answer, err := c.postWithRetries(ctx, outgoing)
		answer.inputTokens += paid.inputTokens
		answer.outputTokens += paid.outputTokens
		next := c.adapt(outgoing, err)
		if next != outgoing.dialect {
			outgoing.dialect = next
			paid = answer
			continue
		}
		if err == nil {
			c.dialects.set(outgoing.model, outgoing.dialect)
		}
		if errors.Is(err, ErrCutOff) && outgoing.dialect.thinkingCuts > 0 {
			err = errContextFull // more room was asked for, and refused
		}
		return answer, err
	}
}
