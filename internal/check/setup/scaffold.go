package setup

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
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
		writeYAML(&out, "  ", yamledit.Map(yamledit.Field(t.Name, sourcesValue(t))))
	}
	out.WriteString("reference:\n")
	for _, list := range lists {
		writeYAML(&out, "  ", yamledit.Map(yamledit.Field(list.Name, project.ListValue(list))))
	}
	return []byte(out.String())
}

func sourcesValue(t discover.Type) asset.Value {
	var sources []asset.Value
	for _, source := range t.Sources {
		sources = append(sources, sourceValue(source))
	}
	return asset.NewList(sources...)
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

func rulesFile(choices []choice) []byte {
	start := preamble("rules", "IMPORTANT and CRITICAL findings block a change that introduces them; add",
		"`gate: false` to a rule to only report. `recount rules explain ID` shows a rule in full.")
	var entries []string
	for _, chosen := range choices {
		var out strings.Builder
		out.WriteString(chosen.comment("  "))
		writeYAML(&out, "  ", asset.NewList(chosen.entry()))
		entries = append(entries, out.String())
	}
	return []byte(start + "checks:\n" + strings.Join(entries, "\n"))
}

// comment says what a rule does, and why it blocks or does not.
func (c choice) comment(indent string) string {
	comment := yamledit.WrapText(indent+"# ", firstSentence(c.original.Prose()))
	if c.evidence != "" {
		comment += yamledit.WrapText(indent+"# ", c.evidence)
	}
	return comment
}

// assignIDs gives each choice its pack's id or, if that is taken, one that names its type.
func assignIDs(choices []choice, taken []string) {
	taken = slices.Clone(taken)
	for i, chosen := range choices {
		id := chosen.original.ID
		if slices.Contains(taken, id) {
			id += "_" + chosen.assetTypes()[0]
		}
		for n, start := 2, id; slices.Contains(taken, id); n++ {
			id = fmt.Sprintf("%s_%d", start, n)
		}
		choices[i].id = id
		taken = append(taken, id)
	}
}

func (c choice) assetTypes() []string {
	if len(c.types) > 0 {
		return c.types
	}
	return c.original.AssetTypes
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

// entry is the choice as rules.yaml has it. What the pack already says is left out, but
// for the severity.
func (c choice) entry() asset.Value {
	original := c.original
	entry := yamledit.Map(
		yamledit.TextField("use", c.use),
		yamledit.TextField("id", unlessDefault(c.id, original.ID)),
		yamledit.ListField("asset_type", c.types),
		yamledit.TextField("severity", string(original.Severity)),
		yamledit.TextField("field", unlessDefault(c.field, original.Field)),
		yamledit.TextField("finding", c.finding),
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
	if c.isAdvice {
		entry = entry.With("gate", asset.NewBool(false))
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
