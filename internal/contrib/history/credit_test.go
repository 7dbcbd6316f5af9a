package history

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/git/gittest"
)

// In each case Ana writes a file and Bo commits another version of it.
func TestReformattingAndRenamingTakeNoCredit(t *testing.T) {
	for name, c := range map[string]struct{ file, before, after, want string }{
		"HTML by Prettier": {
			file: "a.html",
			before: "<!DOCTYPE html>\n<div><input name=q><BR></div>\n<ul>\n<li>One\n" +
				"<li><a href='x'>Two</a>\n</ul>\n<div>Long text that\nflows on</div>\n</div>\n",
			after: "<!doctype html>\n<div><input name=\"q\" /><br /></div>\n<ul>\n  <li>One</li>\n  <li>\n    <a href=\"x\"\n" +
				"      >Two</a\n    >\n  </li>\n</ul>\n<div>\n  Long text\n  that flows on\n</div>\n</div>\n",
			want: "ana surviving 9",
		},
		"CSS by Prettier, with a diff out of step": {
			file:   "a.css",
			before: "a{color:#FFF;top:.5em}\nb {\ncolor:#fff;\nleft:1.0px\n}\ni{top:0.50em}\n",
			after: "a {\n  color: #fff;\n  top: 0.5em;\n}\nb {\n" +
				"  color: #fff;\n  left: 1px;\n}\ni {\n  top: 0.5em;\n}\n",
			want: "ana surviving 6",
		},
		"Python by Black": {
			file:   "a.py",
			before: "a = 0XFF\nb = 1.\nc = u'x'\nd = F'{a}'\n",
			after:  "a = 0xFF\nb = 1.0\nc = \"x\"\nd = f\"{a}\"\n",
			want:   "ana surviving 4",
		},
		"other values": {
			file:   "a.css",
			before: "a{top:.5em}\nb{top:10px}\ni{top:1.05em}\n",
			after:  "a{top:5em}\nb{top:1px}\ni{top:1.5em}\n",
			want:   "ana removed by bo 3, bo surviving 3",
		},
		"trailing comments": {
			file:   "a.js",
			before: "if (a) {\nf(1) // old\n}\ng('//')\n",
			after:  "if (a) { // bo\nf(/* bo */ 1)\n} // bo\ng('//') // bo\n",
			want:   "ana surviving 4",
		},
		"a comment and edit": {
			file:   "a.py",
			before: "f(1)\ng('#a')\n",
			after:  "f(2)  # bo\ng('#b')\n",
			want:   "ana removed by bo 2, bo surviving 2",
		},
		"renamed": {
			file:   "a.py",
			before: "def f(n):\n    total = n\n    total += g(1)\n    return total\nx = min(a)\n",
			after:  "def f(count):\n    result = count\n    result += g(1)\n    return result\nx = max(a)\n",
			want:   "ana removed by bo 1, ana surviving 4, bo surviving 1",
		},
		"another naming style": {
			file:   "a.py",
			before: "def getUser():\n    pass\n",
			after:  "def get_user():\n    pass\n",
			want:   "ana surviving 2",
		},
		"other wording": {
			file:   "a.py",
			before: "f('Save')\ng('Save')\nh('Save')\n",
			after:  "f('Keep')\ng('Keep')\nh('Keep')\n",
			want:   "ana removed by bo 3, bo surviving 3",
		},
		"a class renamed": {
			file:   "a.html",
			before: "<style>\n.btn {}\n</style>\n<a class='btn'>\n",
			after:  "<style>\n.button {}\n</style>\n<a class='button'>\n",
			want:   "ana surviving 4",
		},
		"a constant corrected": {
			file:   "a.py",
			before: "f(True)\ng(a or b)\nh(True)\ni(c or d)\n",
			after:  "f(False)\ng(a and b)\nh(False)\ni(c and d)\n",
			want:   "ana removed by bo 4, bo surviving 4",
		},
		"another field": {
			file:   "a.js",
			before: "load(item.id)\n",
			after:  "load(item._id)\n",
			want:   "ana removed by bo 1, bo surviving 1",
		},
		"restyled": {
			file:   "a.css",
			before: "a{color:red}\nb{color:red}\ni{color:#abc}\nu{color:#abc}\np{margin-top:0}\nq{margin-top:1px}\n",
			after:  "a{color:tan}\nb{color:tan}\ni{color:#def}\nu{color:#def}\np{margin-left:0}\nq{margin-left:1px}\n",
			want:   "ana removed by bo 6, bo surviving 6",
		},
		"style names renamed": {
			file:   "a.css",
			before: "#nav {}\n#nav a {}\na{--x-bg:red}\nb{color:var(--x-bg)}\n",
			after:  "#bar {}\n#bar a {}\na{--x-back:red}\nb{color:var(--x-back)}\n",
			want:   "ana surviving 4",
		},
		"prose corrected": {
			file:   "a.html",
			before: "<p>Wellcome</p>\n<b>{{ a }} Wellcome</b>\n",
			after:  "<p>Welcome</p>\n<b>{{ a }} Welcome</b>\n",
			want:   "ana removed by bo 2, bo surviving 2",
		},
		"a template's name renamed": {
			file:   "a.html",
			before: "<p>{{ row }}</p>\n<b>{{ row.id }}</b>\n",
			after:  "<p>{{ item }}</p>\n<b>{{ item.id }}</b>\n",
			want:   "ana surviving 2",
		},
		"the same fix twice": {
			file:   "a.py",
			before: "f(width)\ng(width, 1)\nh(width, 2)\n",
			after:  "f(height)\ng(height, 1)\nh(width, 2)\n",
			want:   "ana removed by bo 2, ana surviving 1, bo surviving 2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkEdit(t, c.file, c.before, c.after, c.want)
		})
	}
}

// checkEdit has ana write a file and bo change it, and checks the fates and the owners.
func checkEdit(t *testing.T, file, before, after, want string) {
	t.Helper()
	r := gittest.New(t)
	r.As("ana", "a@x").Write(file, before).Commit("Write")
	r.As("bo", "b@x").Write(file, after).Commit("Change")
	h := read(t, r)
	checkFates(t, h, want)
	checkAgainstBlame(t, r, h)
}

func TestFairCredit(t *testing.T) {
	base, extra := statements("a", 0, 10), statements("b", 0, 10)
	split := strings.NewReplacer(`("a", `, "(\n  'a',\n  ", ")\n", ",\n);\n").Replace
	rows := func(format string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	handlers := func(topic string) string {
		return rows("function "+topic+"%[1]d(request) {\n"+
			"const connection = await openConnection()\nconst session = await requireSession(request)\n"+
			"save"+topic+"%[1]d(session)\n}\n", 3)
	}
	backDated := func(r *gittest.Repo, commit func()) {
		r.Git("checkout", "-q", "-b", "stale")
		r.Git("checkout", "-q", "main")
		r.As("ana", "a@x").Write("b.js", extra).Commit("Write")
		r.Git("checkout", "-q", "stale")
		r.As("bo", "b@x").Write("b.js", extra).Git("add", ".")
		commit()
	}
	for name, c := range map[string]struct {
		after func(r *gittest.Repo)
		want  string
	}{
		"moved and split": {func(r *gittest.Repo) {
			r.Write("a.js", statements("a", 0, 6)).Write("b.js", "mine()\n"+split(statements("a", 6, 10))).Commit("x")
		}, "ana surviving 10, bo surviving 1"},
		"a short call moved and split": {func(r *gittest.Repo) {
			r.As("ana", "a@x").Write("a.js", base+"f(a, b)\n").Commit("x")
			r.As("bo", "b@x").Write("a.js", base).Write("b.js", "f(\na,\nb\n)\n").Commit("y")
		}, "ana surviving 11"},
		"moved and joined": {func(r *gittest.Repo) {
			r.Write("a.js", statements("a", 0, 6)).
				Write("b.js", strings.Replace(statements("a", 6, 10), "\n", "; ", 2)).Commit("x")
		}, "ana surviving 10"},
		"split, then wrapped elsewhere": {func(r *gittest.Repo) {
			r.Write("a.js", split(base)).Commit("x")
			r.Write("a.js", strings.NewReplacer(", ", ",\n", ")\n", "); ").Replace(base)).Commit("y")
		}, "ana surviving 10"},
		"moved with comments": {func(r *gittest.Repo) {
			r.Remove("a.js").Write("b.js", strings.ReplaceAll(base, "\n", " // by bo\n")).Commit("x")
		}, "ana surviving 10"},
		"renamed with one use in each file": {func(r *gittest.Repo) {
			r.As("ana", "a@x").Write("b.js", "function load() {}\n").Write("c.js", "x = load()\n").Commit("x")
			r.As("bo", "b@x").Write("b.js", "function fetchAll() {}\n").Write("c.js", "x = fetchAll()\n").Commit("y")
		}, "ana surviving 12"},
		"a block pasted in a new file": {func(r *gittest.Repo) {
			r.Write("b.js", strings.Repeat(extra+"// again\n", 30)).Commit("x")
		}, "ana surviving 10, bo surviving 10"},
		"one line many times": {func(r *gittest.Repo) {
			r.Write("a.js", base+strings.Repeat("i++\n", 300)).Commit("x")
		}, "ana surviving 10, bo surviving 1"},
		"a line between others, commit by commit": {func(r *gittest.Repo) {
			for _, count := range []int{8, 16, 20} {
				r.Write("b.js", rows("f(%d)\nconsole.log('the very same line')\n", count)).Commit("x")
			}
		}, "ana surviving 10, bo surviving 30"},
		"an assertion in every test": {func(r *gittest.Repo) {
			r.Write("b.js", rows("r = get(%[1]d)\nassert.equal(r.statusCode, 200)\nassert(r.id == %[1]d)\n", 20)).Commit("x")
		}, "ana surviving 10, bo surviving 60"},
		"similar handlers on two branches": {func(r *gittest.Repo) {
			r.Git("branch", "topic")
			r.As("ana", "a@x").Write("a.js", handlers("user")+base).Commit("x")
			r.Git("checkout", "-q", "topic")
			r.As("bo", "b@x").Write("a.js", base+handlers("book")).Commit("y")
			r.Git("checkout", "-q", "main")
			r.Git("merge", "-q", "topic")
		}, "ana surviving 25, bo surviving 15"},
		"a teammate's branch copied with a few edits": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "topic")
			r.As("cy", "c@x").Write("a.js", base+extra).Commit("x")
			r.Git("checkout", "-q", "main")
			r.As("bo", "b@x").Write("a.js", base+strings.NewReplacer("+ 3", "- 3", "+ 9", "- 9").Replace(extra)).Commit("y")
		}, "ana surviving 10, bo surviving 2, cy surviving 8, cy unmerged 2"},
		"a short branch squashed with more": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "topic")
			r.As("cy", "c@x").Write("a.js", base+statements("b", 0, 6)).Commit("x")
			r.Git("checkout", "-q", "main")
			r.As("bo", "b@x").Write("a.js", base+extra).Commit("y")
		}, "ana surviving 10, bo surviving 4, cy surviving 6"},
		"styles and messages in code": {func(r *gittest.Repo) {
			r.Write("styles.js", "styles = create({\n"+rows("box%[1]d: {\nflex: 1,\npadding: %[1]d,\n},\n", 30)+"})\n").
				Write("pt.js", "export default {\n"+rows("key%d: 'x',\n", 120)+"}\n").Commit("x")
		}, "ana surviving 10, bo surviving 244"},
		"records in code": {func(r *gittest.Repo) {
			r.Write("rows.js", "rows = [\n"+rows("{ id: %d, color: 'red' },\n", 120)+"]\n").
				Write("links.js", "links = [\n"+rows("'a%d, b: c',\n", 120)+"]\n").Commit("x")
		}, "ana surviving 10, bo surviving 2"},
		"the first of two pastes is deleted": {func(r *gittest.Repo) {
			r.Write("b.js", extra+"f()\n"+extra).Commit("x")
			r.Write("b.js", "f()\n"+extra).Commit("y")
		}, "ana surviving 10, bo surviving 11"},
		"the same short line on both sides of a merge": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "topic")
			r.Write("a.js", "f()\n"+base+"g()\n").Commit("x")
			r.Git("checkout", "-q", "main")
			r.As("cy", "c@x").Write("a.js", "f()\n"+strings.Replace(base, "+ 5", "- 5", 1)).Commit("y")
			r.Git("merge", "-q", "topic")
		}, "ana removed by cy 1, ana surviving 9, bo removed by cy 1, bo surviving 1, cy surviving 2"},
		"a teammate's commit is ignored": {func(r *gittest.Repo) {
			id := r.As("cy", "c@x").Write("a.js", statements("a", 0, 9)+"fixed()\n").Write("b.js", extra).Commit("x")
			r.As("bo", "b@x").Write(".git-blame-ignore-revs", "# Noise\n"+id+"\n").Commit("y")
		}, "ana removed by cy 1, ana surviving 9, bo surviving 1, cy surviving 11"},
		"one's own commit is ignored": {func(r *gittest.Repo) {
			id := r.Write("a.js", strings.ReplaceAll(base, " + ", " - -")).Commit("x")
			r.Write(".git-blame-ignore-revs", id+"\n").Commit("y")
		}, "ana surviving 10, bo surviving 1"},
		"a teammate's file is marked": {func(r *gittest.Repo) {
			r.Write("own.js", extra).Commit("x")
			r.Write(".gitattributes", "*.js linguist-generated\n").Commit("y")
		}, "ana surviving 10, bo surviving 1"},
		"a teammate's file is moved under a mark": {func(r *gittest.Repo) {
			r.Write(".gitattributes", "lib/** linguist-vendored\n").Commit("x")
			r.Remove("a.js").Write("lib/a.js", base).Commit("y")
		}, "ana surviving 10, bo surviving 1"},
		"a copy with an early author date": {func(r *gittest.Repo) {
			backDated(r, func() { r.Git("commit", "-qm", "x", "--date=2026-03-02T09:30:00Z") })
		}, "ana surviving 20"},
		"a copy from before its parent": {func(r *gittest.Repo) {
			backDated(r, func() {
				r.Date = r.Date.Add(-72 * time.Hour)
				r.Commit("x")
			})
		}, "ana surviving 20"},
		"data and scaffolding": {func(r *gittest.Repo) {
			r.Write("products.json", "[\n"+rows(" {\n  \"id\": %d,\n  \"tag\": \"x\"\n },\n", 20)+"]\n").
				Write("words.lst", rows("word%d\n", 60)).
				Write("words.py", "WORDS = [\n"+rows("  'word%d',\n", 120)+"]\n").
				Write("Assets/Main.unity", rows("m_Id%d: {fileID: 0}\n", 20)).
				Write("Assets/Player.controller", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\nm_Name: Player\n").
				Write("Assets/Player.cs.meta", "fileFormatVersion: 2\nguid: 1\n").
				Write("src/App.svelte", "<main>\n<Counter />\n</main>\n").Commit("x")
		}, "ana surviving 10, bo surviving 1"},
		"settings and translations": {func(r *gittest.Repo) {
			r.Write("pt.json", "{\n"+rows(" \"key%d\": \"x\",\n", 40)+"}\n").Commit("x")
		}, "ana surviving 10, bo surviving 42"},
	} {
		runAfterBase(t, name, base, c.after, c.want)
	}
}
