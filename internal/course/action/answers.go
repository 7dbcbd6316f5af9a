package action

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

const (
	// MaxNoteChars limits a student's note, and the reply to it.
	MaxNoteChars  = 4000
	maxAboutChars = 1000
)

// SentAnswer is an answer as a form or the API gives it.
type SentAnswer struct {
	Verdict store.Verdict `json:"verdict"`
	Note    string        `json:"note"`
	// About is a commit or a file, or empty.
	About string `json:"about"`
	// Sprint is the name of the one that is answered, or empty.
	Sprint string `json:"sprint"`
	// Run is the one whose report the student read, or 0 for the latest.
	Run int `json:"run"`
	// Wording is the SummaryDigest of what they read, if known.
	Wording string `json:"-"`
}

// AddAnswer files an answer under the link's student. Nothing that has become of the team meanwhile stops it.
func (s *Service) AddAnswer(
	ctx context.Context, team store.Team, from store.Student, sent SentAnswer,
) (answer store.Answer, err error) {
	note, about := text.Printable(sent.Note), text.OneLine(text.Printable(sent.About))
	switch {
	case sent.Verdict != store.Right && sent.Verdict != store.Incomplete && sent.Verdict != store.Wrong:
		return answer, BadRequest("choose right, incomplete or wrong")
	case utf8.RuneCountInString(note) > MaxNoteChars:
		return answer, BadRequest("a note may have up to %s; shorten it", text.Count(MaxNoteChars, "character"))
	case utf8.RuneCountInString(about) > maxAboutChars:
		return answer, BadRequest("point at one commit or file, and name any others in the note")
	}
	report, run, err := s.store.CurrentReport(ctx, team, sent.Run)
	if errors.Is(err, store.ErrNotFound) {
		report, run, err = s.store.CurrentReport(ctx, team, 0)
	}
	if errors.Is(err, store.ErrNotFound) {
		// The team's repositories have changed, so the report that they read is no longer theirs to look into.
		report, run, err = &course.TeamReport{}, store.Run{Number: max(0, sent.Run)}, nil
	}
	if err != nil {
		return answer, err
	}
	c, err := s.store.Course(ctx, team.Course)
	if err != nil {
		return answer, err
	}
	isPlanned := slices.ContainsFunc(c.Sprints, func(s contrib.Sprint) bool { return s.Name == sent.Sprint })
	isReported := sent.Sprint == "" || report.InSprint(sent.Sprint) != nil
	if !isReported && !isPlanned {
		return answer, BadRequest("the course has no sprint %q; send the answer on the whole report instead",
			text.Shorten(sent.Sprint, contrib.MaxSprintNameChars))
	}
	answer = store.Answer{
		Course: team.Course, TeamID: team.ID, Team: team.Name, Run: run.Number, Sprint: sent.Sprint,
		Student: from.ID, Person: from.Holder.Name, Verdict: sent.Verdict, Note: note,
		Target: dispute.ParseTarget(&report.Team, about), CreatedAt: s.config.Now().UTC().Truncate(time.Millisecond),
	}
	if person := from.Holder.In(&report.Team); person != nil {
		answer.Person = person.Name
		person = PersonIn(report, sent.Sprint, person.Name)
		// The model's wording replaces the facts within a run.
		if wording := SummaryDigest(person); isReported && wording == cmp.Or(sent.Wording, wording) {
			answer.Summary, answer.Wording = person.Summary, wording
		}
	}
	answer.Number, err = s.store.AddAnswer(ctx, answer)
	if errors.Is(err, store.ErrTooManyAnswers) {
		return answer, Errorf(http.StatusTooManyRequests,
			"you have sent the limit of %s; write to your instructor instead", text.Count(store.MaxStudentAnswers, "answer"))
	}
	return answer, err
}

// PersonIn returns one of the report's people as they are in one of its sprints or, if that is empty, overall.
func PersonIn(report *course.TeamReport, sprint, name string) *contrib.Person {
	return cmp.Or(report.InSprint(sprint), report).Person(name)
}

// SummaryDigest identifies what a student read, so that a summary which many runs
// repeat is tallied once.
func SummaryDigest(person *contrib.Person) string {
	parts := []string{person.Summary}
	for _, claim := range person.Claims {
		parts = append(parts, claim.Text)
	}
	return cache.Key(parts...)
}

// Answer returns one of a team's answers, by its number.
func (s *Service) Answer(ctx context.Context, courseID, team string, number int) (store.Answer, error) {
	answers, err := s.store.Answers(ctx, courseID, team)
	if err != nil {
		return store.Answer{}, err
	}
	i := slices.IndexFunc(answers, func(a store.Answer) bool { return a.Number == number })
	if i < 0 {
		return store.Answer{}, store.ErrNotFound
	}
	return answers[i], nil
}

func cleanReply(reply string) (string, error) {
	if reply = text.Printable(reply); utf8.RuneCountInString(reply) > MaxNoteChars {
		return "", BadRequest("a reply may have up to %s; shorten it", text.Count(MaxNoteChars, "character"))
	}
	return reply, nil
}

// SetReply adds or replaces the reply to an answer.
func (s *Service) SetReply(
	ctx context.Context, by store.Staff, answer store.Answer, reply string,
) (_ store.Answer, err error) {
	answer.Reply, err = cleanReply(reply)
	switch {
	case err != nil:
		return answer, err
	case answer.Student == "":
		return answer, BadRequest("this answer came through the team's link, so no student would see a reply")
	case text.OneLine(answer.Reply) == "":
		return answer, BadRequest("write a reply for the student")
	}
	answer.RepliedBy, answer.RepliedAt = by.Actor(), s.config.Now().UTC().Truncate(time.Millisecond)
	return answer, s.store.SetReply(ctx, answer)
}
