package server

import (
	_ "embed"
	"errors"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

//go:embed openapi.yaml
var openAPI []byte

func (s *Server) apiDescription(x *exchange) error {
	var description map[string]any
	if err := yaml.Unmarshal(openAPI, &description); err != nil {
		return err
	}
	return writeJSON(x, http.StatusOK, description)
}

// readJSON lays the body's members over what into holds. It refuses unknown
// ones, since a misspelt setting would otherwise pass for a saved one.
func readJSON[T any](x *exchange, into *T) error {
	body, err := x.body()
	if err != nil {
		return err
	}
	body = text.Decode(body)
	if !strings.HasPrefix(strings.TrimSpace(string(body)), "{") {
		return invalid("the body must be a JSON object")
	}
	err = json.Unmarshal(body, into, json.RejectUnknownMembers(true))
	var misfit *json.SemanticError
	switch {
	case errors.Is(err, json.ErrUnknownName) && errors.As(err, &misfit):
		return invalid("%q cannot be set; /api/v1/openapi.json lists what can", misfit.JSONPointer.LastToken())
	case errors.As(err, &misfit):
		return invalid("%s has the wrong type; see /api/v1/openapi.json", misfit.JSONPointer)
	case err != nil:
		return invalid("the body is not valid JSON: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return nil
}

// reply writes value, unless getting it failed.
func reply[T any](x *exchange, status int, value T, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(x, status, value)
}

func noContent(x *exchange, err error) error {
	if err == nil {
		x.w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) apiCourses(x *exchange) error {
	courses, err := s.store.Courses(x.ctx)
	return reply(x, http.StatusOK, map[string][]store.Course{"courses": courses}, err)
}

func (s *Server) apiCreateCourse(x *exchange) error {
	settings := store.CourseSettings{RefreshHours: defaultRefreshHours}
	if err := readJSON(x, &settings); err != nil {
		return err
	}
	created, err := s.createCourse(x.ctx, settings)
	return reply(x, http.StatusCreated, created, err)
}

func (s *Server) apiCourse(x *exchange) error {
	return writeJSON(x, http.StatusOK, x.course)
}

func (s *Server) apiUpdateCourse(x *exchange) error {
	err := readJSON(x, &x.course.CourseSettings)
	if err == nil {
		err = s.updateCourse(x.ctx, x.course.ID, &x.course.CourseSettings)
	}
	return reply(x, http.StatusOK, x.course, err)
}

func (s *Server) apiDeleteCourse(x *exchange) error {
	return noContent(x, s.deleteCourse(x.ctx, x.course.ID))
}

func (s *Server) apiRenewWebhookSecret(x *exchange) (err error) {
	x.course.WebhookSecret, err = s.store.RenewWebhookSecret(x.ctx, x.course.ID)
	return reply(x, http.StatusOK, x.course, err)
}

func (s *Server) apiSetRoster(x *exchange) error {
	content, err := x.body()
	if err != nil {
		return err
	}
	roster, err := s.setRoster(x.ctx, x.course.ID, "the roster", content)
	if err != nil {
		return err
	}
	return writeJSON(x, http.StatusOK, map[string]int{"rows": len(roster.Entries)})
}

func (s *Server) apiDeleteRoster(x *exchange) error {
	return noContent(x, s.store.DeleteRoster(x.ctx, x.course.ID))
}

// linkedTeam is a team with the address of its own pages.
type linkedTeam struct {
	store.Team
	URL string `json:"link"`
}

func (s *Server) linked(x *exchange, teams ...store.Team) []linkedTeam {
	linked := make([]linkedTeam, len(teams))
	for i, team := range teams {
		linked[i] = linkedTeam{team, s.linkURL(x, team)}
	}
	return linked
}

func (s *Server) apiTeams(x *exchange) error {
	teams, err := s.store.Teams(x.ctx, x.course.ID)
	return reply(x, http.StatusOK, map[string][]linkedTeam{"teams": s.linked(x, teams...)}, err)
}

func (s *Server) apiImportTeams(x *exchange) error {
	content, err := x.body()
	if err != nil {
		return err
	}
	teams, err := s.importTeams(x.ctx, x.course.ID, "the list of teams", content)
	return reply(x, http.StatusOK, map[string][]linkedTeam{"teams": s.linked(x, teams...)}, err)
}

func (s *Server) apiTeam(x *exchange) error {
	return writeJSON(x, http.StatusOK, s.linked(x, x.team)[0])
}

// apiSaveTeam changes the team in the path, or adds one if there is none.
func (s *Server) apiSaveTeam(x *exchange) error {
	if err := readJSON(x, &x.team.TeamSettings); err != nil {
		return err
	}
	status := http.StatusOK
	if x.team.ID == "" {
		status = http.StatusCreated
	}
	team, err := s.saveTeam(x.ctx, x.course.ID, x.team.ID, x.team.TeamSettings)
	return reply(x, status, s.linked(x, team)[0], err)
}

func (s *Server) apiDeleteTeam(x *exchange) error {
	return noContent(x, s.store.DeleteTeam(x.ctx, x.team.ID))
}

func (s *Server) apiSetLink(x *exchange) error {
	if x.r.Method == http.MethodDelete {
		return noContent(x, s.store.SetLink(x.ctx, x.team.ID, ""))
	}
	x.team.Link = store.NewSecret()
	return reply(x, http.StatusOK, s.linked(x, x.team)[0], s.store.SetLink(x.ctx, x.team.ID, x.team.Link))
}

func (s *Server) apiMerges(x *exchange) error {
	merges, err := s.store.Merges(x.ctx, x.team.ID)
	return reply(x, http.StatusOK, map[string][]store.Merge{"merges": merges}, err)
}

func (s *Server) apiMerge(x *exchange) error {
	var pair struct {
		Person string `json:"person"`
		Into   string `json:"into"`
	}
	if err := readJSON(x, &pair); err != nil {
		return err
	}
	merge, err := s.merge(x.ctx, x.team, pair.Person, pair.Into)
	return reply(x, http.StatusCreated, merge, err)
}

func (s *Server) apiUnmerge(x *exchange) error {
	return noContent(x, s.unmerge(x.ctx, x.team, x.r.PathValue("merge")))
}

func (s *Server) apiRuns(x *exchange) error {
	runs, err := s.runs(x)
	return reply(x, http.StatusOK, map[string][]store.Run{"runs": runs}, err)
}

func (s *Server) apiRun(x *exchange) error {
	run, err := s.runNow(x.ctx, x.course.ID)
	return reply(x, http.StatusAccepted, run, err)
}

func (s *Server) apiRunState(x *exchange) error {
	run, err := s.run(x, x.r.PathValue("run"))
	return reply(x, http.StatusOK, run, err)
}

type answerList struct {
	Tally   store.Tally    `json:"tally"`
	Answers []store.Answer `json:"answers"`
}

func (s *Server) apiAnswers(x *exchange) error {
	answers, err := s.store.Answers(x.ctx, x.course.ID, "")
	return reply(x, http.StatusOK, answerList{store.NewTally(answers), answers}, err)
}
