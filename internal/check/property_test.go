package check_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"pgregory.net/rapid"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

// attributes maps names to fields, each held as JSON.
type attributes map[string]map[string]string

func drawAttributes(t *rapid.T, label string) attributes {
	name := rapid.SampledFrom(
		[]string{
			"currency", "Currency", "currencies", "user_type", "userType", "contact_email",
			"plan", "010", "1.10", "été", "a: b",
		},
	)
	encoded := func(value any) string {
		text, _ := json.Marshal(value)
		return string(text)
	}
	field := rapid.Custom(func(t *rapid.T) [2]string {
		key := rapid.SampledFrom([]string{"type", "values", "description", "reference_attribute_id", "limit"}).Draw(t, "key")
		return [2]string{key, rapid.SampledFrom(map[string][]string{
			"type":                   {`"enum"`, `"string"`, `"inherited"`},
			"values":                 {`["a", "b", "c"]`, `["a", "b", "c", "d"]`, `["a", "A"]`, `[1, true, null]`},
			"description":            {`"TODO"`, `""`, `"Says \"what\": it # is."`},
			"reference_attribute_id": {encoded(name.Draw(t, "parent"))},
			"limit":                  {`12345678901234567890`, `{"min": 1, "max": 2.5}`},
		}[key]).Draw(t, "value")}
	})
	all := attributes{}
	for _, each := range rapid.SliceOfN(name, 1, 8).Draw(t, label) {
		all[each] = map[string]string{}
		for _, pair := range rapid.SliceOfN(field, 0, 4).Draw(t, "fields") {
			all[each][pair[0]] = pair[1]
		}
	}
	return all
}

// layOut writes a catalog in any order, spread over any files of either format.
func layOut(t *rapid.T, catalog attributes) files {
	entries := map[string][]string{"c/0.json": nil}
	for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(catalog))).Draw(t, "order") {
		path := rapid.SampledFrom([]string{"c/0.json", "c/1.yaml", "c/deep/2.json", "c/deep/3.yml"}).Draw(t, "file")
		var fields []string
		for _, key := range rapid.Permutation(slices.Sorted(maps.Keys(catalog[name]))).Draw(t, "keys") {
			fields = append(fields, fmt.Sprintf("%q: %s", key, catalog[name][key]))
		}
		entry := fmt.Sprintf(
			"%q: {%s}", name, strings.Join(fields, rapid.SampledFrom([]string{",", ",\n    "}).Draw(t, "separator")),
		)
		if !strings.HasSuffix(path, ".json") && len(fields) > 0 && rapid.Bool().Draw(t, "block") {
			entry = fmt.Sprintf("%q: # note\n  %s", name, strings.Join(fields, "\n  "))
		}
		entries[path] = append(entries[path], entry)
	}
	laidOut := files{}
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		content := "{ // note\n" + strings.Join(entries[path], ",\n") + "}"
		if !strings.HasSuffix(path, ".json") {
			content = strings.Join(entries[path], rapid.SampledFrom([]string{"\n", "\n\n", "\n---\n"}).Draw(t, "gap"))
		}
		if rapid.Bool().Draw(t, "windows") {
			content = "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
		}
		laidOut[path] = content
	}
	return laidOut
}

func TestLayoutChangesNothing(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			_ = setting.Value.Set(value)
		}
	}
	rules := "checks: [{use: taxonomy/removed_in_use, asset_type: attribute}"
	for _, id := range []string{
		"name_casing",
		"name_conflict",
		"near_duplicate_name",
		"missing_description",
		"enum_overlap",
		"enum_values",
		"enum_narrowed",
		"type_changed",
		"broken_inheritance",
		"undeclared_personal_data",
	} {
		rules += ", {use: taxonomy/" + id + ", asset_type: attribute}"
	}
	loaded, err := rule.LoadFolder(config.Folder{Files: map[string][]byte{
		config.ConfigFile: []byte(`assets: {attribute: {files: "c/**", select: "$.*", name: "{@key}"}}`),
		config.RulesFile:  []byte(rules + "]"),
	}})
	if err != nil {
		t.Fatal(err)
	}
	p := &project{gittest.New(t), t}
	p.write(files{"c/0.json": "{}"})
	repo := p.Open()
	checker := check.New(repo, loaded)
	reader := catalog.NewReader(repo, loaded.Config)
	defer checker.Close()
	findings := 0

	rapid.Check(t, func(t *rapid.T) {
		tree := func(catalog attributes) string {
			p.Remove("c")
			p.write(layOut(t, catalog))
			p.Git("add", "--all")
			return strings.TrimSpace(p.Git("write-tree"))
		}
		verdict := func(base, head string, all bool) []string {
			report, err := checker.Run(t.Context(), git.Range{Base: base, Head: head}, check.Options{All: all})
			if err != nil || !report.Complete {
				t.Fatalf("%v, %+v", err, report)
			}
			var lines []string
			for _, f := range report.Findings {
				lines = append(lines, fmt.Sprint(f.Status, f.Fingerprint, f.Message))
			}
			findings += len(lines)
			return slices.Sorted(slices.Values(lines))
		}
		before := drawAttributes(t, "before")
		after := drawAttributes(t, "after")
		base := tree(before)
		sameBase := tree(before)
		head := tree(after)
		sameHead := tree(after)

		b, err := reader.Compare(t.Context(), git.Range{Base: base, Head: sameBase}, []string{"attribute"})
		if err != nil || len(b.Problems) > 0 ||
			slices.ContainsFunc(b.Changes, func(c change.Change) bool { return c.Kind != change.Moved }) {
			t.Fatalf("another layout is more than moves: %v, %+v", err, b)
		}
		if got := verdict(base, sameBase, false); len(got) > 0 {
			t.Fatalf("another layout has findings: %v", got)
		}
		for _, all := range []bool{false, true} {
			if one, other := verdict(base, head, all), verdict(sameBase, sameHead, all); !slices.Equal(one, other) {
				t.Fatalf("one change, laid out twice:\n%v\n%v", one, other)
			}
		}
	})
	if findings == 0 {
		t.Error("no catalog had a finding, so nothing was compared")
	}
}
