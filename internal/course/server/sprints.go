package server

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// A course's sprints are among its settings. On any page of a report, ?sprint= picks one by its slug.

var errNoSprint = httpErrorf(http.StatusNotFound,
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

// cleanSprints reads dates as people type them, and puts the sprints in order.
func cleanSprints(sprints []contrib.Sprint) ([]contrib.Sprint, error) {
	sprints = slices.Clone(sprints)
	for i := range sprints {
		sprint := &sprints[i]
		sprint.Name = text.OneLine(sprint.Name)
		for _, date := range []*string{&sprint.Since, &sprint.Until} {
			day, err := contrib.ParseWindow(*date, "", "")
			if err != nil {
				return nil, badRequest("sprint %q: %s", sprint.Name, strings.TrimPrefix(err.Error(), "--since "))
			}
			*date = day.Since
		}
	}
	sprints, err := course.ArrangeSprints(sprints)
	if err != nil {
		return nil, badRequest("the sprints were not saved: %v", err)
	}
	return sprints, nil
}

func (s *Server) setSprints(req *request, sprints []contrib.Sprint) error {
	settings := req.course.CourseSettings
	settings.Sprints = sprints
	if err := s.updateCourse(req.ctx, req.course.ID, &settings); err != nil {
		return err
	}
	req.course.CourseSettings = settings
	return nil
}

// importSprints replaces the sprints with a file's. One to which the file gives no text keeps the one that it had.
func (s *Server) importSprints(req *request, name string, content []byte) (table.Note, error) {
	sprints, note, err := course.ReadSprints(name, content)
	if err != nil {
		return note, badRequest("%v", err)
	}
	texts := map[string]string{}
	for _, old := range req.course.Sprints {
		texts[old.Name] = old.Text
	}
	for i, sprint := range sprints {
		sprints[i].Text = cmp.Or(sprint.Text, texts[sprint.Name])
	}
	return note, s.setSprints(req, sprints)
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
	return s.afterSaving(req, req.coursePath()+"/sprints?done=sprints", s.setSprints(req, sprints))
}

func (s *Server) postSprintsImport(req *request) error {
	name, content, err := req.upload()
	if err != nil {
		return err
	}
	note, err := s.importSprints(req, name, content)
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
	note, err := s.importSprints(req, "the list of sprints", content)
	if err != nil {
		return err
	}
	return s.replyWithSprints(req, &note)
}

func (s *Server) apiDeleteSprints(req *request) error {
	return noContent(req, s.setSprints(req, nil))
}
