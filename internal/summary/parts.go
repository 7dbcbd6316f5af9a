package summary

import (
	"cmp"
	"path"
	"slices"
	"strings"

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
	commentPart    = "comments or white space in the code"
	apiPart        = "the API description"
	databasePart   = "the database's migrations"
	testPart       = "the tests"
	docsPart       = "the documentation"
	libraryPart    = "the list of libraries"
	buildPart      = "the automated build"
	deploymentPart = "the deployment set-up"
	provisionPart  = "the infrastructure code"
	resourcePart   = "the app's layouts or resources"
	settingsPart   = "configuration files"
	wordingPart    = "the wording that users see"
	dataPart       = "data files"
	lockPart       = "the pinned library versions"
	generatedPart  = "generated files"
	vendoredPart   = "third-party code"
	mediaPart      = "images or other media"
)

var partOrder = []string{
	codePart, commentPart, apiPart, databasePart, testPart, docsPart, libraryPart, buildPart, deploymentPart,
	provisionPart, resourcePart, settingsPart, wordingPart, dataPart, lockPart, generatedPart, vendoredPart,
	mediaPart,
}

func partOf(file *code.File, isMigration bool) string {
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
	case isMigration, classify.IsMigration(file.Path):
		return databasePart
	case setting.IsTranslation(file.Path), path.Ext(file.Path) == ".xcstrings":
		return wordingPart
	case path.Ext(file.Path) == ".tf", setting.IsAnsibleCode(file.Path):
		return provisionPart
	case path.Ext(file.Path) == ".xml" && strings.Contains(file.Path, "/res/"):
		return resourcePart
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
func describeParts(changes *code.Diff, limit int) []string {
	// A file that lists its migrations as steps may hold other code too.
	isMigration := map[string]bool{}
	for _, c := range changes.Surfaces.Migrations {
		isMigration[c.Latest().File] = c.Latest().Step == ""
	}
	files := slices.SortedStableFunc(slices.Values(changes.Files), func(a, b *code.File) int {
		return cmp.Compare(changedLines(b), changedLines(a))
	})
	type partTopic struct{ part, topic string }
	seen := map[partTopic]bool{}
	topics := map[string][]string{}
	for _, file := range files {
		key := partTopic{partOf(file, isMigration[file.Path]), prose.Topic(file.Path)}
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
