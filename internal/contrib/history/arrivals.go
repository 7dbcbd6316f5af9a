package history

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/history/graph"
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
func excludeOutput(v graph.View, filter filefilter.Filter, reasons []string) {
	// rendered is the lines that came while the source was there and, but for the first, changed too, less the others.
	rendered := make([]int, len(v.Paths))
	// Packages can have most of a repository's paths, and need no further look.
	candidates := slices.Clone(v.Paths)
	for _, commit := range v.Commits {
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Excluded == string(classify.Vendored) {
				candidates[file.Path] = ""
			}
			if file.Rendered {
				rendered[file.Path] += int(file.AddedLines)
			} else {
				rendered[file.Path] -= int(file.AddedLines)
			}
		}
	}
	for id, owned := range given.ToolOwned(candidates) {
		if (owned || rendered[id] > 0) && !filter.Includes(v.Paths[id]) {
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
	files  map[*graph.Change]*given.File
	byPath []*lineage
}

func collectArrivals(v graph.View) arrivals {
	a := arrivals{files: map[*graph.Change]*given.File{}, byPath: make([]*lineage, len(v.Paths))}
	for _, commit := range v.Commits {
		arrival := given.Arrival{Year: commit.AuthorDate().Year(), Subject: commit.Subject}
		isSweep := editedFiles(commit) >= sweepFiles
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Blob == "" {
				continue
			}
			if len(file.Sources) > 0 {
				a.byPath[file.Path] = cmp.Or(a.byPath[file.Path], a.byPath[file.Sources[0].Path])
			}
			if a.byPath[file.Path] == nil {
				a.byPath[file.Path] = &lineage{}
			}
			edits, lines := &a.byPath[file.Path].edits, int(file.WrittenCode)
			switch {
			case file.Excluded == string(classify.Vendored):
			case file.Birth != nil:
				name := v.Paths[file.Path]
				a.files[file] = &given.File{
					Path: name, Lines: lines, Edits: edits,
					Clues: file.Birth.Clues,
					Art: file.Excluded == string(classify.Media) ||
						file.Excluded == filefilter.OtherWork && classify.IsEditorFile(name),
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
func editedFiles(c *graph.Commit) int {
	count := 0
	for i := range c.Changes {
		if file := &c.Changes[i]; len(file.Sources) > 0 && file.AddedLines > 0 {
			count++
		}
	}
	return count
}

// excludeGiven returns the fates of the versions that brought given files in or upgraded them, so
// that later edits still count. A given file that nobody edited is excluded altogether.
func excludeGiven(v graph.View, filter filefilter.Filter, reasons []string) []Fate {
	fates := make([]Fate, v.VersionCount)
	a := collectArrivals(v)
	given.Judge(a.all, authorNames(v))
	for _, commit := range v.Commits {
		isUpgrade := a.isUpgrade(commit)
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Blob == "" {
				continue
			}
			life := a.byPath[file.Path]
			var fate Fate
			switch {
			case filter.Includes(v.Paths[file.Path]):
				life.ownWork = true
			case commit.Starter:
			case file.Birth != nil && a.files[file] != nil:
				fate = fateOfArrival(file, a.files[file].Verdict, filter.Handouts)
				life.fate = cmp.Or(life.fate, fate)
			case isUpgrade:
				fate = life.fate
			}
			if !file.Identical {
				fates[file.Version] = fate
			}
			isEdit := file.AddedLines > 0 || file.Excluded != "" && !commit.IsMerge()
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

func fateOfArrival(file *graph.Change, verdict given.Verdict, handouts filefilter.Handouts) Fate {
	switch verdict {
	case given.Vendored:
		return Vendored
	case given.Generated:
		return Generated
	}
	if len(handouts) > 0 {
		if _, found := slices.BinarySearch(handouts, file.Birth.Fingerprint); found {
			return Handout
		}
	}
	return 0
}

// isUpgrade reports whether a commit edits so many given files that it must be their next release.
func (a arrivals) isUpgrade(commit *graph.Commit) bool {
	const minFiles = 8
	count := 0
	for i := range commit.Changes {
		file := &commit.Changes[i]
		if len(file.Sources) > 0 && file.AddedLines > 0 && a.byPath[file.Path].fate == Vendored {
			count++
		}
	}
	return count >= minFiles
}

// authorNames returns the names and accounts of everybody who committed.
func authorNames(v graph.View) []string {
	var names []string
	seen := map[identity.Signature]bool{}
	for _, commit := range v.Commits {
		if !seen[commit.Author] && !commit.Starter {
			seen[commit.Author] = true
			account, _, _ := strings.Cut(commit.Author.Email, "@")
			names = append(names, commit.Author.Name, account)
		}
	}
	return names
}
