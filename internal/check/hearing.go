package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/cache"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

const (
	// bundleTokens is the most that one request holds of assets.
	bundleTokens = 10_000
	// maxTrials keeps an answer short enough to finish, and leaves each asset
	// several names of a shortlist.
	maxTrials = 40
	// nearestNames is the longest shortlist for one asset.
	nearestNames = 25
)

// Tokens of a message that have a fixed meaning in a judgement rule.
const (
	quoteToken = "quote"
	matchToken = "match"
)

// hearing is one request.
type hearing struct {
	panel   *panel
	trials  []*trial
	request llm.Request
}

// modelList is a reference list, ready to be given whole or shortlisted.
type modelList struct {
	names []string
	// entries holds the JSON of each name's entry, and size their total length.
	entries map[string]string
	size    int
	// ownType is true for a list of the very assets that are being judged.
	ownType bool
	// version stands for the list in the key of a verdict.
	version string
	index   *names.Index
}

// plan divides the trials that have no cached verdict into requests.
func (r *run) plan(p *panel) []*hearing {
	if len(p.trials) == 0 {
		return nil
	}
	listRoom, assetRoom := r.room(p)
	var hearings []*hearing
	var open []*trial
	used, recalled := 0, 0
	flush := func() {
		if len(open) > 0 {
			hearings = append(hearings, &hearing{p, open, r.request(p, open, listRoom)})
		}
		open, used = nil, 0
	}
	for _, t := range p.trials {
		if t.failure = cmp.Or(r.checkAssetMayBeSent(t.change), r.loadLists(p, t), r.show(t, assetRoom)); t.failure != nil {
			continue
		}
		if r.recall(p, t) {
			recalled++
			continue
		}
		// An answer names assets, so two of one name go in different requests.
		sameName := slices.ContainsFunc(open, func(other *trial) bool { return other.name == t.name })
		if sameName || len(open) == maxTrials || used+len(t.shown)+1 > assetRoom {
			flush()
		}
		open, used = append(open, t), used+len(t.shown)+1
	}
	flush()
	if recalled > 0 && !r.estimating {
		r.opts.Model.CountCached((recalled + maxTrials - 1) / maxTrials)
	}
	return hearings
}

// room returns how many bytes of lists and of assets fit in one request.
func (r *run) room(p *panel) (lists, assets int) {
	// This leaves room for the tags around the data, and for askAgainNotice.
	const framing = 200
	limit := 16_000
	if r.opts.Model != nil {
		limit = r.opts.Model.RequestTokens()
	}
	free := limit - framing - llm.Request{System: systemPrompt(p), Schema: answerSchema(p.trials)}.Tokens()
	if len(listsOf(p.trials)) > 0 {
		lists = max(0, min(bundle.ReferenceTokens, free/3))
	}
	return lists * llm.BytesPerToken, min(bundleTokens, free-lists) * llm.BytesPerToken
}

func listsOf(trials []*trial) []string {
	var lists []string
	for _, t := range trials {
		for _, each := range t.rules {
			for _, name := range each.Reference {
				if !slices.Contains(lists, name) {
					lists = append(lists, name)
				}
			}
		}
	}
	slices.Sort(lists)
	return lists
}

func (r *run) loadLists(p *panel, t *trial) error {
	for _, name := range listsOf([]*trial{t}) {
		if p.lists[name] != nil {
			continue
		}
		definition, _ := r.catalog.Config.List(name)
		if p.withheld[name] == nil {
			p.withheld[name] = r.checkListMayBeSent(definition)
		}
		if p.withheld[name] != nil {
			return p.withheld[name]
		}
		entries, err := r.head.List(name)
		if err != nil {
			return err
		}
		list := &modelList{entries: make(map[string]string, entries.Len()), ownType: definition.Assets == p.assetType}
		for _, entry := range entries.Items() {
			entry = secret.MaskAsset(definition.File, entry.Get("name").Text(), entry)
			if key := bundle.EntryName(entry); list.entries[key] == "" {
				list.names, list.entries[key] = append(list.names, key), entry.Canonical()
				list.size += len(list.entries[key]) + 1
			}
		}
		// An asset that a later push adds is judged against this one then.
		if list.ownType && !r.opts.All && r.base != nil {
			if entries, err = r.base.List(name); err != nil {
				return err
			}
		}
		list.version, p.lists[name] = cache.Key(entries.Encoded()), list
	}
	return nil
}

// show writes the asset for the model: whole if it fits, and else only the
// fields that its rules name.
func (r *run) show(t *trial, room int) error {
	var ids, fields []string
	for _, each := range t.rules {
		ids, fields = append(ids, each.ID), append(fields, each.Field)
	}
	slices.Sort(ids)
	before, after := maskedDefinition(t.change, t.change.Before), maskedDefinition(t.change, t.change.After)
	t.name, t.definition = secret.Mask(t.change.Name), cmp.Or(after, before)
	write := func(before, after asset.Value) bool {
		shown := []asset.Field{{Key: "name", Value: asset.NewString(t.name)}, {Key: "change", Value: asset.NewString(string(t.change.Kind))}}
		if t.change.OldName != "" {
			shown = append(shown, asset.Field{Key: "old_name", Value: asset.NewString(secret.Mask(t.change.OldName))})
		}
		shown = append(shown, asset.Field{Key: "rules", Value: asset.Of(ids)}, asset.Field{Key: "before", Value: before}, asset.Field{Key: "after", Value: after})
		var parts []string
		for _, field := range shown {
			if field.Value.Exists() {
				parts = append(parts, fmt.Sprintf("%q:%s", field.Key, field.Value.Canonical()))
			}
		}
		t.shown = "{" + strings.Join(parts, ",") + "}"
		return len(t.shown) < room
	}
	if write(before, after) {
		return nil
	}
	only := func(definition asset.Value) (kept asset.Value) {
		for _, field := range fields {
			if definition.Exists() {
				kept = kept.With(field, definition.Lookup(field))
			}
		}
		return kept
	}
	if slices.Contains(fields, "") || !write(only(before), only(after)) {
		return fmt.Errorf("%w: the asset does not fit the %s tokens that a request has for assets; give the rule a field, or ignore large ones in %s",
			llm.ErrBudget, text.Number(max(room, 0)/llm.BytesPerToken), config.ConfigFile)
	}
	r.report.Omit(report.Omission{Subject: t.change.Type + " " + t.name, Reason: "too large for one request, so the model saw only the fields that its rules name"})
	return nil
}

func systemPrompt(p *panel) string {
	instructions := p.instructions
	if first, rest, _ := cutLine(instructions); strings.HasPrefix(first, "<!--") && strings.HasSuffix(first, "-->") {
		instructions = rest
	}
	return strings.TrimSpace(instructions) + "\n\n" + llm.DataNotice
}

func (r *run) request(p *panel, trials []*trial, listRoom int) llm.Request {
	var user strings.Builder
	if lists := listsOf(trials); len(lists) > 0 {
		needs := make([]int, len(lists))
		for i, name := range lists {
			needs[i] = p.lists[name].size
			listRoom -= len(name) + 24
		}
		var lines []string
		for i, share := range bundle.FairShares(needs, listRoom) {
			list, label := p.lists[lists[i]], lists[i]
			if share < list.size {
				label += " (nearest only)"
				r.report.Omit(report.Omission{Subject: "list " + lists[i], Reason: "too long for the model, which saw the entries nearest to each asset's name"})
			}
			lines = append(lines, fmt.Sprintf("%s: [%s]", label, strings.Join(list.choose(trials, share), ",")))
		}
		user.WriteString(llm.Data("lists", strings.Join(lines, "\n")) + "\n")
	}
	shown, verdicts := make([]string, len(trials)), 0
	for i, t := range trials {
		shown[i], verdicts = t.shown, verdicts+len(t.rules)
	}
	user.WriteString(llm.Data("assets", strings.Join(shown, "\n")))
	return llm.Request{
		Label:  fmt.Sprintf("judge %s from %s", text.Count(len(trials), p.assetType+" asset"), text.OneLine(trials[0].name)),
		System: systemPrompt(p), User: user.String(), Schema: answerSchema(trials), MaxTokens: min(400+100*verdicts, 6000),
	}
}

// choose returns the entries that fit: all, or else each asset's nearest in turn.
func (l *modelList) choose(trials []*trial, room int) []string {
	taken := map[string]bool{}
	// An asset that finds itself in the list would seem to conflict with itself.
	for _, t := range trials {
		taken[t.name] = l.ownType
	}
	candidates := l.names
	if room < l.size {
		if l.index == nil {
			l.index = names.NewIndex(l.names)
		}
		ranks := make([][]string, nearestNames)
		for _, t := range trials {
			for rank, name := range l.index.Nearest(t.change.Name, nearestNames) {
				ranks[rank] = append(ranks[rank], name)
			}
		}
		candidates = slices.Concat(ranks...)
	}
	var chosen []string
	for _, name := range candidates {
		if entry := l.entries[name]; !taken[name] && len(entry) < room {
			chosen, taken[name], room = append(chosen, entry), true, room-len(entry)-1
		}
	}
	slices.Sort(chosen)
	return chosen
}

// tokensToAsk lists the tokens of the rules' messages that only a model can fill.
func tokensToAsk(trials []*trial) []string {
	var asked []string
	tokens := map[*rule.Rule][]string{}
	for _, t := range trials {
		for _, each := range t.rules {
			if tokens[each] == nil {
				tokens[each] = each.Tokens()
			}
			for _, token := range tokens[each] {
				if _, known := each.KnownValue(t.change, token); !known && token != quoteToken && token != each.Field && !slices.Contains(asked, token) {
					asked = append(asked, token)
				}
			}
		}
	}
	slices.Sort(asked)
	return asked
}

// answerSchema leaves rules and assets open, so that one wrong name costs one
// finding and not the whole answer.
func answerSchema(trials []*trial) *llm.Schema {
	fields := []llm.Field{
		{Name: "asset", Schema: llm.String("the asset's name")},
		{Name: "rule", Schema: llm.String("the rule's id")},
		{Name: "quote", Schema: llm.String("words copied from the asset")},
	}
	var values []llm.Field
	for _, token := range tokensToAsk(trials) {
		values = append(values, llm.Field{Name: token, Schema: llm.String("")})
	}
	if len(values) > 0 {
		fields = append(fields, llm.Field{Name: "values", Schema: llm.Object(values...)})
	}
	return llm.Object(llm.Field{Name: "findings", Schema: llm.Array(llm.Object(fields...))})
}
