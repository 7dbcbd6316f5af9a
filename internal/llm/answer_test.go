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
		for _, p := range providers {
			_, _ = p.decode([]byte(body))
		}
		if object, err := schema.extract(body); err == nil && !strings.Contains(body, object) {
			t.Errorf("%q is not in %q", object, body)
		}
	})
}

// A change to these bytes would lose every cached answer.
func TestSchemaBytesAreStable(t *testing.T) {
	got := Object(Field{"a", String("x < y & z")}).String()
	want := `{"type":"object","properties":{"a":{"type":"string","description":"x \u003c y \u0026 z"}},` +
		`"required":["a"],"additionalProperties":false}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestSloppyJSONIsAccepted(t *testing.T) {
	answer := "Here: {\"a\": 1, \"a\": \"\xff \\ud800\", \"extra\": null} Done."
	if _, err := Object(Field{"a", String("")}).extract(answer); err != nil {
		t.Errorf("the answer: %v", err)
	}
	body := `{"Choices": [{"message": {"content": "x", "content": "ok", "refusal": null}}], "usage": null}`
	if got, err := decodeOpenAI([]byte(body)); err != nil || got.text != "ok" {
		t.Errorf("the reply: %+v, %v", got, err)
	}
}
