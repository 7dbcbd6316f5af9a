package contrib

import (
	"cmp"
	"strings"

	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// The two features that every project may have.
const (
	FeatureDocs  = feature.Documentation
	FeatureSetup = feature.Setup
)

// groupFeatures gives every piece its feature, and lists the features. A piece that serves several is split.
func (t *tally) groupFeatures() {
	byPart := t.linesByPart()
	var changes []feature.Change
	var lines []LineCounts
	// The changes of piece i are those from starts[i] up to starts[i+1].
	starts := []int{0}
	for _, p := range t.pieces {
		switch {
		case p.Written()+p.Docs == 0:
			p.feature = FeatureDocs
		case t.kindOf(p.file.Path) == classify.Config && t.isSetup(p.file):
			p.feature = FeatureSetup
		default:
			for _, placed := range byPart[p.pieceKey].divide(p.LineCounts) {
				changes = append(changes, t.changeOf(p, placed))
				lines = append(lines, placed.LineCounts)
			}
		}
		starts = append(starts, len(changes))
	}
	grouping := feature.Group(changes, t.partsOf, t.masker())
	features := map[string]feature.Feature{}
	var pieces []*piece
	for i, p := range t.pieces {
		if p.feature != "" {
			pieces = append(pieces, p)
		}
		byFeature := map[string]LineCounts{}
		for n := starts[i]; n < starts[i+1]; n++ {
			found := grouping.Of(n)
			features[found.Name] = *found
			sum := byFeature[found.Name]
			sum.Add(lines[n])
			byFeature[found.Name] = sum
		}
		for _, name := range sortedKeys(byFeature) {
			split := *p
			split.feature = name
			if len(byFeature) > 1 {
				split.LineCounts = byFeature[name]
				split.visual = p.visual * ratio(split.Written(), p.Written())
			}
			pieces = append(pieces, &split)
		}
	}
	t.pieces = pieces
	t.findMainWriters(grouping, features)
	t.listFeatures()
}

func (t *tally) changeOf(p *piece, placed placedLines) feature.Change {
	change := feature.Change{
		File:   feature.File(p.file),
		Part:   placed.part,
		Commit: p.commit.Commit,
		Writer: p.member.Name,
		Lines:  placed.Weight(),
		Prose:  t.kindOf(p.file.Path) == classify.Docs,
	}
	if change.Prose {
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

// findMainWriters marks the pieces of whoever wrote most of what stands of a feature. The whole
// includes its narrower features, starter code, and what was written outside the window.
func (t *tally) findMainWriters(grouping *feature.Grouping, features map[string]feature.Feature) {
	const minLines = 10
	type part struct {
		feature string
		member  *member
	}
	// A nil member stands for everybody.
	narrow, wide := map[part]float64{}, map[part]float64{}
	add := func(name string, m *member, lines float64) {
		narrow[part{name, m}] += lines
		wide[part{name, m}] += lines
		for _, wider := range features[name].Within {
			wide[part{wider.Name, m}] += lines
		}
	}
	counted := t.countedShares()
	changed := map[Path]bool{}
	for _, p := range t.pieces {
		lines := p.Credited + p.Docs
		changed[p.file] = changed[p.file] || lines > 0
		add(p.feature, p.member, lines)
		add(p.feature, nil, lines/cmp.Or(counted[p.file], 1))
	}
	for _, file := range t.Team.Files {
		at := Path{file.Repo, file.Path}
		if changed[at] || counted[at] == 1 {
			continue
		}
		if found := grouping.OfUnchanged(feature.File(at)); found != nil {
			add(found.Name, nil, float64(file.Lines))
		}
	}
	for _, p := range t.pieces {
		own, all := part{p.feature, p.member}, part{p.feature, nil}
		p.mainWriter = narrow[own] >= minLines && !features[p.feature].Leftover &&
			rounded(narrow[own]/narrow[all]) > 0.5 && rounded(wide[own]/wide[all]) > 0.5
	}
}

// countedShares gives the share of each file's lines that is neither starter code nor from outside the window.
func (t *tally) countedShares() map[Path]float64 {
	shares := map[Path]float64{}
	for _, s := range t.sources {
		for _, file := range s.history.Files {
			var counted, all int
			for owner, lines := range file.Owners {
				all += lines
				if t.byCommit[owner].counts && !owner.Starter {
					counted += lines
				}
			}
			shares[Path{s.name, file.Path}] = ratio(float64(counted), float64(all))
		}
	}
	return shares
}

// isSetup tells the configuration of tools from YAML or JSON that is the product itself.
func (t *tally) isSetup(file Path) bool {
	const maxSettingsLines = 300
	nearTop := strings.Count(file.Path, "/") <= 1
	short := t.sources.named(file.Repo).metrics[file.Path].Lines <= maxSettingsLines
	hidden := strings.Contains("/"+file.Path, "/.")
	return nearTop && short || hidden ||
		manifest.Supported(file.Path) || classify.IsCI(file.Path) || classify.IsDeployment(file.Path)
}

func (t *tally) listFeatures() {
	type sums struct {
		LineCounts
		files  map[Path]float64
		people map[string]LineCounts
	}
	features := map[string]*sums{}
	weights := map[string]float64{}
	for _, p := range t.pieces {
		if features[p.feature] == nil {
			features[p.feature] = &sums{files: map[Path]float64{}, people: map[string]LineCounts{}}
		}
		sum := features[p.feature]
		sum.Add(p.LineCounts)
		sum.files[p.file] += p.Weight()
		own := sum.people[p.member.Name]
		own.Add(p.LineCounts)
		sum.people[p.member.Name] = own
		weights[p.feature] = sum.Weight()
	}
	for _, name := range largestFirst(weights) {
		sum := features[name]
		row := Feature{
			Name:  name,
			Size:  SizeOf(sum.LineCounts),
			Lines: rounded(sum.Written()),
			Files: largestFiles(sum.files),
		}
		parts := map[string]float64{}
		for person, own := range sum.people {
			parts[person] = own.Weight()
		}
		for _, person := range largestFirst(parts) {
			row.People = append(row.People, FeaturePerson{person, rounded(sum.people[person].Written())})
		}
		t.Team.Features = append(t.Team.Features, row)
	}
}
