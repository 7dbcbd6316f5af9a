package correction

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const sample = `version: 1
corrections:
  - {commit: 1a2b3c4, credit: [ada@example.com], reason: Typed on a borrowed laptop}
  - {path: "drivers/**", credit: [], reason: The chip maker's code, team: 07, by: Staff}
  - {commit: 0012e45, credit: 0042, reason: Digits stay as they are written}
  - {path: lib/parser.c, include: true, reason: Their own}
`

func TestRead(t *testing.T) {
	want := []Correction{
		{Commit: "1a2b3c4", Credit: []string{"ada@example.com"}, Reason: "Typed on a borrowed laptop", Place: "c.yaml:3"},
		{Path: "drivers/**", Reason: "The chip maker's code", Team: "07", By: "Staff", Place: "c.yaml:4"},
		{Commit: "0012e45", Credit: []string{"0042"}, Reason: "Digits stay as they are written", Place: "c.yaml:5"},
		{Path: "lib/parser.c", Include: true, Confirm: true, Reason: "Their own", Place: "c.yaml:6"},
	}
	for name, content := range map[string]string{
		"plain":   sample,
		"Windows": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":  "\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
	} {
		got, err := Read("c.yaml", []byte(content))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheirLineAndRemedy(t *testing.T) {
	for entry, want := range map[string]string{
		"{credit: [], reason: r}":                                 "needs a commit, a path or both",
		"{commit: main, credit: [], reason: r}":                   "at least 7 of its first digits",
		"{commit: 1a2b, credit: [], reason: r}":                   "at least 7 of its first digits",
		"{path: a, reason: r}":                                    "say who gets the credit",
		"{path: a, credit: , reason: r}":                          "say who gets the credit",
		"{path: a, credit: []}":                                   "needs a reason",
		"{path: a, commit: , credit: [], reason: r}":              "commit is empty",
		`{path: "a[", credit: [], reason: r}`:                     "not a valid glob",
		`{path: 'src\app.c', credit: [], reason: r}`:              "with / between folders",
		"{path: a, credit: [b], confirm: true, reason: r}":        "remove either confirm or credit",
		"{path: a, credit: [], confirm: true, reason: r}":         "contradict each other",
		"{path: a, credit: [], include: true, reason: r}":         "contradict each other",
		"{commit: 1a2b3c4, include: true, reason: r}":             "give it a path, and no commit",
		"{path: a, credit: [], reason: Not theirs, says the lab}": "says the lab",
	} {
		_, err := Read("c.yaml", []byte("version: 1\ncorrections:\n  - "+entry+"\n"))
		if message := fmt.Sprint(err); !strings.HasPrefix(message, "c.yaml:3") || !strings.Contains(message, want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
	for _, content := range []string{"", "corrections: none\n", "version: 2\nrules: []\n", "- {path: a}\n"} {
		if _, err := Read("c.yaml", []byte(content)); !strings.HasPrefix(fmt.Sprint(err), "c.yaml") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		all, err := Read("c.yaml", data)
		if err != nil && all != nil {
			t.Error("part of a bad file was read")
		}
		for _, c := range all {
			if err := c.Check(); err != nil {
				t.Errorf("%+v was read: %v", c, err)
			}
		}
	})
}
