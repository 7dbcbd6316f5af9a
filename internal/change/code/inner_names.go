package code

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/public"
	"example.com/recount/internal/text"
)

var (
	wholeRequire = text.LazyRegexp(`^\s*(?:const|let|var) ([\w$]+) = require\(['"](\.[^'"]+)['"]\);?\s*$`)
	wholeExport  = text.LazyRegexp(`^module\.exports = (?:async )?(?:function\*? |class )?([\w$]+)`)
)

// dropInnerNames counts a removed CommonJS export once. What a file exports as a whole is known to
// users by the name under which another file passes it on, and not by its own.
func (d *Diff) dropInnerNames() {
	isRemoved := map[public.ID]bool{}
	losesNames := map[string]bool{}
	for _, c := range d.Names {
		if c.Kind == public.Removed {
			isRemoved[c.ID], losesNames[c.Path] = true, true
		}
	}
	stem := func(file string) string { return strings.TrimSuffix(strings.TrimSuffix(file, ".js"), ".cjs") }
	isPassedOn := map[string]bool{}
	isWholeExport := map[public.ID]bool{}
	for _, f := range d.Files {
		file := f.PathBefore()
		if !losesNames[file] || stem(file) == file {
			continue
		}
		for line := range f.ChangedLines() {
			if line.Mark != '-' {
				continue
			}
			required := wholeRequire().FindSubmatch(line.Text)
			if required != nil && isRemoved[public.ID{Path: file, Name: string(required[1])}] {
				isPassedOn[stem(path.Join(path.Dir(file), string(required[2])))] = true
			}
			if exported := wholeExport().FindSubmatch(line.Text); exported != nil {
				isWholeExport[public.ID{Path: file, Name: string(exported[1])}] = true
			}
		}
	}
	d.Names = slices.DeleteFunc(d.Names, func(c public.Change) bool {
		return c.Kind == public.Removed && isWholeExport[c.ID] && isPassedOn[stem(c.Path)]
	})
}
