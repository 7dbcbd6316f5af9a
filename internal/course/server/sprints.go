package server

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
)

// A course's sprints are among its settings. On any page of a report, ?sprint= picks one by its slug.

var errNoSprint = action.Errorf(http.StatusNotFound,
	"this report has no such sprint; it may have been renamed, or added since the run")

func (req *request) sprintSlug() string { return req.r.URL.Query().Get("sprint") }

// withSprint adds a sprint's slug, unless that is empty, to a query string that may be empty.
func withSprint(query, slug string) string {
	switch {
	case slug == "":
		return query
	case query == "":
		return "?sprint=" + url.QueryEscape(slug)
	}
	return query + "&sprint=" + url.QueryEscape(slug)
}

// wantedSprint returns the name of the report's sprint that the request asks for, or "" if it asks for none.
func (req *request) wantedSprint(report *course.Report) (string, error) {
	for _, sprint := range report.Sprints() {
		if course.SprintSlug(sprint.Name) == req.sprintSlug() {
			return sprint.Name, nil
		}
	}
	if req.sprintSlug() != "" {
		return "", errNoSprint
	}
	return "", nil
}

// sprintRow is one sprint in the form. Its fields' names end in its place.
type sprintRow struct {
	contrib.Sprint
	Removed bool
}

func typedSprints(req *request) (rows []sprintRow) {
	for i := 0; req.r.PostForm.Has("name" + strconv.Itoa(i)); i++ {
		field := func(name string) string { return req.field(name + strconv.Itoa(i)) }
		sprint := contrib.Sprint{Name: field("name"), Since: field("since"), Until: field("until"), Text: field("text")}
		if sprint != (contrib.Sprint{}) {
			rows = append(rows, sprintRow{sprint, field("remove") != ""})
		}
	}
	return rows
}

func (s *Server) sprintsPage(req *request) error { return showSprints(req, nil) }

// showSprints takes the note on a file that was just uploaded, or nil.
func showSprints(req *request, imported *table.Note) error {
	rows := typedSprints(req)
	if len(rows) == 0 {
		for _, sprint := range req.course.Sprints {
			rows = append(rows, sprintRow{Sprint: sprint})
		}
	}
	req.mainForm = "sprints"
	return show(req, "Sprints · "+req.course.Name, "sprints", struct {
		Rows                 []sprintRow
		Imported             *table.Note
		NameLimit, TextLimit int
	}{append(rows, sprintRow{}), imported, contrib.MaxSprintNameChars, contrib.MaxSprintTextChars})
}

func (s *Server) postSprints(req *request) error {
	var sprints []contrib.Sprint
	for _, row := range typedSprints(req) {
		if !row.Removed {
			sprints = append(sprints, row.Sprint)
		}
	}
	err := s.actions.SetSprints(req.ctx, &req.course, sprints)
	return s.afterSaving(req, req.coursePath()+"/sprints?done=sprints", err)
}

func (s *Server) postSprintsImport(req *request) error {
	name, content, err := req.upload()
	if err != nil {
		return err
	}
	note, err := s.actions.ImportSprints(req.ctx, &req.course, name, content)
	if err != nil {
		return err
	}
	return showSprints(req, &note)
}

// talliedSprint is a sprint with the tally of the answers on it.
type talliedSprint struct {
	contrib.Sprint
	Tally store.Tally `json:"tally"`
}

func tallySprints(sprints []contrib.Sprint, answers []store.Answer) []talliedSprint {
	var tallied []talliedSprint
	for _, sprint := range sprints {
		tallied = append(tallied, talliedSprint{sprint, store.NewTally(answersOn(sprint.Name, answers))})
	}
	return tallied
}

func answersOn(sprint string, answers []store.Answer) []store.Answer {
	return slices.DeleteFunc(slices.Clone(answers), func(a store.Answer) bool { return a.Sprint != sprint })
}

type sprintList struct {
	Sprints []talliedSprint `json:"sprints"`
	Note    *table.Note     `json:"note,omitzero"`
}

func (s *Server) replyWithSprints(req *request, note *table.Note) error {
	answers, err := s.store.Answers(req.ctx, req.course.ID, "")
	return reply(req, http.StatusOK, sprintList{tallySprints(req.course.Sprints, answers), note}, err)
}

func (s *Server) apiSprints(req *request) error { return s.replyWithSprints(req, nil) }

func (s *Server) apiSetSprints(req *request) error {
	content, err := req.body()
	if err != nil {
		return err
	}
	note, err := s.actions.ImportSprints(req.ctx, &req.course, "the list of sprints", content)
	if err != nil {
		return err
	}
	return s.replyWithSprints(req, &note)
}

func (s *Server) apiDeleteSprints(req *request) error {
	return noContent(req, s.actions.SetSprints(req.ctx, &req.course, nil))
}
