package public

import (
	"cmp"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// family groups the languages whose files can share a module.
type family string

// The families with rules of their own. Any other is named after its language.
const (
	python     family = "Python"
	javaScript family = "JavaScript"
	rust       family = "Rust"
	golang     family = "Go"
	jvm        family = "Java"
	cFamily    family = "C"
	ruby       family = "Ruby"
)

func familyOf(file string) family {
	switch name := lang.Of(file).Name; name {
	case "TypeScript", "TSX":
		return javaScript
	case "Kotlin", "Scala":
		return jvm
	case "C++":
		return cFamily
	default:
		return family(name)
	}
}

// fileEndings turn a module's key into its file, in the families where each file is a module.
var fileEndings = map[family][]string{
	python: {".py", "/__init__.py", ".pyi", "/__init__.pyi"},
	rust:   {".rs", "/mod.rs", "/lib.rs"},
	javaScript: {
		".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts",
		"/index.ts", "/index.js", "/index.tsx", "/index.jsx", "/index.mts", "/index.mjs", "/index.cjs", "/index.d.ts",
	},
}

// moduleID is the same for a module on both sides of a change.
type moduleID struct {
	family family
	// key is a path without its ending, a folder or a declared namespace.
	key string
}

func moduleOf(file File) moduleID {
	id := moduleID{family: familyOf(file.Path)}
	switch lang.Of(file.Path).Modules.Unit {
	case lang.FolderUnit:
		id.key = path.Dir(file.Path)
	case lang.DeclaredUnit:
		id.key = file.Parsed.Package
	case lang.FileUnit:
		id.key = moduleKey(id.family, file.Path)
	case lang.NoUnit:
	}
	return id
}

func moduleKey(f family, file string) string {
	key := "/" + strings.TrimSuffix(file, path.Ext(file))
	for _, ending := range fileEndings[f] {
		if stem, found := strings.CutSuffix("/"+file, ending); found && len(stem) < len(key) {
			key = stem
		}
	}
	return path.Clean("." + key)
}

// canonical leaves out Python's src folder, which is no part of a module's name.
func (id moduleID) canonical() moduleID {
	if id.family == python {
		id.key = strings.Replace("/"+id.key, "/src/", "/", 1)[1:]
	}
	return id
}

// module holds the names that are imported together. Where it spans files, as a Go package
// does, it has only those that changed.
type module struct {
	moduleID
	top *entry
	// unread is the module's file, until something needs its names.
	unread *surface.File
	// unreadable says that its names are unknown.
	unreadable   bool
	listsExports bool
	isProgram    bool
}

// entry is a name in a module or class, or the top of a module.
type entry struct {
	syntax.Name
	file   string
	module *module
	parent *entry
	// overloads are all the definitions of the name.
	overloads []*syntax.Symbol
	members   map[string]*entry
	wildcards []*entry
	// submodules are apart because Rust lets a module and a function share a name.
	submodules map[string]*entry
	// inlineModules are the members that began as modules.
	inlineModules []*entry
	// aliases lists the members that stand for another name, by the last part of that name.
	aliases map[string][]*entry
	// heirs lists the members that inherit from a type, by its name.
	heirs map[string][]*entry

	// target is what an alias stands for, once followed is set.
	target   *entry
	followed bool
}

func newModule(id moduleID, file string) *module {
	m := &module{moduleID: id}
	m.top = &entry{Name: syntax.Name{Kind: syntax.Module, Visible: true}, file: file, module: m}
	return m
}

func (e *entry) shortName() string { return e.Name.Name }

func (e *entry) id() ID {
	if e.Owner == "" {
		return ID{e.file, e.shortName()}
	}
	return ID{e.file, e.Owner + "." + e.shortName()}
}

func (e *entry) isOffered() bool { return e.Visible && !e.Hidden }

// isExtension reports whether the entry only adds methods to a type that is defined elsewhere.
func (e *entry) isExtension() bool {
	if e.parent == nil || e.Kind != syntax.Module && e.Kind != syntax.Alias {
		return false
	}
	for _, member := range e.members {
		if member.Kind == syntax.Method {
			return true
		}
	}
	return false
}

// implementsTrait reports whether a Rust method has its name and signature from a trait.
func (e *entry) implementsTrait() bool {
	isMethod := e.module.family == rust && e.Kind == syntax.Method && e.parent.Kind != syntax.Interface
	return isMethod && e.Visible && !strings.HasPrefix(e.Symbol.Signature, "pub")
}

func (e *entry) sortedMembers() []*entry {
	return sorted(e.members)
}

func sorted(entries map[string]*entry) []*entry {
	return slices.SortedFunc(maps.Values(entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.shortName(), b.shortName()))
	})
}

// add puts a file's names into the module, and returns their entries.
func (m *module) add(file File) map[ID]*entry {
	m.listsExports = m.listsExports || file.Parsed.ListsExports
	m.isProgram = m.isProgram || m.family == golang && file.Parsed.Package == "main"
	added := map[ID]*entry{}
	for _, name := range file.Parsed.Names {
		if m.family == python && isPythonReexport(file, name) {
			name.Visible = true
		}
		owner := m.top
		for part := range strings.SplitSeq(name.Owner, ".") {
			if part != "" {
				owner = owner.declare(file.Path, m.impliedOwner(owner, part))
			}
		}
		declared := owner.declare(file.Path, name)
		added[ID{file.Path, declared.id().Name}] = declared
	}
	return added
}

// impliedOwner stands for a type whose methods are in one file and whose definition is in another.
func (m *module) impliedOwner(outer *entry, name string) syntax.Name {
	implied := syntax.Name{Name: name, Kind: syntax.Module}
	if outer.parent != nil {
		implied.Owner = outer.id().Name
	}
	implied.Visible = m.family == golang && token.IsExported(name) || m.family == cFamily
	return implied
}

// declare merges a name into the members. A definition wins over an alias or a variable.
func (e *entry) declare(file string, name syntax.Name) *entry {
	declared := &entry{Name: name, file: file, module: e.module, parent: e}
	if name.Name == syntax.Wildcard {
		e.wildcards = append(e.wildcards, declared)
		return declared
	}
	if e.module.family == rust && name.From != "" {
		put(&e.submodules, name.Name, declared)
		return declared
	}
	known := e.members[name.Name]
	if known != nil && e.module.family == ruby {
		// A class that is opened again keeps its base, whichever file is read first.
		if len(known.Bases) == 0 {
			known.Bases = name.Bases
		}
		name.Bases = known.Bases
	}
	switch {
	case known == nil:
		known = declared
		put(&e.members, name.Name, known)
		if name.Kind == syntax.Module {
			e.inlineModules = append(e.inlineModules, known)
		}
	case name.Kind == syntax.Module && known.Kind != syntax.Module:
	case name.Kind == syntax.Module:
		known.Visible = known.Visible || name.Visible
		known.Hidden = known.Hidden || name.Hidden
	case known.Kind == syntax.Module:
		known.Name, known.file = name, file
	default:
		name.Visible = name.Visible || known.Visible
		name.Hidden = name.Hidden && known.Hidden
		if known.Symbol == nil && name.Symbol != nil {
			known.Name, known.file = name, file
		}
		known.Visible, known.Hidden = name.Visible, name.Hidden
	}
	if name.Symbol != nil {
		known.overloads = append(known.overloads, name.Symbol)
	}
	if name.Kind == syntax.Alias {
		put(&e.aliases, lastPart(name.Target), append(e.aliases[lastPart(name.Target)], known))
	}
	for _, base := range name.Bases {
		put(&e.heirs, lastPart(base), append(e.heirs[lastPart(base)], known))
	}
	return known
}

func put[V any](table *map[string]V, key string, value V) {
	if *table == nil {
		*table = map[string]V{}
	}
	(*table)[key] = value
}

func lastPart(dotted string) string {
	return dotted[strings.LastIndexByte(dotted, '.')+1:]
}
