// Package permission reads the rights that apps, CI workflows and containers ask for.
package permission

import "example.com/recount/internal/source/surface"

// Permission is one right.
type Permission struct {
	surface.Place
	// What names it within its file.
	What  string `json:"-"`
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// Name is FILE::what.
func (p Permission) Name() string { return p.File + "::" + p.What }
