// Package analysis counts one team's work: it turns the histories of its repositories
// into the figures, features, flags and claims of a report. Analyze is the way in.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/config"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/graph"
)

// Analyze counts one team's work. It asks no model: package narrate does that
// afterwards. It never changes a repository, and is safe to call for several
// teams at once. An error means that there is no report at all.
func Analyze(ctx context.Context, in contrib.Input) (contrib.Result, error) {
	if err := in.Check(); err != nil {
		return contrib.Result{}, err
	}
	all, omissions, err := in.Open(ctx)
	if err != nil {
		return contrib.Result{}, err
	}
	defer all.Close()
	if in.Name == "" {
		var repoNames []string
		for _, s := range all {
			repoNames = append(repoNames, s.Name)
		}
		in.Name = strings.Join(repoNames, " + ")
	}
	result, err := countCached(ctx, in, all)
	if err != nil {
		return contrib.Result{}, err
	}
	result.Omissions = append(result.Omissions, omissions...)
	for i := range result.Evidence.Repos {
		result.Evidence.Repos[i].Dir = all[i].Dir
	}
	return *result, ctx.Err()
}

// countCached is count, but a team with no new commits costs no more than listing its branches.
func countCached(ctx context.Context, in contrib.Input, all contrib.Repositories) (*contrib.Result, error) {
	key, version := resultSubject(in, all), resultKey(in, all)
	if stored, ok := in.Cache.GetVersion("team", key, version); ok && in.Lines == "" {
		var result contrib.Result
		if json.Unmarshal(stored, &result) == nil {
			return &result, nil
		}
	}
	var read sources
	for _, repo := range all {
		read = append(read, &source{Repository: repo})
	}
	result, err := count(ctx, in, read)
	if err != nil {
		return nil, err
	}
	if result.Complete && in.Cache != nil && isWorthStoring(read) {
		if stored, err := json.Marshal(result, jsontext.AllowInvalidUTF8(true)); err == nil {
			in.Cache.PutVersion("team", key, version, stored)
		}
	}
	return result, nil
}

// isWorthStoring is false if content is missing, which may be fetched later. It is false too for
// a long history, whose report every push would have to store, and which is nearly as quick to count again as to load.
func isWorthStoring(all sources) bool {
	const maxCommits = 2000
	return !slices.ContainsFunc(all, func(s *source) bool {
		return s.history.HasUncountedFiles || len(s.history.Commits) > maxCommits
	})
}

// resultSubject names the team and the period. Of their Results, only the latest is kept.
func resultSubject(in contrib.Input, all contrib.Repositories) string {
	parts := []string{in.Name, in.Window.Since, in.Window.Until, fmt.Sprint(in.Model != nil)}
	for _, s := range all {
		parts = append(parts, s.Git.GitDir)
	}
	return cache.Key(parts...)
}

// resultKey covers everything that a Result depends on.
func resultKey(in contrib.Input, all contrib.Repositories) string {
	// Raise this when the fields of Result change.
	const layoutVersion = "5"
	parts := []string{
		layoutVersion, graph.BuildKey(), in.Name, in.Window.Since, in.Window.Until, in.Window.ZoneName(),
		string(in.Roles), in.Filter().Key(), fmt.Sprint(in.Handouts), fmt.Sprint(in.Model != nil),
		in.Roster.CacheKey(), fmt.Sprintf("%#v", in.Merges), correctionsKey(in),
		fmt.Sprintf("%#v %t", in.Sprints, in.Weekly),
	}
	for _, s := range all {
		parts = append(parts, s.Name, s.URL, fmt.Sprintf("%q %t", *s.Refs, s.Git.Shallow), s.Git.AttributesKey())
	}
	return cache.Key(parts...)
}

// count reads the repositories and fills in the whole report. Each step builds on those before it.
func count(ctx context.Context, in contrib.Input, all sources) (*contrib.Result, error) {
	result := &contrib.Result{
		Team:     contrib.Team{Name: in.Name, Since: in.Window.Since, Until: in.Window.Until, Timezone: in.Window.ZoneName()},
		Complete: true,
	}
	t := &tally{Result: result, in: in, sources: all}
	for _, s := range all {
		if err := s.read(ctx, in.ForRepo(s.Name)); err != nil {
			return nil, s.Failure(err)
		}
		t.addRepo(s)
		t.addFiles(s)
		if in.Lines == "" {
			s.history.Release()
		}
	}
	t.listFiles()
	if err := t.checkStarter(); err != nil {
		return nil, err
	}
	t.identify()
	t.findCorrections()
	uncounted := t.uncountedMembers()
	t.countCommits()
	t.countLines()
	t.countOtherWork()
	t.groupFeatures()
	t.addPeople()
	t.addLedgers()
	t.listCorrections()
	t.findDoubts()
	t.findRewrites()
	t.raiseFlags()
	t.assignRoles()
	t.addActivity()
	t.Team.Summary = contrib.TeamSummary(&t.Team)
	t.noteReassignedLines()
	t.noteMentions()
	t.noteUnusedGlobs()
	if err := t.addListings(); err != nil {
		return nil, err
	}
	return result, t.addPeriods(ctx, uncounted)
}

// addRepo adds a repository to the report, with what could not be read of it.
func (t *tally) addRepo(s *source) {
	repo := contrib.Repo{Name: s.Name, Branch: s.Refs.Default.Name, URL: s.URL}
	if s.history.Head != nil {
		repo.Head = s.history.Head.ID
	} else {
		t.Omit(s.Name, fmt.Sprintf("%s has no commit on or before %s, so any earlier work counts as unmerged",
			repo.Branch, t.Team.Until))
	}
	t.Team.Repos = append(t.Team.Repos, repo)
	for _, gap := range s.history.Gaps {
		t.Fail(s.Name+": "+gap.Subject, gap.Reason)
	}
	for _, file := range s.unmeasured {
		t.Fail(s.Name+": "+file, "git cannot read it, so it was not measured; fetch or clone the repository again")
	}
	t.noteHistory(s)
	if t.in.Model != nil {
		t.Evidence.Repos = append(t.Evidence.Repos, contrib.RepoEvidence{
			ConfigCommits: s.history.Graph.CommitsChanging(path.Join(config.Dir, config.ConfigFile)),
			Moves:         s.history.Graph.Moves(),
		})
	}
}

// addFiles adds the files of a repository's default branch to the report.
func (t *tally) addFiles(s *source) {
	for _, file := range s.history.Files {
		metrics := s.metrics[file.Path]
		if file.Excluded != "" {
			excluded := contrib.Excluded{Repo: s.Name, Path: file.Path, Reason: file.Excluded, Lines: metrics.Lines}
			t.Team.Excluded = append(t.Team.Excluded, excluded)
			continue
		}
		if metrics.Problem != "" {
			t.Omit(s.Name+": "+file.Path, "its complexity was not measured: "+metrics.Problem)
		}
		if t.in.Model != nil {
			t.Evidence.Blobs = append(t.Evidence.Blobs, file.Blob)
		}
		t.Team.Files = append(t.Team.Files, contrib.File{
			Repo:          s.Name,
			Path:          file.Path,
			Kind:          cmp.Or(metrics.Kind, "source"),
			Bytes:         metrics.Bytes,
			Lines:         metrics.Lines,
			Complexity:    metrics.Complexity,
			HTMLTags:      metrics.HTMLTags,
			Functionality: metrics.Functionality(file.Path),
			Difficulty:    metrics.Difficulty(),
		})
	}
}
