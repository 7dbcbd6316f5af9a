package public

import (
	"context"
	"maps"
	"path"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// side is the repository before or after the change. It reads unchanged files only on demand.
type side struct {
	ctx  context.Context
	rest *surface.Revision
	// modules holds nil for a module that is known not to exist.
	modules map[moduleID]*module
	// changed lists the modules of the changed files, and byID their names.
	changed   []*module
	isChanged map[string]bool
	byID      map[ID]*entry
	// extensions are Rust's impl blocks in changed files, by the name of their type.
	extensions map[string][]*entry

	projects  map[moduleID]*project
	paths     map[*entry][]importPath
	listings  map[string][]string
	neighbors map[string]*module
}

func newSide(ctx context.Context, revision Revision) *side {
	s := &side{
		ctx: ctx, rest: revision.Rest,
		modules: map[moduleID]*module{}, isChanged: map[string]bool{}, byID: map[ID]*entry{},
		extensions: map[string][]*entry{}, projects: map[moduleID]*project{}, paths: map[*entry][]importPath{},
		listings: map[string][]string{}, neighbors: map[string]*module{},
	}
	for _, file := range revision.Changed {
		id := moduleOf(file)
		m := s.modules[id.canonical()]
		if m == nil {
			m = newModule(id, file.Path)
			s.modules[id.canonical()] = m
			s.changed = append(s.changed, m)
		}
		s.isChanged[file.Path] = true
		maps.Copy(s.byID, m.add(file))
	}
	for _, m := range s.changed {
		for name, member := range m.top.members {
			if m.family == rust && member.isExtension() {
				s.extensions[name] = append(s.extensions[name], member)
			}
		}
	}
	return s
}

// module returns nil if there is no such module.
func (s *side) module(id moduleID) *module {
	if m, known := s.modules[id.canonical()]; known && (m != nil || id == id.canonical()) {
		return m
	}
	endings, isFile := fileEndings[id.family]
	if !isFile {
		s.modules[id] = newModule(id, "")
		return s.modules[id]
	}
	for _, ending := range endings {
		if file := s.rest.File(path.Clean(id.key + ending)); file != nil {
			m := newModule(id, file.Path)
			m.unread = file
			s.modules[id.canonical()] = m
			return m
		}
	}
	if id.family != python {
		s.modules[id] = nil
	}
	return nil
}

// open makes sure that the names in an entry's module have been read.
func (s *side) open(e *entry) {
	file := e.module.unread
	if file == nil {
		return
	}
	e.module.unread = nil
	parsed, err := syntax.Parse(s.ctx, file.Path, file.Content)
	if err != nil {
		e.module.unreadable = true
		s.rest.AddGap(surface.Place{File: file.Path}, "its public names are unknown, because the file is "+err.Error())
		return
	}
	e.module.add(File{Path: file.Path, Parsed: parsed})
}

// mayHold rules a module out without parsing it.
func mayHold(scope *entry, word string) bool {
	file := scope.module.unread
	return file == nil || file.Contains(word, "import *", "export *", "export type *", "::*")
}

// list returns the files that match a glob and, if there are words, hold one of them.
func (s *side) list(glob string, words ...string) []string {
	key := glob + "\x00" + strings.Join(words, "\x00")
	if _, known := s.listings[key]; !known {
		s.listings[key] = s.rest.Search(words, glob)
	}
	return s.listings[key]
}

// inFolder is a glob for files below a folder, whatever characters its name has.
func inFolder(folder, pattern string) string {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)
	return path.Join(escape.Replace(folder), pattern)
}

// inUnchangedFiles returns what the unchanged files define as name, for a module that spans
// files. Go's are in the same folder, and elsewhere a type's file is named after it.
func (s *side) inUnchangedFiles(from *entry, name string) []*entry {
	m := from.module
	if fileEndings[m.family] != nil {
		return nil
	}
	glob := "**/*" + path.Ext(from.file)
	if m.family == golang {
		glob = inFolder(m.key, "*.go")
	}
	var found []*entry
	for _, candidate := range s.list(glob) {
		stem, _, _ := strings.Cut(strings.ReplaceAll(path.Base(candidate), "_", ""), ".")
		mayDefine := m.family == golang && !strings.HasSuffix(candidate, "_test.go") || strings.EqualFold(stem, name)
		if !mayDefine || s.isChanged[candidate] {
			continue
		}
		if defined := s.findIn(candidate, m.moduleID, name); defined != nil {
			found = append(found, defined)
		}
	}
	return found
}

// findIn looks for a name at the top of a file, or inside its namespaces.
func (s *side) findIn(file string, id moduleID, name string) *entry {
	if s.neighbors[file] == nil {
		s.neighbors[file] = newModule(id, file)
		s.neighbors[file].unread = s.rest.File(file)
	}
	scope := s.neighbors[file].top
	if !mayHold(scope, name) {
		return nil
	}
	s.open(scope)
	for scope.members[name] == nil && len(scope.members) == 1 && id.family != golang {
		scope = scope.sortedMembers()[0]
	}
	return scope.members[name]
}
