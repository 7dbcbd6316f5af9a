package diff

import "testing"

func TestPathInHeaders(t *testing.T) {
	const hunk = "@@ -1 +1 @@\n-a\n+b\n"
	plain := func(stamp string) string { return "--- a/my cart.py" + stamp + "\n+++ b/my cart.py" + stamp + "\n" }
	noIndex := func(before, after string) string {
		return "diff --git " + before + " " + after + "\nindex 1111111..2222222 100644\n" +
			"--- " + before + "\n+++ " + after + "\n"
	}
	for header, want := range map[string]string{
		plain("     2026-03-01 10:00:00.000000000 +0100"): "my cart.py",
		plain(" 2026-03-01 10:00:00"):                     "my cart.py",
		plain("  Sun Mar  1 10:00:00 2026"):               "my cart.py",
		plain("    (revision 12)"):                        "my cart.py",
		plain(" 2026-03-01"):                              "my cart.py 2026-03-01",
		noIndex("1/old.py", "2/new.py"):                   "new.py",
		noIndex("2/new.py", "1/old.py"):                   "old.py",
		noIndex("b/new.py", "a/old.py"):                   "old.py",
		noIndex("1/old/cart.py", "2/new/cart.py"):         "cart.py",
	} {
		patch, err := Parse([]byte(header+hunk), nil)
		if err != nil {
			t.Fatalf("%s: %v", header, err)
		}
		if got := patch.Files[0].Path; got != want {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}
