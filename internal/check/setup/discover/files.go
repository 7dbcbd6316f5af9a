package discover

import (
	"bytes"
	"context"
	"errors"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// file is a file of the repository that may be JSON or YAML.
type file struct {
	path, id string
	// ignored files, such as tests and examples, are never catalogs.
	ignored bool
	// claimed files belong to a recognised format.
	claimed bool
	// Exactly one of document and err is set once the file has been read.
	document *asset.Document
	err      error
}

// manyTopics is how many folders side by side show that a catalog has one for each topic.
const manyTopics = 8

// exampleWords mark a folder, or a dotted part of a file's name, as made-up data.
var exampleWords = []string{
	"example", "examples", "sample", "samples", "fixture", "fixtures", "mock", "mocks",
	"demo", "demos", "testdata", "tests", "golden",
}

var (
	errNotJSON = errors.New("it is not JSON")
	// versionName matches a file that is named for a version, such as 1-0-0 or v1.2.
	versionName = text.LazyRegexp(`^v?\d+([-._]\d+)*$`)
)

// readFiles lists the files that may be catalogs, and parses those that are not ignored.
func (f *finder) readFiles(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, entry := range f.entries {
		if !entry.IsFile() || !isJSONOrYAML(entry.Path) && !mayBeJSON(entry.Path) {
			continue
		}
		candidate := &file{path: entry.Path, id: entry.ID, ignored: isIgnored(entry.Path)}
		f.files = append(f.files, candidate)
		if !candidate.ignored {
			group.Go(func() error {
				f.read(candidate)
				candidate.ignored = errors.Is(candidate.err, errNotJSON)
				return groupCtx.Err()
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	f.restoreMembers()
	return nil
}

// read parses a file on first use, and returns nil if it cannot be read.
func (f *finder) read(candidate *file) *asset.Document {
	if candidate.document != nil || candidate.err != nil {
		return candidate.document
	}
	content, err := f.repo.Blob(candidate.id, asset.MaxBytes)
	switch {
	case !isJSONOrYAML(candidate.path) && !startsAsObject(content):
		candidate.err = errNotJSON
	case errors.Is(err, git.ErrTooLarge):
		candidate.err = asset.TooLarge()
	case err != nil:
		candidate.err = err
	default:
		candidate.document, candidate.err = asset.Parse(content, asset.FormatOf(candidate.path, content))
	}
	return candidate.document
}

func startsAsObject(content []byte) bool {
	start := text.Decode(content[:min(len(content), 1024)])
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{"))
}

// restoreMembers takes back the files that were ignored for a name alone, such as an event
// called test_started or a topic called build, when they are like the files around them.
func (f *finder) restoreMembers() {
	inFolder := map[string][]*file{}
	// inTopics holds a file of each folder, under that folder's parent.
	inTopics := map[string][]*file{}
	for _, member := range f.unclaimed() {
		folder := path.Dir(member.path)
		if len(inFolder[folder]) == 0 {
			inTopics[path.Dir(folder)] = append(inTopics[path.Dir(folder)], member)
		}
		inFolder[folder] = append(inFolder[folder], member)
	}
	for _, candidate := range f.files {
		folder := path.Dir(candidate.path)
		if !candidate.ignored || folder == "." || isHidden(candidate.path) || hasExampleSuffix(candidate.path) {
			continue
		}
		peers := inFolder[folder]
		topics := inTopics[path.Dir(folder)]
		isTopic := len(topics) >= manyTopics-1 && path.Dir(folder) != "." && !isExampleFolder(path.Base(folder))
		if len(peers) == 0 && isTopic {
			peers = topics
		}
		if len(peers) > 0 && f.read(candidate) != nil && resemblesAny(candidate, peers) {
			candidate.ignored = false
		}
	}
}

// maxCompared bounds how many files another is compared with.
const maxCompared = 20

// resemblesAny reports whether a file has the shape of one of the first few others.
func resemblesAny(candidate *file, others []*file) bool {
	own := outline(candidate.document.Root())
	return slices.ContainsFunc(others[:min(len(others), maxCompared)], func(other *file) bool {
		return other != candidate && shareMost(own, outline(other.document.Root()))
	})
}

// outline returns the keys of a document or, if it is a collection, those of its objects.
func outline(root asset.Value) map[string]bool {
	objects, layout := objectsIn(root)
	if len(objects) == 0 || layout == inGroups {
		objects = []asset.Value{root}
	}
	return keysOf(objects)
}

func keysOf(objects []asset.Value) map[string]bool {
	keys := map[string]bool{}
	for _, object := range objects {
		for key := range object.Fields() {
			keys[key] = true
		}
	}
	return keys
}

// shareMost reports whether more than half of the first set's keys are in the second.
func shareMost(keys, known map[string]bool) bool {
	shared := 0
	for key := range keys {
		if known[key] {
			shared++
		}
	}
	return shared*2 > len(keys)
}

func isIgnored(file string) bool {
	kind := classify.Path(file)
	if kind == classify.Lock || kind == classify.Vendored || kind == classify.Generated || classify.IsCI(file) {
		return true
	}
	if isHidden(file) || isExample(file) {
		return true
	}
	// Folders named for specifications hold tests in code, but catalogs in data.
	if kind == classify.Test {
		unspecified := strings.NewReplacer("specs", "x", "spec", "x").Replace(file)
		return classify.Path(unspecified) == classify.Test
	}
	return false
}

func isHidden(file string) bool {
	return strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
}

func isExample(file string) bool {
	return slices.ContainsFunc(folders(file), isExampleFolder) || hasExampleSuffix(file) || isExampleWord(stem(file))
}

// hasExampleSuffix reports whether a file is named like events.example.yaml.
func hasExampleSuffix(file string) bool {
	suffix := strings.TrimPrefix(path.Ext(stem(file)), ".")
	return isExampleWord(suffix) || suffix == "test"
}

// isExampleFolder takes usage-example for one, but not the vendor com.example.
func isExampleFolder(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	return slices.ContainsFunc(words, isExampleWord)
}

func isExampleWord(word string) bool {
	return slices.Contains(exampleWords, strings.ToLower(word))
}

// folders lists the names of the folders above a file, the outermost first.
func folders(file string) []string {
	parts := strings.Split(file, "/")
	return parts[:len(parts)-1]
}

func isJSONOrYAML(file string) bool {
	return slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, strings.ToLower(path.Ext(file)))
}

// mayBeJSON reports whether a file has a name that schemas go by, which does not tell its format.
func mayBeJSON(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return slices.Contains([]string{"", ".schema", ".jsonschema", ".avsc"}, extension) || isNamedForVersion(file)
}

func isNamedForVersion(file string) bool {
	return versionName().MatchString(path.Base(file))
}

// extensions is the glob for the end of the names of a file and others of its format.
func extensions(file string) string {
	extension := path.Ext(file)
	switch {
	case extension == ".yaml", extension == ".yml":
		return ".{yaml,yml}"
	case isNamedForVersion(file):
		return "[0-9]"
	}
	return extension
}

func stem(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}
