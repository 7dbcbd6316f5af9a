package forge

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

// SlackAdvice says what posting to Slack needs.
const SlackAdvice = "SLACK_WEBHOOK_URL must be the address of an incoming webhook for the channel"

// Slack's limits on one message.
const (
	slackHeaderLimit  = 150
	slackSectionLimit = 3000
	// maxSlackSections leaves room for the header and the link in 50 blocks.
	maxSlackSections = 48
)

// SlackMessage is plain text throughout: nothing in it is read as markup.
type SlackMessage struct {
	Title string
	// Sections that are too long are cut, and end in an ellipsis.
	Sections []string
	// Link leads to the pull request, if there is one.
	Link string
}

type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackPayload struct {
	Text        string       `json:"text"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
}

// PostToSlack sends a message to the webhook options.URL. A webhook cannot list
// its messages, so one that may have arrived is not sent twice.
func PostToSlack(ctx context.Context, options Options, message SlackMessage) error {
	sender := newTransport("Slack", SlackAdvice, options)
	sender.retriesPosts = true
	address, err := url.Parse(options.URL)
	if err != nil || address.Host == "" {
		return sender.fail(nil, "has no address: %s", SlackAdvice)
	}
	if len(address.Path) > 1 {
		sender.secret = address.Path
	}
	body, err := json.Marshal(message.payload(), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, options.URL, bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := sender.RoundTrip(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func (m SlackMessage) payload() slackPayload {
	title := escapeSlack(m.Title, slackHeaderLimit)
	blocks := []slackBlock{{"header", slackText{"plain_text", title}}}
	for _, section := range m.Sections[:min(len(m.Sections), maxSlackSections)] {
		if strings.TrimSpace(section) != "" {
			escaped := escapeSlack(section, slackSectionLimit)
			blocks = append(blocks, slackBlock{"section", slackText{"plain_text", escaped}})
		}
	}
	if strings.HasPrefix(m.Link, "http") && !strings.ContainsAny(m.Link, "<>| ") {
		blocks = append(blocks, slackBlock{"section", slackText{"mrkdwn", "<" + m.Link + "|Open the pull request>"}})
	}
	return slackPayload{Text: title, Blocks: blocks}
}

// escapeSlack escapes s and cuts it to limit bytes, but never inside an entity.
func escapeSlack(s string, limit int) string {
	const ellipsis = "…"
	s = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text.Printable(s))
	if len(s) <= limit {
		return s
	}
	s = strings.ToValidUTF8(s[:limit-len(ellipsis)], "")
	if entity := strings.LastIndexByte(s, '&'); entity > strings.LastIndexByte(s, ';') {
		s = s[:entity]
	}
	return s + ellipsis
}
