package imports

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// Resolve returns what an import in a file names: nothing if it is from outside the
// repository, and several targets for Python's "from package import a, b".
func (r *Resolver) Resolve(file string, imported syntax.Import) []Target {
	name := imported.Path
	switch lang.Of(file).Modules.Imports {
	case lang.GoModules:
		return r.resolveGo(file, name)
	case lang.PythonPackages:
		return r.resolvePython(file, imported)
	case lang.RustCrates:
		return r.resolveRust(file, name)
	case lang.Namespaces:
		if !strings.HasPrefix(name, ".") {
			return r.resolveNamespace(file, name)
		}
	case lang.SearchPaths:
		if !strings.HasPrefix(name, ".") {
			roots := append(ancestors(path.Dir(file)), "lib", "include", "src")
			return r.fromRoots(file, roots, strings.Split(name, "/"))
		}
	}
	return r.resolvePath(file, name)
}

// indexFiles name, without its extension, the file that stands for its folder.
var indexFiles = map[lang.ImportStyle]string{
	lang.RelativePaths:  "index",
	lang.PythonPackages: "__init__",
	lang.RustCrates:     "mod",
}

// entryPoint is the file that importing a folder loads, or else the folder.
func (r *Resolver) entryPoint(importer, dir string) Target {
	if index := indexFiles[lang.Of(importer).Modules.Imports]; index != "" {
		if name := r.folder(dir).find(index, importer); name != "" {
			return Target{Path: path.Join(dir, name)}
		}
	}
	return Target{Path: dir, IsFolder: true}
}

// resolvePath follows "./x", "../x" and the aliases of JavaScript projects.
func (r *Resolver) resolvePath(file, name string) []Target {
	name, _, _ = strings.Cut(name, "?") // a bundler's option, as in "./icon.svg?raw"
	dir := path.Dir(file)
	if name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		target := path.Join(dir, name)
		if found := r.at(file, target); found != nil || !fs.ValidPath(target) {
			return found
		}
		return []Target{{Path: target, IsMissing: true}}
	}
	for _, candidate := range r.aliasesFor(dir, typeScriptAliases).expand(name) {
		if found := r.at(file, candidate); found != nil {
			return found
		}
	}
	if strings.HasPrefix(name, "@/") || strings.HasPrefix(name, "~/") {
		return r.fromRoots(file, append(ancestors(dir), "src"), strings.Split(name[2:], "/"))
	}
	return nil
}

// at finds a path from the top of the repository, which may lack its extension.
func (r *Resolver) at(importer, target string) []Target {
	if !fs.ValidPath(target) {
		return nil
	}
	if target == "." {
		return r.descend(importer, ".", nil)
	}
	return r.descend(importer, path.Dir(target), []string{path.Base(target)})
}

// resolveNamespace follows a name such as com.shop.Cart or App\Models\Cart.
func (r *Resolver) resolveNamespace(file, name string) []Target {
	dir := path.Dir(file)
	if strings.Contains(name, `\`) {
		for _, candidate := range r.aliasesFor(dir, composerAliases).expand(strings.ReplaceAll(name, `\`, "/")) {
			if found := r.at(file, candidate); found != nil {
				return found
			}
		}
	}
	segments := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`.\/`, r) })
	if found := r.fromRoots(file, ancestors(dir), segments); found != nil {
		return found
	}
	// A name that starts as the file's own package does may be in another source folder.
	if len(segments) < 3 || !strings.Contains("/"+file, "/"+segments[0]+"/"+segments[1]+"/") {
		return nil
	}
	return r.findAnywhere(segments)
}

// findAnywhere finds the file whose path ends in the segments. Those after it name members.
func (r *Resolver) findAnywhere(segments []string) []Target {
	if r.byStem == nil {
		r.byStem = map[string][]string{}
		for _, file := range r.store.Paths() {
			if syntax.Supported(file) {
				for _, key := range []string{stem(path.Base(file)), path.Base(path.Dir(file)) + "/"} {
					r.byStem[key] = append(r.byStem[key], file)
				}
			}
		}
	}
	for end := len(segments); end > 2; end-- {
		suffix := "/" + strings.Join(segments[:end], "/")
		for _, file := range r.byStem[segments[end-1]] {
			if strings.HasSuffix("/"+stem(file), suffix) {
				return []Target{{Path: file}}
			}
		}
	}
	// What is left is a whole package, or a name that its file is not called after.
	packagePath := segments[:len(segments)-1]
	for _, file := range r.byStem[packagePath[len(packagePath)-1]+"/"] {
		if strings.HasSuffix("/"+path.Dir(file), "/"+strings.Join(packagePath, "/")) {
			return []Target{{Path: path.Dir(file), IsFolder: true}}
		}
	}
	return nil
}

// resolveRust follows a path that starts at crate, self or super.
func (r *Resolver) resolveRust(file, name string) []Target {
	segments := strings.Split(name, "::")
	dir := path.Dir(file)
	switch segments[0] {
	case "crate":
		root := strings.LastIndex("/"+dir+"/", "/src/")
		if root < 0 {
			return nil
		}
		dir = dir[:root+len("src")]
		segments = segments[1:]
	case "self", "super":
		if own := stem(path.Base(file)); !slices.Contains([]string{"mod", "lib", "main"}, own) {
			dir = path.Join(dir, own)
		}
		for len(segments) > 0 && (segments[0] == "self" || segments[0] == "super") {
			if segments[0] == "super" {
				dir = path.Dir(dir)
			}
			segments = segments[1:]
		}
	default:
		return nil
	}
	// The last segments may name an item of a module.
	for end := len(segments); end > 0; end-- {
		if found := r.descend(file, dir, segments[:end]); found != nil {
			return found
		}
	}
	if found := r.at(file, dir); found != nil {
		return found
	}
	return []Target{{Path: dir, IsFolder: true}}
}

// resolveGo follows a path inside the module of a go.mod above the file.
func (r *Resolver) resolveGo(file, name string) []Target {
	for _, root := range ancestors(path.Dir(file)) {
		module, known := r.goMods[root]
		if !known {
			module = modfile.ModulePath(r.store.Read(path.Join(root, "go.mod")))
			r.goMods[root] = module
		}
		if rest, inside := strings.CutPrefix(name+"/", module+"/"); inside && module != "" {
			return []Target{{Path: path.Join(root, rest), IsFolder: true}}
		}
	}
	return nil
}

func (r *Resolver) resolvePython(file string, imported syntax.Import) []Target {
	dir := path.Dir(file)
	name := strings.TrimLeft(imported.Path, ".")
	segments := strings.FieldsFunc(name, func(r rune) bool { return r == '.' })
	// A package's own folder is not on the search path: its json.py does not
	// hide the standard json.
	roots := slices.DeleteFunc(append(ancestors(dir), "src"), func(root string) bool {
		return root != "." && r.folder(root).has("__init__.py")
	})
	dots := len(imported.Path) - len(name)
	if dots > 0 {
		roots = []string{path.Join(dir, strings.Repeat("../", dots-1))}
	}
	whole := r.fromRoots(file, roots, segments)
	if dots > 0 && len(segments) == 0 {
		whole = []Target{r.entryPoint(file, roots[0])}
	}
	if len(whole) == 0 || len(imported.Names) == 0 {
		return whole
	}
	if !whole[0].IsFolder && path.Base(whole[0].Path) != "__init__.py" {
		return whole
	}
	// In "from package import member", the member may be a module.
	var targets []Target
	for _, member := range imported.Names {
		module := r.descend(file, whole[0].Folder(), []string{member})
		if module == nil || !strings.Contains(module[0].Path, member) {
			module = whole
		}
		targets = append(targets, module...)
	}
	return targets
}
