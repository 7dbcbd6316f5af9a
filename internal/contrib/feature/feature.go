// Package feature groups a team's files into features, by what was changed
// together, by imports and by names, and names each after a branch, subject or file.
package feature

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/text/names"
)

// File names a file in one of the team's repositories.
type File struct {
	Repo, Path string
}

func compareFiles(a, b File) int {
	return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.Path, b.Path))
}

// Change is the code that one person wrote in one file in one commit.
type Change struct {
	File   File
	Commit *history.Commit
	// Writer is unique to the person.
	Writer string
	Lines  float64
}

// Group returns the name of each change's feature. imports gives what a file
// imports. No name is taken from a subject or branch in which masker finds a person.
func Group(changes []Change, imports func(File) []string, masker *pseudonym.Masker) []string {
	g := &grouping{
		namer:    &featureNamer{masker: masker, branches: map[string]string{}},
		byFile:   map[File]*fileNode{},
		ofCommit: map[*history.Commit][]*changeSet{},
		ofBranch: map[string]*changeSet{},
	}
	for i := range changes {
		g.add(&changes[i])
	}
	g.findHubs()
	g.join(g.affinities(imports))
	roots := make([]*fileNode, len(changes))
	groups := map[*fileNode][]*Change{}
	for i := range changes {
		roots[i] = g.groupOf(&changes[i])
		groups[roots[i]] = append(groups[roots[i]], &changes[i])
	}
	nameOf := map[*fileNode]string{}
	for root, group := range groups {
		nameOf[root] = g.name(root, group)
	}
	features := make([]string, len(changes))
	for i, root := range roots {
		features[i] = nameOf[root]
	}
	return features
}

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
	file  File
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
	byFile     map[File]*fileNode
	changeSets []*changeSet
	// ofCommit holds a commit's own change set, and then its branch's if it has one.
	ofCommit map[*history.Commit][]*changeSet
	// ofBranch holds the change sets of branches, by their label.
	ofBranch map[string]*changeSet
}

func (g *grouping) add(change *Change) {
	node := g.byFile[change.File]
	if node == nil {
		node = &fileNode{file: change.File, topic: topicOf(change.File.Path), size: 1}
		g.byFile[change.File] = node
		g.nodes = append(g.nodes, node)
	}
	node.lines += change.Lines
	if g.ofCommit[change.Commit] == nil {
		g.addCommit(change.Commit)
	}
	for _, set := range g.ofCommit[change.Commit] {
		if set.lines[node] == 0 {
			set.nodes = append(set.nodes, node)
		}
		set.total += change.Lines
		set.lines[node] += change.Lines
	}
}

func (g *grouping) addCommit(c *history.Commit) {
	own := &changeSet{label: g.namer.fromSubject(c.Subject), lines: map[*fileNode]float64{}}
	g.changeSets = append(g.changeSets, own)
	g.ofCommit[c] = []*changeSet{own}
	label := g.namer.fromBranch(c.Branch)
	if label == "" {
		return
	}
	branch := g.ofBranch[label]
	if branch == nil {
		branch = &changeSet{label: label, branch: true, lines: map[*fileNode]float64{}}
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
				if partnerTopics[node] == nil {
					partnerTopics[node] = map[string]bool{}
				}
				partnerTopics[node][partner.topic] = true
			}
		}
	}
	for _, node := range g.nodes {
		bitByBit := largestChange[node] < 0.6*node.lines
		node.hub = bitByBit && len(partnerTopics[node]) >= 3 && hasGenericName(node.file.Path)
	}
}

// groupOf returns the node that stands for a change's feature. A change of a hub
// goes with what its commit, or else its branch, was mainly about.
func (g *grouping) groupOf(change *Change) *fileNode {
	node := g.byFile[change.File]
	if !node.hub {
		return node.root()
	}
	for _, set := range g.ofCommit[change.Commit] {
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
func (g *grouping) name(root *fileNode, changes []*Change) string {
	// What is left in a hub is miscellaneous, and no one subject describes it.
	if root.hub {
		return root.topic
	}
	var total float64
	var sets []*changeSet
	bySet := map[*changeSet]float64{}
	byPerson := map[string]float64{}
	usersOfLabel := map[string][]string{}
	for _, change := range changes {
		total += change.Lines
		byPerson[change.Writer] += change.Lines
		for _, set := range g.ofCommit[change.Commit] {
			if bySet[set] == 0 {
				sets = append(sets, set)
			}
			bySet[set] += change.Lines
			if set.label != "" && !slices.Contains(usersOfLabel[set.label], change.Writer) {
				usersOfLabel[set.label] = append(usersOfLabel[set.label], change.Writer)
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
			for _, writer := range usersOfLabel[set.label] {
				usersShare += byPerson[writer] / total
			}
			if usersShare < 0.85 {
				continue
			}
			score *= 0.7
		}
		scores[set.label] += score
	}
	// Of equal scores, the first in the alphabet wins.
	labels := slices.Sorted(maps.Keys(scores))
	return slices.MaxFunc(labels, func(a, b string) int { return cmp.Compare(scores[a], scores[b]) })
}
