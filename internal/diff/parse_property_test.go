package diff

import (
	"encoding/binary"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"example.com/recount/internal/git/gittest"
)

// seedRapid makes a property test repeatable and quick, unless flags say otherwise.
func seedRapid(t *testing.T, checks int) {
	for name, value := range map[string]string{"rapid.seed": "20260302", "rapid.checks": strconv.Itoa(checks)} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			_ = setting.Value.Set(value)
			t.Cleanup(func() { _ = setting.Value.Set(setting.DefValue) })
		}
	}
}

var (
	awkwardNames = []string{"top.py", "a/x.go", "b/x.go", "with space/in b/it.md", "guía.txt", `quo"te`, "tab\there",
		"-dash", "deep/er/still.c"}
	awkwardLines = []string{
		"plain", "", " ", "--", "-- ", "-- a/x", "++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", `\ No newline at end of file`,
		"commit " + someID, "From " + someID + mailDate, "1 file changed, 9 insertions(+)", "crlf\r", "olá", "\x1b[31mred",
	}
)

// commitRandomChange edits, moves, copies, links and removes files.
func commitRandomChange(t *rapid.T, r *gittest.Repo) {
	for range rapid.IntRange(1, 5).Draw(t, "edits") {
		name := rapid.SampledFrom(awkwardNames).Draw(t, "name")
		full := filepath.Join(r.Dir, name)
		old, _ := os.ReadFile(full)
		lines := strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkwardLines), 0, 12).Draw(t, "lines"), "\n")
		actions := []string{"write", "write", "append", "move", "copy", "remove", "mode", "binary", "link"}
		action := rapid.SampledFrom(actions).Draw(t, "action")
		switch action {
		case "write":
			r.Remove(name).Write(name, lines)
		case "append":
			r.Remove(name).Write(name, string(old)+lines+"\n")
		case "move", "copy":
			if action == "move" {
				r.Remove(name)
			}
			target := rapid.SampledFrom(awkwardNames).Draw(t, "target")
			r.Remove(target).Write(target, string(old))
		case "remove":
			r.Remove(name)
		case "mode":
			_ = os.Chmod(full, 0o755)
		case "binary":
			r.Remove(name).Write(name, "\x00"+lines)
		case "link":
			r.Remove(name)
			_ = os.Symlink("nowhere", full)
		}
	}
	r.Git("add", "--all")
	if rapid.Bool().Draw(t, "submodule") {
		pointer := strings.Repeat(rapid.SampledFrom([]string{"1", "2"}).Draw(t, "pointer"), 40)
		r.Git("update-index", "--add", "--cacheinfo", "160000,"+pointer+",sub")
	}
	r.Git("commit", "-q", "--allow-empty", "-m", "Change\n\n"+gitEdit)
}

// numstat reads git's -z --numstat output as path -> added and removed lines.
func numstat(out string) map[string][2]int {
	counts := map[string][2]int{}
	for records := strings.Split(out, "\x00"); len(records) > 1; records = records[1:] {
		fields := strings.SplitN(strings.TrimLeft(records[0], "\n"), "\t", 3)
		if fields[2] == "" {
			fields[2], records = records[2], records[2:]
		}
		added, _ := strconv.Atoi(fields[0])
		removed, _ := strconv.Atoi(fields[1])
		counts[fields[2]] = [2]int{counts[fields[2]][0] + added, counts[fields[2]][1] + removed}
	}
	return counts
}

func savedAs(t *rapid.T, text string) []byte {
	switch rapid.SampledFrom([]string{"as is", "mark", "crlf", "powershell"}).Draw(t, "saved") {
	case "mark":
		text = "\xef\xbb\xbf" + text
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "powershell":
		wide, _ := binary.Append(nil, binary.LittleEndian,
			utf16.Encode([]rune("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))))
		return wide
	}
	return []byte(text)
}

func TestLineCountsMatchGit(t *testing.T) {
	seedRapid(t, 20)
	rapid.Check(t, func(rt *rapid.T) {
		r := gittest.New(t)
		r.Commit("start")
		for range 3 {
			commitRandomChange(rt, r)
		}
		for _, command := range [][]string{
			{"diff", "HEAD~2", "HEAD"},
			{"show", "HEAD"},
			{"log", "--no-renames", "-3"},
			{"format-patch", "--stdout", "--stat", "-3"},
		} {
			series := len(command) > 2 && command[0] != "diff"
			finding := "--no-renames"
			if !series {
				finding = rapid.SampledFrom([]string{"-M", "--find-copies-harder", "--no-renames"}).Draw(rt, "finding")
			}
			quote := "core.quotePath=" + fmt.Sprint(rapid.Bool().Draw(rt, "quote"))
			prefixes := rapid.SampledFrom([][]string{
				{}, {"--no-prefix"}, {"--src-prefix=old/", "--dst-prefix=new/"}, {"--src-prefix=i:", "--dst-prefix=w:"},
			}).Draw(rt, "prefix")
			option := rapid.SampledFrom([]string{"--color=always", "--binary", "-U1", "--stat", "--full-index"})
			options := rapid.SliceOfDistinct(option, rapid.ID).Draw(rt, "options")
			asked := slices.Concat([]string{"-c", quote}, command, []string{finding}, prefixes, options, []string{"-p"})
			counting := append(slices.Clone(command), finding, "--numstat", "-z", "--format=")
			if series {
				counting = []string{"log", "-3", finding, "--numstat", "-z", "--format="}
			}
			text, want := r.Git(asked...), numstat(r.Git(counting...))
			patch, err := Parse(savedAs(rt, text), nil)
			if err != nil {
				rt.Fatalf("git %q: %v\n%s", asked, err, text)
			}
			got := map[string][2]int{}
			for _, file := range patch.Files {
				got[file.Path] = [2]int{file.Added, file.Removed}
			}
			if !maps.Equal(got, want) || len(patch.Files) != len(want) {
				rt.Fatalf("git %q: got %v, want %v\n%s", asked, got, want, text)
			}
		}
	})
}

// Thanks to its diffstat, a mail that is cut off anywhere either fails or has every count.
func TestTruncatedMailIsRefusedOrComplete(t *testing.T) {
	r := gittest.New(t)
	r.Write("a", strings.Repeat("same\n", 20)).Write("b", "move me\n").Write("c", "gone\n").Commit("first")
	r.Write("a", "top\n"+strings.Repeat("same\n", 20)+"end\n").Remove("b").Write("d", "move me\n")
	r.Remove("c").Write("e", "\x00").Write("f", "").Write("g", "x\n").Commit("second")
	mail := r.Git("format-patch", "--stdout", "-1")
	whole, err := Parse([]byte(mail), nil)
	if err != nil {
		t.Fatal(err)
	}
	for end := strings.Index(mail, "diff --git"); end < len(mail); end++ {
		patch, err := Parse([]byte(mail[:end]), nil)
		if err == nil && len(patch.Files) > 0 && describe(patch) != describe(whole) {
			t.Errorf("cut after %q gave %s", mail[end-20:end], describe(patch))
		}
	}
}

func TestApplyRebuildsTheNewSide(t *testing.T) {
	seedRapid(t, 20)
	line := rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "\n", "-- x\n"})
	content := rapid.Map(rapid.SliceOfN(line, 1, 30), func(lines []string) string { return strings.Join(lines, "") })
	rapid.Check(t, func(rt *rapid.T) {
		r := gittest.New(t)
		versions := rapid.SliceOfNDistinct(content, 3, 3, rapid.ID).Draw(rt, "versions")
		for _, version := range versions {
			r.Write("file", version).Commit("edit")
		}
		order := rapid.SampledFrom([]string{"--reverse", "--topo-order"}).Draw(rt, "order")
		context := fmt.Sprintf("-U%d", rapid.IntRange(0, 3).Draw(rt, "context"))
		patch, err := Parse([]byte(r.Git("log", "-p", "-2", order, context)), nil)
		if err != nil {
			rt.Fatal(err)
		}
		if got, ok := patch.Files[0].Apply([]byte(versions[0])); !ok || string(got) != versions[2] {
			rt.Fatalf("got %q, %v", got, ok)
		}
	})
}
