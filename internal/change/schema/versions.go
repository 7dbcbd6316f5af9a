package schema

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// versionInPath matches 1.2.0, and SchemaVer's 1-2-0.
var versionInPath = text.LazyRegexp(`(?:^|[^\d.-]|\D[.-])((\d{1,3})([.-])(\d{1,3})[.-](\d{1,3}))(?:$|\D)`)

var versionInText = text.LazyRegexp(`\d+[.-]\d+[.-]\d+(-(draft|alpha|beta|rc)[\w.]*)?`)

// isVersionBump reports whether two constants differ only in a version, as those do in which
// a schema states its own. Dates are not versions.
func isVersionBump(before, after string) bool {
	isDate := strings.IndexAny(versionInText().FindString(before), ".-") == len("2000")
	return !isDate && versionInText().ReplaceAllString(before, "0") == versionInText().ReplaceAllString(after, "0")
}

// version is that of a schema which has a file for each.
type version struct {
	written string
	numbers []int
	// family is the same for the versions that promise to be compatible with each other.
	family string
}

// versionOf reads the version in an asset's path. Before 1.0.0, and in another revision of
// SchemaVer, nothing is promised.
func versionOf(a *asset.Asset) (version, bool) {
	matches := versionInPath().FindAllStringSubmatch(a.Path, -1)
	if matches == nil {
		return version{}, false
	}
	match := matches[len(matches)-1]
	v := version{written: match[1]}
	for _, digits := range []string{match[2], match[4], match[5]} {
		number, _ := strconv.Atoi(digits)
		v.numbers = append(v.numbers, number)
	}
	promised := match[2]
	if match[3] == "-" || v.numbers[0] == 0 {
		promised += "." + match[4]
	}
	v.family = strings.ReplaceAll(a.Path+"\x00"+a.Name, v.written, promised)
	return v, true
}

// versionIndex holds assets by the family of their version.
type versionIndex map[string][]*asset.Asset

func indexVersions(assets []*asset.Asset) versionIndex {
	index := versionIndex{}
	for _, a := range assets {
		if v, found := versionOf(a); found {
			index[v.family] = append(index[v.family], a)
		}
	}
	return index
}

// predecessor returns the latest earlier version that an asset promises to be compatible with, or nil.
func (index versionIndex) predecessor(a *asset.Asset) *asset.Asset {
	own, _ := versionOf(a)
	var latest *asset.Asset
	var latestNumbers []int
	for _, other := range index[own.family] {
		v, _ := versionOf(other)
		if slices.Compare(v.numbers, own.numbers) < 0 && slices.Compare(v.numbers, latestNumbers) > 0 {
			latest, latestNumbers = other, v.numbers
		}
	}
	return latest
}

// compareVersions compares a new version with its predecessor. Both are at the head.
func (c *comparer) compareVersions(earlier, a *asset.Asset) []note {
	if c.withinHead == nil {
		c.withinHead = &comparer{base: c.head, head: c.head, budget: c.budget, pairs: map[[2]*node]*pair{}}
	}
	v, _ := versionOf(earlier)
	var notes []note
	for _, n := range c.withinHead.compareDefinitions(earlier, a) {
		n.what += " since " + v.written
		notes = append(notes, n)
	}
	return append(notes, c.withinHead.newFaults(earlier, a)...)
}
