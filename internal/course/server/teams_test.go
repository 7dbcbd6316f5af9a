package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/coursetest"
)

func TestMergesHoldWhateverTheRosterCallsPeople(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "nightowl", "fines", 3)
	coursetest.Work(c.owlsRepo, "laptop", "holds", 1)
	merges := c.path + "/teams/" + c.owls.ID + "/merges"
	number := s.runCourse(c.path).Number
	merge := func(person, into string) {
		s.api(201, "POST", merges, fmt.Sprintf(`{"person": %q, "into": %q}`, person, into))
		number = s.await(c.path, number+1).Number
	}
	runWith := func(roster string) course.TeamReport {
		s.api(200, "PUT", c.path+"/roster", "name,email,team\n"+roster)
		number = s.runCourse(c.path).Number
		return decode[course.Report](s.api(200, "GET", c.path+"/runs/latest/files/report.json", "")).Teams[1]
	}
	standings := func(team course.TeamReport) (all string) {
		for _, p := range team.People {
			all += fmt.Sprint(p.Name, " ", p.CreditedLines, " ", p.Standing, "; ")
		}
		return all
	}
	const ana, robert = "Ana Lima,,Owls\n", "Robert Chen,bochen@school.test,Owls\n"

	merge("nightowl", "Bo Chen")
	expect(t, "under another name", standings(runWith(ana+robert)),
		"Ana Lima 32 member; laptop 2 unlisted; Robert Chen 22 member; ")
	expect(t, "on no row", standings(runWith(ana+"Ed Idle,ed@school.test,Owls\n")),
		"Ana Lima 32 member; Bo Chen 22 unlisted; Ed Idle 0 member; laptop 2 unlisted; ")
	merge("laptop", "Ed Idle")
	expect(t, "into a row that is renamed", standings(runWith(ana+robert+"Edward Idle,ed@school.test,Owls\n")),
		"Ana Lima 32 member; Edward Idle 2 member; Robert Chen 22 member; ")

	team := runWith(ana + robert + "Nina Owl,nightowl@school.test,Owls\n")
	expect(t, "on two rows", standings(team),
		"Ana Lima 32 member; laptop 2 unlisted; Nina Owl 6 member; Robert Chen 16 member; ")
	expectText(t, fmt.Sprint(team.Omissions), "Robert Chen and Nina Owl on different rows",
		"the roster no longer has them")
}

func TestALinkShowsNoReportOnRepositoriesThatTheTeamNoLongerHas(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	setRepo := func(repo string) { s.api(200, "PATCH", c.path+"/teams/"+c.owls.ID, `{"repos": ["`+repo+`"]}`) }
	setRepo(c.foxes.Repos[0])
	browser, _ := s.signIn()
	expectText(t, s.get(browser, c.path+"/teams").body, "Foxes and Owls have the same repository")
	mistaken := s.runCourse(c.path)
	expectText(t, s.get(browser, c.path).body, "<b>Foxes and Owls</b>", "They have the same repository")

	setRepo("https://" + s.forge.Host + "/course/gone")
	for range 2 {
		for _, page := range []string{"", "/people/cy-novak", "/report.html"} {
			body := s.get(http.DefaultClient, c.owls.URL+page).body
			expect(t, "the other team at "+page, strings.Contains(body, "Cy Novak"), false)
		}
		answer := url.Values{"verdict": {"right"}, "run": {fmt.Sprint(mistaken.Number)}}
		answered := s.post(http.DefaultClient, c.owls.URL+"/people/cy-novak", answer)
		expect(t, "an answer", strings.Contains(answered.body, "Cy Novak"), false)
		s.runCourse(c.path)
	}
	setRepo(c.owls.Repos[0])
	expectText(t, s.get(http.DefaultClient, c.owls.URL).body, "Ana Lima")
}

func TestImportingAgainKeepsSettings(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	team := c.path + "/teams/" + c.owls.ID
	before := s.api(200, "PATCH", team, `{"branch": "dev", "exclude": ["theme/**"]}`)
	s.api(200, "POST", c.path+"/import", "team,repo,branch\nOwls,"+c.owls.Repos[0]+",\n")
	expect(t, "the team", s.api(200, "GET", team, ""), before)
	list := "team,repo,branch\nOwls," + c.owls.Repos[0] + "-web,main\n"
	expectText(t, s.api(200, "POST", c.path+"/import", list), "owls-web", `"main"`, "theme/**")
}

func TestRefusalsKeepTheCaseOfPaths(t *testing.T) {
	cases := map[string]error{
		"class list.csv: it is empty.": action.BadRequest("%v", "class list.csv: it is empty"),
		"Choose a file.":               action.BadRequest("choose a file"),
	}
	for want, err := range cases {
		expect(t, "the sentence", new(Server).toHTTPError(nil, err).Sentence(), want)
	}
}
