package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/git/gittest"
)

var randomAuthors = []string{"Ana Lima", "Bo Chen", "Cleo Okafor"}

func addressOf(name string) string {
	return strings.ToLower(strings.Fields(name)[0]) + "@uni.test"
}

// randomTeam writes a history in which git's count and recount's comparison differ in every known way.
type randomTeam struct {
	*gittest.Repo
	random *rand.Rand
	step   int
	// pause is the time between two actions.
	pause time.Duration
	// commits holds the ordinary commits of main.
	commits []string
}

func newRandomTeam(t *testing.T, seed uint64) *randomTeam {
	r := &randomTeam{Repo: gittest.New(t), random: rand.New(rand.NewPCG(seed, 16)), pause: 5 * time.Hour}
	for _, name := range randomAuthors {
		r.As(name, addressOf(name))
		r.create()
	}
	return r
}

func pick[T any](random *rand.Rand, items []T) T {
	return items[random.IntN(len(items))]
}

func (r *randomTeam) act(actions []func()) {
	for _, i := range r.random.Perm(len(actions)) {
		r.changeAuthor()
		actions[i]()
		r.Date = r.Date.Add(r.pause)
	}
}

func (r *randomTeam) changeAuthor() {
	name := pick(r.random, randomAuthors)
	r.As(name, addressOf(name))
}

func (r *randomTeam) newName(prefix string) string {
	r.step++
	return fmt.Sprint(prefix, r.step)
}

func (r *randomTeam) code() string {
	return contribtest.Functions(r.newName("topic"), 0, 1+r.random.IntN(4))
}

func (r *randomTeam) commit() string {
	message := r.newName("Change ")
	if r.random.IntN(4) == 0 {
		partner := pick(r.random, randomAuthors)
		message += fmt.Sprintf("\n\nCo-authored-by: %s <%s>", partner, addressOf(partner))
	}
	return r.Commit(message)
}

// anyFile returns the name and content of a source file.
func (r *randomTeam) anyFile() (name, content string) {
	names := strings.Fields(r.Git("ls-files", "src"))
	name = pick(r.random, names)
	return name, r.Git("show", "HEAD:"+name)
}

func (r *randomTeam) create() {
	r.Write(r.newName("src/file")+".py", "# A comment\n"+r.code()+r.code())
	r.commits = append(r.commits, r.commit())
}

func (r *randomTeam) edit() {
	name, content := r.anyFile()
	lines := strings.SplitAfter(content, "\n")
	at := r.random.IntN(len(lines))
	lines = slices.Replace(lines, at, min(len(lines), at+r.random.IntN(6)), r.code())
	r.Write(name, strings.Join(lines, ""))
	r.commit()
}

// rewrite returns an action that changes all of a file.
func (r *randomTeam) rewrite(old, with string) func() {
	return func() {
		name, content := r.anyFile()
		r.Write(name, strings.ReplaceAll(content, old, with))
		r.commit()
	}
}

// move returns an action that renames a file, and may add so much that git takes it for a new one.
func (r *randomTeam) move(folder string, additions int) func() {
	return func() {
		r.create()
		name, content := r.anyFile()
		for range additions {
			content += r.code()
		}
		r.Remove(name).Write(r.newName(folder)+".py", content)
		r.commit()
	}
}

func (r *randomTeam) copyFile() {
	_, content := r.anyFile()
	r.Write(r.newName("src/copy")+".py", content)
	r.commit()
}

func (r *randomTeam) addOtherFiles() {
	length := 1 + r.random.IntN(30)
	r.Write("logo.png", "\x89PNG\x00"+strings.Repeat("x\n", length)).
		Write("package-lock.json", strings.Repeat("{}\n", length)).
		Write("README.md", "# Shop\n\n"+strings.Repeat(r.newName("A sentence ")+".\n", length)+"No line end").
		Write("wide.py", "\xff\xfe"+strings.Join(strings.Split(r.code(), ""), "\x00")+"\x00").
		Write("study.ipynb", fmt.Sprintf("{\"cells\": [{\"cell_type\": \"code\",\n\"source\": %q,\n\"outputs\": [%s1]}]}",
			r.code(), strings.Repeat("1,\n", length)))
	r.commit()
}

func (r *randomTeam) revert() {
	r.edit()
	for range 1 + r.random.IntN(2) {
		r.changeAuthor()
		r.Git("revert", "--no-edit", "HEAD")
		r.Date = r.Date.Add(time.Hour)
	}
}

// branch returns an action that works on a branch while main moves on, and then delivers it.
func (r *randomTeam) branch(deliver func(name string)) func() {
	return func() {
		name := r.newName("branch")
		r.Git("checkout", "-q", "-b", name)
		r.edit()
		r.Write(r.newName("src/new")+".py", r.code())
		r.commit()
		r.Git("checkout", "-q", "main")
		r.changeAuthor()
		r.create()
		deliver(name)
	}
}

func (r *randomTeam) merge(branch string) {
	r.Git("merge", "-q", "--no-ff", "--no-commit", branch)
	r.Write(r.newName("src/merge")+".py", r.code())
	r.commit()
}

func (r *randomTeam) squash(branch string) {
	r.Git("merge", "-q", "--squash", branch)
	r.commit()
}

// pullRequest squashes a branch as a forge does, which keeps its commits only under the request's head.
func (r *randomTeam) pullRequest(branch string) {
	r.Git("merge", "-q", "--squash", branch)
	r.Commit("A feature (#1)")
	r.Git("update-ref", "refs/pull/1/head", branch)
	r.Git("branch", "-q", "-D", branch)
}

func (r *randomTeam) rebase(branch string) {
	r.Git("cherry-pick", "main.."+branch)
}

func (r *randomTeam) work() {
	r.act([]func(){
		r.edit, r.edit, r.edit, r.copyFile, r.addOtherFiles, r.addOtherFiles, r.revert,
		r.rewrite("    ", "\t"), r.rewrite("\n", "\r\n"), r.rewrite("request", "order"),
		r.move("src/moved", 0), r.move("src/grown", 6), r.move("node_modules/kit", 0),
		r.branch(r.merge), r.branch(r.squash), r.branch(r.rebase), r.branch(r.pullRequest),
		r.branch(func(string) {}),
	})
}

// gitSum adds up the lines that git gives each of an author's commits.
func (r *randomTeam) gitSum(address string) map[string]int {
	sums := map[string]int{}
	commit := ""
	for line := range strings.Lines(r.Git("log", "--all", "--no-merges", "--numstat", "-M", "--format=%H",
		"--author=<"+address+">")) {
		fields := strings.Fields(line)
		if len(fields) == 1 {
			commit = fields[0]
		} else if len(fields) > 1 && fields[0] != "-" && fields[0] != "0" {
			lines, _ := strconv.Atoi(fields[0])
			sums[commit] += lines
		}
	}
	return sums
}

func TestEveryLedgerEqualsGitsSum(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := newRandomTeam(t, seed)
			r.work()
			if seed%2 == 0 {
				r.Git("repack", "-adq") // packed objects are read in another way
			}
			corrections := []correction.Correction{
				{Commit: pick(r.random, r.commits), Credit: []string{"Bo Chen", "cleo@uni.test"}, Reason: "A pair"},
				{Commit: pick(r.random, r.commits), Reason: "Not theirs"},
				{Path: "src/new*", Credit: []string{"ana@uni.test"}, Reason: "Hers"},
				{Path: "node_modules", Confirm: true, Include: true, Reason: "Their own"},
			}
			// A student has an ordinary clone.
			clone := t.TempDir()
			r.Git("clone", "-q", "--no-local", r.Dir, clone)
			store := cache.Open(t.TempDir())
			for _, in := range []contrib.Input{
				{},
				{Window: contrib.Window{Since: "2026-03-04", Until: "2026-03-06"}},
				{Corrections: corrections},
				{Corrections: corrections, Window: contrib.Window{Until: "2026-03-05"}, Starter: r.commits[:1]},
			} {
				in.Repos, in.Cache = []contrib.Source{{Dir: r.Dir}}, store
				team := contribtest.Count(t, in).Team
				for _, name := range randomAuthors {
					person := contribtest.PersonNamed(t, team, name)
					checkFates(t, person, r.gitSum(addressOf(name)))
					checkCredit(t, person)
					checkCommands(t, clone, person)
				}
			}
		})
	}
}

// checkFates compares a ledger with git's figure for each commit.
func checkFates(t *testing.T, p contrib.Person, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	total := 0
	for _, fate := range p.Ledger.Fates {
		inCommits, inFiles, held := 0, 0, 0.0
		for _, commit := range fate.Commits {
			inCommits += commit.Lines
			got[commit.Commit] += commit.Lines
		}
		for _, file := range fate.Files {
			inFiles += file.Lines
		}
		for _, holder := range fate.Holders {
			held += holder.Lines
		}
		if inCommits != fate.Lines || inFiles != fate.Lines || held > float64(fate.Lines)+0.1 {
			t.Errorf("%s: %q does not add up: %+v", p.Name, fate.Fate, fate)
		}
		if fate.Lines <= 0 || fate.Fate == "" || strings.EqualFold(fate.Text, fate.Fate) {
			t.Errorf("%s: a fate has no lines or no words: %+v", p.Name, fate)
		}
		total += fate.Lines
	}
	contribtest.Expect(t, p.Name+"'s commits", got, fmt.Sprint(want))
	contribtest.Expect(t, p.Name+"'s committed lines", p.Ledger.Committed, fmt.Sprint(total))
}

func checkCredit(t *testing.T, p contrib.Person) {
	t.Helper()
	explained := 0.0
	for _, credit := range p.Ledger.Credit {
		explained += credit.Lines
	}
	if math.Abs(explained-p.CreditedLines) > 0.05 {
		t.Errorf("%s has %v credited lines, and the ledger explains %+v", p.Name, p.CreditedLines, p.Ledger.Credit)
	}
}

// checkCommands runs what a student is told to.
func checkCommands(t *testing.T, dir string, p contrib.Person) {
	t.Helper()
	shell := exec.Command("sh", "-c", p.Ledger.Commands[0].Command)
	shell.Dir = dir
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(dir, "none"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	contribtest.Expect(t, p.Ledger.Commands[0].Command, strings.TrimSpace(string(out)), fmt.Sprint(p.Ledger.Committed))
}
