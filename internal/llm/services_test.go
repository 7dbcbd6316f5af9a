package llm_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
)

// wire has the fields of a request on which the stand-ins decide.
type wire struct {
	MaxTokens           int   `json:"max_tokens"`
	MaxCompletionTokens int   `json:"max_completion_tokens"`
	Think               *bool `json:"think"`
	ResponseFormat      struct {
		Type string `json:"type"`
	} `json:"response_format"`
	OutputConfig *struct{} `json:"output_config"`
	Options      struct {
		Predict int `json:"num_predict"`
	} `json:"options"`

	system string
}

func (w wire) limit() int { return w.MaxTokens + w.MaxCompletionTokens + w.Options.Predict }

var blue = llmtest.Reply{Text: `{"colour": "blue", "sure": true}`}

// unless answers properly, except that it sends status and body when fails is true.
func unless(fails bool, status int, body string) llmtest.Reply {
	if fails {
		return llmtest.Reply{Status: status, Text: body}
	}
	return blue
}

func reasonsFor(tokens int) func(wire) llmtest.Reply {
	return func(w wire) llmtest.Reply { return llmtest.Reply{Text: blue.Text, CutOff: w.limit() < tokens} }
}

func askColour(t *testing.T, client *llm.Client, question string) error {
	t.Helper()
	var answer struct{ Colour string }
	err := client.AskJSON(t.Context(), llm.Request{User: question, Schema: colourSchema()}, &answer)
	if err == nil && answer.Colour != "blue" {
		t.Errorf("got %+v", answer)
	}
	return err
}

// Each stand-in behaves as its service is documented to. first and later are
// the requests that the first question and a later one take.
func TestServicesWithTheirOwnDialect(t *testing.T) {
	const onlyReasoning = `{"message":{"content":"","thinking":"Hm."},"done":true,"done_reason":"stop"}`
	for _, c := range []struct {
		name, provider string
		first, later   int
		behave         func(wire) llmtest.Reply
	}{
		{"gpt-oss needs think left out", "ollama", 1, 1, func(w wire) llmtest.Reply {
			return unless(w.Think != nil, 200, onlyReasoning)
		}},
		{"Qwen needs think off", "ollama", 2, 1, func(w wire) llmtest.Reply {
			return unless(w.Think == nil, 200, onlyReasoning)
		}},
		{"Claude reasons at length", "anthropic", 1, 1, reasonsFor(16_000)},
		{"GPT reasons at length", "openai", 1, 1, reasonsFor(25_000)},
		{"a cut answer gets more room", "ollama", 2, 2, reasonsFor(9_000)},
		{"a server ignores the format", "openai", 1, 1, func(w wire) llmtest.Reply {
			if !strings.Contains(w.system, `"colour"`) {
				return llmtest.Reply{Text: "It is blue."}
			}
			return blue
		}},
		{"DeepSeek refuses json_schema", "openai", 2, 1, func(w wire) llmtest.Reply {
			return unless(w.ResponseFormat.Type != "json_object" || !strings.Contains(w.system, "JSON"), 400,
				`{"error":{"message":"This response_format type is unavailable now"}}`)
		}},
		{"a server refuses every format", "openai", 3, 1, func(w wire) llmtest.Reply {
			return unless(w.ResponseFormat.Type != "", 422, `{"detail":[{"loc":["body","response_format"]}]}`)
		}},
		{"an older Claude refuses the format", "anthropic", 2, 1, func(w wire) llmtest.Reply {
			return unless(w.OutputConfig != nil, 400, `{"error":{"message":"output_config: not permitted"}}`)
		}},
		{"Mistral knows only max_tokens", "openai", 2, 1, func(w wire) llmtest.Reply {
			return unless(w.MaxTokens == 0, 422,
				`{"object":"error","message":{"detail":[{"loc":["body","max_completion_tokens"]}]}}`)
		}},
		{"older vLLM knows only max_tokens", "openai", 2, 1, func(w wire) llmtest.Reply {
			return unless(w.MaxTokens == 0, 400, `{"object":"error","message":"max_completion_tokens: extra input"}`)
		}},
		{"a model has a lower output limit", "openai", 2, 2, func(w wire) llmtest.Reply {
			return unless(w.limit() > 16_384 || w.MaxTokens > 0, 400,
				`{"error":{"message":"max_completion_tokens is too large: at most 16384"}}`)
		}},
		{"an older Claude has a lower output limit", "anthropic", 2, 2, func(w wire) llmtest.Reply {
			return unless(w.limit() > 8_192, 400,
				`{"error":{"message":"max_tokens: 17024 > 8192, which is the maximum allowed"}}`)
		}},
		{"vLLM counts the room against its context", "openai", 3, 3, func(w wire) llmtest.Reply {
			return unless(w.limit() > 4_000, 400, `{"message":"This model's maximum context length is 4096 tokens."}`)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
				w := wire{system: request.System}
				if err := json.Unmarshal([]byte(request.Body), &w); err != nil {
					t.Error(err)
				}
				return c.behave(w)
			})
			client := server.Client(t, nil, "LLM_PROVIDER="+c.provider)
			if err := askColour(t, client, "sky?"); err != nil || len(server.Requests()) != c.first {
				t.Fatalf("got %v after %d requests", err, len(server.Requests()))
			}
			if err := askColour(t, client.NewRun(), "sea?"); err != nil || len(server.Requests()) != c.first+c.later {
				t.Errorf("later, got %v after %d requests", err, len(server.Requests()))
			}
		})
	}
}

func TestPassingFailuresAreRetried(t *testing.T) {
	const wait = `"details":[{"retryDelay":"0s"}]`
	for name, failure := range map[string]llmtest.Reply{
		"Gemini's limit":       {Status: 429, Text: `[{"error":{"code":429,"message":"Quota",` + wait + `}}]`},
		"an error in a 200":    {Status: 200, Text: `{"error":{"code":502,"message":"Upstream",` + wait + `}}`},
		"an error in a choice": {Status: 200, Text: `{"choices":[{"error":{"code":503,"message":"x",` + wait + `}}]}`},
		"one with no code":     {Status: 200, Text: `{"error":"Overloaded. Try again in 1ms."}`},
	} {
		server := llmtest.New(t, inTurn(failure, failure, failure, failure, blue))
		if err := askColour(t, server.Client(t, nil), "sky?"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAConnectionTimeOutIsRetried(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var connections atomic.Int32
	go func() {
		// The first handshake gets no reply, and the others end at once.
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			if connections.Add(1) == 1 {
				context.AfterFunc(t.Context(), func() { connection.Close() })
			} else {
				connection.Close()
			}
		}
	}()
	defer listener.Close()
	client := llmtest.New(t, inTurn(blue)).Client(t, nil,
		"OPENAI_BASE_URL=https://"+listener.Addr().String(), "LLM_TIMEOUT_SECONDS=1")
	err = askColour(t, client, "sky?")
	if err == nil || !strings.Contains(err.Error(), "could not be reached") || connections.Load() < 2 {
		t.Errorf("got %v after %d connections", err, connections.Load())
	}
}

func TestOllamaIsAskedOneAtATime(t *testing.T) {
	var running atomic.Int32
	server := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		defer running.Add(-1)
		return unless(running.Add(1) > 1, 400, `{"error":"another request is being served"}`)
	})
	client := server.Client(t, nil, "LLM_PROVIDER=ollama")
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			if err := askColour(t, client, fmt.Sprint(i)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if client.Settings().Concurrency != 1 {
		t.Errorf("%d requests at once", client.Settings().Concurrency)
	}
}

func TestModerationStopsOnlyItsPrompt(t *testing.T) {
	for status, body := range map[int]string{
		403: `{"error":{"code":403,"message":"Not allowed","metadata":{"reasons":["x"],"flagged_input":"y"}}}`,
		400: `{"error":{"code":"content_filter","message":"Not allowed"}}`,
	} {
		server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
			return unless(request.User != "sky?", status, body)
		})
		client := server.Client(t, nil)
		for range 5 {
			if err := askColour(t, client, "rude"); !errors.Is(err, llm.ErrRefused) || strings.Contains(err.Error(), "KEY") {
				t.Errorf("%d: got %v", status, err)
			}
		}
		if err := askColour(t, client, "sky?"); err != nil {
			t.Errorf("%d: %v", status, err)
		}
	}
}

func TestOpenRouterDoesNotCompressThePrompt(t *testing.T) {
	const off = `"plugins":[{"id":"context-compression","enabled":false}]`
	server := llmtest.New(t, inTurn(blue))
	for i, path := range []string{"/openrouter/v1", "/v1"} {
		if err := askColour(t, server.Client(t, nil, "OPENAI_BASE_URL="+server.URL+path), "sky?"); err != nil {
			t.Fatal(err)
		}
		if body := server.Requests()[i].Body; strings.Contains(body, off) != (i == 0) {
			t.Errorf("%s was sent %s", path, body)
		}
	}
}

func TestAnAnswerCutAtTheModelsOwnLimitDoesNotAskForMoreRoom(t *testing.T) {
	tooLarge := llmtest.Reply{Status: 400, Text: `{"error":{"code":"context_length_exceeded"}}`}
	server := llmtest.New(t, inTurn(tooLarge, llmtest.Reply{CutOff: true}))
	err := askColour(t, server.Client(t, nil), "sky?")
	if err == nil || !strings.Contains(err.Error(), "lower LLM_REQUEST_TOKENS") || len(server.Requests()) != 2 {
		t.Errorf("got %v after %d requests", err, len(server.Requests()))
	}
}
