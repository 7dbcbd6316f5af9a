package history

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/source/classify"
)

// This file hands package given its evidence, and applies what it finds. All of it
// comes from the commits as they were read, so it neither needs nor changes a replay.

// sweepFiles is how many files a commit must change to be an upgrade or a clean-up, and no work on each.
const sweepFiles = 20

// givenAs gives the reason for excluding a file that has one of these fates.
var givenAs = map[Fate]string{
	Vendored: string(classify.Vendored), Generated: string(classify.Generated), Handout: "handout",
}

// excludeOutput excludes the folders that tools fill, and output that changes along with the source beside it.
func excludeOutput(v view, filter filefilter.Filter, reasons []string) {
	// rendered is the lines that came while the source was there and, but for the first, changed too, less the others.
	rendered := make([]int, len(v.paths))
	// Packages can have most of a repository's paths, and need no further look.
	candidates := slices.Clone(v.paths)
	for _, commit := range v.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.excluded == string(classify.Vendored) {
				candidates[file.path] = ""
			}
			if file.rendered {
				rendered[file.path] += int(file.addedLines)
			} else {
				rendered[file.path] -= int(file.addedLines)
			}
		}
	}
	for id, owned := range given.ToolOwned(candidates) {
		if (owned || rendered[id] > 0) && !filter.Includes(v.paths[id]) {
			reasons[id] = cmp.Or(reasons[id], string(classify.Generated))
		}
	}
}

// lineage is one file through its renames, and through all the times that it was created.
type lineage struct {
	edits given.Edits
	// fate is set if it was given. ownWork says that some change to it is the team's.
	fate    Fate
	ownWork bool
}

// arrivals is the evidence of a view.
type arrivals struct {
	all    []given.Arrival
	files  map[*change]*given.File
	byPath []*lineage
}

func collectArrivals(v view) arrivals {
	a := arrivals{files: map[*change]*given.File{}, byPath: make([]*lineage, len(v.paths))}
	for _, commit := range v.commits {
		arrival := given.Arrival{Year: commit.AuthorDate().Year(), Subject: commit.Subject}
		isSweep := commit.editedFiles() >= sweepFiles
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.blob == "" {
				continue
			}
			if len(file.sources) > 0 {
				a.byPath[file.path] = cmp.Or(a.byPath[file.path], a.byPath[file.sources[0].path])
			}
			if a.byPath[file.path] == nil {
				a.byPath[file.path] = &lineage{}
			}
			edits, lines := &a.byPath[file.path].edits, int(file.writtenCode)
			switch {
			case file.excluded == string(classify.Vendored):
			case file.birth != nil:
				name := v.paths[file.path]
				a.files[file] = &given.File{
					Path: name, Lines: lines, Edits: edits,
					Clues: file.birth.clues,
					Art: file.excluded == string(classify.Media) ||
						file.excluded == filefilter.OtherWork && classify.IsEditorFile(name),
				}
				arrival.Files = append(arrival.Files, a.files[file])
			case lines > 0 && !isSweep && !commit.IsMerge():
				edits.Commits++
				edits.Lines += lines
			}
		}
		if len(arrival.Files) > 0 {
			a.all = append(a.all, arrival)
		}
	}
	return a
}

// editedFiles counts the files that a commit adds lines to, and does not create.
func (c *Commit) editedFiles() int {
	count := 0
	for i := range c.changes {
		if file := &c.changes[i]; len(file.sources) > 0 && file.addedLines > 0 {
			count++
		}
	}
	return count
}

// excludeGiven returns the fates of the versions that brought given files in or upgraded them, so
// that later edits still count. A given file that nobody edited is excluded altogether.
func excludeGiven(v view, filter filefilter.Filter, reasons []string) []Fate {
	fates := make([]Fate, v.versionCount)
	a := collectArrivals(v)
	given.Judge(a.all, authorNames(v))
	for _, commit := range v.commits {
		isUpgrade := a.isUpgrade(commit)
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.blob == "" {
				continue
			}
			life := a.byPath[file.path]
			var fate Fate
			switch {
			case filter.Includes(v.paths[file.path]):
				life.ownWork = true
			case commit.Starter:
			case file.birth != nil && a.files[file] != nil:
				fate = fateOfArrival(file, a.files[file].Verdict, filter.Handouts)
				life.fate = cmp.Or(life.fate, fate)
			case isUpgrade:
				fate = life.fate
			}
			if !file.identical {
				fates[file.version] = fate
			}
			isEdit := file.addedLines > 0 || file.excluded != "" && !commit.IsMerge()
			life.ownWork = life.ownWork || fate == 0 && isEdit
		}
	}
	for id, life := range a.byPath {
		if life != nil && !life.ownWork {
			reasons[id] = cmp.Or(reasons[id], givenAs[life.fate])
		}
	}
	return fates
}

func fateOfArrival(file *change, verdict given.Verdict, handouts filefilter.Handouts) Fate {
	switch verdict {
	case given.Vendored:
		return Vendored
	case given.Generated:
		return Generated
	}
	if len(handouts) > 0 {
		if _, found := slices.BinarySearch(handouts, file.birth.fingerprint); found {
			return Handout
		}
	}
	return 0
}

// isUpgrade reports whether a commit edits so many given files that it must be their next release.
func (a arrivals) isUpgrade(commit *Commit) bool {
	const minFiles = 8
	count := 0
	for i := range commit.changes {
		file := &commit.changes[i]
		if len(file.sources) > 0 && file.addedLines > 0 && a.byPath[file.path].fate == Vendored {
			count++
		}
	}
	return count >= minFiles
}

// authorNames returns the names and accounts of everybody who committed.
func authorNames(v view) []string {
	var names []string
	seen := map[identity.Signature]bool{}
	for _, commit := range v.commits {
		if !seen[commit.Author] && !commit.Starter {
			seen[commit.Author] = true
			account, _, _ := strings.Cut(commit.Author.Email, "@")
			names = append(names, commit.Author.Name, account)
		}
	}
	return names
}
