package classify

import (
	"bytes"
	"slices"

	"example.com/recount/internal/source/lang"
)

// handKeptFiles are the settings and documents that people write, beside those in a known language.
var handKeptFiles = patterns{
	extensions: []string{
		"conf", "config", "env", "example", "sample", "template", "podspec", "cabal", "service", "spec", "pro", "pri",
		"xcconfig", "webmanifest", "defaults", "projbuild", "am", "ac", "mak", "make", "txt", "org", "rdoc", "pod",
		"textile", "typ", "bib", "puml", "plantuml", "mmd", "dbml", "cff", "man", "rd", "csproj", "fsproj",
	},
	names: []string{
		"procfile", "caddyfile", "justfile", "pipfile", "brewfile", "fastfile", "snakefile", "sconstruct", "sconscript",
		"build", "workspace", "dune", "dune-project", "codeowners", "description", "go.mod", "go.work", "meson.build",
		"manifest.in", "requirements.in", ".htaccess", ".editorconfig", ".gitattributes", ".mailmap", ".clang-format",
		".clang-tidy", ".flake8", ".rprofile", ".git-blame-ignore-revs",
	},
	namePrefixes: []string{".env", "kconfig", "makefile"},
	nameSuffixes: []string{".h.in", ".cmake.in", "-version"},
	folders:      []string{".husky"},
}

// toolKeptFiles are in a known language, but an editor or a build keeps them.
var toolKeptFiles = patterns{
	folders:        []string{"nbproject", ".settings", ".vscode", "projectsettings", "usersettings"},
	folderSuffixes: []string{".xcassets", ".xcodeproj", ".xcworkspace", ".xcdatamodeld"},
	names: []string{
		"compile_commands.json", "google-services.json", "packages-lock.json",
	},
	extensions: []string{"plist"},
}

// gameMakerFolders hold the ".yy" files that are GameMaker's records, and no grammars.
var gameMakerFolders = patterns{
	folders: []string{
		"objects", "sprites", "rooms", "scripts", "sounds", "fonts", "tilesets", "shaders", "options", "views", "paths",
	},
}

// MayBeHandWritten reports whether a path is that of a known language, markup or hand-kept
// configuration. A file without an extension may be a script, which IsHandWritten can tell.
func (c *Classifier) MayBeHandWritten() bool {
	p := c.path
	return c.handWritten() || p.ext == "" && !hasPrefix(p.name, ".") && !toolKeptFiles.match(p)
}

// IsHandWritten is MayBeHandWritten for a file whose content is known.
func (c *Classifier) IsHandWritten(content []byte) bool {
	p := c.path
	head := content[:min(len(content), headerBytes)]
	switch {
	case bytes.HasPrefix(head, []byte("version https://git-lfs.github.com/spec/")):
		return false
	case p.ext == "xml" && bytes.Contains(head, []byte("<vector")): // a picture for Android
		return false
	case bytes.HasPrefix(head, []byte(`<?xml version="1.0" encoding="UTF-8" standalone="no"?>`)): // as Java's tools save
		return false
	case bytes.HasPrefix(head, []byte("<?xml")) && oneOf(p.ext, "tsx", "ts", "gml"): // tile sets, translations, maps
		return false
	case oneOf(p.ext, "pro", "ll", "s") && hasPrefix(string(head), "update=", "; ModuleID", "\t.file"):
		return false // KiCad's project, or a compiler's output
	case p.ext == "json" && isSavedByEditor(head):
		return false
	}
	return c.handWritten() || p.ext == "" && hasShebang(content)
}

// isSavedByEditor recognises the JSON of tile maps, sprite sheets, animations and diagrams.
func isSavedByEditor(head []byte) bool {
	keys := []string{`"compressionlevel"`, `"tilewidth"`, `"spriteSourceSize"`, `"ddd"`, `"excalidraw"`, `"skeleton"`}
	return slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(head, []byte(key)) })
}

func (p filePath) isHandWritten() bool {
	switch {
	case toolKeptFiles.match(p), p.ext == "yy" && gameMakerFolders.match(p):
		return false
	case p.ext == "txt":
		// Among tests, text files are inputs and expected output.
		return p.kind() != Test || p.name == "cmakelists.txt"
	case p.ext == "" && hasPrefix(p.name, "."):
		return hasSuffix(p.name, "ignore", "rc") || handKeptFiles.match(p)
	}
	return lang.ForComments(p.name) != lang.Unknown || handKeptFiles.match(p) || p.isProjectNotice()
}

// IsEditorFile reports whether a path is a project's own file that a game engine's editor saved.
func IsEditorFile(path string) bool {
	p := splitPath(path)
	return gameEditorFiles.match(p) && !p.isVendored() && !generatedFiles.match(p)
}
