package outdir

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/coursetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(dir string, files map[string][]byte) error {
	_, err := Write(dir, files)
	return err
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return files
}

var outputs = strings.Fields(`index.html teams/owls.html report.json report.md
	people.csv contribution.csv functionality.csv`)

func version(content string) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range outputs {
		files[name] = []byte(content)
	}
	return files
}

// released copies a folder that the first release wrote. Its pages are cut down to their frame.
func released(name string) func(*testing.T) string {
	return func(t *testing.T) string {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
		return dir
	}
}

var folders = map[string]func(*testing.T) string{
	"released course": released("course"),
	"released team":   released("team"),
	"current": func(t *testing.T) string {
		dir := t.TempDir()
		must(Write(dir, version("first")))
		return dir
	},
}

func expectRefusal(t *testing.T, dir, name string) {
	t.Helper()
	before := contents(dir)
	for _, err := range []error{Check(dir, outputs, nil), write(dir, version("second"))} {
		if err == nil || !strings.Contains(err.Error(), filepath.Join(dir, name)) {
			t.Errorf("%s: got the error %v", name, err)
		}
	}
	if !maps.Equal(before, contents(dir)) {
		t.Errorf("%s: the folder was changed", name)
	}
}

// If this fails after a change to report.md or a CSV file, recognised has to learn the released form.
func TestOurOwnFilesAreRefreshed(t *testing.T) {
	for kind, makeFolder := range folders {
		dir := makeFolder(t)
		must(0, os.WriteFile(filepath.Join(dir, "teams/notes.html"), []byte("mine"), 0o600))
		for _, content := range []string{"second", "third"} {
			if err := write(dir, version(content)); err != nil {
				t.Fatalf("%s: %v", kind, err)
			}
			if got := contents(dir); got["people.csv"] != content || got["teams/notes.html"] != "mine" {
				t.Errorf("%s: got %.40q", kind, got)
			}
		}
	}
}

func TestAUsersFileIsNeverReplaced(t *testing.T) {
	for kind, makeFolder := range folders {
		t.Run(kind, func(t *testing.T) {
			for _, name := range outputs {
				dir := makeFolder(t)
				for _, content := range []string{contents(dir)[name] + "my marks\n", "mine"} {
					must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
					expectRefusal(t, dir, name)
				}
			}
		})
	}
	for _, name := range []string{"index.html", "report.json", "people.csv", manifestName} {
		dir := t.TempDir()
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("{}"), 0o600))
		expectRefusal(t, dir, name)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	for _, name := range []string{"index.html", "teams", manifestName} {
		dir := folders["current"](t)
		elsewhere := filepath.Join(t.TempDir(), "target")
		must(0, os.Rename(filepath.Join(dir, name), elsewhere))
		must(0, os.Symlink(elsewhere, filepath.Join(dir, name)))
		expectRefusal(t, dir, name)
		must(0, os.RemoveAll(elsewhere))
		expectRefusal(t, dir, name)
	}
}

func TestAnInputIsNotReplacedEvenIfWeWroteIt(t *testing.T) {
	dir := folders["current"](t)
	link := filepath.Join(t.TempDir(), "roster.csv")
	must(0, os.Symlink(filepath.Join(dir, "people.csv"), link))
	if err := Check(dir, outputs, []string{"", link}); err == nil || !strings.Contains(err.Error(), "inputs") {
		t.Errorf("got %v", err)
	}
}

func TestARunThatWasCutShortCanBeRepeated(t *testing.T) {
	dir := released("course")(t)
	files := version("second")
	// Both cannot be written, so the run fails after it has replaced the others.
	files["clash"], files["clash/file"] = nil, nil
	if write(dir, files) == nil {
		t.Fatal("the first run did not fail")
	}
	if err := write(dir, version("third")); err != nil {
		t.Error(err)
	}
}

func TestAFileThatCannotBeWrittenLeavesTheEarlierReportWhole(t *testing.T) {
	dir := folders["current"](t)
	before := contents(dir)
	files := version("second")
	files["new/"+strings.Repeat("x", 300)+"/file"] = nil
	if write(dir, files) == nil || !maps.Equal(before, contents(dir)) {
		t.Errorf("the folder holds %q", contents(dir))
	}
}

func TestOnlyOurOwnUneditedPagesAreRemoved(t *testing.T) {
	dir := released("course")(t)
	files := version("second")
	files["teams/bats.html"], files["teams/cats.html"] = []byte("bats"), []byte("cats")
	if removed := must(Write(dir, files)); !slices.Equal(removed, []string{"teams/foxes.html"}) {
		t.Errorf("of a folder without a manifest, removed %q", removed)
	}
	must(0, os.WriteFile(filepath.Join(dir, "teams/cats.html"), []byte("my marks"), 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "notes.html"), []byte("mine"), 0o600))
	planted := contents(dir)[manifestName] + digest([]byte("mine")) + "  teams/../notes.html\n"
	must(0, os.WriteFile(filepath.Join(dir, manifestName), []byte(planted), 0o600))
	must(Write(dir, version("third")))
	got := contents(dir)
	if _, kept := got["teams/bats.html"]; kept || got["teams/cats.html"] != "my marks" || got["notes.html"] != "mine" {
		t.Errorf("the folder holds %q", got)
	}
}

func TestNamesAreThoseOfTheRun(t *testing.T) {
	var team course.Team
	for _, product := range []string{"shop", "till"} {
		must(0, team.Add(must(course.ParseAddress(coursetest.Team(t, product, "Ana Lima").Dir))))
	}
	teams := []course.Team{team}
	report := must(course.Run(t.Context(), course.Options{Teams: teams, Clones: course.NewClones("", nil)}))
	want := slices.Collect(maps.Keys(must(report.Outputs())))
	want = append(want, "index.html", course.TeamPage(course.Slug(report.Teams[0].Name)))
	slices.Sort(want)
	if got := must(Names(t.Context(), teams)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(manifestHeader + "\r\nabc  index.html\r\n\nodd\n")
	f.Fuzz(func(t *testing.T, content string) {
		first, _ := parseManifest(content)
		if second, ok := parseManifest(first.String()); !ok || !maps.EqualFunc(first, second, slices.Equal) {
			t.Errorf("%v is read back as %v", first, second)
		}
	})
}
