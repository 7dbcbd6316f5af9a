package summary

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/prose"
)

// moduleSymbol is a short name within a folder.
type moduleSymbol struct {
	module, name string
}

func symbolIn(file, symbol string) moduleSymbol {
	return moduleSymbol{path.Dir(file), code.ShortName(symbol)}
}

// redefinition is added code that keeps a name working after its definition is gone.
type redefinition struct {
	// deprecated is true if the same hunk mentions deprecation.
	deprecated bool
}

// bindingPattern matches a line that binds a name. Each form captures the name.
var bindingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// An assignment or a property.
		`^(?:(?:export|const|let|var|pub|static|readonly|type) )*(\w+)\??(?: [\w.\[\]*]+)? ?(?::|=[^=])`,
		`^export (default) `,
		` as (\w+)[,;]?$`,
		// The comparison in a lookup hook, such as Python's __getattr__.
		`== ["'](\w+)["']`,
	}, "|"))
})

const lookupHookGroup = 4

func findRedefinitions(changes *code.Diff) map[moduleSymbol]redefinition {
	lost := lostNames(changes)
	modules := map[string]bool{}
	for symbol := range lost {
		modules[symbol.module] = true
	}
	found := map[moduleSymbol]redefinition{}
	for _, file := range changes.Files {
		module := path.Dir(file.Path)
		if file.Kind != classify.Source || !file.Parsed || !modules[module] {
			continue
		}
		for _, hunk := range file.Hunks {
			bound, deprecated := boundInHunk(hunk, module, lost)
			for _, symbol := range bound {
				found[symbol] = redefinition{deprecated: deprecated || found[symbol].deprecated}
			}
		}
	}
	return found
}

// lostNames returns the names whose definitions the change removes or renames.
func lostNames(changes *code.Diff) map[moduleSymbol]bool {
	lost := map[moduleSymbol]bool{}
	for _, c := range changes.Symbols {
		if c.Kind == change.Removed || c.Kind == change.Renamed {
			lost[symbolIn(c.Path, c.Before.Name)] = true
		}
	}
	for _, file := range changes.Files {
		for _, name := range file.Withdrawn {
			lost[symbolIn(file.PathBefore(), name)] = true
		}
	}
	return lost
}

// boundInHunk returns the lost names that a hunk's added lines bind, and whether
// those lines mention deprecation.
func boundInHunk(hunk diff.Hunk, module string, lost map[moduleSymbol]bool) (bound []moduleSymbol, deprecated bool) {
	for mark, line := range hunk.Lines() {
		if mark != '+' {
			continue
		}
		deprecated = deprecated || bytes.Contains(line, []byte("eprecat"))
		// The pattern is slow, so it runs only on lines that could match.
		if !mentionsAny(line, module, lost) {
			continue
		}
		symbol := moduleSymbol{module, boundName(line)}
		if lost[symbol] {
			bound = append(bound, symbol)
		}
	}
	return bound, deprecated
}

func mentionsAny(line []byte, module string, symbols map[moduleSymbol]bool) bool {
	for word := range prose.Identifiers(line) {
		if symbols[moduleSymbol{module, string(word)}] {
			return true
		}
	}
	return false
}

// boundName returns the name that a line binds in its module or class, or "".
func boundName(line []byte) string {
	const maxIndent = 4 // further in, it is a local variable or an argument
	statement := bytes.TrimLeft(line, " \t")
	margin := line[:len(line)-len(statement)]
	indent := len(margin) + 3*bytes.Count(margin, []byte("\t"))
	match := bindingPattern().FindSubmatch(statement)
	if match == nil || indent > maxIndent && match[lookupHookGroup] == nil {
		return ""
	}
	return string(bytes.Join(match[1:], nil))
}
