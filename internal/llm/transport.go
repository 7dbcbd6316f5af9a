package llm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRetries    = 2
	maxWait       = time.Minute
	maxReplyBytes = 8 << 20
)

func newHTTPClient(s Settings) *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = maxRetries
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
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil {
		return !isTimeout(err), err
	}
	wait, _ := requestedWait(response)
	if wait > maxWait || response.StatusCode == http.StatusOK || outOfCredit(body) {
		return false, nil
	}
	if told, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		return told, nil
	}
	return response.StatusCode >= 500 || slices.Contains([]int{408, 409, 429}, response.StatusCode), nil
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
	chosen := c.settings.provider()
	wire, err := chosen.encode(c.settings, request)
	if err != nil {
		return reply{}, err
	}
	address, err := url.Parse(c.settings.BaseURL)
	if err != nil {
		return reply{}, err
	}
	target := address.JoinPath(wire.path).String()
	outgoing, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, target, wire.body)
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
		return reply{}, c.rejected(response.StatusCode, reason, body)
	}
	answer, err := chosen.decode(body)
	if errors.Is(err, errWrongFormat) {
		err = fmt.Errorf("%s at %s: %w; check %s", c.settings.Provider, c.settings.Endpoint(), err, chosen.urlVariable)
	}
	return answer, err
}
