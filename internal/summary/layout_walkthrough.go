package summary

import (
	"context"

	"example.com/recount/internal/report/document"
)

// addWalkthrough fills in the walkthrough.
func (r *Report) addWalkthrough(_ context.Context, _ *facts) {}

// writeWalkthrough writes the walkthrough's section.
func (r *Report) writeWalkthrough(_ document.Writer) {}
