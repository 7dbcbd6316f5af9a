package surfaces

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

func TestVariablesReadByLocalHelper(t *testing.T) {
	before, after := markedEdit(surface.Files{
		"main.go": `package main
func opt(name, fallback string) string {
	return cmp.Or(os.Getenv(name), fallback)
}
func label(name string) string {
	return name + os.Getenv(suffix)
}
var key = opt("«KEY_FILE|KEYFILE»", "a.pem")
var title = label("«OLD|NEW»")
«var port = opt("PORT", "80")|»
`,
		"port.go": "package main\n«|var port = opt(\"PORT\", \"80\")»\n",
	})
	got := describeSettings(compareTrees(t, SettingType, before, after, false))
	slices.Sort(got)
	if want := []string{"+KEYFILE a.pem", "-KEY_FILE"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneOfManyNewVariablesWasReadBefore(t *testing.T) {
	var reads strings.Builder
	for i := range 500 {
		fmt.Fprintf(&reads, "os.getenv(\"VAR_%d_NAME\")\n", i)
	}
	before, after := markedEdit(surface.Files{
		"app.py": "«|" + reads.String() + "»",
		"old.py": "os.getenv(\"VAR_321_NAME\")\nos.getenv(\"VAR_322\")\n",
	})
	got := describeSettings(compareTrees(t, SettingType, before, after, false))
	if len(got) != 499 || slices.Contains(got, "+VAR_321_NAME") {
		t.Errorf("got %d new variables, and want all but VAR_321_NAME", len(got))
	}
}
