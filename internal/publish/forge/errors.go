package forge

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

const maxErrorRunes = 600

// tolerantJSON accepts flaws in a service's JSON that do not change its meaning.
var tolerantJSON = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true),
	jsontext.AllowDuplicateNames(true),
	jsontext.AllowInvalidUTF8(true),
)

// requestError is a request that failed. Its message never holds a secret.
type requestError struct {
	message string
	// kind is ErrDenied or one of its like, or nil.
	kind error
}

func (e *requestError) Error() string { return e.message }
func (e *requestError) Unwrap() error { return e.kind }

// fail makes an error whose message starts with the service's name.
func (t *transport) fail(kind error, format string, args ...any) error {
	message := t.service + " " + fmt.Sprintf(format, args...)
	if t.secret != "" {
		message = strings.ReplaceAll(message, t.secret, "[secret]")
	}
	return &requestError{message: text.Shorten(text.OneLine(message), maxErrorRunes), kind: kind}
}

func (t *transport) formatError() error {
	return t.fail(nil, "did not answer in its API's format; check that %s is the API's address", t.apiURL)
}

// refusal is the error for a status that a retry would not change.
func (t *transport) refusal(got reply) error {
	answer := fmt.Sprintf("answered %d: %s", got.status, cmp.Or(errorText(got.body), http.StatusText(got.status)))
	switch got.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return t.fail(ErrDenied, "%s; %s", answer, t.advice)
	case http.StatusNotFound, http.StatusGone:
		return t.fail(ErrNotFound, "%s; check the address and number; %s", answer, t.advice)
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return t.fail(ErrRejected, "%s", answer)
	}
	return t.fail(nil, "%s", answer)
}

// errorText is the service's own explanation, or "".
func errorText(body []byte) string {
	var fields struct{ Message, Error, Errors jsontext.Value }
	if json.Unmarshal(body, &fields, tolerantJSON) == nil {
		message := strings.Trim(cmp.Or(string(fields.Message), string(fields.Error)), `"`)
		return strings.TrimSpace(message + " " + string(fields.Errors))
	}
	plain := strings.TrimSpace(string(body))
	if strings.HasPrefix(plain, "<") {
		return "" // a web page
	}
	return plain
}

// readError converts the error of a library call that reads. One that did not
// come from the transport is a response that the library could not decode.
func (t *transport) readError(err error) error {
	if err == nil {
		return nil
	}
	if _, fromTransport := errors.AsType[*url.Error](err); fromTransport {
		return withoutURL(err)
	}
	return t.formatError()
}

// writeError takes the results of a library call that writes. Any response means
// that the write succeeded, even if the library could not decode it.
func writeError[Result, Response any](_ Result, response *Response, err error) error {
	if response != nil {
		return nil
	}
	return withoutURL(err)
}

// deleteError is writeError for a call that deletes.
func deleteError[Response any](response *Response, err error) error {
	return ignoreNotFound(writeError(struct{}{}, response, err))
}
