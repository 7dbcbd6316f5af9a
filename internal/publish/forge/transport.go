package forge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	// MaxWait is the total time that one client waits for rate limits and retries.
	MaxWait = 5 * time.Minute

	maxAttempts      = 4
	firstBackoff     = 250 * time.Millisecond
	requestTimeout   = 30 * time.Second
	maxRedirects     = 3
	maxResponseBytes = 64 << 20
)

// WaitFunc waits before a retry. A reason that is not empty is for the user to see.
type WaitFunc func(ctx context.Context, d time.Duration, reason string) error

// Options are what every client needs.
type Options struct {
	// URL is the root of the API, or Slack's webhook.
	URL   string
	Token string
	// Wait defaults to Sleep.
	Wait WaitFunc
}

// Sleep waits for d, or until ctx is done.
func Sleep(ctx context.Context, d time.Duration, _ string) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// transport is the http.RoundTripper under each service's library, so that all
// follow one policy for retries, rate limits, redirects and error messages. It
// returns a response only for a 2xx status, and a *requestError otherwise.
type transport struct {
	service string
	apiURL  string
	// advice says what the token needs. It is added when access is refused.
	advice string
	// secret is removed from every error.
	secret string
	// retriesPosts allows a POST to be sent again after the service's own 5xx.
	retriesPosts bool

	wait   WaitFunc
	waited time.Duration
}

func newTransport(service, advice string, options Options) *transport {
	t := &transport{service: service, apiURL: options.URL, advice: advice, secret: options.Token, wait: options.Wait}
	if t.wait == nil {
		t.wait = Sleep
	}
	return t
}

// reply is the result of one attempt.
type reply struct {
	status int
	header http.Header
	body   []byte
	// err is set if no whole response arrived.
	err error
}

// RoundTrip sends a request, with its retries.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	ctx := request.Context()
	for attempt := 1; ; attempt++ {
		got := sendOnce(request, body)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if got.err == nil && got.status/100 == 2 {
			return t.response(request, got)
		}
		delay, reason, err := t.retryDelay(request.Method, got, attempt)
		if err != nil {
			return nil, err
		}
		t.waited += delay
		if err := t.wait(ctx, delay, reason); err != nil {
			return nil, err
		}
	}
}

func readBody(request *http.Request) ([]byte, error) {
	if request.Body == nil {
		return nil, nil
	}
	defer request.Body.Close()
	return io.ReadAll(request.Body)
}

func sendOnce(original *http.Request, body []byte) reply {
	address := original.URL.String()
	request, err := http.NewRequestWithContext(original.Context(), original.Method, address, bytes.NewReader(body))
	if err != nil {
		return reply{err: withoutURL(err)}
	}
	request.Header = original.Header.Clone()
	request.Header.Set("User-Agent", "recount")
	client := http.Client{Timeout: requestTimeout, CheckRedirect: followSameOrigin}
	response, err := client.Do(request)
	if err != nil {
		return reply{err: withoutURL(err)}
	}
	defer response.Body.Close()
	got := reply{status: response.StatusCode, header: response.Header}
	got.body, got.err = io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	return got
}

// response hands a successful reply to the library.
func (t *transport) response(request *http.Request, got reply) (*http.Response, error) {
	// The libraries would take an empty answer for a pull request without comments.
	content := string(bytes.TrimSpace(got.body))
	if request.Method == http.MethodGet && (content == "" || content == "null") {
		return nil, t.formatError()
	}
	body := io.NopCloser(bytes.NewReader(got.body))
	return &http.Response{StatusCode: got.status, Header: got.header, Body: body, Request: request}, nil
}

// retryDelay says how long to wait before the next attempt, and why. It returns
// an error if there must be no other attempt.
func (t *transport) retryDelay(method string, got reply, attempt int) (delay time.Duration, reason string, err error) {
	if delay, limited := rateLimitDelay(got, attempt); limited {
		if t.waited+delay > MaxWait || attempt == maxAttempts {
			const format = "is limiting requests for another %s, and recount waits %s at most; run it again later"
			return 0, "", t.fail(nil, format, delay.Round(time.Second), MaxWait)
		}
		return delay, t.service + "'s rate limit", nil
	}
	if got.err == nil && got.status < http.StatusInternalServerError {
		return 0, "", t.refusal(got)
	}
	problem := fmt.Sprintf("answered %d %s", got.status, http.StatusText(got.status))
	if got.err != nil {
		problem = "could not be reached: " + got.err.Error()
	}
	fromGateway := got.status == http.StatusBadGateway || got.status == http.StatusGatewayTimeout
	mayHaveTakenEffect := got.err != nil || fromGateway || !t.retriesPosts
	if method == http.MethodPost && mayHaveTakenEffect {
		return 0, "", t.fail(ErrUncertain, "%s", problem)
	}
	if attempt == maxAttempts {
		return 0, "", t.fail(nil, "%s", problem)
	}
	return firstBackoff << (attempt - 1), "", nil
}

// withoutURL drops the address from an error. For Slack, the address is the secret.
func withoutURL(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}

// followSameOrigin follows a renamed repository, but sends the token to no other server.
func followSameOrigin(next *http.Request, via []*http.Request) error {
	first := via[0]
	sameOrigin := next.URL.Host == first.URL.Host && next.URL.Scheme == first.URL.Scheme
	if len(via) > maxRedirects || !sameOrigin || next.Method != first.Method {
		return http.ErrUseLastResponse
	}
	return nil
}

// rateLimitDelay reads how long a reply asks us to wait, up to a day. GitHub also
// uses 403 for a limit, and asks for a minute or more when it names no time.
func rateLimitDelay(got reply, attempt int) (delay time.Duration, limited bool) {
	if got.status != http.StatusTooManyRequests && got.status != http.StatusForbidden {
		return 0, false
	}
	const secondsInDay = 24 * 60 * 60
	retryAfter := got.header.Get("Retry-After")
	if seconds, err := strconv.Atoi(retryAfter); err == nil {
		return time.Duration(max(0, min(seconds, secondsInDay))) * time.Second, true
	}
	// Use the server's clock, because ours may differ from it.
	now, err := http.ParseTime(got.header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	if date, err := http.ParseTime(retryAfter); err == nil {
		return max(0, min(date.Sub(now), secondsInDay*time.Second)), true
	}
	for _, prefix := range []string{"X-Ratelimit-", "Ratelimit-"} {
		reset, err := strconv.ParseInt(got.header.Get(prefix+"Reset"), 10, 64)
		if err == nil && got.header.Get(prefix+"Remaining") == "0" {
			seconds := max(0, min(reset-now.Unix(), secondsInDay))
			return time.Duration(seconds+1) * time.Second, true
		}
	}
	limited = got.status == http.StatusTooManyRequests || bytes.Contains(got.body, []byte("rate limit"))
	return time.Minute << (attempt - 1), limited
}
