package publish

import (
	"context"
	"fmt"
	"strings"

	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/text"
)

// ReviewerComments returns what people wrote on the pull request, one comment a
// line. Our own comments are left out, and so are quotations, which may be of ours.
func ReviewerComments(ctx context.Context, host forge.Host) (string, error) {
	reviews, err := host.Reviews(ctx)
	if err != nil {
		return "", err
	}
	comments, err := host.Comments(ctx)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, comment := range append(reviews, comments...) {
		words := ownWords(comment.Body)
		if comment.Bot || strings.HasPrefix(comment.Body, markerPrefix) || words == "" {
			continue
		}
		out.WriteString(text.OneLine(comment.Author))
		if comment.Path != "" {
			fmt.Fprintf(&out, " on %s", text.OneLine(comment.Path))
		}
		fmt.Fprintf(&out, ": %s\n", words)
	}
	return out.String(), nil
}

// ownWords drops quotations, and hidden text that no reader of the page saw.
func ownWords(body string) string {
	var visible, words strings.Builder
	for body != "" {
		shown, hidden, _ := strings.Cut(body, "<!--")
		visible.WriteString(shown)
		_, body, _ = strings.Cut(hidden, "-->")
	}
	for line := range strings.Lines(visible.String()) {
		if !strings.HasPrefix(strings.TrimSpace(line), ">") {
			words.WriteString(line)
		}
	}
	return text.OneLine(words.String())
}
