package setup

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// extend works with a folder that is there already. It offers or adds the catalogs that the
// config does not read, and picks rules if there are none.
func (p *Plan) extend(ctx context.Context, folder config.Folder, found *discover.Result) error {
	cfg, err := config.Load(folder)
	if err != nil {
		return err
	}
	configured, err := readConfigured(catalog.NewReader(p.repo, cfg).At(ctx, p.tree), cfg)
	if err != nil {
		return err
	}
	unread := unreadTypes(configured, found.Types)
	p.Types = describeTypes(configured)
	p.Offered = describeTypes(unread)
	switch {
	case folder.Files[config.RulesFile] == nil:
		known := &discover.Result{Types: configured, Lists: cfg.Lists, CodeFiles: found.CodeFiles}
		return p.addRules(ctx, folder, known)
	case len(unread) == 0:
		return nil
	case !p.options.AddNew:
		p.Steps = append(p.Steps, "Check the new catalogs too: recount init --add")
		return nil
	}
	before := project.CopyFolder(folder)
	if err := p.addCatalogs(ctx, folder, configured, unread); err != nil {
		return err
	}
	for _, edit := range project.EditsBetween(before, folder) {
		p.edits = append(p.edits, edit)
		p.Edited = append(p.Edited, edit.Path)
	}
	p.Steps = append(p.Steps,
		"Read the additions, refresh the lists with `recount reference`, and commit "+config.Dir+"/.")
	return nil
}

func readConfigured(snapshot *catalog.Snapshot, cfg *config.Config) ([]discover.Type, error) {
	var types []discover.Type
	for _, configured := range cfg.Types {
		set, err := snapshot.Assets(configured.Name)
		if err != nil {
			return nil, err
		}
		t := discover.Type{Name: configured.Name, Sources: configured.Sources}
		for _, a := range set.Assets {
			t.Assets = append(t.Assets, *a)
		}
		types = append(types, t)
	}
	return types, nil
}

// place identifies an asset however a config names it, by its line or else by its name.
type place struct {
	path, name string
	line       int
}

// unreadTypes narrows the types that were found to the files whose assets the config neither
// reads nor excludes.
func unreadTypes(configured, found []discover.Type) []discover.Type {
	known := map[place]bool{}
	var sources []*asset.Source
	for _, t := range configured {
		sources = append(sources, t.Sources...)
		for _, a := range t.Assets {
			known[place{path: a.Path, line: a.Line}] = true
			known[place{path: a.Path, name: a.Name}] = true
		}
	}
	var unread []discover.Type
	for _, t := range found {
		isRead := map[string]bool{}
		for _, a := range t.Assets {
			excludes := func(source *asset.Source) bool { return source.Excludes(a.Path) }
			isKnown := known[place{path: a.Path, line: a.Line}] || known[place{path: a.Path, name: a.Name}]
			isRead[a.Path] = isRead[a.Path] || isKnown || slices.ContainsFunc(sources, excludes)
		}
		narrowed := discover.Type{Name: t.Name, Pack: t.Pack}
		narrowed.Assets = slices.DeleteFunc(slices.Clone(t.Assets), func(a asset.Asset) bool { return isRead[a.Path] })
		for _, source := range t.Sources {
			if rest := withoutRead(source, isRead); len(rest.Files) > 0 {
				narrowed.Sources = append(narrowed.Sources, rest)
			}
		}
		// A format's rules may need a type that has no assets yet.
		isNeeded := t.Pack != "" && len(t.Assets) == 0 && !hasType(configured, t.Name)
		if isNeeded {
			narrowed.Sources = t.Sources
		}
		if len(narrowed.Sources) > 0 {
			unread = append(unread, narrowed)
		}
	}
	return slices.DeleteFunc(slices.Clone(unread), func(t discover.Type) bool {
		return !slices.ContainsFunc(unread, func(other discover.Type) bool {
			return other.Pack == t.Pack && len(other.Assets) > 0
		})
	})
}

func hasType(types []discover.Type, name string) bool {
	return slices.ContainsFunc(types, func(t discover.Type) bool { return t.Name == name })
}

// withoutRead copies a source for the files that are not read yet. A glob that also matches
// others gives way to the files' names.
func withoutRead(source *asset.Source, isRead map[string]bool) *asset.Source {
	rest := *source
	rest.Files = nil
	files := slices.Sorted(maps.Keys(isRead))
	for _, glob := range source.Files {
		var unread []string
		overlaps := false
		for _, file := range files {
			switch {
			case !doublestar.MatchUnvalidated(glob, file) || source.Excludes(file):
			case isRead[file]:
				overlaps = true
			default:
				unread = append(unread, discover.EscapeGlob(file))
			}
		}
		if overlaps {
			rest.Files = append(rest.Files, unread...)
		} else if len(unread) > 0 {
			rest.Files = append(rest.Files, glob)
		}
	}
	return &rest
}

// addCatalogs adds the unread types to a folder's config, and rules for those that are new to it.
func (p *Plan) addCatalogs(ctx context.Context, folder config.Folder, configured, unread []discover.Type) error {
	existing, err := rule.LoadFolder(folder)
	if err != nil {
		return err
	}
	all := slices.Clone(configured)
	for _, t := range unread {
		if err := project.AddYAML(folder, config.ConfigFile, sourcesValue(t), "assets", t.Name); err != nil {
			return err
		}
		if !hasType(configured, t.Name) {
			all = append(all, t)
		}
	}
	c, err := choose(&discover.Result{Types: all, Lists: existing.Config.Lists})
	if err != nil {
		return err
	}
	for _, list := range c.lists {
		if _, exists := existing.Config.List(list.Name); !exists {
			entry := yamledit.Map(yamledit.Field(list.Name, project.ListValue(list)))
			if err := project.AddYAML(folder, config.ConfigFile, entry, "reference"); err != nil {
				return err
			}
		}
	}
	choices, err := p.calibrate(ctx, folder, forNewTypes(c.choices, configured), existing.IDs())
	if err != nil {
		return err
	}
	return addChoices(folder, choices)
}

// forNewTypes narrows choices to the types that the config lacks. The others have their rules.
func forNewTypes(choices []choice, configured []discover.Type) []choice {
	var narrowed []choice
	for _, chosen := range choices {
		types := slices.DeleteFunc(slices.Clone(chosen.assetTypes()), func(name string) bool {
			return hasType(configured, name)
		})
		if len(types) < len(chosen.assetTypes()) {
			chosen.types = types
		}
		if len(types) > 0 {
			narrowed = append(narrowed, chosen)
		}
	}
	return narrowed
}

// addChoices appends rules to rules.yaml with their comments, and folds the judgement rules anew.
func addChoices(folder config.Folder, choices []choice) error {
	for _, chosen := range choices {
		if err := project.AddYAML(folder, config.RulesFile, asset.NewList(chosen.entry()), "checks"); err != nil {
			return err
		}
		folder.Files[config.RulesFile] = commentOnLast(folder.Files[config.RulesFile], chosen)
	}
	extended, err := rule.LoadFolder(folder)
	if err != nil {
		return err
	}
	for name, content := range extended.CompileInstructions() {
		if _, exists := folder.Files[name]; !exists {
			folder.Files[name] = []byte(content)
		}
	}
	return nil
}

// commentOnLast puts a choice's comment above its entry, which is the last to use its rule.
func commentOnLast(content []byte, chosen choice) []byte {
	rules := string(content)
	entry := strings.LastIndex(rules, "- use: "+chosen.use)
	start := strings.LastIndexByte(rules[:max(entry, 0)], '\n') + 1
	if entry < 0 {
		return content
	}
	comment := chosen.comment(rules[start:entry])
	if strings.Contains(rules, "\r\n") {
		comment = strings.ReplaceAll(comment, "\n", "\r\n")
	}
	return []byte(rules[:start] + comment + rules[start:])
}
