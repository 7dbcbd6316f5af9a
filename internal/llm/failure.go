package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// serviceError says that a provider could not be reached, or rejected a request.
type serviceError struct {
	reason string
	// rejection is the zero value if there was no response.
	rejection rejection
	// permanent is true when every other request of this run would fail too.
	permanent bool
	// retries is how often the same request is worth sending again.
	retries int
	// wait is nil unless the provider said how long to wait.
	wait *time.Duration
}

func (e *serviceError) Error() string { return e.reason }

// unreachable words a request that got no whole response.
func (c *Client) unreachable(err error, connected bool) error {
	s := c.settings
	var network net.Error
	if connected && errors.As(err, &network) && network.Timeout() {
		// The model may still be at work, so another try would be paid for twice.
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
	return &serviceError{reason: reason, permanent: true, retries: connectionRetries, wait: new(time.Second)}
}

// rejected words a provider's error response, with a remedy where one is known.
func (c *Client) rejected(r rejection) error {
	message := cmp.Or(r.message, http.StatusText(r.status))
	message = text.Shorten(text.OneLine(c.redact(message)), 300)
	reason := fmt.Sprintf("%s answered %d: %s", c.settings.Provider, r.status, message)
	if r.moderated() {
		return fmt.Errorf("%w (%s)", ErrRefused, reason)
	}
	remedy, permanent := c.settings.remedy(r)
	if remedy != "" {
		reason = strings.TrimSuffix(reason, ".") + "; " + remedy
	}
	failure := &serviceError{reason: reason, rejection: r, permanent: permanent, wait: r.requestedWait()}
	if r.mayPass() {
		failure.retries = busyRetries
	}
	return failure
}

func (s Settings) remedy(r rejection) (remedy string, permanent bool) {
	isRedirect := r.status/100 == 3
	switch {
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden:
		return "check " + cmp.Or(s.KeyVariable(), s.URLVariable()), true
	case r.outOfCredit():
		return "the account's credit or spending limit is used up", true
	case r.status == http.StatusNotFound, isRedirect:
		return "check LLM_MODEL and " + s.URLVariable(), true
	case r.tooLarge():
		// Users see this only once the room for reasoning is gone: see dialect.
		return "lower LLM_REQUEST_TOKENS to fit this model", false
	case r.status == http.StatusTooManyRequests, r.status >= 500:
		return "try again later", false
	}
	return "", false
}
