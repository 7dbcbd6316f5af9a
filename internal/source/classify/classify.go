// Package classify says what a file is for, from its path and its content.
//
// Paths are relative to the repository's root and use forward slashes. Each file
// starts with the tables of names that it goes by.
package classify

import "sync"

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
	return splitPath(path).kind()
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
	return For(path).Explain(content)
}

// Classifier classifies the versions of one file. It works out once what they
// have in common, and so is not safe for concurrent use.
type Classifier struct {
	path    filePath
	kind    Kind
	opening opening
	// handWritten says whether the path is that of a file which people write.
	handWritten func() bool
}

// For returns the classifier of the file at a path.
func For(path string) *Classifier {
	p := splitPath(path)
	return &Classifier{path: p, kind: p.kind(), handWritten: sync.OnceValue(p.isHandWritten)}
}

// Explain is like the function of that name.
func (c *Classifier) Explain(content []byte) (kind Kind, reason string) {
	p, kind := c.path, c.kind
	switch {
	case kind == Generated && minifiedFiles.match(p):
		return kind, "minified"
	case kind == Lock, kind == Vendored, kind == Generated, kind == Media:
	case IsBinary(content):
		if kind == Source || kind == Config {
			kind = Data
		}
		return kind, "binary"
	case kind == Data, kind == Test && !p.isCode():
	case isUnityFile(content), c.openingOf(content).generated:
		kind = Generated
	case hasLibraryBanner(p, content):
		kind = Vendored
	case isMinified(p, content):
		return Generated, "minified"
	case kind != Docs && isDataDump(p, kind, content):
		return Data, "data dump"
	case kind == Config && p.ext == "" && hasShebang(content):
		kind = Source
	}
	return kind, string(kind)
}

func (p filePath) kind() Kind {
	switch {
	case p.isVendored():
		return Vendored
	case lockFiles.match(p):
		return Lock
	case p.isGenerated():
		return Generated
	}
	return p.ownKind()
}

// ownKind is the kind of a file that is known to be the project's own.
func (p filePath) ownKind() Kind {
	switch {
	case mediaFiles.match(p):
		return Media
	case p.isCI():
		return Config
	case p.isTest():
		return Test
	case p.isConfig():
		return Config
	case p.isDocs():
		return Docs
	case p.isData():
		return Data
	case p.hasSettingsFormat():
		return Config
	case p.ext == "" && !p.under("bin", "scripts", "script", "libexec"):
		return Config
	}
	return Source
}
