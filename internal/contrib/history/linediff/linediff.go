// Package linediff compares one version of a file with the versions before it.
// Of the lines that a diff shows as added, it finds those that are no new work:
// reformatted lines, renamed identifiers, scaffolding and rows of data.
//
// A Result depends on the compared versions alone, so it can be cached.
package linediff

import (
	"bytes"
	"iter"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// Kind says how an added line came about.
type Kind uint8

// The kinds. Moved, Copied and Repeated take a whole history to see, and are set by package provenance.
const (
	// Written lines are new work, as far as is known.
	Written Kind = iota
	Scaffolding
	Reformatted
	Moved
	Copied
	Repeated
	// Generated lines were in the file while it was still excluded.
	Generated
	// Literal lines are rows of data.
	Literal
	// Unknown lines are older than the repository can show.
	Unknown
)

// Line stands for an added line, without its text.
type Line struct {
	// Key is equal for lines that differ only in formatting.
	Key uint64
	// Size is the length of the normalized text that Key stands for.
	Size uint16
	// Words counts the words of a line of prose.
	Words uint16
	Class linescan.Class
	// Weight is the number of letters and digits, up to 255.
	Weight uint8
	Kind   Kind
}

// LineMapping ties a line of the first source to a line of the new version. Both count from 0.
type LineMapping struct{ Old, New int32 }

// Reclassified is an unchanged line that went into or out of a comment.
type Reclassified struct {
	At    int32
	Class linescan.Class
}

// Source is an earlier version, and the edits that turn it into the new one.
type Source struct {
	Version *Version
	Edits   []diff.Edit
}

// Change is a version of a file and what came before it.
type Change struct {
	Path    string
	Version *Version
	// Sources holds the file in each parent commit where it counts.
	Sources []Source
	// Excluded holds the file in each parent where it does not. Nil stands for content that is missing.
	Excluded []*Version

	// Created says that no parent has the file.
	Created bool
	// CreatedPaths holds all that the commit creates, by which a generated project is recognised.
	CreatedPaths map[string]bool
	// Included says that the user asked for the file to count, so it is neither scaffolding nor data.
	Included bool
	// Merge, Ignored and Boundary describe the commit: it has several parents, it is
	// listed in .git-blame-ignore-revs, or a shallow clone was cut off at it.
	Merge, Ignored, Boundary bool
}

// Result is what a Change did.
type Result struct {
	// Length is the number of lines in the new version.
	Length int32
	// Added holds the lines that no source has, in order.
	Added []Line
	// Reformatted maps old lines to the lines that say the same in another layout.
	Reformatted []LineMapping
	// Renames holds the names that were replaced in lines that are otherwise the same.
	Renames []Rename
	// Replacements holds the small differences between other old lines and the lines that they became.
	Replacements []Replacement
	// Fixes holds those of Reformatted that may be real changes.
	Fixes []Fix
	// Similar is set for an Ignored commit, and maps lines as git blame would.
	Similar      []LineMapping
	Reclassified []Reclassified
	// Respaced counts the lines in which only white space changed.
	Respaced int32
}

// Comparer holds memory that is reused between comparisons. The zero value is ready to use.
type Comparer struct {
	// shared and kinds have one entry for each line of the new version.
	shared     []bool
	kinds      []Kind
	normalized []byte
	// removed and added hold the two sides of the edits.
	removed, added             changedLines
	removedTokens, addedTokens tokenLines
	rareTokens                 rareTokens
}

// Compare describes the lines that a change adds.
func (c *Comparer) Compare(change *Change) Result {
	version := change.Version
	result := Result{Length: version.Len()}
	c.shared = append(c.shared[:0], make([]bool, result.Length)...)
	c.kinds = append(c.kinds[:0], make([]Kind, result.Length)...)
	for _, old := range change.Excluded {
		c.inheritExclusion(old, version)
	}
	for _, source := range change.Sources {
		for run := range Unchanged(source.Edits, result.Length) {
			fill(c.shared[run.New:run.New+run.Length], true)
		}
	}

	edits := []diff.Edit{{NewLines: result.Length}}
	if len(change.Sources) == 0 {
		version.ensureScanned()
	} else {
		edits = change.Sources[0].Edits
		c.mapLines(change, &result)
	}
	added := c.addedLines(edits)
	c.markUnwritten(change, added, len(result.Reformatted) > 0)
	result.Added = make([]Line, len(added))
	for i, at := range added {
		result.Added[i] = c.describe(version, at)
	}
	return result
}

// inheritExclusion keeps the lines of an excluded version from becoming the
// work of whoever first commits a version that counts.
func (c *Comparer) inheritExclusion(before, after *Version) {
	if before == nil {
		fill(c.kinds, Unknown)
		return
	}
	edits := after.EditsFrom(before)
	for run := range Unchanged(edits, after.Len()) {
		fill(c.kinds[run.New:run.New+run.Length], Generated)
	}
	before.ensureScanned()
	after.ensureScanned()
	c.findReformatted(before, after, edits)
}

// mapLines finds what became of the changed lines of the first source.
func (c *Comparer) mapLines(change *Change, result *Result) {
	before, after := change.Sources[0].Version, change.Version
	edits := change.Sources[0].Edits
	before.ensureScanned()
	result.Reclassified = after.scanFrom(before, edits)
	result.Reformatted = c.findReformatted(before, after, edits)
	result.Renames = findRenames(before, after, edits, result.Reformatted, c.kinds)
	result.Replacements = c.findReplacements(before, after, edits, result.Reformatted)
	result.Fixes = findFixes(change.Path, before, after, edits, result.Reformatted)
	if change.Ignored {
		result.Similar = mapSimilar(&before.lines, &after.lines, edits, result.Reformatted)
	}
	if !change.Merge {
		result.Respaced = countRespaced(&before.lines, &after.lines, edits)
	}
}

// addedLines lists the lines that no source has. All lie within the edits against any one source.
func (c *Comparer) addedLines(edits []diff.Edit) []int32 {
	var added []int32
	for _, edit := range edits {
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines; at++ {
			if !c.shared[at] {
				added = append(added, at)
			}
		}
	}
	return added
}

// markUnwritten marks scaffolding, data, and lines of unknown age.
func (c *Comparer) markUnwritten(change *Change, added []int32, reformatted bool) {
	switch {
	case change.Boundary:
		fill(c.kinds, Unknown)
	case change.Included:
	case isBoilerplate(change.Path, change.Version.lines.Content, len(added)):
		fill(c.kinds, Scaffolding)
	default:
		// A generator may also overwrite a file.
		overwritten := !reformatted && len(added)*10 >= len(c.kinds)*9
		if change.Created || overwritten {
			markScaffolding(change, c.kinds)
		}
		markLiterals(change.Path, change.Version, added, c.kinds)
		markOutsideUserCode(change.Version, added, c.kinds)
	}
}

// Run is some consecutive lines that two versions share, and where they start in each.
type Run struct{ Old, New, Length int32 }

// Unchanged yields what lies between edits, in a new version of this length.
func Unchanged(edits []diff.Edit, length int32) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		var before, after int32
		for _, edit := range edits {
			if edit.NewStart > after && !yield(Run{before, after, edit.NewStart - after}) {
				return
			}
			before = edit.OldStart + edit.OldLines
			after = edit.NewStart + edit.NewLines
		}
		if after < length {
			yield(Run{before, after, length - after})
		}
	}
}

// countRespaced counts the lines that differ although the diff, which ignores white space, calls them equal.
func countRespaced(before, after *diff.Blob, edits []diff.Edit) int32 {
	var count int32
	for run := range Unchanged(edits, int32(after.Len())) {
		i, j, n := int(run.Old), int(run.New), int(run.Length)
		if bytes.Equal(before.Lines(i, i+n), after.Lines(j, j+n)) {
			continue
		}
		for k := range n {
			if after.Hashes[j+k] != diff.BlankHash && !equalButForLineEnd(before.Line(i+k), after.Line(j+k)) {
				count++
			}
		}
	}
	return count
}

func equalButForLineEnd(a, b []byte) bool {
	return bytes.Equal(a, b) || bytes.Equal(bytes.TrimRight(a, "\r\n"), bytes.TrimRight(b, "\r\n"))
}

// fill sets every item. Doubling with copy is faster than a loop for a long file.
func fill[T any](items []T, value T) {
	if len(items) > 0 {
		items[0] = value
	}
	for done := 1; done < len(items); done *= 2 {
		copy(items[done:], items[:done])
	}
}
