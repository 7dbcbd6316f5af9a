package catalog

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

const (
	// maxSampleFiles is how many of a source's files show what its assets look like.
	maxSampleFiles = 20
	// maxDistantBytes is the largest file that is opened when it is not near a catalog.
	maxDistantBytes = 1 << 20
)

// unreadSearch looks among a change's files for assets that no source reads.
type unreadSearch struct {
	*Bundle
	reader *Reader
	// edited is the config as the change leaves it.
	edited   *config.Config
	catalogs []*catalogSource
	// removedIDs holds the blob ids of the files that the change removes or moves.
	removedIDs map[string]bool
	// removedAssets holds the path and name of each removed asset.
	removedAssets map[[2]string]bool
	// isAudit is true when the base is empty, so that every file is new.
	isAudit bool

	problems  []change.Problem
	omissions []report.Omission
}

// catalogSource is one source, with where its files are and what they hold.
type catalogSource struct {
	*asset.Source
	assetType string
	folders   map[string]bool
	shape     func() *asset.Shape
}

// Unread finds the assets that a change adds where the config does not read
// them. Those among a catalog's files are problems, and those elsewhere are
// omissions. edited is the config as the change leaves it.
func (b *Bundle) Unread(edited *config.Config) ([]change.Problem, []report.Omission, error) {
	if len(b.Config.Types) == 0 {
		return nil, nil, nil
	}
	reader := b.Head.reader
	changes, err := b.Files()
	if err != nil {
		return nil, nil, err
	}
	s := &unreadSearch{Bundle: b, reader: reader, edited: edited, removedIDs: map[string]bool{}}
	s.isAudit = b.Base.treeish == reader.repo.EmptyTree()
	s.removedAssets = map[[2]string]bool{}
	for i := range b.Changes {
		if b.Changes[i].New == nil {
			s.removedAssets[[2]string{b.Changes[i].Path, b.Changes[i].Name}] = true
		}
	}
	for _, c := range changes {
		if c.New.Path == "" {
			s.removedIDs[c.Old.ID] = true
		}
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(c git.Change) bool {
		return c.New.Path == "" || s.isAccountedFor(c.New.Path)
	})
	if len(changes) == 0 {
		return nil, nil, nil
	}
	links, err := s.linksTo(changes)
	if err := errors.Join(err, s.findCatalogs()); err != nil {
		return nil, nil, err
	}
	for _, c := range slices.Concat(changes, links) {
		if err := s.inspect(c); err != nil {
			return nil, nil, fmt.Errorf("reading %s: %w", c.New.Path, err)
		}
	}
	return s.problems, s.omissions, nil
}

func (s *unreadSearch) findCatalogs() error {
	before, beforeErr := s.Base.files()
	after, afterErr := s.Head.files()
	files := slices.Concat(before, after)
	for _, assetType := range s.Config.Types {
		for _, source := range assetType.Sources {
			c := &catalogSource{Source: source, assetType: assetType.Name, folders: map[string]bool{}}
			var samples []git.Entry
			for _, file := range files {
				folder := path.Dir(file.Path)
				wanted := !c.folders[folder] || len(samples) < maxSampleFiles
				if wanted && file.IsFile() && source.Covers(file.Path) {
					c.folders[folder] = true
					samples = append(samples, file)
				}
			}
			c.shape = sync.OnceValue(func() *asset.Shape { return s.learn(source, samples) })
			s.catalogs = append(s.catalogs, c)
		}
	}
	return errors.Join(beforeErr, afterErr)
}

// learn works out what a source's assets look like from some of its files.
func (s *unreadSearch) learn(source *asset.Source, samples []git.Entry) *asset.Shape {
	shape := asset.NewShape(source)
	for _, file := range samples[:min(len(samples), maxSampleFiles)] {
		// A broken sample is reported by the check that needs it.
		if document, err := s.reader.document(documentKeyOf(file, source), s.reader.content); err == nil {
			shape.Learn(document)
		}
	}
	return shape
}

// isAccountedFor reports whether the config says what the file is, or the
// comparison has reported it.
func (s *unreadSearch) isAccountedFor(file string) bool {
	if strings.HasPrefix(file, config.Dir+"/") || s.Config.Retired[file] {
		return true
	}
	isList := func(list config.List) bool { return list.File == file }
	if slices.ContainsFunc(s.Config.Lists, isList) || slices.ContainsFunc(s.edited.Lists, isList) {
		return true
	}
	return slices.ContainsFunc(s.Problems, func(p change.Problem) bool {
		return p.Path == file && (p.Kind == change.HiddenAssets || p.Kind == change.ParseError)
	})
}

// candidates are the sources that do not leave out the path on purpose.
func (s *unreadSearch) candidates(file string) []*catalogSource {
	excludes := func(source *asset.Source) bool { return source.Excludes(file) }
	return slices.DeleteFunc(slices.Clone(s.catalogs), func(c *catalogSource) bool {
		return c.Only != nil || excludes(c.Source) || slices.ContainsFunc(s.edited.Sources(c.assetType), excludes)
	})
}

func (s *unreadSearch) inspect(c git.Change) error {
	switch c.New.Mode {
	case git.ModeSubmodule:
		s.noteOpaquePath(c.New.Path, "a submodule, whose files are not read")
		return nil
	case git.ModeSymlink:
		return s.inspectLink(c.New)
	}
	return s.inspectFile(c.Old, c.New)
}

// inspectFile reports the first source whose assets seem to be in the file, unread.
// Far from the catalog, only new files are opened.
func (s *unreadSearch) inspectFile(old, file git.Entry) error {
	for _, c := range s.candidates(file.Path) {
		if !c.Covers(file.Path) && !mayHoldAssets(file.Path) {
			continue
		}
		isNearby := c.isNearCatalog(file.Path)
		if !isNearby && (s.isAudit || old.Path != "" || isAuxiliary(file.Path)) {
			continue
		}
		if isNearby {
			reported, err := s.reportIfUnreadable(c, old, file)
			if reported || err != nil {
				return err
			}
		}
		hidden, err := s.hiddenAssets(c, file, isNearby)
		if err != nil {
			return err
		}
		if len(hidden) == 0 {
			continue
		}
		message := c.explain(file.Path, hidden)
		if !isNearby {
			s.omissions = append(s.omissions, report.Omission{Subject: file.Path, Reason: message})
			return nil
		}
		existing := s.removedIDs[file.ID]
		if old.IsFile() {
			earlier, err := s.hiddenAssets(c, old, true)
			if err != nil {
				return err
			}
			existing = hasAllNames(earlier, hidden)
		}
		s.report(c, file.Path, hidden[0].Line, message, existing)
		return nil
	}
	return nil
}

func hasAllNames(earlier, current []asset.Asset) bool {
	known := map[string]bool{}
	for _, a := range earlier {
		known[a.Name] = true
	}
	return !slices.ContainsFunc(current, func(a asset.Asset) bool { return !known[a.Name] })
}

func (c *catalogSource) explain(file string, hidden []asset.Asset) string {
	names := make([]string, len(hidden))
	for i, a := range hidden {
		names[i] = a.Name
	}
	cause := fmt.Sprintf("%s does not select them; correct the keys above them", c.Select)
	if !c.Covers(file) {
		cause = fmt.Sprintf("%s does not match the file; rename or move it", text.ListSome(c.Files, 3))
	}
	return fmt.Sprintf("no rule can see %s here (%s), since %s, or list the file under files or exclude in %s",
		text.Count(len(hidden), c.assetType+" asset"), text.ListSome(names, 3), cause, configPath)
}

func (s *unreadSearch) report(c *catalogSource, file string, line int, message string, existing bool) {
	s.problems = append(s.problems, change.Problem{
		Kind: change.HiddenAssets, Type: config.FileType, Name: file, Field: c.assetType,
		Path: file, Line: line, Message: message, Existing: existing,
	})
}
