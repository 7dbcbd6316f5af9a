package llm

import (
	"errors"
	"net/http"
)

// provider is one wire protocol.
type provider struct {
	keyVariable string
	urlVariable string
	defaultURL  string
	// encode builds a request, and decode reads the body of a 200 reply.
	encode func(Settings, call) (wireRequest, error)
	decode func(body []byte) (reply, error)
}

func providers() map[string]provider {
	return map[string]provider{
		"anthropic": {"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com", encodeAnthropic, decodeAnthropic},
		"openai":    {"OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com/v1", encodeOpenAI, decodeOpenAI},
		"ollama":    {"", "OLLAMA_BASE_URL", "http://localhost:11434", encodeOllama, decodeOllama},
	}
}

// call is a request that is redacted and ready for any provider.
type call struct {
	model     string
	system    string
	messages  []message
	schema    *Schema
	maxTokens int
	// oldLimitField is for OpenAI-compatible servers that know only max_tokens.
	oldLimitField bool
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// chat is the conversation with the system prompt as its first message.
func (c call) chat() []message {
	if c.system == "" {
		return c.messages
	}
	return append([]message{{"system", c.system}}, c.messages...)
}

func (c call) tokens() int {
	total := c.schema.tokens()
	for _, m := range c.chat() {
		total += Tokens(m.Content)
	}
	return total
}

type wireRequest struct {
	path   string
	header http.Header
	body   []byte
}

// reply carries its token counts even beside an error, since they were paid for.
type reply struct {
	text         string
	inputTokens  int
	outputTokens int
}

// Ways in which a model that was reached gives no usable answer.
var (
	ErrRefused   = errors.New("the model refused to answer")
	ErrCutOff    = errors.New("the model's answer was cut off at its length limit; raise LLM_THINKING_TOKENS or use another model")
	ErrBadAnswer = errors.New("the model's answer was not usable")
)
