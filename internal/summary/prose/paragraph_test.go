package prose

import (
	"strings"
	"testing"
)

func testCleaner() *Cleaner {
	return NewCleaner("## src/auth.py (source modified, +2 -0)\n+yield from pending\n")
}

func TestParagraph(t *testing.T) {
	for _, c := range []struct{ answer, want string }{
		{
			"Logins improve.\n+def login():\n-    return None\n+ x = 1\n- yield from pending\n@@ -1 +1 @@",
			"Logins improve.",
		},
		{
			"## Summary\nIt does two things:\n- adds sign-in\n* **Removes** old reports\n1. Is faster",
			"It does two things: Adds sign-in. Removes old reports. Is faster.",
		},
		{"Before.\n```python\nprint('secret')\n```\nAfter.\n```\nnever closed", "Before. After."},
		{
			"- Faster pages;\n- return visitors stay signed in\n- import of sheets works",
			"Faster pages. Return visitors stay signed in. Import of sheets works.",
		},
		{
			"Streaming works;\npages\nfrom older browsers load on Socket.IO at gov.uk.",
			"Streaming works; pages from older browsers load on Socket.IO at gov.uk.",
		},
		{"It streams.\n    yield from gen\nSELECT * FROM users WHERE id > 1\ntry:", "It streams."},
		{"```\nAll of it is prose.\n```", "All of it is prose."},
		{"```markdown\nAll of it.\n```", "All of it."},
		{
			"It adds `reset_password()` to src/auth.py, and getUser uses UserStore via app.config.",
			"It adds `reset_password()` to src/auth.py, and getUser uses UserStore via app.config.",
		},
		{
			"GitHub, iOS and/or Node.js get CI/CD 24/7, e.g. on v2.1 at example.com for user(s).",
			"GitHub, iOS and/or Node.js get CI/CD 24/7, e.g. on v2.1 at example.com for user(s).",
		},
		{
			"Now `user_type` gains Inspector; see [the guide](https://example.com).",
			"Now `user_type` gains Inspector; see the guide.",
		},
		{"It is like so: ```js\nlaunch now\nland later```\nThat is all.", "It is like so: That is all."},
		{"Before.\n~~~\nlaunch now\n~~~\nAfter.", "Before. After."},
		{"1. One step:\n     ```\nlaunch now\n     ```\n2. Another", "One step: Another."},
		{"A rule follows.\n---\n\n    An indented sentence stays too.", "A rule follows. An indented sentence stays too."},
		{"See [the page](https://example.com/a_(b)) on List<T> and 2*3*4.", "See the page on List<T> and 2*3*4."},
	} {
		if got, err := testCleaner().Paragraph(c.answer); got != c.want || err != nil {
			t.Errorf("%q\n got %q, %v\nwant %q", c.answer, got, err, c.want)
		}
	}
	if got, err := testCleaner().Paragraph("```\ncode\n```\n+x"); err == nil {
		t.Errorf("code alone gave %q", got)
	}
}

func FuzzClean(f *testing.F) {
	f.Add("- one\n+two()\n```\n`a_b` src/x.py")
	c := testCleaner()
	f.Fuzz(func(t *testing.T, answer string) {
		got, err := c.Paragraph(answer)
		if err == nil && (got == "" || strings.Contains(got, "\n") || strings.ContainsAny(got[:1], "+-")) {
			t.Errorf("%q became %q", answer, got)
		}
	})
}
