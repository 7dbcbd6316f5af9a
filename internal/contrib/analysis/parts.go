package analysis

import (
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
)

// partsOf returns the functions, routes and sections of a file's latest version.
func (t *tally) partsOf(file feature.File) []feature.Part {
	return t.sources.named(file.Repo).metrics[file.Path].AllParts()
}

// filePlaces says which part each line of a file is in.
type filePlaces struct {
	// places starts with that of the lines that are in no part.
	places  []feature.Place
	ofLine  []int32
	isSetup bool
}

func newFilePlaces(f *file) *filePlaces {
	parts, lines := f.metrics.AllParts(), f.metrics.Lines
	index := &filePlaces{places: make([]feature.Place, 1+len(parts)), isSetup: f.isSetup()}
	index.places[0] = feature.Place{File: feature.File(f.inReport()), Prose: f.kindByPath() == classify.Docs}
	if len(parts) > 0 {
		index.ofLine = make([]int32, lines)
	}
	for i, part := range parts {
		index.places[i+1] = index.places[0]
		index.places[i+1].Part = part
		// A function inside another belongs to the outer one.
		if part.First < 0 || int(part.First) >= lines || index.places[index.ofLine[part.First]].Part.Kind >= part.Kind {
			continue
		}
		for line := part.First; line <= part.Last && int(line) < lines; line++ {
			index.ofLine[line] = int32(i + 1)
		}
	}
	return index
}

// placer shares the lines of pieces out between the parts of their files.
type placer struct {
	// byRank holds each file's places, once they are needed.
	byRank []*filePlaces
	// left holds the work that each commit has left in each file that has parts.
	left map[pieceKey][]*history.Work

	// The rest is scratch space. byPart is all zeros between two pieces.
	byPart  []contrib.LineCounts
	parts   []int32
	divided []placedLines
}

// placedLines is some of a piece's lines, and the place that they are in.
type placedLines struct {
	place *feature.Place
	contrib.LineCounts
}

func (t *tally) newPlacer() *placer {
	p := &placer{byRank: make([]*filePlaces, len(t.files)), left: map[pieceKey][]*history.Work{}}
	for _, s := range t.sources {
		for w := range s.allWork {
			if w.isInMeasuredVersion() && len(w.file.metrics.Functions)+len(w.file.metrics.Parts) > 0 {
				key := pieceKey{w.file, w.commit}
				p.left[key] = append(p.left[key], w.Work)
			}
		}
	}
	return p
}

func (p *placer) placesOf(f *file) *filePlaces {
	if p.byRank[f.rank] == nil {
		p.byRank[f.rank] = newFilePlaces(f)
	}
	return p.byRank[f.rank]
}

// countByPart counts the lines that a piece's commit has left in its file. It
// fills in byPart, and lists in order the parts that have any.
func (p *placer) countByPart(whole *piece, index *filePlaces) (total contrib.LineCounts) {
	p.parts = p.parts[:0]
	if len(p.byPart) < len(index.places) {
		p.byPart = make([]contrib.LineCounts, 2*len(index.places))
	}
	for _, lines := range p.left[whole.pieceKey] {
		var one contrib.LineCounts
		switch {
		case lines.Class.IsCode():
			one.Credited = 1
		case lines.Class == history.Docs:
			one.Docs = 1
		default:
			continue
		}
		for _, at := range whole.commit.source.history.At(lines) {
			total.Add(one)
			if int(at) >= len(index.ofLine) || index.ofLine[at] == 0 {
				continue
			}
			sum := &p.byPart[index.ofLine[at]]
			if sum.Credited+sum.Docs == 0 {
				p.parts = append(p.parts, index.ofLine[at])
			}
			sum.Add(one)
		}
	}
	slices.Sort(p.parts)
	return total
}

// divide returns a piece's lines by place. The result is valid until the next call.
func (p *placer) divide(whole *piece) []placedLines {
	index := p.placesOf(whole.file)
	total := p.countByPart(whole, index)
	share := func(lines contrib.LineCounts) contrib.LineCounts {
		return contrib.LineCounts{
			Credited: sums.Ratio(whole.Credited*lines.Credited, total.Credited),
			Docs:     sums.Ratio(whole.Docs*lines.Docs, total.Docs),
		}
	}
	p.divided = p.divided[:0]
	rest := total
	for _, i := range p.parts {
		rest.Add(contrib.LineCounts{Credited: -p.byPart[i].Credited, Docs: -p.byPart[i].Docs})
		if lines := share(p.byPart[i]); lines.Weight() > 0 {
			p.divided = append(p.divided, placedLines{&index.places[i], lines})
		}
		p.byPart[i] = contrib.LineCounts{}
	}
	outside := whole.LineCounts
	if total.Credited > 0 {
		outside.Credited = share(rest).Credited
	}
	if total.Docs > 0 {
		outside.Docs = share(rest).Docs
	}
	// Comments go with the code that they came with.
	if outside.Written()+outside.Docs == 0 && len(p.divided) > 0 {
		p.divided[0].Comments = outside.Comments
	} else {
		p.divided = append(p.divided, placedLines{&index.places[0], outside})
	}
	return p.divided
}
