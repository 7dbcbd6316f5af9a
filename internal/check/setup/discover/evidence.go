package discover

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
)

var (
	// toolFileNames are those of tools' settings, without extension.
	toolFileNames = []string{
		"package", "composer", "action", "tsconfig", "jsconfig", "manifest", "mkdocs", "pubspec",
		"chart", "values", "renovate", "angular", "taskfile", "galaxy", "contents",
	}
	// otherFolders hold translations, rows for a database, and drafts.
	otherFolders = []string{
		"locales", "_locales", "locale", "i18n", "intl", "l10n", "translations",
		"seeds", "seeders", "migrations", "rfcs", "proposals", "drafts",
	}
	// catalogFolders say that their files are a catalog, and topCatalogFolders do so at the top.
	catalogFolders    = []string{"analytics", "tracking", "telemetry", "taxonomy", "catalog", "semconv", "conventions"}
	topCatalogFolders = []string{"schema", "schemas", "model", "spec", "registry", "definitions"}
)

// shapeCandidates returns the files that may be a catalog of no known format.
func (f *finder) shapeCandidates() []*file {
	files := slices.DeleteFunc(f.unclaimed(), hasOtherPurpose)
	plain := map[string][]*file{}
	for _, candidate := range files {
		if !hasToolName(candidate) {
			plain[path.Dir(candidate.path)] = append(plain[path.Dir(candidate.path)], candidate)
		}
	}
	// An event may be called Manifest, so the name counts only if nothing speaks against it.
	return slices.DeleteFunc(files, func(candidate *file) bool {
		folder := path.Dir(candidate.path)
		isMember := folder != "." && resemblesAny(candidate, plain[folder])
		return hasToolName(candidate) && !isMember && !holdsDescribedAssets(candidate.document.Root())
	})
}

func hasToolName(candidate *file) bool {
	return slices.Contains(toolFileNames, strings.ToLower(stem(candidate.path))) || classify.IsChangelog(candidate.path)
}

func holdsDescribedAssets(root asset.Value) bool {
	for key, field := range root.Fields() {
		objects, _ := objectsIn(field)
		if isTellingWord(typeName(key)) && slices.ContainsFunc(objects, isDescribed) {
			return true
		}
	}
	return false
}

// hasOtherPurpose reports whether a file is no catalog, however much it looks like one.
func hasOtherPurpose(candidate *file) bool {
	root := candidate.document.Root()
	isCompose := strings.Contains(strings.ToLower(stem(candidate.path)), "compose") && root.Get("services").Exists()
	isKubernetes := root.Get("apiVersion").Exists() && root.Get("kind").Exists()
	return isCompose || isKubernetes || isUnder(candidate.path, otherFolders)
}

func isUnder(file string, names []string) bool {
	return slices.ContainsFunc(folders(file), func(folder string) bool {
		return slices.Contains(names, strings.ToLower(folder))
	})
}

// looksLikeCatalog asks less of a collection whose name says that it is one.
func (c *collection) looksLikeCatalog() bool {
	if c.parent != nil && c.parent.source == nil {
		return false
	}
	described := fraction(c.objects, isDescribed)
	// A lone file of settings has a type too, and may stand in a folder called metrics.
	isDefinition := described > 0 || c.layout == inFile && c.objects[0].Get("name").IsScalar()
	if c.layout == inFile && len(c.files) < 2 && (!isCatalogWord(c.typeName) || !isDefinition) {
		return false
	}
	typed := fraction(c.objects, isTyped)
	inDocs := strings.HasPrefix(c.files[0].path, "docs/")
	switch {
	case c.parent != nil:
		return isCatalogWord(c.typeName) && (described >= 0.3 || typed >= 0.8)
	case isCatalogWord(c.typeName):
		isNearTop := c.container == "$" || strings.Count(c.container, ".") == 1 && isTellingWord(c.typeName)
		return described >= 0.3 || typed >= 0.5 || len(c.objects) >= 3 && isNearTop && !inDocs
	default:
		return described >= 0.5 && len(c.objects) >= 3 && !inDocs
	}
}

// minProgram is how many files of code make a repository a program, and not a catalog with tools.
const minProgram = 20

// mayBeProgramData reports whether a collection needs more evidence than it has. Programs
// are full of lists of objects, such as settings and saved responses, that nobody would gate.
func (c *collection) mayBeProgramData(codeFiles int) bool {
	if c.parent != nil || codeFiles < minProgram || codeFiles < 3*len(c.files) {
		return false
	}
	file := c.files[0].path
	top, _, _ := strings.Cut(file, "/")
	if isUnder(file, catalogFolders) || slices.Contains(topCatalogFolders, top) {
		return false
	}
	if !isTellingWord(c.typeName) {
		return true
	}
	// Without descriptions, the file or one of its top keys must name what it holds.
	isNamed := c.container == "$" && isTellingWord(typeName(stem(file))) && c.layout != inFile ||
		strings.Count(c.container, ".") == 1
	return fraction(c.objects, isDescribed) < 0.3 && !isNamed
}

func fraction[T any](items []T, test func(T) bool) float64 {
	passed := 0
	for _, item := range items {
		if test(item) {
			passed++
		}
	}
	return float64(passed) / float64(len(items))
}
