package linediff

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/linescan"
)

// markScaffolding marks the lines of a new file that a generator wrote. People
// often edit such a file before they first commit it, so no more lines are
// marked than the generator is known to write.
func markScaffolding(change *Change, kinds []Kind) {
	version := change.Version
	budget := classify.ScaffoldLines(change.Path, version.lines.Content, change.CreatedPaths)
	if budget == 0 {
		return
	}
	for at := range version.Len() {
		if !version.hasContent(at) {
			continue
		}
		budget--
		if budget == 0 && version.hasContentAfter(at) {
			fill(kinds[:at+1], Scaffolding)
			return
		}
	}
	// Any comments at the end are the generator's too.
	fill(kinds, Scaffolding)
}

func (v *Version) hasContentAfter(at int32) bool {
	return slices.ContainsFunc(v.scan[at+1:], func(line linescan.Line) bool { return line.Class > linescan.Comment })
}

// isBoilerplate recognises a long addition to a file that is filled from a template
// or by a tool, such as `pip freeze`, at any time in its life.
func isBoilerplate(file string, content []byte, addedLines int) bool {
	const long = 15
	if addedLines < long {
		return false
	}
	name := strings.ToLower(path.Base(file))
	if strings.HasPrefix(name, "requirements") {
		return bytes.Count(content, []byte("==")) >= long
	}
	return strings.HasPrefix(name, ".") && strings.HasSuffix(name, "ignore") || name == ".gitattributes" ||
		doublestar.MatchUnvalidated("{license,licence,copying,code_of_conduct}{,.md,.txt,.rst}", name)
}

// markOutsideUserCode marks what a chip maker's configurator wrote around the places that it leaves for the
// user. Lines that come without one of its markers among them are a person's, wherever they stand.
func markOutsideUserCode(version *Version, added []int32, kinds []Kind) {
	begin, end := []byte("USER CODE BEGIN"), []byte("USER CODE END")
	mayBeMarker := func(at int32) bool { return bytes.Contains(version.lines.Line(int(at)), []byte("USER CODE ")) }
	if !slices.ContainsFunc(added, mayBeMarker) || !bytes.Contains(version.lines.Content, begin) {
		return
	}
	isOutside := make([]bool, version.Len())
	isMarker := make([]bool, version.Len())
	inside := false
	for at := range version.lines.Len() {
		begins, ends := bytes.Contains(version.lines.Line(at), begin), bytes.Contains(version.lines.Line(at), end)
		inside = begins || inside && !ends
		isMarker[at] = begins || ends
		isOutside[at] = !inside || begins
	}
	for start := 0; start < len(added); {
		stop := start + 1
		for stop < len(added) && added[stop] == added[stop-1]+1 {
			stop++
		}
		hunk := added[start:stop]
		if slices.ContainsFunc(hunk, func(at int32) bool { return isMarker[at] }) {
			for _, at := range hunk {
				if isOutside[at] && kinds[at] == Written {
					kinds[at] = Scaffolding
				}
			}
		}
		start = stop
	}
}
