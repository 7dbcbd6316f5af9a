package action

import (
	"context"
	"errors"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course/store"
)

// Merge counts one person of the team's latest report as another, and refreshes the report.
func (s *Service) Merge(
	ctx context.Context, by store.Staff, team store.Team, person, into string,
) (store.Merge, error) {
	report, _, err := s.store.CurrentReport(ctx, team, 0)
	if errors.Is(err, store.ErrNotFound) {
		return store.Merge{}, BadRequest("the team has no report yet; run the course first")
	}
	if err != nil {
		return store.Merge{}, err
	}
	from := report.Person(person)
	to := report.Person(into)
	switch {
	case from == nil || to == nil || from == to:
		return store.Merge{}, BadRequest("choose two different people of the team's latest report")
	case len(from.Identities) == 0:
		return store.Merge{}, BadRequest("%s is not in the history, so there is nothing to move; merge the other way round",
			from.Name)
	case from.Listing != contrib.NotListed && to.Listing != contrib.NotListed:
		return store.Merge{}, BadRequest("%s is on the roster, and so is %s; if they are one person, fix the roster",
			from.Name, to.Name)
	case from.Listing != contrib.NotListed:
		return store.Merge{}, BadRequest("%s is on the roster; merge the other way round", from.Name)
	}
	merge := store.Merge{
		Team: team.ID, Person: from.Name, By: by.Actor(), IntoIdentities: len(to.Identities),
		Into: to.Name, IntoID: to.ID, IntoEmails: to.Emails, RosterOnly: len(to.Identities) == 0,
	}
	for _, identity := range slices.Concat(to.Identities, from.Identities) {
		merge.Identities = append(merge.Identities, contrib.Signature{Name: identity.Name, Email: identity.Email})
	}
	merge, err = s.store.AddMerge(ctx, merge, s.config.Now())
	if err != nil {
		return merge, err
	}
	_, err = s.runner.Request(ctx, team.Course, store.Merged, team.ID)
	return merge, err
}

// Unmerge undoes a merge, and refreshes the report.
func (s *Service) Unmerge(ctx context.Context, team store.Team, id string) error {
	err := s.store.DeleteMerge(ctx, team.ID, id)
	if err == nil {
		_, err = s.runner.Request(ctx, team.Course, store.Merged, team.ID)
	}
	return err
}

// mergesOf returns a team's merges as a run takes them.
func (s *Service) mergesOf(ctx context.Context, team string) (merges []contrib.Merge, err error) {
	stored, err := s.store.Merges(ctx, team)
	for _, m := range stored {
		merges = append(merges, contrib.Merge{
			Identities: m.Identities, Name: m.Into, ID: m.IntoID, Emails: m.IntoEmails, RosterOnly: m.RosterOnly,
		})
	}
	return merges, err
}
