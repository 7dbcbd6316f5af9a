package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/mask"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Tokens of a message that have a fixed meaning in a judgement rule.
const (
	quoteToken = "quote"
	matchToken = "match"
)

// systemPrompt is the instructions without the comment that records their hash.
func (g *Group) systemPrompt() string {
	instructions := g.instructions
	first, rest, _ := strings.Cut(instructions, "\n")
	if strings.HasPrefix(first, "<!--") && strings.HasSuffix(first, "-->") {
		instructions = rest
	}
	return strings.TrimSpace(instructions) + "\n\n" + llm.DataNotice
}

func (j *Judge) request(group *Group, reviews []*review, listBytes int) llm.Request {
	var user string
	if lists := listNames(reviews...); len(lists) > 0 {
		user = llm.Data("lists", j.listsPrompt(group, lists, reviews, listBytes)) + "\n"
	}
	var assets []string
	verdicts := 0
	for _, rev := range reviews {
		assets = append(assets, rev.prompt)
		verdicts += len(rev.rules)
	}
	user += llm.Data("assets", strings.Join(assets, "\n"))
	count := text.Count(len(reviews), group.assetType+" asset")
	return llm.Request{
		Label:     fmt.Sprintf("judge %s from %s", count, text.OneLine(reviews[0].name)),
		System:    group.systemPrompt(),
		User:      user,
		Schema:    answerSchema(reviews),
		MaxTokens: min(400+100*verdicts, 6000),
	}
}

// writePrompt writes the asset for the model: whole if it fits, and else only
// the fields that its rules name.
func (j *Judge) writePrompt(rev *review, maxBytes int) error {
	before := mask.Definition(rev.change, rev.change.Before)
	after := mask.Definition(rev.change, rev.change.After)
	rev.name = secret.Mask(rev.change.Name)
	rev.definition = cmp.Or(after, before)
	if rev.withCode {
		// A quote may span lines, with or without their marks.
		rev.definition = asset.NewList(rev.definition, asset.NewString(rev.diff), asset.NewString(withoutMarks(rev.diff)))
	}
	rev.prompt = assetJSON(rev, before, after)
	if len(rev.prompt) < maxBytes {
		return nil
	}
	var fields []string
	for _, r := range rev.rules {
		fields = append(fields, r.Field)
	}
	// A rule that names no field needs the whole asset.
	if !slices.Contains(fields, "") {
		rev.prompt = assetJSON(rev, onlyFields(before, fields), onlyFields(after, fields))
	}
	if len(rev.prompt) >= maxBytes && rev.withCode {
		return fmt.Errorf("%w: the asset's diff does not fit the %s tokens that a request has for assets; "+
			"judge a smaller type, such as symbol, or narrow the rule's paths",
			llm.ErrBudget, text.Number(max(maxBytes, 0)/llm.BytesPerToken))
	}
	if len(rev.prompt) >= maxBytes {
		return fmt.Errorf("%w: the asset does not fit the %s tokens that a request has for assets; "+
			"give the rule a field, or ignore large ones in %s",
			llm.ErrBudget, text.Number(max(maxBytes, 0)/llm.BytesPerToken), config.ConfigFile)
	}
	j.omit(rev.change.Type+" "+rev.name,
		"too large for one request, so the model saw only the fields that its rules name")
	return nil
}

// assetJSON keeps its keys in the order in which the model should read them.
func assetJSON(rev *review, before, after asset.Value) string {
	var ids []string
	for _, r := range rev.rules {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	var members []string
	add := func(key string, value asset.Value) {
		if value.Exists() {
			members = append(members, fmt.Sprintf("%q:%s", key, value.Canonical()))
		}
	}
	add("name", asset.NewString(rev.name))
	add("change", asset.NewString(string(rev.change.Kind)))
	if rev.change.OldName != "" {
		add("old_name", asset.NewString(secret.Mask(rev.change.OldName)))
	}
	add("rules", asset.Of(ids))
	add("before", before)
	add("after", after)
	if rev.withCode {
		add("diff", asset.NewString(rev.diff))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func onlyFields(definition asset.Value, fields []string) asset.Value {
	var kept asset.Value
	if !definition.Exists() {
		return kept
	}
	for _, field := range fields {
		kept = kept.With(field, definition.Lookup(field))
	}
	return kept
}

// tokensToAsk lists the tokens of the rules' messages that only a model can fill.
func tokensToAsk(reviews ...*review) []string {
	var asked []string
	tokens := map[*rule.Rule][]string{}
	for _, rev := range reviews {
		for _, r := range rev.rules {
			if tokens[r] == nil {
				tokens[r] = r.Tokens()
			}
			for _, token := range tokens[r] {
				_, known := r.KnownValue(rev.change, token)
				if !known && token != quoteToken && token != r.Field && !slices.Contains(asked, token) {
					asked = append(asked, token)
				}
			}
		}
	}
	slices.Sort(asked)
	return asked
}

// ruleTokensToAsk is tokensToAsk for one rule on one asset.
func ruleTokensToAsk(r *rule.Rule, c *change.Change) []string {
	return tokensToAsk(&review{change: c, rules: []*rule.Rule{r}})
}

// answerSchema does not list the valid rules and assets, so that one wrong name
// costs one finding and not the whole answer.
func answerSchema(reviews []*review) *llm.Schema {
	fields := []llm.Field{
		{Name: "asset", Schema: llm.String("the asset's name")},
		{Name: "rule", Schema: llm.String("the rule's id")},
		{Name: "quote", Schema: llm.String("words copied from the asset")},
	}
	var values []llm.Field
	for _, token := range tokensToAsk(reviews...) {
		values = append(values, llm.Field{Name: token, Schema: llm.String("")})
	}
	if len(values) > 0 {
		fields = append(fields, llm.Field{Name: "values", Schema: llm.Object(values...)})
	}
	return llm.Object(llm.Field{Name: "findings", Schema: llm.Array(llm.Object(fields...))})
}
