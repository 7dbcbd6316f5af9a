package code

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/syntax"
)

// aliases are the names that a file gives to what is defined under another name,
// or elsewhere.
type aliases struct {
	// offered are at the top of the file, where other modules can reach them.
	offered map[string]bool
	// nested holds a name and its target. Such a line may be in a class or only in
	// a function, so it counts just when the target is the symbol's new name.
	nested map[[2]string]bool
}

// aliasStatements captures a list of names that are passed on, or else the
// keywords, name and target of a line that only assigns one name to another.
var aliasStatements = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(from \S+ import (?:\([^)]*\)|.*)|export\s+(?:type\s+)?\{[^}]*\}|pub use [^;]*)` +
		`|^([ \t]+|export (?:const|let|var) |(?:module\.)?exports\.|var |)(\w+) *= *(?:\w+\.)*([A-Za-z_]\w*)[; \t\r]*$`)
})

func aliasesIn(content []byte, parsed *syntax.File) aliases {
	found := aliases{offered: map[string]bool{}, nested: map[[2]string]bool{}}
	isScript := slices.Contains([]string{"JavaScript", "TypeScript", "TSX"}, parsed.Language)
	for _, match := range aliasStatements().FindAllStringSubmatch(string(syntax.StripComments(content, parsed.Comments)), -1) {
		list, keywords, name, target := match[1], match[2], match[3], match[4]
		switch {
		case list != "":
			for item := range strings.SplitSeq(list, ",") {
				words := strings.FieldsFunc(item, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
				if len(words) > 0 {
					found.offered[words[len(words)-1]] = true
				}
			}
		case slices.Contains([]string{"None", "nil", "null", "undefined"}, target):
		case keywords != "" && strings.TrimSpace(keywords) == "":
			found.nested[[2]string{name, target}] = true
		case !isScript || strings.Contains(keywords, "export"):
			found.offered[name] = true
		}
	}
	return found
}

// markAliased finds the removed and renamed symbols whose old name still works.
func markAliased(files []*File, changes []SymbolChange) {
	byPath := map[string]aliases{}
	for _, file := range files {
		if file.importPaths[0] == file.importPaths[1] {
			byPath[file.PathBefore()] = file.aliases
		}
	}
	// replaced holds the classes whose members are now defined out of sight.
	replaced := map[[2]string]bool{}
	for _, c := range changes {
		if c.Kind == change.Removed && byPath[c.Path].offered[c.Before.Name] {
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
		old, current := ShortName(c.Before.Name), ShortName(c.After.Name)
		c.Aliased = byPath[path].nested[[2]string{old, current}] || byPath[path].offered[outer] && (!isMember || old == current)
	}
}
