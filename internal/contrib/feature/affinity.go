package feature

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// filePair is two files, in the order of their paths.
type filePair struct{ a, b *fileNode }

func newFilePair(a, b *fileNode) filePair {
	if compareFiles(a.file, b.file) > 0 {
		return filePair{b, a}
	}
	return filePair{a, b}
}

// eachPair visits every pair of nodes, unless there are too many for one feature.
func eachPair(nodes []*fileNode, visit func(filePair)) {
	if len(nodes) > maxFeatureFiles {
		return
	}
	for i, a := range nodes {
		for _, b := range nodes[:i] {
			visit(newFilePair(a, b))
		}
	}
}

// affinities scores how likely two files are to be of one feature.
func (g *grouping) affinities(imports func(File) []string) map[filePair]float64 {
	affinity := g.changedTogether()
	byTopic := map[string][]*fileNode{}
	for _, node := range g.nodes {
		byTopic[node.topic] = append(byTopic[node.topic], node)
	}
	for _, nodes := range byTopic {
		eachPair(nodes, func(p filePair) { affinity[p] += sameTopic })
	}
	for target, importers := range g.importers(imports) {
		// What many files import is shared code, not part of their features.
		if len(importers) <= 2 {
			for _, node := range importers {
				affinity[newFilePair(node, target)] += importedBy
			}
		}
	}
	return affinity
}

// changedTogether scores the part of two files that was written in the same
// commits, or on the same branches if that is more.
func (g *grouping) changedTogether() map[filePair]float64 {
	byCommit := map[filePair]float64{}
	byBranch := map[filePair]float64{}
	for _, set := range g.changeSets {
		scores := byCommit
		if set.branch {
			scores = byBranch
		}
		// The more files were committed at once, the less that says about any two.
		strength := min(1, 4.5/float64(len(set.nodes)+1)+0.1)
		if set.label == "" || set.branch && set.commits > maxBranchCommits {
			strength *= 0.45
		}
		eachPair(set.nodes, func(p filePair) {
			scores[p] += strength * min(set.lines[p.a]/p.a.lines, set.lines[p.b]/p.b.lines)
		})
	}
	for p, score := range byBranch {
		byCommit[p] = max(byCommit[p], score)
	}
	return byCommit
}

// importers resolves imports by the last part of their path, where only one file has that name.
func (g *grouping) importers(imports func(File) []string) map[*fileNode][]*fileNode {
	byModule := map[File][]*fileNode{}
	for _, node := range g.nodes {
		for _, name := range slices.Compact([]string{path.Base(node.file.Path), stemOf(node.file.Path)}) {
			module := File{node.file.Repo, name}
			byModule[module] = append(byModule[module], node)
		}
	}
	importers := map[*fileNode][]*fileNode{}
	for _, node := range g.nodes {
		for _, imported := range imports(node.file) {
			if !strings.Contains(imported, "/") {
				imported = strings.ReplaceAll(strings.ReplaceAll(imported, "::", "/"), ".", "/")
			}
			targets := byModule[File{node.file.Repo, path.Base(imported)}]
			if len(targets) == 1 && targets[0] != node && !slices.Contains(importers[targets[0]], node) {
				importers[targets[0]] = append(importers[targets[0]], node)
			}
		}
	}
	return importers
}

// join groups the files, those with the highest affinity first.
func (g *grouping) join(affinity map[filePair]float64) {
	var pairs []filePair
	for p, score := range affinity {
		if score >= minAffinity && !p.a.hub && !p.b.hub {
			pairs = append(pairs, p)
		}
	}
	slices.SortFunc(pairs, func(p, q filePair) int {
		return cmp.Or(
			cmp.Compare(affinity[q], affinity[p]),
			compareFiles(p.a.file, q.a.file),
			compareFiles(p.b.file, q.b.file),
		)
	})
	for _, p := range pairs {
		larger := p.a.root()
		smaller := p.b.root()
		if larger == smaller || larger.size+smaller.size > maxFeatureFiles {
			continue
		}
		if larger.lines < smaller.lines {
			larger, smaller = smaller, larger
		}
		smaller.parent = larger
		larger.size += smaller.size
	}
}
