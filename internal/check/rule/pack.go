package rule

import (
	"embed"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// packFiles has a folder for each pack, laid out as config.Dir is.
//
//go:embed packs
var packFiles embed.FS

// Packs lists the packs that ship with recount.
func Packs() []string {
	entries, _ := packFiles.ReadDir("packs")
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Pack returns a pack's files.
func Pack(name string) (config.Folder, bool) {
	files, err := fs.Sub(packFiles, "packs/"+name)
	if err != nil || !slices.Contains(Packs(), name) {
		return config.Folder{}, false
	}
	folder, err := config.ReadFS(files)
	folder.Origin = "the pack " + name
	return folder, err == nil
}

// LoadPack returns a pack's rules, over the config that its examples assume.
func LoadPack(name string) (*Catalog, error) {
	folder, found := Pack(name)
	if !found {
		return nil, errors.New(config.Unknown("pack", name, Packs()))
	}
	return LoadFolder(folder)
}

// packEntries holds the checks of each pack that has been parsed.
var packEntries sync.Map

func entriesOf(pack string) asset.Value {
	if entries, known := packEntries.Load(pack); known {
		return entries.(asset.Value)
	}
	folder, _ := Pack(pack)
	entries := folder.Open(config.RulesFile).Root.Get("checks")
	packEntries.Store(pack, entries)
	return entries
}

func packRuleNames() []string {
	var names []string
	for _, pack := range Packs() {
		for _, entry := range entriesOf(pack).Items() {
			names = append(names, pack+"/"+entry.Get("id").Text())
		}
	}
	return names
}

// packEntry finds the rule "pack/id". It is absent if there is none.
func packEntry(use string) asset.Value {
	pack, id, _ := strings.Cut(use, "/")
	for _, entry := range entriesOf(pack).Items() {
		if entry.Get("id").Text() == id {
			return entry
		}
	}
	return asset.Value{}
}

// inherit fills the keys that an entry leaves out from the pack rule that it
// uses, and returns that rule's script too. The entry is absent if there is no
// such rule.
func (c *Catalog) inherit(form *config.Form, entry asset.Value) (asset.Value, string) {
	pack, id, _ := strings.Cut(entry.Get("use").Text(), "/")
	original := packEntry(entry.Get("use").Text())
	if !original.Exists() {
		form.Fail(entry.Get("use"), "%s", config.Unknown("pack rule", entry.Get("use").Text(), packRuleNames()))
		return asset.Value{}, ""
	}
	params := original.Get("params")
	given := c.checkParams(form, entry.Get("params"), params)
	for _, name := range requiredParams[pack+"/"+id] {
		if !config.IsSet(given.Get(name)) || given.Get(name).Kind() == asset.List && given.Get(name).Len() == 0 {
			form.Fail(entry, "%s/%s needs the param %s; see `recount rules explain %[1]s/%[2]s`", pack, id, name)
		}
	}
	for _, example := range entry.Get("examples").Items() {
		c.checkParams(form, example.Get("params"), params)
	}
	for name, value := range given.Fields() {
		params = params.With(name, value)
	}
	if entry.Get("params").Kind() == asset.Map {
		entry = entry.With("params", params)
	}
	for key, value := range original.Fields() {
		// The pack's examples assume the pack's own config and params.
		if key != "examples" && !entry.Get(key).Exists() {
			// Decoding drops the pack's lines, so that mistakes point at the entry.
			entry = entry.With(key, asset.Decode(value.Encoded()))
		}
	}
	source, _ := packFiles.ReadFile("packs/" + pack + "/" + ScriptPath(id))
	return entry, string(source)
}
