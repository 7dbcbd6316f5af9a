package discover

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/protobuf"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// libraryPackages are the packages that projects copy so that their imports compile.
var libraryPackages = []string{
	"google", "grpc", "gogoproto", "validate", "buf.validate", "gnostic", "openapi.v3", "cosmos_proto", "scalapb",
}

// findProtobuf finds the project's own .proto files.
func (f *finder) findProtobuf(pack *config.Config) []Type {
	own, others := f.readProtos()
	if len(own) == 0 {
		return nil
	}
	excluded := globsWithout(others, own)
	var types []Type
	for _, packType := range pack.Types {
		// A file's folder is nothing to the encoding, so the glob follows it anywhere.
		source := *packType.Sources[0]
		source.Exclude = excluded
		found := Type{Name: packType.Name}
		found.add(&source, own)
		types = append(types, found)
	}
	return types
}

// readProtos tells the project's files from tests, examples and copies of other people's.
func (f *finder) readProtos() (own, others []*file) {
	var libraries []*file
	for _, entry := range f.entries {
		if !entry.IsFile() || path.Ext(entry.Path) != ".proto" {
			continue
		}
		proto := &file{path: entry.Path, id: entry.ID}
		if isIgnored(entry.Path) {
			others = append(others, proto)
			continue
		}
		content, err := f.repo.Blob(entry.ID, asset.MaxBytes)
		if err == nil {
			proto.document, err = protobuf.Parse(content)
		}
		switch {
		case err != nil:
			// Templates have this extension too.
			f.omit(entry.Path, "it cannot be read ("+err.Error()+")")
			others = append(others, proto)
		case isLibrary(proto):
			libraries = append(libraries, proto)
		default:
			own = append(own, proto)
		}
	}
	if len(own) == 0 {
		// Nothing imports them, so the repository is the library's own.
		return libraries, others
	}
	return own, append(others, libraries...)
}

func isLibrary(proto *file) bool {
	name := proto.document.Root().Get("package").Text() + "."
	return slices.ContainsFunc(libraryPackages, func(library string) bool { return strings.HasPrefix(name, library+".") })
}

// globsWithout covers the unwanted files by the highest folders that hold no wanted one.
func globsWithout(unwanted, wanted []*file) []string {
	holdsWanted := map[string]bool{".": true}
	for _, member := range wanted {
		for dir := path.Dir(member.path); dir != "."; dir = path.Dir(dir) {
			holdsWanted[dir] = true
		}
	}
	var globs []string
	for _, other := range unwanted {
		glob := EscapeGlob(other.path)
		for dir := path.Dir(other.path); !holdsWanted[dir]; dir = path.Dir(dir) {
			glob = EscapeGlob(dir) + "/**"
		}
		globs = append(globs, glob)
	}
	return slices.Compact(slices.Sorted(slices.Values(globs)))
}
