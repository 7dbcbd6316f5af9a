// Package forgetest imitates GitHub, GitLab and Slack on loopback. It
// enforces their documented limits, and shares no code with package forge.
package forgetest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// What the server knows: one project with one pull request, and two tokens.
const (
	Project = "acme/shop"
	Number  = 7
	Token   = "stand-in-write-token"
	// ReadOnlyToken is what a fork's workflow gets.
	ReadOnlyToken = "stand-in-read-token"
	// JobToken is a GitLab pipeline's own.
	JobToken = "stand-in-job-token"
	// SlackPath is the webhook's.
	SlackPath = "/services/T0/B0/stand-in-webhook"
)

// Comment is a comment that the server holds.
type Comment struct {
	ID           int64
	Author, Body string
	Path         string
	Line         int
	ReplyTo      int64
	// Review marks the text of a GitHub review.
	Review   bool
	Resolved bool
}

// Fault replaces the answer to the next request that it matches.
type Fault struct {
	// Method must equal the request's, and Path end its path.
	Method, Path string
	Status       int
	Header       http.Header
	Body         string
	// Applied lets the request take effect first, as behind a failing proxy.
	Applied bool
}

// Server speaks all three protocols. Set its fields between requests only.
type Server struct {
	// URL is the root; GitHub's API is under /api/v3 and GitLab's under /api/v4.
	URL               string
	Title, Base, Head string
	// Public lets a request with no token read.
	Public bool
	// GitDir is the repository that git fetches from. With GitAsksForLogin, that takes
	// a token even if the project is public.
	GitDir          string
	GitAsksForLogin bool
	// Credentials lists the headers with which requests have tried to log in.
	Credentials []string
	// Self is who the token is. A name that ends in "[bot]" is a GitHub app.
	Self string
	// Commentable says whether a line is in the diff. Nil allows every line.
	Commentable func(path string, line int) bool
	Comments    []Comment
	Faults      []Fault
	// History is what has happened to the pull request since it was opened.
	History []Event
	// Writes lists the requests that changed something, as "METHOD PATH".
	Writes []string
	// Messages hold the texts of each message that Slack took, still escaped.
	Messages []string
	// QuickActions are the lines that GitLab would have run.
	QuickActions []string

	lock   sync.Mutex
	lastID int64
	routes *http.ServeMux
}

// Start serves until stop is called.
func Start() (s *Server, stop func()) {
	s = &Server{Title: "Add a cart", Base: strings.Repeat("a", 40), Head: strings.Repeat("b", 40),
		Self: "github-actions[bot]", routes: http.NewServeMux()}
	s.routeGitHub()
	s.routeGitLab()
	s.routeHistory()
	s.routes.HandleFunc("POST "+SlackPath, s.slack)
	server := httptest.NewServer(s)
	s.URL = server.URL
	return s, server.Close
}

// Add stores a comment and returns its id.
func (s *Server) Add(comment Comment) int64 {
	s.lastID++
	comment.ID = s.lastID
	s.Comments = append(s.Comments, comment)
	return comment.ID
}

// Locked runs use while no request is being served. A test whose requests come
// from another process reads and sets the fields inside it.
func (s *Server) Locked(use func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	use()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.lock.Lock()
	defer s.lock.Unlock()
	i := slices.IndexFunc(s.Faults, func(f Fault) bool {
		return f.Method == r.Method && strings.HasSuffix(r.URL.Path, f.Path)
	})
	if i < 0 {
		s.serve(w, r)
		return
	}
	fault := s.Faults[i]
	s.Faults = slices.Delete(s.Faults, i, i+1)
	if fault.Applied {
		s.serve(httptest.NewRecorder(), r)
	}
	for name, values := range fault.Header {
		w.Header()[name] = values
	}
	w.WriteHeader(fault.Status)
	fmt.Fprint(w, fault.Body)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	for _, name := range []string{"Authorization", "Private-Token", "Job-Token"} {
		s.Credentials = append(s.Credentials, r.Header.Values(name)...)
	}
	if strings.Contains(r.URL.Path, ".git/") {
		s.serveGit(w, r)
		return
	}
	token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if strings.HasPrefix(r.URL.Path, "/api/v4") {
		token = r.Header.Get("Private-Token")
		if r.Header.Get("Job-Token") == JobToken {
			token = ReadOnlyToken
		}
	}
	writes := r.Method != http.MethodGet && r.URL.Path != "/api/graphql"
	switch {
	case !strings.HasPrefix(r.URL.Path, "/api/"):
		// Slack takes no token.
	case token == "" && s.Public && !writes:
	case token != Token && token != ReadOnlyToken:
		refuse(w, http.StatusUnauthorized, "Bad credentials: "+token)
		return
	case writes && token == ReadOnlyToken:
		refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		return
	}
	if writes {
		s.Writes = append(s.Writes, r.Method+" "+r.URL.Path)
	}
	s.routes.ServeHTTP(w, r)
}

// object is a JSON object in a response.
type object = map[string]any

func answer[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, value)
}

func refuse(w http.ResponseWriter, status int, message string) {
	answer(w, status, object{"message": message})
}

func decode[T any](r *http.Request) (value T) {
	_ = json.UnmarshalRead(r.Body, &value, json.MatchCaseInsensitiveNames(true))
	return value
}

// page returns the items that the request asks for, and the next page or 0.
func page(r *http.Request, items []object, defaultSize int) ([]object, int) {
	size, err := strconv.Atoi(r.FormValue("per_page"))
	if err != nil {
		size = defaultSize
	}
	number, _ := strconv.Atoi(r.FormValue("page"))
	size = min(size, 100)
	number = max(number, 1)
	start := min((number-1)*size, len(items))
	if start+size >= len(items) {
		return append([]object{}, items[start:]...), 0
	}
	return items[start : start+size], number + 1
}

func (s *Server) commentable(path string, line int) bool {
	return line > 0 && (s.Commentable == nil || s.Commentable(path, line))
}

// find returns the index of the comment that the route's {id} names, or -1.
func (s *Server) find(r *http.Request) int {
	return slices.IndexFunc(s.Comments, func(c Comment) bool {
		return strconv.FormatInt(c.ID, 10) == r.PathValue("id")
	})
}

func (s *Server) remove(w http.ResponseWriter, r *http.Request) {
	i := s.find(r)
	if i < 0 {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	s.Comments = slices.Delete(s.Comments, i, i+1)
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) slack(w http.ResponseWriter, r *http.Request) {
	message := decode[struct {
		Text   string
		Blocks []struct {
			Type string
			Text struct{ Type, Text string }
		}
	}](r)
	valid := message.Text != "" && len(message.Blocks) <= 50
	for _, block := range message.Blocks {
		length := len([]rune(block.Text.Text))
		valid = valid && length > 0 && length <= 3000 && (block.Type != "header" || length <= 150)
	}
	if !valid {
		http.Error(w, "invalid_payload", http.StatusBadRequest)
		return
	}
	texts := []string{message.Text}
	for _, block := range message.Blocks {
		texts = append(texts, block.Text.Text)
	}
	s.Messages = append(s.Messages, strings.Join(texts, "\n"))
	fmt.Fprint(w, "ok")
}
