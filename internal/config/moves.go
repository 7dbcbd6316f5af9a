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
	atBase, found, err := readConfigAt(repo, span.Base)
	if err != nil {
		return nil, err
	}
	if !found {
		return c, nil
	}
	atHead, found, err := readConfigAt(repo, span.Head)
	if err != nil {
		return nil, err
	}
	if !found {
		return c, nil
	}
	if c, err = c.followTip(repo, span, atBase); err != nil {
		return nil, err
	}
	if bytes.Equal(atBase, atHead) {
		return c, nil
	}
	otherIsBase := bytes.Equal(atHead, c.Folder.Files[ConfigFile])
	otherContent := atHead
	if otherIsBase {
		otherContent = atBase
	}
	other, err := parseConfig(otherContent)
	if err != nil {
		return c, nil //nolint:nilerr // A config that does not load moves nothing, and check reports it.
	}
	changes, err := repo.Changes(span.Base, span.Head)
	if err != nil {
		return nil, err
	}
	var otherOnly, shared []string
	for _, change := range changes {
		otherPath, ownPath := change.New.Path, change.Old.Path
		if otherIsBase {
			otherPath, ownPath = ownPath, otherPath
		}
		if ownPath == "" {
			otherOnly = append(otherOnly, otherPath)
		} else if otherPath != "" {
			shared = append(shared, otherPath)
		}
	}
	return c.widen(other, otherOnly, shared), nil
}

// readConfigAt reads config.yaml in a commit or tree. One that is too large counts as not found.
func readConfigAt(repo *git.Repo, treeish string) (content []byte, found bool, err error) {
	content, err = repo.Blob(treeish+":"+path.Join(Dir, ConfigFile), asset.MaxBytes)
	if errors.Is(err, git.ErrMissing) || errors.Is(err, git.ErrTooLarge) {
		return nil, false, nil
	}
	return content, err == nil, err
}

func parseConfig(content []byte) (*Config, error) {
	return Load(Folder{Files: map[string][]byte{ConfigFile: content}})
}

// followTip handles a branch that was started before a catalog moved. The tip's config
// reads none of the branch's files, yet a merge would carry their edits to the new place.
func (c *Config) followTip(repo *git.Repo, span git.Range, atBase []byte) (*Config, error) {
	if span.Tip == "" || span.Tip == span.Base || bytes.Equal(atBase, c.Folder.Files[ConfigFile]) {
		return c, nil
	}
	earlier, err := parseConfig(atBase)
	if err != nil {
		return c, nil //nolint:nilerr // A config that does not load moves nothing.
	}
	since, sinceErr := repo.Changes(span.Base, span.Tip)
	own, ownErr := repo.Changes(span.Base, span.Head)
	if err := errors.Join(sinceErr, ownErr); err != nil {
		return nil, err
	}
	var oldPaths []string
	for _, change := range since {
		if change.New.Path == "" && !c.reads(change.Old.Path) {
			oldPaths = append(oldPaths, change.Old.Path)
		}
	}
	if slices.ContainsFunc(oldPaths, earlier.reads) {
		for _, change := range own {
			if change.Old.Path == "" && !c.reads(change.New.Path) {
				oldPaths = append(oldPaths, change.New.Path)
			}
		}
	}
	return c.widen(earlier, oldPaths, nil), nil
}

// widen returns c with the other config's sources and lists added, for two kinds
// of file: those that only the other side has, and shared ones that c already reads.
func (c *Config) widen(other *Config, otherOnly, shared []string) *Config {
	wide := &Config{
		Types:   slices.Clone(c.Types),
		Lists:   slices.Clone(c.Lists),
		Globs:   slices.Clone(c.Globs),
		Retired: map[string]bool{},
		Folder:  c.Folder,
	}
	for i, assetType := range c.Types {
		for _, source := range other.Sources(assetType.Name) {
			for _, file := range otherOnly {
				if source.Excludes(file) && !other.reads(file) {
					wide.Retired[file] = true
				}
			}
			own := matchingSource(assetType.Sources, source)
			only := uncoveredFiles(assetType.Sources, source, otherOnly, shared)
			if own == nil || len(only) == 0 {
				continue
			}
			moved := *own
			moved.Files = source.Files
			moved.Exclude = source.Exclude
			moved.Select = source.Select
			moved.Format = source.Format
			moved.Only = only
			wide.Types[i].Sources = append(slices.Clip(wide.Types[i].Sources), &moved)
			for _, pattern := range source.Files {
				wide.Globs = append(wide.Globs, Glob{Pattern: pattern, Borrowed: true})
			}
		}
	}
	for i, list := range c.Lists {
		moved, _ := other.List(list.Name)
		wasMoved := slices.Contains(otherOnly, moved.File)
		wasEdited := moved.File == list.File && slices.Contains(shared, moved.File)
		if list.File != "" && (wasMoved || wasEdited) {
			list.File = moved.File
			list.Format = moved.Format
			list.Select = moved.Select
			list.Column = moved.Column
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

// uncoveredFiles picks the files in which other selects what none of the sources does.
func uncoveredFiles(sources []*asset.Source, other *asset.Source, otherOnly, shared []string) map[string]bool {
	only := map[string]bool{}
	for i, file := range slices.Concat(otherOnly, shared) {
		covering := slices.DeleteFunc(slices.Clone(sources), func(s *asset.Source) bool { return !s.Covers(file) })
		isRead := slices.ContainsFunc(covering, func(s *asset.Source) bool {
			return s.Select.String() == other.Select.String()
		})
		isOtherOnly := i < len(otherOnly)
		if other.Covers(file) && !isRead && (isOtherOnly || len(covering) > 0) {
			only[file] = true
		}
	}
	return only
}

func nameAndScope(source *asset.Source) [2]string {
	if source.Scope == nil {
		return [2]string{source.Name.String()}
	}
	return [2]string{source.Name.String(), source.Scope.String()}
}

// matchingSource is the source that names its assets as other does, preferably
// with the same select.
func matchingSource(sources []*asset.Source, other *asset.Source) (found *asset.Source) {
	for _, source := range sources {
		if nameAndScope(source) != nameAndScope(other) {
			continue
		}
		if source.Select.String() == other.Select.String() {
			return source
		}
		if found == nil {
			found = source
		}
	}
	return found
}
