package config

import (
	"bytes"
	"errors"
	"path"
	"slices"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// FollowMoves returns the config with which to compare the two sides of a change
// that edits it. The other side's config may say where the files that the change
// adds, removes or edits keep their assets, and nothing else, so that a catalog
// can move with its config and is checked all the same.
func (c *Config) FollowMoves(repo *git.Repo, span git.Range) (*Config, error) {
	var sides [2][]byte
	for i, treeish := range []string{span.Base, span.Head} {
		content, err := repo.Blob(treeish+":"+path.Join(Dir, ConfigFile), asset.MaxBytes)
		if errors.Is(err, git.ErrMissing) || errors.Is(err, git.ErrTooLarge) {
			return c, nil
		} else if err != nil {
			return nil, err
		}
		sides[i] = content
	}
	c, err := c.followTip(repo, span, sides[0])
	if err != nil {
		return nil, err
	}
	if bytes.Equal(sides[0], sides[1]) {
		return c, nil
	}
	otherIsBase := bytes.Equal(sides[1], c.Folder.Files[ConfigFile])
	if otherIsBase {
		sides[1] = sides[0]
	}
	other, mistakes := Load(Folder{Files: map[string][]byte{ConfigFile: sides[1]}})
	if mistakes != nil {
		return c, nil //nolint:nilerr // A config that does not load moves nothing, and check reports it.
	}
	changes, err := repo.Changes(span.Base, span.Head)
	if err != nil {
		return nil, err
	}
	var theirs, shared []string
	for _, change := range changes {
		their, our := change.New.Path, change.Old.Path
		if otherIsBase {
			their, our = our, their
		}
		if our == "" {
			theirs = append(theirs, their)
		} else if their != "" {
			shared = append(shared, their)
		}
	}
	return c.widen(other, theirs, shared), nil
}

// followTip serves a branch from before a catalog moved. The tip's config reads
// none of its files, yet a merge would carry their edits to the new place.
func (c *Config) followTip(repo *git.Repo, span git.Range, atBase []byte) (*Config, error) {
	if span.Tip == "" || span.Tip == span.Base || bytes.Equal(atBase, c.Folder.Files[ConfigFile]) {
		return c, nil
	}
	earlier, mistakes := Load(Folder{Files: map[string][]byte{ConfigFile: atBase}})
	if mistakes != nil {
		return c, nil //nolint:nilerr // A config that does not load moves nothing.
	}
	since, sinceErr := repo.Changes(span.Base, span.Tip)
	own, ownErr := repo.Changes(span.Base, span.Head)
	if err := errors.Join(sinceErr, ownErr); err != nil {
		return nil, err
	}
	var left []string
	for _, change := range since {
		if change.New.Path == "" && !c.reads(change.Old.Path) {
			left = append(left, change.Old.Path)
		}
	}
	if slices.ContainsFunc(left, earlier.reads) {
		for _, change := range own {
			if change.Old.Path == "" && !c.reads(change.New.Path) {
				left = append(left, change.New.Path)
			}
		}
	}
	return c.widen(earlier, left, nil), nil
}

// widen adds other's places, for the files that only its side has and those that
// both have and c already reads.
func (c *Config) widen(other *Config, theirs, shared []string) *Config {
	wide := &Config{Types: slices.Clone(c.Types), Lists: slices.Clone(c.Lists), Globs: slices.Clone(c.Globs), Retired: map[string]bool{}, Folder: c.Folder}
	for i, assetType := range c.Types {
		for _, source := range other.Sources(assetType.Name) {
			for _, file := range theirs {
				if source.Excludes(file) && !other.reads(file) {
					wide.Retired[file] = true
				}
			}
			own, only := counterpart(assetType.Sources, source), unread(assetType.Sources, source, theirs, shared)
			if own == nil || len(only) == 0 {
				continue
			}
			moved := *own
			moved.Files, moved.Exclude, moved.Select, moved.Format, moved.Only = source.Files, source.Exclude, source.Select, source.Format, only
			wide.Types[i].Sources = append(slices.Clip(wide.Types[i].Sources), &moved)
			for _, pattern := range source.Files {
				wide.Globs = append(wide.Globs, Glob{Pattern: pattern, Borrowed: true})
			}
		}
	}
	for i, list := range c.Lists {
		moved, _ := other.List(list.Name)
		if list.File != "" && (slices.Contains(theirs, moved.File) || moved.File == list.File && slices.Contains(shared, moved.File)) {
			list.File, list.Format, list.Select, list.Column = moved.File, moved.Format, moved.Select, moved.Column
			wide.Lists[i].Other = &list
		}
	}
	return wide
}

func (c *Config) reads(file string) bool {
	return slices.ContainsFunc(c.Types, func(t Type) bool {
		return slices.ContainsFunc(t.Sources, func(s *asset.Source) bool { return s.Covers(file) })
	})
}

// unread picks the files in which other selects what none of the sources does.
func unread(sources []*asset.Source, other *asset.Source, theirs, shared []string) map[string]bool {
	only := map[string]bool{}
	for i, file := range slices.Concat(theirs, shared) {
		covering := slices.DeleteFunc(slices.Clone(sources), func(s *asset.Source) bool { return !s.Covers(file) })
		isRead := slices.ContainsFunc(covering, func(s *asset.Source) bool { return s.Select.String() == other.Select.String() })
		if other.Covers(file) && !isRead && (i < len(theirs) || len(covering) > 0) {
			only[file] = true
		}
	}
	return only
}

func naming(source *asset.Source) [2]string {
	if source.Scope == nil {
		return [2]string{source.Name.String()}
	}
	return [2]string{source.Name.String(), source.Scope.String()}
}

// counterpart is the source that names its assets as other does, preferably
// with the same select.
func counterpart(sources []*asset.Source, other *asset.Source) (found *asset.Source) {
	for _, source := range sources {
		if naming(source) != naming(other) {
			continue
		}
		if source.Select.String() == other.Select.String() {
			return source
		} else if found == nil {
			found = source
		}
	}
	return found
}
