package imports

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// maxExtends bounds a chain of tsconfig files, which may be a cycle.
const maxExtends = 8

// aliasKind is a tool whose config maps the names in imports to paths.
type aliasKind int

const (
	typeScriptAliases aliasKind = iota
	composerAliases
)

type aliasFile struct {
	dir  string
	kind aliasKind
}

// aliases maps names to paths. A nil one maps nothing.
type aliases struct {
	// patterns maps a name to its paths. Both may have one *.
	patterns map[string][]string
	// dir is the folder of the file that gives the patterns, and baseURL is TypeScript's.
	dir, baseURL string
}

// aliasesFor reads the nearest config at or above a folder.
func (r *Resolver) aliasesFor(dir string, kind aliasKind) *aliases {
	key := aliasFile{dir, kind}
	if found, known := r.aliases[key]; known {
		return found
	}
	var found *aliases
	if kind == composerAliases {
		found = r.readComposer(dir)
	} else {
		found = r.readTypeScript(dir)
	}
	if found == nil && path.Dir(dir) != dir {
		found = r.aliasesFor(path.Dir(dir), kind)
	}
	r.aliases[key] = found
	return found
}

func (r *Resolver) readJSON(file string) asset.Value {
	document, err := asset.Parse(r.store.Read(file), asset.JSON)
	if err != nil {
		return asset.Value{}
	}
	return document.Root()
}

func (r *Resolver) readTypeScript(dir string) *aliases {
	found := &aliases{}
	// Vite's templates keep the options in tsconfig.app.json.
	for _, name := range []string{"jsconfig.json", "tsconfig.json", "tsconfig.app.json"} {
		if r.folder(dir).has(name) {
			budget := maxExtends
			r.applyTypeScript(found, path.Join(dir, name), &budget)
		}
	}
	if found.patterns == nil && found.baseURL == "" {
		return nil
	}
	return found
}

// applyTypeScript sets what a tsconfig file says, over what the files that it extends say.
func (r *Resolver) applyTypeScript(found *aliases, file string, budget *int) {
	config := r.readJSON(file)
	dir := path.Dir(file)
	for _, parent := range config.Get("extends").Strings() {
		if strings.HasPrefix(parent, ".") && *budget > 0 {
			*budget--
			r.applyTypeScript(found, path.Join(dir, strings.TrimSuffix(parent, ".json")+".json"), budget)
		}
	}
	options := config.Get("compilerOptions")
	if baseURL := options.Get("baseUrl"); baseURL.IsScalar() {
		found.baseURL = path.Join(dir, baseURL.Text())
	}
	if paths := options.Get("paths"); paths.Kind() == asset.Map {
		found.dir = dir
		found.patterns = map[string][]string{}
		for pattern, targets := range paths.Fields() {
			found.patterns[pattern] = targets.Strings()
		}
	}
}

// readComposer reads the PSR-4 prefixes, with slashes in place of backslashes.
func (r *Resolver) readComposer(dir string) *aliases {
	if !r.folder(dir).has("composer.json") {
		return nil
	}
	found := &aliases{dir: dir, patterns: map[string][]string{}}
	config := r.readJSON(path.Join(dir, "composer.json"))
	for _, section := range []string{"autoload", "autoload-dev"} {
		for prefix, folders := range config.Get(section).Get("psr-4").Fields() {
			pattern := strings.ReplaceAll(prefix, `\`, "/") + "*"
			for _, folder := range folders.Strings() {
				found.patterns[pattern] = append(found.patterns[pattern], path.Join(folder, "*"))
			}
		}
	}
	return found
}

// expand lists the paths that a name may mean, by the most specific pattern first.
func (a *aliases) expand(name string) []string {
	if a == nil {
		return nil
	}
	type match struct{ pattern, wildcard string }
	var matches []match
	for pattern := range a.patterns {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		wildcard, hasSuffix := strings.CutSuffix(rest, suffix)
		if hasPrefix && hasSuffix && (hasStar || wildcard == "") {
			matches = append(matches, match{pattern, wildcard})
		}
	}
	slices.SortFunc(matches, func(x, y match) int {
		return cmp.Or(len(x.wildcard)-len(y.wildcard), cmp.Compare(x.pattern, y.pattern))
	})
	var paths []string
	for _, m := range matches {
		for _, target := range a.patterns[m.pattern] {
			paths = append(paths, path.Join(cmp.Or(a.baseURL, a.dir), strings.Replace(target, "*", m.wildcard, 1)))
		}
	}
	if a.baseURL != "" {
		paths = append(paths, path.Join(a.baseURL, name))
	}
	return paths
}
