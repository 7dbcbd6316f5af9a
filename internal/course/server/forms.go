package server

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
)

// The instructor's pages for setting a course up, and their forms.

const defaultRefreshHours = 24

func (s *Server) coursesPage(req *request) error {
	type row struct {
		store.Course
		Teams  int
		Latest store.Run
	}
	courses, err := s.courses(req)
	if err != nil {
		return err
	}
	var rows []row
	for _, c := range courses {
		teams, err := s.store.Teams(req.ctx, c.ID)
		latest, runErr := s.store.LatestRun(req.ctx, c.ID, store.Done)
		if err := errors.Join(err, store.IgnoreNotFound(runErr)); err != nil {
			return err
		}
		rows = append(rows, row{c, len(teams), latest})
	}
	return show(req, "Courses", "courses", rows)
}

// redirectIfOK redirects to url if err is nil, and otherwise returns err.
func (req *request) redirectIfOK(url string, err error) error {
	if err != nil {
		return err
	}
	return req.redirect(url)
}

func (s *Server) postCourse(req *request) (err error) {
	settings := store.CourseSettings{Name: req.field("name"), RefreshHours: defaultRefreshHours}
	req.course, err = s.actions.CreateCourse(req.ctx, settings)
	return req.redirectIfOK(req.coursePath()+"/teams", err)
}

func (s *Server) settingsPage(req *request) error {
	type choice struct{ Value, Text string }
	roles := []choice{{"", "None"}, {"on", "Roles"}, {"seniority", "Roles, with Junior or Senior"}}
	refresh := []choice{
		{"0", "Never"}, {"1", "Every hour"}, {"6", "Every 6 hours"}, {"24", "Every day"}, {"168", "Every week"},
	}
	hours := strconv.Itoa(req.course.RefreshHours)
	if !slices.ContainsFunc(refresh, func(c choice) bool { return c.Value == hours }) {
		refresh = append(refresh, choice{hours, "Every " + hours + " hours"})
	}
	model := ""
	if client := s.config.NewModel(nil); client != nil {
		model = client.Settings().Model
	}
	req.mainForm = "settings"
	return show(req, "Settings · "+req.course.Name, "settings", struct {
		Refresh, Roles    []choice
		WebhookURL, Model string
	}{refresh, roles, s.origin(req) + "/hooks/" + req.course.ID, model})
}

func (s *Server) postSettings(req *request) error {
	hours, err := strconv.Atoi(cmp.Or(req.field("refresh_hours"), "0"))
	if err != nil {
		return action.BadRequest("refresh_hours must be a whole number")
	}
	settings := store.CourseSettings{
		Name:         req.field("name"),
		Project:      req.field("project"),
		Sprint:       req.field("sprint"),
		Template:     req.field("template"),
		Since:        req.field("since"),
		Until:        req.field("until"),
		Timezone:     req.field("timezone"),
		Language:     req.field("language"),
		Roles:        req.field("roles"),
		Starter:      req.lines("starter"),
		Include:      req.lines("include"),
		Exclude:      req.lines("exclude"),
		Weekly:       req.field("weekly") == "true",
		Sprints:      req.course.Sprints,
		RefreshHours: hours,
	}
	err = s.actions.UpdateCourse(req.ctx, req.course.ID, &settings)
	return s.afterSaving(req, req.coursePath()+"/settings?done=settings", err)
}

// afterSaving goes on from a page's main form: to a run if Run now sent it, and otherwise to url.
func (s *Server) afterSaving(req *request, url string, err error) error {
	if err != nil || req.field("then") != "run" {
		return req.redirectIfOK(url, err)
	}
	var refusal *action.Error
	if err = s.postRun(req); errors.As(err, &refusal) {
		return action.Errorf(refusal.Status, "saved, but not run: %s", refusal.Message)
	}
	return err
}

func (s *Server) postWebhookSecret(req *request) error {
	if !req.confirmed() {
		return req.ask(confirmation{"Replace the webhook's secret?",
			"Pushes are refused until you have given the forge the new one.", "Replace", req.coursePath() + "/settings"})
	}
	_, err := s.store.RenewWebhookSecret(req.ctx, req.course.ID)
	return req.redirectIfOK(req.coursePath()+"/settings?done=secret", err)
}

func (s *Server) postDeleteCourse(req *request) error {
	if req.field("confirm") != req.course.Name {
		return action.BadRequest("to delete the course, type its name exactly")
	}
	return req.redirectIfOK("/", s.runner.DeleteCourse(req.ctx, req.course.ID))
}

func (s *Server) teamsPage(req *request) error { return s.showTeams(req, nil) }

// showTeams takes the note on a list of teams that was just uploaded, or nil.
func (s *Server) showTeams(req *request, imported *table.Note) error {
	teams, err := s.store.Teams(req.ctx, req.course.ID)
	if err != nil {
		return err
	}
	students, name, err := s.actions.Roster(req.ctx, req.course.ID)
	if err != nil && !errors.As(err, &req.rejection) {
		return err
	}
	parsed := make([]course.Team, len(teams))
	for i, team := range teams {
		parsed[i], _ = action.TeamOf(team.TeamSettings) // they were checked when saved
	}
	req.mainForm = "add"
	return show(req, "Teams · "+req.course.Name, "teams", struct {
		Teams      []linkedTeam
		Roster     *roster.Roster
		RosterName string
		Policy     course.Policy
		Shared     []course.SharedRepo
		Imported   *table.Note
	}{s.withLinks(req, teams...), students, name, s.config.Policy, course.SharedRepos(parsed), imported})
}

// postTeam changes the team in the path, or adds one if there is none.
func (s *Server) postTeam(req *request) error {
	if req.team.ID == "" && req.field("then") == "run" && req.field("name")+req.field("repos") == "" {
		return s.postRun(req)
	}
	_, err := s.actions.SaveTeam(req.ctx, req.staff, req.course.ID, req.team.ID, store.TeamSettings{
		Name:    req.field("name"),
		Repos:   course.SplitAddresses(req.field("repos")),
		Branch:  req.field("branch"),
		Exclude: req.lines("exclude"),
		Since:   req.field("since"),
		Until:   req.field("until"),
	})
	return s.afterSaving(req, req.coursePath()+"/teams?done=teams", err)
}

func (s *Server) postImport(req *request) error {
	name, content, err := req.upload()
	if err != nil {
		return err
	}
	_, note, err := s.actions.ImportTeams(req.ctx, req.staff, req.course.ID, name, content)
	if err != nil {
		return err
	}
	return s.showTeams(req, &note)
}

func (s *Server) postRoster(req *request) error {
	name, content, err := req.upload()
	if err == nil {
		_, err = s.actions.SetRoster(req.ctx, req.course.ID, name, content)
	}
	return req.redirectIfOK(req.coursePath()+"/teams?done=roster", err)
}

func (s *Server) postDeleteRoster(req *request) error {
	if !req.confirmed() {
		return req.ask(confirmation{"Remove the roster?",
			"From the next run, people go by their names in git.", "Remove", req.coursePath() + "/teams"})
	}
	err := s.store.DeleteRoster(req.ctx, req.course.ID)
	return req.redirectIfOK(req.coursePath()+"/teams?done=removed", store.IgnoreNotFound(err))
}

func (s *Server) editTeamPage(req *request) error {
	merges, err := s.store.Merges(req.ctx, req.team.ID)
	report, _, reportErr := s.store.CurrentReport(req.ctx, req.team, 0)
	students, studentsErr := s.students(req, req.team)
	corrections, correctionsErr := s.store.Corrections(req.ctx, req.team.ID)
	if err := errors.Join(err, store.IgnoreNotFound(reportErr), studentsErr, correctionsErr); err != nil {
		return err
	}
	req.mainForm = "team"
	var likely []contrib.Unmatched
	if report != nil {
		likely = slices.DeleteFunc(slices.Clone(report.Unmatched), func(u contrib.Unmatched) bool {
			merged := slices.ContainsFunc(merges, func(m store.Merge) bool { return m.Person == u.Name })
			return merged || report.Person(u.LikelyMatch) == nil
		})
	}
	return show(req, req.team.Name+" · "+req.course.Name, "edit-team", struct {
		linkedTeam
		Path        string
		Report      *course.TeamReport
		Likely      []contrib.Unmatched
		Merges      []store.Merge
		Students    []linkedStudent
		Corrections []store.Correction
		Form        *correctionForm
	}{s.withLinks(req, req.team)[0], req.teamPath(), report, likely, merges, students, corrections,
		&correctionForm{Action: req.teamPath() + "/corrections", Report: report}})
}

func (s *Server) postDeleteTeam(req *request) error {
	if !strings.EqualFold(req.field("confirm"), req.team.Name) {
		return action.BadRequest("to remove the team, type its name")
	}
	err := s.store.DeleteTeam(req.ctx, req.team.ID)
	return req.redirectIfOK(req.coursePath()+"/teams?done=removed", err)
}

func (s *Server) postMerge(req *request) error {
	_, err := s.actions.Merge(req.ctx, req.staff, req.team, req.field("person"), req.field("into"))
	return req.redirectIfOK(req.teamPath()+"/edit?done=merge", err)
}

func (s *Server) postUnmerge(req *request) error {
	err := s.actions.Unmerge(req.ctx, req.team, req.r.PathValue("merge"))
	return req.redirectIfOK(req.teamPath()+"/edit?done=merge", err)
}

func (s *Server) postRun(req *request) error {
	_, err := s.actions.RunNow(req.ctx, req.course.ID)
	return req.redirectIfOK(req.coursePath(), err)
}
