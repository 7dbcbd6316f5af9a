package analysis_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/contrib/contribtest"
)

func TestWhoWroteMostOfTheLogin(t *testing.T) {
	r, in := startedByAna(t)
	view := func(name string, lines int) string {
		source := "@app.route('/" + name + "')\ndef view_" + name[:1] + "():\n"
		for i := range lines {
			source += "    " + name + strings.Repeat("x", i) + " = ask('" + name + strings.Repeat("y", i) + "')\n"
		}
		return source
	}
	start := "from flask import Flask\napp = Flask(__name__)\n"
	r.As("Bo Chen", "bo@uni.test").Write("app.py", start+view("login", 38)+view("basket", 28)).Commit("asdkjh")
	r.As("Ana Lima", "ana@uni.test").Write("login.py", contribtest.Functions("guard", 0, 2)).Commit("final changes")
	team := contribtest.Count(t, in).Team
	bo := contribtest.PersonNamed(t, team, "Bo")
	contribtest.Expect(t, "his first claim", bo.Claims[0].Text, "Wrote most of login: 42 credited lines.")
	contribtest.Expect(t, "his summary", bo.Summary,
		"Wrote most of login and basket routes. 72 credited lines, from 1 commit.")
	if summary := contribtest.PersonNamed(t, team, "Ana").Summary; strings.Contains(summary, "most of login") {
		t.Errorf("Ana wrote a fifth of the login, but: %s", summary)
	}
}

func TestAClassNamesItsPartOfASharedFile(t *testing.T) {
	r, in := startedByAna(t)
	methods := "    " + strings.ReplaceAll(contribtest.Functions("check", 0, 6), "\n", "\n    ")
	r.As("Bo Chen", "bo@uni.test").Write("models.py", "class Turma(Model):\n"+methods).Commit("agora vai")
	bo := contribtest.PersonNamed(t, contribtest.Count(t, in).Team, "Bo")
	contribtest.Expect(t, "his feature", bo.Claims[0].Feature, "turma")
}

func TestAddingToStarterCodeIsNotWritingMostOfIt(t *testing.T) {
	r, in := startedByAna(t)
	r.Write("thread.py", contribtest.Functions("given", 0, 20)).Commit("Handout")
	r.Git("tag", "handout")
	in.Starter = []string{"handout"}
	r.As("Bo Chen", "bo@uni.test").
		Write("thread.py", contribtest.Functions("given", 0, 20)+contribtest.Functions("donate", 0, 6)).Commit("Done")
	bo := contribtest.PersonNamed(t, contribtest.Count(t, in).Team, "Bo")
	contribtest.Expect(t, "his claim", bo.Claims[0].Text, "Worked on thread: 30 credited lines.")
}
