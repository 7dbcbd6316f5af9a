package classify

import (
	"bytes"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// wholeFile is the line count of a file that people do not edit.
const wholeFile = math.MaxInt32

// scaffoldFile is a generator's file that is known by its name and content.
type scaffoldFile struct {
	// glob matches at any depth, and has no slash within braces.
	glob string
	// lines is about the most code that the generator writes there.
	lines int
	// phrases, if there are any, must include one that the file holds.
	phrases []string
}

// scaffoldProject is a set of a generator's files that are known by a marker
// file, which the same commit adds. Paths start at the project's folder.
type scaffoldProject struct {
	markers []string
	lines   int
	globs   []string
}

// ScaffoldLines returns about how many lines of a new file a project generator
// wrote, or 0 if none did. The number may exceed the file's length. added holds
// the paths of all the files that the same commit adds.
func ScaffoldLines(file string, content []byte, added map[string]bool) int {
	name := path.Base(file)
	for _, known := range scaffoldFiles {
		if known.matches(file, name, content) {
			return known.lines
		}
	}
	if len(added) < 2 {
		return 0
	}
	// The project may start at any folder above the file.
	root, rest := "", file
	for rest != "" {
		for _, project := range scaffoldProjects {
			if project.matches(root, rest, added) {
				return project.lines
			}
		}
		dir, below, _ := strings.Cut(rest, "/")
		root += dir + "/"
		rest = below
	}
	return 0
}

func (s scaffoldFile) matches(file, name string, content []byte) bool {
	// The name alone is much cheaper to match, and rules out most files.
	if !matchesName(path.Base(s.glob), name) || !doublestar.MatchUnvalidated("**/"+s.glob, file) {
		return false
	}
	inContent := func(phrase string) bool { return bytes.Contains(content, []byte(phrase)) }
	return len(s.phrases) == 0 || slices.ContainsFunc(s.phrases, inContent)
}

// matchesName first compares the plain end of a glob, since the library would try each alternative before it.
func matchesName(glob, name string) bool {
	return strings.HasSuffix(name, glob[strings.LastIndexAny(glob, "*?]}")+1:]) && doublestar.MatchUnvalidated(glob, name)
}

func (s scaffoldProject) matches(root, file string, added map[string]bool) bool {
	isAdded := func(marker string) bool { return added[root+marker] }
	matchesFile := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
	return slices.ContainsFunc(s.markers, isAdded) && slices.ContainsFunc(s.globs, matchesFile)
}
