package history

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

func numbered(format string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}

func TestSweepsAndFixes(t *testing.T) {
	const swept, fixed, kept = "ana surviving 40, bo surviving 3", "ana removed by bo 1, bo surviving 1", "ana surviving 1"
	calls := numbered(`r%[1]d = check%[1]d(session, "/api/item%[1]d")`, 40)
	replace := func(old, changed string) string { return strings.ReplaceAll(calls, old, changed) }
	for name, c := range map[string]struct{ file, before, after, want string }{
		"an argument dropped":   {"a.py", calls, replace("session, ", ""), swept},
		"an argument added":     {"a.py", calls, replace(")", ", strict=True)"), swept},
		"a prefix in strings":   {"a.py", calls, replace("/api/", "/api/v2/"), swept},
		"a word before a call":  {"a.py", calls, replace("= ", "= await "), swept},
		"a sweep and a new end": {"a.py", calls, replace("session, ", "") + "done()\n", "ana surviving 40, bo surviving 4"},
		"a sweep and an edit": {
			"a.py", calls, strings.Replace(replace("session, ", ""), "item20", "basket", 1),
			"ana removed by bo 1, ana surviving 39, bo surviving 4",
		},
		"another edit in each line": {
			"a.py", calls, numbered(`r%[1]d = check%[1]d(limit * %[1]d, "/api/item%[1]d")`, 40),
			"ana removed by bo 40, bo surviving 40",
		},
		"a missing bracket":     {"a.py", "print(total(a)\n", "print(total(a))\n", fixed},
		"grouping":              {"a.py", "x = a + b * c\n", "x = (a + b) * c\n", fixed},
		"a bracket moved":       {"a.py", "x = len(a) + 1\n", "x = len(a + 1)\n", fixed},
		"a call forgotten":      {"a.py", "x = a.strip\n", "x = a.strip()\n", fixed},
		"a letter":              {"a.py", "x = lenght(a)\n", "x = length(a)\n", fixed},
		"a letter's case":       {"a.js", "x = d.getElementByID(a)\n", "x = d.getElementById(a)\n", fixed},
		"a path's case":         {"a.js", "import a from './App'\n", "import a from './app'\n", fixed},
		"a needed semicolon":    {"a.c", "int a = 1\n", "int a = 1;\n", fixed},
		"a missing comma":       {"a.py", "x = ['a' 'b']\n", "x = ['a', 'b']\n", fixed},
		"an optional semicolon": {"a.js", "let a = 1\n", "let a = 1;\n", kept},
		"needless brackets":     {"a.js", "x = a + b * c\n", "x = a + (b * c)\n", kept},
		"an arrow's brackets":   {"a.js", "f(a => a.b)\n", "f((a) => a.b)\n", kept},
		"SQL in capitals":       {"a.sql", "select a from b;\n", "SELECT a FROM b;\n", kept},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkEdit(t, c.file, c.before, c.after, c.want)
		})
	}
}

func TestSweepsOverSeveralCommits(t *testing.T) {
	code := func(name, argument string) string { return numbered(name+"%[1]d = check%[1]d("+argument+"%[1]d)", 20) }
	for author, want := range map[string]string{
		"bo":  "ana surviving 40, bo surviving 3",
		"ana": "ana removed by ana 3, ana surviving 40",
	} {
		t.Run(author, func(t *testing.T) {
			t.Parallel()
			r := gittest.New(t)
			r.As("ana", "ana@x").Write("a.py", code("a", "db, ")).Write("b.py", code("b", "db, ")).Commit("Write")
			r.As(author, author+"@x").Write("a.py", code("a", "")).Commit("One file")
			r.Write("b.py", code("b", "")).Commit("The other")
			checkFates(t, read(t, r), want)
		})
	}
}

func TestASquashedFixStaysWithItsAuthor(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("ana", "a@x").Write("a.py", "x = a + b * c\n").Commit("Write")
	r.Git("checkout", "-q", "-b", "fix")
	r.As("bo", "b@x").Write("a.py", "x = (a + b) * c\n").Commit("Fix")
	r.Git("checkout", "-q", "main")
	r.As("cy", "c@x").Write("a.py", "x = (a + b) * c\n").Commit("Fix (#1)")
	checkFates(t, read(t, r), "ana removed by bo 1, bo surviving 1")
}

func TestARewrittenHistoryMergedBackCountsOnce(t *testing.T) {
	for name, rewrite := range map[string]func(r *gittest.Repo, message string){
		"other messages": func(r *gittest.Repo, message string) { r.Commit("feat: " + message) },
		"other dates": func(r *gittest.Repo, message string) {
			r.Date = r.Date.AddDate(0, 0, 1)
			r.Commit(message)
		},
		"a file purged": func(r *gittest.Repo, message string) { r.Remove("keys.txt").Commit(message) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := gittest.New(t)
			start := r.Date
			play := func(commit func(*gittest.Repo, string)) {
				r.Date = start
				commit(r.As("ana", "a@x").Write("keys.txt", "k\n").Write("a.js", "a()\nb()\n"), "Start")
				commit(r.As("bo", "b@x").Write("keys.txt", "k\n").Write("a.js", "a()\nc()\nd()\n"), "Edit")
				commit(r.As("ana", "a@x").Write("keys.txt", "k\n").Write("a.js", "a()\nc()\nd()\ne()\n"), "More")
			}
			play(func(r *gittest.Repo, message string) { r.Commit(message) })
			r.Git("switch", "-q", "--orphan", "rewritten")
			play(rewrite)
			r.Git("switch", "-q", "main")
			r.Git("merge", "-q", "--allow-unrelated-histories", "rewritten")
			h := read(t, r)
			checkFates(t, h, "ana removed by bo 1, ana surviving 2, bo surviving 2")
			checkAgainstBlame(t, r, h)
			copies := 0
			for _, commit := range h.Commits {
				if commit.CopyOf != nil {
					copies++
				}
			}
			if copies != 3 {
				t.Errorf("%d commits are copies, want 3", copies)
			}
		})
	}
}
