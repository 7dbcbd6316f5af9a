package contrib

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// FormatLines words a number of lines that co-authors may have split: "3 credited lines".
func FormatLines(lines float64, noun string) string {
	return text.Count(WholeLines(lines), noun)
}

// WholeLines rounds a number of lines. Some work never shows as none.
func WholeLines(lines float64) int {
	return int(max(math.Round(lines), math.Ceil(min(lines, 1))))
}

// Percent words a share. Some work never shows as none.
func Percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return text.Number(int(math.Round(share*100))) + "%"
}

// Describe words some work: "120 credited lines and 30 unmerged lines".
func (a LineCounts) Describe() string {
	var parts []string
	add := func(lines float64, noun, suffix string) {
		if lines > 0 {
			parts = append(parts, FormatLines(lines, noun)+suffix)
		}
	}
	add(a.Credited, "credited line", "")
	add(a.Unmerged, "unmerged line", "")
	add(a.Replaced, "line", " that teammates replaced")
	add(a.Docs, "line", " of documentation")
	add(a.Comments, "comment line", "")
	return text.List(parts)
}

// MaxFeatureClaims is how many features of a person get a claim each.
const MaxFeatureClaims = 8

// FactualClaims covers all of items without a model: about limit of the largest
// features get a claim each, and the rest one claim together.
func FactualClaims(items []WorkItem, limit int) []Claim {
	return ClaimsOn(ByFeature(items), Total(items), limit)
}

// ClaimsOn is FactualClaims for items that are split ByFeature, and have this total.
func ClaimsOn(groups [][]WorkItem, total LineCounts, limit int) []Claim {
	var claims []Claim
	var rest []WorkItem
	var restNames, written []string
	tenth := total.Weight() / 10
	for i, group := range groups {
		feature := group[0].Feature
		sum := Total(group)
		fits := i < limit && (i < 3 || sum.Weight() >= 5)
		onlyOneLeft := i == len(groups)-1 && rest == nil
		if sum.Weight() >= tenth || fits || onlyOneLeft {
			claims = append(claims, NewClaim(featureSentence(group), feature, SourceFacts, group))
			continue
		}
		rest = append(rest, group...)
		restNames = append(restNames, feature)
		if wroteMost(group) {
			written = append(written, feature)
		}
	}
	if rest != nil {
		sentence := fmt.Sprintf("Other work, on %s: %s.", text.ListSome(restNames, 4), Total(rest).Describe())
		if written != nil {
			const maxWritten = 30
			sentence += fmt.Sprintf(" Wrote most of %s.", text.ListSome(written, maxWritten))
		}
		claims = append(claims, NewClaim(sentence, "", SourceFacts, rest))
	}
	return claims
}

func featureSentence(items []WorkItem) string {
	feature, work := items[0].Feature, Total(items)
	if wroteMost(items) {
		return fmt.Sprintf("Wrote most of %s: %s.", feature, work.Describe())
	}
	if SizeOf(work) == Minor {
		return fmt.Sprintf("Minor work on %s: %s.", feature, work.Describe())
	}
	return fmt.Sprintf("Worked on %s: %s.", feature, work.Describe())
}

// wroteMost takes one person's items of one feature. Minor work is called minor, even if it is all there is.
func wroteMost(items []WorkItem) bool {
	work := Total(items)
	return items[0].MainWriter && (SizeOf(work) != Minor || work.Docs >= moderateFrom)
}

// NewClaim cites the largest commits of each item.
func NewClaim(sentence, feature, source string, items []WorkItem) Claim {
	sum := Total(items)
	claim := Claim{Text: sentence, Feature: feature, Source: source, Size: SizeOf(sum), Lines: sums.Rounded(sum.Written())}
	perFile := 3
	if feature == "" {
		perFile = 1
	}
	for _, it := range items {
		for _, cited := range it.Commits[:min(len(it.Commits), perFile)] {
			claim.Evidence = append(claim.Evidence, Evidence{it.File.Repo, cited.ID, it.File.Path})
		}
	}
	claim.Evidence = sums.Distinct(claim.Evidence)
	return claim
}

// FactualSummary takes what ClaimsOn does.
func FactualSummary(p *Person, groups [][]WorkItem, total LineCounts) string {
	commits := text.Count(p.Commits, "commit")
	if p.CoAuthoredCommits > 0 {
		commits += " and " + text.Count(p.CoAuthoredCommits, "co-authored commit")
	}
	switch {
	case p.Standing == Alias:
		return "Seen only in merges or Co-authored-by lines and on no roster, so takes no share. " +
			"This is often another person's second identity."
	case p.Standing == StarterAuthor:
		return "Wrote only starter code."
	case p.Commits+p.CoAuthoredCommits+p.Merges == 0:
		return "No commits in this period."
	case len(groups) == 0 && p.Commits+p.CoAuthoredCommits == 0:
		return text.Count(p.Merges, "merge") + " and no other commits."
	case len(groups) == 0 && len(p.OtherWork) > 0:
		return fmt.Sprintf("Worked on %s, in %s.", namedOtherWork(p.OtherWork), commits)
	case len(groups) == 0:
		return commits + ", with no lines that count."
	}
	return fmt.Sprintf("%s %s, from %s.%s", whatTheyBuilt(groups, total), total.Describe(), commits, AlsoWorkedOn(p))
}

// whatTheyBuilt names a person's largest features, and those of which they wrote most.
func whatTheyBuilt(groups [][]WorkItem, sum LineCounts) string {
	const maxWritten, maxShared = 6, 3
	var written, shared []string
	var named float64
	for _, group := range groups {
		weight := Total(group).Weight()
		isLarge := named < sum.Weight()/2 || weight >= sum.Weight()/10
		switch {
		case wroteMost(group):
			written = append(written, group[0].Feature)
		case isLarge && len(shared) < maxShared:
			shared = append(shared, group[0].Feature)
		default:
			continue
		}
		named += weight
	}
	if extra := len(written) - maxWritten; extra > 1 {
		written = append(written[:maxWritten], text.Count(extra, "smaller feature"))
	}
	switch {
	case len(written) > 0 && len(shared) == 0:
		return fmt.Sprintf("Wrote most of %s.", listOfNames(written))
	case len(written) > 0 && wroteMost(groups[0]):
		return fmt.Sprintf("Wrote most of %s. Also worked on %s.", listOfNames(written), listOfNames(shared))
	case len(written) > 0:
		return fmt.Sprintf("Worked on %s. Wrote most of %s.", listOfNames(shared), listOfNames(written))
	case SizeOf(sum) == Minor:
		return fmt.Sprintf("Made minor changes to %s.", listOfNames(shared))
	case named < sum.Weight()/2:
		return fmt.Sprintf("Worked on %s, the largest being %s.",
			text.Count(len(groups), "feature"), listOfNames(shared))
	}
	return fmt.Sprintf("Worked mainly on %s.", listOfNames(shared))
}

// AlsoWorkedOn returns the sentence that ends a summary with the work that is not measured in lines, after a space.
func AlsoWorkedOn(p *Person) string {
	work := slices.DeleteFunc(slices.Clone(p.OtherWork), OtherWork.IsByProduct)
	if len(work) == 0 {
		return ""
	}
	return " Other work: " + namedOtherWork(work) + "."
}

// namedOtherWork words it with examples: "5 scenes (Menu.unity and others) and 1 picture (logo.png)".
func namedOtherWork(work []OtherWork) string {
	const maxKindsWithExamples, maxExamples = 2, 3
	var kinds []string
	for i, kind := range work {
		var examples []string
		for _, file := range kind.Examples[:min(len(kind.Examples), maxExamples)] {
			examples = append(examples, path.Base(file.Path))
		}
		if len(examples) < kind.Files {
			examples = append(examples, "others")
		}
		words := text.Count(kind.Files, kind.Kind)
		if i < maxKindsWithExamples && len(kind.Examples) > 0 {
			words += " (" + text.List(sums.Distinct(examples)) + ")"
		}
		kinds = append(kinds, words)
	}
	return text.List(kinds)
}

// listOfNames uses semicolons where a name has an "and" of its own.
func listOfNames(names []string) string {
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, " and ") }) {
		return strings.Join(names, "; ")
	}
	return text.List(names)
}

// TeamSummary words what a team did, without a model.
func TeamSummary(team *Team) string {
	var sum LineCounts
	var active, commits int
	for _, p := range team.People {
		sum.Add(LineCounts{Credited: p.CreditedLines, Unmerged: p.UnmergedLines, Docs: p.DocsLines})
		commits += p.Commits
		if p.Standing != Alias && p.Commits+p.CoAuthoredCommits > 0 {
			active++
		}
	}
	if active == 0 {
		return "Nobody committed in this period."
	}
	people := min(active, max(1, len(team.DistinctPeople())))
	summary := fmt.Sprintf("%s made %s, leaving %s.",
		text.Count(people, "person"), text.Count(commits, "commit"), cmp.Or(sum.Describe(), "no lines that count"))
	var largest []string
	for _, f := range team.Features[:min(len(team.Features), 5)] {
		if f.Size != Minor && f.Name != feature.Other || len(largest) == 0 {
			largest = append(largest, f.Name)
		}
	}
	if len(largest) > 0 {
		summary += " The most work went into " + listOfNames(largest) + "."
	}
	var otherKinds []string
	for _, p := range team.People {
		for _, work := range p.OtherWork {
			_, plural, _ := strings.Cut(text.Count(2, work.Kind), " ")
			if !work.IsByProduct() {
				otherKinds = append(otherKinds, plural)
			}
		}
	}
	if len(otherKinds) > 0 {
		summary += " They also worked on " + text.List(sums.Distinct(otherKinds)) + "."
	}
	return summary
}

// FactualDescription words a row of the contribution table, without a model.
func FactualDescription(c Contribution) string {
	if c.Lines().Weight() == 0 {
		return "Owns " + text.Count(c.LinesOwned, "line") + " that earn no credit, such as blank, moved or scaffolded ones."
	}
	description := c.Lines().Describe() + "."
	if alone := c.FunctionNames(true); len(alone) > 0 {
		description += " Wrote " + text.ListSome(alone, 4) + "."
	}
	if shared := c.FunctionNames(false); len(shared) > 0 {
		description += " Had a part in " + text.ListSome(shared, 4) + "."
	}
	return description
}
