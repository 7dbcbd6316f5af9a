package pages

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strconv"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

const (
	// colours is the number of people who get a colour; the rest are grey.
	colours = 9
	// maxFeatured is the most people in a chart or with a card, on screen. Tables and paper hold all.
	maxFeatured = 24
)

// TeamLinks are the addresses of one team's pages.
type TeamLinks struct {
	Team   string
	Person func(slug string) string
	// Sprint gives those of the pages on a sprint. It is nil where no page is a link.
	Sprint func(slug string) TeamLinks
}

// Options place a team's or a person's page in its document.
type Options struct {
	// Course leads up to the course page. Its URL is empty if there is none; paper shows its Text even so.
	Course Link
	// Extra goes under the heading, or under a person's summary.
	Extra template.HTML
}

// Team renders the pages of one team and its people, as its students see them.
type Team struct {
	*student.Team
	URL string
	// Members take a share, largest first; Others do not.
	Members, Others []*member

	byName   map[string]*member
	repoURLs map[string]string
	bodies   renderedBodies
	// The pages on the whole report have sprints. Those on a sprint have whole and sprint.
	sprints []*sprintPages
	whole   *Team
	sprint  *sprintPages
}

type member struct {
	*student.Person
	Slug, URL, Initials string
	// Colour is a CSS class.
	Colour string
	// OnPaperOnly is true for those after the first maxFeatured.
	OnPaperOnly bool
	// Standing and StandingText say why somebody takes no share, in a word and in full.
	Standing, StandingText string
}

// medium is where a team's page is read. What only one of them shows is left
// out of a page for the other.
type medium struct{ Screen, Paper bool }

var (
	onScreen = medium{Screen: true}
	onPaper  = medium{Paper: true}
	onBoth   = medium{Screen: true, Paper: true}
)

// Highlights are the person's largest claims, one for each feature.
func (m *member) Highlights() []student.Claim {
	var highlights []student.Claim
	for _, claim := range m.Claims {
		if len(highlights) == 5 {
			break
		}
		sameFeature := func(c student.Claim) bool { return c.Feature == claim.Feature }
		if claim.Feature != "" && !slices.ContainsFunc(highlights, sameFeature) {
			highlights = append(highlights, claim)
		}
	}
	return highlights
}

// NewTeam prepares a team's pages.
func NewTeam(team *student.Team, links TeamLinks) *Team {
	t := &Team{Team: team, URL: links.Team, byName: map[string]*member{}, repoURLs: map[string]string{}}
	for _, repo := range team.Repos {
		t.repoURLs[repo.Name] = repo.URL
	}
	for i := range team.Members {
		t.Members = append(t.Members, t.addMember(&team.Members[i]))
		t.Members[i].OnPaperOnly = i >= maxFeatured
	}
	for i := range team.Others {
		m := t.addMember(&team.Others[i])
		m.Standing = "alias"
		m.StandingText = "Seen only in merges or Co-authored-by lines"
		if m.StarterOnly {
			m.Standing = "starter"
			m.StandingText = "Wrote only starter code"
		}
		t.Others = append(t.Others, m)
	}
	for name, slug := range course.Slugs(slices.Collect(maps.Keys(t.byName))) {
		t.byName[name].Slug = slug
		t.byName[name].URL = links.Person(slug)
	}
	// Colours go by name, so that a person keeps theirs from week to week.
	coloured := slices.Clone(t.Members[:min(len(t.Members), colours)])
	slices.SortFunc(coloured, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) })
	for i, m := range coloured {
		m.Colour = "c" + strconv.Itoa(i+1)
	}
	t.addSprints(links)
	return t
}

func (t *Team) addMember(person *student.Person) *member {
	m := &member{Person: person, Initials: initials(person.Name), Colour: "c0"}
	t.byName[person.Name] = m
	return m
}

// PersonAt returns the name of the person whose page has that slug.
func (t *Team) PersonAt(slug string) (name string, found bool) {
	for _, m := range t.byName {
		if m.Slug == slug {
			return m.Name, true
		}
	}
	return "", false
}

// Page renders the team's page.
func (t *Team) Page(options Options) template.HTML {
	return t.page(options, onBoth, instructorNotes{})
}

func (t *Team) page(options Options, on medium, added instructorNotes) template.HTML {
	page := t.newTeamPage(on)
	page.Options = options
	page.Notes = added
	return render("team", page)
}

func (t *Team) window() string { return windowText(t.SprintName(), t.Since, t.Until, t.Timezone) }

type teamPage struct {
	*Team
	Options
	On       medium
	Notes    instructorNotes
	Window   string
	Tabs     sprintTabs
	Sprints  *sprintTable
	Featured []*member
	// Shortened is true if the screen shows only the first of Featured.
	Shortened  bool
	Balance    float64
	HasBalance bool
	Activity   activityChart
	Map        ownerMap
	Features   []featureRow
	Weekly     []weekRow
	Files      []fileRow
	Exclusions []exclusionRow
}

type featureRow struct {
	student.Feature
	Parts []part
	// Length is its size as a fraction of the largest feature's.
	Length float64
}

// part is one person's part of something.
type part struct {
	*member
	Lines, Part float64
}

type weekRow struct {
	student.WeekReport
	People []weekPerson
	Lines  float64
}

type weekPerson struct {
	student.WeekPerson
	Colour string
}

type fileRow struct {
	student.File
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

func (t *Team) newTeamPage(on medium) teamPage {
	writers := t.writers()
	page := teamPage{Team: t, Window: t.window(), Map: t.ownerMap(writers), Exclusions: t.exclusions()}
	page.On, page.Featured, page.Shortened = on, t.Members, len(t.Members) > maxFeatured
	if page.Shortened && !on.Paper {
		page.Featured = t.Members[:maxFeatured]
	}
	page.Tabs = t.tabs(func(other *Team) string { return other.URL })
	page.Sprints = t.sprintTable(t.Members)
	credited := make([]float64, len(t.Members))
	for i, m := range t.Members {
		credited[i] = m.CreditedLines
	}
	page.Balance, page.HasBalance = course.BalanceOf(credited)
	page.Activity = newActivityChart(t.Team, page.Featured)
	for _, feature := range t.Features {
		row := featureRow{Feature: feature, Length: ratio(feature.Lines, t.Features[0].Lines)}
		for _, person := range feature.People[:min(len(feature.People), colours)] {
			if m := t.byName[person.Name]; m != nil {
				row.Parts = append(row.Parts, part{member: m, Lines: person.Lines, Part: ratio(person.Lines, feature.Lines)})
			}
		}
		page.Features = append(page.Features, row)
	}
	for _, week := range slices.Backward(t.Weekly) {
		row := weekRow{WeekReport: week}
		for _, person := range week.People {
			colour := "c0"
			if m := t.byName[person.Name]; m != nil {
				colour = m.Colour
			}
			row.People = append(row.People, weekPerson{person, colour})
			row.Lines += person.CreditedLines
		}
		page.Weekly = append(page.Weekly, row)
	}
	for _, file := range t.Files {
		row := fileRow{File: file, Label: t.label(file.Repo, file.Path)}
		if parts := writers[student.Path{Repo: file.Repo, Path: file.Path}]; len(parts) > 0 {
			row.Writer = &parts[0]
		}
		page.Files = append(page.Files, row)
	}
	return page
}

// writers gives each file's surviving code and docs by person, largest first.
// It is not lines_owned, which would hand a file to whoever scaffolded or
// reformatted it.
func (t *Team) writers() map[student.Path][]part {
	writers := map[student.Path][]part{}
	for _, m := range t.Members {
		for _, file := range m.Files {
			if lines := file.CreditedLines + file.DocsLines; lines > 0 {
				path := student.Path{Repo: file.Repo, Path: file.Path}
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
	slices.SortFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Name, b.Name))
	})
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
	slices.SortStableFunc(excluded, func(a, b student.Excluded) int { return cmp.Compare(b.Lines, a.Lines) })
	var rows []exclusionRow
	for _, file := range excluded {
		reason := contrib.Explain(file.Reason)
		i := slices.IndexFunc(rows, func(row exclusionRow) bool { return row.Reason == reason })
		if i < 0 {
			i = len(rows)
			rows = append(rows, exclusionRow{Reason: reason})
		}
		rows[i].Files++
		rows[i].Lines += file.Lines
		if len(rows[i].Examples) < 3 {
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
