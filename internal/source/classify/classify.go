// Package classify says what a file is for, from its path and its content.
//
// Paths are relative to the repository's root and use forward slashes. The
// tables are switch statements, which cost nothing at start-up.
package classify

import (
	"path"
	"slices"
	"strings"
)

// Kind is what a file is for. The values appear in reports.
type Kind string

// The kinds of file.
const (
	Source    Kind = "source"
	Test      Kind = "test"
	Docs      Kind = "docs"
	Config    Kind = "config"
	Data      Kind = "data"
	Lock      Kind = "lock"
	Generated Kind = "generated"
	Vendored  Kind = "vendored"
	Media     Kind = "media"
)

// Path classifies a file by its path alone.
func Path(path string) Kind {
	return locate(path).kind()
}

// File classifies a file by its path and content. Content can only turn a
// file into Generated, Vendored, Data or (for a script) Source, so a caller
// that skips those kinds may ask Path first and never read the file.
func File(path string, content []byte) Kind {
	kind, _ := Explain(path, content)
	return kind
}

// Explain is File with the reason: "binary", "minified", "data dump", or else
// the kind's own name.
func Explain(path string, content []byte) (kind Kind, reason string) {
	loc := locate(path)
	kind = loc.kind()
	switch {
	case kind == Generated && loc.minified():
		return kind, "minified"
	case kind == Lock, kind == Vendored, kind == Generated, kind == Media:
	case IsBinary(content):
		if kind == Source || kind == Config {
			kind = Data
		}
		return kind, "binary"
	case kind == Data, kind == Test && !loc.isCode():
	case hasGeneratedMarker(content):
		kind = Generated
	case hasLibraryBanner(loc, content):
		kind = Vendored
	case isMinified(loc, content):
		return Generated, "minified"
	case kind != Docs && isDataDump(loc, content):
		return Data, "data dump"
	case kind == Config && loc.ext == "" && hasShebang(content):
		kind = Source
	}
	return kind, string(kind)
}

// location is a path taken apart once for all the tables.
type location struct {
	dirs     []string // lower case
	name     string   // lower case
	ext      string   // lower case, without the dot; none for ".gitignore"
	stem     string   // name without ext
	original string
}

func locate(file string) location {
	parts := strings.Split(strings.ToLower(file), "/")
	loc := location{dirs: parts[:len(parts)-1], name: parts[len(parts)-1], original: file}
	loc.stem = loc.name
	if dot := strings.LastIndexByte(loc.name, '.'); dot > 0 {
		loc.stem, loc.ext = loc.name[:dot], loc.name[dot+1:]
	}
	return loc
}

// originalStem keeps the letter case, which tells ConTest from Contest.
func (l location) originalStem() string {
	name := path.Base(l.original)
	return strings.TrimSuffix(name, path.Ext(name))
}

func (l location) under(dirs ...string) bool {
	return slices.ContainsFunc(l.dirs, func(dir string) bool { return slices.Contains(dirs, dir) })
}

// underPair reports whether parent is directly followed by one of children.
func (l location) underPair(parent string, children ...string) bool {
	for i := 1; i < len(l.dirs); i++ {
		if l.dirs[i-1] == parent && slices.Contains(children, l.dirs[i]) {
			return true
		}
	}
	return false
}

func (l location) kind() Kind {
	switch {
	case l.vendored():
		return Vendored
	case l.lock():
		return Lock
	case l.generated():
		return Generated
	}
	return l.writtenKind()
}

// writtenKind is the kind of a file that is known to be the project's own.
func (l location) writtenKind() Kind {
	switch {
	case l.media():
		return Media
	case l.ci():
		return Config
	case l.test():
		return Test
	case l.config():
		return Config
	case l.docs():
		return Docs
	case l.data():
		return Data
	case l.settingsFormat():
		return Config
	case l.ext == "" && !l.under("bin", "scripts", "script", "libexec"):
		return Config
	}
	return Source
}

func oneOf[T comparable](value T, options ...T) bool { return slices.Contains(options, value) }

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
