package contrib

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/report"
)

// Result is the report on one team.
type Result struct {
	Team Team
	// Complete is false when the model failed or the history has gaps.
	Complete  bool
	Omissions []report.Omission
}

func (r *Result) omit(subject, reason string) {
	r.Omissions = append(r.Omissions, report.Omission{Subject: subject, Reason: reason})
}

func (r *Result) fail(subject, reason string) {
	r.Complete = false
	r.omit(subject, reason)
}

// facts is all that code knows about a team: the report without a model, and
// what it takes to ask one and to check its answers.
type facts struct {
	Result
	// Dossiers goes with Team.People, and Blobs with Team.Files.
	Dossiers []dossier
	Blobs    []string
	// Names holds what each of Team.People is known by.
	Names [][]string
	// Lineages holds that of each repository, by its name.
	Lineages map[string]lineage
}

// Analyze reports on one team. It never changes a repository, and is safe to
// call for several teams at once. An error means that there is no report at all.
func Analyze(ctx context.Context, in Input) (Result, error) {
	if err := in.Check(); err != nil {
		return Result{}, err
	}
	all, omissions, err := openSources(ctx, in)
	defer all.close()
	if err != nil {
		return Result{}, err
	}
	if in.Name == "" {
		var names []string
		for _, s := range all {
			names = append(names, s.name)
		}
		in.Name = strings.Join(names, " + ")
	}

	key := factsKey(in, all)
	known := &facts{}
	if stored, ok := in.Cache.Get("team", key); !ok || json.Unmarshal(stored, known) != nil {
		if known, err = gather(ctx, in, all); err != nil {
			return Result{}, err
		}
		if in.Model == nil {
			known.Dossiers, known.Blobs, known.Names = nil, nil, nil
		}
		if known.Complete && in.Cache != nil {
			if stored, err := json.Marshal(known, jsontext.AllowInvalidUTF8(true)); err == nil {
				in.Cache.Put("team", key, stored)
			}
		}
	}
	known.Omissions = append(known.Omissions, omissions...)
	if in.Model != nil {
		narrate(ctx, in, all, known)
	} else if in.Project+in.Sprint+in.Template+in.Language != "" {
		known.omit("wording", "the project, sprint, template and language shape only what a model writes, and no model was used")
	}
	return known.Result, ctx.Err()
}

// factsKey stands for everything that facts depend on, so a team with no new
// commits costs no more than listing its branches.
func factsKey(in Input, all sources) string {
	parts := []string{
		history.Release(), in.Name, in.Window.Since, in.Window.Until, in.Window.zoneName(),
		string(in.Roles), in.filter().Key(), fmt.Sprint(in.Model != nil),
	}
	parts = append(parts, in.Roster.key(), fmt.Sprintf("%#v", in.Merges))
	for _, s := range all {
		parts = append(parts, s.name, s.url, fmt.Sprintf("%q %t", *s.refs, s.repo.Shallow))
	}
	return cache.Key(parts...)
}

// gather reads the repositories and writes the whole report from the facts.
func gather(ctx context.Context, in Input, all sources) (*facts, error) {
	known := &facts{Result: Result{Complete: true}}
	known.Team = Team{Name: in.Name, Since: in.Window.Since, Until: in.Window.Until, Timezone: in.Window.zoneName()}
	t := &tally{facts: known, in: in, sources: all}
	options := history.Options{Late: in.Window.late, Filter: in.filter(), Cache: in.Cache}
	for _, s := range all {
		var err error
		if s.history, err = history.Read(ctx, s.repo, s.refs, options); err != nil {
			return nil, s.failure(err)
		}
		if err := s.measureFiles(ctx, in.Cache); err != nil {
			return nil, s.failure(err)
		}
		if err := s.repo.Failure(); err != nil {
			return nil, s.failure(err)
		}
		known.describe(s)
		if in.Model != nil {
			put(&known.Lineages, s.name, lineageOf(s.history))
		}
	}
	if err := t.checkStarter(); err != nil {
		return nil, err
	}
	t.identify()
	t.countCommits()
	t.countLines()
	t.groupFeatures()
	t.writePeople()
	t.findRewrites()
	t.raiseFlags()
	t.assignRoles()
	t.writeWeeks()
	known.Team.Summary = teamSummary(&known.Team)
	t.noteCarried()
	t.noteUnusedGlobs()
	return known, nil
}

// describe adds a repository and its files to the report.
func (f *facts) describe(s *source) {
	repo := Repo{Name: s.name, Branch: s.refs.Default.Name, URL: s.url}
	if s.history.Head != nil {
		repo.Head = s.history.Head.ID
	} else {
		f.omit(s.name, fmt.Sprintf("%s has no commit on or before %s, so any earlier work counts as unmerged", repo.Branch, f.Team.Until))
	}
	f.Team.Repos = append(f.Team.Repos, repo)
	for _, gap := range s.history.Gaps {
		f.fail(s.name+": "+gap.Subject, gap.Reason)
	}
	for _, path := range s.unmeasured {
		f.fail(s.name+": "+path, "git cannot read it, so it was not measured; fetch or clone the repository again")
	}
	f.noteHistory(s)
	for _, file := range s.history.Files {
		measured := s.measures[file.Path]
		if file.Excluded != "" {
			f.Team.Excluded = append(f.Team.Excluded, Excluded{Repo: s.name, Path: file.Path, Reason: file.Excluded, Lines: measured.Lines})
			continue
		}
		if measured.Problem != "" {
			f.omit(s.name+": "+file.Path, "its complexity was not measured: "+measured.Problem)
		}
		f.Blobs = append(f.Blobs, file.Blob)
		f.Team.Files = append(f.Team.Files, File{
			Repo: s.name, Path: file.Path, Kind: cmp.Or(measured.Kind, "source"), Bytes: measured.Bytes, Lines: measured.Lines,
			Complexity: measured.Complexity, HTMLTags: measured.HTMLTags,
			Functionality: plainFunctionality(file.Path, measured), Difficulty: plainDifficulty(measured),
		})
	}
}
