package llm_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
)

// Only Ollama's own protocol fixes the temperature, so only there is the
// content of an answer certain.
func TestLiveOllamaAnswers(t *testing.T) {
	client := llmtest.Live(t)
	answer, err := client.Ask(t.Context(), llm.Request{
		System: "Answer in one short sentence.", User: "What is the capital of France?", MaxTokens: 100,
	})
	if err != nil || !strings.Contains(answer, "Paris") {
		t.Errorf("got %q, %v", answer, err)
	}
	var shaped struct{ Colour string }
	err = client.AskJSON(t.Context(), llm.Request{
		User:   `Is the sky red or blue? Answer only with JSON like {"colour": "blue", "sure": true}`,
		Schema: colourSchema(), MaxTokens: 100,
	}, &shaped)
	if err != nil || shaped.Colour != "blue" {
		t.Errorf("got %+v, %v", shaped, err)
	}
}

// No story fits in two tokens, nor in the retry's four. So this shows that a
// real server accepts the request and its length limit, and that the stop reason
// and token counts are read. Ollama's OpenAI protocol ignores the limit.
func TestLiveProvidersReportACutOffAnswer(t *testing.T) {
	for _, provider := range []string{"anthropic", "ollama"} {
		t.Run(provider, func(t *testing.T) {
			client := llmtest.Live(t, "LLM_PROVIDER="+provider)
			request := llm.Request{User: "Write a long story in which a girl counts from one to fifty.", MaxTokens: 2}
			answer, err := client.Ask(t.Context(), request)
			if !errors.Is(err, llm.ErrCutOff) || answer != "" {
				t.Errorf("got %q, %v", answer, err)
			}
			if usage := client.Usage(); usage.Calls != 2 || usage.InputTokens == 0 || usage.OutputTokens == 0 {
				t.Errorf("counted %+v", usage)
			}
		})
	}
}

// The model may ramble here, so this shows only that the request is accepted
// and the reply decoded: there is either text or a reason why it was refused.
func TestLiveOpenAIReplyIsDecoded(t *testing.T) {
	client := llmtest.Live(t, "LLM_PROVIDER=openai")
	answer, err := client.Ask(t.Context(), llm.Request{User: "What is the capital of France? Answer in one word."})
	rambled := errors.Is(err, llm.ErrCutOff) || errors.Is(err, llm.ErrRefused)
	if answer == "" && !rambled {
		t.Errorf("got no text: %v", err)
	}
	if usage := client.Usage(); usage.InputTokens == 0 || usage.OutputTokens == 0 {
		t.Errorf("counted %+v", usage)
	}
}

func TestLiveProvidersReportAMissingModel(t *testing.T) {
	for _, provider := range llmtest.Providers {
		t.Run(provider, func(t *testing.T) {
			client := llmtest.Live(t, "LLM_PROVIDER="+provider, "LLM_MODEL=absent")
			_, err := client.Ask(t.Context(), llm.Request{User: "hello"})
			if err == nil || !strings.Contains(err.Error(), "check LLM_MODEL") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestLiveOllamaRefusesAPromptOverItsContext(t *testing.T) {
	client := llmtest.Live(t, "LLM_REQUEST_TOKENS=60000")
	_, err := client.Ask(t.Context(), llm.Request{User: strings.Repeat("1 2 3 4 5 6 7 8 9 ", 2000)})
	if err == nil || !strings.Contains(err.Error(), "lower LLM_REQUEST_TOKENS") {
		t.Errorf("got %v", err)
	}
}

// llamaClient asks llama.cpp's server, a second implementation of OpenAI's protocol.
func llamaClient(t *testing.T, settings ...string) *llm.Client {
	t.Helper()
	address := os.Getenv("RECOUNT_LIVE_LLAMA_URL")
	if address == "" {
		t.Skip("no llama.cpp server: run scripts/test-live")
	}
	return llmtest.Live(t, append(settings, "LLM_PROVIDER=openai", "OPENAI_BASE_URL="+address+"/v1")...)
}

// The default room for reasoning is larger than this server's context.
func TestLiveLlamaFollowsASchema(t *testing.T) {
	var answer struct{ Colour string }
	request := llm.Request{User: "Is the sky red or blue?", Schema: colourSchema(), MaxTokens: 100}
	err := llamaClient(t, "LLM_THINKING_TOKENS=").AskJSON(t.Context(), request, &answer)
	if err != nil || answer.Colour != "blue" {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestLiveLlamaReportsACutOffAnswer(t *testing.T) {
	client := llamaClient(t)
	request := llm.Request{User: "Write a long story in which a girl counts from one to fifty.", MaxTokens: 2}
	if answer, err := client.Ask(t.Context(), request); !errors.Is(err, llm.ErrCutOff) {
		t.Errorf("got %q, %v", answer, err)
	}
	if usage := client.Usage(); usage.InputTokens == 0 || usage.OutputTokens != 2+4 {
		t.Errorf("counted %+v", usage)
	}
}

func TestLiveLlamaRefusesAPromptOverItsContext(t *testing.T) {
	client := llamaClient(t, "LLM_REQUEST_TOKENS=60000")
	_, err := client.Ask(t.Context(), llm.Request{User: strings.Repeat("1 2 3 4 5 6 7 8 9 ", 2000)})
	if err == nil || !strings.Contains(err.Error(), "lower LLM_REQUEST_TOKENS") {
		t.Errorf("got %v", err)
	}
}
