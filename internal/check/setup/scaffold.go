package setup

import (
	"fmt"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// preamble points editors at a file's schema, and says what the file is for.
func preamble(schema string, purpose ...string) string {
	return fmt.Sprintf("# yaml-language-server: $schema=%s/%s.json\n# %s\nversion: 1\n",
		project.SchemaDir, schema, strings.Join(purpose, "\n# "))
}

func writeYAML(out *strings.Builder, indent string, value asset.Value) {
	for _, line := range yamledit.Block(value) {
		out.WriteString(strings.TrimRight(indent+line, " ") + "\n")
	}
}

func configFile(types []discover.Type, lists []config.List) []byte {
	var out strings.Builder
	out.WriteString(preamble("config",
		"Where the assets are. Types for code, such as file, symbol and route, are built in.",
		"If a glob takes in a file that is no part of the catalog, list that under `exclude`."))
	out.WriteString("assets:\n")
	for _, t := range types {
		var sources []asset.Value
		for _, source := range t.Sources {
			sources = append(sources, sourceValue(source))
		}
		writeYAML(&out, "  ", yamledit.Map(yamledit.Field(t.Name, asset.NewList(sources...))))
	}
	out.WriteString("reference:\n")
	for _, list := range lists {
		writeYAML(&out, "  ", yamledit.Map(yamledit.Field(list.Name, project.ListValue(list))))
	}
	return []byte(out.String())
}

func sourceValue(source *asset.Source) asset.Value {
	value := yamledit.Map(
		yamledit.ListField("files", source.Files),
		yamledit.ListField("exclude", source.Exclude),
		yamledit.TextField("format", string(source.Format)),
		yamledit.TextField("compare", source.Compare),
		yamledit.TextField("select", textOf(source.Select)),
		yamledit.TextField("name", textOf(source.Name)),
		yamledit.TextField("scope", textOf(source.Scope)),
		yamledit.ListField("ignore", source.Ignore),
	)
	for _, renaming := range source.Rename {
		value = value.With("rename", value.Get("rename").With(renaming.From, asset.NewString(renaming.To)))
	}
	return value
}

// textOf returns a selector or template as it is written, or "" for nil.
func textOf[T interface {
	*asset.Selector | *asset.Template
	String() string
}](value T) string {
	if value == nil {
		return ""
	}
	return value.String()
}

func rulesFile(choices []choice, hasModel bool) ([]byte, error) {
	var out strings.Builder
	out.WriteString(preamble("rules", "IMPORTANT and CRITICAL findings block a change that introduces them; add",
		"`gate: false` to a rule to only report. `recount rules explain ID` shows a rule in full."))
	out.WriteString("checks:")
	taken := map[string]bool{}
	packs := map[string]*rule.Catalog{}
	for _, chosen := range choices {
		pack, id, _ := strings.Cut(chosen.use, "/")
		if packs[pack] == nil {
			catalog, err := rule.LoadPack(pack)
			if err != nil {
				return nil, err
			}
			packs[pack] = catalog
		}
		original := packs[pack].Find(id)
		if original == nil {
			return nil, fmt.Errorf("the pack %s has no rule %s", pack, id)
		}
		out.WriteString("\n" + yamledit.WrapText("  # ", firstSentence(original.Prose())))
		entry := chosen.entry(original, taken)
		if original.Handler == rule.AI && !hasModel {
			const advice = "A model judges this. Once one is set, here and in CI, remove `gate: false` to let it block."
			out.WriteString(yamledit.WrapText("  # ", advice))
			entry = entry.With("gate", asset.NewBool(false))
		}
		writeYAML(&out, "  ", asset.NewList(entry))
	}
	return []byte(strings.TrimSuffix(out.String(), "\n") + "\n"), nil
}

func firstSentence(prose string) string {
	sentence, _, _ := strings.Cut(text.OneLine(prose), ". ")
	return strings.TrimSuffix(sentence, ".") + "."
}

func waiversFile() []byte {
	return []byte(preamble("waivers",
		"Findings that you accept. Each waiver has a rule, asset_type, asset and reason, and may have",
		"expires: YYYY-MM-DD. It covers the first findings that it meets, or the one with its fingerprint.",
	) + "waivers:\n")
}

// entry is the choice as rules.yaml has it, given the ids that are taken.
// What the pack already says is left out, but for the severity.
func (c choice) entry(original *rule.Rule, taken map[string]bool) asset.Value {
	id := original.ID
	for n := 2; taken[id]; n++ {
		id = fmt.Sprintf("%s_%d", original.ID, n)
	}
	taken[id] = true
	entry := yamledit.Map(
		yamledit.TextField("use", c.use),
		yamledit.TextField("id", unlessDefault(id, original.ID)),
		yamledit.ListField("asset_type", c.types),
		yamledit.TextField("severity", string(original.Severity)),
		yamledit.TextField("field", unlessDefault(c.field, original.Field)),
	)
	// Numbers are what an owner tunes, so they are written out.
	params := c.params
	for name, value := range original.Params.Fields() {
		if value.Kind() == asset.Number {
			params = params.With(name, value)
		} else if params.Get(name).Equal(value) {
			params = params.Without(name)
		}
	}
	if params.Len() > 0 {
		entry = entry.With("params", params)
	}
	return entry
}

// unlessDefault returns value, or "" if it is the pack's default.
func unlessDefault(value, packDefault string) string {
	if value == packDefault {
		return ""
	}
	return value
}
