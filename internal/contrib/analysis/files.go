package analysis

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/measure"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
)

// file is a path that one of the team's repositories has, or had on some branch.
type file struct {
	Repo, Path string
	// rank is its place among all the team's files, by repository and path.
	rank int
	// metrics is that of the default branch's version. It is empty if there is none.
	metrics measure.Metrics
	kind    classify.Kind
}

func (f *file) inReport() contrib.Path {
	return contrib.Path{Repo: f.Repo, Path: f.Path}
}

// kindByPath is the same for all of a file's versions.
func (f *file) kindByPath() classify.Kind {
	if f.kind == "" {
		f.kind = filefilter.KindOf(f.Path)
	}
	return f.kind
}

func compareFiles(a, b *file) int {
	return cmp.Compare(a.rank, b.rank)
}

// listFiles gives each source its files, and the tally all of them in order.
func (t *tally) listFiles() {
	for _, s := range t.sources {
		// Paths that are not valid UTF-8 may come to the same name.
		byName := make(map[string]*file, len(s.history.Paths))
		for _, path := range s.history.Paths {
			if byName[path] == nil {
				byName[path] = &file{Repo: s.Name, Path: path, metrics: s.metrics[path]}
				t.files = append(t.files, byName[path])
			}
			s.files = append(s.files, byName[path])
		}
	}
	slices.SortFunc(t.files, func(a, b *file) int { return comparePaths(a.inReport(), b.inReport()) })
	for rank, f := range t.files {
		f.rank = rank
	}
}

// largestFiles returns the paths of up to limit files, by their values and then by name.
func largestFiles[V int | float64](values map[*file]V, limit int) []contrib.Path {
	var paths []contrib.Path
	if limit = min(limit, len(values)); limit > 0 {
		paths = make([]contrib.Path, limit)
	}
	for i, f := range sums.KeysByValue(values, compareFiles)[:limit] {
		paths[i] = f.inReport()
	}
	return paths
}

func comparePaths(a, b contrib.Path) int {
	if a.Repo != b.Repo {
		return strings.Compare(a.Repo, b.Repo)
	}
	return strings.Compare(a.Path, b.Path)
}
