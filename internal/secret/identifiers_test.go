package secret

import (
	"strings"
	"testing"
)

func TestIdentifiersAreNoSecrets(t *testing.T) {
	for _, text := range []string{
		"from43To44: (m, schema) async {", "migrateV12ToV13(db)", "Fix the order. :ghsa:`4qzx-w6v8-c28k`",
		"Fix the `RefreshToken` of the `Ledger.revoke` by @kiln in https://example.com/pull/8",
	} {
		if got := Mask(text); got != text {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
	for text, value := range map[string]string{
		"The `password` of the `admin` is `swordfish`": "swordfish",
		"Use xQz43To44 to get in":                      "xQz43To44",
	} {
		if got := Mask(text); strings.Contains(got, value) {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}
