package course

import (
	"example.com/recount/internal/contrib"
)

// Percent is contrib.Percent.
//
//go:fix inline
func Percent(share float64) string { return contrib.Percent(share) }
