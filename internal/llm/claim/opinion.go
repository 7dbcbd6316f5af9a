package claim

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

//go:embed opinion.md
var opinionPrompt string

// The verdicts of the second opinion.
const (
	supported    = "supported"
	contradicted = "contradicted"
	unsupported  = "unsupported"
)

const (
	// maxSentences is as many as a fast model can attend to in one request.
	maxSentences = 100
	// groupOverhead and requestOverhead are the tokens of tags, the control and the closing line.
	groupOverhead   = 70
	requestOverhead = 120
	verdictTokens   = 100
)

// group is some sentences, with what is shown of the evidence that they share.
type group struct {
	sentences []*sentence
	shown     []Passage
	isWhole   bool
	tokens    int
}

type verdict struct {
	ID      int    `json:"id"`
	Quote   string `json:"quote"`
	Verdict string `json:"verdict"`
}

// askSecondOpinion gives a reason to each sentence that the fast model does not find supported.
func (c Checker) askSecondOpinion(ctx context.Context, sentences []*sentence) error {
	request := llm.Request{
		Label:  "second opinion",
		Fast:   true,
		System: opinionPrompt + strings.TrimSpace(c.Rules+"\n"+llm.DataNotice),
		Schema: llm.Object(llm.Field{Name: "verdicts", Schema: llm.Array(llm.Object(
			llm.Field{Name: "id", Schema: llm.Integer("")},
			llm.Field{Name: "quote", Schema: llm.String("")},
			llm.Field{Name: "verdict", Schema: llm.Enum(supported, contradicted, unsupported)},
		))}),
	}
	// A twentieth is spare, since masking can lengthen a text.
	room := (c.Model.RequestTokens() - request.Tokens() - requestOverhead) * 19 / 20
	for _, batch := range pack(c.groups(sentences, room), room) {
		if err := c.ask(ctx, request, batch); err != nil {
			return fmt.Errorf("the second opinion failed: %w", err)
		}
	}
	return nil
}

// groups gathers the sentences by their evidence. No group takes more than room tokens.
func (c Checker) groups(sentences []*sentence, room int) []*group {
	var groups []*group
	open := map[*Evidence]*group{}
	for _, s := range sentences {
		tokens := llm.Tokens(s.line(maxSentences))
		g := open[s.statement.Evidence]
		if g == nil || len(g.sentences) == maxSentences || g.tokens+tokens > room/2 {
			g = &group{tokens: groupOverhead}
			groups = append(groups, g)
			open[s.statement.Evidence] = g
		}
		g.sentences = append(g.sentences, s)
		g.tokens += tokens
	}
	for _, g := range groups {
		var texts []string
		for _, s := range g.sentences {
			texts = append(texts, s.statement.About+" "+s.text)
		}
		size := min(c.EvidenceTokens, room-g.tokens) * llm.BytesPerToken
		g.shown, g.isWhole = g.sentences[0].statement.Evidence.excerpt(texts, size)
		g.tokens += llm.Tokens(g.textOf(Facts, Messages, Code, Background))
	}
	return groups
}

// pack puts the groups into as few requests as room allows.
func pack(groups []*group, room int) [][]*group {
	var batches [][]*group
	var tokens, sentences int
	for _, g := range groups {
		if batches == nil || tokens+g.tokens > room || sentences+len(g.sentences) > maxSentences {
			batches = append(batches, nil)
			tokens = 0
			sentences = 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], g)
		tokens += g.tokens
		sentences += len(g.sentences)
	}
	return batches
}

func (s *sentence) line(id int) string {
	if s.statement.About == "" {
		return fmt.Sprintf("%d. %s\n", id, strings.TrimSpace(s.text))
	}
	return fmt.Sprintf("%d. [on %s] %s\n", id, text.OneLine(s.statement.About), strings.TrimSpace(s.text))
}

// textOf returns the shown passages of the given kinds, as the model gets them.
func (g *group) textOf(kinds ...Kind) string {
	var out strings.Builder
	for _, p := range g.shown {
		content := strings.Trim(p.Heading+"\n"+p.Text, "\n")
		if content != "" && slices.Contains(kinds, p.Kind) {
			out.WriteString(content + "\n")
		}
	}
	return secret.Mask(out.String())
}

// write adds the group to a request. Its first sentence gets firstID.
func (g *group) write(out *strings.Builder, number, firstID int) {
	fmt.Fprintf(out, "Evidence %d", number)
	if !g.isWhole {
		out.WriteString(" (excerpts)")
	}
	out.WriteString("\n")
	for _, kind := range []Kind{Background, Facts, Messages, Code} {
		if content := g.textOf(kind); content != "" {
			out.WriteString(llm.Data(string(kind), content))
		}
	}
	var lines strings.Builder
	for i, s := range g.sentences {
		lines.WriteString(s.line(firstID + i))
	}
	out.WriteString(llm.Data("statements", lines.String()))
}

// ask sends one request, and applies its verdicts.
func (c Checker) ask(ctx context.Context, request llm.Request, batch []*group) error {
	control := addControl(batch)
	var user strings.Builder
	var sentences []*sentence
	for i, g := range batch {
		g.write(&user, i+1, len(sentences)+1)
		sentences = append(sentences, g.sentences...)
	}
	request.User = fmt.Sprintf("%sNow give all %d verdicts. Some statements are false.", &user, len(sentences))
	request.MaxTokens = verdictTokens * (len(sentences) + 2)

	// The answer is tested before it is cached, so that a bad one is asked for again.
	var verdicts map[*sentence]verdict
	_, err := c.Model.AskText(ctx, request, func(answer string) (string, error) {
		var err error
		verdicts, err = readVerdicts(answer, sentences)
		if err == nil && verdicts[control].Verdict == supported {
			err = errors.New("it accepts a statement for which there is no evidence")
		}
		return answer, err
	})
	if err != nil {
		return err
	}
	for _, g := range batch {
		quotable := g.textOf(Facts, Messages, Code)
		for _, s := range g.sentences {
			s.reason = verdicts[s].reasonToDrop(quotable)
		}
	}
	return nil
}

// readVerdicts fails unless the answer has one verdict on every sentence.
func readVerdicts(answer string, sentences []*sentence) (map[*sentence]verdict, error) {
	var reply struct {
		Verdicts []verdict `json:"verdicts"`
	}
	// Servers that ignore schemas tend to wrap the object in a code fence.
	object := strings.NewReader(answer[max(strings.IndexByte(answer, '{'), 0):])
	if err := json.UnmarshalDecode(jsontext.NewDecoder(object), &reply); err != nil {
		return nil, errors.New("it is not the JSON object that was asked for")
	}
	verdicts := map[*sentence]verdict{}
	for _, v := range reply.Verdicts {
		isKnown := slices.Contains([]string{supported, contradicted, unsupported}, v.Verdict)
		if !isKnown || v.ID < 1 || v.ID > len(sentences) {
			continue
		}
		// Of two verdicts on one sentence, the doubtful one holds.
		s := sentences[v.ID-1]
		if _, repeated := verdicts[s]; !repeated || v.Verdict != supported {
			verdicts[s] = v
		}
	}
	if len(verdicts) < len(sentences) {
		return nil, fmt.Errorf("it has a verdict on %d of the %d statements", len(verdicts), len(sentences))
	}
	return verdicts, nil
}

func (v verdict) reasonToDrop(evidence string) string {
	switch {
	case v.Verdict == contradicted:
		return "the second opinion found that the evidence contradicts it"
	case v.Verdict == unsupported:
		return "the second opinion found no evidence for it"
	case !isQuote(v.Quote, evidence):
		return "the second opinion's quote is not in the evidence"
	}
	return ""
}

// isQuote reports whether a quote is from the evidence. Spacing and punctuation,
// which models do not copy faithfully, are ignored, and it may skip from one place to another.
func isQuote(quote, evidence string) bool {
	// A shorter quote would be found in anything.
	const minBytes = 5
	evidence = squash(evidence)
	quote = strings.NewReplacer("...", "\n", "…", "\n").Replace(quote)
	longest := 0
	for line := range strings.Lines(quote) {
		part := squash(line)
		if !strings.Contains(evidence, part) {
			return false
		}
		longest = max(longest, len(part))
	}
	return longest >= minBytes
}
