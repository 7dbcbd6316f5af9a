package text

import (
	"strings"
	"testing"
)

func TestLogGuard(t *testing.T) {
	for in, want := range map[string]string{
		"::error::a\n \t::stop-commands::b\r::c": ": :error::a\n \t: :stop-commands::b\r: :c",
		"a ##[error]b ###[c":                     "a ## [error]b ### [c",
		"\u00a0:\u200b:a":                        "\u00a0:\u200b :a",
		"## Summary\nstd::io [a] #[b] : :":       "## Summary\nstd::io [a] #[b] : :",
	} {
		var out strings.Builder
		guard := &LogGuard{To: &out}
		for _, c := range []byte(in) { // a command may span writes
			if _, err := guard.Write([]byte{c}); err != nil {
				t.Fatal(err)
			}
		}
		if out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	}
}
