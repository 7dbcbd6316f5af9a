package contrib

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/text"
)

// The limits of sprints. Each adds a report to every team's.
const (
	MaxSprints         = 60
	MaxSprintNameChars = 80
	MaxSprintTextChars = 20_000
)

// Sprint is a named period with a report of its own.
type Sprint struct {
	Name string `json:"name"`
	// Since and Until are both included. An empty one leaves that end open.
	Since string `json:"since"`
	Until string `json:"until"`
	// Text says what the sprint was for. Students see it, and a model gets it in place of Input.Sprint.
	Text string `json:"text"`
}

// Check refuses a sprint that is wrong by itself.
func (s Sprint) Check() error {
	switch {
	case strings.TrimSpace(s.Name) == "":
		return errors.New("a sprint has no name; give it one")
	case utf8.RuneCountInString(s.Name) > MaxSprintNameChars:
		return fmt.Errorf("the sprint name %q is longer than %d characters; put the rest in its text",
			text.Shorten(s.Name, 40), MaxSprintNameChars)
	case utf8.RuneCountInString(s.Text) > MaxSprintTextChars:
		return fmt.Errorf("the text of sprint %q is longer than %s; shorten it",
			s.Name, text.Count(MaxSprintTextChars, "character"))
	case s.Since == "" && s.Until == "":
		return fmt.Errorf("sprint %q has no dates; give its first day, its last day or both", s.Name)
	case s.window().IsEmpty():
		return fmt.Errorf("sprint %q starts on %s, after it ends on %s; correct the dates", s.Name, s.Since, s.Until)
	}
	return s.window().check()
}

func (s Sprint) window() Window {
	return Window{Since: s.Since, Until: s.Until}
}

// CheckSprints refuses sprints that share a name or a day, since their reports would not add up.
func CheckSprints(sprints []Sprint) error {
	if len(sprints) > MaxSprints {
		return fmt.Errorf("there are %s, and at most %d are allowed; join some",
			text.Count(len(sprints), "sprint"), MaxSprints)
	}
	for i, sprint := range sprints {
		if err := sprint.Check(); err != nil {
			return err
		}
		for _, other := range sprints[:i] {
			if strings.EqualFold(other.Name, sprint.Name) {
				return fmt.Errorf("two sprints are named %q; rename one", sprint.Name)
			}
			if both := other.window().Narrowed(sprint.Since, sprint.Until); !both.IsEmpty() {
				return fmt.Errorf("the sprints %q and %q both hold %s; a sprint includes its first and last day, "+
					"so end one before the other starts", other.Name, sprint.Name, cmp.Or(both.Since, both.Until))
			}
		}
	}
	return nil
}
