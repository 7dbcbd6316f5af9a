// Package llmtest gives tests a scripted model on loopback, or the live one.
package llmtest

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/llm"
)

// Providers are the names of all providers.
var Providers = []string{"anthropic", "ollama", "openai"}

// Request is what the model was asked.
type Request struct {
	Model  string
	System string
	// User joins the user's messages; a repair try has two.
	User   string
	Path   string
	Header http.Header
	Body   string
}

// Reply is what the model does. Text alone is an ordinary answer.
type Reply struct {
	Text    string
	Refused bool
	CutOff  bool
	// Status, if set, is sent with Header and with Text as the whole body.
	Status int
	Header http.Header
}

// Server speaks all three protocols.
type Server struct {
	URL string

	script   func(Request) Reply
	lock     sync.Mutex
	requests []Request
	judge    func(Question) Verdict
}

// New serves script until the test ends. It is called concurrently, and
// not for second opinions: see SetJudge.
func New(t testing.TB, script func(Request) Reply) *Server {
	server, stop := Start(script)
	t.Cleanup(stop)
	return server
}

// Start is New for callers that have no test.
func Start(script func(Request) Reply) (server *Server, stop func()) {
	server = &Server{script: script, judge: Question.Accept}
	listener := httptest.NewServer(server)
	server.URL = listener.URL
	return server, listener.Close
}

// Requests returns those received so far.
func (s *Server) Requests() []Request {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.requests)
}

// Env returns the settings, as NAME=VALUE, that point a provider at the server.
func (s *Server) Env(provider string) []string {
	return environment(provider, s.URL, "scripted")
}

// Client returns a client of the server. store may be nil. Settings, as
// NAME=VALUE, override those of Env("openai").
func (s *Server) Client(t testing.TB, store *cache.Store, settings ...string) *llm.Client {
	t.Helper()
	return newClient(t, store, append(s.Env("openai"), settings...))
}

// LiveEnv is Env for the model that scripts/test-live serves. It skips the
// test if there is none.
func LiveEnv(t testing.TB, provider string) []string {
	t.Helper()
	address := os.Getenv("RECOUNT_LIVE_URL")
	if address == "" {
		t.Skip("no live model: run scripts/test-live")
	}
	return append(environment(provider, address, os.Getenv("RECOUNT_LIVE_MODEL")),
		"LLM_REQUEST_TOKENS=4000", "LLM_THINKING_TOKENS=0", "LLM_CONCURRENCY=1", "LLM_TIMEOUT_SECONDS=600")
}

// Live returns a client of the live model, through Ollama's own protocol
// unless settings name another LLM_PROVIDER.
func Live(t testing.TB, settings ...string) *llm.Client {
	t.Helper()
	return newClient(t, nil, append(LiveEnv(t, "ollama"), settings...))
}

func environment(provider, address, model string) []string {
	return []string{
		"LLM_PROVIDER=" + provider, "LLM_MODEL=" + model,
		"ANTHROPIC_API_KEY=loopback-key", "OPENAI_API_KEY=loopback-key",
		"ANTHROPIC_BASE_URL=" + address, "OPENAI_BASE_URL=" + address + "/v1", "OLLAMA_BASE_URL=" + address,
	}
}

func newClient(t testing.TB, store *cache.Store, env []string) *llm.Client {
	t.Helper()
	values := map[string]string{}
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		values[name] = value
	}
	settings, err := llm.LoadSettings(func(name string) string { return values[name] })
	if err != nil {
		t.Fatal(err)
	}
	return llm.New(settings, store)
}

// ServeHTTP answers one request in the protocol that its path names.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var wire struct {
		Model    string `json:"model"`
		System   string `json:"system"`
		Messages []struct {
			Role    string `json:"role"`
			Content string `json:"content"`
		} `json:"messages"`
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request := Request{Model: wire.Model, System: wire.System, Path: r.URL.Path, Header: r.Header, Body: string(body)}
	for _, message := range wire.Messages {
		switch message.Role {
		case "system":
			request.System = message.Content
		case "user":
			request.User += message.Content
		}
	}
	reply := s.reply(request)
	for name, values := range reply.Header {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	if reply.Status != 0 {
		_, _ = io.WriteString(w, reply.Text)
		return
	}
	_ = json.MarshalWrite(w, encode(request, reply), jsontext.AllowInvalidUTF8(true))
}

type object = map[string]any

func encode(request Request, reply Reply) object {
	in := llm.Tokens(request.System + request.User)
	out := llm.Tokens(reply.Text)
	ending := func(done, refused, cut string) string {
		switch {
		case reply.Refused:
			return refused
		case reply.CutOff:
			return cut
		}
		return done
	}
	message := object{"role": "assistant", "content": reply.Text}
	switch request.Path {
	case "/v1/messages":
		return object{
			"content": []object{
				{"type": "thinking", "thinking": "Let me see."},
				{"type": "text", "text": reply.Text},
			},
			"stop_reason": ending("end_turn", "refusal", "max_tokens"),
			"usage":       object{"input_tokens": in, "output_tokens": out},
		}
	case "/api/chat":
		return object{
			"message": message, "done": true, "done_reason": ending("stop", "stop", "length"),
			"prompt_eval_count": in, "eval_count": out,
		}
	}
	return object{
		"choices": []object{{"message": message, "finish_reason": ending("stop", "content_filter", "length")}},
		"usage":   object{"prompt_tokens": in, "completion_tokens": out},
	}
}
