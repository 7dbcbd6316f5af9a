package server

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode"

	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
)

//go:embed templates/*.html
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(pages.Functions()).Funcs(template.FuncMap{
		"lineByLine": func(values []string) string { return strings.Join(values, "\n") },
		"part":       func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) },
	}).ParseFS(templateFiles, "templates/*.html"))
})

// view is what every template is given; Data is the page's own.
type view[T any] struct {
	Data T
	x    *exchange
}

func (v view[T]) Course() store.Course { return v.x.course }
func (v view[T]) Base() string         { return v.x.coursePath() }
func (v view[T]) FormToken() string    { return v.x.formToken() }

// Typed is what a refused form held in the field, or else saved.
func (v view[T]) Typed(field, saved string) string {
	if v.x.refused != nil && v.x.r.PostForm.Has(field) {
		return v.x.field(field)
	}
	return saved
}

// Refused says why the form was refused, or is empty.
func (v view[T]) Refused() string {
	if v.x.refused == nil {
		return ""
	}
	return v.x.refused.sentence()
}

// Done confirms what the form that led here did.
func (v view[T]) Done() string {
	return map[string]string{
		"settings": "Saved. The settings apply from the next run.",
		"secret":   "The webhook has a new secret. The old one no longer works.",
		"teams":    "Saved. Run the course to see the teams in its report.",
		"removed":  "Removed. This applies from the next run.",
		"roster":   "The roster is saved. It applies from the next run.",
		"link":     "The team has a new link. The old one no longer works.",
		"revoked":  "The team's link no longer works.",
		"merge":    "Saved. The report is being brought up to date.",
	}[v.x.r.URL.Query().Get("done")]
}

// When words a time in the course's zone.
func (v view[T]) When(moment time.Time) string {
	if zone, err := time.LoadLocation(v.x.course.Timezone); err == nil {
		moment = moment.In(zone)
	}
	return moment.Format("2 Jan 2006, 15:04 MST")
}

// Tabs lead to the parts of the course.
func (v view[T]) Tabs() []pages.Link {
	tabs := []pages.Link{{Text: "Report"}, {Text: "Teams", URL: "/teams"}, {Text: "Answers", URL: "/answers"},
		{Text: "History", URL: "/runs"}, {Text: "Settings", URL: "/settings"}}
	rest := strings.TrimPrefix(v.x.r.URL.Path, v.Base())
	for i, tab := range tabs {
		tabs[i].URL = v.Base() + tab.URL
		tabs[i].Current = tab.URL != "" && strings.HasPrefix(rest, tab.URL)
	}
	if rest == "" || v.x.r.PathValue("reported") != "" {
		tabs[0].Current, tabs[1].Current = true, false
	}
	return tabs
}

// sentence dresses the words for a page, leaving a leading path, name or field as it is.
func (p *problem) sentence() string {
	letters := []rune(strings.TrimSuffix(p.message, ".") + ".")
	if first, _, _ := strings.Cut(p.message, " "); p.ownWords && !strings.Contains(first, "_") {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

func (x *exchange) coursePath() string { return "/courses/" + x.course.ID }
func (x *exchange) teamPath() string   { return x.coursePath() + "/teams/" + x.team.ID }

// part renders a piece of a page. Like pages, it takes a failure for a fault in the code.
func part[T any](x *exchange, name string, data T) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, view[T]{data, x}); err != nil {
		panic(err)
	}
	return template.HTML(out.String())
}

// show answers with the page that one template makes.
func show[T any](x *exchange, title, name string, data T) error {
	return x.page(pages.Frame{Title: title, NoReport: true}, part(x, name, data))
}

// showReport answers with one of a report's pages.
func (x *exchange) showReport(title string, body template.HTML) error {
	return x.page(pages.Frame{Title: title}, body)
}

// page gives an instructor's page its top bar and, within a course, its tabs.
func (x *exchange) page(frame pages.Frame, body template.HTML) error {
	frame.Body = []template.HTML{body}
	if x.session != "" {
		frame.Home = "/"
		frame.Bar = part(x, "bar", "")
	}
	if x.session != "" && x.course.ID != "" {
		frame.Body = []template.HTML{part(x, "tabs", ""), body}
	}
	var out bytes.Buffer
	if err := frame.Write(&out); err != nil {
		return err
	}
	status := http.StatusOK
	if x.refused != nil {
		status = x.refused.status
	}
	return x.write(status, "text/html; charset=utf-8", out.Bytes())
}

func (s *Server) errorPage(x *exchange, p *problem) error {
	x.refused = p
	return show(x, http.StatusText(p.status), "error", http.StatusText(p.status))
}
