package measure

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text"
)

// Functionality says what kind of file it is, and names its most complex functions.
func (m Metrics) Functionality(file string) string {
	noun := "source"
	switch classify.Kind(m.Kind) {
	case classify.Test:
		noun = "tests"
	case classify.Docs:
		noun = "documentation"
	case classify.Config:
		noun = "configuration"
	}
	description := text.Capitalize(strings.TrimSpace(lang.Of(file).Name + " " + noun))
	functions := slices.Clone(m.Functions)
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(b.Complexity, a.Complexity) })
	var functionNames []string
	for _, f := range functions {
		functionNames = append(functionNames, f.Name)
	}
	if len(functionNames) > 0 {
		description += " with " + text.ListSome(sums.Distinct(functionNames), 4)
	}
	return description + "."
}

// Difficulty goes by the most complex function, and by the whole file.
func (m Metrics) Difficulty() string {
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
