package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

var errNotFound = action.Errorf(http.StatusNotFound, "there is nothing at this address")

// request holds the state of one HTTP request, and writes its response.
type request struct {
	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context
	// session is the browser's, or empty. staff is whose token or session it is, and is zero for the instructor.
	session string
	staff   store.Staff
	// student is whose own link the request has.
	student store.Student
	// mainForm is the id of the page's form that Run now saves first, if any.
	mainForm string
	// course and team are those that the path names.
	course store.Course
	team   store.Team
	// rejection is set when a form is shown again because its input was rejected.
	rejection *action.Error
}

// serve turns an error from handle into a response.
func (s *Server) serve(limit int64, handle func(*request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		req := &request{w: w, r: r, ctx: r.Context()}
		err := handle(req)
		if err == nil || errors.Is(err, errResponded) || req.ctx.Err() != nil {
			return
		}
		p := s.toHTTPError(req, err)
		if strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/hooks/") {
			_ = writeJSON(req, p.Status, map[string]string{"error": p.Message})
		} else {
			_ = s.errorPage(req, p)
		}
	})
}

func (s *Server) toHTTPError(req *request, err error) *action.Error {
	var p *action.Error
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		message := "what was sent is larger than the limit of " + sizeText(tooLarge.Limit) +
			"; send a smaller file, or less text"
		return &action.Error{Status: http.StatusRequestEntityTooLarge, Message: message, Capitalize: true}
	case errors.As(err, &p):
		return p
	case errors.Is(err, store.ErrNotFound):
		return s.toHTTPError(req, errNotFound)
	}
	// The pattern is logged, since the path may hold a team's link.
	s.config.Log.Error("request failed", "route", req.r.Pattern, "error", err)
	const message = "the server could not do this; its log says why"
	return &action.Error{Status: http.StatusInternalServerError, Message: message, Capitalize: true}
}

func sizeText(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}

// withForm runs post. If that rejects the input, it shows page again with the typed values and the reason.
func withForm(post, page func(*request) error) func(*request) error {
	return func(req *request) error {
		if err := post(req); !errors.As(err, &req.rejection) {
			return err
		}
		return page(req)
	}
}

// loadCourseAndTeam looks up the course and the team that the path names.
// To staff, a course that their token does not open is one that does not exist.
func (s *Server) loadCourseAndTeam(req *request) (err error) {
	if id := req.r.PathValue("course"); id != "" {
		if !req.staff.MayOpen(id) {
			return errNotFound
		}
		req.course, err = s.store.Course(req.ctx, id)
	}
	if id := req.r.PathValue("team"); id != "" && err == nil {
		req.team, err = s.store.Team(req.ctx, req.course.ID, id)
	}
	return err
}

// run returns the run that value names: a number, or "" or "latest" for the
// newest that is done.
func (s *Server) run(req *request, value string) (store.Run, error) {
	if value == "" || value == "latest" {
		return s.store.LatestRun(req.ctx, req.course.ID, store.Done)
	}
	number, err := strconv.Atoi(value)
	if err != nil {
		return store.Run{}, errNotFound
	}
	return s.store.Run(req.ctx, req.course.ID, number)
}

// runsPerPage is how many runs are listed at once; ?before= leads to older ones.
const runsPerPage = 100

func (s *Server) runs(req *request) ([]store.Run, error) {
	before := math.MaxInt32
	if value := req.r.URL.Query().Get("before"); value != "" {
		var err error
		before, err = strconv.Atoi(value)
		if err != nil {
			return nil, action.BadRequest("before must be the number of a run")
		}
	}
	return s.store.Runs(req.ctx, req.course.ID, before, runsPerPage)
}

// origin is where others reach the server.
func (s *Server) origin(req *request) string {
	if s.config.URL != "" {
		return s.config.URL
	}
	return "http://" + req.r.Host
}

// linkURL is the address of the team's own pages, or "" if it is revoked.
func (s *Server) linkURL(req *request, team store.Team) string {
	if team.Link == "" {
		return ""
	}
	return s.origin(req) + "/t/" + team.Link
}

// field returns a form's field as valid text with plain line ends.
func (req *request) field(name string) string {
	value := text.Valid(req.r.PostFormValue(name))
	return strings.TrimSpace(strings.ReplaceAll(value, "\r\n", "\n"))
}

// lines returns the lines of a form's field that are not empty.
func (req *request) lines(name string) []string {
	var lines []string
	for line := range strings.Lines(req.field(name)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// upload returns the name and content of a form's file.
func (req *request) upload() (string, []byte, error) {
	file, header, err := req.r.FormFile("file")
	if err != nil {
		return "", nil, action.BadRequest("choose a file to upload")
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return text.Shorten(text.OneLine(text.Valid(header.Filename)), 200), content, err
}

// body reads the request's body, up to the route's limit.
func (req *request) body() ([]byte, error) {
	content, err := io.ReadAll(req.r.Body)
	return content, bodyError(err)
}

// bodyError reports a failure to read the body as a client error. It passes nil through.
func bodyError(err error) error {
	var tooLarge *http.MaxBytesError
	if err == nil || errors.As(err, &tooLarge) {
		return err
	}
	return action.BadRequest("the request could not be read: %v", err)
}

func (req *request) redirect(url string) error {
	http.Redirect(req.w, req.r, url, http.StatusSeeOther)
	return nil
}

func (req *request) write(status int, contentType string, content []byte) error {
	req.w.Header().Set("Content-Type", contentType)
	req.w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	req.w.WriteHeader(status)
	_, _ = req.w.Write(content) // fails only if the client has disconnected
	return nil
}

// contentTypes has the type of each kind of download, by extension.
var contentTypes = map[string]string{
	".csv":  "text/csv; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".json": "application/json",
	".md":   "text/markdown; charset=utf-8",
	".zip":  "application/zip",
}

func (req *request) download(name string, content []byte) error {
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)})
	req.w.Header().Set("Content-Disposition", disposition)
	return req.write(http.StatusOK, contentTypes[path.Ext(name)], content)
}

func writeJSON[T any](req *request, status int, value T) error {
	var out bytes.Buffer
	if err := report.JSON(&out, value); err != nil {
		return err
	}
	return req.write(status, "application/json", out.Bytes())
}
