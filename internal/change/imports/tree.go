// Package imports says which file or folder of a repository an import names.
package imports

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// Store is the repository at one revision. What cannot be read is empty.
type Store interface {
	// Read returns a file's content.
	Read(file string) []byte
	// List returns the names in a folder. The top folder is ".".
	List(dir string) (files, folders []string)
	// Paths lists every file. It is called only when nearby folders give no answer.
	Paths() []string
}

// Target is a file or a folder of the repository.
type Target struct {
	Path     string
	IsFolder bool
	// IsMissing marks a relative path at which there is no file, such as one that a build makes.
	IsMissing bool
}

// Folder is the target, or the folder that holds it.
func (t Target) Folder() string {
	if t.IsFolder {
		return t.Path
	}
	return path.Dir(t.Path)
}

// Resolver follows imports. It reads a folder or a config file once.
type Resolver struct {
	store   Store
	folders map[string]*folder
	goMods  map[string]string
	aliases map[aliasFile]*aliases
	// byStem holds every source file by its name without the extension, and by its
	// folder's name and a slash. It is filled on first use.
	byStem map[string][]string
}

// folder holds the names in one folder. subfolders and stems are keyed in lower case,
// since a namespace and its folder often differ in case.
type folder struct {
	// files is false for a file that only the other side of a change has.
	files      map[string]bool
	subfolders map[string]string
	// stems holds the source files by their names without extensions.
	stems  map[string][]string
	listed bool
}

// NewResolver returns a resolver for the files of a store.
func NewResolver(store Store) *Resolver {
	return &Resolver{
		store:   store,
		folders: map[string]*folder{},
		goMods:  map[string]string{},
		aliases: map[aliasFile]*aliases{},
	}
}

// AddFile makes a path known that the store may lack, such as one that a change removes.
// Where an import could mean either of two files, one that exists wins.
func (r *Resolver) AddFile(file string, exists bool) {
	if !fs.ValidPath(file) || file == "." {
		return
	}
	r.knownFolder(path.Dir(file)).addFile(path.Base(file), exists)
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		r.knownFolder(path.Dir(dir)).addFolder(path.Base(dir))
	}
}

// Files lists the names of the files in a folder, sorted.
func (r *Resolver) Files(dir string) []string {
	return slices.Sorted(maps.Keys(r.folder(dir).files))
}

func (f *folder) addFolder(name string) {
	f.subfolders[strings.ToLower(name)] = name
}

func (f *folder) addFile(name string, exists bool) {
	existed, known := f.files[name]
	f.files[name] = exists || existed
	if !known && syntax.Supported(name) {
		key := strings.ToLower(stem(name))
		f.stems[key] = append(f.stems[key], name)
	}
}

func (f *folder) has(name string) bool {
	_, known := f.files[name]
	return known
}

// find returns the file that an importer means by a name, which may lack its extension.
func (f *folder) find(name, importer string) string {
	if f.has(name) && path.Ext(name) != "" {
		return name
	}
	candidates := f.stems[strings.ToLower(name)]
	if len(candidates) == 0 && syntax.Supported(name) {
		// TypeScript imports a.ts as "a.js".
		candidates = f.stems[strings.ToLower(stem(name))]
	}
	if len(candidates) == 0 {
		return ""
	}
	rank := func(candidate string) int {
		points := 0
		if f.files[candidate] {
			points += 4
		}
		if stem(candidate) == name {
			points += 2
		}
		if path.Ext(candidate) == path.Ext(importer) {
			points++
		}
		return points
	}
	sorted := slices.Sorted(slices.Values(candidates))
	return slices.MaxFunc(sorted, func(a, b string) int { return rank(a) - rank(b) })
}

func stem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

// knownFolder returns what is known of a folder so far, without asking the store.
func (r *Resolver) knownFolder(dir string) *folder {
	if r.folders[dir] == nil {
		r.folders[dir] = &folder{
			files:      map[string]bool{},
			subfolders: map[string]string{},
			stems:      map[string][]string{},
		}
	}
	return r.folders[dir]
}

func (r *Resolver) folder(dir string) *folder {
	f := r.knownFolder(dir)
	if !f.listed && fs.ValidPath(dir) {
		files, folders := r.store.List(dir)
		for _, name := range files {
			f.addFile(name, true)
		}
		for _, name := range folders {
			f.addFolder(name)
		}
	}
	f.listed = true
	return f
}

// fromRoots follows segments from the first root that has them.
func (r *Resolver) fromRoots(importer string, roots, segments []string) []Target {
	if len(segments) == 0 {
		return nil
	}
	for _, root := range roots {
		if found := r.descend(importer, root, segments); found != nil {
			return found
		}
	}
	return nil
}

// descend follows segments down from dir until they end or name a file.
func (r *Resolver) descend(importer, dir string, segments []string) []Target {
	for len(segments) > 0 && segments[0] != "*" {
		here := r.folder(dir)
		file := here.find(segments[0], importer)
		subfolder, used := here.subfolder(segments)
		if file != "" && (subfolder == "" || len(segments) == 1) {
			return []Target{{Path: path.Join(dir, file)}}
		}
		if subfolder == "" {
			return nil
		}
		// Rust keeps a module in db.rs, and its submodules in db/.
		if file != "" && !r.folder(path.Join(dir, subfolder)).leadsOn(segments[used:], importer) {
			return []Target{{Path: path.Join(dir, file)}}
		}
		dir = path.Join(dir, subfolder)
		segments = segments[used:]
	}
	if len(segments) == 0 && len(r.folder(dir).stems) == 0 {
		return nil
	}
	return []Target{r.entryPoint(importer, dir)}
}

func (f *folder) leadsOn(segments []string, importer string) bool {
	if len(segments) == 0 {
		return true
	}
	subfolder, _ := f.subfolder(segments)
	return subfolder != "" || f.find(segments[0], importer) != ""
}

// subfolder finds the folder that the first segments name. One may take several, as the
// project Shop.Data does.
func (f *folder) subfolder(segments []string) (name string, used int) {
	const maxJoined = 5
	for used = min(len(segments), maxJoined); used > 0; used-- {
		if name = f.subfolders[strings.ToLower(strings.Join(segments[:used], "."))]; name != "" {
			return name, used
		}
	}
	return "", 0
}

// ancestors lists dir and the folders above it, nearest first.
func ancestors(dir string) []string {
	all := []string{dir}
	for ; path.Dir(dir) != dir; dir = path.Dir(dir) {
		all = append(all, path.Dir(dir))
	}
	return all
}
