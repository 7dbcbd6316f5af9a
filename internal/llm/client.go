// Package llm is the only package that talks to a model. Every request takes
// one path: redact secrets, check the budget, look in the cache, call with
// bounded concurrency, time-outs and retries, validate, and count the usage.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

var (
	// ErrDryRun is every request's result in a dry run. It is no failure.
	ErrDryRun = errors.New("dry run: nothing was sent")
	// ErrBudget is a request that the token limits do not allow.
	ErrBudget = errors.New("over the token budget")
)

// Request is one question. Whatever users wrote belongs in User, inside Data.
type Request struct {
	// Label names the request in a dry run.
	Label string
	// Fast picks LLM_MODEL_FAST.
	Fast   bool
	System string
	User   string
	// MaxTokens bounds the answer; the default is 1,024.
	MaxTokens int
	// Schema, an Object, is the shape of AskJSON's answer.
	Schema *Schema
	// Fresh neither reads nor writes the cache.
	Fresh bool
}

// Tokens is the estimate that is held against Client.RequestTokens.
func (r Request) Tokens() int {
	return Tokens(r.System) + Tokens(r.User) + Tokens(r.Schema.instruction())
}

// Client asks a model, and is safe for concurrent use. Callers take a nil
// Client to mean that no model is set.
type Client struct {
	settings Settings
	cache    *cache.Store
	preview  func(model string, request Request)
	http     *http.Client
	dialects *dialects
	slots    chan struct{}
	parent   *Client

	lock     sync.Mutex
	usage    Usage
	spent    int
	failures int
	// fatal, once set, fails the rest of the run's calls without sending them.
	fatal error
	// runsGivenUp counts the runs made from this client that have given up since any call was answered.
	runsGivenUp int
}

// New returns a client. store may be nil.
func New(settings Settings, store *cache.Store) *Client {
	return &Client{
		settings: settings,
		cache:    store,
		http:     newHTTPClient(settings),
		dialects: &dialects{byModel: map[string]dialect{}},
		slots:    make(chan struct{}, settings.Concurrency),
		usage:    Usage{Provider: settings.Provider, Name: settings.Model},
	}
}

// NewDryRun returns a client that hands each redacted request to preview,
// possibly from several goroutines, and sends nothing.
func NewDryRun(settings Settings, preview func(model string, request Request)) *Client {
	client := New(settings, nil)
	client.preview = preview
	return client
}

// NewRun returns a client with a budget and usage of its own. It shares c's
// concurrency limit, and its usage adds to c's. If several runs in a row give up
// on the provider, so do all. It is nil if c is.
func (c *Client) NewRun() *Client {
	if c == nil {
		return nil
	}
	return &Client{
		settings: c.settings, cache: c.cache, preview: c.preview, http: c.http, slots: c.slots, parent: c,
		dialects: c.dialects, usage: Usage{Provider: c.settings.Provider, Name: c.settings.Model},
	}
}

// Settings are those in force.
func (c *Client) Settings() Settings { return c.settings }

// RequestTokens is the most that Request.Tokens may be.
func (c *Client) RequestTokens() int { return c.settings.RequestTokens }

// Verifies reports whether a model's statements get a second opinion.
func (c *Client) Verifies() bool { return c.settings.Verify }

// DryRun reports whether requests are only previewed.
func (c *Client) DryRun() bool { return c != nil && c.preview != nil }

// Ask returns the model's answer as printable text.
func (c *Client) Ask(ctx context.Context, request Request) (string, error) {
	return c.AskText(ctx, request, func(answer string) (string, error) { return answer, nil })
}

// Cleaner returns the usable part of an answer, or says what is wrong with it.
type Cleaner func(answer string) (string, error)

// AskText is Ask for an answer that clean must accept. An answer that it
// rejects gets one repair try, and is never cached.
func (c *Client) AskText(ctx context.Context, request Request, clean Cleaner) (string, error) {
	return c.ask(ctx, request, func(answer string) (string, error) {
		answer = strings.TrimSpace(text.Printable(answer))
		if answer == "" {
			return "", errors.New("it is empty")
		}
		return clean(answer)
	})
}

// AskJSON decodes an answer that fits request.Schema into out, a pointer.
func (c *Client) AskJSON(ctx context.Context, request Request, out any) error {
	answer, err := c.ask(ctx, request, request.Schema.extract)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(answer), out, jsonOptions); err != nil {
		return fmt.Errorf("%w: %w", ErrBadAnswer, err)
	}
	return nil
}

func (c *Client) ask(ctx context.Context, request Request, accept Cleaner) (string, error) {
	request.System = c.redact(request.System)
	request.User = c.redact(request.User)
	if tokens := request.Tokens(); tokens > c.settings.RequestTokens {
		return "", fmt.Errorf("%w: a request of about %s tokens exceeds LLM_REQUEST_TOKENS (%s)",
			ErrBudget, text.Number(tokens), text.Number(c.settings.RequestTokens))
	}
	outgoing := call{
		model: c.settings.Model, system: request.System, messages: []message{{"user", request.User}},
		schema: request.Schema, maxTokens: cmp.Or(request.MaxTokens, 1024),
	}
	if request.Fast {
		outgoing.model = c.settings.FastModel
	}
	if c.preview != nil {
		c.preview(outgoing.model, request)
		return "", ErrDryRun
	}
	store := c.cache
	if request.Fresh {
		store = nil
	}
	key := cache.Key("1", c.settings.Provider, c.settings.Endpoint(), outgoing.model,
		request.System, request.User, request.Schema.String())
	if cached, ok := store.Get("answers", key); ok {
		if answer, err := accept(string(cached)); err == nil {
			c.CountCached(1)
			return answer, nil
		}
	}
	for repairing := false; ; repairing = true {
		raw, err := c.send(ctx, outgoing)
		if errors.Is(err, ErrCutOff) && !outgoing.doubled {
			outgoing.doubled = true
			raw, err = c.send(ctx, outgoing)
		}
		if err != nil {
			return "", err
		}
		answer, problem := accept(raw)
		if problem == nil {
			store.Put("answers", key, []byte(raw))
			return answer, nil
		}
		if repairing {
			return "", fmt.Errorf("%w: %w", ErrBadAnswer, problem)
		}
		outgoing = c.repair(outgoing, raw, problem)
	}
}

// repair tells the model what was wrong, as far as the request limit allows.
func (c *Client) repair(first call, answer string, problem error) call {
	complaint := "That answer cannot be used: " + text.Shorten(problem.Error(), 300) +
		". Answer again, exactly as instructed."
	echoed := cmp.Or(strings.TrimSpace(text.Shorten(answer, 600)), "(nothing)")
	second := first
	second.messages = append(slices.Clone(first.messages), message{"assistant", echoed}, message{"user", complaint})
	if second.tokens() > c.settings.RequestTokens {
		return first
	}
	return second
}

func (c *Client) send(ctx context.Context, outgoing call) (string, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if err := c.reserve(outgoing.tokens()); err != nil {
		return "", err
	}
	answer, err := c.postInDialect(ctx, outgoing)
	c.count(Usage{Calls: 1, InputTokens: answer.inputTokens, OutputTokens: answer.outputTokens})
	c.recordOutcome(err)
	if err != nil {
		return "", err
	}
	said := withoutReasoning(answer.text)
	if isRefusal(said) {
		return "", fmt.Errorf("%w (%s)", ErrRefused, text.Shorten(text.OneLine(said), 200))
	}
	return said, nil
}

func (c *Client) redact(s string) string {
	// A local server's dummy key, such as "ollama", is an ordinary word.
	if len(c.settings.APIKey) >= len(secret.Placeholder) {
		s = strings.ReplaceAll(s, c.settings.APIKey, secret.Placeholder)
	}
	return secret.Mask(s)
}
