package llm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

// serviceError says that a provider could not be reached, or rejected a request.
type serviceError struct {
	reason string
	status int
	// permanent is true when every other request of this run would fail too.
	permanent bool
}

func (e *serviceError) Error() string { return e.reason }

func isTimeout(err error) bool {
	var network net.Error
	return errors.As(err, &network) && network.Timeout()
}

func outOfCredit(body []byte) bool {
	return slices.ContainsFunc([]string{"insufficient_quota", "credit_balance", "spend_limit"}, func(code string) bool {
		return bytes.Contains(body, []byte(code))
	})
}

func (c *Client) unreachable(err error) error {
	s := c.settings
	if isTimeout(err) {
		reason := fmt.Sprintf("%s gave no answer within %s; raise LLM_TIMEOUT_SECONDS or lower LLM_REQUEST_TOKENS",
			s.Provider, s.Timeout)
		return &serviceError{reason: reason, permanent: true}
	}
	var withAddress *url.Error
	if errors.As(err, &withAddress) {
		err = withAddress.Err // the whole address may hold a password
	}
	reason := fmt.Sprintf("%s could not be reached at %s (%v); check that it is running, and %s",
		s.Provider, s.Endpoint(), err, s.URLVariable())
	return &serviceError{reason: reason, permanent: true}
}

// rejected words a provider's error response, with a remedy where one is known.
func (c *Client) rejected(status int, message string, body []byte) error {
	message = cmp.Or(message, http.StatusText(status))
	message = text.Shorten(text.OneLine(c.redact(message)), 300)
	reason := fmt.Sprintf("%s answered %d: %s", c.settings.Provider, status, message)
	remedy, permanent := c.settings.remedy(status, message, body)
	if remedy != "" {
		reason = strings.TrimSuffix(reason, ".") + "; " + remedy
	}
	return &serviceError{reason: reason, status: status, permanent: permanent}
}

func (s Settings) remedy(status int, message string, body []byte) (remedy string, permanent bool) {
	said := strings.ToLower(message + string(body))
	mentionsLength := strings.Contains(said, "context") || strings.Contains(said, "too long")
	isRedirect := status/100 == 3
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return "check " + cmp.Or(s.KeyVariable(), s.URLVariable()), true
	case status == http.StatusPaymentRequired, outOfCredit(body):
		return "the account's credit or spending limit is used up", true
	case status == http.StatusNotFound, isRedirect:
		return "check LLM_MODEL and " + s.URLVariable(), true
	case status == http.StatusRequestEntityTooLarge, status == http.StatusBadRequest && mentionsLength:
		return "lower LLM_REQUEST_TOKENS to fit this model", false
	case status == http.StatusTooManyRequests, status >= 500:
		return "try again later", false
	}
	return "", false
}

// errorMessage reads the error in a body: a string, an object with a message,
// or either inside an array. It returns "" if there is none.
func errorMessage(body []byte) string {
	var array []jsontext.Value
	if json.Unmarshal(body, &array, jsonOptions) == nil && len(array) > 0 {
		body = array[0]
	}
	var envelope struct {
		Error jsontext.Value `json:"error"`
	}
	if json.Unmarshal(body, &envelope, jsonOptions) != nil || envelope.Error == nil {
		return ""
	}
	var plain string
	if json.Unmarshal(envelope.Error, &plain, jsonOptions) == nil {
		return plain
	}
	var detailed struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(envelope.Error, &detailed, jsonOptions) // any other shape is shown as it is
	return cmp.Or(detailed.Message, string(envelope.Error))
}
