package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/recount/internal/course/coursetest"
)

func TestSprintsThroughTheAPI(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	sprints := func() string {
		return fmt.Sprint(decode[sprintList](s.api(200, "GET", c.path+"/sprints", "")).Sprints)
	}
	s.api(200, "PATCH", c.path, `{"sprints": [{"name": "Two", "since": "1 May 2026", "text": "Lend"}]}`)
	s.api(200, "PUT", c.path+"/sprints", "sprint,deadline\nOne,2026-04-30\nTwo,2026-05-15\nThree,2026-05-31\n")
	const saved = "[{{One  2026-04-30 } {0 0 0 0}} {{Two 2026-05-01 2026-05-15 Lend} {0 0 0 0}} " +
		"{{Three 2026-05-16 2026-05-31 } {0 0 0 0}}]"
	expect(t, "the sprints", sprints(), saved)

	// Neither a refused list nor the form of settings changes them.
	expectText(t, s.api(400, "PUT", c.path+"/sprints", "name,since\nA,2026-03-02\nB,2026-03-02"), "both hold 2026-03-02")
	expectText(t, s.api(400, "PATCH", c.path, `{"sprints": [{"name": "A", "until": "soon"}]}`), "is not a date")
	browser, token := s.signIn()
	s.post(browser, c.path+"/settings", url.Values{"csrf": {token}, "name": {"Spring"}})
	expect(t, "the sprints", sprints(), saved)

	// Bo's summary reads the same in two sprints, and each keeps its answer.
	s.runCourse(c.path)
	link := s.student(c.owlsPath(), "Bo Chen").URL
	for sprint, verdict := range map[string]string{"Two": "right", "Three": "wrong"} {
		s.post(http.DefaultClient, link, url.Values{"verdict": {verdict}, "sprint": {sprint}})
	}
	expectText(t, sprints(), "Lend} {1 1 0 0}}", "2026-05-31 } {1 0 0 1}}")
	refused := s.post(http.DefaultClient, link+"?sprint=gone",
		url.Values{"verdict": {"wrong"}, "sprint": {"Gone"}, "note": {"My note"}})
	expect(t, "an answer on an unknown sprint", refused.status, http.StatusBadRequest)
	expectText(t, refused.body, "My note", "has no sprint")

	expectText(t, s.api(200, "GET", c.path+"/runs/2/files/people-by-sprint.csv", ""), "Owls,One,,2026-04-30,Bo Chen")
	for _, page := range []string{c.path, c.owlsPath(), c.owls.URL, link} {
		expectText(t, s.get(browser, page+"?sprint=two").body, "Two · 1 May 2026 to 15 May 2026", "Lend")
		expect(t, "an unknown sprint at "+page, s.get(browser, page+"?sprint=gone").status, http.StatusNotFound)
	}
	expectText(t, s.get(browser, c.path+"?run=2").body, "?run=2&amp;sprint=two")

	// With other repositories the team has no report, and an answer on a sprint is still saved.
	s.api(200, "PATCH", c.owlsPath(), `{"repos": ["`+c.foxes.Repos[0]+`"]}`)
	expectText(t, s.post(http.DefaultClient, link, url.Values{"verdict": {"wrong"}, "sprint": {"One"}}).body, "Thank you")
	s.api(204, "DELETE", c.path+"/sprints", "")
	expect(t, "the sprints", sprints(), "[]")
}

func TestBrowserFromSprintsToTheirAnswers(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	c := s.sampleCourse()
	c.owlsRepo.Date = c.owlsRepo.Date.AddDate(0, 0, 14)
	coursetest.Work(c.owlsRepo, "Bo Chen", "holds", 10)
	set := func(field, value string) { b.do(chromedp.SetValue(chromedp.CSS("[name="+field+"]"), value)) }

	b.do(chromedp.Navigate(s.url + c.path + "/sprints"))
	b.fill("[name=token]", s.token)
	b.follow("main button")
	b.upload("#import", "name,since,until\nShelves,2026-03-02,2026-03-15")
	b.fill("[name=name1]", "<i>Holds</i>")
	b.fill("[name=text1]", "Let readers reserve a book")
	set("since1", "2026-03-15")
	b.follow("#sprints .primary")
	b.shows(`document.querySelector("[role=alert]").textContent.includes("both hold 2026-03-15")`, "true")
	b.shows("document.forms.sprints.text1.value", "Let readers reserve a book")
	b.fitsAPhone()
	set("since1", "2026-03-16")
	b.follow("#run")

	b.sees(".periods a", "Overall", "Shelves", "<i>Holds</i>")
	b.sees(".sprints tbody small", "48 lines · 2 commits", "No commits", "48 lines · 2 commits", "20 lines · 1 commit")
	b.fitsAPhone()
	b.follow(".periods a:last-child")
	b.sees(".brief", "Let readers reserve a book")
	b.sees(".concerns li:first-child :is(.who a, .pill)", "Foxes", "No commits")
	b.fill("[type=search]", "chen, bo")
	b.sees("tbody th", "Owls", "Bo Chen")
	b.follow(".teams tr:not([hidden]) th a")
	b.sees(".members tbody :is(th, b)", "Bo Chen", "100%", "Ana Lima", "0%")
	b.follow(".instructor .periods a:first-child")
	b.sees(".sprints tbody :is(th, b)", "Bo Chen", "33%", "100%", "Ana Lima", "67%")
	b.fitsAPhone()

	b.do(chromedp.Navigate(s.student(c.owlsPath(), "Bo Chen").URL))
	for tab, verdict := range []string{"right", "incomplete"} {
		b.follow(fmt.Sprintf(".periods a:nth-child(%d)", tab+2))
		b.fitsAPhone()
		b.click("[value=" + verdict + "]")
		b.follow("#answer button")
	}
	b.sees(".periods [aria-current], #sent b", "<i>Holds</i>", "Thank you.")

	b.do(chromedp.Navigate(s.url + c.path + "/answers"))
	b.sees("#by-sprint tbody :is(th, td)", strings.Fields("Shelves 1 1 0 0 <i>Holds</i> 1 0 1 0")...)
	b.fitsAPhone()
}
