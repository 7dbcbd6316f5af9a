package llm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
)

const maxReplyBytes = 8 << 20

func newHTTPClient(s Settings) *http.Client {
	return &http.Client{
		Timeout: s.Timeout,
		// A redirect would carry the key to wherever it points.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// post sends a call once.
func (c *Client) post(ctx context.Context, outgoing call) (reply, error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	request, err := c.newRequest(httptrace.WithClientTrace(ctx, trace), outgoing)
	if err != nil {
		return reply{}, err
	}
	var body []byte
	response, err := c.http.Do(request)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	}
	if ctx.Err() != nil {
		return reply{}, ctx.Err()
	}
	if err != nil {
		return reply{}, c.unreachable(err, connected.Load())
	}
	if rejection, rejected := readRejection(response, body); rejected {
		return reply{}, c.rejected(rejection)
	}
	chosen := c.settings.provider()
	answer, err := chosen.decode(body)
	if errors.Is(err, errWrongFormat) {
		err = fmt.Errorf("%s at %s: %w; check %s", c.settings.Provider, c.settings.Endpoint(), err, chosen.urlVariable)
	}
	return answer, err
}

func (c *Client) newRequest(ctx context.Context, outgoing call) (*http.Request, error) {
	wire, err := c.settings.provider().encode(c.settings, outgoing)
	if err != nil {
		return nil, err
	}
	target, err := url.JoinPath(c.settings.BaseURL, wire.path)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(wire.body))
	if err != nil {
		return nil, err
	}
	request.Header = wire.header
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "recount")
	return request, nil
}
