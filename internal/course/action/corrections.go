package action

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

// upheldReason is the reason for a correction that settles an answer and gives none. The whole team reads
// the reason, so it is never taken from the student's note or from the reply.
const upheldReason = "An objection was checked against the history, and upheld."

// Decision is a correction as a form or the API gives it.
type Decision struct {
	dispute.Target
	// Credit is empty for nobody, and nil if it was not given.
	Credit  []string `json:"credit"`
	Confirm bool     `json:"confirm"`
	Include bool     `json:"include"`
	Reason  string   `json:"reason"`
	// Answer is the number of the team's answer that it settles, or 0. Reply goes to that student.
	Answer int    `json:"answer"`
	Reply  string `json:"reply"`
}

// Correct stores a correction, and refreshes the report.
func (s *Service) Correct(
	ctx context.Context, by store.Staff, team store.Team, d Decision,
) (made store.Correction, err error) {
	report, _, err := s.store.CurrentReport(ctx, team, 0)
	if errors.Is(err, store.ErrNotFound) {
		return made, BadRequest("the team has no report yet; run the course first")
	}
	if err == nil {
		err = s.completeFromAnswer(ctx, team, &d)
	}
	if err != nil {
		return made, err
	}
	if d.Credit == nil && !d.Confirm && !d.Include {
		return made, BadRequest("say who gets the credit, or confirm the work, or make its files count")
	}
	made = store.Correction{Answer: d.Answer, CreatedAt: s.config.Now(), Correction: correction.Correction{
		Repo: d.Repo, Commit: strings.ToLower(d.Commit), Path: d.Path, Confirm: d.Confirm || d.Credit == nil,
		Include: d.Include, Reason: text.Printable(d.Reason), By: by.Actor(), Team: team.Name,
	}}
	for _, name := range d.Credit {
		made.Credit = append(made.Credit, dispute.Spelling(&report.Team, name))
	}
	if err := made.Check(); err != nil {
		return made, BadRequest("%v", err)
	}
	applied, err := s.tryCorrection(ctx, team, report, made.Correction)
	if err != nil {
		return made, err
	}
	made.Commit, made.Text = applied.Commit, applied.Text
	made, err = s.store.AddCorrection(ctx, team.ID, made, d.Reply)
	if err == nil {
		_, err = s.runner.Request(ctx, team.Course, store.Corrected, team.ID)
	}
	if errors.Is(err, store.ErrAlreadyCorrected) {
		err = errAlreadyCorrected
	}
	return made, err
}

var errAlreadyCorrected = Errorf(http.StatusConflict, "this answer has a correction already; undo that one first")

// completeFromAnswer gives a decision that settles an answer that answer's target, unless it has its own.
func (s *Service) completeFromAnswer(ctx context.Context, team store.Team, d *Decision) error {
	if d.Answer == 0 && d.Reply != "" {
		return BadRequest("a reply needs the number of the answer that it is to")
	}
	if d.Answer == 0 {
		return nil
	}
	answer, err := s.Answer(ctx, team.Course, team.ID, d.Answer)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return BadRequest("the team has no answer %d", d.Answer)
	case err != nil:
		return err
	case answer.Correction != "":
		return errAlreadyCorrected
	case d.Commit == "" && d.Path == "":
		d.Target = answer.Target
	}
	d.Reason = cmp.Or(d.Reason, upheldReason)
	d.Reply, err = cleanReply(d.Reply)
	return err
}

// tryCorrection counts the team with a correction, and refuses one that would move nothing.
func (s *Service) tryCorrection(
	ctx context.Context, team store.Team, reported *course.TeamReport, c correction.Correction,
) (applied correction.Applied, err error) {
	var index int
	report, part, err := s.inspect(ctx, team, reported, func(in *contrib.Input) {
		index = len(in.Corrections)
		in.Corrections = append(in.Corrections, c)
	})
	if err != nil {
		return applied, err
	}
	i := slices.IndexFunc(part.Corrections, func(outcome correction.Outcome) bool { return outcome.Index == index })
	switch {
	case i < 0:
		reason := strings.TrimSuffix(c.Unmatched(), ", or remove the correction")
		return applied, BadRequest("nothing was corrected: %s", reason)
	case part.Corrections[i].Problem != "":
		return applied, BadRequest("nothing was corrected: %s", part.Corrections[i].Problem)
	case len(report.Corrections) > 0:
		applied = report.Corrections[len(report.Corrections)-1]
	}
	if applied.Lines == 0 || applied.Path != c.Path || !strings.HasPrefix(applied.Commit, c.Commit) ||
		c.Commit == "" && applied.Commit != "" {
		return applied, BadRequest("nothing was corrected: %s", c.Idle())
	}
	return applied, nil
}

// UndoCorrection removes a correction, and refreshes the report.
func (s *Service) UndoCorrection(ctx context.Context, team store.Team, id string) error {
	err := s.store.DeleteCorrection(ctx, team.ID, id)
	if err == nil {
		_, err = s.runner.Request(ctx, team.Course, store.Corrected, team.ID)
	}
	return err
}

// correctionsOf returns a team's corrections as a run takes them.
func (s *Service) correctionsOf(ctx context.Context, team store.Team) (all []correction.Correction, err error) {
	stored, err := s.store.Corrections(ctx, team.ID)
	for _, c := range stored {
		c.Team = team.Name // it may have been renamed
		all = append(all, c.Correction)
	}
	return all, err
}
