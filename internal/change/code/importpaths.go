package code

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
)

// importPath is what other code names to reach a file's symbols. It is "" in a
// language where the file is no part of that.
func importPath(file string, parsed *syntax.File) string {
	module := strings.TrimSuffix(file, path.Ext(file))
	switch classify.Language(file) {
	case "Go":
		return path.Dir(file)
	case "Python":
		if _, inside, found := strings.Cut("/"+module, "/src/"); found {
			module = inside
		}
		return strings.TrimSuffix(module, "/__init__")
	case "JavaScript", "TypeScript", "TSX":
		return strings.TrimSuffix(module, "/index")
	case "Rust":
		return strings.TrimSuffix(module, "/mod")
	case "Java", "Kotlin", "C#", "PHP":
		return parsed.Package
	}
	return ""
}

// reexports matches the statements that pass on names which an Import does not list.
var reexports = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bexport\s+(?:type\s+)?(?:\{[^}]*\}|\*\s+from)|\bmodule\.exports\s*=\s*\{[^}]*\}|\bexports\.\w+|\bpub\s+use\s[^;]*|\bimport +\*\s*(?m:$)`)
})

// passedOn lists the names that a file offers without defining them as symbols.
// "*" stands for any.
func passedOn(content []byte, parsed *syntax.File) []string {
	var offered []string
	for _, constant := range parsed.Constants {
		offered = append(offered, constant.Name)
	}
	for _, imported := range parsed.Imports {
		offered = append(offered, imported.Names...)
	}
	if slices.Contains([]string{"JavaScript", "TypeScript", "TSX", "Rust", "Python"}, parsed.Language) && len(parsed.Imports) > 0 {
		for _, statement := range reexports().FindAll(syntax.StripComments(content, parsed.Comments), -1) {
			offered = append(offered, strings.FieldsFunc(string(statement), func(r rune) bool { return strings.ContainsRune("{},.:= \t\r\n", r) })...)
		}
	}
	return offered
}

// markLostImports finds the symbols that went to another module, and that the
// old one does not pass on. Members go where their class does.
func markLostImports(files []*File, changes []SymbolChange) {
	before, after, offered := map[string]string{}, map[string]string{}, map[[2]string]bool{}
	for _, file := range files {
		before[file.PathBefore()], after[file.Path] = file.importPaths[0], file.importPaths[1]
		for _, name := range file.passedOn {
			offered[[2]string{file.importPaths[1], name}] = true
		}
	}
	for i := range changes {
		c := &changes[i]
		if c.Before == nil || c.After == nil || c.OldPath == "" || ShortName(c.Before.Name) != c.Before.Name {
			continue
		}
		if old := before[c.OldPath]; old != after[c.Path] && !offered[[2]string{old, c.Before.Name}] && !offered[[2]string{old, "*"}] {
			c.LostImport = old
		}
	}
}
