package action

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// TeamOf parses a team's settings.
func TeamOf(settings store.TeamSettings) (team course.Team, err error) {
	team = course.Team{Branch: strings.TrimSpace(settings.Branch), Exclude: settings.Exclude}
	if team.Name, err = course.CleanName(settings.Name); err != nil {
		return team, BadRequest("team: %v", err)
	}
	window, err := contrib.ParseWindow(settings.Since, settings.Until, "")
	if err != nil {
		return team, BadRequest("team %q: %s", team.Name, strings.ReplaceAll(err.Error(), "--", ""))
	}
	team.Since, team.Until = window.Since, window.Until
	for _, given := range settings.Repos {
		address, err := course.ParseAddress(given)
		if err == nil {
			err = team.Add(address)
		}
		if err != nil {
			return team, BadRequest("%v", err)
		}
	}
	return team, nil
}

func settingsOf(team course.Team) store.TeamSettings {
	settings := store.TeamSettings{
		Name: team.Name, Branch: team.Branch, Exclude: team.Exclude, Since: team.Since, Until: team.Until,
	}
	for _, address := range team.Repos {
		settings.Repos = append(settings.Repos, address.String())
	}
	return settings
}

func (s *Service) checkTeam(ctx context.Context, team course.Team) error {
	err := cmp.Or(course.CheckRevision(team.Branch), contrib.Input{Exclude: team.Exclude}.Check())
	for i := 0; err == nil && i < len(team.Repos); i++ {
		err = s.config.Policy.Check(ctx, team.Repos[i])
	}
	if err != nil {
		return BadRequest("team %q: %v", team.Name, err)
	}
	return nil
}

// SaveTeam replaces the settings of the team with that id, or adds a team if id is empty.
func (s *Service) SaveTeam(
	ctx context.Context, by store.Staff, courseID, id string, settings store.TeamSettings,
) (store.Team, error) {
	team, err := TeamOf(settings)
	if err == nil {
		err = cmp.Or(s.checkTeam(ctx, team), s.checkReach(ctx, by, team))
	}
	if err != nil {
		return store.Team{}, err
	}
	if len(team.Repos) == 0 {
		return store.Team{}, BadRequest("team %q needs at least one repository", team.Name)
	}
	saved, err := s.store.SaveTeams(ctx, courseID, func(existing []store.Team) ([]store.Team, error) {
		result := store.Team{ID: id, TeamSettings: settingsOf(team)}
		for _, other := range existing {
			if other.ID == id {
				result.Course, result.Link = other.Course, other.Link
			} else if strings.EqualFold(other.Name, team.Name) {
				return nil, Errorf(http.StatusConflict,
					"the course already has a team %q; edit that one, or choose another name", other.Name)
			}
		}
		if id == "" && len(existing) >= course.MaxTeams {
			return nil, tooManyTeams()
		}
		return []store.Team{result}, nil
	})
	if err != nil {
		return store.Team{}, err
	}
	return saved[0], nil
}

// ImportTeams adds all of a file's teams or none. An existing team is updated with
// the values in the file, and keeps its other settings, its link and its answers.
func (s *Service) ImportTeams(
	ctx context.Context, by store.Staff, courseID, name string, content []byte,
) ([]store.Team, table.Note, error) {
	teams, note, err := course.ReadTeams(name, content, "")
	if err != nil {
		return nil, note, BadRequest("%v", err)
	}
	for _, team := range teams {
		if err := s.checkTeam(ctx, team); err != nil {
			return nil, note, BadRequest("%s, %v", name, err)
		}
	}
	if err := s.checkReach(ctx, by, teams...); err != nil {
		return nil, note, err
	}
	all, err := s.store.SaveTeams(ctx, courseID, func(existing []store.Team) (saved []store.Team, _ error) {
		byName := map[string]store.Team{}
		for _, team := range existing {
			byName[strings.ToLower(team.Name)] = team
		}
		for _, team := range teams {
			stored := byName[strings.ToLower(team.Name)]
			given := settingsOf(team)
			stored.Name = given.Name
			stored.Branch = cmp.Or(given.Branch, stored.Branch)
			if len(given.Repos) > 0 {
				stored.Repos = given.Repos
			}
			if len(given.Exclude) > 0 {
				stored.Exclude = given.Exclude
			}
			stored.Since, stored.Until = cmp.Or(given.Since, stored.Since), cmp.Or(given.Until, stored.Until)
			if _, err := TeamOf(stored.TeamSettings); err != nil {
				return nil, BadRequest("%s, %v", name, err)
			}
			saved = append(saved, stored)
			byName[strings.ToLower(team.Name)] = stored
		}
		if len(byName) > course.MaxTeams {
			return nil, tooManyTeams()
		}
		return saved, nil
	})
	return all, note, err
}

func tooManyTeams() error {
	return BadRequest("a course may have up to %s; start another course", text.Count(course.MaxTeams, "team"))
}

// checkReach keeps staff from reading another course's work by adding its repositories to their own.
func (s *Service) checkReach(ctx context.Context, by store.Staff, added ...course.Team) error {
	if by.IsInstructor() {
		return nil
	}
	courses, err := s.store.Courses(ctx)
	if err != nil {
		return err
	}
	open := map[string]bool{}
	for _, c := range courses {
		teams, err := s.store.Teams(ctx, c.ID)
		if err != nil {
			return err
		}
		for _, stored := range teams {
			team, _ := TeamOf(stored.TeamSettings) // it was checked when saved
			for _, address := range team.Repos {
				open[address.Key()] = open[address.Key()] || by.MayOpen(c.ID)
			}
		}
	}
	for _, team := range added {
		for _, address := range team.Repos {
			if isOpen, inUse := open[address.Key()]; inUse && !isOpen {
				return Errorf(http.StatusForbidden,
					"%s is in a course that your token does not open; ask the instructor to add it", address)
			}
		}
	}
	return nil
}
