package asset

import (
	"strings"
	"testing"
)

func TestANoBreakSpaceIsNamed(t *testing.T) {
	for _, written := range []string{
		"events:\n  - name:~Cart Viewed\n    description: Opened.\n",
		"events:\n  - name:~Cart Viewed\n",
		"event:\n~~name: Cart Viewed\n",
		"events:\n  -~Cart Viewed\n",
		"{\n~\"name\": 1}",
	} {
		content := []byte(strings.ReplaceAll(written, "~", noBreakSpace))
		if _, err := Parse(content, FormatOf("", content)); err == nil || !strings.Contains(err.Error(), "no-break space") {
			t.Errorf("%q: got %v", written, err)
		}
	}
	if _, err := Parse([]byte("brief: Note:"+noBreakSpace+"ten"+noBreakSpace+"m\n"), YAML); err != nil {
		t.Errorf("within a value: %v", err)
	}
}
