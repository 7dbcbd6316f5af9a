package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

const (
	// MaxWait is how long one run waits for a forge's rate limits in all.
	MaxWait = 5 * time.Minute

	maxAttempts  = 4
	timeout      = 30 * time.Second
	pageSize     = 100
	maxPages     = 100
	largestReply = 64 << 20
)

// Options are what every client needs.
type Options struct {
	// URL is the root of the API, or Slack's webhook.
	URL   string
	Token string
	// Wait passes the time before a retry; reason says why, for the user. It
	// defaults to Sleep.
	Wait func(ctx context.Context, d time.Duration, reason string) error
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

// client sends JSON and waits out rate limits. It is not safe for concurrent
// use: the forges ask for one request at a time.
type client struct {
	Options
	service string
	header  http.Header
	// advice is added to a refusal, and says what the token needs.
	advice string
	// secrets are removed from every error.
	secrets []string
	// repeatsPosts allows a POST to be sent again after the service's own 5xx.
	repeatsPosts bool
	waited       time.Duration
}

// failure is an answer other than success. It never holds a secret.
type failure struct {
	message string
	kind    error
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

func (c *client) fail(kind error, format string, args ...any) error {
	message := c.service + " " + fmt.Sprintf(format, args...)
	for _, secret := range c.secrets {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "[secret]")
		}
	}
	return &failure{text.Shorten(text.OneLine(message), 600), kind}
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// send makes one call with its retries. A nil body sends none.
func (c *client) send(ctx context.Context, method, address string, body []byte) (reply, error) {
	for attempt := 1; ; attempt++ {
		answer, err := c.roundTrip(ctx, method, address, body)
		if ctx.Err() != nil {
			return answer, ctx.Err()
		}
		wait, limited := rateLimit(answer, attempt)
		reason := c.service + "'s rate limit"
		switch {
		case err == nil && answer.status/100 == 2:
			return answer, nil
		case limited && (c.waited+wait > MaxWait || attempt == maxAttempts):
			return answer, c.fail(nil, "is limiting requests for another %s, and recount waits %s at most; run it again later",
				wait.Round(time.Second), MaxWait)
		case limited:
		case err == nil && answer.status < http.StatusInternalServerError:
			return answer, c.refusal(answer)
		default:
			if err == nil {
				reason = fmt.Sprintf("answered %d %s", answer.status, http.StatusText(answer.status))
			} else {
				reason = "could not be reached: " + err.Error()
			}
			fromGateway := answer.status == http.StatusBadGateway || answer.status == http.StatusGatewayTimeout
			if method == http.MethodPost && (err != nil || fromGateway || !c.repeatsPosts) {
				return answer, c.fail(ErrUncertain, "%s", reason)
			}
			if attempt == maxAttempts {
				return answer, c.fail(nil, "%s", reason)
			}
			wait, reason = 250*time.Millisecond<<(attempt-1), ""
		}
		c.waited += wait
		sleep := c.Wait
		if sleep == nil {
			sleep = Sleep
		}
		if err := sleep(ctx, wait, reason); err != nil {
			return answer, err
		}
	}
}

func (c *client) roundTrip(ctx context.Context, method, address string, body []byte) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return reply{}, withoutURL(err)
	}
	request.Header = c.header.Clone()
	request.Header.Set("User-Agent", "recount")
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: timeout, CheckRedirect: followSameSite}).Do(request)
	if err != nil {
		return reply{}, withoutURL(err)
	}
	defer response.Body.Close()
	answer := reply{status: response.StatusCode, header: response.Header}
	answer.body, err = io.ReadAll(io.LimitReader(response.Body, largestReply))
	return answer, err
}

// withoutURL matters for Slack, where the address is the secret.
func withoutURL(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}

// followSameSite follows a renamed repository, but takes the token nowhere else.
func followSameSite(next *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > 3 || next.URL.Host != first.URL.Host || next.URL.Scheme != first.URL.Scheme || next.Method != first.Method {
		return http.ErrUseLastResponse
	}
	return nil
}

// rateLimit reads how long the answer asks us to wait. GitHub sends a limit as
// 403 too, and asks for a minute or more when it names no time.
func rateLimit(answer reply, attempt int) (wait time.Duration, limited bool) {
	if answer.status != http.StatusTooManyRequests && answer.status != http.StatusForbidden {
		return 0, false
	}
	const day = 24 * 60 * 60
	retryAfter := answer.header.Get("Retry-After")
	if seconds, err := strconv.Atoi(retryAfter); err == nil {
		return time.Duration(max(0, min(seconds, day))) * time.Second, true
	}
	// The server's clock, because ours may differ from it.
	now, err := http.ParseTime(answer.header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	if date, err := http.ParseTime(retryAfter); err == nil {
		return max(0, min(date.Sub(now), day*time.Second)), true
	}
	for _, prefix := range []string{"X-Ratelimit-", "Ratelimit-"} {
		reset, err := strconv.ParseInt(answer.header.Get(prefix+"Reset"), 10, 64)
		if err == nil && answer.header.Get(prefix+"Remaining") == "0" {
			return time.Duration(max(0, min(reset-now.Unix(), day))+1) * time.Second, true
		}
	}
	limited = answer.status == http.StatusTooManyRequests || bytes.Contains(answer.body, []byte("rate limit"))
	return time.Minute << (attempt - 1), limited
}

func (c *client) refusal(answer reply) error {
	var parsed struct{ Message, Error, Errors json.RawMessage }
	said := string(answer.body)
	if json.Unmarshal(answer.body, &parsed) == nil {
		said = strings.Trim(cmp.Or(string(parsed.Message), string(parsed.Error)), `"`) + " " + string(parsed.Errors)
	} else if strings.HasPrefix(strings.TrimSpace(said), "<") {
		said = "" // a web page
	}
	said = fmt.Sprintf("answered %d: %s", answer.status, cmp.Or(strings.TrimSpace(said), http.StatusText(answer.status)))
	switch answer.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return c.fail(ErrDenied, "%s; %s", said, c.advice)
	case http.StatusNotFound, http.StatusGone:
		return c.fail(ErrNotFound, "%s; check the address and number; %s", said, c.advice)
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		return c.fail(ErrRejected, "%s", said)
	}
	return c.fail(nil, "%s", said)
}

func write[Body any](ctx context.Context, c *client, method, address string, body Body) error {
	data, err := json.Marshal(body)
	if err == nil {
		_, err = c.send(ctx, method, address, data)
	}
	return err
}

func get[Answer any](ctx context.Context, c *client, address string) (value Answer, header http.Header, err error) {
	answer, err := c.send(ctx, http.MethodGet, address, nil)
	if err == nil && json.Unmarshal(answer.body, &value) != nil {
		err = c.fail(nil, "did not answer in its API's format; check that %s is the API's address", c.URL)
	}
	return value, answer.header, err
}

// list reads every page. It builds each address itself, so that a link in an
// answer cannot lead the token elsewhere.
func list[Item any](ctx context.Context, c *client, address string) ([]Item, error) {
	var all []Item
	for page := 1; page <= maxPages; page++ {
		items, header, err := get[[]Item](ctx, c, fmt.Sprintf("%s?per_page=%d&page=%d", address, pageSize, page))
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if header.Get("X-Next-Page") == "" && !strings.Contains(header.Get("Link"), `rel="next"`) {
			return all, nil
		}
	}
	return nil, c.fail(nil, "lists over %s comments, the most that recount reads", text.Number(maxPages*pageSize))
}

// commentBody is the request that creates or edits a comment, on both forges.
type commentBody struct {
	Body string `json:"body"`
}
