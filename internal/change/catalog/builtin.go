package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// BuiltIn is what a change does to the built-in types.
type BuiltIn struct {
	Changes []change.Change
	// Gaps are among the Omissions too.
	Gaps      []code.Gap
	Omissions []report.Omission
}

// DepthFor is how deep a diff must be read for BuiltInOf to have these types.
func DepthFor(types []string) code.Depth {
	depth := code.DepthFor(types)
	// Imports are parsed along with symbols.
	depth.Symbols = depth.Symbols || slices.Contains(types, config.ImportType)
	return depth
}

// BuiltInOf picks from a diff the types that are built in under this config.
func BuiltInOf(d *code.Diff, cfg *config.Config, types []string) BuiltIn {
	types = cfg.OnlyBuiltIn(types)
	// The keys of a catalog, a list or the rules are no settings.
	isCatalogKey := func(assetType, file string) bool {
		return assetType == config.SettingType && (cfg.Describes(file) || strings.HasPrefix(file, config.Dir+"/"))
	}
	var result BuiltIn
	result.Changes = slices.DeleteFunc(d.Changes(types), func(c change.Change) bool {
		return isCatalogKey(c.Type, c.Path) || isCatalogKey(c.Type, c.OldPath)
	})
	isGap := map[report.Omission]bool{}
	for _, gap := range d.Gaps(config.BuiltInTypes()) {
		isGap[gap.Omission()] = true
		if slices.Contains(types, gap.Type) && !isCatalogKey(gap.Type, gap.File) {
			result.Gaps = append(result.Gaps, gap)
			result.Omissions = append(result.Omissions, gap.Omission())
		}
	}
	for _, omission := range d.Omissions {
		if !isGap[omission] {
			result.Omissions = append(result.Omissions, omission)
		}
	}
	if unread := d.TotalCommits - len(d.Commits); unread > 0 && slices.Contains(types, config.ChangesetType) {
		result.Omissions = append(result.Omissions, report.Omission{
			Subject: text.Count(unread, "commit"),
			Reason:  fmt.Sprintf("not in the changeset, which holds %d", len(d.Commits)),
		})
	}
	return result
}

// readBuiltIn reads the changes to the built-in types among types.
func (r *Reader) readBuiltIn(ctx context.Context, span git.Range, types []string) (BuiltIn, error) {
	types = r.config.OnlyBuiltIn(types)
	if len(types) == 0 {
		return BuiltIn{}, nil
	}
	d, err := code.FromRange(ctx, r.repo, span, DepthFor(types))
	if err != nil {
		return BuiltIn{}, err
	}
	return BuiltInOf(d, r.config, types), nil
}

// builtInAssets lists the assets of a built-in type, as those that are added to an empty
// tree.
func (s *Snapshot) builtInAssets(assetType string) (*Set, error) {
	set := &Set{Key: assetType + " at " + s.treeish}
	if assetType == config.ChangesetType {
		return set, nil // it belongs to a change, and to no revision
	}
	everything := git.Range{Base: s.reader.repo.EmptyTree(), Head: s.treeish}
	all, err := s.reader.readBuiltIn(s.ctx, everything, []string{assetType})
	s.omit(all.Omissions...)
	for _, c := range all.Changes {
		set.Assets = append(set.Assets, c.New)
	}
	if err == nil && assetType == config.FileType {
		set.Key += " since " + s.since
		err = s.countChangedLines(set.Assets)
	}
	return set, err
}

// countChangedLines gives each file its length, and the lines that the change adds and
// removes, so that a file which the change leaves alone does not look edited.
func (s *Snapshot) countChangedLines(files []*asset.Asset) error {
	for _, file := range files {
		file.Definition = file.Definition.With("lines", file.Definition.Get("added"))
	}
	if s.since == "" {
		return nil
	}
	changed, err := s.reader.readBuiltIn(s.ctx, git.Range{Base: s.since, Head: s.treeish}, []string{config.FileType})
	counts := map[string]asset.Value{}
	for _, c := range changed.Changes {
		counts[c.Path] = c.After
	}
	for _, file := range files {
		for _, key := range []string{"added", "removed"} {
			file.Definition = file.Definition.With(key, cmp.Or(counts[file.Path].Get(key), asset.NewInt(0)))
		}
	}
	return err
}

// Excerpt returns the lines that define an asset. A binary or missing file has none.
func (s *Snapshot) Excerpt(assetType string, a *asset.Asset) (excerpt.Excerpt, error) {
	if a == nil || a.Path == "" {
		return excerpt.Excerpt{}, nil
	}
	file, err := s.sources.get(a.Path, func() (*excerpt.File, error) { return s.readSource(a.Path) })
	if err != nil {
		return excerpt.Excerpt{}, err
	}
	return file.Of(assetType, a), nil
}

func (s *Snapshot) readSource(path string) (*excerpt.File, error) {
	content, err := s.reader.repo.Blob(s.treeish+":"+path, syntax.MaxBytes)
	switch {
	case errors.Is(err, git.ErrTooLarge) && classify.Path(path) != classify.Media:
		return nil, fmt.Errorf("the source of %s is not read, because it is %w; leave it out with the rule's paths",
			path, syntax.ErrTooLarge)
	case err != nil && !errors.Is(err, git.ErrMissing) && !errors.Is(err, git.ErrTooLarge):
		return nil, err
	case classify.IsBinary(content):
		content = nil
	}
	return excerpt.NewFile(s.ctx, path, string(text.DecodeSource(content))), nil
}

// At returns the snapshot of another commit or tree.
func (s *Snapshot) At(treeish string) *Snapshot {
	if treeish == s.treeish {
		return s
	}
	return s.reader.At(s.ctx, treeish)
}
