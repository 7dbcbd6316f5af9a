package server

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/llm/llmtest"
)

// crawl returns every page and download that a team's link leads to, by its path.
func (s *site) crawl(link string) map[string]string {
	bodies := map[string]string{}
	for waiting := []string{strings.TrimPrefix(link, s.url)}; len(waiting) > 0; waiting = waiting[1:] {
		if _, seen := bodies[waiting[0]]; seen {
			continue
		}
		page := s.get(http.DefaultClient, waiting[0])
		expect(s.t, waiting[0], page.status, 200)
		bodies[waiting[0]] = page.body
		for _, found := range regexp.MustCompile(`href="(/[^"#]*)`).FindAllStringSubmatch(page.body, -1) {
			waiting = append(waiting, html.UnescapeString(found[1]))
		}
	}
	return bodies
}

func TestALinkShowsNothingThatIsForStaff(t *testing.T) {
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Status: 402, Text: `{"error": {"message": "canary account is out of credit"}}`}
	})
	s := newSite(t, withModel(t, model))
	id, teams := s.newCourse("Spring",
		s.forge.Add(t, "course/owls", coursetest.Team(t, "library", "Ana One", "Ana Two")),
		s.forge.Add(t, "course/bats", coursetest.Team(t, "cinema", "Bo Chen", "nightowl")))
	path := "/courses/" + id
	// A repository that cannot be fetched leaves the figures incomplete.
	for _, team := range teams {
		s.api(200, "PATCH", path+"/teams/"+team.ID, `{"repos": ["`+team.Repos[0]+`", "`+team.Repos[0]+`-gone"]}`)
	}
	// The roster misspells the second team, so the rows of its visitor's team are taken for it.
	s.api(200, "PUT", path+"/roster", `name,email,id,team
Ana Lima,anaone@school.test,canary1,Spring 0
Ana Lima,anatwo@school.test,canary2,Spring 0
Ed Idle,,canary3,Spring 0
Cy Canary,nightowl@school.test,canary4,Canary team
Dee Canary,,canary5,Canary team
Bob Other,,canary6,Sprnig 1
`)
	s.runCourse(path)
	staff := s.api(200, "GET", path+"/runs/1/files/report.json", "")
	expectText(t, staff, "canary account", "Ana Lima (canary2)", "No commits in this period")
	expectText(t, s.people(path, "1", "Spring 1"), "Cy Canary", "Dee Canary")

	for i, wantPages := range []int{5, 4} {
		bodies := s.crawl(teams[i].URL)
		expect(t, "pages", len(bodies), wantPages)
		for page, body := range bodies {
			expectText(t, body, "<b>This report is incomplete.</b></div>")
			if found := regexp.MustCompile(`(?i).{0,40}canary`).FindString(page + body); found != "" {
				t.Errorf("%s shows %q", page, found)
			}
		}
	}

	own := s.student(path+"/teams/"+teams[0].ID, "Ana Lima (canary2)").URL
	for page, body := range s.crawl(own) {
		expect(t, "an id or a reason at "+page, strings.Contains(strings.ToLower(body), "canary"), false)
	}
	sent := s.post(http.DefaultClient, own, url.Values{"verdict": {"right"}})
	expectText(t, sent.body, "Your instructor has your answer")
	answers := decode[answerList](s.api(200, "GET", path+"/answers", "")).Answers
	expect(t, "whom the answer is filed under", answers[0].Person, "Ana Lima (canary2)")
}

func TestAMergeKeepsNoRosterNameForStudents(t *testing.T) {
	s := newSite(t)
	repo := coursetest.Team(t, "library", "Ana One", "Bo Two", "nightowl", "earlybird")
	id, teams := s.newCourse("Spring", s.forge.Add(t, "course/owls", repo))
	path := "/courses/" + id
	s.api(200, "PUT", path+"/roster", `name,email,id,team
Ana Lima,anaone@school.test,canary1,Spring 0
Ana Lima,,canary2,Spring 0
Bo Canary,botwo@school.test,canary3,Another team
`)
	s.runCourse(path)
	merges := path + "/teams/" + teams[0].ID + "/merges"
	s.api(201, "POST", merges, `{"person": "nightowl", "into": "Ana Lima (canary1)"}`)
	s.api(201, "POST", merges, `{"person": "earlybird", "into": "Bo Canary"}`)
	s.api(204, "DELETE", path+"/roster", "")
	s.runCourse(path)
	expectText(t, s.people(path, "latest", "Spring 0"), "Ana Lima (canary1)", "Bo Canary")
	for page, body := range s.crawl(teams[0].URL) {
		if found := regexp.MustCompile(`(?i).{0,40}canary`).FindString(page + body); found != "" {
			t.Errorf("%s shows %q", page, found)
		}
	}
}

func TestATeamsLinkShowsNoAddressAndGivesAnAnswerBack(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	for page, body := range s.crawl(c.owls.URL) {
		if strings.Contains(body, "@school.test") {
			t.Errorf("%s shows an address", page)
		}
	}
	expectText(t, s.get(http.DefaultClient, s.student(c.owlsPath(), "Bo Chen").URL).body, "@school.test")
	refused := s.post(http.DefaultClient, c.owls.URL+"/people/bo-chen", url.Values{"note": {"My long note"}})
	expectText(t, refused.body, "Not saved", "ask your instructor for your own link", "My long note")
}
