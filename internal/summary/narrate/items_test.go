package narrate

import (
	"strings"
	"testing"

	"example.com/recount/internal/summary/attention"
)

func TestRepeats(t *testing.T) {
	item := attention.Item{Kind: attention.Security, Text: "Anybody can call `GET /a`.", Path: "a.py", Line: 50}
	for other, want := range map[*attention.Item]bool{
		{Kind: attention.Security, Path: "a.py", Line: 45}:                 true,
		{Kind: attention.Security, Path: "a.py"}:                           true,
		{Kind: attention.Breaking, Path: "a.py", Line: 50}:                 true,
		{Kind: attention.Security, Path: "b.py", Text: "Opens `GET /a`."}:  true,
		{Kind: attention.Security, By: attention.ByAuthor}:                 true,
		{Kind: attention.Security, Path: "a.py", Line: 5}:                  false,
		{Kind: attention.Security, Path: "b.py", Text: "Opens `GET /ab`."}: false,
		{Kind: attention.Action, Path: "a.py", Line: 49}:                   false,
	} {
		if got := new(Input).repeats(item, *other); got != want {
			t.Errorf("%+v: got %t", other, got)
		}
	}
}

func TestTheWritersAreToldWhatNeedsAttention(t *testing.T) {
	in := &Input{
		Facts:     func(int) string { return "One file changed." },
		Attention: []attention.Item{{Kind: attention.DataLoss, By: attention.ByCode, Text: "Drops a table."}},
	}
	if shared := newPromptContext(in, 5000).shared; !strings.Contains(shared, "data_loss, by code: Drops a table.") {
		t.Errorf("got %s", shared)
	}
}

func FuzzCutProposedItems(f *testing.F) {
	f.Add("Prose.\nATTENTION | security | Text. | a | b\n* ATTENTION:|")
	f.Fuzz(func(t *testing.T, answer string) {
		rest, _ := cutProposedItems(answer)
		if _, items := cutProposedItems(rest); items != nil {
			t.Errorf("%q was left in the prose", rest)
		}
	})
}
