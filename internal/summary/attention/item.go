// Package attention finds what a reader of a change must not miss: effects on
// security, loss of data, breaks, and work that somebody has to do.
package attention

import "slices"

// Item is one thing that needs attention.
type Item struct {
	Kind Kind `json:"kind"`
	// Text is one plain sentence, in which backticks mark names.
	Text string `json:"text"`
	By   Source `json:"by"`
	// Path is "" for an item that belongs to no file, and Line is 0 where no line is known.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Topic says what the item is about, such as "routes". A long list is folded by it.
	Topic string `json:"topic"`
	// Names are all the routes, columns or settings that it concerns.
	Names []string `json:"names"`
}

// Kind says why an item needs attention.
type Kind string

// The kinds of item.
const (
	Security Kind = "security"
	DataLoss Kind = "data_loss"
	Breaking Kind = "breaking"
	Action   Kind = "action"
)

// Kinds lists the kinds in the order in which they are reported.
var Kinds = []Kind{Security, DataLoss, Breaking, Action}

// Source says who found an item.
type Source string

// The sources of an item.
const (
	ByCode   Source = "code"
	ByAuthor Source = "author"
	ByModel  Source = "model"
)

// The topics that a summary also speaks of.
const (
	Guards           = "guards"
	Routes           = "routes"
	StoredData       = "stored data"
	Migrations       = "migrations"
	Signatures       = "signatures"
	Settings         = "settings"
	RequiredSettings = "required settings"
	Defaults         = "defaults"
	DefaultArguments = "default arguments"
	Names            = "public names"
	Platforms        = "platforms"
)

// Sort orders items by kind, and keeps the order within each kind.
func Sort(items []Item) {
	slices.SortStableFunc(items, func(a, b Item) int {
		return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind)
	})
}
