package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// This file has the operations that the forms and the API share. They report bad input as an *httpError.

const (
	maxTextBytes        = 256 << 10
	maxRefreshHours     = 24 * 31
	defaultRefreshHours = 24
)

func (s *Server) createCourse(ctx context.Context, settings store.CourseSettings) (store.Course, error) {
	if err := checkCourse(&settings); err != nil {
		return store.Course{}, err
	}
	return s.store.CreateCourse(ctx, settings, s.config.Now())
}

func (s *Server) updateCourse(ctx context.Context, id string, settings *store.CourseSettings) error {
	if err := checkCourse(settings); err != nil {
		return err
	}
	return s.store.UpdateCourse(ctx, id, *settings)
}

// checkCourse normalizes the settings, and rejects any that would make a run fail.
func checkCourse(settings *store.CourseSettings) (err error) {
	if settings.Name, err = course.CleanName(settings.Name); err != nil {
		return badRequest("name: %v", err)
	}
	if max(len(settings.Project), len(settings.Sprint), len(settings.Template)) > maxTextBytes {
		return badRequest("the project, sprint and template texts may each be up to %d KiB; shorten the longest",
			maxTextBytes>>10)
	}
	if settings.RefreshHours < 0 || settings.RefreshHours > maxRefreshHours {
		return badRequest("refresh_hours must be from 1 to %d, or 0 for never", maxRefreshHours)
	}
	for _, revision := range settings.Starter {
		if err := course.CheckRevision(revision); err != nil {
			return badRequest("starter: %v", err)
		}
	}
	if settings.Sprints, err = cleanSprints(settings.Sprints); err != nil {
		return err
	}
	_, err = inputOf(*settings)
	return err
}

func inputOf(settings store.CourseSettings) (in contrib.Input, err error) {
	in = contrib.Input{
		Project: settings.Project, Sprint: settings.Sprint, Template: settings.Template, Language: settings.Language,
		Starter: settings.Starter, Include: settings.Include, Exclude: settings.Exclude,
		Sprints: settings.Sprints, Weekly: settings.Weekly,
	}
	switch settings.Roles {
	case "":
		in.Roles = contrib.RolesOff
	case "on":
		in.Roles = contrib.RolesOn
	case "seniority":
		in.Roles = contrib.RolesSeniority
	default:
		return in, badRequest(`roles must be "", "on" or "seniority"`)
	}
	in.Window, err = contrib.ParseWindow(settings.Since, settings.Until, settings.Timezone)
	if err == nil {
		err = in.Check()
	}
	if err != nil {
		// The error names flags. Each setting has its flag's name, without the dashes.
		message := strings.ReplaceAll(" "+err.Error(), " --", " ")[1:]
		return in, &httpError{http.StatusBadRequest, message, true}
	}
	return in, nil
}

func teamOf(settings store.TeamSettings) (team course.Team, err error) {
	team = course.Team{Branch: strings.TrimSpace(settings.Branch), Exclude: settings.Exclude}
	if team.Name, err = course.CleanName(settings.Name); err != nil {
		return team, badRequest("team: %v", err)
	}
	window, err := contrib.ParseWindow(settings.Since, settings.Until, "")
	if err != nil {
		return team, badRequest("team %q: %s", team.Name, strings.ReplaceAll(err.Error(), "--", ""))
	}
	team.Since, team.Until = window.Since, window.Until
	for _, given := range settings.Repos {
		address, err := course.ParseAddress(given)
		if err == nil {
			err = team.Add(address)
		}
		if err != nil {
			return team, badRequest("%v", err)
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

func (s *Server) checkTeam(ctx context.Context, team course.Team) error {
	err := cmp.Or(course.CheckRevision(team.Branch), contrib.Input{Exclude: team.Exclude}.Check())
	for i := 0; err == nil && i < len(team.Repos); i++ {
		err = s.config.Policy.Check(ctx, team.Repos[i])
	}
	if err != nil {
		return badRequest("team %q: %v", team.Name, err)
	}
	return nil
}

// saveTeam replaces the settings of the team in the path, or adds a team if there is none.
func (s *Server) saveTeam(req *request, settings store.TeamSettings) (store.Team, error) {
	ctx, courseID, id := req.ctx, req.course.ID, req.team.ID
	team, err := teamOf(settings)
	if err == nil {
		err = cmp.Or(s.checkTeam(ctx, team), s.checkReach(req, team))
	}
	if err != nil {
		return store.Team{}, err
	}
	if len(team.Repos) == 0 {
		return store.Team{}, badRequest("team %q needs at least one repository", team.Name)
	}
	saved, err := s.store.SaveTeams(ctx, courseID, func(existing []store.Team) ([]store.Team, error) {
		result := store.Team{ID: id, TeamSettings: settingsOf(team)}
		for _, other := range existing {
			if other.ID == id {
				result.Course, result.Link = other.Course, other.Link
			} else if strings.EqualFold(other.Name, team.Name) {
				return nil, httpErrorf(http.StatusConflict,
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

// importTeams adds all of a file's teams or none. An existing team is updated with
// the values in the file, and keeps its other settings, its link and its answers.
func (s *Server) importTeams(req *request, name string, content []byte) ([]store.Team, table.Note, error) {
	teams, note, err := course.ReadTeams(name, content, "")
	if err != nil {
		return nil, note, badRequest("%v", err)
	}
	for _, team := range teams {
		if err := s.checkTeam(req.ctx, team); err != nil {
			return nil, note, badRequest("%s, %v", name, err)
		}
	}
	if err := s.checkReach(req, teams...); err != nil {
		return nil, note, err
	}
	all, err := s.store.SaveTeams(req.ctx, req.course.ID, func(existing []store.Team) (saved []store.Team, _ error) {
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
			if _, err := teamOf(stored.TeamSettings); err != nil {
				return nil, badRequest("%s, %v", name, err)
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
	return badRequest("a course may have up to %s; start another course", text.Count(course.MaxTeams, "team"))
}

// setRoster keeps the earlier roster if the new one cannot be read.
func (s *Server) setRoster(ctx context.Context, courseID, name string, content []byte) (*roster.Roster, error) {
	parsed, err := roster.Read(name, content)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	return parsed, s.store.SetRoster(ctx, courseID, store.Roster{Name: name, Content: content})
}

// loadRoster returns the course's roster and its file's name, or nil if it has none.
func (s *Server) loadRoster(ctx context.Context, courseID string) (*roster.Roster, string, error) {
	file, err := s.store.Roster(ctx, courseID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	parsed, err := roster.Read(file.Name, file.Content)
	if err != nil {
		return nil, file.Name, badRequest("%v; upload the roster again", err)
	}
	return parsed, file.Name, nil
}

// runNow refuses a course without teams, whose report would be empty.
func (s *Server) runNow(ctx context.Context, courseID string) (store.Run, error) {
	teams, err := s.store.Teams(ctx, courseID)
	if err == nil && len(teams) == 0 {
		err = badRequest("the course has no teams; add some first")
	}
	if err != nil {
		return store.Run{}, err
	}
	return s.runner.Request(ctx, courseID, store.Manual)
}
