package server

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/runner"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/store/storetest"
	"example.com/recount/internal/llm/llmtest"
)

// silentHost accepts connections on loopback and never answers.
func silentHost(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

func allowHost(host string) func(*Config) {
	return func(config *Config) { config.Policy.Hosts = append(config.Policy.Hosts, host) }
}

// silentModel answers nothing until the test ends. asked is closed at its first request.
func silentModel(t *testing.T) (model *llmtest.Server, asked chan struct{}) {
	asked = make(chan struct{})
	first := sync.OnceFunc(func() { close(asked) })
	return llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		first()
		<-t.Context().Done()
		return llmtest.Reply{Status: 400}
	}), asked
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *site) runOf(path string, number int) store.Run {
	return must(s.store.Run(s.t.Context(), strings.TrimPrefix(path, "/courses/"), number))
}

func TestASilentHostHoldsUpNoOtherTeamOrCourse(t *testing.T) {
	host := silentHost(t)
	s := newSite(t, allowHost(host))
	good := s.forge.Add(t, "course/owls", coursetest.Team(t, "library", "Ana Lima"))
	var repos []string
	for i := range runner.ParallelTeams + 1 {
		repos = append(repos, fmt.Sprintf("https://%s/course/silent%d", host, i))
	}
	id, teams := s.newCourse("Hung", append(repos, good)...)
	path := "/courses/" + id
	s.api(202, "POST", path+"/runs", "")
	other, _ := s.newCourse("Other", good)
	expect(t, "the other course is complete", s.runCourse("/courses/"+other).Complete, true)

	eventually(t, "the team on the good host", func() bool { return s.runOf(path, 1).TeamsDone > 0 })
	browser, _ := s.signIn()
	expectText(t, s.get(browser, path).body, "Ana Lima", "Waiting for Hung 0", "provisional")
	expectText(t, s.get(http.DefaultClient, teams[len(repos)].URL).body, "no report yet")

	for range 2 {
		expectText(t, s.api(200, "POST", path+"/runs/1/stop", ""), `"stopped"`)
	}
	eventually(t, "the jobs to end", s.runner.Idle)
	expect(t, "the state once the jobs have ended", s.runOf(path, 1).State, store.Stopped)
}

func TestASilentModelHoldsUpNoFacts(t *testing.T) {
	model, asked := silentModel(t)
	s := newSite(t, withModel(t, model))
	repo := coursetest.Team(t, "library", "Ana Lima")
	id, teams := s.newCourse("Spring", s.forge.Add(t, "course/owls", repo))
	path := "/courses/" + id
	s.api(200, "PATCH", path, `{"sprint": "Lend books"}`)
	s.api(202, "POST", path+"/runs", "")
	<-asked
	expect(t, "the facts", s.people(path, "latest", "Spring 0"), "Ana Lima 32")
	expectText(t, s.get(http.DefaultClient, teams[0].URL).body, "Ana Lima")
	expectText(t, s.api(200, "GET", path+"/runs/1", ""), `"wording"`)
	expect(t, "it has an end", strings.Contains(s.api(200, "GET", path+"/runs/1", ""), "ended_at"), false)

	coursetest.Work(repo, "Bo Chen", "fines", 2)
	s.api(202, "POST", path+"/runs", "")
	eventually(t, "the next run's facts", func() bool { return s.runOf(path, 2).HasReport() })
	expect(t, "the next run's facts", s.people(path, "latest", "Spring 0"), "Ana Lima 32, Bo Chen 4")
	expect(t, "the earlier run", s.runOf(path, 1).State, store.Done)

	browser, csrf := s.signIn()
	expectText(t, s.post(browser, path+"/runs/2/stop", url.Values{"csrf": {csrf}}).body, "The run is stopped.")
	stopped := decode[store.Run](s.api(200, "POST", path+"/runs/2/stop", ""))
	expect(t, "stopped while wording", fmt.Sprint(stopped.State, " ", stopped.Complete), "done false")
	expectText(t, s.api(200, "GET", path+"/runs/2/files/report.json", ""), "ended before the model had answered")
	eventually(t, "the jobs to end", s.runner.Idle)
}

func TestTheCoursePageSaysOnceWhyTheModelFailed(t *testing.T) {
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Status: 402, Text: `{"error": {"message": "out of credit"}}`}
	})
	s := newSite(t, withModel(t, model))
	c := s.sampleCourse()
	browser, _ := s.signIn()
	page := s.get(browser, c.path).body
	expectText(t, page, "The model failed on 2 of 2 teams")
	expect(t, "times that the reason is given", strings.Count(page, "out of credit"), 1)
	expect(t, "the model is credited", strings.Contains(page, "are worded by"), false)

	// Only a gap in the figures makes a team incomplete, and the model's failure does not hide one.
	for _, body := range []string{page, s.get(http.DefaultClient, c.owls.URL).body} {
		expect(t, "called incomplete", regexp.MustCompile(`>Incomplete<|is incomplete`).MatchString(body), false)
	}
	expectText(t, s.get(browser, c.owlsPath()).body, "This report is incomplete.", "out of credit")
	s.api(200, "PATCH", c.path, `{"starter": ["mistyped"]}`)
	s.runCourse(c.path)
	expectText(t, s.get(browser, c.path).body, "The model failed", "starter mistyped")
}

func TestWordingOutlivesTheCache(t *testing.T) {
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Text: `{"rows": [{"id": 1, "purpose": "Looks books up", "difficulty": "low",
			"why": "short", "description": "Looks books up"}], "summary": "It works.", "claims": []}`}
	})
	s := newSite(t, withModel(t, model))
	id, _ := s.newCourse("Spring", s.forge.Add(t, "course/owls", coursetest.Team(t, "library", "Ana Lima")))
	path := "/courses/" + id
	expect(t, "complete", s.runCourse(path).Complete, true)
	asked := len(model.Requests())
	first := decode[course.Report](s.api(200, "GET", path+"/runs/1/files/report.json", ""))
	expect(t, "calls in the report", first.Model.Calls, asked)

	must(0, s.runner.CourseCache(id).Clear()) // as on another machine
	expect(t, "teams changed", s.runCourse(path).TeamsChanged, 0)
	expect(t, "calls", len(model.Requests()), asked)
	expectText(t, s.api(200, "GET", path+"/runs/2/files/report.json", ""), "Looks books up")

	s.api(200, "PATCH", path, `{"language": "Portuguese"}`)
	s.runCourse(path)
	expect(t, "new settings are worded again", len(model.Requests()) > asked, true)
}

func TestTeamsInJobsOfTheirOwnAreStillCompared(t *testing.T) {
	s := newSite(t)
	var repos []string
	for _, name := range []string{"library", "bakery", "cinema"} {
		repo := coursetest.Team(t, name, "Ana Lima")
		coursetest.Work(repo, "Ana Lima", "handout", 40)
		repos = append(repos, s.forge.Add(t, "course/"+name, repo))
	}
	id, _ := s.newCourse("Spring", repos...)
	for range 2 {
		s.runCourse("/courses/" + id)
		expect(t, "without the handout", s.people("/courses/"+id, "latest", "Spring 1"), "Ana Lima 32")
	}
}

func TestATeamThatLacksTheStarterTagIsRead(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	c.owlsRepo.Git("tag", "handout", "HEAD~")
	s.api(200, "PATCH", c.path, `{"starter": ["handout"]}`)
	expect(t, "complete", s.runCourse(c.path).Complete, true)
	expect(t, "the team with the tag", strings.Contains(s.people(c.path, "2", "Owls"), "Ana Lima 32"), false)
	expect(t, "the team without", s.people(c.path, "2", "Foxes"), "Cy Novak 32, Dee Sato 16")
	expectText(t, s.api(200, "GET", c.path+"/runs/2/files/report.json", ""), "Foxes: starter handout")

	s.api(200, "PATCH", c.path, `{"starter": ["hnadout"]}`)
	expect(t, "complete with a tag that no team has", s.runCourse(c.path).Complete, false)
}

func TestAnotherMachineFollowsDeletionsAndTokens(t *testing.T) {
	database := storetest.NeedURL(t)
	here := newSite(t, func(config *Config) { config.Database = database })
	id, _ := here.newCourse("Canary", here.forge.Add(t, "course/canary", coursetest.Team(t, "canary", "Bo Canary")))
	here.runCourse("/courses/" + id)
	expect(t, "clones", len(must(os.ReadDir(here.config.ClonesDir))), 1)

	config := here.config
	config.ClonesDir, config.Cache, config.NewToken = t.TempDir(), cache.Open(t.TempDir()), true
	there := &site{t: t}
	there.start(config, "127.0.0.1:0")
	there.token = there.NewToken()
	there.api(204, "DELETE", "/courses/"+id, "")
	eventually(t, "the first machine's files to go", func() bool {
		clones, _ := os.ReadDir(here.config.ClonesDir)
		cached, _ := os.ReadDir(here.runner.CourseCache("").Dir())
		return len(clones)+len(cached) == 0
	})
	here.expectNoTrace("canary", id)
	old := here.send(http.DefaultClient, "GET", "/api/v1/courses", "", "Authorization", "Bearer "+here.token)
	expect(t, "the old token", old.status, 401)
}

func TestBrowserStopsARun(t *testing.T) {
	b := newTab(t)
	host := silentHost(t)
	s := newSite(t, allowHost(host))
	id, teams := s.newCourse("Spring",
		s.forge.Add(t, "course/owls", coursetest.Team(t, "library", "Ana Lima")), "https://"+host+"/course/silent")
	b.do(chromedp.Navigate(s.url + "/courses/" + id))
	b.fill("[name=token]", s.token)
	b.follow("main button")
	b.follow("#run")
	b.sees("table.teams tbody th", "Spring 0")
	b.shows(`document.querySelector("[data-follow]").textContent.includes("Waiting for Spring 1")`, "true")
	b.fitsAPhone()
	b.follow("#stop")
	b.sees("#stopped b", "Run 1 was stopped after 1 of 2 teams.")
	b.sees("table.teams tbody th", "Spring 0")

	s.api(204, "DELETE", "/courses/"+id+"/teams/"+teams[1].ID, "")
	b.follow("#run")
	b.sees("#stop, #stopped")
	b.follow(".tabs [href$=runs]")
	b.sees("tbody .pill", "complete", "stopped")
}
