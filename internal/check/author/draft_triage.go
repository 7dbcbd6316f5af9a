package author

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

type assetKey struct{ assetType, scope, name string }

// candidates returns the assets that the note may be about: the range's changes,
// and any other that it names. The likeliest come first.
func (p *Author) candidates(ctx context.Context, d *Draft, options DraftOptions) ([]change.Change, error) {
	cfg := p.Catalog.Config
	changed, err := p.Checker.Reader().Compare(ctx, options.Range, cfg.TypeNames())
	if err != nil {
		return nil, err
	}
	note := " " + normalizeWords(options.Note) + " "
	isNamed := func(name string) bool {
		_, symbol, _ := strings.Cut(name, "::")
		words := normalizeWords(cmp.Or(symbol, name))
		return words != "" && strings.Contains(note, " "+words+" ")
	}
	private := p.privateFiles()
	for _, c := range changed.Changes {
		private.Follow(c.OldPath, c.Path)
	}
	candidates := slices.DeleteFunc(changed.Changes, func(c change.Change) bool {
		// Every change has a changeset, which would crowd out the asset that is meant.
		if c.IsChangeset() {
			return len(cfg.Types) > 0
		}
		return strings.HasPrefix(c.Path, config.Dir+"/") || isWithheld(private, c.Path) || c.Kind == change.Moved
	})
	inRange := map[assetKey]bool{}
	for _, c := range candidates {
		inRange[assetKey{c.Type, c.Scope, c.Name}] = true
	}
	for _, assetType := range cfg.ConfiguredTypes() {
		set, err := changed.Head.Assets(assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range set.Assets {
			if isNamed(a.Name) && !inRange[assetKey{assetType, a.Scope, a.Name}] && !isWithheld(private, a.Path) {
				candidates = append(candidates, change.New(assetType, nil, a))
			}
		}
	}
	// Being named in the note counts most, then being changed, then being of a configured type.
	rank := func(c change.Change) int {
		points := 0
		if isNamed(c.Name) {
			points += 4
		}
		if inRange[assetKey{c.Type, c.Scope, c.Name}] {
			points += 2
		}
		if !c.IsBuiltIn() {
			points++
		}
		return points
	}
	slices.SortStableFunc(candidates, func(a, b change.Change) int { return rank(b) - rank(a) })
	count := p.countFitting(candidates)
	if count < len(candidates) {
		d.Omit(report.Omission{
			Subject: text.Count(len(candidates)-count, "changed asset"),
			Reason:  "not shown to the model; name the offending asset in the note",
		})
	}
	return candidates[:count], nil
}

// countFitting says how many of the candidates fit in half of a request. The
// other half is for the rules and the note.
func (p *Author) countFitting(candidates []change.Change) int {
	room := p.Model.RequestTokens() / 2
	count := 0
	for count < min(len(candidates), maxCandidates) && (count == 0 || room > 0) {
		room -= llm.Tokens(describeChange(candidates[count]))
		count++
	}
	return count
}

// normalizeWords lowers the case of prose, and turns its punctuation into single
// spaces. Identifiers stay whole, so that "plan" is not found in "plan_tier".
func normalizeWords(s string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n.,;:!?'\"`()[]", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), isSeparator), " ")
}

func labelOf(c change.Change) string {
	return text.OneLine(c.Type + ": " + c.Name + " " + c.Scope)
}

func describeChange(c change.Change) string {
	c = c.Masked()
	description := fmt.Sprintf("%s\nchange: %s %s", labelOf(c), c.Kind, text.ListSome(c.Fields, 10))
	if c.Before.Exists() {
		description += "\nbefore: " + definitionText(c.Before)
	}
	if c.After.Exists() {
		description += "\nafter: " + definitionText(c.After)
	}
	return llm.Data("asset", description) + "\n"
}

func describeNote(note string) string {
	return "# What the reviewer caught\n" + note + "\n"
}

// triage asks which asset has the mistake, and which rule is meant for it.
func (p *Author) triage(
	ctx context.Context, d *Draft, candidates []change.Change, options DraftOptions,
) (offender *change.Change, covering *rule.Rule, err error) {
	type answer struct {
		Asset     string `json:"asset"`
		Reason    string `json:"reason"`
		CoveredBy string `json:"covered_by"`
	}
	var labels []string
	prompt := "# The assets\n"
	for _, candidate := range candidates {
		labels = append(labels, labelOf(candidate))
		prompt += describeChange(candidate)
	}
	schema := llm.Object(
		llm.Field{Name: "asset", Schema: llm.Enum(append(slices.Compact(slices.Clone(labels)), none)...)},
		stringField("reason", "In one sentence, why a rule does or does not cover the mistake"),
		llm.Field{Name: "covered_by", Schema: llm.Enum(append(p.Catalog.IDs(), none)...)},
	)
	got, _, err := ask(ctx, p, question[answer]{
		request:  llm.Request{Label: "coverage", System: systemPrompt("triage"), MaxTokens: 400, Schema: schema},
		required: prompt + p.describeExistingRules() + describeNote(options.Note),
		tries:    options.Tries,
		verify:   func(answer) ([]string, error) { return nil, nil },
	})
	if err != nil {
		return nil, nil, err
	}
	if i := slices.Index(labels, got.Asset); i >= 0 {
		offender = &candidates[i]
	}
	d.Reason = text.OneLine(got.Reason)
	// A rule for other types covers nothing here, whatever the model says.
	covering = p.Catalog.Find(got.CoveredBy)
	if covering != nil && offender != nil && !slices.Contains(covering.AssetTypes, offender.Type) {
		covering = nil
	}
	return offender, covering, nil
}

// describeExistingRules lists the rules, shortened to fit in a quarter of a request.
func (p *Author) describeExistingRules() string {
	room := max(60, p.Model.RequestTokens()/4*llm.BytesPerToken/max(1, len(p.Catalog.Rules)))
	var out strings.Builder
	out.WriteString("# The existing rules\n")
	for _, r := range p.Catalog.Rules {
		prose := text.Shorten(text.OneLine(cmp.Or(r.Prose(), r.Finding)), room)
		fmt.Fprintf(&out, "- %s (%s): %s\n", r.ID, strings.Join(r.AssetTypes, ", "), prose)
	}
	return out.String()
}
