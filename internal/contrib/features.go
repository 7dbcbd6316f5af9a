package contrib

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// The two features that are not found by grouping.
const (
	FeatureDocs  = "documentation"
	FeatureSetup = "project set-up"
)

const (
	// maxFeatureFiles bounds a feature, and the commits and branches that are
	// taken to be about one thing.
	maxFeatureFiles = 12
	// A branch of more commits than this tends to collect unrelated work.
	maxBranchCommits = 10
	// Two files belong together from this affinity on. Affinity is the part of
	// both that was written at the same time, plus these bonuses.
	minAffinity = 0.5
	sameTopic     = 0.5
	importedBy    = 0.3
)

// fileNode is a file of code while features are being found.
type fileNode struct {
	file  Path
	topic string
	lines float64
	// hub marks a file that many features pass through, such as a list of routes.
	hub bool
	// group leads, step by step, to the unit that stands for its feature.
	group *fileNode
	size  int
}

func (u *fileNode) root() *fileNode {
	for u.group != nil {
		u = u.group
	}
	return u
}

// changeSet is the code of one commit, or of one topic branch.
type changeSet struct {
	// label is what the subject or the branch's name says, or empty.
	label   string
	branch  bool
	commits int
	total   float64
	nodes   []*fileNode
	lines   map[*fileNode]float64
}

// grouping finds features from files changed together, imports, branches and subjects.
type grouping struct {
	nodes    []*fileNode
	byFile   map[Path]*fileNode
	changeSets  []*changeSet
	ofCommit map[*commit][]*changeSet
}

// groupFeatures gives every piece its feature, and lists the features.
func (t *tally) groupFeatures() {
	g := &grouping{byFile: map[Path]*fileNode{}, ofCommit: map[*commit][]*changeSet{}}
	labels := newFeatureNamer(t.members, t.in.Roster)
	branches := map[string]*changeSet{}
	var code []*piece
	for _, p := range t.pieces {
		switch {
		case p.Written() == 0:
			p.feature = FeatureDocs
		case t.kindOf(p.file.Path) == classify.Config && t.isSetup(p.file):
			p.feature = FeatureSetup
		default:
			code = append(code, p)
			g.add(p, labels, branches)
		}
	}
	g.findHubs()
	g.join(t.sources)
	groups := map[*fileNode][]*piece{}
	for _, p := range code {
		home := g.home(p)
		groups[home] = append(groups[home], p)
	}
	for home, pieces := range groups {
		name := g.name(home, pieces)
		for _, p := range pieces {
			p.feature = name
		}
	}
	t.listFeatures()
}

// isSetup tells the configuration of tools from YAML or JSON that is the product itself.
func (t *tally) isSetup(file Path) bool {
	const longestSettings = 300
	shallow := strings.Count(file.Path, "/") <= 1
	return shallow && t.sources.named(file.Repo).metrics[file.Path].Lines <= longestSettings || strings.Contains("/"+file.Path, "/.") ||
		manifest.Supported(file.Path) || classify.IsCI(file.Path) || classify.IsDeployment(file.Path)
}

func (g *grouping) add(p *piece, labels *featureNamer, branches map[string]*changeSet) {
	u := g.byFile[p.file]
	if u == nil {
		u = &fileNode{file: p.file, topic: topicOf(p.file.Path), size: 1}
		g.byFile[p.file], g.nodes = u, append(g.nodes, u)
	}
	u.lines += p.Written()
	if g.ofCommit[p.commit] == nil {
		own := &changeSet{label: labels.fromSubject(p.commit.Subject)}
		g.ofCommit[p.commit], g.changeSets = []*changeSet{own}, append(g.changeSets, own)
		if label := labels.fromBranch(p.commit.Branch); label != "" {
			if branches[label] == nil {
				branches[label] = &changeSet{label: label, branch: true}
				g.changeSets = append(g.changeSets, branches[label])
			}
			branches[label].commits++
			g.ofCommit[p.commit] = append(g.ofCommit[p.commit], branches[label])
		}
	}
	for _, b := range g.ofCommit[p.commit] {
		if b.lines[u] == 0 {
			b.nodes = append(b.nodes, u)
		}
		b.total += p.Written()
		increase(&b.lines, u, p.Written())
	}
}

// findHubs marks the files that were written bit by bit, each time with other files.
func (g *grouping) findHubs() {
	partners, largest := map[*fileNode]map[string]bool{}, map[*fileNode]float64{}
	for _, b := range g.changeSets {
		for _, u := range b.nodes {
			largest[u] = max(largest[u], b.lines[u])
			var partner *fileNode
			for _, other := range b.nodes[:min(len(b.nodes), maxFeatureFiles)] {
				if other.topic != u.topic && b.lines[other] > b.lines[partner] {
					partner = other
				}
			}
			if partner != nil && !b.branch {
				topics := partners[u]
				put(&topics, partner.topic, true)
				partners[u] = topics
			}
		}
	}
	for _, u := range g.nodes {
		u.hub = len(partners[u]) >= 3 && largest[u] < 0.6*u.lines && hasGenericName(u.file.Path)
	}
}

// join groups the units, the closest first.
func (g *grouping) join(all sources) {
	type pair struct{ a, b *fileNode }
	ordered := func(a, b *fileNode) pair {
		if comparePaths(a.file, b.file) > 0 {
			return pair{b, a}
		}
		return pair{a, b}
	}
	eachPair := func(nodes []*fileNode, visit func(pair)) {
		if len(nodes) <= maxFeatureFiles {
			for i, a := range nodes {
				for _, b := range nodes[:i] {
					visit(ordered(a, b))
				}
			}
		}
	}
	byCommit, byBranch := map[pair]float64{}, map[pair]float64{}
	for _, b := range g.changeSets {
		together := byCommit
		if b.branch {
			together = byBranch
		}
		// The more files were committed at once, the less that says about any two.
		strength := min(1, 4.5/float64(len(b.nodes)+1)+0.1)
		if b.label == "" || b.branch && b.commits > maxBranchCommits {
			strength *= 0.45
		}
		eachPair(b.nodes, func(p pair) { together[p] += strength * min(b.lines[p.a]/p.a.lines, b.lines[p.b]/p.b.lines) })
	}
	affinity := byCommit
	for p, value := range byBranch {
		affinity[p] = max(affinity[p], value)
	}
	byTopic := map[string][]*fileNode{}
	for _, u := range g.nodes {
		byTopic[u.topic] = append(byTopic[u.topic], u)
	}
	for _, nodes := range byTopic {
		eachPair(nodes, func(p pair) { affinity[p] += sameTopic })
	}
	for target, importers := range g.importers(all) {
		// What many files import is shared code, not part of their features.
		if len(importers) <= 2 {
			for _, u := range importers {
				affinity[ordered(u, target)] += importedBy
			}
		}
	}

	var closest []pair
	for p, value := range affinity {
		if value >= minAffinity && !p.a.hub && !p.b.hub {
			closest = append(closest, p)
		}
	}
	slices.SortFunc(closest, func(p, q pair) int {
		return cmp.Or(cmp.Compare(affinity[q], affinity[p]), comparePaths(p.a.file, q.a.file), comparePaths(p.b.file, q.b.file))
	})
	for _, p := range closest {
		if a, b := p.a.root(), p.b.root(); a != b && a.size+b.size <= maxFeatureFiles {
			if a.lines < b.lines {
				a, b = b, a
			}
			b.group, a.size = a, a.size+b.size
		}
	}
}

// importers resolves imports by the last part of their path, where only one file has that name.
func (g *grouping) importers(all sources) map[*fileNode][]*fileNode {
	byModule := map[Path][]*fileNode{}
	for _, u := range g.nodes {
		name := path.Base(u.file.Path)
		for _, module := range distinct([]string{name, strings.TrimSuffix(name, path.Ext(name))}) {
			byModule[Path{u.file.Repo, module}] = append(byModule[Path{u.file.Repo, module}], u)
		}
	}
	importers := map[*fileNode][]*fileNode{}
	for _, u := range g.nodes {
		for _, imported := range all.named(u.file.Repo).metrics[u.file.Path].Imports {
			if !strings.Contains(imported, "/") {
				imported = strings.ReplaceAll(strings.ReplaceAll(imported, "::", "/"), ".", "/")
			}
			if found := byModule[Path{u.file.Repo, path.Base(imported)}]; len(found) == 1 && found[0] != u && !slices.Contains(importers[found[0]], u) {
				importers[found[0]] = append(importers[found[0]], u)
			}
		}
	}
	return importers
}

// home returns the unit that stands for a piece's feature. A piece of a hub
// goes with what its commit, or else its branch, was mainly about.
func (g *grouping) home(p *piece) *fileNode {
	u := g.byFile[p.file]
	if !u.hub {
		return u.root()
	}
	for _, b := range g.ofCommit[p.commit] {
		var main *fileNode
		for _, other := range b.nodes {
			if !other.hub && b.lines[other] > b.lines[main] {
				main = other
			}
		}
		if main != nil && b.lines[main] >= b.lines[u]/4 {
			return main.root()
		}
	}
	return u
}

// name picks the branch or subject that accounts for most of a feature and
// for little else, or failing that the topic of its largest file.
func (g *grouping) name(home *fileNode, pieces []*piece) string {
	// What is left in a hub is miscellaneous, and no one subject speaks for it.
	if home.hub {
		return home.topic
	}
	total := 0.0
	within, byPerson := map[*changeSet]float64{}, map[*member]float64{}
	users := map[string][]*member{}
	var order []*changeSet
	for _, p := range pieces {
		total += p.Written()
		byPerson[p.member] += p.Written()
		for _, b := range g.ofCommit[p.commit] {
			if within[b] == 0 {
				order = append(order, b)
			}
			if within[b] += p.Written(); b.label != "" && !slices.Contains(users[b.label], p.member) {
				users[b.label] = append(users[b.label], p.member)
			}
		}
	}
	pathWords := specificWords(strings.TrimSuffix(home.file.Path, path.Ext(home.file.Path)))
	scores := map[string]float64{home.topic: 0.35}
	for _, b := range order {
		score := within[b] / total * within[b] / b.total
		if b.label == "" || score < 0.01 {
			continue
		}
		// A subject that mentions the files is surely about them. Any other may be
		// about one person's part only, and must not be put on somebody else's.
		if !slices.ContainsFunc(names.Words(b.label), func(word string) bool { return slices.Contains(pathWords, word) }) {
			spokenFor := 0.0
			for _, m := range users[b.label] {
				spokenFor += byPerson[m] / total
			}
			if score *= 0.7; spokenFor < 0.85 {
				continue
			}
		}
		scores[b.label] += score
	}
	return largestFirst(scores)[0]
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
		own := sum.people[p.member.Name]
		own.Add(p.LineCounts)
		sum.Add(p.LineCounts)
		sum.files[p.file] += p.Weight()
		sum.people[p.member.Name], weights[p.feature] = own, sum.Weight()
	}
	for _, name := range largestFirst(weights) {
		sum := features[name]
		feature := Feature{Name: name, Size: SizeOf(sum.LineCounts), Lines: rounded(sum.Written()), Files: largestFiles(sum.files)}
		parts := map[string]float64{}
		for person, own := range sum.people {
			parts[person] = own.Weight()
		}
		for _, person := range largestFirst(parts) {
			feature.People = append(feature.People, FeaturePerson{person, rounded(sum.people[person].Written())})
		}
		t.Team.Features = append(t.Team.Features, feature)
	}
}
