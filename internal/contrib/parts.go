package contrib

import (
	"maps"
	"slices"

	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/history"
)

// partsOf returns the functions, routes and sections of a file's latest version.
func (t *tally) partsOf(file feature.File) []feature.Part {
	return t.sources.named(file.Repo).metrics[file.Path].allParts()
}

func (m fileMetrics) allParts() []feature.Part {
	var parts []feature.Part
	for _, f := range m.Functions {
		parts = append(parts, feature.Part{Kind: feature.Function, Name: f.Name, First: f.First, Last: f.Last})
	}
	return append(parts, m.Parts...)
}

// partIndex says which part each line of a file is in.
type partIndex struct {
	// parts starts with the zero Part, for the lines that are in none.
	parts  []feature.Part
	ofLine []int32
}

func newPartIndex(m fileMetrics) *partIndex {
	index := &partIndex{slices.Insert(m.allParts(), 0, feature.Part{}), make([]int32, m.Lines)}
	for i, part := range index.parts[1:] {
		// A function inside another belongs to the outer one.
		if part.First < 0 || int(part.First) >= m.Lines || index.parts[index.ofLine[part.First]].Kind >= part.Kind {
			continue
		}
		for line := part.First; line <= part.Last && int(line) < m.Lines; line++ {
			index.ofLine[line] = int32(i + 1)
		}
	}
	return index
}

// partLines counts the lines that one commit has left in one file, in all and in each part.
type partLines struct {
	index  *partIndex
	total  LineCounts
	byPart map[int32]LineCounts
}

func (t *tally) linesByPart() map[pieceKey]*partLines {
	all := map[pieceKey]*partLines{}
	for _, s := range t.sources {
		indexes := map[string]*partIndex{}
		for i := range s.history.Work {
			work := &s.history.Work[i]
			metrics := s.metrics[work.Path]
			hasParts := len(metrics.Functions)+len(metrics.Parts) > 0
			if !hasParts || work.Fate != history.Surviving || metrics.Blob != work.Blob {
				continue
			}
			if indexes[work.Path] == nil {
				indexes[work.Path] = newPartIndex(metrics)
			}
			key := pieceKey{Path{s.name, work.Path}, t.byCommit[work.Commit]}
			if all[key] == nil {
				all[key] = &partLines{index: indexes[work.Path], byPart: map[int32]LineCounts{}}
			}
			all[key].add(work)
		}
	}
	return all
}

func (l *partLines) add(work *history.Work) {
	var one LineCounts
	switch {
	case work.Class.IsCode():
		one.Credited = 1
	case work.Class == history.Docs:
		one.Docs = 1
	default:
		return
	}
	for _, at := range work.At {
		l.total.Add(one)
		if int(at) < len(l.index.ofLine) && l.index.ofLine[at] != 0 {
			sum := l.byPart[l.index.ofLine[at]]
			sum.Add(one)
			l.byPart[l.index.ofLine[at]] = sum
		}
	}
}

// placedLines is some of a piece's lines, and the part that they are in.
type placedLines struct {
	part feature.Part
	LineCounts
}

// divide shares a piece's lines out between parts. l may be nil.
func (l *partLines) divide(whole LineCounts) []placedLines {
	if l == nil {
		return []placedLines{{LineCounts: whole}}
	}
	var divided []placedLines
	rest := l.total
	share := func(lines LineCounts) LineCounts {
		return LineCounts{
			Credited: ratio(whole.Credited*lines.Credited, l.total.Credited),
			Docs:     ratio(whole.Docs*lines.Docs, l.total.Docs),
		}
	}
	for _, i := range slices.Sorted(maps.Keys(l.byPart)) {
		rest.Add(LineCounts{Credited: -l.byPart[i].Credited, Docs: -l.byPart[i].Docs})
		if lines := share(l.byPart[i]); lines.Weight() > 0 {
			divided = append(divided, placedLines{l.index.parts[i], lines})
		}
	}
	outside := whole
	if l.total.Credited > 0 {
		outside.Credited = share(rest).Credited
	}
	if l.total.Docs > 0 {
		outside.Docs = share(rest).Docs
	}
	// Comments go with the code that they came with.
	if outside.Written()+outside.Docs == 0 && len(divided) > 0 {
		divided[0].Comments = outside.Comments
		return divided
	}
	return append(divided, placedLines{LineCounts: outside})
}
