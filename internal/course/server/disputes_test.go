package server

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
)

// student returns the person of that name in a team, whose path is for both the pages and the API.
func (s *site) student(team, name string) linkedStudent {
	s.t.Helper()
	students := decode[map[string][]linkedStudent](s.api(200, "GET", team+"/students", ""))["students"]
	i := slices.IndexFunc(students, func(linked linkedStudent) bool { return linked.Name == name })
	if i < 0 {
		s.t.Fatalf("%s is not among %v", name, students)
	}
	return students[i]
}

func (c sample) owlsPath() string  { return c.path + "/teams/" + c.owls.ID }
func (c sample) foxesPath() string { return c.path + "/teams/" + c.foxes.ID }

func secretOf(link string) string { return link[strings.LastIndex(link, "/")+1:] }

// as calls the API with another token.
func (s *site) as(token string, status int, method, path, body string) string {
	s.t.Helper()
	own := s.token
	defer func() { s.token = own }()
	s.token = token
	return s.api(status, method, path, body)
}

func (s *site) object(link, about, note string) response {
	s.t.Helper()
	return s.post(http.DefaultClient, link, url.Values{"verdict": {"wrong"}, "about": {about}, "note": {note}})
}

func TestADisputeThroughTheAPI(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	team := c.owlsPath()
	commit := coursetest.Work(c.owlsRepo, "Ana Lima", "fines", 5)
	s.runCourse(c.path)
	bo := s.student(team, "Bo Chen")
	sent := fmt.Sprintf(`{"verdict": "incomplete", "note": "We paired", "about": "%s/commit/%s"}`, c.owls.Repos[0], commit)
	saved := decode[ownAnswer](s.as(secretOf(bo.URL), 201, "POST", "/student/answers", sent))
	expect(t, "the commit", saved.Commit, commit)

	o := decode[objection](s.api(200, "GET", team+"/answers/1", ""))
	entry := o.Evidence.Entries[0]
	expect(t, "who committed it", fmt.Sprint(entry.Person, " ", entry.Lines), "Ana Lima 10")
	expect(t, "its lines", fmt.Sprint(len(o.Code), " ", o.Code[0].Path), "1 app/fines.py")
	expect(t, "the first remedy", o.Evidence.Remedies[0].Label, "Share it between Bo Chen and Ana Lima")

	const shared = `{"answer": 1, "credit": ["Bo Chen", "Ana Lima"], "reply": "Agreed"}`
	made := decode[store.Correction](s.api(201, "POST", team+"/corrections", shared))
	s.api(409, "POST", team+"/corrections", shared)
	s.await(c.path, 3)
	expect(t, "the corrected report", s.people(c.path, "3", "Owls"), "Ana Lima 37, Bo Chen 21")
	expectText(t, s.as(secretOf(bo.URL), 200, "GET", "/student/answers", ""), `"reply": "Agreed"`, `"corrected": true`)
	for path, page := range s.crawl(c.owls.URL) {
		expectText(t, page, "is credited to Bo Chen and Ana Lima", "(Instructor)")
		private := strings.Contains(page, "We paired") || strings.Contains(page, "Agreed")
		expect(t, "the note or the reply at "+path, private, false)
	}

	// The correction and the link outlast new names for the team and its people.
	s.api(200, "PATCH", team, `{"name": "Bats"}`)
	s.api(200, "PUT", c.path+"/roster", "name,email,team\nAna Lima,,Bats\nRobert Chen,bochen@school.test,Bats\n")
	s.runCourse(c.path)
	expect(t, "renamed", s.people(c.path, "4", "Bats"), "Ana Lima 37, Robert Chen 21")
	expect(t, "the link", s.student(team, "Robert Chen").URL, bo.URL)
	browser, _ := s.signIn()
	expectText(t, s.get(browser, c.path+"/student-links.csv").body,
		"Bats,Robert Chen,,bochen@school.test,"+bo.URL, "Bats,Ana Lima,,,", c.owls.URL+",analima@school.test")

	s.api(204, "DELETE", team+"/corrections/"+made.ID, "")
	s.await(c.path, 5)
	expect(t, "undone", s.people(c.path, "5", "Bats"), "Ana Lima 42, Robert Chen 16")
	expectText(t, s.get(http.DefaultClient, bo.URL).body, "No reply yet")
	s.api(400, "PUT", team+"/answers/1/reply", `{"reply": " "}`)
	s.api(200, "PUT", team+"/answers/1/reply", `{"reply": "<b>No</b>"}`)
	expectText(t, s.get(http.DefaultClient, bo.URL).body, "&lt;b&gt;No&lt;/b&gt;")
}

func TestACorrectionThatMovesNothingIsRefused(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	c.owlsRepo.As("Bo Chen", coursetest.Email("Bo Chen"))
	c.owlsRepo.Write("dist/app.js", "export const a = run(1);\n").Commit("Build")
	s.runCourse(c.path)
	corrections := c.owlsPath() + "/corrections"
	for body, words := range map[string]string{
		`{"path": "app/**", "reason": "r"}`:                              "say who gets the credit",
		`{"path": "app/**", "credit": ["Bo Chen"]}`:                      "needs a reason",
		`{"credit": ["Bo Chen"], "reason": "r"}`:                         "needs a commit, a path or both",
		`{"commit": "--all", "credit": [], "reason": "r"}`:               "is not a commit's id",
		`{"commit": "0123456", "credit": [], "reason": "r"}`:             "is not in the branches",
		`{"path": "nothing.py", "credit": [], "reason": "r"}`:            "matches no file",
		`{"path": "app/**", "credit": ["Cy Novak"], "reason": "r"}`:      "nobody in this team",
		`{"path": "dist/app.js", "credit": ["Bo Chen"], "reason": "r"}`:  "moves no lines",
		`{"path": "app/**", "credit": [], "reason": "r", "answer": 9}`:   "no answer 9",
		`{"path": "app/**", "credit": [], "reason": "r", "by": "Other"}`: "cannot be set",
	} {
		expectText(t, s.api(400, "POST", corrections, body), words)
	}
	expectText(t, s.api(200, "GET", corrections, ""), `"corrections": []`)

	s.object(s.student(c.owlsPath(), "Bo Chen").URL, "App.js", "I wrote it")
	browser, token := s.signIn()
	answer := c.owlsPath() + "/answers/1"
	expectText(t, s.get(browser, answer).body, "It is not counted", "Count it for its authors")
	s.post(browser, answer+"/correction?include=true&kind=confirm", url.Values{"csrf": {token}})
	s.await(c.path, 3)
	expect(t, "with the file counted", s.people(c.path, "3", "Owls"), "Ana Lima 32, Bo Chen 17")
}

func TestAStudentsLinkOpensOnlyTheirOwn(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	ana, bo := s.student(c.owlsPath(), "Ana Lima"), s.student(c.owlsPath(), "Bo Chen")
	s.object(bo.URL, "", "a teammate's note")
	s.api(200, "PUT", c.owlsPath()+"/answers/1/reply", `{"reply": "a teammate's reply"}`)
	forged := url.Values{"verdict": {"right"}, "person": {"Bo Chen"}, "student": {bo.ID}}
	s.post(http.DefaultClient, ana.URL+"?person=bo-chen", forged)
	expect(t, "who answered", decode[answerList](s.api(200, "GET", c.path+"/answers", "")).Answers[0].Person, "Ana Lima")

	bodies := s.crawl(ana.URL)
	expectText(t, bodies["/s/"+secretOf(ana.URL)+"/code?path=app%2Flibrary_part2.py&repo=owls"], "Bo Chen", "part2_step0")
	bodies["the API"] = s.as(secretOf(ana.URL), 200, "GET", "/student/answers", "")
	for path, body := range bodies {
		for _, word := range []string{"s note", "s reply", secretOf(bo.URL), secretOf(c.owls.URL), "Foxes", c.ID} {
			expect(t, word+" at "+path, strings.Contains(body, word), false)
		}
	}
	for _, query := range []string{"repo=foxes&path=app/bakery_part1.py", "repo=owls&path=.", "repo=owls&path=../HEAD"} {
		expect(t, query, s.get(http.DefaultClient, ana.URL+"/code?"+query).status, 404)
	}
	expect(t, "as a team's link", s.get(http.DefaultClient, "/t/"+secretOf(ana.URL)).status, 404)

	throughTeam := s.object(c.owls.URL+"/people/bo-chen", "", "for a teammate")
	expect(t, "an answer through the team's link", throughTeam.status, 403)
	expectText(t, throughTeam.body, "your own link", "for a teammate")

	link := c.owlsPath() + "/students/" + ana.ID + "/link"
	s.api(404, "POST", c.foxesPath()+"/students/"+ana.ID+"/link", "")
	renewed := decode[linkedStudent](s.api(200, "POST", link, "")).URL
	expectText(t, s.get(http.DefaultClient, renewed).body, "You answered")
	s.api(204, "DELETE", link, "")
	expect(t, "a revoked link, listed", s.student(c.owlsPath(), "Ana Lima").URL, "")
	for _, secret := range []string{secretOf(ana.URL), secretOf(renewed), secretOf(c.owls.URL), s.token, "%00%ff"} {
		for _, r := range s.ownRoutes() {
			method, path, _ := strings.Cut(strings.ReplaceAll(r.pattern, "{link}", secret), " ")
			expect(t, r.pattern+" with another secret", s.send(http.DefaultClient, method, path, "").status, 404)
		}
		for _, r := range s.ownAPIRoutes() {
			method, path, _ := strings.Cut(r.pattern, " /api/v1")
			s.as(secret, 401, method, path, "{}")
		}
	}
}

func TestAnAnswerOutlastsChangesToTheTeam(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	team := c.owlsPath()
	coursetest.Work(c.owlsRepo, "nightowl", "fines", 3)
	s.runCourse(c.path)
	alias, bo := s.student(team, "nightowl"), s.student(team, "Bo Chen")
	send := func(note string) response {
		return s.post(http.DefaultClient, alias.URL, url.Values{"verdict": {"wrong"}, "run": {"2"}, "note": {note}})
	}
	merge := decode[store.Merge](s.api(201, "POST", team+"/merges", `{"person": "nightowl", "into": "Bo Chen"}`))
	s.await(c.path, 3)
	expectText(t, send("after a merge").body, "Your instructor has your answer", "<h1>Bo Chen</h1>")
	expect(t, "the merged student's link", s.student(team, "Bo Chen").URL, bo.URL)
	s.api(204, "DELETE", team+"/merges/"+merge.ID, "")
	s.await(c.path, 4)
	expectText(t, s.get(http.DefaultClient, alias.URL).body, "<h1>nightowl</h1>")

	s.api(200, "PATCH", team, `{"repos": ["`+c.foxes.Repos[0]+`"]}`)
	expectText(t, send("after an edit").body, "Your instructor has your answer", "no current report")
	s.runCourse(c.path)
	expectText(t, send("after another run").body, "Your instructor has your answer", "does not have you")
	s.api(204, "DELETE", team, "")
	expectText(t, send("after removal").body, "its team was removed", "after removal</textarea>")
	expectText(t, s.api(200, "GET", c.path+"/answers", ""), "after a merge", "after an edit", "after another run")
	browser, _ := s.signIn()
	expectText(t, s.get(browser, team+"/answers/1").body, "after a merge", "has been removed")
}

func TestUndoingAMergeLeavesTheLaterOnes(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "nightowl", "fines", 3)
	coursetest.Work(c.owlsRepo, "laptop", "holds", 1)
	s.api(200, "PUT", c.path+"/roster", "name,team\nAna Lima,Owls\nBo Chen,Owls\nEd Idle,Owls\n")
	number := s.runCourse(c.path).Number
	merges := c.owlsPath() + "/merges"
	change := func(status int, method, path, body string) string {
		result := s.api(status, method, merges+path, body)
		number = s.await(c.path, number+1).Number
		return result
	}
	for into, want := range map[string]string{
		"Bo Chen": "Ana Lima 32, Bo Chen 18, Ed Idle 0, nightowl 6",
		"Ed Idle": "Ana Lima 32, Bo Chen 16, Ed Idle 2, nightowl 6",
	} {
		first := decode[store.Merge](change(201, "POST", "", `{"person": "nightowl", "into": "`+into+`"}`))
		second := decode[store.Merge](change(201, "POST", "", `{"person": "laptop", "into": "`+into+`"}`))
		change(204, "DELETE", "/"+first.ID, "")
		expect(t, "into "+into, s.people(c.path, "latest", "Owls"), want)
		change(204, "DELETE", "/"+second.ID, "")
	}
}
