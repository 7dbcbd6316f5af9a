package public

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// importPath is one way for other code to reach a name.
type importPath struct {
	root  moduleID
	names []string
	// toHeir says that the path leads to a class which inherits the members of the one in question.
	toHeir bool
}

// module names the module that the path ends in.
func (p importPath) module() string {
	return cmp.Or(path.Join(p.root.canonical().key, path.Join(p.names[:len(p.names)-1]...)), ".")
}

// ownPath reaches an entry in the module that has it.
func ownPath(e *entry) importPath {
	own := importPath{root: e.module.moduleID}
	for ; e.parent != nil; e = e.parent {
		own.names = append(own.names, e.shortName())
	}
	slices.Reverse(own.names)
	return own
}

// at returns what a path leads to, and whether that is offered to other code.
func (s *side) at(p importPath) (found *entry, offered bool) {
	m := s.module(p.root)
	if m == nil {
		return nil, false
	}
	return s.walk(m.top, p.names)
}

// isModuleLevel reports whether an entry is imported by its own name, and not as a member.
func isModuleLevel(e *entry) bool {
	return e.parent.parent == nil || isInlineModule(e.parent)
}

func isInlineModule(e *entry) bool {
	return e.module.family == rust && e.Kind == syntax.Module && !e.isExtension()
}

func (s *side) isPublished(e *entry) bool {
	if e == nil {
		return false
	}
	if isModuleLevel(e) {
		return slices.ContainsFunc(s.publicPaths(e), func(p importPath) bool { return !p.toHeir })
	}
	owner := e.parent
	if owner.module.family == rust {
		owner = s.resolve(owner)
	}
	if !e.isOffered() || owner.parent == nil {
		return false
	}
	return s.isPublished(owner) || isModuleLevel(owner) && len(s.publicPaths(owner)) > 0
}

// publicPaths returns the ways in which code outside the repository reaches a name of a module.
func (s *side) publicPaths(e *entry) []importPath {
	if known, found := s.paths[e]; found {
		return known
	}
	s.paths[e] = nil
	if e.Hidden || e.module.isProgram || !s.mayPublish(e.file) {
		return nil
	}
	var paths []importPath
	for _, root := range s.rootsFor(e) {
		for _, names := range s.namesIn(root.top, e, visited{}) {
			paths = append(paths, importPath{root: root.moduleID, names: names})
		}
	}
	if len(paths) == 0 {
		for _, heir := range e.parent.heirs[e.shortName()] {
			for _, p := range s.publicPaths(heir) {
				p.toHeir = true
				paths = append(paths, p)
			}
		}
	}
	s.paths[e] = paths
	return paths
}

// rootsFor lists the modules that users import, and that may offer the entry.
func (s *side) rootsFor(e *entry) []*module {
	if e.module.family == python {
		return slices.DeleteFunc(s.pythonRoots(e), func(m *module) bool { return !s.mayPublish(m.top.file) })
	}
	p := s.projectOf(e.file)
	holds := func(folder string) bool { return folder == "." || strings.HasPrefix(e.file, folder+"/") }
	if len(p.roots) == 0 || slices.ContainsFunc(p.openFolders, holds) {
		return append([]*module{e.module}, p.roots...)
	}
	return p.roots
}

// namesIn returns the paths from a module to an entry. It parses only the modules that mention it.
func (s *side) namesIn(scope, wanted *entry, seen visited) [][]string {
	word := wanted.shortName()
	isAbove := strings.HasPrefix(wanted.module.key, scope.module.key+"/") && scope.module.family == rust
	// A default export is imported by the name of its file.
	namesFile := scope.module.family == javaScript && mayHold(scope, path.Base(wanted.module.key))
	if seen[scope] || !isAbove && !namesFile && !mayHold(scope, word) {
		return nil
	}
	seen[scope] = true
	s.open(scope)
	var paths [][]string
	for _, member := range likelyAliases(scope, wanted) {
		if member.isOffered() && s.standsFor(member, wanted) {
			paths = append(paths, []string{member.shortName()})
		}
	}
	for _, wildcard := range scope.wildcards {
		if source := s.resolve(wildcard); wildcard.isOffered() && source.Kind == syntax.Module {
			for _, names := range s.namesIn(source, wanted, seen) {
				if names[0] != "default" {
					paths = append(paths, names)
				}
			}
		}
	}
	for _, inner := range innerModules(scope) {
		if source := s.resolve(inner); source.Kind == syntax.Module {
			for _, names := range s.namesIn(source, wanted, seen) {
				paths = append(paths, append([]string{inner.shortName()}, names...))
			}
		}
	}
	return paths
}

// likelyAliases returns the members of a module that may stand for an entry, so that the rest
// need not be followed.
func likelyAliases(scope, wanted *entry) []*entry {
	words := []string{wanted.shortName()}
	for _, local := range wanted.parent.aliases[wanted.shortName()] {
		words = append(words, local.shortName())
	}
	var likely []*entry
	for _, word := range words {
		likely = append(likely, scope.members[word], scope.submodules[word])
		for _, alias := range scope.aliases[word] {
			// Most modules have a default export, so its module must fit too.
			if word != "default" || strings.Contains(alias.From, path.Base(wanted.module.key)) {
				likely = append(likely, alias)
			}
			likely = append(likely, scope.aliases[alias.shortName()]...)
		}
	}
	seen := visited{nil: true}
	return slices.DeleteFunc(likely, func(e *entry) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
}

func (s *side) standsFor(alias, wanted *entry) bool {
	if slices.Contains(s.chain(alias), wanted) {
		return true
	}
	// A package may hand a class out by way of an object, as in "export const {Pool} = api".
	end := s.resolve(alias)
	isPassedOn := end.Kind == syntax.Variable && end.shortName() == wanted.shortName()
	return isPassedOn && wanted.module.family == javaScript && wanted.Symbol != nil && wanted.Symbol.Public
}

// innerModules returns the modules that a module offers by name.
func innerModules(scope *entry) []*entry {
	inner := sorted(scope.submodules)
	switch scope.module.family {
	case rust:
		inner = append(inner, scope.inlineModules...)
		inner = slices.DeleteFunc(inner, func(e *entry) bool { return e.isExtension() || e.Symbol != nil })
	default:
		inner = append(inner, scope.aliases[""]...)
	}
	return slices.DeleteFunc(inner, func(e *entry) bool { return !e.isOffered() })
}
