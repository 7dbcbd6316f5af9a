package author

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// DefaultTries is how often a model may answer before it is given up on.
const DefaultTries = 4

const (
	answerCacheKind = "upkeep"
	// maxFeedback bounds, in characters, each of an answer and its faults when
	// they go back to the model.
	maxFeedback = 6000
)

//go:embed prompts/*.md
var prompts embed.FS

func systemPrompt(name string) string {
	content, _ := prompts.ReadFile("prompts/" + name + ".md")
	return string(content) + llm.DataNotice + "\n"
}

// question is a request whose answer code must accept.
type question[T any] struct {
	// request has no User: that is made of essential and as much of optional as fits.
	request   llm.Request
	essential string
	optional  []string
	tries     int
	// anew passes over an answer that an earlier run accepted.
	anew bool
	// verify returns what is wrong with an answer, in words for the model.
	verify func(answer T) (faults []string, err error)
}

// rejection is a question to which no try gave an acceptable answer.
type rejection struct {
	tries  int
	faults []string
}

func (r *rejection) Error() string {
	return fmt.Sprintf("no answer passed in %s; the last one:\n%s", countTries(r.tries), bullets(r.faults))
}

func countTries(n int) string {
	if n == 1 {
		return "1 try"
	}
	return fmt.Sprintf("%d tries", n)
}

func bullets(items []string) string {
	return "- " + strings.Join(items, "\n- ")
}

// ask sends an answer's faults back to the model until it has none, and
// returns it with the number of tries. Only an accepted answer is cached, so
// that running a command again gives the model new tries.
func ask[T any](ctx context.Context, p *Author, q question[T]) (answer T, tries int, err error) {
	settings := p.Model.Settings()
	key := cache.Key(settings.Provider, settings.Model, q.request.System, q.request.Schema.String(), q.essential, strings.Join(q.optional, "\n"))
	if saved, found := p.Cache.Get(answerCacheKind, key); found && !q.anew && !p.Model.DryRun() && json.Unmarshal(saved, &answer) == nil {
		if faults, err := q.verify(answer); err != nil || len(faults) == 0 {
			p.Model.CountCached(1)
			return answer, 0, err
		}
	}
	var faults []string
	feedback := ""
	for tries = 1; tries <= q.tries; tries++ {
		if !p.Model.DryRun() {
			p.Progress(fmt.Sprintf("%s: try %d of %d", q.request.Label, tries, q.tries))
		}
		var written string
		answer, written, err = send[T](ctx, p.Model, q.fit(p.Model.RequestTokens(), feedback))
		switch {
		case errors.Is(err, llm.ErrBadAnswer), errors.Is(err, llm.ErrCutOff), errors.Is(err, llm.ErrRefused):
			faults = []string{err.Error()}
		case err != nil:
			return answer, tries, &modelError{err}
		default:
			if faults, err = q.verify(answer); err != nil {
				return answer, tries, err
			}
		}
		if len(faults) == 0 {
			if saved, err := json.Marshal(answer); err == nil {
				p.Cache.Put(answerCacheKind, key, saved)
			}
			return answer, tries, nil
		}
		hidden, err := p.hidePrivate(ctx, bullets(faults), q.essential+written)
		if err != nil {
			return answer, tries, err
		}
		room := min(maxFeedback, max(100, (p.Model.RequestTokens()-q.fit(0, "").Tokens()-100)*llm.BytesPerToken/2))
		feedback = fmt.Sprintf("Your answer in try %d was:\n%s\nIt failed:\n%s\nAnswer again, whole and corrected.",
			tries, text.Shorten(written, room), llm.Data("failures", text.Shorten(secret.Mask(hidden), room)))
	}
	return answer, q.tries, &rejection{q.tries, faults}
}

// modelError is a model that could not be asked, as opposed to one that answered badly.
type modelError struct{ error }

func (e *modelError) Unwrap() error { return e.error }

// fit builds the request, leaving out optional parts that would take it over limit.
func (q question[T]) fit(limit int, feedback string) llm.Request {
	request := q.request
	request.Fresh, request.User = true, q.essential+"\n"+feedback
	extra := ""
	for _, part := range q.optional {
		if request.Tokens()+llm.Tokens(extra+part)+1 < limit {
			extra += part + "\n"
		}
	}
	request.User = extra + request.User
	return request
}

// send returns the answer, and the text that it was read from.
func send[T any](ctx context.Context, model *llm.Client, request llm.Request) (answer T, written string, err error) {
	if plain, isText := any(&answer).(*string); isText {
		*plain, err = model.Ask(ctx, request)
		return answer, *plain, err
	}
	if err = model.AskJSON(ctx, request, &answer); err != nil {
		return answer, "", err
	}
	encoded, err := json.Marshal(answer)
	return answer, string(encoded), err
}
