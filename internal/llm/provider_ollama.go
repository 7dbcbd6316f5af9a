package llm

import (
	"net/http"

	"github.com/go-json-experiment/json"
)

var ollama = provider{
	name:        "ollama",
	urlVariable: "OLLAMA_BASE_URL",
	defaultURL:  "http://localhost:11434",
	// The room is small because it takes memory on the user's machine.
	thinkingTokens: 4_096,
	// Ollama serves one request at a time, and the others would time out in its queue.
	concurrency: 1,
	encode:      encodeOllama,
	decode:      decodeOllama,
}

func encodeOllama(s Settings, c call) (wireRequest, error) {
	type options struct {
		Context     int `json:"num_ctx"`
		Predict     int `json:"num_predict"`
		Temperature int `json:"temperature"`
	}
	// By default Ollama drops the start of a long prompt and answers anyway.
	// With truncate and shift off it fails instead. The context is the same
	// for all ordinary requests, because a new size reloads the model.
	contextTokens := s.RequestTokens + max(c.maxTokens, 4096) + s.ThinkingTokens
	request := struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
		Stream   bool      `json:"stream"`
		Think    *bool     `json:"think,omitempty"`
		Truncate bool      `json:"truncate"`
		Shift    bool      `json:"shift"`
		Format   *Schema   `json:"format,omitempty"`
		Options  options   `json:"options"`
	}{
		Model: c.model, Messages: c.chat(), Format: c.schema,
		Options: options{Context: contextTokens, Predict: c.outputTokens(s)},
	}
	// Some models give no JSON when reasoning is off, and others none when it is on.
	if c.dialect.noThinking {
		request.Think = new(false)
	}
	body, err := json.Marshal(request, jsonOptions)
	return wireRequest{"/api/chat", http.Header{}, body}, err
}

func decodeOllama(body []byte) (reply, error) {
	var response struct {
		Message *struct {
			Content  string `json:"content"`
			Thinking string `json:"thinking"`
		} `json:"message"`
		Done       *bool  `json:"done"`
		DoneReason string `json:"done_reason"`
		Prompt     int    `json:"prompt_eval_count"`
		Answer     int    `json:"eval_count"`
	}
	if err := json.Unmarshal(body, &response, jsonOptions); err != nil || response.Message == nil {
		return reply{}, errWrongFormat
	}
	r := reply{response.Message.Content, response.Prompt, response.Answer}
	if response.DoneReason == "length" || response.Done != nil && !*response.Done {
		return r, ErrCutOff
	}
	if r.text == "" && response.Message.Thinking != "" {
		return r, errOnlyReasoning
	}
	return r, nil
}
