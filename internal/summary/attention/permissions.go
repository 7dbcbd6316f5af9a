package attention

import (
	"path"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/permission"
	"example.com/recount/internal/summary/fact"
)

// manualTriggers start a workflow only when a maintainer or another workflow asks.
var manualTriggers = wordsOf("workflow_dispatch workflow_call merge_group")

func (f *finder) findPermissions() {
	isEdited := map[string]bool{}
	for _, file := range f.Changes.Files {
		isEdited[file.Path] = file.Status == diff.Modified || file.Status == diff.Renamed
	}
	all := f.Changes.Surfaces.Permissions
	for _, c := range all {
		if c.After != nil && c.After.Widens {
			f.addPermission(*c.After, c.After.Place, "now")
		}
	}
	// A token's scopes often move between a workflow and its jobs, so one that goes tells nothing.
	for _, c := range all {
		right := c.Latest()
		isManual := right.Kind == permission.Trigger && manualTriggers[right.Value]
		switch {
		case !isEdited[right.File], isManual:
		case right.Kind == permission.TokenScope && right.Value == "default" && c.After == nil:
			sentence := "The workflow " + fact.Code(path.Base(right.File)) + " now sets its token's `permissions`"
			f.add(Security, "permissions", surface.Place{File: right.File}, sentence, right.Name())
		case right.Kind == permission.TokenScope:
		case right.LeftToCallers:
			sentence := holderOf(right) + " " + fact.DescribeLeftToCallers(right)
			f.add(Security, "permissions", surface.Place{File: right.File}, sentence, right.What)
		case c.After == nil:
			f.addPermission(right, surface.Place{File: right.File}, "no longer")
		case !right.Widens:
			f.addPermission(right, right.Place, "now")
		}
	}
}

func (f *finder) addPermission(right permission.Permission, at surface.Place, adverb string) {
	if isForDevelopment(right.File) && !permission.IsWorkflow(right.File) {
		return
	}
	f.add(Security, "permissions", at, holderOf(right)+" "+fact.WithAdverb(adverb, right.Phrase), right.What)
}

func holderOf(right permission.Permission) string {
	isWorkflow := permission.IsWorkflow(right.File)
	extension := path.Ext(right.File)
	switch {
	case isWorkflow && right.Holder != "":
		return "The job " + fact.Code(right.Holder)
	case isWorkflow:
		return "The workflow " + fact.Code(path.Base(right.File))
	case right.Holder != "":
		return fact.Code(right.Holder)
	case extension == ".xml" || extension == ".plist" || extension == ".entitlements":
		return "The app"
	}
	return "The container"
}
