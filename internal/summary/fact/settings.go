package fact

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/text"
)

// Settings are the facts about what can be configured, each list with a fact for each noun.
type Settings struct {
	Removed, Renamed, Required, Changed, Added []Fact
}

// settingNouns are in order of importance.
var settingNouns = []struct {
	kind setting.Kind
	noun string
}{
	{setting.TerraformModule, "Terraform module"},
	{setting.TerraformVariable, "Terraform variable"},
	{setting.TerraformOutput, "Terraform output"},
	{setting.TerraformVersion, "Terraform requirement"},
	{setting.Environment, "environment variable"},
	{setting.Constant, "built-in value"},
	{setting.Config, "setting"},
}

// SettingNoun is what people call a setting of this kind.
func SettingNoun(kind setting.Kind) string {
	for _, entry := range settingNouns {
		if entry.kind == kind {
			return entry.noun
		}
	}
	return "setting"
}

// AboutSettings words the changes to settings. A value is quoted only if whyHidden returns
// no note to stand in its place.
func AboutSettings(changes []surfaces.Change[setting.Setting], whyHidden func(setting.Setting) string) Settings {
	var facts Settings
	var types []string
	// These hold the parts of lists, by their noun.
	lost, gained := map[string][]string{}, map[string][]string{}
	for _, entry := range settingNouns {
		var removed, renamed, required, changed, added []string
		for _, c := range changes {
			if c.Latest().Kind != entry.kind {
				continue
			}
			label := Code(c.Latest().Label)
			if name := RetypedVariable(c); name != "" {
				types = append(types, Code(name)+DescribeValue(*c.Before, *c.After, whyHidden))
				continue
			}
			if IsListValue(c) {
				parts, noun := gained, "key"
				if c.After == nil {
					parts = lost
				}
				if strings.HasSuffix(c.Latest().Label, "]") {
					noun = "value"
				}
				parts[noun] = append(parts[noun], label)
				continue
			}
			if c.After == nil {
				removed = append(removed, label)
				continue
			}
			if c.After.Required && (c.Before == nil || !c.Before.Required) {
				required = append(required, label)
			} else if c.Before == nil {
				added = append(added, label)
			}
			if c.Before == nil {
				continue
			}
			if c.Before.Label != c.After.Label {
				renamed = append(renamed, Code(c.Before.Label)+" to "+label)
			}
			if c.Before.Default != c.After.Default {
				changed = append(changed, label+DescribeValue(*c.Before, *c.After, whyHidden))
			}
		}
		facts.Removed = append(facts.Removed, New("Removes %s", entry.noun, removed))
		facts.Renamed = append(facts.Renamed, New("Renames %s", entry.noun, renamed))
		facts.Required = append(facts.Required, New("Needs a value for %s", entry.noun, required))
		facts.Changed = append(facts.Changed, New("Changes %s", entry.noun, changed))
		facts.Added = append(facts.Added, New("Adds %s", entry.noun, added))
	}
	facts.Changed = append(facts.Changed, New("Changes the type of %s", "Terraform variable", types))
	facts.Removed = append(facts.Removed, New("Removes %s from lists in settings", "value", lost["value"]),
		New("Removes %s inside lists in settings", "key", lost["key"]))
	facts.Added = append(facts.Added, New("Adds %s to lists in settings", "value", gained["value"]),
		New("Adds %s inside lists in settings", "key", gained["key"]))
	return facts
}

// RetypedVariable names the Terraform variable whose type a change is about, or returns "".
func RetypedVariable(c surfaces.Change[setting.Setting]) string {
	if c.Before == nil || c.After == nil || !setting.IsTerraform(c.After.File) {
		return ""
	}
	name, isVariable := strings.CutPrefix(c.After.Label, "var.")
	name, isType := strings.CutSuffix(name, ".type")
	if !isVariable || !isType {
		return ""
	}
	return name
}

// IsListValue reports whether a change adds or removes a part of a list's entry, which is no setting of its own.
func IsListValue(c surfaces.Change[setting.Setting]) bool {
	s := c.Latest()
	// A label that starts with a bracket names a Spring profile.
	return (c.Before == nil || c.After == nil) && s.Kind == setting.Config && strings.LastIndex(s.Label, "[") > 0
}

// DescribeValue words how a setting's value changed, to follow its name. It may return "".
func DescribeValue(before, after setting.Setting, whyHidden func(setting.Setting) string) string {
	if before.Secret || after.Secret {
		return SecretChange
	}
	if note := cmp.Or(whyHidden(before), whyHidden(after)); note != "" {
		return note
	}
	gained, lost := setting.ItemChanges(before, after)
	var clauses []string
	if len(gained) > 0 {
		clauses = append(clauses, "gains "+CodeList(gained))
	}
	if len(lost) > 0 {
		clauses = append(clauses, "loses "+CodeList(lost))
	}
	if len(clauses) > 0 {
		return " " + strings.Join(clauses, " and ")
	}
	// Two long values may look the same once they are cut.
	if text.Shorten(before.Default, MaxValueLength) == text.Shorten(after.Default, MaxValueLength) {
		return ""
	}
	return FromTo(before.Default, after.Default, "nothing")
}

// AboutWording words the changes to translations.
func AboutWording(files []setting.Wording) Fact {
	counts := map[string]int{}
	countsLines := map[string]bool{}
	var languages []string
	for _, file := range files {
		language := cmp.Or(file.Language, file.File)
		counts[language] += file.Added + file.Changed + file.Removed
		countsLines[language] = countsLines[language] || file.CountsLines
		languages = append(languages, language)
	}
	slices.Sort(languages)
	for i, language := range languages {
		unit := "string"
		if countsLines[language] {
			unit = "line"
		}
		languages[i] = Code(language) + " (" + text.Count(counts[language], unit) + ")"
	}
	return New("Changes wording in %s", "language", languages)
}
