package pages

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

// Outputs returns all the files of contrib --output-dir by name.
func Outputs(report *course.Report, title string) (map[string][]byte, error) {
	return CachedOutputs(report, title, nil)
}

// CachedOutputs is Outputs, but keeps each team's pages in a store, which may be nil.
func CachedOutputs(report *course.Report, title string, store *cache.Store) (map[string][]byte, error) {
	var tables map[string][]byte
	var group errgroup.Group
	group.Go(func() (err error) {
		tables, err = report.Outputs()
		return err
	})
	files, err := staticFiles(report, title, store)
	if err := errors.Join(err, group.Wait()); err != nil {
		return nil, err
	}
	maps.Copy(files, tables)
	return files, nil
}

// Static renders a report as files that open from disk: index.html, with every
// page, and for each team teams/NAME.html, which is for its students and holds
// nothing of another team's. A report on one team opens at that team.
func Static(report *course.Report, title string) (map[string][]byte, error) {
	return staticFiles(report, title, nil)
}

func staticFiles(report *course.Report, title string, store *cache.Store) (map[string][]byte, error) {
	names := make([]string, len(report.Teams))
	for i, team := range report.Teams {
		names[i] = team.Name
	}
	slugs := course.Slugs(names)
	alone := report.OneTeam()
	rendered := make([]teamPages, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			rendered[i], err = staticTeam{&report.Teams[i], title, slugs[name], alone}.renderCached(store)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	files := map[string][]byte{}
	index := Frame{Title: title, Home: "#"}
	if alone {
		index.Title = names[0]
	} else {
		index.Body = courseViews(report, title, slugs)
	}
	for i, name := range names {
		index.Body = append(index.Body, rendered[i].views...)
		files[course.TeamPage(slugs[name])] = rendered[i].file
	}
	var err error
	files["index.html"], err = index.bytes()
	return files, err
}

func courseViews(report *course.Report, title string, slugs map[string]string) []template.HTML {
	options := CourseOptions{Title: title, SprintURL: staticCourseURL}
	options.Links = func(team string) TeamLinks { return staticLinks("", slugs[team]) }
	views := view("", title, true, Course(report, options))
	for _, sprint := range report.Sprints() {
		options.Sprint = sprint.Name
		id := staticCourseURL(course.SprintSlug(sprint.Name))[1:]
		views = append(views, view(id, sprint.Name+" · "+title, false, Course(report, options))...)
	}
	return views
}

// allViews renders the pages on the whole report and on each sprint. A team that is alone has no course page.
func (t *InstructorTeam) allViews(title string, alone bool) []template.HTML {
	options := func(sprint string) Options {
		if alone {
			return Options{Course: Link{Text: title}}
		}
		return Options{Course: Link{Text: title, URL: staticCourseURL(sprint)}}
	}
	views := t.team.views(t, options(""), alone)
	for _, sprint := range t.team.sprints {
		views = append(views, sprint.pages.views(t.InSprint(sprint.slug), options(sprint.slug), false)...)
	}
	return views
}

// TeamFile renders the file that Static makes for one team's students. title is the course's.
func TeamFile(team *student.Team, title string) ([]byte, error) {
	return NewTeam(team, staticLinks("", course.Slug(team.Name))).studentFile(title)
}

func (t *Team) studentFile(title string) ([]byte, error) {
	options := Options{Course: Link{Text: title}}
	views := t.views(t, options, true)
	for _, sprint := range t.sprints {
		views = append(views, sprint.pages.views(sprint.pages, options, false)...)
	}
	return Frame{Title: t.Name, Home: "#", Body: views}.bytes()
}

// staticLinks are fragments. The style sheet shows the view that is the
// :target, so the files work without their script too. sprint may be empty.
func staticLinks(sprint, team string) TeamLinks {
	page := "#team/" + team
	if sprint != "" {
		page = staticCourseURL(sprint) + "/team/" + team
	}
	return TeamLinks{
		Team:   page,
		Person: func(slug string) string { return page + "/" + slug },
		Sprint: func(slug string) TeamLinks { return staticLinks(slug, team) },
	}
}

func staticCourseURL(sprint string) string {
	if sprint == "" {
		return "#"
	}
	return "#sprint/" + sprint
}

// renderer is a Team or an InstructorTeam.
type renderer interface {
	Page(Options) template.HTML
	PersonPage(name string, options Options) template.HTML
}

// views renders the team's page and its people's. home is shown when no other is asked for.
func (t *Team) views(pages renderer, options Options, home bool) []template.HTML {
	views := view(t.URL[1:], t.Name, home, pages.Page(options))
	for _, m := range slices.Concat(t.Members, t.Others) {
		views = append(views, view(m.URL[1:], m.Name+" · "+t.Name, false, pages.PersonPage(m.Name, options))...)
	}
	return views
}

func view(id, title string, home bool, page template.HTML) []template.HTML {
	open := render("view", struct {
		ID, Title string
		Home      bool
	}{cmp.Or(id, "course"), title, home})
	if home {
		return []template.HTML{open, page, "</div>\n"}
	}
	// With scripts on, a browser takes this for plain text, and builds only the
	// pages that are visited. A large course opens several times sooner.
	return []template.HTML{open, "<noscript>", page, "</noscript></div>\n"}
}

func (f Frame) bytes() ([]byte, error) {
	size := len(baseStyle) + len(reportStyle) + len(script) + 4096
	for _, part := range f.Body {
		size += len(part)
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	err := f.Write(out)
	return out.Bytes(), err
}
