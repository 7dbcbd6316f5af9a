package contrib

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/llm"
)

// MaxTextBytes is the size of the largest project, sprint or template text.
const MaxTextBytes = 1 << 20

// Input is one team, and how to report on it.
type Input struct {
	// Name defaults to the names of the repositories.
	Name  string
	Repos []Source
	// Roster may be nil.
	Roster *roster.Roster
	Merges []Merge
	// Corrections may hold those of other teams too.
	Corrections []correction.Correction
	Window      Window
	// Sprints, and each week if Weekly is set, get a report of their own.
	Sprints []Sprint
	Weekly  bool
	// Lines, if set, is the path of a file to list by writer.
	Lines string
	// Project, Sprint, Template and Language shape what package narrate has the model write.
	Project, Sprint, Template string
	Language                  string
	Roles                     Roles
	// Branches holds those whose work is delivered. The first that a repository has overrules its default branch.
	Branches []string
	// Starter holds revisions, each of which must be in at least one repository.
	Starter          []string
	Include, Exclude []string
	// Handouts comes from handout.Find, and may be empty.
	Handouts filefilter.Handouts
	// Opened comes from the Holdings of the same Input, and may be nil.
	Opened *Opened
	// Cache may be nil.
	Cache *cache.Store
	// Model may be nil. Only package narrate asks it; with one, Analyze keeps the evidence for that.
	Model *llm.Client
}

// Source is a repository on this machine.
type Source struct {
	Dir string
	// Name defaults to the folder's, and URL to that of the remote called origin.
	Name, URL string
}

// Roles says whether people are given roles.
type Roles string

// The values of Roles.
const (
	RolesOff       Roles = ""
	RolesOn        Roles = "on"
	RolesSeniority Roles = "seniority"
)

// Check refuses options that no repository could make right.
func (in Input) Check() error {
	if err := in.Filter().Check(); err != nil {
		return err
	}
	if err := in.Window.check(); err != nil {
		return err
	}
	if err := CheckSprints(in.Sprints); err != nil {
		return err
	}
	for _, c := range in.Corrections {
		if err := c.Check(); err != nil {
			return c.Errorf("%v", err)
		}
	}
	if in.Roles != RolesOff && in.Roles != RolesOn && in.Roles != RolesSeniority {
		return fmt.Errorf("roles cannot be %q; use on or seniority", in.Roles)
	}
	if utf8.RuneCountInString(in.Language) > 40 || strings.ContainsAny(in.Language, "\n<>") {
		return errors.New("the language must be a short name, such as Portuguese or pt-BR")
	}
	return cmp.Or(checkText("project", in.Project), checkText("sprint", in.Sprint), checkText("template", in.Template))
}

func checkText(name, content string) error {
	if len(content) > MaxTextBytes || strings.ContainsRune(content, 0) || strings.HasPrefix(content, "%PDF-") {
		return fmt.Errorf("the %s must be plain text or Markdown of at most 1 MiB; "+
			"export a Word or PDF file as text first", name)
	}
	return nil
}

func (in Input) Filter() filefilter.Filter {
	return filefilter.Filter{Include: in.Include, Exclude: in.Exclude, Handouts: in.Handouts}
}

// ForRepo returns the input with the files that corrections include in one repository.
func (in Input) ForRepo(repo string) Input {
	for _, c := range in.Corrections {
		if c.Include && c.IsFor(in.Name) && c.IsIn(repo) {
			in.Include = slices.Concat(in.Include, c.Globs())
		}
	}
	return in
}

// Merge records the instructor's decision that two people of a report are one. It
// goes by their identities in git, so it holds whatever a roster calls them.
type Merge struct {
	// Identities holds those of both, starting with the person who is merged into.
	Identities []Signature
	// Name, ID and Emails are that person's.
	Name, ID string
	Emails   []string
	// RosterOnly says that they have no identity, and must be found on the roster.
	RosterOnly bool
}

// Signature is a name and an address, as a commit gives them.
type Signature struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}
