package history

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/diff"
)

// markScaffolding marks the lines of a new file that a generator wrote. People
// often edit such a file before they first commit it, so no more lines are
// marked than the generator is known to write.
func markScaffolding(file string, content *input, added map[string]bool, fates []Fate) {
	budget := scaffoldingLines(file, content.lines.Content, added)
	for at := 0; at < len(fates) && budget > 0; at++ {
		fates[at] = Scaffolding
		if class := content.scan[at].class; class.IsCode() || class == Docs {
			budget--
		}
		// The comments that a generator leaves at the end are its own too.
		if budget == 0 && !slices.ContainsFunc(content.scan[at+1:], func(l scannedLine) bool { return l.class > Comment }) {
			fill(fates, Scaffolding)
		}
	}
}

// scaffoldingLines returns how many lines of a file are a generator's, or 0.
func scaffoldingLines(file string, content []byte, added map[string]bool) int {
	name := path.Base(file)
	for _, known := range generatedFiles() {
		if doublestar.MatchUnvalidated(path.Base(known.glob), name) && doublestar.MatchUnvalidated("**/"+known.glob, file) &&
			(len(known.phrases) == 0 || slices.ContainsFunc(known.phrases, func(p string) bool { return bytes.Contains(content, []byte(p)) })) {
			return known.lines
		}
	}
	if len(added) < 2 {
		return 0
	}
	for root, rest := "", file; rest != ""; {
		for _, project := range generatedProjects() {
			if !slices.ContainsFunc(project.markers, func(marker string) bool { return added[root+marker] }) {
				continue
			}
			if slices.ContainsFunc(project.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, rest) }) {
				return project.lines
			}
		}
		dir, below, _ := strings.Cut(rest, "/")
		root, rest = root+dir+"/", below
	}
	return 0
}

// isPasted recognises a long addition to a file that is filled from a template
// or by a tool, such as `pip freeze`, at any time in its life.
func isPasted(file string, content *diff.Blob, freshLines int) bool {
	const long = 15
	if freshLines < long {
		return false
	}
	name := strings.ToLower(path.Base(file))
	if strings.HasPrefix(name, "requirements") {
		return bytes.Count(content.Content, []byte("==")) >= long
	}
	return strings.HasPrefix(name, ".") && strings.HasSuffix(name, "ignore") || name == ".gitattributes" ||
		doublestar.MatchUnvalidated("{license,licence,copying,code_of_conduct}{,.md,.txt,.rst}", name)
}
