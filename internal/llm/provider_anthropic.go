package llm

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
)

var anthropic = provider{
	name:           "anthropic",
	keyVariable:    "ANTHROPIC_API_KEY",
	urlVariable:    "ANTHROPIC_BASE_URL",
	defaultURL:     "https://api.anthropic.com",
	thinkingTokens: 16_000,
	concurrency:    4,
	encode:         encodeAnthropic,
	decode:         decodeAnthropic,
}

func encodeAnthropic(s Settings, c call) (wireRequest, error) {
	type format struct {
		Type   string  `json:"type"`
		Schema *Schema `json:"schema"`
	}
	type outputConfig struct {
		Format format `json:"format"`
	}
	// Newer models reject sampling options such as temperature, so none is sent.
	request := struct {
		Model        string        `json:"model"`
		MaxTokens    int           `json:"max_tokens"`
		System       string        `json:"system,omitempty"`
		Messages     []message     `json:"messages"`
		OutputConfig *outputConfig `json:"output_config,omitempty"`
	}{Model: c.model, MaxTokens: c.outputTokens(s), System: c.instructions(), Messages: c.messages}
	if c.schema != nil && c.dialect.format == formatSchema {
		request.OutputConfig = &outputConfig{format{"json_schema", c.schema}}
	}
	path := "/v1/messages"
	if strings.HasSuffix(s.BaseURL, "/v1") {
		path = "/messages"
	}
	body, err := json.Marshal(request, jsonOptions)
	return wireRequest{path, http.Header{"X-Api-Key": {s.APIKey}, "Anthropic-Version": {"2023-06-01"}}, body}, err
}

func decodeAnthropic(body []byte) (reply, error) {
	var response struct {
		Content []struct {
			Type string `json:"type"`
			Text string `json:"text"`
		} `json:"content"`
		StopReason  string `json:"stop_reason"`
		StopDetails struct {
			Category string `json:"category"`
		} `json:"stop_details"`
		Usage struct {
			Input        int `json:"input_tokens"`
			CacheCreated int `json:"cache_creation_input_tokens"`
			CacheRead    int `json:"cache_read_input_tokens"`
			Output       int `json:"output_tokens"`
		} `json:"usage"`
	}
	if err := json.Unmarshal(body, &response, jsonOptions); err != nil {
		return reply{}, errWrongFormat
	}
	usage := response.Usage
	r := reply{inputTokens: usage.Input + usage.CacheCreated + usage.CacheRead, outputTokens: usage.Output}
	for _, block := range response.Content {
		if block.Type == "text" {
			r.text += block.Text
		}
	}
	switch response.StopReason {
	case "refusal":
		if category := response.StopDetails.Category; category != "" {
			return r, fmt.Errorf("%w (%s)", ErrRefused, category)
		}
		return r, ErrRefused
	case "model_context_window_exceeded":
		return r, errContextFull
	case "max_tokens", "pause_turn":
		return r, ErrCutOff
	}
	return r, nil
}
