package server

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/recount/internal/course/coursetest"
)

// tab is a page in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// newTab starts the Chromium that RECOUNT_TEST_CHROMIUM names, or else one on PATH.
func newTab(t *testing.T) tab {
	program := os.Getenv("RECOUNT_TEST_CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program == "" {
			program, _ = exec.LookPath(name)
		}
	}
	if program == "" {
		fmt.Fprintf(os.Stderr, "SKIPPED %s: the pages were not tested in a browser\n", t.Name())
		t.Skip("install Chromium, or name it in RECOUNT_TEST_CHROMIUM")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 8*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := tab{t, ctx}
	watched := make(chan struct{})
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopWaiting()
		<-watched
	})
	messages := chromedp.Console(ctx)
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException ||
				strings.Contains(message.Text, "Content Security Policy")) {
				t.Errorf("the page reports: %s", message.Text)
			}
		}
	}()
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// follow clicks on something that loads a page.
func (b tab) follow(selector string) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(selector))); err != nil {
		b.t.Fatalf("%s: %v", selector, err)
	}
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) fill(selector, value string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS(selector), value))
}

func (b tab) upload(form, content string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "list.csv")
	must(0, os.WriteFile(path, []byte(content), 0o600))
	b.do(chromedp.SetUploadFiles(chromedp.CSS(form+" [type=file]"), []string{path}))
	b.follow(form + " button")
}

// shows waits until a script's value is want, through any loading of pages.
func (b tab) shows(script, want string) {
	b.t.Helper()
	var got string
	var err error
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if got, err = chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")")); got == want {
			return
		}
	}
	b.t.Fatalf("%s is %q (%v), want %q", script, got, err, want)
}

// sees waits until the visible elements that match have these texts.
func (b tab) sees(selector string, want ...string) {
	b.t.Helper()
	elements := `[...document.querySelectorAll(` + strconv.Quote(selector) + `)]`
	b.shows(elements+`.filter(e => e.checkVisibility()).map(e => e.textContent.trim()).join("|")`,
		strings.Join(want, "|"))
}

func (b tab) fitsAPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	b.shows("document.documentElement.scrollWidth <= 360", "true")
	b.do(chromedp.EmulateViewport(1280, 900))
}

func TestBrowserFromAnEmptyServerToAnAnswer(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	const hostile = `Bo "&amp;" O'Chen`
	owls := s.forge.Add(t, "course/owls", coursetest.Team(t, "library", "Ana Lima", hostile, "nightowl"))
	foxes := s.forge.Add(t, "course/foxes", coursetest.Team(t, "bakery", "Cy Novak"))

	b.do(chromedp.Navigate(s.url))
	b.fill("[name=token]", s.token)
	b.follow("main button")
	b.fill("[name=name]", "<i>Spring</i>")
	b.follow("#create")
	b.upload("#import", "team,repo\nOwls,"+owls)
	b.fill("#add [name=name]", "Foxes")
	b.fill("#add [name=repos]", foxes)
	b.follow("#add button")
	b.upload("#roster", "name,team\nAna Lima,Owls\nEd Idle,Owls\nCy Novak,Foxes\n")
	b.sees("tbody th", "Foxes", "Owls")
	b.fitsAPhone()
	link := must(chromedp.Run(b.ctx, chromedp.Value(chromedp.CSS("tbody tr:last-child input"))))
	b.follow(".tabs [href$=settings]")
	b.fill("[name=sprint]", "Lend books")
	b.click("[type=checkbox][name=weekly]")
	b.follow("#settings button")
	b.shows("document.forms.settings.sprint.value + document.forms.settings.weekly[0].checked", "Lend bookstrue")
	b.fitsAPhone()

	// The page follows the run, and shows the report by itself.
	b.follow("#run")
	b.sees(".teams tbody th", "Foxes", "Owls")
	b.sees("h1", "<i>Spring</i>")
	b.sees(".concerns li:first-child :is(.who a, .pill)", "Ed Idle", "Owls", "No activity")
	b.follow(".teams tr:last-child th a")
	b.sees(".members tbody th", "Ana Lima", hostile, "nightowl", "Ed Idle")
	b.follow("[href$=edit]")
	own := b.value("#students input[readonly]")
	b.do(chromedp.SetValue(chromedp.CSS("#merge [name=person]"), "nightowl"),
		chromedp.SetValue(chromedp.CSS("#merge [name=into]"), "Ed Idle"))
	b.follow("#merge button")
	b.follow(".title .button")
	b.sees(".members tbody th", "Ana Lima", hostile, "Ed Idle")
	b.follow("[action='/logout'] button")

	b.do(chromedp.Navigate(link))
	b.sees("h1, .tabs, .instructor", "Owls")
	b.follow(".members tbody a")
	b.fitsAPhone()
	b.do(chromedp.Navigate(own))
	b.click("[value=incomplete]")
	b.fill("[name=note]", "I also wrote <b>the tests</b>")
	b.follow("#answer button")
	b.sees("#sent b", "Thank you.")

	b.do(chromedp.Navigate(s.url + "/courses/" + must(s.store.Courses(t.Context()))[0].ID + "/answers"))
	b.fill("[name=token]", s.token)
	b.follow("main button")
	b.sees("tbody :is(.pill, .prose)", "incomplete", "I also wrote <b>the tests</b>")
	b.shows(`[...document.querySelectorAll("#tally dd")].map(e => e.firstChild.data)`, "1,0,1,0")
	b.fitsAPhone()
}

func TestBrowserOpensTheStaticFile(t *testing.T) {
	b := newTab(t)
	s := newSite(t)
	c := s.sampleCourse()
	coursetest.Work(c.owlsRepo, "Zoë Park", "holds", 600)
	s.runCourse(c.path)
	file := filepath.Join(t.TempDir(), "index.html")
	must(0, os.WriteFile(file, []byte(s.api(200, "GET", c.path+"/runs/2/files/index.html", "")), 0o600))
	s.stop()

	b.do(chromedp.Navigate("file://" + file))
	b.sees("h1", "Spring")
	b.fitsAPhone()
	// 1,248 lines sort after 48, and the keyboard does what the mouse does.
	b.click(".teams th:nth-child(4) button")
	b.sees(".teams tbody th", "Foxes", "Owls")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.sees(".teams tbody th", "Owls", "Foxes")
	// Unlike a keyboard, chromedp types the slash even though the page took it.
	b.do(chromedp.KeyEvent("/" + kb.Backspace + "zoe"))
	b.sees("#course tbody th", "Owls", "Zoë Park")
	b.do(chromedp.KeyEvent("x"))
	b.sees("#course :is(tbody th, .empty)", "No team or person matches.")
	b.do(chromedp.KeyEvent(kb.Backspace))

	b.do(chromedp.Focus(chromedp.CSS(".teams tbody th a")), chromedp.KeyEvent(kb.Enter))
	b.sees("h1", "Owls")
	b.shows("document.activeElement.textContent + scrollY + document.title", "Owls0Owls · recount")
	b.sees(":target h2:not(:has(span))", "Activity by week", "Who did what", "Who owns what")
	b.fitsAPhone()
	const background = "getComputedStyle(document.querySelector(':target .card')).backgroundColor"
	const white = "rgb(255, 255, 255)"
	b.shows(background, white)
	b.click("[data-action=theme]")
	b.shows(background, "rgb(27, 30, 35)")

	// The handout is light, and has every claim but neither flags nor other pages.
	b.sees(":target .concerns li:first-child .who", "Zoë Park")
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
	b.shows(background, white)
	b.sees("h1, .concerns, .top", "Owls")
	b.shows("[...document.querySelectorAll(':target .points')].map(e => e.checkVisibility())", "true,true,true")
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"}))

	b.click(":target .members tbody a")
	b.sees("h1", "Zoë Park")
	head := strings.TrimSpace(c.owlsRepo.Git("rev-parse", "HEAD"))
	b.shows("document.querySelector(':target .evidence a').href", c.owls.Repos[0]+"/commit/"+head)
	b.fitsAPhone()
	b.shows("performance.getEntriesByType('resource').length", "0")
	b.do(chromedp.Evaluate[chromedp.Void]("history.go(-2)"))
	b.sees("h1", "Spring")

	// A link to a person opens at that person, with the script and without.
	for _, disabled := range []bool{false, true} {
		params := emulation.SetScriptExecutionDisabledParams{Value: disabled}
		must(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, params))
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate("file://"+file+"#team/foxes/cy-novak"))
		b.sees("h1", "Cy Novak")
		b.shows("document.documentElement.classList.contains('script')", strconv.FormatBool(!disabled))
	}
}
