package pages

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
)

const (
	// colours is the number of people who get a colour; the rest are grey.
	colours = 9
	// maxFeatured is the most people in a chart or with a card. Tables hold all.
	maxFeatured = 24
)

// TeamLinks are the addresses of one team's pages.
type TeamLinks struct {
	Team   string
	Person func(slug string) string
}

// Options place a team's or a person's page in its document.
type Options struct {
	// Instructor adds the flags and the likely matches of identities, which
	// may name students of other teams.
	Instructor bool
	// Course leads up to the course page. Its URL is empty if there is none.
	Course Link
	// Extra goes under the heading, or under a person's summary.
	Extra template.HTML
}

// Team renders the pages of one team and its people. What all readers see
// alike is rendered once. It is not safe for concurrent use.
type Team struct {
	*course.TeamReport
	URL string
	// Members take a share, largest first; Others do not.
	Members, Others []*member
	Lines           float64
	Commits         int

	byName       map[string]*member
	repoURLs     map[string]string
	concerns     []course.Concern
	shares, body template.HTML
}

type member struct {
	*contrib.Person
	Slug, URL, Initials string
	// Colour is a CSS class.
	Colour string
	// Flags adds the course's flags to the person's own.
	Flags []contrib.Flag

	body template.HTML
}

// StandingText explains a standing other than the usual one.
func (m *member) StandingText() string { return standingText(m.Person) }

// Highlights are the person's largest claims, one for each feature.
func (m *member) Highlights() []contrib.Claim {
	var highlights []contrib.Claim
	for _, claim := range m.Claims {
		if len(highlights) < 5 && claim.Feature != "" && !slices.ContainsFunc(highlights, func(c contrib.Claim) bool { return c.Feature == claim.Feature }) {
			highlights = append(highlights, claim)
		}
	}
	return highlights
}

// PersonSlugs gives each of the team's people the slug that their page goes by.
func PersonSlugs(team *course.TeamReport) map[string]string {
	names := make([]string, len(team.People))
	for i, p := range team.People {
		names[i] = p.Name
	}
	return course.Slugs(names)
}

// NewTeam prepares a team's pages.
func NewTeam(report *course.TeamReport, links TeamLinks) *Team {
	t := &Team{TeamReport: report, URL: links.Team, byName: map[string]*member{}, repoURLs: map[string]string{}, concerns: report.Concerns()}
	for _, repo := range report.Repos {
		t.repoURLs[repo.Name] = repo.URL
	}
	slugs := PersonSlugs(report)
	for i := range report.People {
		p := &report.People[i]
		m := &member{Person: p, Slug: slugs[p.Name], URL: links.Person(slugs[p.Name]), Initials: initials(p.Name), Colour: "c0"}
		if t.byName[p.Name] = m; !course.TakesShare(p) {
			t.Others = append(t.Others, m)
		}
	}
	for _, p := range course.Members(&report.Team) {
		t.Members, t.Lines, t.Commits = append(t.Members, t.byName[p.Name]), t.Lines+p.CreditedLines, t.Commits+p.Commits
	}
	for _, concern := range t.concerns {
		t.byName[concern.Person].Flags = concern.Flags
	}
	// Colours go by name, so that a person keeps theirs from week to week.
	coloured := slices.Clone(t.Members[:min(len(t.Members), colours)])
	slices.SortFunc(coloured, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) })
	for i, m := range coloured {
		m.Colour = "c" + strconv.Itoa(i+1)
	}
	return t
}

// Page renders the team's page.
func (t *Team) Page(options Options) template.HTML {
	if t.body == "" {
		body := t.newBody()
		t.shares, t.body = render("team-shares", body), render("team-body", body)
	}
	page := struct {
		*Team
		Options
		Window       string
		Concerns     []concernRow
		Shares, Body template.HTML
	}{Team: t, Options: options, Window: windowText(&t.Team), Shares: t.shares, Body: t.body}
	for _, concern := range t.concerns {
		concern.Team = ""
		page.Concerns = append(page.Concerns, concernRow{Concern: concern, PersonURL: t.byName[concern.Person].URL})
	}
	return render("team", page)
}

type teamBody struct {
	*Team
	Featured   []*member
	Balance    float64
	HasBalance bool
	Activity   activityChart
	Map        ownerMap
	Features   []featureRow
	Rewrites   []rewriteRow
	Weekly     []weekRow
	Files      []fileRow
	Exclusions []exclusionRow
}

type featureRow struct {
	contrib.Feature
	Parts []part
	// Length is its size beside the largest feature's.
	Length float64
}

// part is one person's part of something.
type part struct {
	*member
	Lines, Part float64
}

type rewriteRow struct {
	contrib.Rewrite
	Link Link
}

type weekRow struct {
	course.WeekReport
	People []weekPerson
	Lines  float64
}

type weekPerson struct {
	course.WeekPerson
	Colour string
}

type fileRow struct {
	contrib.File
	Label string
	// Writer has the most surviving work in it; it is nil if nobody has any.
	Writer *part
}

type exclusionRow struct {
	Reason       string
	Files, Lines int
	// Examples holds the largest few of the files.
	Examples []string
}

func (t *Team) newBody() teamBody {
	writers := t.writers()
	body := teamBody{Team: t, Featured: t.Members[:min(len(t.Members), maxFeatured)], Map: t.ownerMap(writers), Exclusions: t.exclusions()}
	body.Balance, body.HasBalance = course.Balance(&t.Team)
	body.Activity = newActivityChart(t.Weeks, body.Featured)
	for _, feature := range t.Features {
		row := featureRow{Feature: feature, Length: ratio(feature.Lines, t.Features[0].Lines)}
		for _, person := range feature.People[:min(len(feature.People), colours)] {
			if m := t.byName[person.Name]; m != nil {
				row.Parts = append(row.Parts, part{member: m, Lines: person.Lines, Part: ratio(person.Lines, feature.Lines)})
			}
		}
		body.Features = append(body.Features, row)
	}
	for _, rewrite := range t.Rewrites {
		body.Rewrites = append(body.Rewrites, rewriteRow{rewrite, t.commitLink(rewrite.Repo, rewrite.Commit)})
	}
	for _, week := range slices.Backward(t.Weekly) {
		row := weekRow{WeekReport: week}
		for _, person := range week.People {
			colour := "c0"
			if m := t.byName[person.Name]; m != nil {
				colour = m.Colour
			}
			row.People, row.Lines = append(row.People, weekPerson{person, colour}), row.Lines+person.CreditedLines
		}
		body.Weekly = append(body.Weekly, row)
	}
	for _, file := range t.Files {
		row := fileRow{File: file, Label: t.label(file.Repo, file.Path)}
		if parts := writers[contrib.Path{Repo: file.Repo, Path: file.Path}]; len(parts) > 0 {
			row.Writer = &parts[0]
		}
		body.Files = append(body.Files, row)
	}
	return body
}

// writers gives each file's surviving code and docs by person, largest first.
// It is not lines_owned, which would hand a file to whoever scaffolded or
// reformatted it.
func (t *Team) writers() map[contrib.Path][]part {
	writers := map[contrib.Path][]part{}
	for _, m := range t.Members {
		for _, file := range m.Files {
			if lines := file.CreditedLines + file.DocsLines; lines > 0 {
				path := contrib.Path{Repo: file.Repo, Path: file.Path}
				writers[path] = append(writers[path], part{member: m, Lines: lines})
			}
		}
	}
	for _, parts := range writers {
		rank(parts)
	}
	return writers
}

// rank sorts parts, largest first, sets each Part, and returns their lines.
func rank(parts []part) (total float64) {
	slices.SortFunc(parts, func(a, b part) int { return cmp.Or(cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Name, b.Name)) })
	for _, p := range parts {
		total += p.Lines
	}
	for i := range parts {
		parts[i].Part = ratio(parts[i].Lines, total)
	}
	return total
}

// exclusions groups the excluded files by reason: a committed node_modules
// holds too many to list.
func (t *Team) exclusions() []exclusionRow {
	excluded := slices.Clone(t.Excluded)
	slices.SortStableFunc(excluded, func(a, b contrib.Excluded) int { return cmp.Compare(b.Lines, a.Lines) })
	var rows []exclusionRow
	for _, file := range excluded {
		reason := contrib.Explain(file.Reason)
		i := slices.IndexFunc(rows, func(row exclusionRow) bool { return row.Reason == reason })
		if i < 0 {
			i, rows = len(rows), append(rows, exclusionRow{Reason: reason})
		}
		if rows[i].Files, rows[i].Lines = rows[i].Files+1, rows[i].Lines+file.Lines; len(rows[i].Examples) < 3 {
			rows[i].Examples = append(rows[i].Examples, t.label(file.Repo, file.Path))
		}
	}
	return rows
}

// label names a file, with its repository if the team has several.
func (t *Team) label(repo, path string) string {
	if len(t.Repos) > 1 {
		return repo + "/" + path
	}
	return path
}

func (t *Team) commitLink(repo, commit string) Link {
	link := Link{Text: commit[:min(len(commit), 7)]}
	if page := t.repoURLs[repo]; page != "" {
		link.URL = page + "/commit/" + commit
	}
	return link
}
