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
	// maxDistantBytes is the largest file that is opened though no catalog is near it.
	maxDistantBytes = 1 << 20
)

// unreadSearch looks among a change's files for assets that no source reads.
type unreadSearch struct {
	*Bundle
	reader *Reader
	// edited is the config as the change leaves it.
	edited   *config.Config
	catalogs []*catalogSource
	// removed holds the ids of the files that the change takes from their paths.
	removed map[string]bool
	// gone holds the path and name of each removed asset.
	gone    map[[2]string]bool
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
	changes, err := reader.repo.Changes(b.Base.treeish, b.Head.treeish)
	if err != nil {
		return nil, nil, err
	}
	s := &unreadSearch{Bundle: b, reader: reader, edited: edited, removed: map[string]bool{}}
	s.isAudit = b.Base.treeish == reader.repo.EmptyTree()
	s.gone = map[[2]string]bool{}
	for i := range b.Changes {
		if b.Changes[i].New == nil {
			s.gone[[2]string{b.Changes[i].Path, b.Changes[i].Name}] = true
		}
	}
	for _, ch := range changes {
		if ch.New.Path == "" {
			s.removed[ch.Old.ID] = true
		}
	}
	changes = slices.DeleteFunc(changes, func(ch git.Change) bool {
		return ch.New.Path == "" || s.isAccountedFor(ch.New.Path)
	})
	if len(changes) == 0 {
		return nil, nil, nil
	}
	links, err := s.linksTo(changes)
	if err := errors.Join(err, s.findCatalogs()); err != nil {
		return nil, nil, err
	}
	for _, ch := range slices.Concat(changes, links) {
		if err := s.inspect(ch); err != nil {
			return nil, nil, fmt.Errorf("reading %s: %w", ch.New.Path, err)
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
				isNews := !c.folders[folder] || len(samples) < maxSampleFiles
				if isNews && file.IsFile() && source.Covers(file.Path) {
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

func (s *unreadSearch) learn(source *asset.Source, samples []git.Entry) *asset.Shape {
	shape := asset.NewShape(source)
	for _, file := range samples[:min(len(samples), maxSampleFiles)] {
		// A broken sample is reported by the check that needs it.
		if document, err := s.reader.document(keyOf(file, source), s.reader.content); err == nil {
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

func (s *unreadSearch) inspect(ch git.Change) error {
	switch ch.New.Mode {
	case git.ModeSubmodule:
		s.noteClosedFolder(ch.New.Path, "a submodule, whose files are not read")
		return nil
	case git.ModeSymlink:
		return s.inspectLink(ch.New)
	}
	return s.inspectFile(ch.Old, ch.New)
}

func (s *unreadSearch) inspectFile(old, file git.Entry) error {
	for _, c := range s.candidates(file.Path) {
		if !c.Covers(file.Path) && !mayHoldAssets(file.Path) {
			continue
		}
		isAmong := c.surrounds(file.Path)
		if !isAmong && (s.isAudit || old.Path != "" || isSetApart(file.Path)) {
			continue
		}
		hidden, err := s.hiddenAssets(c, file, isAmong)
		if err != nil {
			return err
		}
		if len(hidden) == 0 {
			continue
		}
		message := c.explain(file.Path, hidden)
		if !isAmong {
			s.omissions = append(s.omissions, report.Omission{Subject: file.Path, Reason: message})
			return nil
		}
		existing := s.removed[file.ID]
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

// hiddenAssets returns what looks like c's assets in a file, and is not read.
func (s *unreadSearch) hiddenAssets(c *catalogSource, file git.Entry, isAmong bool) ([]asset.Asset, error) {
	document, err := s.parse(c, file, isAmong)
	if document == nil {
		return nil, err
	}
	readers, isRead, err := s.readersOf(file, document)
	if err != nil {
		return nil, err
	}
	var hidden []asset.Asset
	if !isRead && !c.Covers(file.Path) {
		hidden = c.shape().Selected(file.Path, document, c.coversRespelt(file.Path))
	}
	if len(hidden) == 0 && isAmong && (!isRead || c.Covers(file.Path)) {
		hidden = c.UnderMisspeltKeys(file.Path, document, readers, c.shape)
	}
	if len(hidden) == 0 && isAmong && !isRead {
		hidden = c.shape().Misplaced(file.Path, document)
	}
	// Rules have seen these go, and the file may keep a record of them.
	hidden = slices.DeleteFunc(hidden, func(a asset.Asset) bool { return s.gone[[2]string{a.Path, a.Name}] })
	return s.withoutCopies(c.assetType, hidden)
}

// parse returns nil for a file that is no JSON or YAML.
func (s *unreadSearch) parse(c *catalogSource, file git.Entry, isAmong bool) (*asset.Document, error) {
	if !isAmong {
		_, err := s.reader.repo.Blob(file.ID, maxDistantBytes)
		if errors.Is(err, git.ErrTooLarge) {
			return nil, nil
		}
	}
	source := c.Source
	if !c.Covers(file.Path) {
		source = &asset.Source{}
	}
	document, err := s.reader.document(keyOf(file, source), s.reader.content)
	if _, broken := errors.AsType[*asset.SyntaxError](err); broken {
		return nil, nil
	}
	return document, err
}

// readersOf returns the sources that cover a file, with those of the types that
// the change introduces, and whether any selects something in it.
func (s *unreadSearch) readersOf(file git.Entry, document *asset.Document) ([]*asset.Source, bool, error) {
	var readers []*asset.Source
	isRead := false
	for _, assetType := range s.Config.Types {
		covering := sourcesCovering(assetType, file.Path)
		if len(covering) == 0 {
			continue
		}
		found, err := s.reader.extract(assetType.Name, file)
		if err != nil {
			return nil, false, err
		}
		readers = append(readers, covering...)
		isRead = isRead || len(found.assets)+len(found.unnamed) > 0
	}
	for _, assetType := range s.edited.Types {
		if s.Config.Sources(assetType.Name) != nil {
			continue
		}
		for _, source := range sourcesCovering(assetType, file.Path) {
			assets, _ := source.Extract(file.Path, document)
			readers = append(readers, source)
			isRead = isRead || len(assets) > 0
		}
	}
	return readers, isRead, nil
}

func sourcesCovering(assetType config.Type, file string) []*asset.Source {
	return slices.DeleteFunc(slices.Clone(assetType.Sources), func(s *asset.Source) bool { return !s.Covers(file) })
}

// withoutCopies drops the assets that are also in a file that is read, as in a
// JSON export of a YAML catalog.
func (s *unreadSearch) withoutCopies(assetType string, hidden []asset.Asset) ([]asset.Asset, error) {
	if len(hidden) == 0 {
		return nil, nil
	}
	all, err := s.Head.Assets(assetType)
	if err != nil {
		return nil, err
	}
	byName := map[string][]*asset.Asset{}
	for _, a := range hidden {
		byName[a.Name] = nil
	}
	for _, a := range all.Assets {
		if _, wanted := byName[a.Name]; wanted {
			byName[a.Name] = append(byName[a.Name], a)
		}
	}
	return slices.DeleteFunc(hidden, func(a asset.Asset) bool {
		isOriginal := func(read *asset.Asset) bool { return read.Definition.Equal(a.Definition) }
		return slices.ContainsFunc(byName[a.Name], isOriginal)
	}), nil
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
	return fmt.Sprintf("no rule can see %s here (%s), since %s, or list the file under files or exclude in %s/%s",
		text.Count(len(hidden), c.assetType+" asset"), text.ListSome(names, 3), cause, config.Dir, config.ConfigFile)
}

func (s *unreadSearch) report(c *catalogSource, file string, line int, message string, existing bool) {
	s.problems = append(s.problems, change.Problem{
		Kind: change.HiddenAssets, Type: config.FileType, Name: file, Field: c.assetType,
		Path: file, Line: line, Message: message, Existing: existing,
	})
}
