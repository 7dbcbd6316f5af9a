package public

import (
	"path"
	"strings"

	"example.com/recount/internal/source/surface"
)

func (s *side) followRust(e *entry) *entry {
	if e.From != "" { // mod name;
		return s.rustModule(path.Join(e.module.key, strings.ReplaceAll(e.Owner, ".", "/"), e.From))
	}
	scope := e.parent
	names := strings.Split(e.Target, ".")
	for len(names) > 0 && scope != nil && (names[0] == "crate" || names[0] == "super" || names[0] == "self") {
		switch {
		case names[0] == "crate":
			scope = s.crateRoot(s.projectOf(e.file).folder)
		case names[0] == "super" && scope.parent != nil:
			scope = scope.parent
		case names[0] == "super":
			scope = s.rustModule(path.Dir(scope.module.key))
		}
		names = names[1:]
	}
	if scope == nil {
		return nil
	}
	target, _ := s.walk(scope, names)
	if target == e {
		return nil
	}
	return target
}

func (s *side) rustModule(key string) *entry {
	if m := s.module(moduleID{rust, key}); m != nil {
		return m.top
	}
	return nil
}

func (s *side) crateRoot(folder string) *entry {
	if root := s.rustModule(path.Join(folder, "src")); root != nil {
		return root
	}
	return s.rustModule(folder)
}

// readCargoToml fills in a project from its Cargo.toml. A crate without a library is a program.
func (s *side) readCargoToml(p *project, file *surface.File) {
	if root := s.crateRoot(p.folder); root != nil {
		p.roots = []*module{root.module}
	}
	p.isLibrary = (len(p.roots) > 0 || file.Contains("[lib]")) && !file.Contains("publish = false", "publish=false")
}
