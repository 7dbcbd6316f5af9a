package summary

import (
	"context"
	"fmt"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/release"
	"example.com/recount/internal/text"
)

// addReleaseNotes fills in the release notes, if they were asked for.
func (r *Report) addReleaseNotes(_ context.Context, known *facts, options Options) {
	if !options.ReleaseNotes {
		return
	}
	in := release.Input{Account: known.declared, Breaks: computedBreaks(r.Attention, known.changes)}
	var err error
	in.Tag, err = lastTag(known.changes)
	if err != nil {
		r.Omit(report.Omission{Subject: "the version bump", Reason: "the tags were not read: " + text.OneLine(err.Error())})
	}
	r.ReleaseNotes = release.Write(in)
}

// addNotesOfEmptyChange accounts for commits that cancel out, and so leave no facts to gather.
func (r *Report) addNotesOfEmptyChange(ctx context.Context, changes *code.Diff, options Options) {
	if options.ReleaseNotes {
		r.addReleaseNotes(ctx, &facts{changes: changes, declared: declared.Read(changes, declared.Input{})}, options)
	}
}

// lastTag returns the tag of the release before the change or, for a first release, its own.
func lastTag(changes *code.Diff) (string, error) {
	repo := changes.Repo()
	if repo == nil || changes.Range.HeadCommit == "" {
		return "", nil
	}
	if base := changes.Range.Base; base != repo.EmptyTree() {
		tag, err := repo.LatestTag(base)
		if tag != "" || err != nil {
			return tag, err
		}
	}
	return repo.LatestTag(changes.Range.HeadCommit)
}

var groupTitles = map[declared.Kind]string{
	declared.Breaking:   "Breaking changes",
	declared.Security:   "Security",
	declared.Removed:    "Removed",
	declared.Deprecated: "Deprecated",
	declared.Added:      "Added",
	declared.Changed:    "Changed",
	declared.Fixed:      "Fixed",
	declared.Other:      "Other changes and notes",
	declared.Internal:   "Internal",
}

// writeReleaseNotes writes the release notes' section, with every entry.
func (r *Report) writeReleaseNotes(w document.Writer) {
	notes := r.ReleaseNotes
	if notes == nil {
		return
	}
	w.Heading(2, document.Raw("Release Notes"))
	if len(notes.Groups) == 0 {
		w.Paragraph(document.Raw("The change has no commit or changelog entry to write notes from."))
		return
	}
	if notes.Bump != nil {
		w.Paragraph(document.Plain(fmt.Sprintf("Suggested version bump: %s.", *notes.Bump)))
	}
	for _, group := range notes.Groups {
		w.Heading(3, document.Plain(groupTitles[group.Kind]))
		for _, entry := range group.Entries {
			w.Item(document.Prose(entry.Text + originOf(entry, group.Kind)))
		}
	}
}

// originOf says, in brackets, where to look an entry up.
func originOf(entry release.Entry, kind declared.Kind) string {
	switch {
	case entry.Computed && len(entry.Commits) == 1:
		return " (found in the code, " + git.Short(entry.Commits[0]) + ")"
	case entry.Computed:
		return " (found in the code)"
	case entry.PullRequest != nil:
		return fmt.Sprintf(" (#%d)", *entry.PullRequest)
	case len(entry.Commits) == 1:
		return " (" + git.Short(entry.Commits[0]) + ")"
	case len(entry.Commits) > 1 && kind != declared.Internal:
		return fmt.Sprintf(" (%s and %s more)", git.Short(entry.Commits[0]), text.Number(len(entry.Commits)-1))
	}
	return ""
}
