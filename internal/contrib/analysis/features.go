package analysis

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// featureWork is a feature while its work is being counted.
type featureWork struct {
	name string
	// within and leftover are as in a feature.Feature.
	within   []*featureWork
	leftover bool
}

// featureSet holds one featureWork for each name.
type featureSet struct {
	byName    map[string]*featureWork
	byFeature map[*feature.Feature]*featureWork
}

func (s featureSet) named(name string) *featureWork {
	if s.byName[name] == nil {
		s.byName[name] = &featureWork{name: name}
	}
	return s.byName[name]
}

func (s featureSet) of(found *feature.Feature) *featureWork {
	f := s.byFeature[found]
	if f == nil {
		f = s.named(found.Name)
		s.byFeature[found], f.leftover = f, found.Leftover
		for _, wider := range found.Within {
			f.within = append(f.within, s.named(wider.Name))
		}
	}
	return f
}

// groupFeatures gives every piece its feature, and lists the features. A piece that serves several is split.
func (t *tally) groupFeatures() {
	features := featureSet{map[string]*featureWork{}, map[*feature.Feature]*featureWork{}}
	placer := t.newPlacer()
	// A piece is in about one and a half parts.
	changes := make([]feature.Change, 0, 2*len(t.pieces))
	lines := make([]contrib.LineCounts, 0, cap(changes))
	// The changes of piece i are those from starts[i] up to starts[i+1].
	starts := make([]int32, 1, len(t.pieces)+1)
	for _, p := range t.pieces {
		switch {
		case p.Written()+p.Docs == 0:
			p.feature = features.named(contrib.FeatureDocs)
		case placer.placesOf(p.file).isSetup:
			p.feature = features.named(contrib.FeatureSetup)
		default:
			for _, placed := range placer.divide(p) {
				changes = append(changes, changeOf(p, placed))
				lines = append(lines, placed.LineCounts)
			}
		}
		starts = append(starts, int32(len(changes)))
	}
	grouping := feature.Group(changes, t.partsOf, t.masker())
	pieces := make([]*piece, 0, len(t.pieces)+len(t.pieces)/4)
	var shares []featureShare
	for i, p := range t.pieces {
		shares = shares[:0]
		for n := starts[i]; n < starts[i+1]; n++ {
			shares = append(shares, featureShare{features.of(grouping.Of(int(n))), lines[n]})
		}
		pieces = t.appendSplit(pieces, p, shares)
	}
	t.pieces = pieces
	t.findMainWriters(grouping, features)
	t.listFeatures()
}

// featureShare is those of a piece's lines that serve one feature.
type featureShare struct {
	feature *featureWork
	contrib.LineCounts
}

// appendSplit appends a piece once for each of its features. It has no shares if its feature is set.
func (t *tally) appendSplit(pieces []*piece, p *piece, shares []featureShare) []*piece {
	slices.SortStableFunc(shares, func(a, b featureShare) int { return cmp.Compare(a.feature.name, b.feature.name) })
	if len(shares) == 0 || shares[0].feature == shares[len(shares)-1].feature {
		if len(shares) > 0 {
			p.feature = shares[0].feature
		}
		return append(pieces, p)
	}
	for i, share := range shares {
		if i == 0 || share.feature != shares[i-1].feature {
			pieces = append(pieces, t.pieceMemory.New(piece{pieceKey: p.pieceKey, member: p.member, feature: share.feature}))
		}
		split := pieces[len(pieces)-1]
		split.Add(share.LineCounts)
		split.visual = p.visual * sums.Ratio(split.Written(), p.Written())
	}
	return pieces
}

func changeOf(p *piece, placed placedLines) feature.Change {
	change := feature.Change{Place: placed.place, Commit: p.commit.Commit, Writer: p.member.Name, Lines: placed.Weight()}
	if placed.place.Prose {
		change.Lines = placed.Docs + placed.Written()
	}
	return change
}

func (t *tally) masker() *pseudonym.Masker {
	var people [][]string
	for _, m := range t.members {
		if m.botKind == "" {
			people = append(people, m.spellings())
		}
	}
	return pseudonym.ForTeam(people, t.in.Roster.Masker())
}

// featurePart is one member's part of a feature. A nil member stands for everybody.
type featurePart struct {
	feature *featureWork
	member  *member
}

// findMainWriters marks the pieces of whoever wrote most of what stands of a feature. The whole
// includes its narrower features, starter code, and what was written outside the window.
func (t *tally) findMainWriters(grouping *feature.Grouping, features featureSet) {
	const minLines = 10
	narrow, wide := map[featurePart]float64{}, map[featurePart]float64{}
	add := func(f *featureWork, m *member, lines float64) {
		narrow[featurePart{f, m}] += lines
		wide[featurePart{f, m}] += lines
		for _, wider := range f.within {
			wide[featurePart{wider, m}] += lines
		}
	}
	counted := t.countedShares()
	changed := make([]bool, len(t.files))
	for _, p := range t.pieces {
		if lines := p.Credited + p.Docs; lines > 0 {
			changed[p.file.rank] = true
			add(p.feature, p.member, lines)
			add(p.feature, nil, lines/cmp.Or(counted[p.file.rank], 1))
		}
	}
	for _, s := range t.sources {
		for _, current := range s.history.Files {
			f := s.files[current.ID]
			if current.Excluded != "" || changed[f.rank] || counted[f.rank] == 1 {
				continue
			}
			if found := grouping.OfUnchanged(feature.File(f.inReport())); found != nil {
				add(features.of(found), nil, float64(f.metrics.Lines))
			}
		}
	}
	isMain := map[featurePart]bool{}
	for own, lines := range narrow {
		all := featurePart{own.feature, nil}
		if lines >= minLines && !own.feature.leftover && sums.Rounded(lines/narrow[all]) > 0.5 &&
			sums.Rounded(wide[own]/wide[all]) > 0.5 {
			isMain[own] = true
		}
	}
	for _, p := range t.pieces {
		p.mainWriter = isMain[featurePart{p.feature, p.member}]
	}
}

// countedShares gives, by rank, the share of each file that is neither starter code nor from outside the window.
func (t *tally) countedShares() []float64 {
	shares := make([]float64, len(t.files))
	for _, s := range t.sources {
		for _, file := range s.history.Files {
			var counted, all int32
			for _, owner := range file.Owners {
				all += owner.Lines
				if c := s.commit(owner.Commit); c.counts && !c.Starter {
					counted += owner.Lines
				}
			}
			shares[s.files[file.ID].rank] = sums.Ratio(float64(counted), float64(all))
		}
	}
	return shares
}

// isSetup tells the configuration of tools from YAML or JSON that is the product itself.
func (f *file) isSetup() bool {
	const maxSettingsLines = 300
	path := f.Path
	nearTop := strings.Count(path, "/") <= 1
	hidden := strings.Contains("/"+path, "/.")
	return f.kindByPath() == classify.Config && (nearTop && f.metrics.Lines <= maxSettingsLines || hidden ||
		manifest.Supported(path) || classify.IsCI(path) || classify.IsDeployment(path))
}

func (t *tally) listFeatures() {
	var groups [][]*piece
	for _, pieces := range sums.GroupBy(t.pieces, func(p *piece) *featureWork { return p.feature }) {
		groups = append(groups, pieces)
	}
	sums := map[*featureWork]contrib.LineCounts{}
	for _, pieces := range groups {
		sums[pieces[0].feature] = sumOf(pieces)
	}
	slices.SortFunc(groups, func(a, b []*piece) int {
		x, y := a[0].feature, b[0].feature
		return cmp.Or(cmp.Compare(sums[y].Weight(), sums[x].Weight()), cmp.Compare(x.name, y.name))
	})
	for _, pieces := range groups {
		t.Team.Features = append(t.Team.Features, describeFeature(pieces, sums[pieces[0].feature]))
	}
}

func sumOf(pieces []*piece) (sum contrib.LineCounts) {
	for _, p := range pieces {
		sum.Add(p.LineCounts)
	}
	return sum
}

// describeFeature takes all the pieces of one feature, and their sum.
func describeFeature(pieces []*piece, sum contrib.LineCounts) contrib.Feature {
	files, people, weights := map[*file]float64{}, map[*member]contrib.LineCounts{}, map[*member]float64{}
	for _, p := range pieces {
		files[p.file] += p.Weight()
		own := people[p.member]
		own.Add(p.LineCounts)
		people[p.member] = own
	}
	for m, own := range people {
		weights[m] = own.Weight()
	}
	row := contrib.Feature{
		Name: pieces[0].feature.name, Size: contrib.SizeOf(sum), Lines: sums.Rounded(sum.Written()),
		Files: largestFiles(files, len(files)), People: make([]contrib.FeaturePerson, len(people)),
	}
	for i, m := range sums.KeysByValue(weights, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) }) {
		row.People[i] = contrib.FeaturePerson{Name: m.Name, Lines: sums.Rounded(people[m].Written())}
	}
	return row
}
