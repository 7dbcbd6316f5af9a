package course

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
)

// Report is contrib's report, for one team or a whole course. The server stores
// it, so fields may be added but never changed.
type Report struct {
	report.Header
	Model  *llm.Usage `json:"model"`
	Notice string     `json:"notice"`
	// Teams holds those that could be read, and Failed the others.
	Teams  []TeamReport `json:"teams"`
	Failed []Failure    `json:"failed_teams"`
	// Absent holds those on the roster who are in no team's report.
	Absent []Absentee   `json:"absent"`
	Shared []SharedRepo `json:"shared_repos"`
	// BadCorrections holds an error for each correction that could not be applied. The omissions say the same.
	BadCorrections []error `json:"-"`
	// HasPages says that each team's page was written too.
	HasPages bool `json:"-"`
}

// TeamReport is everything about one team, and nothing about another.
type TeamReport struct {
	contrib.Team
	// Complete and Omissions are this team's part of the report's.
	Complete  bool              `json:"complete"`
	Omissions []report.Omission `json:"omissions"`
	// OnlyUnworded is true if the team is incomplete for nothing but the model's wording.
	OnlyUnworded bool `json:"only_unworded,omitzero"`
	// Weekly is empty unless it was asked for.
	Weekly []WeekReport `json:"weekly"`
	// Sprints is left out unless there are some.
	Sprints []SprintReport `json:"sprints,omitempty"`
}

// Failure is a team of which nothing could be read.
type Failure struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Absentee is somebody on the roster whom no team's report lists.
type Absentee struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	// Team is one that could not be read, if TeamFailed. Otherwise it is what
	// the roster gives, which is empty or names no team of the course.
	Team       string `json:"team"`
	TeamFailed bool   `json:"team_failed"`
}

// fail records something that leaves the team's report incomplete.
func (t *TeamReport) fail(subject, reason string) {
	t.Complete, t.OnlyUnworded = false, false
	t.Omissions = append(t.Omissions, report.Omission{Subject: subject, Reason: reason})
}

// Brief returns the team without its files, claims and prose: all that the
// course page needs, at a small part of the size.
func (t TeamReport) Brief() TeamReport {
	t.Features = nil
	t.Files = nil
	t.Excluded = nil
	t.Weekly = nil
	t.Summary = ""
	t.People = briefPeople(t.People)
	t.Sprints = slices.Clone(t.Sprints)
	for i := range t.Sprints {
		sprint := &t.Sprints[i]
		sprint.People, sprint.Features, sprint.Summary = briefPeople(sprint.People), nil, ""
	}
	return t
}

func briefPeople(people []contrib.Person) []contrib.Person {
	people = slices.Clone(people)
	for i := range people {
		p := &people[i]
		p.Claims = nil
		p.Files = nil
		p.NotCounted = nil
		p.Ledger = nil
		p.ByFolder = nil
		p.Summary = ""
	}
	return people
}

// Person returns the person of that name, or nil.
func (t *TeamReport) Person(name string) *contrib.Person {
	if i := slices.IndexFunc(t.People, func(p contrib.Person) bool { return p.Name == name }); i >= 0 {
		return &t.People[i]
	}
	return nil
}

// omissions returns the team's omissions, worded for a report on many teams.
func (t *TeamReport) omissions(many bool) []report.Omission {
	omissions := slices.Clone(t.Omissions)
	for i, omission := range omissions {
		if many && omission.Subject != t.Name && !strings.HasPrefix(omission.Subject, t.Name+": ") {
			omissions[i].Subject = t.Name + ": " + omission.Subject
		}
	}
	return omissions
}

// absentees finds the students whom a per-team view would lose: those whose team
// could not be read, and those with no commit whose team the roster lacks or misspells.
func absentees(class *roster.Roster, r *Report) []Absentee {
	failed := map[string]string{}
	read := map[string]bool{}
	listed := map[string]bool{}
	for _, failure := range r.Failed {
		failed[identity.NameKey(failure.Name)] = failure.Name
	}
	for _, team := range r.Teams {
		read[identity.NameKey(team.Name)] = true
		for _, person := range team.People {
			if person.Listing != contrib.NotListed {
				listed[personKey(&person)] = true
			}
		}
	}
	var absent []Absentee
	for _, entry := range class.Persons() {
		team := identity.NameKey(entry.Team)
		found := listed["id "+entry.ID] || entry.ID == "" && listed["name "+entry.Name]
		name, teamFailed := failed[team]
		switch {
		case entry.Staff:
		case teamFailed && team != "":
			absent = append(absent, Absentee{Name: entry.Name, ID: entry.ID, Team: name, TeamFailed: true})
		case !found && !read[team]:
			absent = append(absent, Absentee{Name: entry.Name, ID: entry.ID, Team: entry.Team})
		}
	}
	slices.SortStableFunc(absent, func(a, b Absentee) int { return CompareNames(a.Name, b.Name) })
	return absent
}

// personKey tells one of the roster's people in any team's report.
func personKey(p *contrib.Person) string {
	if p.ID != "" {
		return "id " + p.ID
	}
	// A team tells namesakes apart by an address after the name.
	name, _, _ := strings.Cut(p.Name, " (")
	if !strings.Contains(p.Name[len(name):], "@") {
		name = p.Name
	}
	return "name " + name
}

// HeadCount counts the course's people, each once: in however many teams they
// appear, and whether or not their team could be read.
func (r *Report) HeadCount() int {
	count := len(r.Absent)
	seen := seenPeople{}
	for _, absentee := range r.Absent {
		seen[personKey(&contrib.Person{Name: absentee.Name, ID: absentee.ID})] = true
	}
	// Those in their own team come first, since namesakes there are different people.
	var atHome, visitors []*contrib.Person
	for i := range r.Teams {
		for _, p := range r.Teams[i].DistinctPeople() {
			if p.Listing == contrib.ListedInOtherTeam {
				visitors = append(visitors, p)
			} else {
				atHome = append(atHome, p)
			}
		}
	}
	for _, p := range slices.Concat(atHome, visitors) {
		if !seen.has(p) {
			count++
		}
		seen.add(p)
	}
	return count
}

// seenPeople holds the keys of people and of their identities.
type seenPeople map[string]bool

func (s seenPeople) has(p *contrib.Person) bool {
	// Without an id, a name on the roster identifies only somebody who is visiting another team.
	keyIsUnique := p.Listing == contrib.ListedInOtherTeam || p.Listing != contrib.NotListed && p.ID != ""
	if keyIsUnique && s[personKey(p)] {
		return true
	}
	return slices.ContainsFunc(p.Identities, func(id contrib.Identity) bool { return s[identityKey(id)] })
}

func (s seenPeople) add(p *contrib.Person) {
	if p.Listing != contrib.NotListed {
		s[personKey(p)] = true
	}
	for _, id := range p.Identities {
		s[identityKey(id)] = true
	}
}

func identityKey(id contrib.Identity) string {
	return strings.ToLower(id.Name + " " + id.Email)
}
