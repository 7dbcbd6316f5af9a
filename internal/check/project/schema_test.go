package project

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

func TestEveryKeyOfTheSchemasIsOneThatLoads(t *testing.T) {
	for _, test := range []struct{ file, definition, content string }{
		{"config", "source", "assets: {a: {%s: null}}"}, {"config", "list", "reference: {a: {%s: null}}"},
		{"rules", "rule", "checks: [{%s: null}]"}, {"rules", "example", "checks: [{examples: [{%s: null}]}]"},
		{"waivers", "waiver", "waivers: [{%s: null}]"},
	} {
		document, _ := asset.Parse(Schema(test.file), asset.JSON)
		keys := []string{"misspelt"}
		for key := range document.Root().Lookup("definitions." + test.definition + ".properties").Fields() {
			keys = append(keys, key)
		}
		for _, key := range keys {
			folder := config.Folder{Files: map[string][]byte{test.file + ".yaml": fmt.Appendf(nil, test.content, key)}}
			_, rulesErr := rule.LoadFolder(folder)
			_, waiversErr := config.LoadWaivers(folder)
			refused := strings.Contains(fmt.Sprint(rulesErr, waiversErr), "unknown key")
			if refused != (key == "misspelt") || len(keys) < 5 {
				t.Errorf("%s of a %s: %v %v", key, test.definition, rulesErr, waiversErr)
			}
		}
	}
}
