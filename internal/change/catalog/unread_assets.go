package catalog

import (
	"errors"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// hiddenAssets returns what looks like c's assets in a file, and is not read. isNearby
// says that the file is near c's own, where weaker evidence will do.
func (s *unreadSearch) hiddenAssets(c *catalogSource, file git.Entry, isNearby bool) ([]asset.Asset, error) {
	document, err := s.parse(c, file, isNearby)
	if document == nil {
		return nil, err
	}
	readers, isRead, err := s.readersOf(file, document)
	if err != nil {
		return nil, err
	}
	var hidden []asset.Asset
	if !isRead && !c.Covers(file.Path) {
		hidden = c.shape().Selected(file.Path, document, c.coversOtherSpelling(file.Path))
	}
	if len(hidden) == 0 && isNearby && (!isRead || c.Covers(file.Path)) {
		hidden = c.UnderMisspeltKeys(file.Path, document, readers, c.shape)
	}
	if len(hidden) == 0 && isNearby && !isRead {
		hidden = c.shape().Misplaced(file.Path, document)
	}
	// The removal of these is reported already. The file may only keep a record of them.
	hidden = slices.DeleteFunc(hidden, func(a asset.Asset) bool { return s.removedAssets[[2]string{a.Path, a.Name}] })
	return s.withoutCopies(c.assetType, hidden)
}

// parse returns nil for a file that is no JSON or YAML.
func (s *unreadSearch) parse(c *catalogSource, file git.Entry, isNearby bool) (*asset.Document, error) {
	if !isNearby {
		_, err := s.reader.repo.Blob(file.ID, maxDistantBytes)
		if errors.Is(err, git.ErrTooLarge) {
			return nil, nil
		}
	}
	source := c.Source
	if !c.Covers(file.Path) {
		source = &asset.Source{}
	}
	document, err := s.reader.document(documentKeyOf(file, source), s.reader.content)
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
