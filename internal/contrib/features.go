package contrib

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/text/names"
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
	sameTopic   = 0.5
	importedBy  = 0.3
)

// fileNode is a file of code, while files are being grouped into features.
type fileNode struct {
	file  Path
	topic string
	lines float64
	// hub marks a file that many features pass through, such as a list of routes.
	hub bool
	// parent and size make a union-find tree of each group. Its root stands for the feature.
	parent *fileNode
	size   int
}

func (n *fileNode) root() *fileNode {
	for n.parent != nil {
		n = n.parent
	}
	return n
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
	namer      *featureNamer
	nodes      []*fileNode
	byFile     map[Path]*fileNode
	changeSets []*changeSet
	// ofCommit holds a commit's own change set, and then its branch's if it has one.
	ofCommit map[*commit][]*changeSet
	// ofBranch holds the change sets of branches, by their label.
	ofBranch map[string]*changeSet
}

// groupFeatures gives every piece its feature, and lists the features.
func (t *tally) groupFeatures() {
	g := &grouping{
		namer:    newFeatureNamer(t.members, t.in.Roster),
		byFile:   map[Path]*fileNode{},
		ofCommit: map[*commit][]*changeSet{},
		ofBranch: map[string]*changeSet{},
	}
	var code []*piece
	for _, p := range t.pieces {
		switch {
		case p.Written() == 0:
			p.feature = FeatureDocs
		case t.kindOf(p.file.Path) == classify.Config && t.isSetup(p.file):
			p.feature = FeatureSetup
		default:
			code = append(code, p)
			g.add(p)
		}
	}
	g.findHubs()
	g.join(g.affinities(t.sources))
	groups := map[*fileNode][]*piece{}
	for _, p := range code {
		root := g.groupOf(p)
		groups[root] = append(groups[root], p)
	}
	for root, pieces := range groups {
		name := g.name(root, pieces)
		for _, p := range pieces {
			p.feature = name
		}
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

func (g *grouping) add(p *piece) {
	node := g.byFile[p.file]
	if node == nil {
		node = &fileNode{file: p.file, topic: topicOf(p.file.Path), size: 1}
		g.byFile[p.file] = node
		g.nodes = append(g.nodes, node)
	}
	node.lines += p.Written()
	if g.ofCommit[p.commit] == nil {
		g.addCommit(p.commit)
	}
	for _, set := range g.ofCommit[p.commit] {
		if set.lines[node] == 0 {
			set.nodes = append(set.nodes, node)
		}
		set.total += p.Written()
		increase(&set.lines, node, p.Written())
	}
}

func (g *grouping) addCommit(c *commit) {
	own := &changeSet{label: g.namer.fromSubject(c.Subject)}
	g.changeSets = append(g.changeSets, own)
	g.ofCommit[c] = []*changeSet{own}
	label := g.namer.fromBranch(c.Branch)
	if label == "" {
		return
	}
	branch := g.ofBranch[label]
	if branch == nil {
		branch = &changeSet{label: label, branch: true}
		g.ofBranch[label] = branch
		g.changeSets = append(g.changeSets, branch)
	}
	branch.commits++
	g.ofCommit[c] = append(g.ofCommit[c], branch)
}

// findHubs marks the files that were written bit by bit, each time with other files.
func (g *grouping) findHubs() {
	partnerTopics := map[*fileNode]map[string]bool{}
	largestChange := map[*fileNode]float64{}
	for _, set := range g.changeSets {
		for _, node := range set.nodes {
			largestChange[node] = max(largestChange[node], set.lines[node])
			var partner *fileNode
			for _, other := range set.nodes[:min(len(set.nodes), maxFeatureFiles)] {
				if other.topic != node.topic && set.lines[other] > set.lines[partner] {
					partner = other
				}
			}
			if partner != nil && !set.branch {
				topics := partnerTopics[node]
				put(&topics, partner.topic, true)
				partnerTopics[node] = topics
			}
		}
	}
	for _, node := range g.nodes {
		bitByBit := largestChange[node] < 0.6*node.lines
		node.hub = bitByBit && len(partnerTopics[node]) >= 3 && hasGenericName(node.file.Path)
	}
}

// groupOf returns the node that stands for a piece's feature. A piece of a hub
// goes with what its commit, or else its branch, was mainly about.
func (g *grouping) groupOf(p *piece) *fileNode {
	node := g.byFile[p.file]
	if !node.hub {
		return node.root()
	}
	for _, set := range g.ofCommit[p.commit] {
		var largest *fileNode
		for _, other := range set.nodes {
			if !other.hub && set.lines[other] > set.lines[largest] {
				largest = other
			}
		}
		if largest != nil && set.lines[largest] >= set.lines[node]/4 {
			return largest.root()
		}
	}
	return node
}

// name picks the branch or subject that accounts for most of a feature and
// for little else, or failing that the topic of its largest file.
func (g *grouping) name(root *fileNode, pieces []*piece) string {
	// What is left in a hub is miscellaneous, and no one subject describes it.
	if root.hub {
		return root.topic
	}
	var total float64
	var sets []*changeSet
	bySet := map[*changeSet]float64{}
	byPerson := map[*member]float64{}
	usersOfLabel := map[string][]*member{}
	for _, p := range pieces {
		total += p.Written()
		byPerson[p.member] += p.Written()
		for _, set := range g.ofCommit[p.commit] {
			if bySet[set] == 0 {
				sets = append(sets, set)
			}
			bySet[set] += p.Written()
			if set.label != "" && !slices.Contains(usersOfLabel[set.label], p.member) {
				usersOfLabel[set.label] = append(usersOfLabel[set.label], p.member)
			}
		}
	}
	pathWords := specificWords(strings.TrimSuffix(root.file.Path, path.Ext(root.file.Path)))
	inPath := func(word string) bool { return slices.Contains(pathWords, word) }
	scores := map[string]float64{root.topic: 0.35}
	for _, set := range sets {
		score := bySet[set] / total * bySet[set] / set.total
		if set.label == "" || score < 0.01 {
			continue
		}
		// A subject that mentions the files is surely about them. Any other may be
		// about one person's part only, and must not be put on somebody else's.
		if !slices.ContainsFunc(names.Words(set.label), inPath) {
			usersShare := 0.0
			for _, m := range usersOfLabel[set.label] {
				usersShare += byPerson[m] / total
			}
			if usersShare < 0.85 {
				continue
			}
			score *= 0.7
		}
		scores[set.label] += score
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
		sum.Add(p.LineCounts)
		sum.files[p.file] += p.Weight()
		own := sum.people[p.member.Name]
		own.Add(p.LineCounts)
		sum.people[p.member.Name] = own
		weights[p.feature] = sum.Weight()
	}
	for _, name := range largestFirst(weights) {
		sum := features[name]
		feature := Feature{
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
			feature.People = append(feature.People, FeaturePerson{person, rounded(sum.people[person].Written())})
		}
		t.Team.Features = append(t.Team.Features, feature)
	}
}
