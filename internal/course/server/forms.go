package server

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// The instructor's pages for setting a course up, and their forms.

func (s *Server) coursesPage(x *exchange) error {
	type row struct {
		store.Course
		Teams  int
		Latest store.Run
	}
	courses, err := s.store.Courses(x.ctx)
	if err != nil {
		return err
	}
	var rows []row
	for _, c := range courses {
		teams, err := s.store.Teams(x.ctx, c.ID)
		latest, runErr := s.store.LatestRun(x.ctx, c.ID, store.Done)
		if err := errors.Join(err, optional(runErr)); err != nil {
			return err
		}
		rows = append(rows, row{c, len(teams), latest})
	}
	return show(x, "Courses", "courses", rows)
}

// optional lets through the absence of something that need not exist.
func optional(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// then goes on to the next page, unless the form's work failed.
func (x *exchange) then(url string, err error) error {
	if err != nil {
		return err
	}
	return x.redirect(url)
}

func (s *Server) postCourse(x *exchange) (err error) {
	x.course, err = s.createCourse(x.ctx, store.CourseSettings{Name: x.field("name"), RefreshHours: defaultRefreshHours})
	return x.then(x.coursePath()+"/teams", err)
}

func (s *Server) settingsPage(x *exchange) error {
	type choice struct{ Value, Text string }
	refresh := []choice{{"0", "Never"}, {"1", "Every hour"}, {"6", "Every 6 hours"}, {"24", "Every day"}, {"168", "Every week"}}
	if hours := strconv.Itoa(x.course.RefreshHours); !slices.ContainsFunc(refresh, func(c choice) bool { return c.Value == hours }) {
		refresh = append(refresh, choice{hours, "Every " + hours + " hours"})
	}
	model := ""
	if client := s.config.NewModel(nil); client != nil {
		model = client.Settings().Model
	}
	return show(x, "Settings · "+x.course.Name, "settings", struct {
		Refresh, Roles    []choice
		WebhookURL, Model string
	}{refresh, []choice{{"", "None"}, {"on", "Roles"}, {"seniority", "Roles, with Junior or Senior"}}, s.origin(x) + "/hooks/" + x.course.ID, model})
}

func (s *Server) postSettings(x *exchange) error {
	hours, err := strconv.Atoi(cmp.Or(x.field("refresh_hours"), "0"))
	if err != nil {
		return invalid("refresh_hours must be a whole number")
	}
	return x.then(x.coursePath()+"/settings?done=settings", s.updateCourse(x.ctx, x.course.ID, &store.CourseSettings{
		Name: x.field("name"), Project: x.field("project"), Sprint: x.field("sprint"), Template: x.field("template"),
		Since: x.field("since"), Until: x.field("until"), Timezone: x.field("timezone"), Language: x.field("language"),
		Roles: x.field("roles"), Starter: x.lines("starter"), Include: x.lines("include"), Exclude: x.lines("exclude"),
		Weekly: x.field("weekly") == "true", RefreshHours: hours,
	}))
}

func (s *Server) postWebhookSecret(x *exchange) error {
	_, err := s.store.RenewWebhookSecret(x.ctx, x.course.ID)
	return x.then(x.coursePath()+"/settings?done=secret", err)
}

func (s *Server) postDeleteCourse(x *exchange) error {
	if x.field("confirm") != x.course.Name {
		return invalid("to delete the course, type its name exactly")
	}
	return x.then("/", s.deleteCourse(x.ctx, x.course.ID))
}

func (s *Server) teamsPage(x *exchange) error {
	teams, err := s.store.Teams(x.ctx, x.course.ID)
	if err != nil {
		return err
	}
	roster, name, err := s.roster(x.ctx, x.course.ID)
	if err != nil && !errors.As(err, &x.refused) {
		return err
	}
	parsed := make([]course.Team, len(teams))
	for i, team := range teams {
		parsed[i], _ = teamOf(team.TeamSettings) // they were checked when saved
	}
	return show(x, "Teams · "+x.course.Name, "teams", struct {
		Teams      []linkedTeam
		Roster     *contrib.Roster
		RosterName string
		Policy     course.Policy
		Shared     []course.SharedRepo
	}{s.linked(x, teams...), roster, name, s.config.Policy, course.SharedRepos(parsed)})
}

// postTeam changes the team in the path, or adds one if there is none.
func (s *Server) postTeam(x *exchange) error {
	_, err := s.saveTeam(x.ctx, x.course.ID, x.team.ID, store.TeamSettings{
		Name: x.field("name"), Repos: course.SplitAddresses(x.field("repos")), Branch: x.field("branch"), Exclude: x.lines("exclude"),
	})
	return x.then(x.coursePath()+"/teams?done=teams", err)
}

func (s *Server) postImport(x *exchange) error {
	name, content, err := x.upload()
	if err == nil {
		_, err = s.importTeams(x.ctx, x.course.ID, name, content)
	}
	return x.then(x.coursePath()+"/teams?done=teams", err)
}

func (s *Server) postRoster(x *exchange) error {
	name, content, err := x.upload()
	if err == nil {
		_, err = s.setRoster(x.ctx, x.course.ID, name, content)
	}
	return x.then(x.coursePath()+"/teams?done=roster", err)
}

func (s *Server) postDeleteRoster(x *exchange) error {
	return x.then(x.coursePath()+"/teams?done=removed", optional(s.store.DeleteRoster(x.ctx, x.course.ID)))
}

func (s *Server) editTeamPage(x *exchange) error {
	merges, err := s.store.Merges(x.ctx, x.team.ID)
	report, _, reportErr := s.store.CurrentReport(x.ctx, x.team, 0)
	if err := errors.Join(err, optional(reportErr)); err != nil {
		return err
	}
	var likely []contrib.Unmatched
	if report != nil {
		likely = slices.DeleteFunc(slices.Clone(report.Unmatched), func(u contrib.Unmatched) bool {
			return report.Person(u.LikelyMatch) == nil || slices.ContainsFunc(merges, func(m store.Merge) bool { return m.Person == u.Name })
		})
	}
	return show(x, x.team.Name+" · "+x.course.Name, "edit-team", struct {
		linkedTeam
		Path   string
		Report *course.TeamReport
		Likely []contrib.Unmatched
		Merges []store.Merge
	}{s.linked(x, x.team)[0], x.teamPath(), report, likely, merges})
}

func (s *Server) postDeleteTeam(x *exchange) error {
	if !strings.EqualFold(x.field("confirm"), x.team.Name) {
		return invalid("to remove the team, type its name")
	}
	return x.then(x.coursePath()+"/teams?done=removed", s.store.DeleteTeam(x.ctx, x.team.ID))
}

func (s *Server) postLink(x *exchange) error {
	link := store.NewSecret()
	done := "link"
	if x.field("revoke") != "" {
		link, done = "", "revoked"
	}
	return x.then(x.teamPath()+"/edit?done="+done, s.store.SetLink(x.ctx, x.team.ID, link))
}

func (s *Server) postMerge(x *exchange) error {
	_, err := s.merge(x.ctx, x.team, x.field("person"), x.field("into"))
	return x.then(x.teamPath()+"/edit?done=merge", err)
}

func (s *Server) postUnmerge(x *exchange) error {
	return x.then(x.teamPath()+"/edit?done=merge", s.unmerge(x.ctx, x.team, x.r.PathValue("merge")))
}

func (s *Server) postRun(x *exchange) error {
	_, err := s.runNow(x.ctx, x.course.ID)
	return x.then(x.coursePath(), err)
}
