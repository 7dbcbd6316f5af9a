package action

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

const (
	// MaxTextBytes limits each of a course's texts.
	MaxTextBytes    = 256 << 10
	maxRefreshHours = 24 * 31
)

// CreateCourse adds a course without teams.
func (s *Service) CreateCourse(ctx context.Context, settings store.CourseSettings) (store.Course, error) {
	if err := checkCourse(&settings); err != nil {
		return store.Course{}, err
	}
	return s.store.CreateCourse(ctx, settings, s.config.Now())
}

// UpdateCourse normalizes the settings in place, and stores them.
func (s *Service) UpdateCourse(ctx context.Context, id string, settings *store.CourseSettings) error {
	if err := checkCourse(settings); err != nil {
		return err
	}
	return s.store.UpdateCourse(ctx, id, *settings)
}

// checkCourse normalizes the settings, and rejects any that would make a run fail.
func checkCourse(settings *store.CourseSettings) (err error) {
	if settings.Name, err = course.CleanName(settings.Name); err != nil {
		return BadRequest("name: %v", err)
	}
	if max(len(settings.Project), len(settings.Sprint), len(settings.Template)) > MaxTextBytes {
		return BadRequest("the project, sprint and template texts may each be up to %d KiB; shorten the longest",
			MaxTextBytes>>10)
	}
	if settings.RefreshHours < 0 || settings.RefreshHours > maxRefreshHours {
		return BadRequest("refresh_hours must be from 1 to %d, or 0 for never", maxRefreshHours)
	}
	for _, revision := range settings.Starter {
		if err := course.CheckRevision(revision); err != nil {
			return BadRequest("starter: %v", err)
		}
	}
	if settings.Sprints, err = cleanSprints(settings.Sprints); err != nil {
		return err
	}
	_, err = inputOf(*settings)
	return err
}

func inputOf(settings store.CourseSettings) (in contrib.Input, err error) {
	in = contrib.Input{
		Project: settings.Project, Sprint: settings.Sprint, Template: settings.Template, Language: settings.Language,
		Starter: settings.Starter, Include: settings.Include, Exclude: settings.Exclude,
		Sprints: settings.Sprints, Weekly: settings.Weekly,
	}
	switch settings.Roles {
	case "":
		in.Roles = contrib.RolesOff
	case "on":
		in.Roles = contrib.RolesOn
	case "seniority":
		in.Roles = contrib.RolesSeniority
	default:
		return in, BadRequest(`roles must be "", "on" or "seniority"`)
	}
	in.Window, err = contrib.ParseWindow(settings.Since, settings.Until, settings.Timezone)
	if err == nil {
		err = in.Check()
	}
	if err != nil {
		// The error names flags. Each setting has its flag's name, without the dashes.
		message := strings.ReplaceAll(" "+err.Error(), " --", " ")[1:]
		return in, &Error{Status: http.StatusBadRequest, Message: message, Capitalize: true}
	}
	return in, nil
}

// SetRoster keeps the earlier roster if the new one cannot be read.
func (s *Service) SetRoster(ctx context.Context, courseID, name string, content []byte) (*roster.Roster, error) {
	parsed, err := roster.Read(name, content)
	if err != nil {
		return nil, BadRequest("%v", err)
	}
	return parsed, s.store.SetRoster(ctx, courseID, store.Roster{Name: name, Content: content})
}

// Roster returns the course's roster and its file's name, or nil if it has none.
func (s *Service) Roster(ctx context.Context, courseID string) (*roster.Roster, string, error) {
	file, err := s.store.Roster(ctx, courseID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	parsed, err := roster.Read(file.Name, file.Content)
	if err != nil {
		return nil, file.Name, BadRequest("%v; upload the roster again", err)
	}
	return parsed, file.Name, nil
}

// RunNow refuses a course without teams, whose report would be empty.
func (s *Service) RunNow(ctx context.Context, courseID string) (store.Run, error) {
	teams, err := s.store.Teams(ctx, courseID)
	if err == nil && len(teams) == 0 {
		err = BadRequest("the course has no teams; add some first")
	}
	if err != nil {
		return store.Run{}, err
	}
	return s.runner.Request(ctx, courseID, store.Manual)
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
				return nil, BadRequest("sprint %q: %s", sprint.Name, strings.TrimPrefix(err.Error(), "--since "))
			}
			*date = day.Since
		}
	}
	sprints, err := course.ArrangeSprints(sprints)
	if err != nil {
		return nil, BadRequest("the sprints were not saved: %v", err)
	}
	return sprints, nil
}

// SetSprints replaces the sprints, both in the store and in c.
func (s *Service) SetSprints(ctx context.Context, c *store.Course, sprints []contrib.Sprint) error {
	settings := c.CourseSettings
	settings.Sprints = sprints
	if err := s.UpdateCourse(ctx, c.ID, &settings); err != nil {
		return err
	}
	c.CourseSettings = settings
	return nil
}

// ImportSprints replaces the sprints with a file's. One to which the file gives no text keeps the one that it had.
func (s *Service) ImportSprints(ctx context.Context, c *store.Course, name string, content []byte) (table.Note, error) {
	sprints, note, err := course.ReadSprints(name, content)
	if err != nil {
		return note, BadRequest("%v", err)
	}
	texts := map[string]string{}
	for _, old := range c.Sprints {
		texts[old.Name] = old.Text
	}
	for i, sprint := range sprints {
		sprints[i].Text = cmp.Or(sprint.Text, texts[sprint.Name])
	}
	return note, s.SetSprints(ctx, c, sprints)
}
