// Package handout finds the files that several teams of a course hold, and so were handed.
package handout

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
)

// Holdings is what Find needs to know of one team.
type Holdings struct {
	// heads tells two entries for one repository from two teams.
	heads string
	files []graph.NewFile
	// Opened spares Analyze opening the repositories again, if it runs in the same process.
	Opened *contrib.Opened
}

// Read lists the files that a team's commits created. Analyze then finds the commits in the cache.
func Read(ctx context.Context, in contrib.Input) (Holdings, error) {
	if err := in.Check(); err != nil {
		return Holdings{}, err
	}
	all, omissions, err := in.Open(ctx)
	if err != nil {
		return Holdings{}, err
	}
	defer all.Close()
	holdings := Holdings{Opened: &contrib.Opened{Repositories: all, Omissions: omissions}}
	for _, s := range all {
		files, err := newFiles(ctx, s, in.ForRepo(s.Name))
		if err != nil {
			return Holdings{}, s.Failure(err)
		}
		holdings.heads += s.Refs.Default.Commit
		holdings.files = append(holdings.files, files...)
	}
	return holdings, nil
}

func newFiles(ctx context.Context, s *contrib.Repository, in contrib.Input) ([]graph.NewFile, error) {
	const kind = "new-files"
	key := cache.Key(s.Git.GitDir, in.Filter().Key())
	version := cache.Key(graph.BuildKey(), fmt.Sprintf("%q %t", *s.Refs, s.Git.Shallow))
	var files []graph.NewFile
	if stored, found := in.Cache.GetVersion(kind, key, version); found && json.Unmarshal(stored, &files) == nil {
		return files, nil
	}
	commits, err := graph.Read(ctx, s.Git, s.Refs, graph.Options{Filter: in.Filter(), Cache: in.Cache})
	if err != nil {
		return nil, err
	}
	commits.Save()
	files = commits.NewFiles()
	if stored, err := json.Marshal(files); err == nil {
		in.Cache.PutVersion(kind, key, version, stored)
	}
	return files, nil
}

// Find returns, for each team, the files that three teams hold, or both of two. Between two
// teams of many, one may have copied from the other, and the writers must keep their credit.
func Find(teams []Holdings) []filefilter.Handouts {
	holders := map[uint64]int{}
	seenHeads := map[string]bool{}
	seenFiles := map[graph.NewFile]bool{}
	for _, team := range teams {
		if team.heads == "" || seenHeads[team.heads] {
			continue
		}
		seenHeads[team.heads] = true
		held := map[uint64]bool{}
		for _, file := range team.files {
			// Teams that share later commits share a repository, and were not handed its files.
			if !held[file.Fingerprint] && !seenFiles[file] {
				held[file.Fingerprint] = true
				holders[file.Fingerprint]++
			}
			seenFiles[file] = file.Commit != ""
		}
	}
	enough := max(2, min(3, len(teams)))
	handouts := make([]filefilter.Handouts, len(teams))
	for i, team := range teams {
		for _, file := range team.files {
			if holders[file.Fingerprint] >= enough {
				handouts[i] = append(handouts[i], file.Fingerprint)
			}
		}
		slices.Sort(handouts[i])
		handouts[i] = slices.Compact(handouts[i])
	}
	return handouts
}
