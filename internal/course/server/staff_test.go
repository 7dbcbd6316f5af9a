package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"example.com/recount/internal/course/store"
)

func (s *site) newAssistant(name, course string) newStaff {
	s.t.Helper()
	return decode[newStaff](s.api(201, "POST", "/staff", fmt.Sprintf(`{"name": %q, "courses": [%q]}`, name, course)))
}

func (s *site) signInAs(token string) (*http.Client, string) {
	own := s.token
	defer func() { s.token = own }()
	s.token = token
	return s.signIn()
}

func TestAStaffTokenOpensOnlyItsCourses(t *testing.T) {
	s := newSite(t)
	c := s.disputedCourse()
	own, teams := s.newCourse("Autumn", "https://"+s.forge.Host+"/course/bats")
	assistant := s.newAssistant("Tess", own)
	browser, csrf := s.signInAs(assistant.Token)
	state := func() (all string) {
		for _, path := range []string{c.path + "/teams", c.path + "/answers", "/staff"} {
			all += s.api(200, "GET", path, "")
		}
		return all
	}
	before := state()
	open := map[string]bool{"GET /{$}": true, "GET /api/v1/courses": true, "GET /api/v1/openapi.json": true}
	for _, r := range append(s.apiRoutes(), s.pageRoutes()...) {
		if r.pattern == "POST /logout" {
			continue
		}
		method, path := c.requestFor(r)
		send := func(path string) response {
			fields := url.Values{"csrf": {csrf}, "confirmed": {"true"}, "reply": {"x"}}
			return s.send(browser, method, path, fields.Encode(),
				"Authorization", "Bearer "+assistant.Token, "Content-Type", "application/x-www-form-urlencoded")
		}
		got, want := send(path), 403
		if open[r.pattern] {
			want = 200
		} else if strings.Contains(r.pattern, "{course}") {
			want = 404
		}
		expect(t, r.pattern, got.status, want)
		expect(t, r.pattern+" names the course", strings.Contains(got.body, c.ID), false)
		if strings.Contains(path, c.foxes.ID) {
			expect(t, r.pattern+" under their own course", send(strings.Replace(path, c.ID, own, 1)).status/100, 4)
		}
	}
	expect(t, "the other course", state(), before)

	path := "/courses/" + own
	s.as(assistant.Token, 403, "DELETE", path, "")
	expect(t, "deleting", s.post(browser, path+"/delete", url.Values{"csrf": {csrf}, "confirm": {"Autumn"}}).status, 403)
	s.as(assistant.Token, 403, "PATCH", path+"/teams/"+teams[0].ID, `{"repos": ["`+c.owls.Repos[0]+`.git"]}`)
	s.as(assistant.Token, 403, "POST", path+"/import", "team,repo\nOwls,"+c.owls.Repos[0])
	s.as(assistant.Token, 200, "PATCH", path+"/teams/"+teams[0].ID, `{"branch": "dev"}`)
}

func TestStaffAreNamedAndRevoked(t *testing.T) {
	s := newSite(t)
	c := s.disputedCourse()
	assistant := s.newAssistant("Tess", c.ID)
	for body, status := range map[string]int{
		`{"name": "tess", "courses": ["` + c.ID + `"]}`: 409, `{"name": "Instructor", "courses": []}`: 409,
		`{"name": "Ugo", "courses": ["none"]}`: 400, `{"name": "Ugo"}`: 400, `{"courses": ["` + c.ID + `"]}`: 400,
	} {
		s.api(status, "POST", "/staff", body)
	}
	expect(t, "the token, listed", strings.Contains(s.api(200, "GET", "/staff", ""), assistant.Token), false)
	made := s.as(assistant.Token, 201, "POST", c.foxesPath()+"/corrections", `{"answer": 1, "credit": ["Cy Novak"]}`)
	expect(t, "who corrected", decode[store.Correction](made).By, "Tess")
	made = s.as(assistant.Token, 201, "POST", c.owlsPath()+"/merges", `{"person": "Bo Chen", "into": "Ana Lima"}`)
	expect(t, "who merged", decode[store.Merge](made).By, "Tess")

	browser, _ := s.signInAs(assistant.Token)
	s.api(200, "PATCH", "/staff/"+assistant.ID, `{"courses": []}`)
	expect(t, "a course that was taken away", s.get(browser, c.path).status, 404)
	s.api(204, "DELETE", "/staff/"+assistant.ID, "")
	expect(t, "a revoked session", s.get(browser, "/").path, "/login")
	s.as(assistant.Token, 401, "GET", "/courses", "")
	expect(t, "signing in", s.post(http.DefaultClient, "/login", url.Values{"token": {assistant.Token}}).status, 401)
	expectText(t, s.api(200, "GET", c.owlsPath()+"/merges", ""), `"by": "Tess"`)
}
