package mention

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for message, want := range map[string]string{
		"code developed by Ana Lima":                   "author Ana Lima",
		"Add cart\n\nauthored by ana.lima@uni.test":    "author ana.lima@uni.test",
		"Push on behalf of Bo":                         "author Bo",
		"Carrito desarrollado por Ana y Bo":            "author Ana y Bo",
		"Add login (pair programming with Bo)":         "helper Bo",
		"Add login\n\nAuthor: Bo Chen":                 "helper Bo Chen",
		"Add Bo's map, code from Bo":                   "helper Bo",
		"Add board\n\nBoilerplate from ChatGPT":        "ai",
		"Generated with [Claude Code](https://x.test)": "ai",
		"Fix the parser with the help of an LLM":       "ai",
		"Used GitHub Copilot for the tests":            "ai",
		"Add cart\n\nAssisted-by: Gemini":              "ai",
		"AI-generated tests":                           "ai",
		"Tela feita com ajuda do ChatGPT":              "ai",
		"Add the ChatGPT integration":                  "",
		"Parse the answer from ChatGPT":                "",
		"Used Gemini API for recipes":                  "",
		"Show AI-generated summaries":                  "",
		"Play with the AI":                             "",
		"Moves made by the AI":                         "helper the AI",
		"Sort by name, as reviewed by Bo":              "",
		"Add cart\n\nCo-authored-by: Bo <bo@uni.test>": "",
	} {
		var got []string
		for _, found := range Find(message) {
			got = append(got, strings.TrimSpace([]string{"author", "helper", "ai"}[found.Kind]+" "+found.Who))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestALongLineIsQuotedWhereItMatters(t *testing.T) {
	found := Find(strings.Repeat("Add this and that, ", 10) + "all written by Bo")
	if len(found) != 1 || found[0].Quote != "…this and that all written by Bo" {
		t.Errorf("got %v", found)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	found := Find("Login written by Bo, password=hunter2hunter2")
	if len(found) != 1 || strings.Contains(found[0].Who+found[0].Quote, "hunter2") {
		t.Errorf("got %v", found)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("Add cart\n\nwritten by Ana with the help of the AI")
	f.Fuzz(func(t *testing.T, message string) {
		for _, found := range Find(message) {
			if found.Quote == "" || strings.Contains(found.Quote, "\n") {
				t.Errorf("the quote is %q", found.Quote)
			}
		}
	})
}
