package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
)

func TestKnownTeamWithoutAModel(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	result := contribtest.Count(t, in)
	team := result.Team
	contribtest.CheckKnownTeam(t, r, team)
	contribtest.Expect(t, "complete", result.Complete, "true")

	ana := contribtest.PersonNamed(t, team, "Ana")
	bo := contribtest.PersonNamed(t, team, "Bo")
	cleo := contribtest.PersonNamed(t, team, "Cleo")
	contribtest.Expect(t, "Ana's first claim", ana.Claims[0].Feature, "password recovery")
	recovery := slices.IndexFunc(team.Features, func(f contrib.Feature) bool { return f.Name == "password recovery" })
	contribtest.Expect(
		t,
		"its files",
		team.Features[recovery].Files,
		"[{shop auth/recovery.py} {shop auth/tokens.py} {shop tests/test_recovery.py}]",
	)
	contribtest.Expect(
		t,
		"a rewrite does not rename what it replaced",
		contribtest.PersonNamed(t, team, "Gus").Claims[0].Feature,
		"rates",
	)
	contribtest.Expect(t, "Ana by kind", ana.ByKind, "{70 0 0 10}")
	contribtest.Expect(t, "Ana by folder", ana.ByFolder, "[{shop auth 50 1} {shop cart 20 0.29} {shop tests 10 1}]")
	contribtest.Expect(t, "a function of her own", ana.Files[0].Functions[0], "{recovery_step_0 2 true}")
	contribtest.Expect(t, "a function of the pair", bo.Files[0].Functions[0], "{cart_step_0 2 false}")
	contribtest.Expect(t, "Bo's commits", []int{bo.Commits, bo.CoAuthoredCommits, len(bo.Identities)}, "[3 1 3]")
	contribtest.Expect(t, "Cleo's commits, the rebased one once", cleo.Commits, "2")
	contribtest.Expect(
		t,
		"the notebook",
		team.Files[slices.IndexFunc(team.Files, func(f contrib.File) bool { return f.Path == "analysis.ipynb" })].Complexity,
		"4",
	)
	contribtest.Expect(
		t,
		"bots",
		team.Bots,
		"[{Claude [noreply@anthropic.com] ai 0 1 0} "+
			"{dependabot[bot] [1+dependabot[bot]@users.noreply.github.com] bot 1 0 1}]",
	)
	contribtest.Expect(
		t,
		"the rewrite",
		[]any{len(team.Rewrites), team.Rewrites[0].Author, team.Rewrites[0].ReplacedLines},
		"[1 Hana Sato 100]",
	)
	contribtest.Expect(
		t,
		"excluded",
		team.Excluded,
		"[{shop data/products.csv data 500} {shop package-lock.json lock 900} {shop static/app.min.js minified 1} "+
			"{shop tools/bin/helper.py vendored 120} {shop tools/pyvenv.cfg vendored 1} "+
			"{shop venv/lib/python3.12/site-packages/big.py vendored 2400}]",
	)
	var reasons []string
	for _, entry := range contribtest.PersonNamed(t, team, "Dev").NotCounted {
		reasons = append(reasons, entry.Reason)
	}
	contribtest.Expect(
		t,
		"what Dev got nothing for",
		reasons,
		"[vendored lock data scaffolding reformatted copied moved minified]",
	)
	contribtest.Expect(t, "weeks", []any{len(team.Weeks), team.Weeks[1]}, "[2 {2026-03-09 [{Hana Sato 1 300}]}]")
}

func TestCachedRunsGiveTheSameReport(t *testing.T) {
	t.Parallel()
	r, in := contribtest.KnownTeam(t)
	cached := in
	cached.Cache = cache.Open(t.TempDir())
	for step, change := range []func(){
		func() {}, func() {},
		func() {
			r.Write("cart/cart.py", contribtest.Functions("cart", 2, 9)).Remove("auth/tokens.py").Commit("Change the cart")
		},
		func() {
			r.Git("reset", "-q", "--hard", "HEAD~3")
			r.Git("reflog", "expire", "--expire=now", "--all")
			r.Git("gc", "-q", "--prune=now")
			r.Git("merge", "-q", "invoices")
		},
	} {
		change()
		if contribtest.JSON(t, contribtest.Count(t, cached)) != contribtest.JSON(t, contribtest.Count(t, in)) {
			t.Errorf("step %d: the cache changed the report", step)
		}
	}
}

func TestWindow(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Date = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	r.As("Ana Lima", "ana@uni.test").Write("a.py", contribtest.Functions("old", 0, 4)).Commit("Old")
	r.Git("checkout", "-q", "-b", "late")
	r.Date = time.Date(2026, 3, 5, 12, 0, 0, 0, time.UTC)
	r.Write("late.py", contribtest.Functions("late", 0, 2)).Commit("Merged after the deadline")
	r.Git("checkout", "-q", "main")
	r.Date = time.Date(2026, 3, 7, 2, 30, 0, 0, time.UTC)
	r.As("Bo Chen", "bo@uni.test").
		Write("a.py", contribtest.Functions("old", 0, 4)+contribtest.Functions("new", 0, 1)).
		Commit("Just in time in Brazil")
	r.Date = r.Date.AddDate(0, 0, 2)
	r.Git("merge", "-q", "late")
	r.Remove("a.py").Commit("Too late to matter")

	for zone, want := range map[string]string{"UTC": "0 10 0", "America/Sao_Paulo": "0 10 5", "-03:00": "0 10 5"} {
		window, err := contrib.ParseWindow("2026-03-02", "6 March 2026", zone)
		if err != nil {
			t.Fatal(err)
		}
		team := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: window}).Team
		ana, others := team.People[0], 0.0
		for _, p := range team.People[1:] {
			others += p.CreditedLines
		}
		contribtest.Expect(
			t,
			zone+": Ana's owned and unmerged, Bo's credited",
			fmt.Sprint(ana.LinesOwned, ana.UnmergedLines, others),
			want,
		)
	}
}

func TestBadDates(t *testing.T) {
	for _, c := range [][4]string{
		{"03/04", "", "", "ambiguous"}, {"", "03/04/2026", "", `--until "03/04/2026" is ambiguous`},
		{"2026-02-30", "", "", "not a date"},
		{"2026-03-05", "2026-03-04", "", "swap them"}, {"", "", "Brazil", `--timezone "Brazil"`},
	} {
		if _, err := contrib.ParseWindow(c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: got %v", c, err)
		}
	}
}

func TestIncludeAndExcludeOverrule(t *testing.T) {
	t.Parallel()
	_, in := contribtest.KnownTeam(t)
	in.Include = []string{"shop/migrations", "tools/bin/*.py"}
	in.Exclude = []string{"rates.py", "typo/**"}
	result := contribtest.Count(t, in)
	contribtest.Expect(t, "Dev", contribtest.PersonNamed(t, result.Team, "Dev").CreditedLines, "200")
	contribtest.Expect(t, "Hana", contribtest.PersonNamed(t, result.Team, "Hana").CreditedLines, "0")
	expectNote(t, result, "{--exclude typo/** it matches no file of the default branch}")
	contribtest.Expect(t, "unused globs", strings.Count(fmt.Sprint(result.Omissions), "matches no file"), "1")
}

func TestSeveralRepositoriesAndAFork(t *testing.T) {
	t.Parallel()
	api := gittest.New(t)
	web := gittest.New(t)
	api.As("Ana Lima", "ana@uni.test").Write("a.py", contribtest.Functions("api", 0, 6)).Commit("Add the API")
	web.As("Lima, Ana", "al@home.test").
		Write("page.html", "<p>Hi</p>\n<style>\np { color: red }\n</style>\n").
		Commit("Add a page")
	fork := filepath.Join(t.TempDir(), "fork.git")
	api.Git("clone", "-q", "--bare", ".", fork)
	team := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{
		{
			Dir:  api.Dir,
			Name: "api",
			URL:  "https://token@forge.test/t/api.git",
		},
		{Dir: web.Dir, Name: "web", URL: "git@forge.test:t/web.git"},
		{Dir: fork},
		{Dir: api.Dir},
	}}).Team
	contribtest.Expect(
		t,
		"people",
		[]any{len(team.People), team.People[0].Commits, team.People[0].ByRepo, team.People[0].ByKind},
		"[1 2 [{api 30 1} {web 4 1}] {30 3 1 0}]",
	)
	contribtest.Expect(
		t,
		"repositories",
		[]string{team.Name, team.Repos[0].URL, team.Repos[1].URL},
		"[api + web + fork https://forge.test/t/api https://forge.test/t/web]",
	)
}

func TestRolesAndBulkAdditions(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for day := range 5 {
		r.Date = r.Date.AddDate(0, 0, 1)
		r.Git("checkout", "-q", "-B", fmt.Sprint("topic", day), "--")
		r.As("Bo Chen", "bo@uni.test").Write("auth/login.py", contribtest.Functions("login", 0, day+1)).Commit("Login")
		if day == 0 {
			r.Git("branch", "main")
			r.Write("auth/login.py", contribtest.Functions("login", 0, 2)).Commit("Login")
		}
		r.Git("checkout", "-q", "main")
		r.As("Ana Lima", "ana@uni.test").Write("orders.py", contribtest.Functions("order", 0, 21*(day+1))).Commit("Orders")
		r.Git("merge", "-q", "--no-ff", fmt.Sprint("topic", day))
	}
	r.As("Cleo Okafor", "cleo@uni.test").Write("etl/load.py", contribtest.Functions("load", 0, 400)).Commit("Load")
	r.As("Dev Rao", "dev.rao@uni.test").Write("Dockerfile", strings.Repeat("RUN true\n", 12)).Commit("Image")
	r.As("Eli Novak", "eli@uni.test").Write("docs/guide.md", strings.Repeat("Words.\n", 40)).Commit("Guide")
	r.As("Fay Moss", "fay@uni.test").Write("site.css", strings.Repeat("a { top: 0 }\n", 12)).Commit("Style")
	for roles, want := range map[contrib.Roles]string{
		contrib.RolesOff: ",,,,,",
		contrib.RolesOn: "Technical Leader,Security Engineer,Data Engineer," +
			"DevOps Engineer,Documenter,Frontend Engineer",
		contrib.RolesSeniority: "Senior Technical Leader,Junior Security Engineer,Junior Data Engineer," +
			"Junior DevOps Engineer,Junior Documenter,Junior Frontend Engineer",
	} {
		team := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roles: roles}).Team
		var got []string
		for _, p := range team.People {
			got = append(got, p.Role)
			if (p.Role == "") != (len(p.RoleEvidence) == 0) {
				t.Errorf("%s is %q with the evidence %q", p.Name, p.Role, p.RoleEvidence)
			}
			if bulk := slices.Contains(p.FlagIDs(), contrib.FlagBulkAddition); bulk != (p.Name == "Cleo Okafor") {
				t.Errorf("%s has the flags %v", p.Name, p.Flags)
			}
		}
		contribtest.Expect(t, "roles", strings.Join(got, ","), want)
	}
}

func TestGapsInTheHistory(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").Write("a.py", contribtest.Functions("old", 0, 4)).Commit("Old")
	lost := strings.TrimSpace(r.Git("rev-parse", "HEAD:a.py"))
	r.As("Bo Chen", "bo@uni.test").Write("a.py", contribtest.Functions("old", 0, 5)).Commit("One more")
	r.Write("a.py", contribtest.Functions("old", 0, 6)).Commit("And another")
	shallow := filepath.Join(t.TempDir(), "shallow")
	r.Git("clone", "-q", "--depth=2", "file://"+r.Dir, shallow)
	if err := os.Remove(filepath.Join(r.Dir, ".git", "objects", lost[:2], lost[2:])); err != nil {
		t.Fatal(err)
	}
	for dir, remedy := range map[string]string{shallow: "git fetch --unshallow", r.Dir: "is missing from the repository"} {
		result := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: dir}}, Cache: cache.Open(t.TempDir())})
		bo := contribtest.PersonNamed(t, result.Team, "Bo")
		if result.Complete || bo.CreditedLines != 5 || bo.LinesOwned != 6 ||
			!strings.Contains(fmt.Sprint(result.Omissions), remedy) {
			t.Errorf("Bo has %v credited and %d owned lines; omissions: %v", bo.CreditedLines, bo.LinesOwned, result.Omissions)
		}
	}
}
