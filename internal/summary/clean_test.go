package summary

import (
	"strings"
	"testing"

	"example.com/recount/internal/bundle"
)

func testCleaner() cleaner {
	known := &facts{change: &bundle.Diff{}, assets: []string{"user_type gains Inspector"}}
	return newCleaner(known, "## src/auth.py (source modified, +2 -0)\n+store = UserStore(app.config)\n+yield from pending\n+def reset_password():\n")
}

func TestSummaryIsCleaned(t *testing.T) {
	for answer, want := range map[string]string{
		"Logins improve.\n+def login():\n-    return None\n+ x = 1\n- yield from pending\n@@ -1 +1 @@": "Logins improve.",
		"## Summary\nIt does two things:\n- adds sign-in\n* **Removes** old reports\n1. Is faster":     "It does two things: Adds sign-in. Removes old reports. Is faster.",
		"Before.\n```python\nprint('secret')\n```\nAfter.\n```\nnever closed":                          "Before. After.",
		"- Faster pages;\n- return visitors stay signed in\n- import of sheets works":                  "Faster pages. Return visitors stay signed in. Import of sheets works.",
		"Streaming works;\npages\nfrom older browsers load on Socket.IO at gov.uk.":                    "Streaming works; pages from older browsers load on Socket.IO at gov.uk.",
		"It streams.\n    yield from gen\nSELECT * FROM users WHERE id > 1\ntry:":                      "It streams.",
		"```\nAll of it is prose.\n```": "All of it is prose.",
		"```markdown\nAll of it.\n```":  "All of it.",
		"It adds `reset_password()` to src/auth.py, and getUser uses UserStore via app.config.": "It adds reset password to auth, and get user uses user store via app config.",
		"GitHub, iOS and/or Node.js get CI/CD 24/7, e.g. on v2.1 at example.com for user(s).":   "GitHub, iOS and/or Node.js get CI/CD 24/7, e.g. on v2.1 at example.com for user(s).",
		"Now `user_type` gains Inspector; see [the guide](https://example.com).":                "Now user_type gains Inspector; see the guide.",
	} {
		if got, err := testCleaner().summary(answer); got != want || err != nil {
			t.Errorf("%q\n got %q, %v\nwant %q", answer, got, err, want)
		}
	}
	if got, err := testCleaner().summary("```\ncode\n```\n+x"); err == nil {
		t.Errorf("code alone gave %q", got)
	}
}

func TestArchitectureMayNameOnlyWhatItWasShown(t *testing.T) {
	c := testCleaner()
	got, err := c.architecture("It adds `reset_password` to src/auth.py. It also rewrites billing/ledger.py. Latency is unchanged.")
	if got != "It adds `reset_password` to src/auth.py. Latency is unchanged." || err != nil || len(c.omissions()) != 1 {
		t.Errorf("got %q, %v, %v", got, err, c.omissions())
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for in, want := range map[string]string{
		"a `<b>` <b> ![x](y)": "a `<b>` \\<b> !\\[x\\](y)",
		"odd ` <i>":           "odd \\` \\<i>",
		"`a``<b>`":            "`a`\\<b>",
		"\\`<b>`":             "\\\\`<b>`",
	} {
		if got := inline(in); got != want {
			t.Errorf("%q became %q, want %q", in, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("- one\n+two()\n```\n`a_b` src/x.py")
	c := testCleaner()
	f.Fuzz(func(t *testing.T, answer string) {
		got, err := c.summary(answer)
		if err == nil && (got == "" || strings.ContainsAny(got, "`\n") || strings.ContainsAny(got[:1], "+-")) {
			t.Errorf("%q became %q", answer, got)
		}
		_, _ = c.architecture(answer)
	})
}
