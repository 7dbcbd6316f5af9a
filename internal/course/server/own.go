package server

import (
	"cmp"
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

// The pages behind a student's own link. They show what a student.Team holds on
// that student, the team's files by writer, and the answers that this link sent.

const (
	maxNoteChars  = 4000
	maxAboutChars = 1000
)

func (req *request) ownPath() string { return "/s/" + req.student.Link }

// ownAnswer is what a student may see of their answer.
type ownAnswer struct {
	Number  int           `json:"number"`
	Sprint  string        `json:"sprint"`
	Verdict store.Verdict `json:"verdict"`
	Note    string        `json:"note"`
	dispute.Target
	CreatedAt time.Time `json:"created_at"`
	Reply     string    `json:"reply"`
	RepliedBy string    `json:"replied_by"`
	RepliedAt time.Time `json:"replied_at,omitzero"`
	Corrected bool      `json:"corrected"`
}

func newOwnAnswer(a store.Answer) ownAnswer {
	return ownAnswer{
		Number: a.Number, Sprint: a.Sprint, Verdict: a.Verdict, Note: a.Note, Target: a.Target, CreatedAt: a.CreatedAt,
		Reply: a.Reply, RepliedBy: a.RepliedBy, RepliedAt: a.RepliedAt, Corrected: a.Correction != "",
	}
}

func (s *Server) ownAnswers(req *request) (own []ownAnswer, err error) {
	answers, err := s.store.Answers(req.ctx, req.course.ID, req.team.ID)
	for _, answer := range answers {
		if answer.Student == req.student.ID {
			own = append(own, newOwnAnswer(answer))
		}
	}
	return own, err
}

// ownForm fills in the form to answer.
type ownForm struct {
	Run, Limit             int
	Wording, About, Sprint string
}

func (s *Server) ownPage(req *request) error {
	report, run, err := s.store.CurrentReport(req.ctx, req.team, 0)
	answers, answersErr := s.ownAnswers(req)
	note, noteErr := s.unfetchedNote(req)
	if err := errors.Join(ignoreNotFound(err), answersErr, noteErr); err != nil {
		return err
	}
	top := note + renderHTML(req, "own-answers", struct {
		Answers []ownAnswer
		AsOf    time.Time
	}{answers, run.EndedAt})
	form := ownForm{Run: run.Number, Limit: maxNoteChars, About: req.r.URL.Query().Get("about")}
	var person *contrib.Person
	if report != nil {
		person = req.student.Holder.In(&report.Team)
	}
	if person == nil || student.NamesOf(report)[person.Name] == "" {
		return show(req, req.team.Name, "own-missing", struct {
			Team      string
			Reported  bool
			Top, Form template.HTML
		}{req.team.Name, report != nil, top, renderHTML(req, "answer-form", form)})
	}
	name := student.NamesOf(report)[person.Name]
	team := req.ownPages(report)
	if sprint := team.InSprint(req.sprintSlug()); sprint != nil {
		team = sprint
	} else if req.rejection == nil { // a refused answer comes back on the overall page
		return errNoSprint
	}
	form.Sprint = team.SprintName()
	form.Wording = summaryDigest(personIn(report, form.Sprint, person.Name))
	return req.showReport(name+" · "+report.Name, team.OwnPage(name, pages.OwnOptions{
		Meta: req.course.Name + " · as of " + req.when(run.EndedAt), Top: top, Form: renderHTML(req, "answer-form", form),
	}))
}

// personIn returns one of the report's people as they are in one of its sprints or, if that is empty, overall.
func personIn(report *course.TeamReport, sprint, name string) *contrib.Person {
	return cmp.Or(report.InSprint(sprint), report).Person(name)
}

func (req *request) ownPages(report *course.TeamReport) *pages.Team {
	return pages.NewTeam(student.NewTeam(report), teamLinks(req.ownPath(), ""))
}

// ownCodePage shows one of the team's files by writer.
func (s *Server) ownCodePage(req *request) error {
	report, _, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if err != nil {
		return err
	}
	query := req.r.URL.Query()
	file := dispute.Target{Repo: query.Get("repo"), Path: query.Get("path")}
	isIt := func(f contrib.File) bool { return f.Repo == file.Repo && f.Path == file.Path }
	if !slices.ContainsFunc(report.Files, isIt) || req.student.Holder.In(&report.Team) == nil {
		return httpErrorf(http.StatusNotFound, "your team's latest report has no such file; go back and load your page again")
	}
	listings, err := s.listings(req, req.team, report, file)
	if err != nil {
		return err
	}
	var code template.HTML
	if len(listings) > 0 {
		code = req.ownPages(report).Code(student.NewCode(report, listings[0]))
	}
	return req.showReport(file.Path, renderHTML(req, "own-code", struct {
		Home, Path, About string
		Code              template.HTML
	}{req.ownPath(), file.Path, file.Repo + "/" + file.Path, code}))
}

// sentAnswer is an answer as a form or the API gives it.
type sentAnswer struct {
	Verdict store.Verdict `json:"verdict"`
	Note    string        `json:"note"`
	// About is a commit or a file, or empty.
	About string `json:"about"`
	// Sprint is the name of the one that is answered, or empty.
	Sprint string `json:"sprint"`
	// Run is the one whose report the student read, or 0 for the latest.
	Run int `json:"run"`
	// wording is the summaryDigest of what they read, if known.
	wording string
}

// addAnswer files an answer under the link's student. Nothing that has become of the team meanwhile stops it.
func (s *Server) addAnswer(req *request, sent sentAnswer) (answer store.Answer, err error) {
	note, about := text.Printable(sent.Note), text.OneLine(text.Printable(sent.About))
	switch {
	case sent.Verdict != store.Right && sent.Verdict != store.Incomplete && sent.Verdict != store.Wrong:
		return answer, badRequest("choose right, incomplete or wrong")
	case utf8.RuneCountInString(note) > maxNoteChars:
		return answer, badRequest("a note may have up to %s; shorten it", text.Count(maxNoteChars, "character"))
	case utf8.RuneCountInString(about) > maxAboutChars:
		return answer, badRequest("point at one commit or file, and name any others in the note")
	}
	report, run, err := s.store.CurrentReport(req.ctx, req.team, sent.Run)
	if errors.Is(err, store.ErrNotFound) {
		report, run, err = s.store.CurrentReport(req.ctx, req.team, 0)
	}
	if errors.Is(err, store.ErrNotFound) {
		// The team's repositories have changed, so the report that they read is no longer theirs to look into.
		report, run, err = &course.TeamReport{}, store.Run{Number: max(0, sent.Run)}, nil
	}
	if err != nil {
		return answer, err
	}
	isPlanned := slices.ContainsFunc(req.course.Sprints, func(s contrib.Sprint) bool { return s.Name == sent.Sprint })
	isReported := sent.Sprint == "" || report.InSprint(sent.Sprint) != nil
	if !isReported && !isPlanned {
		return answer, badRequest("the course has no sprint %q; send the answer on the whole report instead",
			text.Shorten(sent.Sprint, contrib.MaxSprintNameChars))
	}
	answer = store.Answer{
		Course: req.course.ID, TeamID: req.team.ID, Team: req.team.Name, Run: run.Number, Sprint: sent.Sprint,
		Student: req.student.ID, Person: req.student.Holder.Name, Verdict: sent.Verdict, Note: note,
		Target: dispute.ParseTarget(&report.Team, about), CreatedAt: s.config.Now().UTC().Truncate(time.Millisecond),
	}
	if person := req.student.Holder.In(&report.Team); person != nil {
		answer.Person = person.Name
		person = personIn(report, sent.Sprint, person.Name)
		// The model's wording replaces the facts within a run.
		if wording := summaryDigest(person); isReported && wording == cmp.Or(sent.wording, wording) {
			answer.Summary, answer.Wording = person.Summary, wording
		}
	}
	answer.Number, err = s.store.AddAnswer(req.ctx, answer)
	if errors.Is(err, store.ErrTooManyAnswers) {
		return answer, httpErrorf(http.StatusTooManyRequests,
			"you have sent the limit of %s; write to your instructor instead", text.Count(store.MaxStudentAnswers, "answer"))
	}
	return answer, err
}

// summaryDigest identifies what a student read, so that a summary which many runs
// repeat is tallied once.
func summaryDigest(person *contrib.Person) string {
	parts := []string{person.Summary}
	for _, claim := range person.Claims {
		parts = append(parts, claim.Text)
	}
	return cache.Key(parts...)
}

func (s *Server) postAnswer(req *request) error {
	run, _ := strconv.Atoi(req.field("run"))
	_, err := s.addAnswer(req, sentAnswer{
		Verdict: store.Verdict(req.field("verdict")), Note: req.field("note"), About: req.field("about"),
		Sprint: req.field("sprint"), Run: run, wording: req.field("wording"),
	})
	// Without a fragment of its own, the redirect would inherit the form's.
	return req.redirectIfOK(req.ownPath()+withSprint("?done=answer", req.sprintSlug())+"#top", err)
}

func (s *Server) apiOwnAnswers(req *request) error {
	answers, err := s.ownAnswers(req)
	return reply(req, http.StatusOK, map[string][]ownAnswer{"answers": answers}, err)
}

func (s *Server) apiAddOwnAnswer(req *request) error {
	var sent sentAnswer
	if err := readJSON(req, &sent); err != nil {
		return err
	}
	answer, err := s.addAnswer(req, sent)
	return reply(req, http.StatusCreated, newOwnAnswer(answer), err)
}
