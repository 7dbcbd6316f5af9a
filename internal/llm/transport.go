package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"example.com/recount/internal/text"
)

const (
	retries      = 2
	longestWait  = time.Minute
	largestReply = 8 << 20
)

var errNotProtocol = errors.New("the reply is not in this provider's format")

// serviceError is a provider that could not be reached, or that turned a
// request down.
type serviceError struct {
	reason string
	status int
	// lasting is true when no other request of this run would fare better.
	lasting bool
}

func (e *serviceError) Error() string { return e.reason }

func newHTTPClient(s Settings) *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = retries
	client.CheckRetry = shouldRetry
	client.Backoff = func(_, _ time.Duration, attempt int, response *http.Response) time.Duration {
		if wait, ok := requestedWait(response); ok {
			return wait
		}
		return 400 * time.Millisecond << (2 * attempt)
	}
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = s.Timeout
	// A redirect would carry the key to wherever it points.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err != nil {
		return !isTimeout(err), nil
	}
	// Reading here makes a connection that drops midway one more thing to retry.
	body, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil {
		return !isTimeout(err), err
	}
	if wait, _ := requestedWait(response); wait > longestWait || response.StatusCode == http.StatusOK || outOfCredit(body) {
		return false, nil
	}
	if told, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		return told, nil
	}
	return response.StatusCode >= 500 || slices.Contains([]int{408, 409, 429}, response.StatusCode), nil
}

func isTimeout(err error) bool {
	var network net.Error
	return errors.As(err, &network) && network.Timeout()
}

func outOfCredit(body []byte) bool {
	return slices.ContainsFunc([]string{"insufficient_quota", "credit_balance", "spend_limit"}, func(code string) bool {
		return bytes.Contains(body, []byte(code))
	})
}

func requestedWait(response *http.Response) (time.Duration, bool) {
	if response == nil {
		return 0, false
	}
	const day = 86_400
	if ms, err := strconv.ParseFloat(response.Header.Get("Retry-After-Ms"), 64); err == nil {
		return time.Duration(min(ms, day*1000) * float64(time.Millisecond)), true
	}
	if seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 64); err == nil {
		return time.Duration(min(seconds, day) * float64(time.Second)), true
	}
	date, err := http.ParseTime(response.Header.Get("Retry-After"))
	return time.Until(date), err == nil
}

// post makes one call, with its retries.
func (c *Client) post(ctx context.Context, request call) (reply, error) {
	protocol := providers()[c.settings.Provider]
	wire, err := protocol.encode(c.settings, request)
	if err != nil {
		return reply{}, err
	}
	address, err := url.Parse(c.settings.BaseURL)
	if err != nil {
		return reply{}, err
	}
	outgoing, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, address.JoinPath(wire.path).String(), wire.body)
	if err != nil {
		return reply{}, err
	}
	outgoing.Header = wire.header
	outgoing.Header.Set("Content-Type", "application/json")
	outgoing.Header.Set("User-Agent", "recount")
	response, err := c.http.Do(outgoing)
	if response != nil {
		defer response.Body.Close()
	}
	if ctx.Err() != nil {
		return reply{}, ctx.Err()
	}
	if err != nil {
		return reply{}, c.unreachable(err)
	}
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{}, c.unreachable(err)
	}
	// Some servers report an error inside a 200.
	if reason := errorMessage(body); reason != "" || response.StatusCode != http.StatusOK {
		return reply{}, c.turnedDown(response.StatusCode, reason, body)
	}
	answer, err := protocol.decode(body)
	if errors.Is(err, errNotProtocol) {
		err = fmt.Errorf("%s at %s: %w; check %s", c.settings.Provider, c.settings.Endpoint(), err, protocol.urlVariable)
	}
	return answer, err
}

func (c *Client) unreachable(err error) error {
	s := c.settings
	if isTimeout(err) {
		return &serviceError{lasting: true, reason: fmt.Sprintf("%s gave no answer within %s; raise LLM_TIMEOUT_SECONDS or lower LLM_REQUEST_TOKENS", s.Provider, s.Timeout)}
	}
	var withAddress *url.Error
	if errors.As(err, &withAddress) {
		err = withAddress.Err
	}
	return &serviceError{lasting: true, reason: fmt.Sprintf("%s could not be reached at %s (%v); check that it is running, and %s", s.Provider, s.Endpoint(), err, s.URLVariable())}
}

func (c *Client) turnedDown(status int, reason string, body []byte) error {
	s := c.settings
	reason = text.Shorten(text.OneLine(c.redact(cmp.Or(reason, http.StatusText(status)))), 300)
	failure := &serviceError{status: status, lasting: true}
	remedy := ""
	switch lower := strings.ToLower(reason + string(body)); {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		remedy = "check " + cmp.Or(s.KeyVariable(), s.URLVariable())
	case status == http.StatusPaymentRequired || outOfCredit(body):
		remedy = "the account's credit or spending limit is used up"
	case status == http.StatusNotFound || status/100 == 3:
		remedy = "check LLM_MODEL and " + s.URLVariable()
	case status == http.StatusRequestEntityTooLarge || status == http.StatusBadRequest && (strings.Contains(lower, "context") || strings.Contains(lower, "too long")):
		remedy, failure.lasting = "lower LLM_REQUEST_TOKENS to fit this model", false
	case status == http.StatusTooManyRequests || status >= 500:
		remedy, failure.lasting = "try again later", false
	default:
		failure.lasting = false
	}
	failure.reason = fmt.Sprintf("%s answered %d: %s", s.Provider, status, reason)
	if remedy != "" {
		failure.reason = strings.TrimSuffix(failure.reason, ".") + "; " + remedy
	}
	return failure
}

// errorMessage reads the error in a body: a string, an object with a message,
// or either inside an array.
func errorMessage(body []byte) string {
	var wrapped []json.RawMessage
	if json.Unmarshal(body, &wrapped) == nil && len(wrapped) > 0 {
		body = wrapped[0]
	}
	var envelope struct {
		Error json.RawMessage `json:"error"`
	}
	var plain string
	if json.Unmarshal(body, &envelope) != nil || envelope.Error == nil || json.Unmarshal(envelope.Error, &plain) == nil {
		return plain
	}
	var detailed struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(envelope.Error, &detailed)
	return cmp.Or(detailed.Message, string(envelope.Error))
}
