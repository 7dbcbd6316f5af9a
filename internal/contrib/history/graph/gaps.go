package graph

import (
	"fmt"
	"slices"

	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// missingBlob is a version of a file that reading a commit needed, and that the repository lacks.
type missingBlob struct {
	path PathID
	blob string
}

func (c *Commit) noteMissing(path PathID, blob string) {
	if !slices.Contains(c.missing, missingBlob{path, blob}) {
		c.missing = append(c.missing, missingBlob{path, blob})
	}
}

// Gaps says what the repository lacks. A file is named once, with the first commit that needed it.
func (g *Graph) Gaps(shallow bool, refs *Refs) []report.Omission {
	var gaps []report.Omission
	if shallow {
		gaps = append(gaps, report.Omission{
			Subject: "shallow clone",
			Reason: "the history is cut off, so the authors of older lines cannot be known and those lines " +
				"count for nobody; other branches may be absent too; " + git.Unshallow,
		})
	}
	named := map[PathID]bool{}
	for _, commit := range g.commits {
		var names []string
		for _, file := range commit.missing {
			if !named[file.path] {
				named[file.path] = true
				names = append(names, text.Valid(g.paths[file.path]))
			}
		}
		slices.Sort(names)
		for _, name := range names {
			reason := fmt.Sprintf("its content at commit %s is missing from the repository, so lines that may date "+
				"from then count for nobody; fetch or clone the repository again", git.Short(commit.ID))
			gaps = append(gaps, report.Omission{Subject: name, Reason: reason})
		}
	}
	for _, name := range refs.Damaged {
		gaps = append(gaps, damagedBranch(name))
	}
	for _, request := range g.missingRequests {
		gaps = append(gaps, damagedBranch(request.Ref))
	}
	return gaps
}

// stillLacksAll reports whether every blob that was missing when the commits were read is missing now.
func (g *Graph) stillLacksAll(repo *git.Repo) bool {
	var blobs []string
	for _, commit := range g.commits {
		for _, file := range commit.missing {
			blobs = append(blobs, file.blob)
		}
	}
	missing, err := repo.MissingObjects(blobs)
	return err == nil && !slices.ContainsFunc(blobs, func(blob string) bool { return !missing[blob] })
}

func damagedBranch(name string) report.Omission {
	return report.Omission{
		Subject: name,
		Reason:  "git cannot read this branch, so any work on it is left out; clone the repository again",
	}
}
