package llm

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/text"
)

// openAI also serves the many servers that copy OpenAI's chat API.
var openAI = provider{
	name:           "openai",
	keyVariable:    "OPENAI_API_KEY",
	urlVariable:    "OPENAI_BASE_URL",
	defaultURL:     "https://api.openai.com/v1",
	thinkingTokens: 25_000,
	concurrency:    4,
	encode:         encodeOpenAI,
	decode:         decodeOpenAI,
}

func encodeOpenAI(s Settings, c call) (wireRequest, error) {
	type namedSchema struct {
		Name   string  `json:"name"`
		Strict bool    `json:"strict"`
		Schema *Schema `json:"schema"`
	}
	type format struct {
		Type       string       `json:"type"`
		JSONSchema *namedSchema `json:"json_schema,omitempty"`
	}
	type plugin struct {
		ID      string `json:"id"`
		Enabled bool   `json:"enabled"`
	}
	// Reasoning models reject temperature and max_tokens.
	request := struct {
		Model               string    `json:"model"`
		Messages            []message `json:"messages"`
		MaxCompletionTokens int       `json:"max_completion_tokens,omitempty"`
		MaxTokens           int       `json:"max_tokens,omitempty"`
		ResponseFormat      *format   `json:"response_format,omitempty"`
		Plugins             []plugin  `json:"plugins,omitempty"`
	}{Model: c.model, Messages: c.chat()}
	if c.dialect.legacyLimit {
		request.MaxTokens = c.outputTokens(s)
	} else {
		request.MaxCompletionTokens = c.outputTokens(s)
	}
	switch {
	case c.schema == nil:
	case c.dialect.format == formatSchema:
		request.ResponseFormat = &format{"json_schema", &namedSchema{"answer", true, c.schema}}
	case c.dialect.format == formatAnyObject:
		request.ResponseFormat = &format{Type: "json_object"}
	}
	// OpenRouter would drop the middle of a prompt that is too long, and answer
	// anyway. Other servers reject the field. A gateway names it in its path.
	if strings.Contains(s.BaseURL, "openrouter") {
		request.Plugins = []plugin{{ID: "context-compression", Enabled: false}}
	}
	header := http.Header{"Authorization": {"Bearer " + s.APIKey}}
	if strings.Contains(s.BaseURL, "/openai/deployments/") {
		header = http.Header{"Api-Key": {s.APIKey}} // Azure's older addresses
	}
	body, err := json.Marshal(request, jsonOptions)
	return wireRequest{"/chat/completions", header, body}, err
}

func decodeOpenAI(body []byte) (reply, error) {
	var response struct {
		Choices []struct {
			Message struct {
				Content string `json:"content"`
				Refusal string `json:"refusal"`
			} `json:"message"`
			FinishReason string `json:"finish_reason"`
		} `json:"choices"`
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
		} `json:"usage"`
	}
	if err := json.Unmarshal(body, &response, jsonOptions); err != nil || len(response.Choices) == 0 {
		return reply{}, errWrongFormat
	}
	choice := response.Choices[0]
	r := reply{choice.Message.Content, response.Usage.Prompt, response.Usage.Completion}
	switch {
	case choice.Message.Refusal != "":
		return r, fmt.Errorf("%w (%s)", ErrRefused, text.Shorten(text.OneLine(choice.Message.Refusal), 200))
	case choice.FinishReason == "content_filter":
		return r, fmt.Errorf("%w (content filter)", ErrRefused)
	case choice.FinishReason == "length":
		return r, ErrCutOff
	}
	return r, nil
}
