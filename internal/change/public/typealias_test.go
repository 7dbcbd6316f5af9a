package public

import (
	"maps"
	"strings"
	"testing"
)

func TestAnAliasOfTheSameTypeIsNoChange(t *testing.T) {
	const goTypes = "package a\ntype Word = string\ntype Words = []Word\ntype Name string\ntype Loop = []Loop\n" +
		"type Lister = func(prefix string) ([]Word, error)\n"
	goFile := func(signature string) files { return files{"list.go": "package a\nfunc List" + signature + " {}\n"} }
	project := goFile("(all []string, next func(prefix string) ([]string, error)) []string")
	project["go.mod"], project["types.go"] = "module example.com/a\n", goTypes
	run(t, project, []scenario{
		{"aliases", goFile("(all []Word, next Lister) Words"), ""},
		{"other names within a type", goFile("(all []Word, next func(Word) (found []Word, err error)) (kept Words)"), ""},
		{"a type of its own", goFile("(all []Name, next Lister) []Name"),
			"changed List parameter_type_changed:all result_changed"},
		{"an alias of another type", goFile("(all Word, next Lister) Words"), "changed List parameter_type_changed:all"},
		{"a circle", goFile("(all Loop, next Lister) Words"), "changed List parameter_type_changed:all"},
	})

	maps.Copy(project, goFile("(first Word, second string)"))
	run(t, project, []scenario{{"an alias that was in use", goFile("(first Word, second Word)"), ""}})

	for path, source := range map[string]string{
		"src/lib.rs": "pub type Id = u32;\npub type Key = u64;\npub fn find(id: u32) -> u32 { 1 }\n",
		"Find.kt":    "typealias Id = u32\ntypealias Key = u64\nfun find(id: u32): u32 = 1\n",
		"Find.swift": "public typealias Id = u32\npublic typealias Key = u64\npublic func find(id: u32) -> u32 { 1 }\n",
	} {
		taking := func(name string) files { return files{path: strings.Replace(source, "id: u32", "id: "+name, 1)} }
		run(t, files{path: source, "Cargo.toml": "[package]\n"}, []scenario{
			{path + ": the same type", taking("Id"), ""},
			{path + ": another", taking("Key"), "changed find parameter_type_changed:id"},
		})
	}
}
