package contrib

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
)

// Holdings is what FindHandouts needs to know of one team.
type Holdings struct {
	// heads tells two entries for one repository from two teams.
	heads string
	files []history.NewFile
	// Opened spares Analyze opening the repositories again, if it runs in the same process.
	Opened *Opened
}

// ReadHoldings lists the files that a team's commits created. Analyze then finds the commits in the cache.
func ReadHoldings(ctx context.Context, in Input) (Holdings, error) {
	if err := in.Check(); err != nil {
		return Holdings{}, err
	}
	all, omissions, err := openSources(ctx, in)
	defer all.close()
	if err != nil {
		return Holdings{}, err
	}
	holdings := Holdings{Opened: &Opened{all, omissions}}
	for _, s := range all {
		files, err := s.newFiles(ctx, in.forRepo(s.name))
		if err != nil {
			return Holdings{}, s.failure(err)
		}
		holdings.heads += s.refs.Default.Commit
		holdings.files = append(holdings.files, files...)
	}
	return holdings, nil
}

func (s *source) newFiles(ctx context.Context, in Input) ([]history.NewFile, error) {
	const kind = "new-files"
	key := cache.Key(s.repo.GitDir, in.filter().Key())
	version := cache.Key(history.BuildKey(), fmt.Sprintf("%q %t", *s.refs, s.repo.Shallow))
	var files []history.NewFile
	if stored, found := in.Cache.GetVersion(kind, key, version); found && json.Unmarshal(stored, &files) == nil {
		return files, nil
	}
	files, err := history.NewFiles(ctx, s.repo, s.refs, history.Options{Filter: in.filter(), Cache: in.Cache})
	if err != nil {
		return nil, err
	}
	if stored, err := json.Marshal(files); err == nil {
		in.Cache.PutVersion(kind, key, version, stored)
	}
	return files, nil
}

// FindHandouts returns, for each team, the files that three teams hold, or both of two. Between two
// teams of many, one may have copied from the other, and the writers must keep their credit.
func FindHandouts(teams []Holdings) []filefilter.Handouts {
	holders := map[uint64]int{}
	seenHeads := map[string]bool{}
	seenFiles := map[history.NewFile]bool{}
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
