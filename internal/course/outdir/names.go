package outdir

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/course"
	"example.com/recount/internal/git"
)

// Names returns the files that a run on the teams may write.
func Names(ctx context.Context, teams []course.Team) ([]string, error) {
	tables, err := new(course.Report).Outputs()
	if err != nil {
		return nil, err
	}
	names := append(slices.Collect(maps.Keys(tables)), "index.html")
	var teamNames []string
	for _, team := range teams {
		teamNames = append(teamNames, reportedName(ctx, team))
	}
	for team, slug := range course.Slugs(teamNames) {
		// Of two teams with one slug, the one that can be read gets it without a suffix.
		names = append(names, course.TeamPage(slug), course.TeamPage(course.Slug(team)))
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// reportedName predicts the name of a team that has none: the report names it
// after its repositories.
func reportedName(ctx context.Context, team course.Team) string {
	if team.Name != "" {
		return team.Name
	}
	var names []string
	for _, address := range team.Repos {
		if address.Remote() {
			names = append(names, address.Name())
		} else if repo, err := git.Open(ctx, address.String()); err == nil {
			folder := filepath.Base(strings.TrimSuffix(repo.Root, string(filepath.Separator)+".git"))
			names = append(names, strings.TrimSuffix(folder, ".git"))
			repo.Close()
		}
	}
	return strings.Join(names, " + ")
}
