package public

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// isPythonReexport reports whether a package imports a name from its own modules for its users.
func isPythonReexport(file File, name syntax.Name) bool {
	if name.From == "" || name.Owner != "" {
		return false
	}
	isOwn := isOwnModule(path.Dir(file.Path), name.From)
	if name.Name == syntax.Wildcard {
		// A private module passes its names on to the package that imports it.
		return isOwn && strings.HasPrefix(path.Base(file.Path), "_")
	}
	isPackage := strings.HasPrefix(path.Base(file.Path), "__init__.")
	return isPackage && isOwn && name.Target != "" && !file.Parsed.ListsExports && !strings.HasPrefix(name.Name, "_")
}

// isOwnModule reports whether an import is from inside a package's folder, or from a private module
// of its project. What it takes from another public module is for its own use.
func isOwnModule(folder, imported string) bool {
	parts := strings.Split(imported, ".")
	inProject := parts[0] == "" || slices.Contains(strings.Split(folder, "/"), parts[0])
	isBelow := parts[0] == "" && !strings.HasPrefix(imported, "..") || slices.Contains(parts, path.Base(folder))
	return inProject && (isBelow || strings.Contains(imported, "._"))
}

func (s *side) followPython(e *entry) *entry {
	key := s.pythonModuleKey(e.file, e.From)
	if m := s.module(moduleID{python, key}); m != nil {
		if e.Target == "" {
			return m.top
		}
		if target, _ := s.member(m.top, e.Target, visited{}); target != nil && target != e {
			return target
		}
	}
	if submodule := s.module(moduleID{python, path.Join(key, e.Target)}); submodule != nil {
		return submodule.top
	}
	return nil
}

// pythonModuleKey finds an imported module among the packages around a file.
func (s *side) pythonModuleKey(file, imported string) string {
	name := strings.TrimLeft(imported, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(imported) - len(name); dots > 0 {
		return path.Join(path.Dir(file), strings.Repeat("../", dots-1), relative)
	}
	top, _, _ := strings.Cut(name, ".")
	folders := strings.Split(path.Dir(file), "/")
	if i := slices.Index(folders, top); i >= 0 {
		// A project's folder often has the name of the package inside it.
		if inner := slices.Index(folders[i+1:], top); inner >= 0 && inner < 2 {
			i += inner + 1
		}
		return path.Join(path.Join(folders[:i]...), relative)
	}
	// Otherwise it may be a package beside the file's own.
	root := s.projectOf(file).folder
	if strings.HasPrefix(file, path.Join(root, "src")+"/") {
		root = path.Join(root, "src")
	}
	return path.Join(root, relative)
}

func isPrivatePythonModule(key string) bool {
	return slices.ContainsFunc(strings.Split(key, "/"), func(part string) bool { return strings.HasPrefix(part, "_") })
}

// pythonRoots lists the public modules that may offer a name: its own, the packages above it, and
// the twin of a private module, as "oven" is of "_oven".
func (s *side) pythonRoots(e *entry) []*module {
	key := e.module.key
	keys := []string{key, path.Join(path.Dir(key), strings.TrimLeft(path.Base(key), "_"))}
	for folder := path.Dir(key); folder != "." && folder != "/"; folder = path.Dir(folder) {
		keys = append(keys, folder)
	}
	if isPrivatePythonModule(key) {
		for _, file := range s.list(inFolder(s.projectOf(e.file).folder, "**/*.py"), "__all__") {
			keys = append(keys, moduleKey(python, file))
		}
	}
	var roots []*module
	seen := map[string]bool{}
	for _, key := range keys {
		if seen[key] || isPrivatePythonModule(key) {
			continue
		}
		seen[key] = true
		if m := s.module(moduleID{python, key}); m != nil {
			roots = append(roots, m)
		}
	}
	return roots
}
