package server

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/store"
)

// requestFor fills a route's pattern in with what the sample course has.
func (c sample) requestFor(r route) (method, path string) {
	values := strings.NewReplacer("{course}", c.ID, "{team}", c.foxes.ID, "{reported}", c.foxes.ID,
		"{person}", "cy-novak", "{run}", "1", "{file...}", "index.html", "{merge}", "none", "{correction}", "none",
		"{answer}", "1", "{student}", "none", "{staff}", "none", "{$}", "")
	method, path, _ = strings.Cut(values.Replace(r.pattern), " ")
	return method, path
}

// disputedCourse is a sample course in which a student of the Foxes has objected.
func (s *site) disputedCourse() sample {
	c := s.sampleCourse()
	s.object(s.student(c.foxesPath(), "Cy Novak").URL, "bakery_part2.py", "I wrote it")
	return c
}

func TestEveryInstructorsRouteNeedsTheToken(t *testing.T) {
	s := newSite(t)
	c := s.disputedCourse()
	s.expectShutTo(c, secretOf(c.owls.URL))
	s.expectShutTo(c, secretOf(s.student(c.owlsPath(), "Bo Chen").URL))
}

func (s *site) expectShutTo(c sample, link string) {
	t := s.t
	browser, _ := s.signIn()
	for _, r := range s.pageRoutes() {
		method, path := c.requestFor(r)
		cookie := s.cookieName() + "=" + link
		got := s.send(http.DefaultClient, method, path, "", "Cookie", cookie, "Authorization", "Bearer "+link)
		if got.status != 401 && got.path != "/login" || strings.Contains(got.body, "Foxes") {
			t.Errorf("%s with a link: status %d at %s", r.pattern, got.status, got.path)
		}
		if method == http.MethodGet && !strings.HasSuffix(path, "/progress") {
			got = s.get(browser, path)
			expect(t, r.pattern+" signed in", got.status == 200 && got.path == path, true)
		}
	}
	for _, r := range s.apiRoutes() {
		method, path := c.requestFor(r)
		withLink := s.send(http.DefaultClient, method, path, "{}", "Authorization", "Bearer "+link)
		expect(t, r.pattern+" with a link", withLink.status, 401)
		expect(t, r.pattern+" with only a cookie", s.send(browser, method, path, "{}").status, 401)
	}
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	browser, token := s.signIn()
	_, anotherSessions := s.signIn()
	for _, r := range s.pageRoutes() {
		if method, path := c.requestFor(r); method == http.MethodPost {
			expect(t, r.pattern+" without its token", s.post(browser, path, nil).status, 403)
			expect(t, r.pattern+" with another's", s.post(browser, path, url.Values{"csrf": {anotherSessions}}).status, 403)
			crossOrigin := s.post(browser, path, url.Values{"csrf": {token}}, "Origin", "https://other.test")
			expect(t, r.pattern+" from elsewhere", crossOrigin.status, 403)
		}
	}
	for _, path := range []string{"/login", s.student(c.owlsPath(), "Ana Lima").URL} {
		fields := url.Values{"token": {s.token}, "verdict": {"right"}}
		expect(t, path, s.post(browser, path, fields, "Sec-Fetch-Site", "cross-site").status, 403)
	}
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	s := newSite(t)
	browser, token := s.signIn()
	path := strings.TrimSuffix(s.post(browser, "/courses", url.Values{"csrf": {token}, "name": {"Spring"}}).path, "/teams")
	settings := url.Values{"csrf": {token}, "name": {"Spring"}, "timezone": {"Mars"}, "sprint": {"Lend </textarea> books"}}
	got := s.post(browser, path+"/settings", settings)
	expect(t, "status", got.status, 400)
	expectText(t, got.body, "Timezone &#34;Mars&#34; is not known", "Lend &lt;/textarea&gt; books")
	mistyped := url.Values{"csrf": {token}, "confirm": {"spr"}}
	expectText(t, s.post(browser, path+"/delete", mistyped).body, "type its name exactly")
	confirmed := url.Values{"csrf": {token}, "confirm": {"Spring"}}
	expect(t, "after deleting", s.post(browser, path+"/delete", confirmed).path, "/")
	expect(t, "the deleted course", s.get(browser, path).status, 404)
}

func TestTheTokenAndItsSessions(t *testing.T) {
	s := newSite(t)
	expect(t, "a wrong token", s.post(http.DefaultClient, "/login", url.Values{"token": {"guess"}}).status, 401)
	browser, formToken := s.signIn()
	for _, next := range []string{"https://other.test/", "//other.test/", `/courses/../\other.test`} {
		noFollow := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		login := url.Values{"token": {s.token}, "next": {next}}
		expect(t, next, s.post(noFollow, "/login", login).header.Get("Location"), "/")
	}

	s.restart(s.config)
	expect(t, "the token at a later start", s.NewToken(), "")
	expect(t, "a session after a restart", s.get(browser, "/").path, "/")
	for _, file := range must(filepath.Glob(filepath.Join(s.config.DataDir, "recount.db*"))) {
		expect(t, "the token is in "+file, strings.Contains(string(must(os.ReadFile(file))), s.token), false)
	}
	cookie := browser.Jar.Cookies(must(url.Parse(s.url)))[0].String()
	s.post(browser, "/logout", url.Values{"csrf": {formToken}})
	expect(t, "a signed-out cookie", s.send(http.DefaultClient, "GET", "/", "", "Cookie", cookie).path, "/login")

	browser, _ = s.signIn()
	s.ahead.Store(int64(sessionLifetime + time.Minute))
	expect(t, "an expired session", s.get(browser, "/").path, "/login")

	browser, _ = s.signIn()
	config := s.config
	config.NewToken = true
	s.restart(config)
	expect(t, "a session of the old token", s.get(browser, "/").path, "/login")
	s.api(401, "GET", "/courses", "")
	s.token = s.NewToken()
	s.api(200, "GET", "/courses", "")
}

func TestOneTeamsLinkOpensNothingOfAnothers(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	student := http.DefaultClient
	s.object(s.student(c.foxesPath(), "Cy Novak").URL, "", "a fox's note")
	bo := s.student(c.owlsPath(), "Bo Chen")
	s.object(bo.URL, "", "a teammate's note")
	foreign := []string{
		"Foxes", "foxes", "Cy Novak", "Dee Sato", "bakery", "s note", secretOf(bo.URL),
		c.foxes.ID, c.foxes.URL[len(s.url):], c.ID, c.WebhookSecret,
	}

	// Every page that the link leads to.
	home := c.owls.URL[len(s.url):]
	visited := map[string]bool{}
	waiting := []string{home}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if visited[waiting[0]] {
			continue
		}
		visited[waiting[0]] = true
		page := s.get(student, waiting[0])
		expectText(t, page.body, "Ana Lima")
		expect(t, "Referrer-Policy", page.header.Get("Referrer-Policy"), "same-origin")
		for _, word := range foreign {
			if strings.Contains(page.body, word) {
				t.Errorf("%s shows %q", waiting[0], word)
			}
		}
		for _, link := range regexp.MustCompile(`(?:href|action)="(/[^"]*)"`).FindAllStringSubmatch(page.body, -1) {
			expect(t, link[1]+" stays under the link", strings.HasPrefix(link[1], home), true)
			waiting = append(waiting, link[1])
		}
	}
	expect(t, "pages", len(visited), 4)

	otherPaths := []string{
		"/people/cy-novak", "/teams/" + c.foxes.ID, "/../" + c.foxes.ID, "/../.." + c.path, "x", "?team=" + c.foxes.ID,
	}
	for _, path := range otherPaths {
		if got := s.get(student, home+path); strings.Contains(got.body, "Cy Novak") {
			t.Errorf("%s shows another team", path)
		}
	}
	forOtherTeam := s.post(student, home+"/people/cy-novak", url.Values{"verdict": {"right"}})
	expect(t, "answering for another team", forOtherTeam.status, 403)

	link := c.path + "/teams/" + c.owls.ID + "/link"
	renewed := decode[linkedTeam](s.api(200, "POST", link, "")).URL
	expect(t, "the old link", s.get(student, home).status, 404)
	expect(t, "the new link", s.get(student, renewed).status, 200)
	s.api(204, "DELETE", link, "")
	expect(t, "a revoked link", s.post(student, renewed+"/people/ana-lima", url.Values{"verdict": {"right"}}).status, 404)
	expect(t, "another team's link", s.get(student, c.foxes.URL).status, 200)
}

func TestAnswers(t *testing.T) {
	s := newSite(t)
	c := s.sampleCourse()
	answer := func(person, run, verdict, note string) response {
		fields := url.Values{"run": {run}, "verdict": {verdict}, "note": {note}}
		return s.post(http.DefaultClient, s.student(c.owlsPath(), person).URL, fields)
	}
	expectText(t, answer("Ana Lima", "1", "", "my long note").body, "Choose right, incomplete or wrong", "my long note")
	longNote := strings.Repeat("é", action.MaxNoteChars+1)
	expect(t, "a note that is too long", answer("Ana Lima", "1", "wrong", longNote).status, 400)
	hugeNote := strings.Repeat("a", maxPublicBytes)
	expect(t, "a body that is too large", answer("Ana Lima", "1", "wrong", hugeNote).status, 413)
	expectText(t, answer("Ana Lima", "1", "wrong", "").body, "Your instructor has your answer")

	// A new run changes Bo's summary while he is reading the old one, and leaves Ana's.
	s.api(200, "PATCH", c.path, `{"exclude": ["**/*part2.py"]}`)
	s.runCourse(c.path)
	answer("Bo Chen", "1", "incomplete", "=1+1 <b>tests</b>")
	answer("Ana Lima", "2", "right", "")
	list := decode[answerList](s.api(200, "GET", c.path+"/answers", ""))
	expect(t, "the tally", list.Tally, store.Tally{Answered: 2, Right: 1, Omissions: 1})
	expect(t, "the run that Bo answered", list.Answers[1].Run, 1)

	browser, _ := s.signIn()
	expectText(t, s.get(browser, c.path+"/answers").body, "&lt;b&gt;tests&lt;/b&gt;", "answered again")
	expectText(t, s.get(browser, c.path+"/teams/"+c.owls.ID+"/people/bo-chen").body, "&lt;b&gt;tests&lt;/b&gt;")
	expectText(t, s.get(browser, c.path+"/answers.csv").body, "Owls,Bo Chen,1,incomplete,'=1+1")
	expectText(t, s.get(browser, c.path+"?run=1").body, "This is an earlier report", "/teams/"+c.owls.ID+"?run=1")
}
