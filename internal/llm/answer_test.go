package llm

import (
	"strings"
	"testing"
)

func FuzzAnswer(f *testing.F) {
	f.Add(`{"items": [1]}`)
	f.Add(`[{"error": {"message": "x"}}]`)
	schema := Object(Field{"items", Array(Integer(""))})
	f.Fuzz(func(t *testing.T, body string) {
		errorMessage([]byte(body))
		for _, protocol := range providers() {
			_, _ = protocol.decode([]byte(body))
		}
		if object, err := schema.extract(body); err == nil && !strings.Contains(body, object) {
			t.Errorf("%q is not in %q", object, body)
		}
	})
}
