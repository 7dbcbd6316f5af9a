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

// hiddenAssets lists the files in which assets that seem removed live on, out
// of the config's sight. No rule would see them, or what is added beside them.
func (c *comparison) hiddenAssets(gone []*asset.Asset) ([]change.Problem, error) {
	lost := map[string]map[string]bool{}
	for _, a := range gone {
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
			if file = moves[old.file.Path]; !file.IsFile() {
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

func (c *comparison) hiddenIn(source *asset.Source, old, file git.Entry, lost map[string]bool) (*change.Problem, error) {
	r := c.head.reader
	if !source.Covers(old.Path) || source.Excludes(file.Path) || r.config.Retired[file.Path] {
		return nil, nil
	}
	before, beforeErr := r.document(keyOf(old, source), r.content)
	after, afterErr := r.document(keyOf(file, source), r.content)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	var readers []*asset.Source
	for _, assetType := range r.config.Types {
		readers = append(readers, slices.DeleteFunc(slices.Clone(assetType.Sources), func(s *asset.Source) bool { return !s.Covers(file.Path) })...)
	}
	problem := &change.Problem{Kind: change.HiddenAssets, Type: config.FileType, Name: file.Path, Field: c.assetType, Path: file.Path, Line: 1}
	var names []string
	cause := fmt.Sprintf("%s no longer selects them; restore the key", source.Select)
	for _, stray := range source.Strays(old.Path, before, after, lost, readers) {
		if names = append(names, stray.Name); len(names) == 1 {
			problem.Line = stray.Line
		}
	}
	if !source.Covers(file.Path) && !slices.ContainsFunc(readers, func(s *asset.Source) bool {
		assets, _ := s.Extract(file.Path, after)
		return len(assets) > 0
	}) {
		cause = fmt.Sprintf("%s does not match the file; rename it to match, exclude it to retire them", text.ListSome(source.Files, 3))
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
	problem.Message = fmt.Sprintf("no rule can see %s here (%s), since %s, update %s/%s in this change, or delete them",
		text.Count(len(names), c.assetType+" asset"), text.ListSome(names, 3), cause, config.Dir, config.ConfigFile)
	return problem, nil
}

// fileMoves maps each removed file to the one that it became: by its content, or
// else by having no other change in its path than the extension.
func fileMoves(repo *git.Repo, base, head string) (map[string]git.Entry, error) {
	changes, err := repo.ChangesWithRenames(base, head)
	if err != nil {
		return nil, fmt.Errorf("seeking moved files: %w", err)
	}
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	moves, added := map[string]git.Entry{}, map[string]git.Entry{}
	var removed []string
	for _, ch := range changes {
		switch {
		case ch.Renamed():
			moves[ch.Old.Path] = ch.New
		case ch.Old.Path == "":
			added[stem(ch.New.Path)] = ch.New
		case ch.New.Path == "":
			removed = append(removed, ch.Old.Path)
		}
	}
	for _, file := range removed {
		if successor, found := added[stem(file)]; found {
			moves[file] = successor
		}
	}
	return moves, nil
}
