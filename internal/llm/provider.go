package llm

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// providers lists every provider, in the order in which messages name them.
var providers = []provider{anthropic, ollama, openAI}

// provider is all that recount knows about one model service.
type provider struct {
	// name is the value of LLM_PROVIDER.
	name string
	// keyVariable is the setting for the API key, or "" if none is needed.
	keyVariable string
	urlVariable string
	defaultURL  string
	// thinkingTokens and concurrency are the defaults of those settings.
	thinkingTokens int
	concurrency    int
	encode         func(Settings, call) (wireRequest, error)
	// decode reads the body of a 200 reply.
	decode func(body []byte) (reply, error)
}

func findProvider(name string) (found provider, known bool) {
	for _, p := range providers {
		if p.name == name {
			return p, true
		}
	}
	return provider{}, false
}

func providerNames() []string {
	var names []string
	for _, p := range providers {
		names = append(names, p.name)
	}
	return names
}

// call is a request that is redacted and ready for any provider.
type call struct {
	model     string
	system    string
	messages  []message
	schema    *Schema
	maxTokens int
	// doubled asks for twice the room, after an answer that was cut off.
	doubled bool
	dialect dialect
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// outputTokens is the limit that is sent: the answer and the reasoning before it.
func (c call) outputTokens(s Settings) int {
	limit := c.maxTokens + c.dialect.thinkingTokens(s)
	if c.doubled {
		return 2 * limit
	}
	return limit
}

// instructions is the system prompt with the schema, which some servers would
// otherwise never show to the model.
func (c call) instructions() string {
	return strings.TrimSpace(c.system + c.schema.instruction())
}

// chat is the conversation with the instructions as its first message.
func (c call) chat() []message {
	instructions := c.instructions()
	if instructions == "" {
		return c.messages
	}
	return append([]message{{"system", instructions}}, c.messages...)
}

func (c call) tokens() int {
	total := 0
	for _, m := range c.chat() {
		total += Tokens(m.Content)
	}
	return total
}

// wireRequest is a POST to a path below the provider's base URL.
type wireRequest struct {
	path   string
	header http.Header
	body   []byte
}

// reply is a decoded response. Its token counts are set even when it comes with
// an error, since they were paid for.
type reply struct {
	text         string
	inputTokens  int
	outputTokens int
}

// Ways in which a model that was reached gives no usable answer.
var (
	ErrRefused = errors.New("the model refused to answer")
	ErrCutOff  = errors.New(
		"the model's answer was cut off at its length limit; raise LLM_THINKING_TOKENS or use another model")
	ErrBadAnswer = errors.New("the model's answer was not usable")
)

var (
	errWrongFormat = errors.New("the reply is not in this provider's format")
	errContextFull = fmt.Errorf("%w: it was cut off at the model's own limit; "+
		"lower LLM_REQUEST_TOKENS or use a larger model", ErrBadAnswer)
	errOnlyReasoning = fmt.Errorf("%w: it has reasoning, and nothing after it", ErrBadAnswer)
)
