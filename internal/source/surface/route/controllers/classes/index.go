package classes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// maxAncestors bounds the classes and interfaces that one class inherits from.
const maxAncestors = 64

// libraryBase matches what is not worth a search: ASP.NET's own base classes, and C#'s
// interfaces, from which a controller inherits no attributes.
var libraryBase = text.LazyRegexp(`^(Controller|ControllerBase|ApiController|PageModel|(Route|Http\w+|)Attribute|` +
	`I[A-Z][a-z]\w*)$`)

// Index finds classes across the files of one revision, and reads only those it is asked for.
type Index struct {
	parse  func(path string) syntax.Node
	search func(words []string) []string
	files  map[string]*File
	// byName holds paths by file name, without its extension. It is made on first use.
	byName   map[string][]string
	searches map[string][]string
	lineages map[*Class]knownLineage
}

type knownLineage struct {
	classes []*Class
	missing []string
}

// NewIndex returns an index. search lists the source files that hold any of the words, or
// all of them if there are none.
func NewIndex(parse func(path string) syntax.Node, search func(words []string) []string) *Index {
	return &Index{
		parse:    parse,
		search:   search,
		files:    map[string]*File{},
		searches: map[string][]string{},
		lineages: map[*Class]knownLineage{},
	}
}

// File returns what a file declares, which is nothing if there is no such file.
func (x *Index) File(path string) *File {
	if x.files[path] == nil {
		x.files[path] = Read(path, x.parse(path))
	}
	return x.files[path]
}

// FindByFileName returns the class that a name means inside another class, if it is in the
// same file or in one that is named after it. Otherwise it returns nil.
func (x *Index) FindByFileName(name string, from *Class) *Class {
	for scope := from; scope != nil; scope = scope.outer {
		if class := scope.nested[name]; class != nil {
			return class
		}
	}
	for _, imported := range from.File.imports {
		parts := strings.Split(imported, ".")
		if len(parts) > 1 && parts[len(parts)-1] == name {
			// The import may be of a nested class.
			outer := x.named(parts[len(parts)-2])
			if class := x.pick(name, slices.Concat(x.named(name), outer), from, nil); class != nil {
				return class
			}
		}
	}
	return x.pick(name, x.named(name), from, nil)
}

// Find is FindByFileName, but also searches the repository where the language lets a class
// be in a file of any name.
func (x *Index) Find(name string, from *Class) *Class {
	if class := x.FindByFileName(name, from); class != nil {
		return class
	}
	return x.pick(name, x.declaring(name, from), from, nil)
}

func (x *Index) declaring(name string, from *Class) []string {
	if path.Ext(from.File.Path) == ".java" || libraryBase().MatchString(name) {
		return nil
	}
	return x.holding("class "+name, "object "+name, "interface "+name)
}

func (x *Index) holding(words ...string) []string {
	if _, known := x.searches[words[0]]; !known {
		x.searches[words[0]] = x.search(words)
	}
	return x.searches[words[0]]
}

func (x *Index) named(name string) []string {
	if x.byName == nil {
		x.byName = map[string][]string{}
		for _, file := range x.search(nil) {
			stem, _, _ := strings.Cut(path.Base(file), ".")
			x.byName[stem] = append(x.byName[stem], file)
		}
	}
	return x.byName[name]
}

// pick prefers a class in a package that is imported, and then the nearest.
func (x *Index) pick(name string, paths []string, from, except *Class) *Class {
	imported := func(file string) int {
		dotted := strings.ReplaceAll(path.Dir(file), "/", ".")
		return len(slices.DeleteFunc(slices.Clone(from.File.imports), func(imported string) bool {
			return !strings.HasSuffix(dotted, strings.TrimSuffix(imported, "."+name))
		}))
	}
	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(imported(b)-imported(a), SharedFolders(b, from.File.Path)-SharedFolders(a, from.File.Path))
	})
	for _, file := range paths {
		for _, class := range x.File(file).Classes {
			if class.Name == name && class != except {
				return class
			}
		}
	}
	return nil
}

// SharedFolders counts the folders at the start of two paths that are the same.
func SharedFolders(a, b string) int {
	count := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

// Lineage returns a class and then what it inherits from, nearest first. The other parts of
// a partial class come before its parents. missing names those that are not in the repository.
func (x *Index) Lineage(class *Class) (lineage []*Class, missing []string) {
	if known, found := x.lineages[class]; found {
		return slices.Clone(known.classes), known.missing
	}
	lineage = []*Class{class}
	add := func(found *Class) {
		if !slices.Contains(lineage, found) && len(lineage) < maxAncestors {
			lineage = append(lineage, found)
		}
	}
	for i := 0; i < len(lineage); i++ {
		current := lineage[i]
		for _, part := range x.parts(current) {
			add(part)
		}
		for _, name := range current.BaseNames {
			base := x.Find(name, current)
			if base == current {
				// C# tells classes of one name apart by their type parameters.
				base = x.pick(name, append(x.named(name), current.File.Path), current, current)
			}
			if base == nil {
				missing = append(missing, name)
				continue
			}
			add(base)
		}
	}
	x.lineages[class] = knownLineage{lineage, missing}
	return slices.Clone(lineage), missing
}

// parts returns the declarations of a partial class that are in its folder and named after it.
func (x *Index) parts(class *Class) []*Class {
	if !class.Is("partial") {
		return nil
	}
	var parts []*Class
	for _, file := range x.named(class.Name) {
		if path.Dir(file) != path.Dir(class.File.Path) {
			continue
		}
		if part := x.File(file).Top.nested[class.Name]; part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}
