package code

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// aliases are the names that a file gives to what is defined under another name,
// or elsewhere.
type aliases struct {
	// exported are at the top of the file, where other modules can reach them.
	exported map[string]bool
	// nested holds a name and its target. Such a line may be in a class or only in
	// a function, so it counts just when the target is the symbol's new name.
	nested map[[2]string]bool
}

// aliasStatements captures a list of names that are re-exported, or else the
// keywords, name and target of a line that only assigns one name to another.
var aliasStatements = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(from \S+ import (?:\([^)]*\)|.*)` +
		`|export\s+(?:type\s+)?\{[^}]*\}|pub use [^;]*)` +
		`|^([ \t]+|export (?:const|let|var) |(?:module\.)?exports\.|var |)(\w+) *= *(?:\w+\.)*([A-Za-z_]\w*)[; \t\r]*$`)
})

func aliasesIn(content []byte, parsed *syntax.File) aliases {
	found := aliases{exported: map[string]bool{}, nested: map[[2]string]bool{}}
	needsExport := lang.Named(parsed.Language).Modules.ExplicitExports
	source := string(syntax.StripComments(content, parsed.Comments))
	for _, match := range aliasStatements().FindAllStringSubmatch(source, -1) {
		list := match[1]
		keywords := match[2]
		name := match[3]
		target := match[4]
		switch {
		case list != "":
			for item := range strings.SplitSeq(list, ",") {
				words := strings.FieldsFunc(item, func(r rune) bool {
					return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
				})
				if len(words) > 0 {
					found.exported[words[len(words)-1]] = true
				}
			}
		case slices.Contains([]string{"None", "nil", "null", "undefined"}, target):
			// The name is cleared, not aliased.
		case keywords != "" && strings.TrimSpace(keywords) == "":
			found.nested[[2]string{name, target}] = true
		case !needsExport || strings.Contains(keywords, "export"):
			found.exported[name] = true
		}
	}
	return found
}

// markAliased finds the removed and renamed symbols whose old name still works.
func markAliased(files []*File, changes []SymbolChange) {
	byPath := map[string]aliases{}
	for _, file := range files {
		if file.importPathBefore == file.importPathAfter {
			byPath[file.PathBefore()] = file.aliases
		}
	}
	// replaced holds the removed symbols that are now aliases, by file and name. The
	// members of such a class are defined elsewhere, and count as aliased too.
	replaced := map[[2]string]bool{}
	for _, c := range changes {
		if c.Kind == change.Removed && byPath[c.Path].exported[c.Before.Name] {
			replaced[[2]string{c.Path, c.Before.Name}] = true
		}
	}
	for i := range changes {
		c := &changes[i]
		if c.Kind != change.Removed && c.Kind != change.Renamed {
			continue
		}
		path := cmp.Or(c.OldPath, c.Path)
		outer, _, isMember := strings.Cut(c.Before.Name, ".")
		if c.Kind == change.Removed {
			c.Aliased = replaced[[2]string{path, outer}]
			continue
		}
		old := ShortName(c.Before.Name)
		current := ShortName(c.After.Name)
		assigned := byPath[path].nested[[2]string{old, current}]
		exported := byPath[path].exported[outer] && (!isMember || old == current)
		c.Aliased = assigned || exported
	}
}
