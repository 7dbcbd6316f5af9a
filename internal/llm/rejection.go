package llm

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

// rejection is a provider's error response. Every service has its own shape.
type rejection struct {
	// status is the HTTP status or, for an error inside a 200, the one that it gives.
	status  int
	message string
	header  http.Header
	body    string
}

// errorEnvelope has the places in which services put an error.
type errorEnvelope struct {
	Error jsontext.Value `json:"error"`
	// Message and Detail are used by Mistral and older vLLM.
	Message jsontext.Value `json:"message"`
	Detail  jsontext.Value `json:"detail"`
	// Choices is where OpenRouter reports a provider that failed midway.
	Choices []struct {
		Error        jsontext.Value `json:"error"`
		FinishReason string         `json:"finish_reason"`
	} `json:"choices"`
}

// readRejection finds the error in a response, which may have the status 200.
func readRejection(response *http.Response, body []byte) (found rejection, rejected bool) {
	found = rejection{status: response.StatusCode, header: response.Header, body: string(body)}
	envelope, isJSON := readEnvelope(body)
	if found.status != http.StatusOK {
		found.message = cmp.Or(messageOf(envelope.Error), messageOf(envelope.Message), messageOf(envelope.Detail))
		if !isJSON && !strings.HasPrefix(strings.TrimSpace(found.body), "<") {
			found.message = strings.TrimSpace(found.body)
		}
		return found, true
	}
	failure := envelope.Error
	if len(envelope.Choices) > 0 && messageOf(failure) == "" {
		failure = envelope.Choices[0].Error
		if messageOf(failure) == "" && envelope.Choices[0].FinishReason == "error" {
			failure = jsontext.Value(`{"code": 502, "message": "the provider failed midway"}`)
		}
	}
	found.message = messageOf(failure)
	found.body = string(failure) // the rest is the model's text
	var numbered struct {
		Code int `json:"code"`
	}
	if json.Unmarshal(failure, &numbered, jsonOptions) == nil && numbered.Code >= 400 && numbered.Code < 600 {
		found.status = numbered.Code
	}
	return found, found.message != ""
}

func readEnvelope(body []byte) (envelope errorEnvelope, isJSON bool) {
	// Gemini wraps the envelope in an array.
	var array []errorEnvelope
	if json.Unmarshal(body, &array, jsonOptions) == nil && len(array) > 0 {
		return array[0], true
	}
	err := json.Unmarshal(body, &envelope, jsonOptions)
	return envelope, err == nil
}

// messageOf reads a string, or an object's message. Any other shape is shown as it is.
func messageOf(value jsontext.Value) string {
	var plain string
	if len(value) == 0 || json.Unmarshal(value, &plain, jsonOptions) == nil {
		return plain
	}
	var detailed struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(value, &detailed, jsonOptions)
	return cmp.Or(detailed.Message, string(value))
}

// Services share no error codes, so these look for the words that they use.
var (
	creditWords     = text.LazyRegexp(`insufficient_quota|credit_balance|spend_limit`)
	moderationWords = text.LazyRegexp(`(?i)flagged|moderation|guardrail|"patterns"`)
	passingWords    = text.LazyRegexp(`(?i)overloaded|server_error|rate.limit|timed? ?out|temporar|try again`)
	formatWords     = text.LazyRegexp(`(?i)response_format|json_schema|json_object|output_config|structured output`)
	sizeWords       = text.LazyRegexp(`(?i)context.(length|window|size)|too long|request too large|` +
		`max\w*_tokens\b.{0,80}(too large|at most|less than|maximum|valid range)|fewer max_tokens`)
	// waitWords finds Gemini's RetryInfo, and the sentence of OpenAI and Azure.
	waitWords = text.LazyRegexp(
		`(?i)(?:"retryDelay":\s*"|(?:try again|retry) (?:in|after) )((?:[\d.]+ ?(?:ms|h|m|s))+)`)
)

func (r rejection) outOfCredit() bool {
	return r.status == http.StatusPaymentRequired || creditWords().MatchString(r.body)
}

// moderated reports whether a filter stopped this one prompt.
func (r rejection) moderated() bool {
	if r.status == http.StatusBadRequest {
		return strings.Contains(r.body, `"content_filter"`)
	}
	return r.status == http.StatusForbidden && moderationWords().MatchString(r.body)
}

// invalid reports whether the server objects to something in the request.
func (r rejection) invalid() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity
}

// tooLarge reports whether the prompt, with the room asked for the answer, is
// more than the model or the account allows.
func (r rejection) tooLarge() bool {
	return r.status == http.StatusRequestEntityTooLarge || sizeWords().MatchString(r.body)
}

// mayPass reports whether the same request could succeed later.
func (r rejection) mayPass() bool {
	if wait := r.requestedWait(); wait != nil && *wait > maxWait {
		return false
	}
	if r.outOfCredit() || r.tooLarge() {
		return false
	}
	if told, err := strconv.ParseBool(r.header.Get("X-Should-Retry")); err == nil {
		return told
	}
	switch r.status {
	case http.StatusOK:
		return passingWords().MatchString(r.body)
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return r.status >= 500
}

// requestedWait is the wait given in a header or in the body, or nil.
func (r rejection) requestedWait() *time.Duration {
	durations := []string{r.header.Get("Retry-After-Ms") + "ms", r.header.Get("Retry-After") + "s"}
	if match := waitWords().FindStringSubmatch(r.body); match != nil {
		durations = append(durations, strings.ToLower(strings.ReplaceAll(match[1], " ", "")))
	}
	for _, duration := range durations {
		if wait, err := time.ParseDuration(duration); err == nil {
			return &wait
		}
	}
	if date, err := http.ParseTime(r.header.Get("Retry-After")); err == nil {
		return new(time.Until(date))
	}
	return nil
}
