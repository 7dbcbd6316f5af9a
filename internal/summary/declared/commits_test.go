package declared_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/summary/declared"
)

func saying(messages ...string) *code.Diff {
	changes := &code.Diff{}
	for i, message := range messages {
		subject, body := git.SplitMessage(message)
		changes.Commits = append(changes.Commits, diff.Commit{ID: fmt.Sprintf("%07d", i+1), Subject: subject, Body: body})
	}
	return changes
}

func TestMessages(t *testing.T) {
	for _, c := range [][]string{
		{"feat(door): add a lock (#12)", "added: door: add a lock"},
		{"[OVEN-12] fix: the fan stops", "fixed: the fan stops"},
		{"feat:增加灯光", "added: 增加灯光"},
		{"New: Remove basic auth", "removed: Remove basic auth"},
		{"Remove a hint from the settings page", "other: Remove a hint from the settings page"},
		{"✨ A light", "added: A light"},
		{":boom: Heat is in kelvin", "breaking: Heat is in kelvin"},
		{"Bugfix/door stays open", "fixed: door stays open"},
		{"Search: Fixed the filter", "fixed: Search: Fixed the filter"},
		{"chore: drop Python 3.8 support", "removed: Drop Python 3.8 support"},
		{"Bump minimum Go to 1.30", "changed: Bump minimum Go to 1.30"},
		{"fix(deps): update dependency fan to v2", "internal: Update dependency fan to v2"},
		{"Translated using Weblate (Kabyle)", "internal: Translated using Weblate (Kabyle)"},
		{"Support Ruby >= 3.4", "changed: Support Ruby >= 3.4"},
		{"Support Ruby 3.4", "added: Support Ruby 3.4"},
		{"Split up the oven package", "internal: Split up the oven package"},
		{"Split bills between guests", "other: Split bills between guests"},
		{"Exclude Ruby 3.2 from the CI matrix", "internal: Exclude Ruby 3.2 from the CI matrix"},
		{"Release 1.2.0", "internal: Release 1.2.0"},
		{"feat!: use kelvin\n\nBREAKING CHANGE: convert your settings", "breaking: Use kelvin. Convert your settings"},
		{
			"Quote the name\n\nSecurity: a guest could run commands (CVE-2099-0001).\nBREAKING CHANGE: names are quoted twice.",
			"breaking: names are quoted twice.", "security: a guest could run commands (CVE-2099-0001).",
			"other: Quote the name",
		},
		{"Prevent XSS in recipe titles", "security: Prevent XSS in recipe titles"},
		{"Fix a missing permission check", "security: Fix a missing permission check"},
		{"Check the path\n\nFixes GHSA-4grg-w6v8-c28g.", "security: Check the path. Fixes GHSA-4grg-w6v8-c28g."},

		// Mentions that declare nothing.
		{"Fix breaking of long lines", "fixed: Fix breaking of long lines"},
		{"Rename the fan\n\nThis is not a breaking change.", "changed: Rename the fan"},
		{"Rename the fan\n\nBREAKING CHANGE: none", "changed: Rename the fan"},
		{"Add a security scan with CodeQL", "added: Add a security scan with CodeQL"},
		{"docs: explain how to avoid SQL injection", "internal: explain how to avoid SQL injection"},
		{"Bump fan; CVE-2099-0001 does not affect us", "internal: Bump fan; CVE-2099-0001 does not affect us"},
		{"feat: add comments\n\nThey are escaped to prevent XSS.", "added: Add comments"},
		{`Revert "feat!: use kelvin"`, `changed: Revert "feat!: use kelvin"`},
		{
			"Bump fan from 1.0 to 2.0\n\nBumps fan.\n\n## Breaking changes\n- Fixes CVE-2099-0001",
			"internal: Bump fan from 1.0 to 2.0",
		},
	} {
		t.Run(c[0], func(t *testing.T) {
			expect(t, declared.Read(saying(c[0]), declared.Input{}).Statements, c[1:]...)
		})
	}
}

func TestDescriptions(t *testing.T) {
	for _, c := range [][]string{
		{"## Breaking changes\r\n- The `steam` option is gone", "breaking: The `steam` option is gone", "added: Add a fan"},
		{"- [x] Breaking change (existing behaviour would change)", "breaking: Add a fan"},
		{"- [ ] Breaking change\n- [x] New feature (non-breaking change)", "added: Add a fan"},
		{"## Breaking changes\nNone.\n## Security\nThe fan takes no input.", "added: Add a fan"},
		{"## Does this introduce a breaking change?\nOnly for my cat", "added: Add a fan"},
		{"<!-- BREAKING CHANGE: describe it -->\n> BREAKING: quoted from elsewhere", "added: Add a fan"},
	} {
		t.Run(c[0], func(t *testing.T) {
			account := declared.Read(saying("add a fan"), declared.Input{Title: "Add a fan", Description: c[0]})
			expect(t, account.Statements, c[1:]...)
		})
	}
}

func TestBreakingSecurityFixIsBoth(t *testing.T) {
	account := declared.Read(saying("security(door)!: require `door_key`"), declared.Input{})
	if len(account.Of(declared.Security)) != 1 || len(account.Of(declared.Breaking)) != 1 {
		t.Errorf("%+v", account.Statements)
	}
	if !account.Mentions("Oven.door_key") || account.Mentions("key") {
		t.Error("a name is mentioned only as a whole word")
	}
}

// project makes commits that each write a source file.
type project struct {
	*gittest.Repo
	t *testing.T
}

func newProject(t *testing.T) project {
	p := project{gittest.New(t), t}
	p.change("oven", "Start")
	p.Git("tag", "v1.0.0")
	return p
}

func (p project) change(name, message string) string {
	return p.Write(name+".py", "# "+message+"\n").Commit(message)
}

// merge runs work on a branch, and merges that into the current one.
func (p project) merge(branch, message string, work func()) {
	target := strings.TrimSpace(p.Git("branch", "--show-current"))
	p.Git("checkout", "-qb", branch)
	work()
	p.Git("checkout", "-q", target)
	p.Git("merge", "-q", "--no-ff", branch, "-m", message)
}

func (p project) read() *declared.Account {
	return declared.Read(changesOf(p.t, p.Repo, git.RangeSpec{Range: "v1.0.0..HEAD"}), declared.Input{})
}

func TestPullRequests(t *testing.T) {
	p := newProject(t)
	p.merge("develop", "Merge pull request #9 from oven/develop\n\nDevelop", func() {
		p.merge("fan", "Merge pull request #1 from ana/fan\n\nAdd a fan", func() {
			p.change("fan", "start on it")
			p.change("fan", "finish\n\nBREAKING CHANGE: the vent is gone")
		})
		p.merge("door", "Merge branch 'door' into 'develop'\n\nFix the door\n\nSee merge request a/b!2", func() {
			p.change("door", "try this")
		})
		p.change("light", "Improve the light (#3)")
		p.Write("tests/test_fan.py", "x = 1\n").Commit("Fix the fan's speed")
	})
	var got []string
	for _, s := range p.read().Statements {
		got = append(got, fmt.Sprintf("%s %s #%d %d", s.Kind, s.Text, s.PullRequest, len(s.Commits)))
	}
	const want = "breaking the vent is gone #1 1; added Add a fan #1 2; changed Improve the light #3 1; " +
		"fixed Fix the door #2 1; internal Fix the fan's speed #0 1"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %s", strings.Join(got, "; "))
	}
}

func TestRequestThatCreatesFilesIsAFeature(t *testing.T) {
	p := newProject(t)
	p.Write("a.py", "a = 1\n").Write("b.py", "b = 1\n")
	p.change("tokens", "API tokens (#1)")
	p.change("oven", "Oven things (#2)")
	expect(t, p.read().Statements, "added: API tokens", "other: Oven things")
}

func TestReverts(t *testing.T) {
	p := newProject(t)
	p.change("pay", "feat: add vouchers")
	p.Git("revert", "--no-edit", "HEAD")
	p.change("fan", "feat: add a fan")
	p.Git("revert", "--no-edit", "HEAD")
	p.Git("revert", "--no-edit", "HEAD")
	p.merge("steam", "Merge pull request #1 from ana/steam\n\nAdd steam", func() { p.change("steam", "feat!: boil") })
	p.Git("revert", "--no-edit", "-m", "1", "HEAD")
	p.Write("bell.py", "x = 1\n")
	half := p.change("timer", "feat: add a timer")
	p.Remove("bell.py").Commit("Revert the bell\n\nThis reverts commit " + half + ".")
	account := p.read()
	expect(t, account.Statements, "added: Add a timer", "added: Add a fan", "changed: Revert the bell")
	commits := 0
	for _, s := range account.Reverted {
		commits += len(s.Commits)
	}
	if commits != 6 {
		t.Errorf("reverted: %+v", account.Reverted)
	}
}

func TestEntryAndItsCommitAreSaidOnce(t *testing.T) {
	p := newProject(t)
	p.Write("CHANGELOG.md", "## Unreleased\n- Bread no longer burns\n")
	first := p.change("heat", "fix: clamp the thermostat")
	second := p.change("fan", "feat!: rework airflow (#7)")
	p.Write("CHANGELOG.md", "## Unreleased\n- Bread no longer burns\n- A new fan (#7)\n").Commit("Update changelog")
	statements := p.read().Statements
	expect(t, statements, "breaking: A new fan @3", "fixed: Bread no longer burns @2", "internal: Update changelog")
	if fmt.Sprint(statements[0].Commits, statements[1].Commits) != fmt.Sprint([]string{second}, []string{first}) {
		t.Errorf("%+v", statements)
	}
}

func TestOwnVersionIsNoDependency(t *testing.T) {
	for subject, isUpdate := range map[string]bool{
		"Bump version, remove the swipe action": false,
		"Bump version to 1.2 and fix the list":  false,
		"Bump app version":                      false,
		"Bump build number":                     false,
		"Bump version of fan to 1.2":            true,
		"Bump fan":                              true,
	} {
		statements := declared.Read(saying(subject), declared.Input{}).Statements
		if len(statements) != 1 || (statements[0].Chore == declared.Dependencies) != isUpdate {
			t.Errorf("%s: got %+v", subject, statements)
		}
	}
}
