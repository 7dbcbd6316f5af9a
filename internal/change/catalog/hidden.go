package catalog

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// hiddenAssets finds assets that seem removed but are still in a file, where the config
// does not select them. No rule would see them, or what is added beside them.
func (c *typeDiff) hiddenAssets(removed []*asset.Asset) ([]change.Problem, error) {
	lost := map[string]map[string]bool{}
	for _, a := range removed {
		if lost[a.Path] == nil {
			lost[a.Path] = map[string]bool{}
		}
		lost[a.Path][a.Name] = true
	}
	current := map[string]git.Entry{}
	for _, found := range c.after {
		current[found.file.Path] = found.file
	}
	var problems []change.Problem
	for _, old := range c.before {
		if lost[old.file.Path] == nil {
			continue
		}
		file, stayed := current[old.file.Path]
		if !stayed {
			moves, err := c.moves()
			if err != nil {
				return nil, err
			}
			file = moves[old.file.Path]
			if !file.IsFile() {
				continue
			}
		}
		for _, source := range c.head.reader.config.Sources(c.assetType) {
			problem, err := c.hiddenIn(source, old.file, file, lost[old.file.Path])
			if _, broken := errors.AsType[*asset.SyntaxError](err); err != nil && !broken {
				return nil, err
			}
			if problem != nil {
				problems = append(problems, *problem)
				break
			}
		}
	}
	return problems, nil
}

// hiddenIn looks for the lost assets of old in file, its version at the head. It
// returns nil if they are not there.
func (c *typeDiff) hiddenIn(
	source *asset.Source, old, file git.Entry, lost map[string]bool,
) (*change.Problem, error) {
	r := c.head.reader
	if !source.Covers(old.Path) || source.Excludes(file.Path) || r.config.Retired[file.Path] {
		return nil, nil
	}
	before, beforeErr := r.document(documentKeyOf(old, source), r.content)
	after, afterErr := r.document(documentKeyOf(file, source), r.content)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	var covering []*asset.Source
	for _, assetType := range r.config.Types {
		covering = append(covering, sourcesCovering(assetType, file.Path)...)
	}

	// Either a key above the assets changed...
	line := 1
	var names []string
	cause := fmt.Sprintf("%s no longer selects them; restore the key", source.Select)
	for i, stray := range source.HiddenAssets(old.Path, before, after, lost, covering) {
		names = append(names, stray.Name)
		if i == 0 {
			line = stray.Line
		}
	}
	// ...or the file moved to where nothing reads it.
	readsFile := func(s *asset.Source) bool {
		assets, _ := s.Extract(file.Path, after)
		return len(assets) > 0
	}
	if !source.Covers(file.Path) && !slices.ContainsFunc(covering, readsFile) {
		cause = text.ListSome(source.Files, 3) + " does not match the file; rename it to match, exclude it to retire them"
		assets, _ := source.Extract(old.Path, after)
		for _, a := range assets {
			if lost[a.Name] {
				names = append(names, a.Name)
			}
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	message := fmt.Sprintf("no rule can see %s here (%s), since %s, update %s in this change, or delete them",
		text.Count(len(names), c.assetType+" asset"), text.ListSome(names, 3), cause, configPath)
	return &change.Problem{
		Kind: change.HiddenAssets, Type: config.FileType, Name: file.Path, Field: c.assetType,
		Path: file.Path, Line: line, Message: message,
	}, nil
}

// fileMoves maps each removed file to the one that it became: one that git finds to be its
// rename, or else one whose path differs only in the extension.
func fileMoves(repo *git.Repo, base, head string) (map[string]git.Entry, error) {
	changes, err := repo.ChangesWithRenames(base, head)
	if err != nil {
		return nil, fmt.Errorf("seeking moved files: %w", err)
	}
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	moves := map[string]git.Entry{}
	added := map[string]git.Entry{}
	var removed []string
	for _, c := range changes {
		switch {
		case c.Renamed():
			moves[c.Old.Path] = c.New
		case c.Old.Path == "":
			added[stem(c.New.Path)] = c.New
		case c.New.Path == "":
			removed = append(removed, c.Old.Path)
		}
	}
	for _, file := range removed {
		if successor, found := added[stem(file)]; found {
			moves[file] = successor
		}
	}
	return moves, nil
}
