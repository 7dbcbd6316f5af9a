package asset

import (
	"strings"
	"testing"
)

func TestMistakesInJSONWithComments(t *testing.T) {
	for content, want := range map[string]string{
		"// note\n{\n\"a\": 1\n\"b\": 2}":                           "line 4: invalid character",
		"// note\n{\n\"a\": [1,\n":                                  "line 3: the file ends before",
		"// note\n" + strings.Repeat("[", maxCommentedContainers):   "line 2: the file ends before",
		"// note\n" + strings.Repeat("[", maxCommentedContainers+1): "may have no comments",
	} {
		if _, err := Parse([]byte(content), JSON); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %.200v, want %q", content, err, want)
		}
	}
}
