package summary

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// The parts of a product, in a manager's words.
const (
	codePart       = "the code"
	commentPart    = "comments in the code"
	apiPart        = "the API description"
	databasePart   = "the database's migrations"
	testPart       = "the tests"
	docsPart       = "the documentation"
	libraryPart    = "the list of libraries"
	buildPart      = "the automated build"
	deploymentPart = "the deployment set-up"
	settingsPart   = "the settings"
	wordingPart    = "the wording that users see"
	dataPart       = "data files"
	lockPart       = "the pinned library versions"
	generatedPart  = "generated files"
	vendoredPart   = "third-party code"
	mediaPart      = "images or other media"
)

var partOrder = []string{
	codePart, commentPart, apiPart, databasePart, testPart, docsPart, libraryPart, buildPart, deploymentPart,
	settingsPart, wordingPart, dataPart, lockPart, generatedPart, vendoredPart, mediaPart,
}

func partOf(file *code.File) string {
	switch file.Kind {
	case classify.Test:
		return testPart
	case classify.Docs:
		return docsPart
	case classify.Lock:
		return lockPart
	case classify.Generated:
		return generatedPart
	case classify.Vendored:
		return vendoredPart
	case classify.Media:
		return mediaPart
	}
	switch {
	case file.CommentsOnly:
		return commentPart
	case describesAPI(file.Path):
		return apiPart
	case classify.IsMigration(file.Path):
		return databasePart
	case setting.IsTranslation(file.Path):
		return wordingPart
	case file.Kind == classify.Source:
		return codePart
	case file.ChangesDependencies():
		return libraryPart
	case classify.IsCI(file.Path):
		return buildPart
	case classify.IsDeployment(file.Path):
		return deploymentPart
	case file.Kind == classify.Data:
		return dataPart
	}
	return settingsPart
}

// describeParts lists the parts that files belong to. The code is followed by the
// topics of its most changed files, and so are some other parts if they change alone.
func describeParts(files []*code.File, limit int) []string {
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *code.File) int {
		return cmp.Compare(changedLines(b), changedLines(a))
	})
	type partTopic struct{ part, topic string }
	seen := map[partTopic]bool{}
	topics := map[string][]string{}
	for _, file := range files {
		key := partTopic{partOf(file), prose.Topic(file.Path)}
		if !seen[key] {
			topics[key.part] = append(topics[key.part], fact.Quote(key.topic))
			seen[key] = true
		}
	}
	detailedWhenAlone := []string{testPart, docsPart, settingsPart, dataPart}
	var parts []string
	for _, part := range partOrder {
		names := topics[part]
		if len(names) == 0 {
			continue
		}
		if part == codePart || len(topics) == 1 && slices.Contains(detailedWhenAlone, part) {
			part += " (" + text.ListSome(names, limit) + ")"
		}
		parts = append(parts, part)
	}
	return parts
}
