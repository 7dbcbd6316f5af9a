package server

import (
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/git"
)

func (b tab) signIn(address, token string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.fill("[name=token]", token)
	b.follow("main button")
}

func (b tab) value(selector string) string {
	b.t.Helper()
	return must(chromedp.Run(b.ctx, chromedp.Value(chromedp.CSS(selector))))
}

func TestBrowserTakesADisputeToACorrectedReport(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	c := s.sampleCourse()
	const fitsThePhone = "document.documentElement.scrollWidth <= 360"
	commit := coursetest.Work(c.owlsRepo, "Ana Lima", "overdue_fines_and_reminders_for_long_term_borrowers", 6)
	s.runCourse(c.path)
	bo := s.student(c.owlsPath(), "Bo Chen")

	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(bo.URL))
	b.sees("h1, #plain b", "Bo Chen", "24 lines", "16", "27%")
	b.shows("document.querySelector('.ledger').getBoundingClientRect().top < 740", "true")
	b.click(".ledger summary")
	b.shows(fitsThePhone, "true")
	b.follow(".ledger ul:last-child .point")
	expect(t, "pointing from the ledger", b.value("[name=about]"), "app/library_part2.py")
	b.click("#code summary")
	b.follow("#code [href*=overdue]")
	b.sees(".code p b", "Ana Lima")
	b.shows(fitsThePhone, "true")
	b.follow(".code .point")
	b.click("[value=incomplete]")
	b.fill("[name=note]", "We wrote this on Ana's laptop")
	b.follow("#answer button")
	b.sees("#sent b, .thread code", "Thank you.", "commit "+git.Short(commit))

	b.do(chromedp.EmulateViewport(1280, 900))
	b.signIn(s.url+c.path+"/answers", s.token)
	b.follow("tbody .button")
	b.sees("#objection .prose, #evidence tbody tr:first-child th, #evidence .code p b",
		"incomplete We wrote this on Ana's laptop", "Ana Lima", "Ana Lima")
	b.shows("objection.getBoundingClientRect().right < evidence.getBoundingClientRect().left", "true")
	b.fitsAPhone()
	b.fill("#decide [name=reply]", "Ana agrees.")
	b.follow(".remedies button")
	s.await(c.path, 3)
	b.do(chromedp.Navigate(s.url + c.owlsPath()))
	b.sees(".members [data-label=Credited]", "38", "22")

	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(bo.URL))
	b.sees(".reply p, #plain b", "Corrected", "Ana agrees.", "24 lines", "22", "37%")
	b.shows(fitsThePhone, "true")
}

func TestBrowserWithAnAssistant(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	c := s.sampleCourse()
	other, _ := s.newCourse("Autumn")

	b.signIn(s.url, s.token)
	b.follow("[href='/staff']")
	b.fill("#add [name=name]", "Tess")
	b.click("#add [value='" + c.ID + "']")
	b.follow("#add button")
	token := b.value("#token input")
	b.fitsAPhone()
	b.follow("[action='/logout'] button")

	b.signIn(s.url, token)
	b.sees("#who, tbody th, #create, [href='/staff']", "Tess", "Spring")
	b.do(chromedp.Navigate(s.url + "/courses/" + other))
	b.sees("h1", "Not Found")

	// Enter only saves, and Run now saves before it runs.
	b.do(chromedp.Navigate(s.url + c.path + "/settings"))
	b.fill("[name=language]", "French\r")
	b.sees("[role=status]", "Saved. The settings apply from the next run.")
	b.fill("[name=exclude]", "**/library_part2.py")
	b.follow("#run")
	s.await(c.path, 2)
	expect(t, "the run after the settings", s.people(c.path, "2", "Owls"), "Ana Lima 32, Bo Chen 0")

	b.do(chromedp.Navigate(s.url + c.foxesPath() + "/edit"))
	b.fitsAPhone()
	b.fill("#correct [name=path]", "app/bakery_part2.py")
	b.click("#correct [value='Cy Novak']")
	b.fill("#correct [name=reason]", "Cy wrote it.")
	b.follow("#correct button")
	s.await(c.path, 3)
	expectText(t, s.api(200, "GET", c.path+"/runs/3/files/report.md", ""), "Cy wrote it.", "Tess")
	b.follow("#students [name=revoke]")
	b.sees("#confirm h2", "Revoke the link of Cy Novak?")
	b.follow("#confirm button")
	b.sees("#students .pill", "Revoked")

	s.api(204, "DELETE", "/staff/"+must(s.store.AllStaff(t.Context()))[0].ID, "")
	b.follow(".tabs a")
	b.sees("h1", "Sign in")
}

func TestBrowserAsksBeforeAnotherFormIsLost(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	c := s.sampleCourse()
	b.signIn(s.url+c.owlsPath()+"/edit", s.token)
	b.shows("(window.confirm = question => !(window.asked = question), true)", "true")
	b.fill("#correct [name=reason]", "Bo wrote it.")
	b.click("#run")
	b.shows("window.asked", "What you entered under “Corrections” is not saved. Go on without it?")
	expect(t, "the reason", b.value("#correct [name=reason]"), "Bo wrote it.")
}
