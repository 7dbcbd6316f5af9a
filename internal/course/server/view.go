package server

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
)

//go:embed templates/*.html
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(pages.Functions()).Funcs(template.FuncMap{
		"lineByLine": func(values []string) string { return strings.Join(values, "\n") },
		"has":        slices.Contains[[]string], "nonce": store.NewSecret,
		"part": func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) },
	}).ParseFS(templateFiles, "templates/*.html"))
})

// view is what every template is given; Data is the page's own.
type view[T any] struct {
	Data T
	req  *request
}

func (v view[T]) Course() store.Course { return v.req.course }
func (v view[T]) Base() string         { return v.req.coursePath() }
func (v view[T]) FormToken() string    { return v.req.csrfToken() }
func (v view[T]) IsInstructor() bool   { return v.req.staff.IsInstructor() }
func (v view[T]) StaffName() string    { return v.req.staff.Name }
func (v view[T]) MainForm() string     { return v.req.mainForm }

// With gives the correction form, which two pages have, a view of its own.
func (v view[T]) With(form *correctionForm) view[*correctionForm] {
	return view[*correctionForm]{form, v.req}
}

// Ticked reports whether a rejected form had that checkbox ticked.
func (v view[T]) Ticked(field, value string) bool {
	return v.req.rejection != nil && slices.Contains(v.req.r.PostForm[field], value)
}

// Unsaved returns what was written in a form that cannot be shown again, so that it is not lost.
func (v view[T]) Unsaved() (texts []string) {
	for _, field := range []string{"about", "note", "reply", "reason"} {
		if v.req.r.PostForm.Get(field) != "" {
			texts = append(texts, v.req.field(field))
		}
	}
	return texts
}

// Typed returns the field's value in a rejected form, and otherwise the saved value.
func (v view[T]) Typed(field, saved string) string {
	if v.req.rejection != nil && v.req.r.PostForm.Has(field) {
		return v.req.field(field)
	}
	return saved
}

// Refused says why the form was refused, or is empty.
func (v view[T]) Refused() string {
	if v.req.rejection == nil {
		return ""
	}
	return v.req.rejection.Sentence()
}

// Done confirms what the form that led here did.
func (v view[T]) Done() string {
	return map[string]string{
		"settings":   "Saved. The settings apply from the next run.",
		"sprints":    "Saved. Run the course to see the sprints in its report.",
		"secret":     "The webhook has a new secret. The old one no longer works.",
		"teams":      "Saved. Run the course to see the teams in its report.",
		"removed":    "Removed. This applies from the next run.",
		"roster":     "The roster is saved. It applies from the next run.",
		"link":       "There is a new link. The old one no longer works.",
		"revoked":    "The link no longer works.",
		"answer":     "Your instructor has your answer. Come back to this link for the reply.",
		"reply":      "The student will see your reply on their page.",
		"correction": "The correction is saved. It is in the report once the run that follows it has ended.",
		"undone":     "The correction is undone. The report is being brought up to date.",
		"stopped":    "The run is stopped. Its figures are final. Run again for what the model has not worded.",
		"saved":      "Saved.",
		"token":      "The token no longer works.",
		"merge":      "Saved. The report is being brought up to date.",
	}[v.req.r.URL.Query().Get("done")]
}

// When formats a time in the course's time zone.
func (v view[T]) When(t time.Time) string { return v.req.when(t) }

func (req *request) when(t time.Time) string {
	if zone, err := time.LoadLocation(req.course.Timezone); err == nil {
		t = t.In(zone)
	}
	return t.Format("2 Jan 2006, 15:04 MST")
}

// Tabs lead to the parts of the course.
func (v view[T]) Tabs() []pages.Link {
	tabs := []pages.Link{{Text: "Report"}, {Text: "Teams", URL: "/teams"}, {Text: "Answers", URL: "/answers"},
		{Text: "Sprints", URL: "/sprints"}, {Text: "History", URL: "/runs"}, {Text: "Settings", URL: "/settings"}}
	rest := strings.TrimPrefix(v.req.r.URL.Path, v.Base())
	for i, tab := range tabs {
		tabs[i].URL = v.Base() + tab.URL
		tabs[i].Current = tab.URL != "" && strings.HasPrefix(rest, tab.URL)
	}
	if rest == "" || v.req.r.PathValue("reported") != "" {
		tabs[0].Current = true
		tabs[1].Current = false
	}
	if v.req.r.PathValue("answer") != "" {
		tabs[0].Current = false
		tabs[2].Current = true
	}
	return tabs
}

func (req *request) coursePath() string { return "/courses/" + req.course.ID }
func (req *request) teamPath() string   { return req.coursePath() + "/teams/" + req.team.ID }

// renderHTML renders one template. It panics on failure, which can only be a bug in the template.
func renderHTML[T any](req *request, name string, data T) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, view[T]{data, req}); err != nil {
		panic(err)
	}
	return template.HTML(out.String())
}

// show answers with the page that one template makes.
func show[T any](req *request, title, name string, data T) error {
	return req.page(pages.Frame{Title: title, NoReport: true}, renderHTML(req, name, data))
}

// showReport answers with one of a report's pages.
func (req *request) showReport(title string, body template.HTML) error {
	return req.page(pages.Frame{Title: title}, body)
}

// page gives an instructor's page its top bar and, within a course, its tabs.
func (req *request) page(frame pages.Frame, body template.HTML) error {
	frame.Body = []template.HTML{body}
	if req.session != "" {
		frame.Home = "/"
		frame.Bar = renderHTML(req, "bar", "")
	}
	if req.session != "" && req.course.ID != "" {
		frame.Body = []template.HTML{renderHTML(req, "tabs", ""), body}
	}
	var out bytes.Buffer
	if err := frame.Write(&out); err != nil {
		return err
	}
	status := http.StatusOK
	if req.rejection != nil {
		status = req.rejection.Status
	}
	return req.write(status, "text/html; charset=utf-8", out.Bytes())
}

func (s *Server) errorPage(req *request, p *action.Error) error {
	req.rejection = p
	return show(req, http.StatusText(p.Status), "error", http.StatusText(p.Status))
}
