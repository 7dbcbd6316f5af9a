package summary

import (
	"strings"
	"testing"
)

func TestTheSummaryQuotesWhatTellsMost(t *testing.T) {
	const texts = "app/src/main/res/values/strings.xml"
	changes := changeOf(t,
		files{"a.py": "def _f(): return 1\n", texts: "<resources>\n</resources>\n"},
		files{
			"a.py": "def _f(): return 2\n",
			texts:  "<resources>\n<string name=\"a\">Snooze for an hour</string>\n</resources>\n",
		})
	for _, c := range []struct{ title, description, want string }{
		{"Snooze", "", "Its new wording includes “Snooze for an hour”."},
		{"Add a snooze", "Add a snooze. It rings again in an hour.", "adds: “It rings again in an hour.”"},
		{
			"Add a long snooze", "* Add a long snooze\n* Keep the alarm after a restart\n* Fix typo\n* Apply review comments\n",
			"adds: “Keep the alarm after a restart”",
		},
	} {
		options := Options{Title: c.title, Description: c.description, SummaryWords: 150, ArchitectureWords: 100}
		if got := Summarize(t.Context(), changes, options).Summary; !strings.Contains(got, c.want) {
			t.Errorf("%s: no %s in:\n%s", c.title, c.want, got)
		}
	}
}
