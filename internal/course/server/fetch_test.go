package server

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/course/coursetest"
)

// fetchFailures takes three teams from a server with no credentials, to one with them, to one that has lost them.
func fetchFailures(t *testing.T, s *site, add func(name string) string, grant, revoke func(), remedy string) {
	id, teams := s.newCourse("Spring", add("library"), add("bakery"), add("cinema"))
	path := "/courses/" + id
	browser, _ := s.signIn()
	check := func(complete, figures bool) {
		t.Helper()
		expect(t, "complete", s.runCourse(path).Complete, complete)
		students := s.get(http.DefaultClient, teams[0].URL).body
		expect(t, "students are told", strings.Contains(students, "your team could not be fetched"), !complete)
		expect(t, "students see figures", strings.Contains(students, "Ana Lima"), figures)
		expect(t, "students see the remedy for staff", strings.Contains(students, remedy), false)
		instructor := s.get(browser, path).body
		if !complete {
			expect(t, "times that the instructor is given the remedy", strings.Count(instructor, remedy), 1)
		}
		expect(t, "the password is shown", strings.Contains(students+instructor, coursetest.Password), false)
	}
	check(false, false)
	grant()
	check(true, true)
	revoke()
	check(false, true)
	s.expectNoTrace(coursetest.Password)
}

func TestFetchingOverHTTPSWithCredentials(t *testing.T) {
	s := newSite(t)
	credentials := filepath.Join(t.TempDir(), "credentials")
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "credential.helper")
	t.Setenv("GIT_CONFIG_VALUE_0", "store --file="+credentials)
	grant := func() {
		must(0, os.WriteFile(credentials, []byte("https://bot:"+coursetest.Password+"@"+s.forge.Host+"\n"), 0o600))
	}
	add := func(name string) string { return s.forge.Add(t, "private/"+name, coursetest.Team(t, name, "Ana Lima")) }
	fetchFailures(t, s, add, grant, func() { must(0, os.Remove(credentials)) }, "give git a credential helper")
}

func TestFetchingOverSSHWithAKey(t *testing.T) {
	host := coursetest.NewSSHHost(t)
	s := newSite(t, allowHost(host.Host))
	add := func(name string) string { return host.Add("course/"+name, coursetest.Team(t, name, "Ana Lima")) }
	fetchFailures(t, s, add, func() { host.Admits.Store(true) }, func() { host.Admits.Store(false) },
		"load a key that may read it")
}
