package setup

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// naming is how a catalog writes its names.
type naming struct {
	// casing is "" if the names agree on none.
	casing string
	// allowedPrefixes stand outside the casing, as the $ of $pageview does.
	allowedPrefixes []string
	// requiredPrefix starts nearly every name, or is "".
	requiredPrefix string
}

// minForPrefix is the fewest names whose common start is no accident.
const minForPrefix = 8

func learnNaming(assetNames []string) naming {
	learnt := naming{requiredPrefix: commonPrefix(assetNames)}
	var bare []string
	for _, name := range assetNames {
		rest := strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if sign := strings.TrimSuffix(name, rest); sign != "" && !slices.Contains(learnt.allowedPrefixes, sign) {
			learnt.allowedPrefixes = append(learnt.allowedPrefixes, sign)
		}
		bare = append(bare, rest)
	}
	learnt.casing = dominantCasing(bare)
	if learnt.casing == "" && learnt.requiredPrefix != "" {
		// The prefix has a style of its own, as in app:Order Placed.
		for i, name := range assetNames {
			bare[i] = strings.TrimPrefix(name, learnt.requiredPrefix)
		}
		learnt.casing = dominantCasing(bare)
		learnt.allowedPrefixes = append(learnt.allowedPrefixes, learnt.requiredPrefix)
	}
	return learnt
}

// commonPrefix returns the first word, with its separator, of nine names in ten.
func commonPrefix(assetNames []string) string {
	counts := map[string]int{}
	for _, name := range assetNames {
		if end := strings.IndexAny(name, "._:-/ "); end > 0 {
			counts[name[:end+1]]++
		}
	}
	for prefix, count := range counts {
		if count >= minForPrefix && count*10 >= len(assetNames)*9 {
			return prefix
		}
	}
	return ""
}

// dominantCasing is the casing of most of the names, or "". Single words fit several
// styles, so they show none, and a tie goes to the first.
func dominantCasing(assetNames []string) string {
	best, most := "", 0
	for _, style := range names.Styles() {
		count, dotted := 0, 0
		isShown := false
		for _, name := range assetNames {
			if names.IsCase(name, style) {
				count++
				dotted += min(strings.Count(name, "."), 1)
				isShown = isShown || len(names.Words(name)) > 1
			}
		}
		// Every name in snake_case is in dot.case too, so a few dots must not win it the vote.
		if style == "dot.case" && dotted*4 < count {
			continue
		}
		if count > most && isShown {
			best, most = style, count
		}
	}
	if most*3 < len(assetNames)*2 {
		return ""
	}
	return best
}

func (c *chooser) chooseForNames(types []*profile) {
	var styles []asset.Field
	var prefixes []string
	var styled []*profile
	for _, t := range types {
		c.add(t, c.taxonomy("name_conflict", ""))
		c.add(t, c.taxonomy("near_duplicate_name", ""))
		learnt := learnNaming(t.names())
		if learnt.casing != "" {
			styles = append(styles, yamledit.TextField(t.Name, learnt.casing))
			prefixes = append(prefixes, learnt.allowedPrefixes...)
			styled = append(styled, t)
		}
		if learnt.requiredPrefix != "" {
			c.add(t, c.taxonomy("name_prefix", "", yamledit.ListField("prefixes", []string{learnt.requiredPrefix})))
		}
		if t.Name == "event" && c.useList(discover.Entities) {
			c.add(t, c.taxonomy("event_subject_action", ""))
		}
		if t.Name == "event" && c.useList("events") {
			c.add(t, c.taxonomy("event_meaning_conflict", ""))
		}
	}
	slices.Sort(prefixes)
	casing := c.taxonomy("name_casing", "",
		yamledit.Field("styles", asset.NewMap(styles...)), yamledit.ListField("prefixes", slices.Compact(prefixes)))
	for _, t := range styled {
		c.add(t, casing)
	}
}

func (c *chooser) chooseForFields(t *profile) {
	description := t.mostCommonField(0.3, discover.DescriptionFields()...)
	if t.Pack == "segment" {
		description = "description"
	}
	if description != "" {
		c.add(t, c.taxonomy("missing_description", description,
			yamledit.TextField("description_field", description),
			yamledit.ListField("exempt", t.neverDescribed(description))))
		if t.Name == "attribute" {
			c.add(t, c.taxonomy("attribute_description_mismatch", description))
		}
	}
	if owner := t.mostCommonField(0.5, "owners", "owner", "team", "maintainers"); owner != "" {
		ownerFields := yamledit.ListField("owner_fields", []string{owner})
		c.add(t, c.taxonomy("missing_owner", owner, ownerFields))
		isAddress := func(value fieldValue) bool { return strings.Index(value.text, "@") > 0 }
		if slices.ContainsFunc(t.fields[owner].values, isAddress) && c.useList(discover.Directory) {
			c.add(t, c.taxonomy("owner_directory_check", owner, ownerFields))
		}
	}
	declaration := t.mostCommonField(0, "pii", "is_pii", "contains_pii", "personal_data")
	if declaration != "" && t.Name != "event" {
		c.add(t, c.taxonomy("undeclared_personal_data", "", yamledit.TextField("declaration_field", declaration)))
	}
}

// minForDiscriminator is how many assets must share a name to show that it needs no description.
const minForDiscriminator = 3

// neverDescribed lists the names that many scopes have and hardly any describes, such as the
// property in which each event gives its own name.
func (p *profile) neverDescribed(field string) []string {
	all := map[string]int{}
	described := map[string]int{}
	for _, a := range p.Assets {
		all[a.Name]++
		if a.Definition.Get(field).IsScalar() {
			described[a.Name]++
		}
	}
	scopes := map[string]bool{}
	for _, a := range p.Assets {
		scopes[a.Scope] = true
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		return all[name] < minForDiscriminator || all[name]*2 < len(scopes) || described[name]*5 > all[name]
	})
}
