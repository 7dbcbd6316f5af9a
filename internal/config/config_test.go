package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func folderWith(name, content string) Folder {
	return Folder{Files: map[string][]byte{name: []byte(content)}}
}

func TestMistakesNameTheLineAndTheRemedy(t *testing.T) {
	source := func(keys string) string { return "assets:\n  event:\n    - " + keys }
	for _, test := range []struct{ content, want string }{
		{"version: 2", `1: this release reads version 1, not 2`},
		{"asets: {}", `1: unknown key "asets"; did you mean "assets"?`},
		{"assets:\n\tevent: []", `2: `},
		{"assets:\n  file: {files: a, name: x}", `2: file is a built-in type`},
		{source(`{files: a}`), `3: a source needs the key "name"`},
		{source(`{files: ../a, name: x}`), `3: "../a" must be a path inside the repository`},
		{source(`{files: "a[", name: x}`), `3: the glob "a[" has an unclosed`},
		{source(`{files: a, name: "{@kye}"}`), `3: unknown placeholder {@kye}; did you mean {@key}?`},
		{source(`{files: a, name: "{id}", select: events}`), `3: "events" is not a JSONPath`},
		{
			source(`{files: a, name: id, select: "$.*"}`),
			`3: every asset would be called "id"; to read a field, write "{id}"`,
		},
		{"reference:\n  events: {assets: fiel}", `2: unknown asset type "fiel"; did you mean "file"?`},
		{"reference:\n  events: {private: true}", `2: the list events needs either assets or file`},
	} {
		_, err := Load(folderWith(ConfigFile, test.content))
		message := fmt.Sprint(err)
		if !strings.HasPrefix(message, ".recount/config.yaml:"+test.want) || strings.Contains(message, "\n") {
			t.Errorf("%q: got %v, want only %s", test.content, err, test.want)
		}
	}
}

func TestWaivers(t *testing.T) {
	const waiver = "waivers:\n  - {rule: r, asset_type: event, asset: 404, reason: Old., expires: 2026-03-01}"
	waivers, err := LoadWaivers(folderWith(WaiversFile, waiver))
	if err != nil || waivers[0].Asset != "404" || waivers[0].Expired("2026-03-01") || !waivers[0].Expired("2026-03-02") {
		t.Errorf("got %+v, %v", waivers, err)
	}
	for _, test := range []struct{ from, to, want string }{
		{"Old.", `" "`, `needs the key "reason"`},
		{"2026-03-01", "01/03/2026", "YYYY-MM-DD"},
	} {
		_, err := LoadWaivers(folderWith(WaiversFile, strings.Replace(waiver, test.from, test.to, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestIsPrivate(t *testing.T) {
	config, err := Load(folderWith(ConfigFile, `{assets: {person: {files: "staff/*", name: "{@stem}"}},
reference: {a: {file: a.csv, private: true}, b: {file: b.csv}, c: {assets: person, private: true}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"a.csv":                       true,
		"b.csv":                       false,
		"staff/x":                     true,
		".recount/reference.json":     true,
		".recount/reference.llm.json": false,
	} {
		if config.IsPrivate(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, Dir), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../elsewhere", filepath.Join(root, Dir, RulesFile)); err != nil {
		t.Skip(err)
	}
	_, err := ReadFS(os.DirFS(filepath.Join(root, Dir)))
	if err == nil || !strings.Contains(err.Error(), "rules.yaml: this is a link") {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("assets:\n  a: [{files: [x/**], select: $.*, name: '{@key}', rename: {b: c}}]\n" +
		"reference:\n  l: {file: x.csv, column: c}")
	f.Fuzz(func(t *testing.T, content string) {
		config, err := Load(folderWith(ConfigFile, content))
		if err != nil {
			return
		}
		for _, assetType := range config.ConfiguredTypes() {
			for _, source := range config.Sources(assetType) {
				if source.Name == nil || source.Select == nil || len(source.Files) == 0 {
					t.Errorf("accepted %+v", source)
				}
			}
		}
	})
}
