package llm

import (
	"net/http"

	"github.com/go-json-experiment/json"
)

var ollama = provider{
	name:        "ollama",
	urlVariable: "OLLAMA_BASE_URL",
	defaultURL:  "http://localhost:11434",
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
	answerTokens := c.maxTokens + s.ThinkingTokens
	request := struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
		Stream   bool      `json:"stream"`
		Think    bool      `json:"think"`
		Truncate bool      `json:"truncate"`
		Shift    bool      `json:"shift"`
		Format   *Schema   `json:"format,omitempty"`
		Options  options   `json:"options"`
	}{
		Model: c.model, Messages: c.chat(), Format: c.schema,
		Options: options{Context: s.RequestTokens + max(answerTokens, 4096+s.ThinkingTokens), Predict: answerTokens},
	}
	body, err := json.Marshal(request, jsonOptions)
	return wireRequest{"/api/chat", http.Header{}, body}, err
}

func decodeOllama(body []byte) (reply, error) {
	var response struct {
		Message    *message `json:"message"`
		Done       *bool    `json:"done"`
		DoneReason string   `json:"done_reason"`
		Prompt     int      `json:"prompt_eval_count"`
		Answer     int      `json:"eval_count"`
	}
	if err := json.Unmarshal(body, &response, jsonOptions); err != nil || response.Message == nil {
		return reply{}, errWrongFormat
	}
	r := reply{response.Message.Content, response.Prompt, response.Answer}
	if response.DoneReason == "length" || response.Done != nil && !*response.Done {
		return r, ErrCutOff
	}
	return r, nil
}
