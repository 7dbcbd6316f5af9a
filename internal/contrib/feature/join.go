package feature

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
)

// group is the changes of one topic.
type group struct {
	// topic is that of its largest change, and largest the lines of that.
	topic
	largest float64
	changes []int
	lines   float64
	// parent is the group that it is counted with, if any. Only a group without one has a feature.
	parent  *group
	feature *Feature
}

func (c *group) root() *group {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

// majority returns the value that more than half of a group's lines have, or the zero value.
func majority[T comparable](g *Grouping, c *group, valueOf func(Change) T) T {
	lines := map[T]float64{}
	for _, i := range c.changes {
		value := valueOf(g.changes[i])
		lines[value] += g.changes[i].Lines
		if lines[value] > c.lines/2 {
			return value
		}
	}
	var none T
	return none
}

// join makes features of the topics, counting variants and small helpers with what they belong to.
func (g *Grouping) join(mainTopics map[*graph.Commit]mainTopic) {
	g.groupOf = make([]*group, len(g.changes))
	for i, t := range g.topics {
		c := g.groups[t.key]
		if c == nil {
			c = &group{}
			g.groups[t.key] = c
		}
		g.groupOf[i] = c
		c.changes = append(c.changes, i)
		c.lines += g.changes[i].Lines
		if g.changes[i].Lines >= c.largest {
			c.topic, c.largest = *t, g.changes[i].Lines
		}
	}
	groups := slices.SortedFunc(maps.Values(g.groups), func(a, b *group) int { return cmp.Compare(a.key, b.key) })
	writers := map[*group]string{}
	for _, c := range groups {
		writers[c] = majority(g, c, func(change Change) string { return change.Writer })
	}
	for _, c := range groups {
		if parent := g.parentOf(c, writers, mainTopics); parent != nil && parent.root() != c {
			c.parent = parent
		}
	}
	g.nameGroups(g.foldSmall(groups, writers))
}

// wider returns the groups whose topics c holds, the longest first.
func (g *Grouping) wider(c *group) []*group {
	var found []*group
	for _, key := range c.within() {
		if other := g.groups[key]; other != nil && other != c {
			found = append(found, other)
		}
	}
	return found
}

// parentOf returns the group that c is counted with. Work of some size stays apart if somebody else wrote it.
func (g *Grouping) parentOf(c *group, writers map[*group]string, mainTopics map[*graph.Commit]mainTopic) *group {
	for _, other := range g.wider(c) {
		if c.numbered || c.lines < minorLines || writers[c] == writers[other] && c.lines <= other.lines {
			return other
		}
	}
	if c.lines >= minorLines || c.stems == nil {
		return nil
	}
	other := majority(g, c, func(change Change) *group {
		if main := mainTopics[change.Commit]; main.topic != nil {
			return g.groups[main.key]
		}
		return nil
	})
	if other == nil || other.lines < 2*c.lines {
		return nil
	}
	return other
}

func (g *Grouping) nameGroups(groups []*group) {
	members := map[*group][]int{}
	for _, c := range groups {
		members[c.root()] = append(members[c.root()], c.changes...)
	}
	byName := map[string]*Feature{}
	for _, c := range groups {
		if c.parent != nil {
			continue
		}
		name := g.nameOf(c, members[c])
		if byName[name] == nil {
			byName[name] = &Feature{Name: name, Leftover: c.leftover}
		}
		c.feature = byName[name]
	}
	for _, c := range groups {
		own := c.root().feature
		for _, other := range g.wider(c) {
			if wider := other.root().feature; c.parent == nil && wider != own && !slices.Contains(own.Within, wider) {
				own.Within = append(own.Within, wider)
			}
		}
	}
}

// nameOf keeps a word such as "screen" or "tests" only where it is true of nearly all of a feature.
func (g *Grouping) nameOf(c *group, changes []int) string {
	if c.stems == nil {
		return c.words[0]
	}
	if said := g.nameBySubject(c); said.key != "" && g.groups[said.key] == nil {
		return strings.Join(said.words, " ")
	}
	var total float64
	lines := map[string]float64{}
	for _, i := range changes {
		// What was only folded in has no say.
		if g.groupOf[i] != c && !g.topics[i].holds(c.topic) {
			continue
		}
		total += g.changes[i].Lines
		for _, word := range g.topics[i].words {
			lines[word] += g.changes[i].Lines
		}
	}
	isRare := func(word string) bool { return !slices.Contains(c.stems, stem(word)) && lines[word] < total*2/3 }
	return strings.Join(slices.DeleteFunc(slices.Clone(c.words), isRare), " ")
}

// nameBySubject returns a fuller name from the commit that wrote most of a group, if it has one.
func (g *Grouping) nameBySubject(c *group) topic {
	commit := majority(g, c, func(change Change) *graph.Commit { return change.Commit })
	if commit == nil {
		return topic{}
	}
	var symbols []string
	for _, i := range c.changes {
		file := g.changes[i].File.Path
		symbols = append(symbols, strings.TrimSuffix(file, path.Ext(file)), g.changes[i].Part.Name)
	}
	if said := g.describedBy(commit, stemsOf(symbols...)); len(said.stems) > len(c.stems) && said.holds(c.topic) {
		return said
	}
	return g.qualified(c.topic, commit)
}
