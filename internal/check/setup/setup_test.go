package setup

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/source/asset"
)

func validate(t *testing.T, name string, content []byte) error {
	t.Helper()
	source, err := jsonschema.UnmarshalJSON(bytes.NewReader(project.Schema(name)))
	compiler := jsonschema.NewCompiler()
	if err = errors.Join(err, compiler.AddResource("schema.json", source)); err != nil {
		t.Fatal(err)
	}
	document, err := asset.Parse(content, asset.YAML)
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := document.Root().MarshalJSON()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	return errors.Join(err, compiler.MustCompile("schema.json").Validate(value))
}

func TestSchemasAcceptThePacksAndWhatInitWrites(t *testing.T) {
	repo := gittest.New(t).Write("events/a.yaml", "Lead Added: {description: A}\n")
	plan, err := Propose(t.Context(), repo.Open(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string]map[string][]byte{"init": {}}
	for _, edit := range plan.edits {
		folders["init"][strings.TrimPrefix(edit.Path, config.Dir+"/")] = edit.After
	}
	for _, pack := range rule.Packs() {
		folder, _ := rule.Pack(pack)
		folders[pack] = folder.Files
	}
	for origin, files := range folders {
		for _, name := range project.SchemaNames() {
			if err := validate(t, name, files[name+".yaml"]); err != nil {
				t.Errorf("%s.yaml of %s: %v", name, origin, err)
			}
		}
	}
	for name, wrong := range map[string]string{
		"config":  "assets: {a: {name: x}}",
		"rules":   "checks: [{use: a/b, severity: HIGH}]",
		"waivers": "waivers: [{rule: a}]",
	} {
		if validate(t, name, []byte(wrong)) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
}

func TestTheSkillOnlyRunsCheck(t *testing.T) {
	commands := regexp.MustCompile("(?m)(?:`|^ +|\\()recount (\\w+)").FindAllStringSubmatch(string(Skill()), -1)
	isOther := func(command []string) bool { return command[1] != "check" }
	if len(commands) == 0 || slices.ContainsFunc(commands, isOther) {
		t.Errorf("the skill runs %q", commands)
	}
}
