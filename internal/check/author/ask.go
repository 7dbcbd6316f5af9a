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
	// answerCacheKind names stored answers, which a new name would lose.
	answerCacheKind = "upkeep"
	// maxFeedback bounds, in characters, a rejected answer that goes back to the
	// model, and likewise the list of its problems.
	maxFeedback = 6000
)

//go:embed prompts/*.md
var prompts embed.FS

func systemPrompt(name string) string {
	content, _ := prompts.ReadFile("prompts/" + name + ".md")
	return string(content) + llm.DataNotice + "\n"
}

// question is a request to a model, with the check that its answer must pass.
type question[T any] struct {
	// request has no User: that is made of required and as much of optional as fits.
	request  llm.Request
	required string
	optional []string
	tries    int
	// skipCache ignores an answer that an earlier run accepted.
	skipCache bool
	// verify returns what is wrong with an answer, in words for the model.
	verify func(answer T) (problems []string, err error)
}

// rejectedError is a question to which no try gave an acceptable answer.
type rejectedError struct {
	tries    int
	problems []string
}

func (r *rejectedError) Error() string {
	return fmt.Sprintf("no answer passed in %s; the last one:\n%s", countTries(r.tries), bullets(r.problems))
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

// ask sends an answer's problems back to the model until it has none, and
// returns it with the number of tries. Only an accepted answer is cached, so
// that running a command again gives the model new tries.
func ask[T any](ctx context.Context, p *Author, q question[T]) (answer T, tries int, err error) {
	key := q.cacheKey(p.Model)
	saved, found := p.Cache.Get(answerCacheKind, key)
	if found && !q.skipCache && !p.Model.DryRun() && json.Unmarshal(saved, &answer) == nil {
		problems, err := q.verify(answer)
		if err != nil || len(problems) == 0 {
			p.Model.CountCached(1)
			return answer, 0, err
		}
	}
	var problems []string
	feedback := ""
	for tries = 1; tries <= q.tries; tries++ {
		if !p.Model.DryRun() {
			p.Progress(fmt.Sprintf("%s: try %d of %d", q.request.Label, tries, q.tries))
		}
		var raw string
		answer, raw, err = send[T](ctx, p.Model, q.fit(p.Model.RequestTokens(), feedback))
		switch {
		case errors.Is(err, llm.ErrBadAnswer), errors.Is(err, llm.ErrCutOff), errors.Is(err, llm.ErrRefused):
			problems = []string{err.Error()}
		case err != nil:
			return answer, tries, &modelError{err}
		default:
			if problems, err = q.verify(answer); err != nil {
				return answer, tries, err
			}
		}
		if len(problems) == 0 {
			if saved, err := json.Marshal(answer); err == nil {
				p.Cache.Put(answerCacheKind, key, saved)
			}
			return answer, tries, nil
		}
		if feedback, err = q.feedback(ctx, p, tries, raw, problems); err != nil {
			return answer, tries, err
		}
	}
	return answer, q.tries, &rejectedError{q.tries, problems}
}

func (q question[T]) cacheKey(model *llm.Client) string {
	settings := model.Settings()
	return cache.Key(settings.Provider, settings.Model, q.request.System, q.request.Schema.String(),
		q.required, strings.Join(q.optional, "\n"))
}

// feedback tells the model what was wrong with an answer, without secrets or private lists.
func (q question[T]) feedback(ctx context.Context, p *Author, try int, raw string, problems []string) (string, error) {
	failures, err := p.hidePrivate(ctx, bullets(problems), q.required+raw)
	if err != nil {
		return "", err
	}
	// The answer and its failures each get half of what the request has left.
	spareTokens := p.Model.RequestTokens() - q.fit(0, "").Tokens() - 100
	room := min(maxFeedback, max(100, spareTokens*llm.BytesPerToken/2))
	return fmt.Sprintf("Your answer in try %d was:\n%s\nIt failed:\n%s\nAnswer again, whole and corrected.",
		try, text.Shorten(raw, room), llm.Data("failures", text.Shorten(secret.Mask(failures), room))), nil
}

// modelError is a model that could not be asked, as opposed to one that answered badly.
type modelError struct{ error }

func (e *modelError) Unwrap() error { return e.error }

// fit builds the request, leaving out optional parts that would take it over limit.
func (q question[T]) fit(limit int, feedback string) llm.Request {
	request := q.request
	request.Fresh = true
	request.User = q.required + "\n" + feedback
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
func send[T any](ctx context.Context, model *llm.Client, request llm.Request) (answer T, raw string, err error) {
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
