package forge

import "context"

// LabelOrigin says who last set a label of a pull request, and on which commit. It is zero
// if the label is not set.
type LabelOrigin struct {
	By string
	// ByMaintainer is false for the lesser roles that may set labels too, and for bots.
	ByMaintainer bool
	// Head is the pull request's head, if it has been that since before the label was set.
	// Only the forge's own records show this, since a commit's author chooses its dates.
	Head string
}

// LabelReader is a Client that can tell a label's origin.
type LabelReader interface {
	LabelOrigin(ctx context.Context, name string) (LabelOrigin, error)
}
