package summary

import (
	"bytes"
	"path"
	"regexp"
	"sync"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/source/classify"
)

// redefinition is a name that added code in a module binds.
type redefinition struct {
	module, name string
}

// binding matches an assignment or property, a default export, an import
// alias, and the comparison in a lookup hook such as Python's __getattr__.
var binding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export|const|let|var|pub|static|readonly|type) )*(\w+)\??(?: [\w.\[\]*]+)? ?(?::|=[^=])|^export (default) | as (\w+)[,;]?$|== ["'](\w+)["']`)
})

// findRedefinitions finds what keeps a name alive though its definition is
// gone, and whether the lines around it speak of deprecation.
func findRedefinitions(change *bundle.Diff) map[redefinition]bool {
	wanted, modules := map[redefinition]bool{}, map[string]bool{}
	want := func(file, name string) {
		wanted[redefinition{path.Dir(file), bundle.ShortName(name)}], modules[path.Dir(file)] = true, true
	}
	for _, c := range change.Symbols {
		if c.Kind == bundle.Removed || c.Kind == bundle.Renamed {
			want(c.Path, c.Before.Name)
		}
	}
	for _, file := range change.Files {
		for _, name := range file.Withdrawn {
			want(file.PathBefore(), name)
		}
	}
	found := map[redefinition]bool{}
	for _, file := range change.Files {
		module := path.Dir(file.Path)
		if file.Kind != classify.Source || !file.Parsed || !modules[module] {
			continue
		}
		for _, hunk := range file.Hunks {
			var bound []redefinition
			deprecated := false
			for mark, line := range hunk.Lines() {
				if mark != '+' {
					continue
				}
				deprecated = deprecated || bytes.Contains(line, []byte("eprecat"))
				if key := (redefinition{module, boundName(line, wanted, module)}); wanted[key] {
					bound = append(bound, key)
				}
			}
			for _, key := range bound {
				found[key] = found[key] || deprecated
			}
		}
	}
	return found
}

func boundName(line []byte, wanted map[redefinition]bool, module string) string {
	const deepestIndent = 4 // further in, it is a local variable or an argument
	code := bytes.TrimLeft(line, " \t")
	indent := len(line) - len(code) + 3*bytes.Count(line[:len(line)-len(code)], []byte("\t"))
	for word := range identifiers(code) {
		if !wanted[redefinition{module, string(word)}] {
			continue
		}
		if match := binding().FindSubmatch(code); match != nil && (indent <= deepestIndent || match[4] != nil) {
			return string(bytes.Join(match[1:], nil))
		}
		break
	}
	return ""
}
