package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/pseudonym"
)

// namesOf takes commits as "subject: path, path#function, path@route", each of 60 lines a file.
func namesOf(commits ...string) string {
	var changes []Change
	for i, commit := range commits {
		subject, files, _ := strings.Cut(commit, ": ")
		c := &graph.Commit{Subject: subject}
		for file := range strings.SplitSeq(files, ", ") {
			change := Change{Place: &Place{Prose: strings.HasSuffix(file, ".md")}, Commit: c, Writer: fmt.Sprint(i), Lines: 60}
			if path, name, found := strings.Cut(file, "#"); found {
				file, change.Part = path, Part{Kind: Function, Name: name}
			}
			if path, name, found := strings.Cut(file, "@"); found {
				file, change.Part = path, Part{Kind: Route, Name: name}
			}
			change.File = File{"cs101-skee-ball", file}
			changes = append(changes, change)
		}
	}
	masker := pseudonym.ForTeam([][]string{{"Ada Byron"}}, nil)
	grouping := Group(changes, func(File) []Part { return []Part{{Name: "ler_sensor"}} }, masker)
	var found []string
	for i := range changes {
		found = append(found, grouping.Of(i).Name)
	}
	return strings.Join(slices.Compact(found), " | ")
}

func TestNames(t *testing.T) {
	t.Parallel()
	for want, commits := range map[string][]string{
		"linker script | spi":               {"PLS WORK: linker.ld", "asdkjh: src/spi.c"},
		"modal":                             {"Made it modal more visually appealing: modal.js"},
		"sign up screen":                    {"x: SignUpActivity.java", "y: res/layout/activity_sign_up.xml"},
		"login":                             {"x: pages/Login.jsx", "y: login.css", "z: auth.py@/auth/login"},
		"player controller":                 {"x: PlayerController.cs", "y: PlayerController_Level2.cs"},
		"alu testbench | i2c esp32":         {"x: alu_tb.sv", "y: I2C_ESP32.c"},
		"orders routes":                     {"final changes: server.js@/api/v1/orders/{id}"},
		"follow line | database migrations": {"x: sketch_nov29a.ino#followLine", "y: a/migrations/0002_auto.py"},
		"checkout":                          {"x: app/checkout/[id]/page.tsx"},
		"read sensor | main program":        {"x: src/main.c#read_sensor", "Ada branch: src/main.c#loop"},
		"sensor":                            {"agora o sensor funciona: src/main.c"},
		"cart":                              {"x: cart.py, urls.py"},
		"analysis notebooks":                {"x: milestone_2_Ada.ipynb"},
		"main program":                      {"x: skee_ball_v2.py", "y: cs101/appv2.py"},
		"password recovery":                 {"Add password recovery: recovery.py"},
		"recuperação senha":                 {"tentativa 3: recuperação_senha.py"},
		"irsensor | x86 desc | grep":        {"x: IRsensor.cpp", "y: x86_desc.h", "z: cs101grep.c"},
		"checkout | app resources":          {"x: views/checkout/index.blade.php", "y: res/values/dimens.xml"},
		"order | new task dialog":           {"x: order/show.html", "y: NewTaskDialog.java, res/layout/dialog_new_task.xml"},
		"team contract | documentation":     {"x: team_contract.md", "y: README.md"},
	} {
		if got := namesOf(commits...); got != want {
			t.Errorf("%q: got %q, want %q", commits, got, want)
		}
	}
}

func TestManyFeaturesAreFoldedIntoFew(t *testing.T) {
	t.Parallel()
	var changes []Change
	add := func(writer, file, heading string, lines float64) {
		change := Change{Place: &Place{File: File{"shop", file}}, Commit: &graph.Commit{}, Writer: writer, Lines: lines}
		change.Prose = strings.HasSuffix(file, ".md")
		if heading != "" {
			change.Part = Part{Kind: Section, Name: heading}
		}
		changes = append(changes, change)
	}
	add("Ada Byron", "scrap.py", "", 9)
	add("Ada Byron", "cart/fiddle.py", "", 9)
	add("Bo Chen", "coupon.py", "", 9)
	add("Ada Byron", "eda_AB.Rmd", "Gender", 120)
	add("Ada Byron", "README.md", "10/19/2021: More soldering", 120)
	add("Ada Byron", "README.md", "Quick Start", 120)
	add("Ada Byron", "README.md", "Power budget", 120)
	add("Ada Byron", "README.md", "Lessons learned", 20)
	shown := len(changes)
	for name := range strings.FieldsSeq("cart till menu login stock order price search map chat") {
		add("Ada Byron", name+".py", "", 60)
	}
	grouping := Group(changes, func(File) []Part { return nil }, pseudonym.ForTeam(nil, nil))
	var got []string
	for i := range shown {
		got = append(got, grouping.Of(i).Name)
	}
	want := []string{
		Other, "cart", "coupon", `section "Gender" of eda`, Documentation, Documentation, `section "Power budget"`,
		Documentation,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSections(t *testing.T) {
	t.Parallel()
	for file, content := range map[string]string{
		"a.md":    "# Title\n## 1. **Data**\n```\n## code\n```\n## Models <a id=m></a>\n## Results:\nx\n",
		"a.qmd":   "---\n## Data\n---\n",
		"a.tex":   "\\title{T}\n\\section{Data}\n\\subsection{a}\nx\nx\n\\section*{Models}\n\\section{Results}\nx\n",
		"a.ipynb": "#: # Title\n#: ## Data\n## code\nx\nx\n#: ## Models\n#: ## Results\nx\n",
	} {
		want := "[{4 Data 1 4} {4 Models 5 5} {4 Results 6 7}]"
		if file == "a.qmd" {
			want = "[]"
		}
		if got := fmt.Sprint(Sections(file, []byte(content))); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestARouteSpansItsHandler(t *testing.T) {
	t.Parallel()
	for file, content := range map[string]string{
		"app.py": "from flask import Flask\napp = Flask(__name__)\n" +
			"@app.route('/login')\ndef go():\n    return 1\nx = 1\n",
		"app.js": "const express = require('express')\nconst app = express()\n" +
			"app.get('/login', (q, r) => {\n  r.end()\n})\nf()\n",
	} {
		if got := fmt.Sprint(Routes(t.Context(), file, []byte(content), nil)); got != "[{3 /login 2 4}]" {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func FuzzSections(f *testing.F) {
	f.Add("# a\n## b\n```\n---\n#: # c\n\\section{d}")
	f.Fuzz(func(t *testing.T, content string) {
		for _, file := range []string{"a.md", "a.tex", "a.ipynb"} {
			for _, section := range Sections(file, []byte(content)) {
				if section.First > section.Last || int(section.Last) > strings.Count(content, "\n") {
					t.Errorf("%s: %v is outside the file", file, section)
				}
			}
		}
	})
}
