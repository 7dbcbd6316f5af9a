package migration

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// Assess marks the destructive operations of migrations that Read found in the revision, and
// returns what it could not decide. Only where a type changes or a table is copied does it
// read the earlier migrations of the same folder that name the table or column.
func Assess(revision *surface.Revision, migrations []*Migration) []surface.Gap {
	series := map[string][]*Migration{}
	for _, m := range migrations {
		glob := seriesGlob(m.File)
		series[glob] = append(series[glob], m)
	}
	var gaps []surface.Gap
	for _, glob := range slices.Sorted(maps.Keys(series)) {
		gaps = append(gaps, assessSeries(revision, glob, series[glob])...)
	}
	return gaps
}

func assessSeries(revision *surface.Revision, glob string, migrations []*Migration) []surface.Gap {
	names := namesToLookUp(migrations)
	var gaps []surface.Gap
	if len(names) == 0 {
		for _, m := range migrations {
			gaps = append(gaps, schema{}.assess(m)...)
		}
		return gaps
	}
	wanted := map[string]*Migration{}
	files := revision.Search(names, glob)
	for _, m := range migrations {
		wanted[m.Name()] = m
		files = append(files, m.File)
	}
	order := map[string]string{}
	for _, file := range files {
		order[file] = sortKey(file)
	}
	slices.SortFunc(files, func(a, b string) int { return strings.Compare(order[a], order[b]) })
	known := schema{}
	for _, name := range slices.Compact(files) {
		if len(wanted) == 0 {
			break
		}
		file := revision.File(name)
		if file == nil {
			continue
		}
		steps, _ := Read(file)
		for _, step := range steps {
			if m := wanted[step.Name()]; m != nil {
				gaps = append(gaps, known.assess(m)...)
				delete(wanted, step.Name())
				continue
			}
			for _, op := range step.Operations {
				known.apply(op)
			}
		}
	}
	for _, m := range wanted {
		gaps = append(gaps, schema{}.assess(m)...)
	}
	return gaps
}

func namesToLookUp(migrations []*Migration) []string {
	var names []string
	for _, m := range migrations {
		copies := slices.ContainsFunc(m.Operations, func(op Operation) bool { return op.copied != nil })
		for _, op := range m.Operations {
			if op.Action == ChangeType && op.From == "" {
				names = append(names, op.Table, op.Column)
			}
			if copies && (op.Action == DropTable || op.Action == RenameTable) {
				names = append(names, op.Table)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var (
	globCharacter = text.LazyRegexp(`[\\*?\[\]{}]`)
	digits        = text.LazyRegexp(`\d+`)
)

// seriesGlob matches the files that run in order with this one.
func seriesGlob(file string) string {
	folder, name := path.Split(globCharacter().ReplaceAllString(file, `\$0`))
	if !isNumbered(file) && isNumbered(path.Dir(file)) {
		return path.Join(folder, "..", "*", name)
	}
	return folder + "*" + path.Ext(name)
}

// sortKey puts V2 before V10, and V1__a before V1_1__b.
func sortKey(file string) string {
	const width = 20
	padded := digits().ReplaceAllStringFunc(file, func(number string) string {
		return strings.Repeat("0", max(0, width-len(number))) + number
	})
	return strings.Replace(padded, "__", " ", 1) + file
}
