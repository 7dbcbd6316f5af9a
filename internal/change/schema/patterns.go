package schema

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/asset"
)

// Limits on the texts that are tried against a pattern.
const (
	maxExamples      = 400
	maxExampleLength = 2000
	maxPatternLength = 5000
)

// compiledPatterns holds a *regexp.Regexp for each pattern, which is nil if Go cannot read it.
var compiledPatterns sync.Map

func compile(pattern string) *regexp.Regexp {
	known, found := compiledPatterns.Load(pattern)
	if !found {
		var compiled *regexp.Regexp
		if len(pattern) <= maxPatternLength {
			compiled, _ = regexp.Compile(pattern)
		}
		known, _ = compiledPatterns.LoadOrStore(pattern, compiled)
	}
	return known.(*regexp.Regexp)
}

// rejects reports whether a pattern is known not to match a text.
func rejects(pattern, text string) bool {
	compiled := compile(pattern)
	return compiled != nil && !compiled.MatchString(text)
}

// comparePatterns calls a pattern narrower only when it has a text that shows it.
func comparePatterns(p *pair, old, current *shape) {
	for _, written := range current.keywords["pattern"] {
		pattern := written.Text()
		before := ""
		for _, known := range old.keywords["pattern"] {
			if before != pattern {
				before = known.Text()
			}
		}
		if before == pattern {
			continue
		}
		examples := rejectedExamples(before, pattern)
		i := slices.IndexFunc(examples, func(example string) bool { return old.withinBounds(asset.NewString(example)) })
		switch {
		case before == "" && (len(examples) > 0 || compile(pattern) == nil):
			p.note(constraintNarrowed, location{}, written.place(), "must match %s", pattern)
		case i >= 0:
			p.note(constraintNarrowed, location{}, written.place(), "has a pattern that no longer allows %.60q", examples[i])
		default:
			p.note(constraintChanged, location{}, written.place(), "has another pattern")
		}
	}
}

// rejectedExamples lists texts that the old pattern matches and the current one does not.
func rejectedExamples(old, current string) []string {
	if compile(old) == nil {
		return nil
	}
	parsed, err := syntax.Parse(old, syntax.Perl)
	if err != nil {
		return nil
	}
	examples := examplesOf(parsed)
	// A pattern with no anchor allows anything around its match.
	examples = append(examples, examples[0]+"a", "a"+examples[0], examples[0]+" !", "! "+examples[0])
	return slices.DeleteFunc(examples, func(text string) bool { return rejects(old, text) || !rejects(current, text) })
}

// examplesOf returns at least one text for an expression, and tries each of its choices in some text.
func examplesOf(re *syntax.Regexp) []string {
	var examples []string
	switch re.Op {
	case syntax.OpLiteral:
		examples = []string{string(re.Rune)}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		examples = []string{"a", "Z", "0", "-", " "}
	case syntax.OpCharClass:
		for _, r := range re.Rune {
			examples = append(examples, string(min(max(r, ' '), '~')), string(r))
		}
	case syntax.OpCapture, syntax.OpAlternate:
		for _, sub := range re.Sub {
			examples = append(examples, examplesOf(sub)...)
		}
	case syntax.OpConcat:
		examples = concatenations(re.Sub)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		examples = repetitions(re)
	}
	examples = slices.DeleteFunc(slices.Compact(examples), func(text string) bool { return len(text) > maxExampleLength })
	if len(examples) == 0 {
		return []string{""}
	}
	return examples[:min(len(examples), maxExamples)]
}

// concatenations varies one piece at a time.
func concatenations(pieces []*syntax.Regexp) []string {
	choices := make([][]string, len(pieces))
	usual := make([]string, len(pieces))
	for i, piece := range pieces {
		choices[i] = examplesOf(piece)
		usual[i] = choices[i][0]
	}
	examples := []string{strings.Join(usual, "")}
	for i := 0; i < len(pieces) && len(examples) < maxExamples; i++ {
		for _, choice := range choices[i][1:] {
			examples = append(examples, strings.Join(usual[:i], "")+choice+strings.Join(usual[i+1:], ""))
		}
	}
	return examples
}

func repetitions(re *syntax.Regexp) []string {
	const many = 300
	least, most := re.Min, re.Max
	switch re.Op {
	case syntax.OpStar:
		least, most = 0, many
	case syntax.OpPlus:
		least, most = 1, many
	case syntax.OpQuest:
		least, most = 0, 1
	}
	if most < 0 {
		most = least + many
	}
	choices := examplesOf(re.Sub[0])
	var examples []string
	for _, choice := range choices {
		examples = append(examples, strings.Repeat(choice, min(max(least, 1), most)))
	}
	for _, count := range []int{least, min(least+1, most), most} {
		examples = append(examples, strings.Repeat(choices[0], count))
	}
	return examples
}
