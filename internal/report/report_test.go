package report

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONIsInertAndLosesNothing(t *testing.T) {
	const subject = "a\x1b\u009b\u202e ##[error]"
	header := NewHeader("test")
	var out strings.Builder
	if err := JSON(&out, header); err != nil || !strings.Contains(out.String(), `"omissions": []`) {
		t.Fatalf("%v: %s", err, out.String())
	}
	header.Fail(subject, "reason")
	header.Fail(subject, "reason")
	out.Reset()
	if err := JSON(&out, header); err != nil || strings.ContainsAny(out.String(), "\x1b\u009b\u202e") || strings.Contains(out.String(), "##[") {
		t.Fatalf("%v: %q", err, out.String())
	}
	var back Header
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back.Complete || len(back.Omissions) != 1 || back.Omissions[0].Subject != subject {
		t.Errorf("read back %+v, %v", back, err)
	}
}
