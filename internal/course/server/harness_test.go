package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/store/storetest"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is a running server with a forge to fetch from.
type site struct {
	*Server
	t          *testing.T
	url, token string
	forge      *coursetest.Forge
	// ahead is how far the server's clock is set forward.
	ahead atomic.Int64
	stop  func()
}

func newSite(t *testing.T, adjust ...func(*Config)) *site {
	s := &site{t: t, forge: coursetest.NewForge(t)}
	config := Config{
		Database: storetest.URL(t), DataDir: t.TempDir(), ClonesDir: t.TempDir(), Cache: cache.Open(t.TempDir()),
		Policy:    course.Policy{Hosts: []string{s.forge.Host}},
		PushDelay: time.Hour, NewModel: func(*cache.Store) *llm.Client { return nil },
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Now: func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) },
	}
	for _, change := range adjust {
		change(&config)
	}
	s.start(config, "127.0.0.1:0")
	s.token = s.NewToken()
	return s
}

func (s *site) start(config Config, address string) {
	server := must(Open(s.t.Context(), config))
	listener := must(net.Listen("tcp", address))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener) }()
	s.Server, s.url, s.stop = server, "http://"+listener.Addr().String(), sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		if err := <-ended; err != nil {
			s.t.Error(err)
		}
		server.Close()
	})
	s.t.Cleanup(s.stop)
}

func (s *site) restart(config Config) {
	s.stop()
	s.start(config, strings.TrimPrefix(s.url, "http://"))
}

type response struct {
	status     int
	body, path string
	header     http.Header
}

// send makes a request. path may be a whole URL, and headers are names and values in turn.
func (s *site) send(client *http.Client, method, path, body string, headers ...string) response {
	s.t.Helper()
	request := must(http.NewRequest(method, s.url+strings.TrimPrefix(path, s.url), strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	answer, err := client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer answer.Body.Close()
	return response{answer.StatusCode, string(must(io.ReadAll(answer.Body))), answer.Request.URL.Path, answer.Header}
}

func (s *site) get(client *http.Client, path string) response {
	s.t.Helper()
	return s.send(client, http.MethodGet, path, "")
}

func (s *site) post(client *http.Client, path string, fields url.Values, headers ...string) response {
	s.t.Helper()
	formHeaders := append(headers, "Content-Type", "application/x-www-form-urlencoded")
	return s.send(client, http.MethodPost, path, fields.Encode(), formHeaders...)
}

// api calls the API, and checks the status and that openapi.yaml describes the answer.
func (s *site) api(status int, method, path, body string) string {
	s.t.Helper()
	got := s.send(http.DefaultClient, method, "/api/v1"+path, body, "Authorization", "Bearer "+s.token)
	if got.status != status {
		s.t.Fatalf("%s %s: status %d, want %d\n%s", method, path, got.status, status, got.body)
	}
	checkDescribed(s.t, method, got)
	return got.body
}

func decode[T any](body string) (value T) {
	must(0, json.Unmarshal([]byte(body), &value))
	return value
}

// signIn returns a browser with the instructor's session, and its forms' token.
func (s *site) signIn() (*http.Client, string) {
	s.t.Helper()
	browser := &http.Client{Jar: must(cookiejar.New(nil))}
	page := s.post(browser, "/login", url.Values{"token": {s.token}})
	token := regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(page.body)
	if token == nil {
		s.t.Fatalf("signing in gave status %d", page.status)
	}
	return browser, token[1]
}

// sample is a course of two teams that has been run once.
type sample struct {
	store.Course
	// path is the course's, for both the pages and the API.
	path        string
	foxes, owls linkedTeam
	owlsRepo    *gittest.Repo
}

func (s *site) sampleCourse() sample {
	s.t.Helper()
	c := sample{Course: decode[store.Course](s.api(201, "POST", "/courses", `{"name": "Spring"}`))}
	c.path = "/courses/" + c.ID
	c.owlsRepo = coursetest.Team(s.t, "library", "Ana Lima", "Bo Chen")
	list := fmt.Sprintf("team,repo\nOwls,%s\nFoxes,%s\n", s.forge.Add(s.t, "course/owls", c.owlsRepo),
		s.forge.Add(s.t, "course/foxes", coursetest.Team(s.t, "bakery", "Cy Novak", "Dee Sato")))
	teams := decode[importedTeams](s.api(200, "POST", c.path+"/import", list)).Teams
	c.foxes, c.owls = teams[0], teams[1]
	s.runCourse(c.path)
	return c
}

func (s *site) runCourse(path string) store.Run {
	s.t.Helper()
	return s.await(path, decode[store.Run](s.api(202, "POST", path+"/runs", "")).Number)
}

// await waits for a run to make its report.
func (s *site) await(path string, number int) (run store.Run) {
	s.t.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for ; (run.Number == 0 || run.Active()) && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		run, _ = s.store.Run(s.t.Context(), strings.TrimPrefix(path, "/courses/"), number)
	}
	if run.State != store.Done {
		s.t.Fatalf("run %d is %+v", number, run)
	}
	return run
}

// people lists who is in a team's report, with their credited lines.
func (s *site) people(path, run, team string) string {
	s.t.Helper()
	var people []string
	for _, reported := range decode[course.Report](s.api(200, "GET", path+"/runs/"+run+"/files/report.json", "")).Teams {
		for _, p := range reported.People {
			if reported.Name == team {
				people = append(people, fmt.Sprint(p.Name, " ", p.CreditedLines))
			}
		}
	}
	return strings.Join(people, ", ")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectText(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text[max(0, strings.Index(text, "<main>")):])
		}
	}
}
