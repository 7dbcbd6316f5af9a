package code

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// importPath is the name by which other code imports a file's symbols. It is "" in
// a language where a symbol's place is no part of its name.
func importPath(file string, parsed *syntax.File) string {
	modules := lang.Of(file).Modules
	switch modules.Unit {
	case lang.FolderUnit:
		return path.Dir(file)
	case lang.DeclaredUnit:
		return parsed.Package
	case lang.FileUnit:
		module := strings.TrimSuffix(file, path.Ext(file))
		if modules.SourceRoot != "" {
			if _, inside, found := strings.Cut("/"+module, "/"+modules.SourceRoot+"/"); found {
				module = inside
			}
		}
		return strings.TrimSuffix(module, "/"+modules.IndexFile)
	}
	return ""
}

// reexportStatements matches the statements that re-export names which an Import does not list.
var reexportStatements = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bexport\s+(?:type\s+)?(?:\{[^}]*\}|\*\s+from)` +
		`|\bmodule\.exports\s*=\s*\{[^}]*\}|\bexports\.\w+|\bpub\s+use\s[^;]*|\bimport +\*\s*(?m:$)`)
})

// reexportedNames lists the names that a file exports without defining them as symbols.
// "*" stands for any.
func reexportedNames(content []byte, parsed *syntax.File) []string {
	var exported []string
	for _, constant := range parsed.Constants {
		exported = append(exported, constant.Name)
	}
	for _, imported := range parsed.Imports {
		exported = append(exported, imported.Names...)
	}
	if lang.Named(parsed.Language).Modules.Reexports && len(parsed.Imports) > 0 {
		isSeparator := func(r rune) bool { return strings.ContainsRune("{},.:= \t\r\n", r) }
		for _, statement := range reexportStatements().FindAll(syntax.StripComments(content, parsed.Comments), -1) {
			exported = append(exported, strings.FieldsFunc(string(statement), isSeparator)...)
		}
	}
	return exported
}

// markLostImports finds the symbols that went to another module, and that the
// old one does not re-export. Members go where their class does.
func markLostImports(files []*File, changes []SymbolChange) {
	before := map[string]string{}
	after := map[string]string{}
	exported := map[[2]string]bool{}
	for _, file := range files {
		before[file.PathBefore()], after[file.Path] = file.importPathBefore, file.importPathAfter
		for _, name := range file.reexportedNames {
			exported[[2]string{file.importPathAfter, name}] = true
		}
	}
	for i := range changes {
		c := &changes[i]
		if c.Before == nil || c.After == nil || c.OldPath == "" || ShortName(c.Before.Name) != c.Before.Name {
			continue
		}
		old := before[c.OldPath]
		reexported := exported[[2]string{old, c.Before.Name}] || exported[[2]string{old, "*"}]
		if old != after[c.Path] && !reexported {
			c.LostImport = old
		}
	}
}
