//go:build linux

package main

import (
	"regexp"
	"strings"

	"example.com/recount/internal/change"
)

func init() {
	// Listings differ in how they name parameters, and in a path's last slash.
	parameter := regexp.MustCompile(`\{[^?{}][^{}]*\}`)
	measures["routes"] = accuracyMeasure{
		assetType: "route",
		answers:   func(c change.Change) []string { return []string{c.Name} },
		normalise: func(name string) string { return strings.TrimSuffix(parameter.ReplaceAllString(name, "{}"), "/") },
	}
}
