package contrib

import (
	"strings"

	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// The two features that are not found by grouping.
const (
	FeatureDocs  = "documentation"
	FeatureSetup = "project set-up"
)

// groupFeatures gives every piece its feature, and lists the features.
func (t *tally) groupFeatures() {
	var code []*piece
	var changes []feature.Change
	for _, p := range t.pieces {
		switch {
		case p.Written() == 0:
			p.feature = FeatureDocs
		case t.kindOf(p.file.Path) == classify.Config && t.isSetup(p.file):
			p.feature = FeatureSetup
		default:
			code = append(code, p)
			changes = append(changes, feature.Change{
				File:   feature.File(p.file),
				Commit: p.commit.Commit,
				Writer: p.member.Name,
				Lines:  p.Written(),
			})
		}
	}
	var people [][]string
	for _, m := range t.members {
		if m.botKind == "" {
			people = append(people, m.spellings())
		}
	}
	masker := pseudonym.ForTeam(people, t.in.Roster.Masker())
	imports := func(file feature.File) []string { return t.sources.named(file.Repo).metrics[file.Path].Imports }
	for i, name := range feature.Group(changes, imports, masker) {
		code[i].feature = name
	}
	t.listFeatures()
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
