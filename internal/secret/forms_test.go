package secret

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func readCases(t testing.TB, name string) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + name)
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("%s has no cases: %v", name, err)
	}
	return archive.Files
}

func TestEveryFormIsMasked(t *testing.T) {
	marked := regexp.MustCompile(`‹(.*?)›`)
	for _, file := range readCases(t, "forms.txtar") {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			content := strings.NewReplacer("‹", "", "›", "", "\n", lineEnd).Replace(string(file.Data))
			masked := MaskFile(file.Name, content)
			for _, match := range marked.FindAllStringSubmatch(string(file.Data), -1) {
				secret := match[1]
				if strings.Contains(masked, secret[:6]) || strings.Contains(masked, secret[len(secret)-6:]) {
					t.Errorf("%s with %q: %s is not masked", file.Name, lineEnd, secret)
				}
			}
		}
	}
}

// Hunks and outlines end anywhere, in the middle of any construct.
func TestCutTextKeepsItsLines(t *testing.T) {
	for _, file := range readCases(t, "forms.txtar") {
		for line := range strings.Lines(strings.NewReplacer("‹", "", "›", "").Replace(string(file.Data))) {
			for cut := range len(line) {
				for _, part := range []string{line[:cut], line[cut:]} {
					got := Mask(MaskFile(file.Name, part))
					if len(got) > len(part) || strings.Count(got, "\n") != strings.Count(part, "\n") {
						t.Fatalf("%q became %q", part, got)
					}
				}
			}
		}
	}
}

// A request is masked twice: each file by its kind, and then the whole.
func TestHarmlessTextStays(t *testing.T) {
	for _, file := range readCases(t, "harmless.txtar") {
		got := strings.Split(Mask(MaskFile(file.Name, string(file.Data))), "\n")
		for i, want := range strings.Split(string(file.Data), "\n") {
			if got[i] != want {
				t.Errorf("%s: %q became %q", file.Name, want, got[i])
			}
		}
	}
}
