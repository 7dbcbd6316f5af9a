package narrate

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
)

// sentToModel returns the text of all the requests of a run, and its report.
func sentToModel(t *testing.T, in contrib.Input) (sent string, result contrib.Result) {
	t.Helper()
	server := llmtest.New(t, honest)
	in.Model = server.Client(t, nil)
	result = analyze(t, in)
	for _, request := range server.Requests() {
		sent += request.System + request.User
	}
	if !strings.Contains(sent, "cart_step_0") {
		t.Fatalf("ordinary code was not sent:\n%s", sent)
	}
	return sent, result
}

func TestNobodyOnTheRosterReachesAModel(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").Write("cart.py", contribtest.Functions("cart", 0, 3)).Commit("Cart, by 20260117")
	r.Git("checkout", "-q", "-b", "zofia-basket")
	r.Write("kowalczyk/A00420042_basket.py", `PARTNERS = ["Zofia Kowalczyk", "zkow9", "zk77x", "王小明", "Tariq Page"]
IDS = [20260117, "2026-0118", "s20260119", 420042, "a00420042"]
`+contribtest.Functions("basket", 0, 3)).Commit("Basket as Prof. Haldane showed Zofia")
	class := contribtest.ReadRoster(t, `name,id,SIS User ID,Username,github,team,role,Preferred name
Ana Lima,20260117,,,,Red,
Zofia Kowalczyk,2026-0118,A00420042,zk77x,zkow9,Blue,,Zosia
王小明,20260119,,,,Blue,
Tariq Page,,,,,Blue,
Morag Haldane,,,,,,teacher
`)
	sent, result := sentToModel(t, contrib.Input{
		Name: "Red", Repos: []contrib.Source{{Dir: r.Dir}}, Roster: class.ForTeam("Red"),
		Project: "Ask Morag Haldane.", Sprint: "Page, Tariq (2026 0118) reviews.", Template: "Do not thank Zosia.",
	})
	private := regexp.MustCompile(
		`(?i)zo[fs]ia|kowal|zkow|zk77|小明|tariq|Person0 Page|Page, |morag|haldane|lima|2026.?011|420042`,
	)
	contribtest.Expect(t, "sent", private.FindAllString(sent, -1), "[]")
	contribtest.Expect(t, "complete", result.Complete, "true")
}

func TestPrivateListsNeverReachAModel(t *testing.T) {
	t.Parallel()
	const (
		file   = ".recount/config.yaml"
		marked = "version: 1\nreference:\n  staff: {file: staff.yaml, private: true}\n"
	)
	var list string
	for i := range 8 {
		list += fmt.Sprintf("- Staffer%d is on sick leave\n", i)
	}
	for name, arrange := range map[string]func(*gittest.Repo, *contrib.Input){
		"marked":        func(r *gittest.Repo, _ *contrib.Input) { r.Write(file, marked).Commit("Mark") },
		"not committed": func(r *gittest.Repo, _ *contrib.Input) { r.Write(file, marked) },
		"does not load": func(r *gittest.Repo, _ *contrib.Input) { r.Write(file, marked+"asets: [\n").Commit("Mark") },
		"unmarked later": func(r *gittest.Repo, _ *contrib.Input) {
			r.Write(file, marked).Commit("Mark")
			r.Remove(file).Commit("Drop")
		},
		"marked on a branch after the deadline": func(r *gittest.Repo, in *contrib.Input) {
			in.Window.Until = "2026-03-02"
			in.Exclude = []string{".recount"}
			r.Date = r.Date.AddDate(0, 1, 0)
			r.Git("checkout", "-q", "-b", "later")
			r.Write(file, marked).Commit("Mark")
			r.Git("checkout", "-q", "main")
		},
		"marked under a later name": func(r *gittest.Repo, in *contrib.Input) {
			in.Window.Until = "2026-03-02"
			r.Date = r.Date.AddDate(0, 1, 0)
			r.Remove("staff.yaml").Write("people.yaml", list+"- One more\n")
			r.Write(file, strings.Replace(marked, "staff.yaml", "people.yaml", 1)).Commit("Mark")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			r.Write("cart.py", contribtest.Functions("cart", 0, 3)).Write("staff.yaml", list).Commit("Start")
			in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Cache: cache.Open(t.TempDir())}
			if sent, _ := sentToModel(t, contrib.Input{Repos: in.Repos}); !strings.Contains(sent, "sick leave") {
				t.Fatal("a list that nothing marks was not sent")
			}
			arrange(r, &in)
			for _, run := range []string{"first", "cached"} {
				if sent, _ := sentToModel(t, in); strings.Contains(sent, "sick leave") {
					t.Errorf("the %s run sent the list", run)
				}
			}
		})
	}
}

func TestSecretsAreInNoRequestAndNoReport(t *testing.T) {
	t.Parallel()
	token := "ghp_" + "Zq8xT2mVb7Lk4Rw9Yc3Nd6Hs1Fj5Gp0Ua2Ee"
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").Write("cart.py", contribtest.Functions("cart", 0, 3)+"password = \"Tr0ub4dor-99\"\n")
	r.Write("rates.py", contribtest.Functions("rates", 0, 20)).Commit("Cart login with password=Tr0ub4dor-99")
	// The subject is cut at 200 characters, which is inside the token.
	r.As("Bo Chen", "bo@uni.test").Remove("rates.py").Write("tax.py", contribtest.Functions("tax", 0, 3))
	r.Commit(strings.Repeat("word ", 37) + token)
	r.Git("checkout", "-q", "-b", "try-"+token)
	r.Write("till.py", contribtest.Functions("till", 0, 3)).Commit("wip")
	r.Git("checkout", "-q", "main")
	in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}
	sent, _ := sentToModel(t, in)
	plain := analyze(t, in)
	contribtest.Expect(t, "rewrites, which quote a subject", len(plain.Team.Rewrites), "1")
	private := regexp.MustCompile(`(?i)Tr0ub4dor|Zq8x`)
	contribtest.Expect(t, "sent", private.FindAllString(sent, -1), "[]")
	contribtest.Expect(t, "reported", private.FindAllString(contribtest.JSON(t, plain), -1), "[]")
}
