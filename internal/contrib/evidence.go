package contrib

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/sums"
)

// TeamEvidence is what lies behind a report: what a model is shown, and what
// its statements are checked against. It is never printed.
type TeamEvidence struct {
	// People is parallel to Team.People, and Repos to Team.Repos.
	People []PersonEvidence
	Repos  []RepoEvidence
	// Blobs holds the blob id of each of Team.Files.
	Blobs []string
}

// PersonEvidence is the evidence on one person.
type PersonEvidence struct {
	// Spellings holds every name, address and account that they are known by.
	Spellings []string
	// Items is sorted by weight, largest first.
	Items []WorkItem
	// Excerpts is parallel to Person.Files. A Blob is empty where there is no code to show.
	Excerpts []Excerpt
}

// RepoEvidence says where a repository's code can be read, and holds what it
// takes to find its private lists anywhere in its history.
type RepoEvidence struct {
	Dir string `json:"-"`
	// ConfigCommits holds the commits that wrote a version of recount's config.
	ConfigCommits []string
	Moves         []graph.Move
}

// WorkItem is one person's work in one file, for one feature.
type WorkItem struct {
	Feature string
	File    Path
	Lines   LineCounts
	// Commits is sorted by weight, largest first.
	Commits []CommitRef
	// MainWriter is true if the person wrote most of the feature.
	MainWriter bool
}

// CommitRef is a commit that a claim may cite.
type CommitRef struct {
	ID, Subject string
}

// Excerpt is where a person's lines in a file can be read.
type Excerpt struct {
	Blob string
	// At holds their line numbers in the blob, from 0.
	At []int32
}

// LineCounts is work in lines, by what became of it. Co-authors share a line, so there are fractions.
type LineCounts struct {
	Credited, Unmerged, Replaced, Docs, Comments float64
}

// Add adds b to a.
func (a *LineCounts) Add(b LineCounts) {
	a.Credited += b.Credited
	a.Unmerged += b.Unmerged
	a.Replaced += b.Replaced
	a.Docs += b.Docs
	a.Comments += b.Comments
}

// Written is all the code, whatever became of it.
func (a LineCounts) Written() float64 {
	return a.Credited + a.Unmerged + a.Replaced
}

// Weight orders and sizes work: ten lines of prose weigh one of code.
func (a LineCounts) Weight() float64 {
	return a.Written() + (a.Docs+a.Comments)/10
}

// Work is minor below the first of these weights, and substantial from the second.
const (
	moderateFrom    = 25
	substantialFrom = 200
)

// SizeOf picks the word for an amount of work.
func SizeOf(work LineCounts) Size {
	switch {
	case work.Weight() >= substantialFrom:
		return Substantial
	case work.Weight() >= moderateFrom:
		return Moderate
	}
	return Minor
}

// Total adds up the lines of items.
func Total(items []WorkItem) LineCounts {
	var sum LineCounts
	for _, item := range items {
		sum.Add(item.Lines)
	}
	return sum
}

// ByFeature splits items by their feature, the largest first.
func ByFeature(items []WorkItem) [][]WorkItem {
	groups := map[string][]WorkItem{}
	weights := map[string]float64{}
	for _, it := range items {
		groups[it.Feature] = append(groups[it.Feature], it)
		weights[it.Feature] += it.Lines.Weight()
	}
	var ordered [][]WorkItem
	for _, name := range sums.LargestFirst(weights) {
		ordered = append(ordered, groups[name])
	}
	return ordered
}

// Lines returns the row's figures.
func (c Contribution) Lines() LineCounts {
	return LineCounts{c.CreditedLines, c.UnmergedLines, c.ReplacedLines, c.DocsLines, c.CommentLines}
}

// FunctionNames returns the functions that a person wrote alone, or with others, the most complex first.
func (c Contribution) FunctionNames(alone bool) []string {
	functions := slices.Clone(c.Functions)
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(b.Complexity, a.Complexity) })
	var found []string
	for _, f := range functions {
		if f.SoleAuthor == alone {
			found = append(found, f.Name)
		}
	}
	return sums.Distinct(found)
}

// SoleComplexity adds up the complexity of the functions that a person wrote alone.
func (c Contribution) SoleComplexity() int {
	sum := 0
	for _, f := range c.Functions {
		if f.SoleAuthor {
			sum += f.Complexity
		}
	}
	return sum
}
