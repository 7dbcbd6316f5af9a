package server

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/recount/internal/course/store"
)

// twice sends a form twice at once and then again, and expects one response. On PostgreSQL, two servers take turns.
func (s *site) twice(other *site, client *http.Client, path string, fields url.Values) response {
	s.t.Helper()
	fields.Set("once", store.NewSecret())
	path = strings.TrimPrefix(path, s.url)
	var first, second response
	var clicks sync.WaitGroup
	clicks.Go(func() { first = s.post(client, path, fields) })
	clicks.Go(func() { second = other.post(client, path, fields) })
	clicks.Wait()
	for _, got := range []response{first, second, s.post(client, path, fields)} {
		expect(s.t, path, got.status, 200)
		expect(s.t, path+" leads to", got.path, first.path)
	}
	return second
}

func TestAFormThatIsSentTwiceHasOneEffect(t *testing.T) {
	s := newSite(t)
	c := s.disputedCourse()
	other := s
	if s.config.Database != "" {
		other = &site{t: t}
		other.start(s.config, "127.0.0.1:0")
	}
	browser, csrf := s.signIn()
	send := func(path string, fields url.Values) response {
		fields.Set("csrf", csrf)
		return s.twice(other, browser, path, fields)
	}
	count := func(path, word string) int { return strings.Count(s.api(200, "GET", path, ""), word) }

	created := strings.TrimSuffix(send("/courses", url.Values{"name": {"Autumn"}}).path, "/teams")
	expect(t, "courses", count("/courses", "Autumn"), 1)
	send(created+"/teams", url.Values{"name": {"Bats"}, "repos": c.owls.Repos})
	send(created+"/delete", url.Values{"confirm": {"Autumn"}})
	send(s.student(c.owlsPath(), "Bo Chen").URL, url.Values{"verdict": {"wrong"}, "note": {"only once"}})
	expect(t, "answers", count(c.path+"/answers", "only once"), 1)
	send(c.foxesPath()+"/answers/1/correction?credit=Cy+Novak", url.Values{})
	expect(t, "corrections", count(c.foxesPath()+"/corrections", `"id"`), 1)
	page := send("/staff", url.Values{"name": {"Tess"}, "courses": {c.ID}})
	s.as(regexp.MustCompile(`readonly value="(\w+)"`).FindStringSubmatch(page.body)[1], 200, "GET", c.path, "")

	// A form that was refused, or was changed, is not a repeat.
	fields := url.Values{"csrf": {csrf}, "once": {"same"}, "name": {"Owls"}, "repos": c.owls.Repos}
	expect(t, "a name that is taken", s.post(browser, c.path+"/teams", fields).status, 409)
	s.api(204, "DELETE", c.owlsPath(), "")
	s.post(browser, c.path+"/teams", fields)
	fields.Set("name", "Moles")
	s.post(browser, c.path+"/teams", fields)
	expect(t, "teams", count(c.path+"/teams", `"id"`), 3)
	expect(t, "signing out", send("/logout", url.Values{}).path, "/login")
}

func TestEveryFormCanBeToldFromARepeat(t *testing.T) {
	guard := regexp.MustCompile(`^<form[^>]*>\{\{template "(csrf|once)"`)
	for _, file := range must(templateFiles.ReadDir("templates")) {
		for _, form := range strings.Split(string(must(templateFiles.ReadFile("templates/"+file.Name()))), "<form")[1:] {
			if start, _, _ := strings.Cut(form, ">"); strings.Contains(start, `"post"`) && !guard.MatchString("<form"+form) {
				t.Errorf("%s: <form%s> lacks the field once", file.Name(), start)
			}
		}
	}
}

func TestEndingALinkAsksFirst(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	browser, csrf := s.signIn()
	bo := s.student(c.owlsPath(), "Bo Chen")
	for path, link := range map[string]string{"/link": c.owls.URL, "/students/" + bo.ID + "/link": bo.URL} {
		fields := url.Values{"csrf": {csrf}}
		expectText(t, s.post(browser, c.owlsPath()+path, fields).body, "Replace the link of")
		fields.Set("revoke", "true")
		expectText(t, s.post(browser, c.owlsPath()+path, fields).body, "Revoke the link of", `name="revoke" value="true"`)
		expect(t, "before the confirmation", s.get(http.DefaultClient, link).status, 200)
		fields.Set("confirmed", "true")
		s.post(browser, c.owlsPath()+path, fields)
		expect(t, "after it", s.get(http.DefaultClient, link).status, 404)
	}
}

func TestUploadingAWorkbookSaysWhatWasRead(t *testing.T) {
	s := newSite(t)
	id, _ := s.newCourse("Spring")
	repo := "https://" + s.forge.Host + "/course/"
	book := excelize.NewFile()
	for sheet, team := range map[string]string{"Sheet1": "Owls", "Evening": "Foxes"} {
		must(book.NewSheet(sheet))
		must(0, book.SetSheetRow(sheet, "A1", &[]string{"team", "repo", "Backend repo", "until", "Mascot"}))
		must(0, book.SetSheetRow(sheet, "A2", &[]string{team, repo + team, repo + team + "-api", "2026-03-20", "yes"}))
	}
	browser, csrf := s.signIn()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(0, form.WriteField("csrf", csrf))
	must(book.WriteTo(must(form.CreateFormFile("file", "teams.xlsx"))))
	must(0, form.Close())
	page := s.send(browser, "POST", "/courses/"+id+"/import", body.String(), "Content-Type", form.FormDataContentType())
	expectText(t, page.body, "2 teams with 4 repositories", "not used: ", "Mascot", "Owls-api", "Foxes-api")
	expectText(t, s.api(200, "GET", "/courses/"+id+"/teams", ""), `"until": "2026-03-20"`)
	expectText(t, s.api(200, "PUT", "/courses/"+id+"/roster", "name,Shoe size\nAna Lima,big\n"), "Shoe size")
	expectText(t, s.get(browser, "/courses/"+id+"/teams").body, "Shoe size")
}

func TestRunNowAddsTheTeamThatWasTyped(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	browser, csrf := s.signIn()
	runNow := func(name, repos string) response {
		return s.post(browser, c.path+"/teams", url.Values{"csrf": {csrf}, "then": {"run"}, "name": {name}, "repos": {repos}})
	}
	expectText(t, runNow("Bats", "").body, "needs at least one repository", `value="Bats"`)
	runNow("Bats", c.owls.Repos[0])
	expect(t, "teams in the run", s.await(c.path, 2).TeamsTotal, 3)
	expect(t, "an empty form leads to", runNow("", "").path, c.path)
	expect(t, "teams in the next run", s.await(c.path, 3).TeamsTotal, 3)
}
