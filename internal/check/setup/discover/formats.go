package discover

import (
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// format is a kind of catalog that has a pack of rules.
type format struct {
	pack string
	// find claims the format's files, and returns their types. The pack's config
	// says how to read the format, so find works out only where its files are.
	find func(f *finder, pack *config.Config) []Type
}

// formats are tried in order, and a file belongs to the first that claims it.
// Each finder is in a file named format_PACK.go.
var formats = []format{
	{"openapi", (*finder).findOpenAPI},
	{"dbt", (*finder).findDBT},
	{"protobuf", (*finder).findProtobuf},
	{"glean", (*finder).findGlean},
	{"segment", (*finder).findSegment},
	{"jsonschema", (*finder).findJSONSchema},
}

func (f *finder) findFormats() error {
	for _, format := range formats {
		folder, _ := rule.Pack(format.pack)
		pack, err := config.Load(folder)
		if err != nil {
			return err
		}
		for _, found := range format.find(f, pack) {
			found.Pack = format.pack
			f.result.Types = append(f.result.Types, found)
		}
	}
	return nil
}

// claim returns the unclaimed files that pass a test, and keeps them from
// other formats.
func (f *finder) claim(test func(candidate *file, root asset.Value) bool) []*file {
	var files []*file
	for _, candidate := range f.unclaimed() {
		if test(candidate, candidate.document.Root()) {
			candidate.claimed = true
			files = append(files, candidate)
		}
	}
	return files
}

// copySource copies a pack's source without its files.
func copySource(original *asset.Source, scope string) *asset.Source {
	source := *original
	source.Files = nil
	source.Scope = template(scope)
	return &source
}
