package git

import (
	"bytes"
	"testing"
)

func FuzzParseLog(f *testing.F) {
	f.Add([]byte("a1\x00b2\x00Ada\x00ada@example.com\x001 -0700\x002 +0000\x00Fix\n\x00" +
		"\n:100644 000000 c3 00 D\x00a.py\x00"))
	f.Fuzz(func(t *testing.T, output []byte) {
		_ = parseLog(bytes.NewReader(output), func(entry *LogEntry) {
			if entry.ID == "" {
				t.Error("an entry has no id")
			}
		})
	})
}

func FuzzParseChanges(f *testing.F) {
	f.Add([]byte("a1\x00:100644 100644 b2 c3 R090\x00old\x00new\x00:000000 100644 00 d4 A\x00added\x00"))
	f.Fuzz(func(t *testing.T, output []byte) {
		for _, changes := range parseChanges(output) {
			for _, change := range changes {
				if change.Old.ID == "" && change.New.ID == "" {
					t.Errorf("%+v has neither side", change)
				}
			}
		}
	})
}
