package contrib

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// This file words the facts, which is all that a report says without a model.

// Work is minor below the first of these weights, and substantial from the second.
const (
	moderateFrom    = 25
	substantialFrom = 200
)

// The values of Claim.Source.
const (
	fromFacts = "facts"
	fromModel = "model"
)

func sizeOf(work amounts) Size {
	switch weight := work.weight(); {
	case weight >= substantialFrom:
		return Substantial
	case weight >= moderateFrom:
		return Moderate
	}
	return Minor
}

// lineCount words a figure that co-authors may have split.
func lineCount(lines float64, noun string) string {
	return text.Count(whole(lines), noun)
}

func whole(lines float64) int {
	return int(max(math.Round(lines), math.Ceil(min(lines, 1))))
}

func percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "under 1%"
	}
	return fmt.Sprintf("%.0f%%", share*100)
}

func capitalized(s string) string {
	return strings.ToUpper(s[:1]) + s[1:]
}

// describe words some work: "120 credited lines and 30 unmerged lines".
func (a amounts) describe() string {
	var parts []string
	for _, part := range []struct {
		lines       float64
		noun, after string
	}{
		{a.Credited, "credited line", ""}, {a.Unmerged, "unmerged line", ""}, {a.Replaced, "line", " that teammates replaced"},
		{a.Docs, "line", " of documentation"}, {a.Comments, "comment line", ""},
	} {
		if part.lines > 0 {
			parts = append(parts, lineCount(part.lines, part.noun)+part.after)
		}
	}
	return text.List(parts)
}

func sumOf(items []item) (sum amounts) {
	for _, it := range items {
		sum.add(it.Amounts)
	}
	return sum
}

// byFeature splits items by their feature, the largest first.
func byFeature(items []item) [][]item {
	groups, weights := map[string][]item{}, map[string]float64{}
	for _, it := range items {
		groups[it.Feature] = append(groups[it.Feature], it)
		weights[it.Feature] += it.Amounts.weight()
	}
	var ordered [][]item
	for _, name := range largestFirst(weights) {
		ordered = append(ordered, groups[name])
	}
	return ordered
}

// mostFeatures is how many features of a person get a claim each.
const mostFeatures = 8

// plainClaims covers all of items: the largest features one by one, and the rest together.
func plainClaims(items []item, room int) []Claim {
	var claims []Claim
	var rest []item
	var restNames []string
	groups, significant := byFeature(items), sumOf(items).weight()/10
	for i, group := range groups {
		if sum := sumOf(group); sum.weight() >= significant || i < room && (i < 3 || sum.weight() >= 5) || i == len(groups)-1 && rest == nil {
			claims = append(claims, newClaim(featureSentence(group[0].Feature, sum), group[0].Feature, fromFacts, group))
		} else {
			rest, restNames = append(rest, group...), append(restNames, group[0].Feature)
		}
	}
	if rest != nil {
		claims = append(claims, newClaim(fmt.Sprintf("Other work, on %s: %s.", text.ListSome(restNames, 4), sumOf(rest).describe()), "", fromFacts, rest))
	}
	return claims
}

func featureSentence(feature string, work amounts) string {
	if sizeOf(work) == Minor {
		return fmt.Sprintf("Minor work on %s: %s.", feature, work.describe())
	}
	return fmt.Sprintf("Worked on %s: %s.", feature, work.describe())
}

// newClaim cites the largest commits of each item.
func newClaim(sentence, feature, source string, items []item) Claim {
	sum := sumOf(items)
	claim := Claim{Text: sentence, Feature: feature, Source: source, Size: sizeOf(sum), Lines: rounded(sum.written())}
	perFile := 3
	if feature == "" {
		perFile = 1
	}
	for _, it := range items {
		for _, cited := range it.Commits[:min(len(it.Commits), perFile)] {
			claim.Evidence = append(claim.Evidence, Evidence{it.File.Repo, cited.ID, it.File.Path})
		}
	}
	claim.Evidence = distinct(claim.Evidence)
	return claim
}

func plainSummary(p *Person, items []item) string {
	commits := text.Count(p.Commits, "commit")
	if p.CoAuthoredCommits > 0 {
		commits += " and " + text.Count(p.CoAuthoredCommits, "co-authored commit")
	}
	switch {
	case p.Standing == Alias:
		return "Seen only in merges or Co-authored-by lines and on no roster, so takes no share. This is often another person's second identity."
	case p.Standing == StarterAuthor:
		return "Wrote only starter code."
	case p.Commits+p.CoAuthoredCommits+p.Merges == 0:
		return "No commits in this period."
	case len(items) == 0 && p.Commits+p.CoAuthoredCommits == 0:
		return text.Count(p.Merges, "merge") + " and no other commits."
	case len(items) == 0:
		return commits + ", with no lines that count."
	}
	var main []string
	sum := sumOf(items)
	for i, group := range byFeature(items) {
		if i == 0 || i < 3 && sumOf(group).weight() >= sum.weight()/10 {
			main = append(main, group[0].Feature)
		}
	}
	opening := "Worked mainly on"
	if sizeOf(sum) == Minor {
		opening = "Made minor changes to"
	}
	return fmt.Sprintf("%s %s. %s, from %s.", opening, listOfNames(main), sum.describe(), commits)
}

// listOfNames uses semicolons where a name has an "and" of its own.
func listOfNames(names []string) string {
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, " and ") }) {
		return strings.Join(names, "; ")
	}
	return text.List(names)
}

func teamSummary(team *Team) string {
	var sum amounts
	active, commits := 0, 0
	for _, p := range team.People {
		sum.add(amounts{Credited: p.CreditedLines, Unmerged: p.UnmergedLines, Docs: p.DocsLines})
		if commits += p.Commits; p.Standing != Alias && p.Commits+p.CoAuthoredCommits > 0 {
			active++
		}
	}
	if active == 0 {
		return "Nobody committed in this period."
	}
	summary := fmt.Sprintf("%s made %s, leaving %s.", text.Count(min(active, max(1, len(team.Heads()))), "person"), text.Count(commits, "commit"), cmp.Or(sum.describe(), "no lines that count"))
	var names []string
	for _, feature := range team.Features[:min(len(team.Features), 5)] {
		if feature.Size != Minor || len(names) == 0 {
			names = append(names, feature.Name)
		}
	}
	if len(names) > 0 {
		summary += " Most of the work went into " + listOfNames(names) + "."
	}
	return summary
}

func (c Contribution) amounts() amounts {
	return amounts{c.CreditedLines, c.UnmergedLines, c.ReplacedLines, c.DocsLines, c.CommentLines}
}

// functionNames returns the functions that a person wrote alone, or with others, the most complex first.
func (c Contribution) functionNames(alone bool) (names []string) {
	functions := slices.Clone(c.Functions)
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(b.Complexity, a.Complexity) })
	for _, f := range functions {
		if f.SoleAuthor == alone {
			names = append(names, f.Name)
		}
	}
	return distinct(names)
}

func plainDescription(c Contribution) string {
	if c.amounts().weight() == 0 {
		return "Owns " + text.Count(c.LinesOwned, "line") + " that earn no credit, such as blank, moved or scaffolded ones."
	}
	description := c.amounts().describe() + "."
	if alone := c.functionNames(true); len(alone) > 0 {
		description += " Wrote " + text.ListSome(alone, 4) + "."
	}
	if shared := c.functionNames(false); len(shared) > 0 {
		description += " Had a part in " + text.ListSome(shared, 4) + "."
	}
	return description
}

func plainFunctionality(file string, m measure) string {
	noun := map[classify.Kind]string{classify.Test: "tests", classify.Docs: "documentation", classify.Config: "configuration"}[classify.Kind(m.Kind)]
	description := capitalized(strings.TrimSpace(classify.Language(file) + " " + cmp.Or(noun, "source")))
	functions := slices.Clone(m.Functions)
	slices.SortStableFunc(functions, func(a, b function) int { return cmp.Compare(b.Complexity, a.Complexity) })
	var names []string
	for _, f := range functions {
		names = append(names, f.Name)
	}
	if len(names) > 0 {
		description += " with " + text.ListSome(distinct(names), 4)
	}
	return description + "."
}

// plainDifficulty goes by the most complex function, and by the whole file.
func plainDifficulty(m measure) string {
	most := 0
	for _, f := range m.Functions {
		most = max(most, f.Complexity)
	}
	switch {
	case most > 15 || m.Complexity > 100:
		return "high"
	case most > 5 || m.Complexity > 20:
		return "medium"
	}
	return "low"
}
