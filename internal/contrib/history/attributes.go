package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
func reviewMarks(repo *git.Repo, v view, marked []PathID, reasons []string) ([]report.Omission, error) {
	if len(marked) == 0 {
		return nil, nil
	}
	markedBy, err := findMarkingCommits(repo, v, marked)
	if err != nil {
		return nil, err
	}
	authorsBefore, othersAfter := authorsAroundMarks(v, markedBy)
	overruled, followed := map[*Commit][]string{}, map[*Commit][]string{}
	for _, id := range marked {
		commit := markedBy[id]
		if commit == nil {
			continue
		}
		isOther := func(who identity.Signature) bool { return !identity.SameAuthor(who, commit.Author) }
		if slices.ContainsFunc(authorsBefore[id], isOther) {
			reasons[id] = ""
			overruled[commit] = append(overruled[commit], v.paths[id])
		} else if othersAfter[id] {
			followed[commit] = append(followed[commit], v.paths[id])
		}
	}
	const (
		ifOverruled = "somebody else had worked there before, so the mark is not followed; use --exclude if it is right"
		ifFollowed  = "what others wrote there since does not count; use --include if the mark is wrong"
	)
	return slices.Concat(describeMarks(overruled, ifOverruled), describeMarks(followed, ifFollowed)), nil
}

// findMarkingCommits returns, for each marked path, the commit that first marked it.
func findMarkingCommits(repo *git.Repo, v view, marked []PathID) (map[PathID]*Commit, error) {
	markedBy := map[PathID]*Commit{}
	pending := slices.Clone(marked)
	wanted := func(name string) bool { return len(pending) > 0 && isAttributesFile(name) }
	err := eachMergedVersion(repo, v, wanted, func(commit *Commit, name string, content []byte) {
		attributes := &classify.Attributes{}
		attributes.Add(name, content)
		for _, id := range pending {
			if markedAs(attributes, v.paths[id]) != "" {
				markedBy[id] = commit
			}
		}
		pending = slices.DeleteFunc(pending, func(id PathID) bool { return markedBy[id] != nil })
	})
	return markedBy, err
}

// authorsAroundMarks returns who worked on each file, under any of its names, before
// it was marked, and whether others than the mark's author worked on it afterwards.
func authorsAroundMarks(v view, markedBy map[PathID]*Commit) ([][]identity.Signature, map[PathID]bool) {
	authorsBefore, isFollowed := make([][]identity.Signature, len(v.paths)), everyNameOf(v, markedBy)
	othersAfter := map[PathID]bool{}
	for _, commit := range v.commits {
		isTeamWork := !commit.Starter && !commit.boundary && !strings.HasSuffix(commit.Author.Name, "[bot]")
		for i := range commit.changes {
			file := &commit.changes[i]
			if !isFollowed[file.path] {
				continue
			}
			authors := authorsBefore[file.path]
			for _, from := range file.sources {
				if from.path != file.path && len(authors) == 0 {
					authors = slices.Clone(authorsBefore[from.path])
				}
			}
			marking := markedBy[file.path]
			switch {
			case !isTeamWork || file.addedLines == 0:
			case marking != nil && commit.Index >= marking.Index:
				if !marking.Starter && !identity.SameAuthor(commit.Author, marking.Author) {
					othersAfter[file.path] = true
				}
			case !slices.Contains(authors, commit.Author):
				authors = append(authors, commit.Author)
			}
			authorsBefore[file.path] = authors
		}
	}
	return authorsBefore, othersAfter
}

// everyNameOf marks, by PathID, some files and all that they were renamed from.
func everyNameOf(v view, files map[PathID]*Commit) []bool {
	isName := make([]bool, len(v.paths))
	for id := range files {
		isName[id] = true
	}
	for _, commit := range slices.Backward(v.commits) {
		// Within a commit, a later change may read what an earlier one wrote.
		for i := range slices.Backward(commit.changes) {
			for _, from := range commit.changes[i].sources {
				isName[from.path] = isName[from.path] || isName[commit.changes[i].path]
			}
		}
	}
	return isName
}

func describeMarks(filesByCommit map[*Commit][]string, consequence string) []report.Omission {
	var notes []report.Omission
	commits := slices.SortedFunc(maps.Keys(filesByCommit), func(a, b *Commit) int { return a.Index - b.Index })
	for _, commit := range commits {
		files := filesByCommit[commit]
		reason := fmt.Sprintf("commit %s marks %s, such as %s, as generated or vendored; %s",
			git.Short(commit.ID), text.Count(len(files), "file"), text.Valid(slices.Min(files)), consequence)
		notes = append(notes, report.Omission{Subject: ".gitattributes", Reason: reason})
	}
	return notes
}
