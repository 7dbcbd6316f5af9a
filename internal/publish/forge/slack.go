package forge

import (
	"context"
	"net/http"
	"net/url"
	"strings"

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

// PostToSlack sends a message to the webhook options.URL. A message cannot be
// found again, so one that may have arrived is not sent twice.
func PostToSlack(ctx context.Context, options Options, message SlackMessage) error {
	c := &client{Options: options, service: "Slack", header: http.Header{}, advice: SlackAdvice, repeatsPosts: true}
	address, err := url.Parse(options.URL)
	if err != nil || address.Host == "" {
		return c.fail(nil, "has no address: %s", SlackAdvice)
	}
	if len(address.Path) > 1 {
		c.secrets = []string{address.Path}
	}
	title := escapeSlack(message.Title, slackHeaderLimit)
	blocks := []slackBlock{{"header", slackText{"plain_text", title}}}
	for _, section := range message.Sections[:min(len(message.Sections), maxSlackSections)] {
		if strings.TrimSpace(section) != "" {
			blocks = append(blocks, slackBlock{"section", slackText{"plain_text", escapeSlack(section, slackSectionLimit)}})
		}
	}
	if link := message.Link; strings.HasPrefix(link, "http") && !strings.ContainsAny(link, "<>| ") {
		blocks = append(blocks, slackBlock{"section", slackText{"mrkdwn", "<" + link + "|Open the pull request>"}})
	}
	return write(ctx, c, http.MethodPost, options.URL, struct {
		Text        string       `json:"text"`
		Blocks      []slackBlock `json:"blocks"`
		UnfurlLinks bool         `json:"unfurl_links"`
		UnfurlMedia bool         `json:"unfurl_media"`
	}{Text: title, Blocks: blocks})
}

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
