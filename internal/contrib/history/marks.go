package history

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// Anybody in a team can edit .git-blame-ignore-revs and .gitattributes, so
// neither may take credit from somebody else without a word.

const ignoreFile = ".git-blame-ignore-revs"

// eachVersion visits, oldest first, the contents that merged commits gave to the paths that are wanted.
func eachVersion(repo *git.Repo, g *graph, v view, wanted func(pathID) bool, visit func(*Commit, pathID, []byte)) error {
	for _, commit := range v.commits {
		for i := range commit.changes {
			if file := &commit.changes[i]; commit.Merged && file.blob != "" && file.excluded == "" && wanted(file.path) {
				content, err := textFile(repo, g.paths[file.path], file.blob)
				if err != nil {
					return err
				}
				visit(commit, file.path, content)
			}
		}
	}
	return nil
}

// markDisowned finds the ignored revisions that their only author listed.
func markDisowned(repo *git.Repo, g *graph, v view, ignored revisions) error {
	id, exists := g.pathIDs[ignoreFile]
	if !exists || len(ignored) == 0 {
		return nil
	}
	var unlisted []*Commit
	for _, commit := range v.commits {
		if ignored.has(commit.ID) && len(commit.CoAuthors) == 0 {
			unlisted = append(unlisted, commit)
		}
	}
	return eachVersion(repo, g, v, func(file pathID) bool { return file == id }, func(lister *Commit, _ pathID, content []byte) {
		listed := parseRevisions(content)
		unlisted = slices.DeleteFunc(unlisted, func(commit *Commit) bool {
			commit.disowned = listed.has(commit.ID) && identity.SameAuthor(commit.Author, lister.Author)
			return listed.has(commit.ID)
		})
	})
}

// findMarkers returns, for each marked path, the commit that first marked it.
func findMarkers(repo *git.Repo, g *graph, v view, marked []pathID) (map[pathID]*Commit, error) {
	markers, unmarked := map[pathID]*Commit{}, slices.Clone(marked)
	isAttributes := func(id pathID) bool { return len(unmarked) > 0 && path.Base(g.paths[id]) == ".gitattributes" }
	return markers, eachVersion(repo, g, v, isAttributes, func(commit *Commit, file pathID, content []byte) {
		attributes := &classify.Attributes{}
		attributes.Add(g.paths[file], content)
		unmarked = slices.DeleteFunc(unmarked, func(id pathID) bool {
			if filefilter.ByKind(attributes.Apply(g.paths[id], classify.Source), "marked") != "" {
				markers[id] = commit
			}
			return markers[id] != nil
		})
	})
}

// reviewMarks lifts the exclusion of files that were marked as generated or
// vendored after somebody else had worked on them. It reports those, and the
// marks that keep somebody else's later work from counting.
func reviewMarks(repo *git.Repo, g *graph, v view, marked []pathID, reasons []string) ([]report.Omission, error) {
	if len(marked) == 0 {
		return nil, nil
	}
	markers, err := findMarkers(repo, g, v, marked)
	if err != nil {
		return nil, err
	}
	// unmarkedBy holds who worked on a file, under any name, while no mark applied.
	unmarkedBy, affected := map[pathID][]identity.Signature{}, map[pathID]bool{}
	for _, commit := range v.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			writers := unmarkedBy[file.path]
			for _, from := range file.sources {
				if from.path != file.path && len(writers) == 0 {
					writers = slices.Clone(unmarkedBy[from.path])
				}
			}
			switch marker := markers[file.path]; {
			case len(file.fresh) == 0 || commit.Starter || commit.boundary || strings.HasSuffix(commit.Author.Name, "[bot]"):
			case marker != nil && commit.Index >= marker.Index:
				affected[file.path] = affected[file.path] || !marker.Starter && !identity.SameAuthor(commit.Author, marker.Author)
			case !slices.Contains(writers, commit.Author):
				writers = append(writers, commit.Author)
			}
			unmarkedBy[file.path] = writers
		}
	}
	lifted, upheld := map[*Commit][]string{}, map[*Commit][]string{}
	for _, id := range marked {
		switch marker := markers[id]; {
		case marker == nil:
		case slices.ContainsFunc(unmarkedBy[id], func(who identity.Signature) bool { return !identity.SameAuthor(who, marker.Author) }):
			reasons[id], lifted[marker] = "", append(lifted[marker], g.paths[id])
		case affected[id]:
			upheld[marker] = append(upheld[marker], g.paths[id])
		}
	}
	return slices.Concat(
		describeMarks(lifted, "somebody else had worked there before, so the mark is not followed; use --exclude if it is right"),
		describeMarks(upheld, "what others wrote there since does not count; use --include if the mark is wrong")), nil
}

func describeMarks(files map[*Commit][]string, consequence string) (notes []report.Omission) {
	for _, marker := range slices.SortedFunc(maps.Keys(files), func(a, b *Commit) int { return a.Index - b.Index }) {
		notes = append(notes, report.Omission{Subject: ".gitattributes", Reason: fmt.Sprintf("commit %s marks %s, such as %s, as generated or vendored; %s",
			git.Short(marker.ID), text.Count(len(files[marker]), "file"), text.Valid(slices.Min(files[marker])), consequence)})
	}
	return notes
}
