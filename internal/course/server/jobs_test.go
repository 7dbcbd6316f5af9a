package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/llm"
)

func (s *site) github(c sample, secret, event, body string) response {
	s.t.Helper()
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	got := s.send(http.DefaultClient, "POST", "/hooks/"+c.ID, body,
		"X-GitHub-Event", event, "X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	checkDescribed(s.t, "POST", got)
	return got
}

func (s *site) gitlab(c sample, secret, body string) response {
	s.t.Helper()
	return s.send(http.DefaultClient, "POST", "/hooks/"+c.ID, body,
		"X-Gitlab-Event", "Push Hook", "X-Gitlab-Token", secret)
}

func (s *site) runCount(c sample) int {
	return len(decode[map[string][]store.Run](s.api(200, "GET", c.path+"/runs", ""))["runs"])
}

func TestWebhookNeedsTheSecret(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	push := fmt.Sprintf(`{"repository": {"clone_url": %q}}`, c.owls.Repos[0])
	expect(t, "unsigned", s.send(http.DefaultClient, "POST", "/hooks/"+c.ID, push, "X-GitHub-Event", "push").status, 401)
	expect(t, "a wrong signature", s.github(c, "guess", "push", push).status, 401)
	expect(t, "a wrong token", s.gitlab(c, "guess", push).status, 401)
	expectText(t, s.github(c, c.WebhookSecret, "ping", "{}").body, "not a push")
	otherRepo := `{"repository": {"clone_url": "https://other.test/a/b"}}`
	expectText(t, s.github(c, c.WebhookSecret, "push", otherRepo).body, "no team")
	expect(t, "no JSON", s.github(c, c.WebhookSecret, "push", "{").status, 400)
	s.api(200, "POST", c.path+"/webhook-secret", "")
	expect(t, "the old secret", s.github(c, c.WebhookSecret, "push", push).status, 401)
	expect(t, "runs", s.runCount(c), 1)
}

func TestABurstOfPushesMakesOneRun(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "Bo Chen", "fines", 2)
	github := fmt.Sprintf(`{"repository": {"clone_url": "%s.git"}}`, c.owls.Repos[0])
	var burst sync.WaitGroup
	for range 10 {
		burst.Go(func() { expectText(t, s.github(c, c.WebhookSecret, "push", github).body, `"run": 2`) })
		burst.Go(func() {
			expectText(t, s.github(c, c.WebhookSecret, "push", "payload="+url.QueryEscape(github)).body, `"run": 2`)
		})
		burst.Go(func() {
			sshPush := `{"project": {"git_ssh_url": "git@127.0.0.1:course/owls.git"}}`
			expectText(t, s.gitlab(c, c.WebhookSecret, sshPush).body, `"run": 2`)
		})
	}
	burst.Wait()
	expectText(t, s.api(200, "GET", c.path+"/runs/2", ""), `"queued"`, `"push"`)
	// The instructor need not wait out the delay.
	expect(t, "the run that is asked for", s.runCourse(c.path).Number, 2)
	expect(t, "runs", s.runCount(c), 2)
	expect(t, "the report", s.people(c.path, "2", "Owls"), "Ana Lima 32, Bo Chen 20")
}

func TestAPushFetchesOnlyItsTeam(t *testing.T) {
	s := newSite(t, func(config *Config) { config.PushDelay = 10 * time.Millisecond })
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "Bo Chen", "fines", 2)
	visits := s.forge.Visits("course/foxes")
	s.github(c, c.WebhookSecret, "push", fmt.Sprintf(`{"repository": {"clone_url": %q}}`, c.owls.Repos[0]))
	expect(t, "teams changed", s.await(c.path, 2).TeamsChanged, 1)
	expect(t, "the team that pushed", s.people(c.path, "2", "Owls"), "Ana Lima 32, Bo Chen 20")
	expect(t, "the other team", s.people(c.path, "2", "Foxes"), "Cy Novak 32, Dee Sato 16")
	expect(t, "visits to the other team", s.forge.Visits("course/foxes"), visits)
}

func TestSchedule(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	s.ahead.Store(int64(23 * time.Hour))
	must(0, s.runner.RequestDue(t.Context()))
	expect(t, "runs before the day is over", s.runCount(c), 1)

	// The server was down when the run fell due.
	s.stop()
	s.ahead.Store(int64(30 * time.Hour))
	s.restart(s.config)
	expect(t, "cause", s.await(c.path, 2).Cause, store.Scheduled)

	s.api(200, "PATCH", c.path, `{"refresh_hours": 0}`)
	s.ahead.Store(int64(1000 * time.Hour))
	must(0, s.runner.RequestDue(t.Context()))
	expect(t, "runs with the schedule off", s.runCount(c), 2)
}

func TestATidyStopLeavesTheRunForTheNextStart(t *testing.T) {
	model, asked := silentModel(t)
	s := newSite(t)
	c := s.sampleCourse()
	plain, slow := s.config, s.config
	slow.NewModel = func(*cache.Store) *llm.Client { return model.Client(t, nil) }
	s.restart(slow)
	s.api(202, "POST", c.path+"/runs", "")
	<-asked
	browser, _ := s.signIn()
	expectText(t, s.get(browser, c.path).body, "Run 2 is under way", "Ana Lima")
	s.restart(plain)
	expect(t, "complete", s.await(c.path, 2).Complete, true)
}

func FuzzPushedKeys(f *testing.F) {
	f.Add([]byte(`{"repository": {"clone_url": "https://h.test/a/b.git"}, "project": {"git_ssh_url": "git@h.test:a/b"}}`))
	f.Add([]byte(`payload=%7B%7D`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if keys, err := pushedKeys(body); err == nil && keys[""] {
			t.Errorf("%q gives an empty key", body)
		}
	})
}
