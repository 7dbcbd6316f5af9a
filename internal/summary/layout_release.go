package summary

import (
	"context"

	"example.com/recount/internal/report/document"
)

// addReleaseNotes fills in the release notes, if they were asked for.
func (r *Report) addReleaseNotes(_ context.Context, _ *facts, _ Options) {}

// writeReleaseNotes writes the release notes' section.
func (r *Report) writeReleaseNotes(_ document.Writer) {}
