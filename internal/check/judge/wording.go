package judge

import (
	"context"
	"maps"
	"slices"
	"strings"

	claims "example.com/recount/internal/llm/claim"
	"example.com/recount/internal/text"
)

const (
	// unverified stands in a message for a value of which nothing passed the checks.
	unverified = "(not verified)"
	// wordingTokens is as much of one asset as the second opinion is shown.
	wordingTokens = 1500
	wordingRules  = "Each statement fills a gap in a reviewer's message on an asset. " +
		"An opinion or a suggestion is supported if it fits the asset and invents no fact."
)

// A value that is one name may be a proposal for a better one, which no evidence can hold.
var proposedNamePattern = text.LazyRegexp(`^[\p{Latin}_][\p{Latin}\d_]*$`)

// checkWording checks the free text that the model put into the findings'
// messages. Every finding stays whatever comes of it, so the gate does not change.
func (j *Judge) checkWording(ctx context.Context, findings []Finding) {
	type gap struct {
		values map[string]string
		token  string
	}
	var gaps []gap
	var statements []claims.Statement
	for _, f := range findings {
		evidence := claims.NewEvidence(
			claims.Passage{Kind: claims.Facts, Text: "rule: " + f.Rule.Implementation + "\nmessage: " + f.Rule.Finding},
			claims.Passage{Kind: claims.Code, Text: f.assetText()},
		)
		for _, token := range slices.Sorted(maps.Keys(f.Values)) {
			if f.isFreeText(token) {
				gaps = append(gaps, gap{f.Values, token})
				statements = append(statements,
					claims.Statement{Text: f.Values[token], About: "{" + token + "}", Evidence: evidence})
			}
		}
	}
	checker := claims.Checker{Model: j.Model, Rules: wordingRules, EvidenceTokens: wordingTokens}
	results, err := checker.Check(ctx, statements...)
	if err != nil {
		j.omit("the model's words in messages", "left out, because "+err.Error())
		results = make([]claims.Result, len(gaps))
	}
	dropped := 0
	for i, g := range gaps {
		dropped += len(results[i].Dropped)
		g.values[g.token] = results[i].Text
		if results[i].Text == "" {
			g.values[g.token] = unverified
		}
	}
	if dropped > 0 {
		j.omit(text.Count(dropped, "statement")+" by the model",
			"left out of messages, as not borne out by the assets; the findings stand")
	}
}

// isFreeText reports whether a token's value is prose that nothing has checked yet.
func (f Finding) isFreeText(token string) bool {
	isListEntry := token == matchToken && len(f.Rule.Reference) > 0
	return token != quoteToken && !isListEntry && !proposedNamePattern().MatchString(f.Values[token])
}

// assetText is the asset as the model saw it, in lines, with the list entry that it matched.
func (f Finding) assetText() string {
	lines := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\\`, `\`, `,"`, ",\n\"").Replace(f.asset)
	if len(f.Rule.Reference) > 0 && f.Values[matchToken] != "" {
		lines += "\nlisted: " + f.Values[matchToken]
	}
	return lines
}
