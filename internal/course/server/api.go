package server

import (
	_ "embed"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

//go:embed openapi.yaml
var openAPI []byte

func (s *Server) apiDescription(req *request) error {
	var description map[string]any
	if err := yaml.Unmarshal(openAPI, &description); err != nil {
		return err
	}
	return writeJSON(req, http.StatusOK, description)
}

// readJSON decodes the body over the current values of into. It rejects unknown
// fields, so that a misspelt setting is not silently ignored.
func readJSON[T any](req *request, into *T) error {
	body, err := req.body()
	if err != nil {
		return err
	}
	body = text.Decode(body)
	if !strings.HasPrefix(strings.TrimSpace(string(body)), "{") {
		return action.BadRequest("the body must be a JSON object")
	}
	err = json.Unmarshal(body, into, json.RejectUnknownMembers(true))
	var semanticErr *json.SemanticError
	switch {
	case errors.Is(err, json.ErrUnknownName) && errors.As(err, &semanticErr):
		return action.BadRequest("%q cannot be set; /api/v1/openapi.json lists what can", semanticErr.JSONPointer.LastToken())
	case errors.As(err, &semanticErr):
		return action.BadRequest("%s has the wrong type; see /api/v1/openapi.json", semanticErr.JSONPointer)
	case err != nil:
		return action.BadRequest("the body is not valid JSON: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return nil
}

// reply writes value as JSON, or returns err if that is not nil.
func reply[T any](req *request, status int, value T, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(req, status, value)
}

func noContent(req *request, err error) error {
	if err == nil {
		req.w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) apiCourses(req *request) error {
	courses, err := s.courses(req)
	return reply(req, http.StatusOK, map[string][]store.Course{"courses": courses}, err)
}

func (s *Server) apiCreateCourse(req *request) error {
	settings := store.CourseSettings{RefreshHours: defaultRefreshHours}
	if err := readJSON(req, &settings); err != nil {
		return err
	}
	created, err := s.actions.CreateCourse(req.ctx, settings)
	return reply(req, http.StatusCreated, created, err)
}

func (s *Server) apiCourse(req *request) error {
	return writeJSON(req, http.StatusOK, req.course)
}

func (s *Server) apiUpdateCourse(req *request) error {
	err := readJSON(req, &req.course.CourseSettings)
	if err == nil {
		err = s.actions.UpdateCourse(req.ctx, req.course.ID, &req.course.CourseSettings)
	}
	return reply(req, http.StatusOK, req.course, err)
}

func (s *Server) apiDeleteCourse(req *request) error {
	return noContent(req, s.runner.DeleteCourse(req.ctx, req.course.ID))
}

func (s *Server) apiRenewWebhookSecret(req *request) (err error) {
	req.course.WebhookSecret, err = s.store.RenewWebhookSecret(req.ctx, req.course.ID)
	return reply(req, http.StatusOK, req.course, err)
}

func (s *Server) apiSetRoster(req *request) error {
	content, err := req.body()
	if err != nil {
		return err
	}
	roster, err := s.actions.SetRoster(req.ctx, req.course.ID, "the roster", content)
	if err != nil {
		return err
	}
	return writeJSON(req, http.StatusOK, struct {
		Rows int        `json:"rows"`
		Note table.Note `json:"note"`
	}{len(roster.Entries), roster.Note})
}

func (s *Server) apiDeleteRoster(req *request) error {
	return noContent(req, s.store.DeleteRoster(req.ctx, req.course.ID))
}

// linkedTeam is a team with the address of its own pages.
type linkedTeam struct {
	store.Team
	URL string `json:"link"`
}

func (s *Server) withLinks(req *request, teams ...store.Team) []linkedTeam {
	linked := make([]linkedTeam, len(teams))
	for i, team := range teams {
		linked[i] = linkedTeam{team, s.linkURL(req, team)}
	}
	return linked
}

func (s *Server) apiTeams(req *request) error {
	teams, err := s.store.Teams(req.ctx, req.course.ID)
	return reply(req, http.StatusOK, map[string][]linkedTeam{"teams": s.withLinks(req, teams...)}, err)
}

type importedTeams struct {
	Teams []linkedTeam `json:"teams"`
	Note  table.Note   `json:"note"`
}

func (s *Server) apiImportTeams(req *request) error {
	content, err := req.body()
	if err != nil {
		return err
	}
	teams, note, err := s.actions.ImportTeams(req.ctx, req.staff, req.course.ID, "the list of teams", content)
	return reply(req, http.StatusOK, importedTeams{s.withLinks(req, teams...), note}, err)
}

func (s *Server) apiTeam(req *request) error {
	return writeJSON(req, http.StatusOK, s.withLinks(req, req.team)[0])
}

// apiSaveTeam changes the team in the path, or adds one if there is none.
func (s *Server) apiSaveTeam(req *request) error {
	if err := readJSON(req, &req.team.TeamSettings); err != nil {
		return err
	}
	status := http.StatusOK
	if req.team.ID == "" {
		status = http.StatusCreated
	}
	team, err := s.actions.SaveTeam(req.ctx, req.staff, req.course.ID, req.team.ID, req.team.TeamSettings)
	return reply(req, status, s.withLinks(req, team)[0], err)
}

func (s *Server) apiDeleteTeam(req *request) error {
	return noContent(req, s.store.DeleteTeam(req.ctx, req.team.ID))
}

func (s *Server) apiSetLink(req *request) error {
	if req.r.Method == http.MethodDelete {
		return noContent(req, s.store.SetLink(req.ctx, req.team.ID, ""))
	}
	req.team.Link = store.NewSecret()
	err := s.store.SetLink(req.ctx, req.team.ID, req.team.Link)
	return reply(req, http.StatusOK, s.withLinks(req, req.team)[0], err)
}

func (s *Server) apiMerges(req *request) error {
	merges, err := s.store.Merges(req.ctx, req.team.ID)
	return reply(req, http.StatusOK, map[string][]store.Merge{"merges": merges}, err)
}

func (s *Server) apiMerge(req *request) error {
	var pair struct {
		Person string `json:"person"`
		Into   string `json:"into"`
	}
	if err := readJSON(req, &pair); err != nil {
		return err
	}
	merge, err := s.actions.Merge(req.ctx, req.staff, req.team, pair.Person, pair.Into)
	return reply(req, http.StatusCreated, merge, err)
}

func (s *Server) apiUnmerge(req *request) error {
	return noContent(req, s.actions.Unmerge(req.ctx, req.team, req.r.PathValue("merge")))
}

func (s *Server) apiRuns(req *request) error {
	runs, err := s.runs(req)
	for i := range runs {
		runs[i] = forScripts(runs[i])
	}
	return reply(req, http.StatusOK, map[string][]store.Run{"runs": runs}, err)
}

func (s *Server) apiRun(req *request) error {
	run, err := s.actions.RunNow(req.ctx, req.course.ID)
	return reply(req, http.StatusAccepted, run, err)
}

func (s *Server) apiRunState(req *request) error {
	run, err := s.run(req, req.r.PathValue("run"))
	return reply(req, http.StatusOK, forScripts(run), err)
}

// forScripts gives a run no end while it is being worded, since scripts wait for that before they download.
// The pages date its figures by it.
func forScripts(run store.Run) store.Run {
	if run.Active() {
		run.EndedAt = time.Time{}
	}
	return run
}

type answerList struct {
	Tally   store.Tally    `json:"tally"`
	Answers []store.Answer `json:"answers"`
}

func (s *Server) apiAnswers(req *request) error {
	answers, err := s.store.Answers(req.ctx, req.course.ID, "")
	return reply(req, http.StatusOK, answerList{store.NewTally(answers), answers}, err)
}
