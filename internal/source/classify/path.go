package classify

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
)

// filePath is a path taken apart. All but original is in lower case.
type filePath struct {
	dirs     []string
	name     string
	ext      string // without the dot; none for ".gitignore"
	stem     string // name without ext
	original string
}

func splitPath(file string) filePath {
	parts := strings.Split(strings.ToLower(file), "/")
	p := filePath{dirs: parts[:len(parts)-1], name: parts[len(parts)-1], original: file}
	p.stem = p.name
	if dot := strings.LastIndexByte(p.name, '.'); dot > 0 {
		p.stem = p.name[:dot]
		p.ext = p.name[dot+1:]
	}
	return p
}

// originalStem keeps the letter case.
func (p filePath) originalStem() string {
	name := path.Base(p.original)
	return strings.TrimSuffix(name, path.Ext(name))
}

func (p filePath) language() *lang.Language { return lang.Of(p.name) }

// isCode reports whether the extension is that of a programming language.
func (p filePath) isCode() bool { return lang.ByExtension(p.ext).Programming }

// under reports whether any folder of the path has one of the names.
func (p filePath) under(dirs ...string) bool {
	return slices.ContainsFunc(p.dirs, func(dir string) bool { return slices.Contains(dirs, dir) })
}

// underPair reports whether parent is directly followed by one of children.
func (p filePath) underPair(parent string, children ...string) bool {
	for i := 1; i < len(p.dirs); i++ {
		if p.dirs[i-1] == parent && slices.Contains(children, p.dirs[i]) {
			return true
		}
	}
	return false
}

// patterns is a table of ways to recognise a path, any one of which is enough.
// Entries are in lower case, and folders match at any depth.
type patterns struct {
	folders, folderPrefixes, folderSuffixes []string
	// folderPairs are for a parent whose name alone says too little.
	folderPairs                                  []folderPair
	names, namePrefixes, nameSuffixes, nameParts []string
	stems                                        []string
	extensions                                   []string
}

// folderPair is a folder directly followed by one of its children.
type folderPair struct {
	parent   string
	children []string
}

func (t *patterns) match(p filePath) bool {
	return t.matchName(p) || t.matchFolder(p)
}

func (t *patterns) matchName(p filePath) bool {
	return oneOf(p.ext, t.extensions...) ||
		oneOf(p.name, t.names...) ||
		oneOf(p.stem, t.stems...) ||
		hasPrefix(p.name, t.namePrefixes...) ||
		hasSuffix(p.name, t.nameSuffixes...) ||
		containsAny(p.name, t.nameParts...)
}

func (t *patterns) matchFolder(p filePath) bool {
	for _, dir := range p.dirs {
		if oneOf(dir, t.folders...) || hasPrefix(dir, t.folderPrefixes...) || hasSuffix(dir, t.folderSuffixes...) {
			return true
		}
	}
	for _, pair := range t.folderPairs {
		if p.underPair(pair.parent, pair.children...) {
			return true
		}
	}
	return false
}

func oneOf[T comparable](value T, options ...T) bool { return slices.Contains(options, value) }

func hasPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
