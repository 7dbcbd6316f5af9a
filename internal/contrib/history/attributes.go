package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// A mark is a line of .gitattributes that calls a file generated or vendored. Anybody
// in a team can add one, so it must not take credit from somebody else unreported.

// reviewMarks clears the reasons of files that were marked after somebody else had worked
// on them. It reports those, and the marks that keep somebody else's later work from counting.
func reviewMarks(repo *git.Repo, v graph.View, marked []graph.PathID, reasons []string) ([]report.Omission, error) {
	if len(marked) == 0 {
		return nil, nil
	}
	markedBy, err := findMarkingCommits(repo, v, marked)
	if err != nil {
		return nil, err
	}
	authorsBefore, othersAfter := authorsAroundMarks(v, markedBy)
	overruled, followed := map[*graph.Commit][]string{}, map[*graph.Commit][]string{}
	for _, id := range marked {
		commit := markedBy[id]
		if commit == nil {
			continue
		}
		isOther := func(who identity.Signature) bool { return !identity.SameAuthor(who, commit.Author) }
		if slices.ContainsFunc(authorsBefore[id], isOther) {
			reasons[id] = ""
			overruled[commit] = append(overruled[commit], v.Paths[id])
		} else if othersAfter[id] {
			followed[commit] = append(followed[commit], v.Paths[id])
		}
	}
	const (
		ifOverruled = "somebody else had worked there before, so the mark is not followed; use --exclude if it is right"
		ifFollowed  = "what others wrote there since does not count; use --include if the mark is wrong"
	)
	return slices.Concat(describeMarks(overruled, ifOverruled), describeMarks(followed, ifFollowed)), nil
}

// findMarkingCommits returns, for each marked path, the commit that first marked it.
func findMarkingCommits(repo *git.Repo, v graph.View, marked []graph.PathID) (map[graph.PathID]*graph.Commit, error) {
	markedBy := map[graph.PathID]*graph.Commit{}
	pending := slices.Clone(marked)
	wanted := func(name string) bool { return len(pending) > 0 && isAttributesFile(name) }
	err := graph.EachMergedVersion(repo, v, wanted, func(commit *graph.Commit, name string, content []byte) {
		attributes := &classify.Attributes{}
		attributes.Add(name, content)
		for _, id := range pending {
			if markedAs(attributes, v.Paths[id]) != "" {
				markedBy[id] = commit
			}
		}
		pending = slices.DeleteFunc(pending, func(id graph.PathID) bool { return markedBy[id] != nil })
	})
	return markedBy, err
}

// authorsAroundMarks returns who worked on each file, under any of its names, before
// it was marked, and whether others than the mark's author worked on it afterwards.
func authorsAroundMarks(
	v graph.View, markedBy map[graph.PathID]*graph.Commit,
) ([][]identity.Signature, map[graph.PathID]bool) {
	authorsBefore, isFollowed := make([][]identity.Signature, len(v.Paths)), everyNameOf(v, markedBy)
	othersAfter := map[graph.PathID]bool{}
	for _, commit := range v.Commits {
		isTeamWork := !commit.Starter && !commit.Boundary && !strings.HasSuffix(commit.Author.Name, "[bot]")
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if !isFollowed[file.Path] {
				continue
			}
			authors := authorsBefore[file.Path]
			for _, from := range file.Sources {
				if from.Path != file.Path && len(authors) == 0 {
					authors = slices.Clone(authorsBefore[from.Path])
				}
			}
			marking := markedBy[file.Path]
			switch {
			case !isTeamWork || file.AddedLines == 0:
			case marking != nil && commit.Index >= marking.Index:
				if !marking.Starter && !identity.SameAuthor(commit.Author, marking.Author) {
					othersAfter[file.Path] = true
				}
			case !slices.Contains(authors, commit.Author):
				authors = append(authors, commit.Author)
			}
			authorsBefore[file.Path] = authors
		}
	}
	return authorsBefore, othersAfter
}

// everyNameOf marks, by PathID, some files and all that they were renamed from.
func everyNameOf(v graph.View, files map[graph.PathID]*graph.Commit) []bool {
	isName := make([]bool, len(v.Paths))
	for id := range files {
		isName[id] = true
	}
	for _, commit := range slices.Backward(v.Commits) {
		// Within a commit, a later change may read what an earlier one wrote.
		for i := range slices.Backward(commit.Changes) {
			for _, from := range commit.Changes[i].Sources {
				isName[from.Path] = isName[from.Path] || isName[commit.Changes[i].Path]
			}
		}
	}
	return isName
}

func describeMarks(filesByCommit map[*graph.Commit][]string, consequence string) []report.Omission {
	var notes []report.Omission
	commits := slices.SortedFunc(maps.Keys(filesByCommit), func(a, b *graph.Commit) int { return a.Index - b.Index })
	for _, commit := range commits {
		files := filesByCommit[commit]
		reason := fmt.Sprintf("commit %s marks %s, such as %s, as generated or vendored; %s",
			git.Short(commit.ID), text.Count(len(files), "file"), text.Valid(slices.Min(files)), consequence)
		notes = append(notes, report.Omission{Subject: ".gitattributes", Reason: reason})
	}
	return notes
}
