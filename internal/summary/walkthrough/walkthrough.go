// Package walkthrough puts a change's files in the order in which to review them.
package walkthrough

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/text"
)

// Group is the files that serve one purpose.
type Group struct {
	Title string `json:"title"`
	// Skim marks files that need no close reading, such as moved or generated ones.
	Skim  bool   `json:"skim"`
	Files []File `json:"files"`
}

// File says where to start reading a changed file.
type File struct {
	Path string `json:"path"`
	// Line is in the file as the change leaves it. It is 0 where there is no line to read.
	Line int `json:"line"`
	// Symbols are the changed ones, the most changed first.
	Symbols []string `json:"symbols"`
	// Note is plain text, in which backticks mark names.
	Note string `json:"note"`
}

// role is a group that files join by what they are, whatever the change is about.
type role struct {
	title string
	skim  bool
}

var (
	migrations   = role{title: "Database migrations"}
	interfaces   = role{title: "API descriptions"}
	productCode  = role{} // split by purpose
	deletedCode  = role{title: "Deleted code"}
	tests        = role{title: "Tests"}
	settings     = role{title: "Configuration"}
	dependencies = role{title: "Dependencies and build"}
	deployment   = role{title: "Deployment"}
	ci           = role{title: "CI"}
	docs         = role{title: "Documentation"}
	repeated     = role{skim: true} // split by edit
	testData     = role{title: "Test data", skim: true}
	translations = role{title: "Translations", skim: true}
	comments     = role{title: "Comments or white space only", skim: true}
	moved        = role{title: "Moved without edits", skim: true}
	data         = role{title: "Data and media", skim: true}
	generated    = role{title: "Lock, generated and third-party files", skim: true}
)

// readingOrder starts with what the code builds on, and ends with what can be skimmed.
var readingOrder = []role{
	migrations, interfaces, productCode, deletedCode, settings, dependencies, deployment, ci, tests, docs,
	repeated, testData, translations, comments, moved, data, generated,
}

// Build puts every changed file in one group. withheld tells the files whose content must
// not be shown.
func Build(changes *code.Diff, withheld func(*code.File) bool) []Group {
	entries := readEntries(changes, withheld)
	isTranslation := map[string]bool{}
	for _, wording := range changes.Surfaces.Wording {
		isTranslation[wording.File] = true
	}
	for _, e := range entries {
		e.role = roleOf(e, isTranslation[e.Path])
	}
	repeats := groupRepeatedEdits(entries)
	byRole := map[role][]*entry{}
	for _, e := range entries {
		byRole[e.role] = append(byRole[e.role], e)
	}
	purposes, otherTests := groupByPurpose(byRole[productCode], byRole[tests])
	byRole[tests] = otherTests

	var groups []Group
	for _, r := range readingOrder {
		members := byRole[r]
		switch {
		case r == productCode:
			groups = append(groups, purposes...)
		case r == repeated:
			groups = append(groups, repeats...)
		case len(members) > 0:
			// Migrations run in the order of their names.
			if r != migrations && !r.skim {
				sortByWeight(members)
			}
			if r == tests && len(otherTests) < countRole(entries, tests) {
				r.title = "Other tests"
			}
			groups = append(groups, newGroup(r.title, r.skim, members))
		}
	}
	return groups
}

func roleOf(e *entry, isTranslation bool) role {
	file := e.file
	switch {
	case file.Kind == classify.Lock, file.Kind == classify.Generated, file.Kind == classify.Vendored:
		return generated
	case file.Status == diff.Renamed && len(file.Hunks) == 0 && file.OldID == file.NewID:
		return moved
	case file.Status == diff.Removed && classify.IsTestCode(file.Path):
		return deletedCode
	case file.Kind == classify.Test && classify.IsTestCode(file.Path):
		return tests
	case file.Kind == classify.Test:
		return testData
	case isTranslation || isTranslationFile(file.Path):
		return translations
	case file.Kind == classify.Media:
		return data
	case file.Kind == classify.Docs:
		return docs
	case e.isMigration:
		return migrations
	case describesAPI(file.Path):
		return interfaces
	case classify.IsCI(file.Path):
		return ci
	case manifest.Supported(file.Path):
		return dependencies
	case file.Kind != classify.Source && classify.IsDeployment(file.Path):
		return deployment
	case file.Kind == classify.Data:
		return data
	case file.Kind != classify.Source:
		return settings
	case file.CommentsOnly:
		return comments
	case file.Status == diff.Removed:
		return deletedCode
	}
	return productCode
}

var (
	apiDescription = text.LazyRegexp(`(?i)\.(proto|graphqls?|thrift)$` +
		`|(^|/)(openapi|swagger|asyncapi)[^/]*\.(json|ya?ml)$`)
	translationFile = text.LazyRegexp(`\.(po|pot|mo|xlf|xliff|arb|strings|xcstrings|ftl)$`)
)

func describesAPI(file string) bool      { return apiDescription().MatchString(file) }
func isTranslationFile(file string) bool { return translationFile().MatchString(file) }

func countRole(entries []*entry, r role) int {
	count := 0
	for _, e := range entries {
		if e.role == r {
			count++
		}
	}
	return count
}

func sortByWeight(entries []*entry) {
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(b.weight, a.weight) })
}

func newGroup(title string, skim bool, entries []*entry) Group {
	group := Group{Title: title, Skim: skim}
	for _, e := range entries {
		group.Files = append(group.Files, e.File)
	}
	return group
}
