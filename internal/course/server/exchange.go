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

	"example.com/recount/internal/course/store"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// problem is a request that is refused, with words for the one who made it.
type problem struct {
	status  int
	message string
	// ownWords is false if the message may start with a path or a name, whose case matters.
	ownWords bool
}

func (p *problem) Error() string { return p.message }

func refusal(status int, format string, args ...any) error {
	return &problem{status, fmt.Sprintf(format, args...), !strings.HasPrefix(format, "%")}
}

func invalid(format string, args ...any) error {
	return refusal(http.StatusBadRequest, format, args...)
}

var errNoPage error = &problem{http.StatusNotFound, "there is nothing at this address", true}

// exchange is one request and its answer.
type exchange struct {
	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context
	// session is the instructor's, or empty.
	session string
	// course and team are those that the path names.
	course store.Course
	team   store.Team
	// refused is why the form that is being shown again was refused.
	refused *problem
}

// serve runs handle on the requests that admit lets in, and words their errors.
func (s *Server) serve(limit int64, admit, handle func(*exchange) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		x := &exchange{w: w, r: r, ctx: r.Context()}
		err := admit(x)
		if err == nil {
			err = handle(x)
		}
		if err == nil || errors.Is(err, errAnswered) || x.ctx.Err() != nil {
			return
		}
		p := s.explain(x, err)
		if strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/hooks/") {
			_ = writeJSON(x, p.status, map[string]string{"error": p.message})
		} else {
			_ = s.errorPage(x, p)
		}
	})
}

func (s *Server) explain(x *exchange, err error) *problem {
	var p *problem
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return &problem{http.StatusRequestEntityTooLarge, "what was sent is larger than the limit of " + sizeText(tooLarge.Limit) + "; send a smaller file, or less text", true}
	case errors.As(err, &p):
		return p
	case errors.Is(err, store.ErrNotFound):
		return s.explain(x, errNoPage)
	}
	// The pattern is logged, since the path may hold a team's link.
	s.config.Log.Error("request failed", "route", x.r.Pattern, "error", err)
	return &problem{http.StatusInternalServerError, "the server could not do this; its log says why", true}
}

func sizeText(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}

// form shows a refused form again on its page, with what was typed and why.
func form(post, page func(*exchange) error) func(*exchange) error {
	return func(x *exchange) error {
		if err := post(x); !errors.As(err, &x.refused) {
			return err
		}
		return page(x)
	}
}

// loadSubjects looks up the course and the team that the path names.
func (s *Server) loadSubjects(x *exchange) (err error) {
	if id := x.r.PathValue("course"); id != "" {
		x.course, err = s.store.Course(x.ctx, id)
	}
	if id := x.r.PathValue("team"); id != "" && err == nil {
		x.team, err = s.store.Team(x.ctx, x.course.ID, id)
	}
	return err
}

// run returns the run that value names: a number, or "" or "latest" for the
// newest that is done.
func (s *Server) run(x *exchange, value string) (store.Run, error) {
	if value == "" || value == "latest" {
		return s.store.LatestRun(x.ctx, x.course.ID, store.Done)
	}
	number, err := strconv.Atoi(value)
	if err != nil {
		return store.Run{}, errNoPage
	}
	return s.store.Run(x.ctx, x.course.ID, number)
}

// runsPerPage is how many runs are listed at once; ?before= leads to older ones.
const runsPerPage = 100

func (s *Server) runs(x *exchange) ([]store.Run, error) {
	before := math.MaxInt32
	if value := x.r.URL.Query().Get("before"); value != "" {
		var err error
		if before, err = strconv.Atoi(value); err != nil {
			return nil, invalid("before must be the number of a run")
		}
	}
	return s.store.Runs(x.ctx, x.course.ID, before, runsPerPage)
}

// origin is where others reach the server.
func (s *Server) origin(x *exchange) string {
	if s.config.URL != "" {
		return s.config.URL
	}
	return "http://" + x.r.Host
}

// linkURL is the address of the team's own pages, or "" if it is revoked.
func (s *Server) linkURL(x *exchange, team store.Team) string {
	if team.Link == "" {
		return ""
	}
	return s.origin(x) + "/t/" + team.Link
}

// field returns a form's field as valid text with plain line ends.
func (x *exchange) field(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(text.Valid(x.r.PostFormValue(name)), "\r\n", "\n"))
}

// lines returns the lines of a form's field that are not empty.
func (x *exchange) lines(name string) []string {
	var lines []string
	for line := range strings.Lines(x.field(name)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// upload returns the name and content of a form's file.
func (x *exchange) upload() (string, []byte, error) {
	file, header, err := x.r.FormFile("file")
	if err != nil {
		return "", nil, invalid("choose a file to upload")
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return text.Shorten(text.OneLine(text.Valid(header.Filename)), 200), content, err
}

// body reads the request's body, up to the route's limit.
func (x *exchange) body() ([]byte, error) {
	content, err := io.ReadAll(x.r.Body)
	return content, unreadable(err)
}

// unreadable words a failure to read a request as the sender's, not ours.
func unreadable(err error) error {
	if tooLarge := new(http.MaxBytesError); err == nil || errors.As(err, &tooLarge) {
		return err
	}
	return invalid("the request could not be read: %v", err)
}

func (x *exchange) redirect(url string) error {
	http.Redirect(x.w, x.r, url, http.StatusSeeOther)
	return nil
}

func (x *exchange) write(status int, contentType string, content []byte) error {
	x.w.Header().Set("Content-Type", contentType)
	x.w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	x.w.WriteHeader(status)
	_, _ = x.w.Write(content) // a reader who has left is no error of ours
	return nil
}

func (x *exchange) download(name string, content []byte) error {
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)}))
	return x.write(http.StatusOK, map[string]string{
		".html": "text/html; charset=utf-8", ".json": "application/json", ".md": "text/markdown; charset=utf-8",
		".csv": "text/csv; charset=utf-8", ".zip": "application/zip",
	}[path.Ext(name)], content)
}

func writeJSON[T any](x *exchange, status int, value T) error {
	var out bytes.Buffer
	if err := report.JSON(&out, value); err != nil {
		return err
	}
	return x.write(status, "application/json", out.Bytes())
}
