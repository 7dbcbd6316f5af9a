package cli

import (
	"testing"
	"time"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2030, 3, 15, 9, 30, 0, 0, time.FixedZone("", -3*3600))
	for date, want := range map[string]string{
		"2030-03-02":           "2030-03-02T00:00:00-03:00",
		"Yesterday":            "2030-03-14T00:00:00-03:00",
		"2 weeks ago":          "2030-03-01T00:00:00-03:00",
		"7d":                   "2030-03-08T00:00:00-03:00",
		"1.month.ago":          "2030-02-15T00:00:00-03:00",
		"2030-03-02T14:00:00Z": "2030-03-02T14:00:00Z",
		"2030-02-30":           "",
		"2030-03-16":           "",
		"v1.2.0":               "",
	} {
		got := ""
		if since, err := parseSince(date, now); err == nil {
			got = since.Format(time.RFC3339)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", date, got, want)
		}
	}
}
