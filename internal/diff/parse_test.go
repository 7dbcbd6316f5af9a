package diff

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const (
	oneEdit = "@@ -1 +1 @@\n-a\n+b\n"
	gitEdit = "diff --git a/x.py b/x.py\nindex 1111111..2222222 100644\n--- a/x.py\n+++ b/x.py\n" + oneEdit
	someID  = "1234567890123456789012345678901234567890"
	mailTop = "From " + someID + mailDate +
		"\nFrom: A <a@example.com>\nSubject: [PATCH 1/2] =?UTF-8?q?Caf=C3=A9?=\n opens\n\n"
)

func describe(patch *Patch) string {
	var lines []string
	for _, f := range patch.Files {
		lines = append(lines, fmt.Sprintf("%s %s +%d -%d", f.Status, strings.TrimPrefix(f.OldPath+">"+f.Path, ">"),
			f.Added, f.Removed))
	}
	return strings.Join(lines, "; ")
}

var forms = map[string]struct{ text, want string }{
	"empty":          {" \n\n", ""},
	"no final break": {strings.TrimSuffix(gitEdit, "\n"), "modified x.py +1 -1"},
	"old Mac ends":   {strings.ReplaceAll(gitEdit, "\n", "\r"), "modified x.py +1 -1"},
	"in a fence":     {"See this:\n```diff\n" + gitEdit + "```\n", "modified x.py +1 -1"},
	"blank context":  {"--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n\n-a\n+b\n", "modified x +1 -1"},
	"very long line": {"--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+" + strings.Repeat("x", 1<<20) + "\n", "modified x +1 -0"},
	"two files": {"diff --git a/old.txt b/new.txt\n--- a/old.txt\n+++ b/new.txt\n" + oneEdit,
		"modified new.txt +1 -1"},
	"svn": {"Index: a b.c\n====\n--- a b.c\t(nonexistent)\n+++ a b.c\t(working copy)\n@@ -0,0 +1 @@\n+b\n",
		"added a b.c +1 -0"},
	"diff -ru": {
		"Only in v1/lib: gone.c\ndiff -ru v1/lib/x.c v2/lib/x.c\n--- v1/lib/x.c\t2026-01-01\n" +
			"+++ v2/lib/x.c\t2026-01-02\n" + oneEdit +
			"Binary files v1/a and b.png and v2/a and b.png differ\nOnly in v2: new.c\n",
		"modified a and b.png +0 -0; removed lib/gone.c +0 -0; modified lib/x.c +1 -1; added new.c +0 -0",
	},
	"diff -ruN": {"--- v1/x\t2026-01-01\n+++ v2/x\t1970-01-01 00:00:00\n@@ -1 +0,0 @@\n-a\n", "removed x +0 -1"},
	"submodule as log": {"Submodule lib/dep 1111111..2222222:\n  > Subject\n" +
		"Submodule new 0000000...2222222 (new submodule)\n", "modified lib/dep +1 -1; added new +1 -0"},
	"submodule as diff": {"Submodule dep 1111111..2222222:\n" + strings.ReplaceAll(gitEdit, "x.py", "dep/x.py") +
		gitEdit, "modified dep +1 -1; modified x.py +1 -1"},
	"two folders": {
		"diff --git a/n/y b/n/y\nnew file mode 100644\nindex 0000000..e69de29\n" +
			strings.NewReplacer("a/x", "a/o/x", "b/x", "b/n/x").Replace(gitEdit),
		"modified x.py +1 -1; added y +0 -0",
	},
	"mail quotes a diff": {
		mailTop + "Undo this:\n" + strings.ReplaceAll(gitEdit, "x.py", "quoted.py") +
			"---\n x.py | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n\n" + gitEdit + "-- \n2.39.5\n",
		"modified x.py +1 -1",
	},
	"cover letter": {mailTop + "Both.\n\n 2 files changed, 9 insertions(+)\n\n-- \n2.39.5\n\n" + mailTop + gitEdit,
		"modified x.py +1 -1"},
	"log follows a rename": {
		"commit " + someID + "\n\n    newer\n\n" + strings.ReplaceAll(gitEdit, "x.py", "y.py") +
			"\ncommit " + someID + "\n\n    older\n\ndiff --git a/x.py b/y.py\nsimilarity index 100%\nrename from x.py\n" +
			"rename to y.py\n",
		"renamed x.py>y.py +1 -1",
	},
}

func TestParseAcceptsEachForm(t *testing.T) {
	for name, c := range forms {
		if patch, err := Parse([]byte(c.text), nil); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(patch); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMailSubject(t *testing.T) {
	patch, err := Parse([]byte(mailTop+"Why.\n"+gitEdit), nil)
	if err != nil || patch.Commits[0].Subject != "Café opens" || patch.Commits[0].Body != "Why." {
		t.Errorf("got %+v, %v", patch, err)
	}
}

func TestDamagedDiffsAreRefused(t *testing.T) {
	merge := "commit " + someID + "\nMerge: 1111111 2222222\n\n    Merge topic\n\n"
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"\nDear team,\nhello\n", 2, `not a diff (it starts with "Dear team,")`},
		{"1c1\n< a\n---\n> b\n", 1, "run diff with -u"},
		{"\x1f\x8b\x08\x00", 1, "unpack it"},
		{strings.TrimSuffix(gitEdit, "+b\n"), 6, "lacks its last 1 line"},
		{strings.TrimSuffix(gitEdit, "+b\n") + gitEdit, 7, "does not have the lines"},
		{gitEdit + "+c\n", 8, "more lines than its header"},
		{gitEdit + "diff --git a/y b/y\n", 8, "nothing follows the header of y"},
		{gitEdit + "dif", 8, "cut off"},
		{gitEdit + "@@ -9,", 8, "cut off"},
		{oneEdit + gitEdit, 1, "no file header"},
		{strings.Replace(gitEdit, "-a\n+b", "[-a-]{+b+}", 1), 6, "--word-diff"},
		{mailTop + "---\n 2 files changed, 4 insertions(+)\n\n" + gitEdit, 15, "diffstat says 2 files"},
		{merge, 5, "use --commit 1234567890"},
		{merge + "diff --cc x\n", 6, "use --commit 1234567890"},
		{"diff --cc x\n", 1, "--commit"},
	} {
		_, err := Parse([]byte(c.text), nil)
		var parseErr *Error
		if !errors.As(err, &parseErr) || parseErr.Line != c.line || !strings.Contains(parseErr.Reason, c.want) {
			t.Errorf("%q: got %v, want line %d: %s", c.text, err, c.line, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	if _, err := ReadAll(endless{}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range forms {
		f.Add([]byte(c.text[:min(len(c.text), 1000)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		lines := len(data) + 1
		patch, err := Parse(data, nil)
		var parseErr *Error
		if err != nil {
			if !errors.As(err, &parseErr) || parseErr.Line < 1 || parseErr.Line > lines {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		for _, file := range patch.Files {
			added := 0
			for mark := range file.Lines() {
				if mark == '+' {
					added++
				}
			}
			if added != file.Added && !file.Binary && !file.IsSubmodule() {
				t.Errorf("%s counts %d added lines, but holds %d", file.Path, file.Added, added)
			}
			if before, ok := file.Before(); ok {
				file.Apply(before)
			}
		}
	})
}
