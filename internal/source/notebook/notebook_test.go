package notebook

import "testing"

func TestScript(t *testing.T) {
	content := `{"cells": [{"cell_type": "markdown", "source": "Title"},
		{"cell_type": "code", "source": ["a = 1\n", "b = 2"], "outputs": [{"text": "output"}]}]}`
	if got := string(Script([]byte(content))); got != "#: Title\na = 1\nb = 2\n" {
		t.Errorf("got %q", got)
	}
}

func TestScriptWithConflictMarkers(t *testing.T) {
	broken := `{
"cell_type": "code",
` + "<<<<<<< HEAD" + `
"text": [
"output"
],
"source": [
"a = 1\n",
"b = 2"
]
`
	if got := string(Script([]byte(broken))); got != "a = 1\nb = 2\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzScript(f *testing.F) {
	f.Add([]byte(`{"cells":[{"cell_type":"code","source":["x"]}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		if script := Script(content); len(script) > 0 && script[len(script)-1] != '\n' {
			t.Errorf("the last line of %q has no end", script)
		}
	})
}
