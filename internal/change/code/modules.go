package code

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// moduleFinder says which folder of the repository an import names. It sees
// the folders of the head and the paths on both sides of the diff.
type moduleFinder struct {
	contents *contentSource
	changed  map[string]bool
	folders  map[string]*folder
	goMods   map[string]string
}

// folder holds the names in one folder. stems are those of its source files without their
// extensions. subfolders and stems are keyed in lower case, since a namespace and its
// folder often differ in case.
type folder struct {
	files      map[string]bool
	subfolders map[string]string
	stems      map[string]bool
	listed     bool
}

func newModuleFinder(d *Diff) *moduleFinder {
	m := &moduleFinder{
		contents: d.contents,
		changed:  map[string]bool{},
		folders:  map[string]*folder{},
		goMods:   map[string]string{},
	}
	for _, file := range d.Files {
		for _, name := range []string{file.Path, file.PathBefore()} {
			if !isInsideTree(name) {
				continue
			}
			m.changed[name] = true
			if name == "." {
				continue
			}
			m.knownFolder(path.Dir(name)).add(path.Base(name), false)
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				m.knownFolder(path.Dir(dir)).add(path.Base(dir), true)
			}
		}
	}
	return m
}

func (f *folder) add(name string, isFolder bool) {
	if isFolder {
		f.subfolders[strings.ToLower(name)] = name
		return
	}
	f.files[name] = true
	if syntax.Supported(name) {
		f.stems[strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))] = true
	}
}

// knownFolder returns what is known of a folder so far, without asking git.
func (m *moduleFinder) knownFolder(dir string) *folder {
	if m.folders[dir] == nil {
		m.folders[dir] = &folder{files: map[string]bool{}, subfolders: map[string]string{}, stems: map[string]bool{}}
	}
	return m.folders[dir]
}

// folder returns a folder with its entries at the head, which it lists once.
func (m *moduleFinder) folder(dir string) *folder {
	f := m.knownFolder(dir)
	if !f.listed && m.contents.tree != "" && isInsideTree(dir) {
		name := dir
		if dir == "." {
			name = ""
		}
		entries, _ := m.contents.repo.Folder(m.contents.tree, name)
		for _, entry := range entries {
			f.add(path.Base(entry.Path), entry.Mode == git.ModeFolder)
		}
	}
	f.listed = true
	return f
}

// resolve returns the modules that an import in file names: none if it is from
// outside the repository.
func (m *moduleFinder) resolve(file string, imported syntax.Import) []string {
	dir := path.Dir(file)
	name := imported.Path
	switch lang.Of(file).Modules.Imports {
	case lang.GoModules:
		return m.resolveGo(dir, name)
	case lang.PythonPackages:
		return m.resolvePython(dir, imported)
	case lang.RustCrates:
		return m.resolveRust(dir, name)
	case lang.Namespaces:
		segments := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '\\' || r == '/' })
		return m.fromRoots(ancestors(dir), segments)
	case lang.SearchPaths:
		if !strings.HasPrefix(name, ".") {
			return m.fromRoots(append(ancestors(dir), "lib", "include", "src"), pathSegments(name))
		}
	}
	return m.resolveRelative(dir, name)
}

// resolveRelative follows "./x" and "../x", and the usual aliases for a source root.
func (m *moduleFinder) resolveRelative(dir, name string) []string {
	if target := path.Join(dir, name); strings.HasPrefix(name, ".") && isInsideTree(target) {
		return m.descend(".", pathSegments(target))
	}
	if strings.HasPrefix(name, "@/") || strings.HasPrefix(name, "~/") {
		return m.fromRoots(append(ancestors(dir), "src"), pathSegments(name[2:]))
	}
	return nil
}

// resolveRust follows a path that starts at the crate's src folder.
func (m *moduleFinder) resolveRust(dir, name string) []string {
	segments := strings.Split(name, "::")
	root := strings.LastIndex("/"+dir+"/", "/src/")
	if segments[0] != "crate" || root < 0 {
		return nil
	}
	return m.descend(dir[:root+len("src")], segments[1:])
}

// resolveGo follows a path inside the module of the nearest go.mod.
func (m *moduleFinder) resolveGo(dir, name string) []string {
	for _, root := range ancestors(dir) {
		module, known := m.goMods[root]
		if !known {
			content, _ := m.contents.unchanged(path.Join(root, "go.mod"))
			module = modfile.ModulePath(content)
			m.goMods[root] = module
		}
		if module == "" {
			continue
		}
		if rest, inside := strings.CutPrefix(name+"/", module+"/"); inside {
			return []string{path.Join(root, rest)}
		}
		return nil
	}
	return nil
}

func (m *moduleFinder) resolvePython(dir string, imported syntax.Import) []string {
	name := strings.TrimLeft(imported.Path, ".")
	segments := strings.FieldsFunc(name, func(r rune) bool { return r == '.' })
	dots := len(imported.Path) - len(name)
	// A package's own folder is not on the search path: its json.py does not
	// hide the standard json.
	roots := slices.DeleteFunc(append(ancestors(dir), "src"), func(root string) bool {
		return m.folder(root).files["__init__.py"]
	})
	if dots > 0 {
		roots = []string{path.Join(dir, strings.Repeat("../", dots-1))}
	}
	whole := m.fromRoots(roots, segments)
	if len(segments) == 0 {
		whole = roots
	}
	if len(whole) == 0 || len(imported.Names) == 0 {
		return whole
	}
	var targets []string
	for _, member := range imported.Names {
		target := whole[0]
		// In "from package import member", the member may be a subpackage.
		isPackage := len(segments) == 0 || path.Base(target) == segments[len(segments)-1]
		if subfolder := m.folder(target).subfolders[member]; subfolder != "" && isPackage {
			target = path.Join(target, subfolder)
		}
		targets = append(targets, target)
	}
	return targets
}

// fromRoots follows segments from the first root that has them.
func (m *moduleFinder) fromRoots(roots, segments []string) []string {
	for _, root := range roots {
		if found := m.descend(root, segments); found != nil && len(segments) > 0 {
			return found
		}
	}
	return nil
}

// descend follows segments down from dir until they end or name a file.
func (m *moduleFinder) descend(dir string, segments []string) []string {
	for i, segment := range segments {
		here := m.folder(dir)
		key := strings.ToLower(segment)
		subfolder := here.subfolders[key]
		switch {
		case segment == "*", here.stems[key] && (subfolder == "" || i == len(segments)-1):
			return []string{dir}
		case subfolder == "":
			return nil
		default:
			dir = path.Join(dir, subfolder)
		}
	}
	if len(m.folder(dir).stems) == 0 {
		return nil
	}
	return []string{dir}
}

// ancestors lists dir and the folders above it, nearest first.
func ancestors(dir string) []string {
	all := []string{dir}
	for ; path.Dir(dir) != dir; dir = path.Dir(dir) {
		all = append(all, path.Dir(dir))
	}
	return all
}

func pathSegments(name string) []string {
	if name == "." {
		return nil
	}
	if syntax.Supported(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return strings.Split(name, "/")
}
