package declared_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/summary/declared"
)

type files = map[string]string

func changesOf(t *testing.T, r *gittest.Repo, spec git.RangeSpec) *code.Diff {
	t.Helper()
	repo := r.Open()
	span, err := repo.Range(spec)
	if err != nil {
		t.Fatal(err)
	}
	changes, err := code.FromRange(t.Context(), repo, span, code.Depth{})
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

// editOf commits before and then after, where an empty content removes a file.
func editOf(t *testing.T, before, after files) *code.Diff {
	t.Helper()
	r := gittest.New(t)
	for _, side := range []files{before, after} {
		for path, content := range side {
			r.Remove(path)
			if content != "" {
				r.Write(path, content)
			}
		}
		r.Commit("wip")
	}
	return changesOf(t, r, git.RangeSpec{Commit: "HEAD"})
}

func expect(t *testing.T, statements []declared.Statement, want ...string) {
	t.Helper()
	var got []string
	for _, s := range statements {
		line := fmt.Sprintf("%s: %s", s.Kind, s.Text)
		if s.Line > 0 {
			line += fmt.Sprintf(" @%d", s.Line)
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const released = "## 1.1\n\n- Add a timer to the oven\n\n## 1.0\n\n- Add the frist oven\n"

func TestChangelogs(t *testing.T) {
	for name, c := range map[string]struct {
		path, before, after string
		want                []string
	}{
		"headings, and a typo fixed in an old release": {
			"CHANGELOG.md", released,
			"## 2.0\n### Removed\n- The `steam` option\n### Added\n- The `fan` option\n\n" +
				strings.Replace(released, "frist", "first", 1),
			[]string{"removed: The `steam` option @3", "added: The `fan` option @5"},
		},
		"a typo fixed in the latest release": {
			"CHANGELOG.md", "## 1.0\n- Add the frist oven\n", "## 1.0\n- Add the first oven\n", nil,
		},
		"like an entry that is archived": {
			"CHANGELOG.md", "## 1.2\n\n" + released, "## 1.2\n- Add a timer to the big oven\n",
			[]string{"added: Add a timer to the big oven @2"},
		},
		"a warning in a second paragraph": {
			"CHANGELOG.md", released,
			"## Unreleased\n### Changed\n- Heating is one call.\n\n  **Breaking: old calls stop working.**\n\n" + released,
			[]string{"breaking: Heating is one call. Breaking: old calls stop working. @3"},
		},
		"rewrapped and dated": {
			"CHANGELOG.md", "## Unreleased\n- Add a light that stays on\n  while the door is open\n\n" + released,
			"## 1.2 (2030-01-02)\n* Add a light that stays on while the door\n  is open (#4)\n\n" + released, nil,
		},
		"added under an old release": {
			"CHANGELOG.md", released, released + "- Fix CVE-2099-0001 in the door\n", nil,
		},
		"a new point under an old entry": {
			"CHANGELOG.md", "## Unreleased\n- Improve the door in several ways\n  - It is lighter\n",
			"## Unreleased\n- Improve the door in several ways\n  - It is lighter\n  - It no longer squeaks\n",
			[]string{"changed: It no longer squeaks @4"},
		},
		"bold labels, links, code and credits": {
			"CHANGES.md", "",
			"# 2.0\n\n**Security**\n\n- Guests could [read](http://x.test) notes by @ana in #5\n\n```\n- not an entry\n```\n" +
				"\n### New Contributors\n- Ana made a first contribution\n\n### Non-breaking changes\n- Fix `List<T>`\n",
			[]string{"security: Guests could read notes @5", "fixed: Fix `List<T>` @15"},
		},
		"a sentence that a list finishes": {
			"CHANGELOG.md", "", "## 2.0\n### Breaking\nThese flags are gone from the program:\n- `--hot`\n- `--cold`\n",
			[]string{"breaking: These flags are gone from the program: `--hot`. `--cold` @3"},
		},
		"reStructuredText": {
			"CHANGES.rst", "",
			"2.0\n~~~\n\nReleased 2030-01-02\n\nDeprecations\n^^^^^^^^^^^^\n\n-   ``bake`` gives way to\n" +
				"    :func:`~roast`. :pr:`7`\n-   Close the door. :ghsa:`4grg-w6v8-c28g`\n\n.. code::\n\n    - no entry here\n",
			[]string{"security: Close the door. GHSA-4grg-w6v8-c28g @11", "deprecated: `bake` gives way to `roast`. @9"},
		},
		"indented plain text": {
			"NEWS", "", "Version 2.0\n\n\t* Fix the door, which\n\t  would not close.\n",
			[]string{"fixed: Fix the door, which would not close. @3"},
		},
		"changeset": {
			".changeset/red-ovens.md", "", "---\n\"oven\": major\n---\n\nHeat is in kelvin.\n\nConvert your settings.\n",
			[]string{"breaking: Heat is in kelvin. Convert your settings. @5"},
		},
		"towncrier": {
			"changes/12.bugfix", "", "The door closes.\n", []string{"fixed: The door closes. @1"},
		},
		"one note in YAML": {
			".chloggen/door.yaml", "", "change_type: breaking\nnote: The door opens upwards\n",
			[]string{"breaking: The door opens upwards @2"},
		},
		"lists in YAML": {
			"releasenotes/notes/door.yaml", "", "security:\n  - The door locks\nfixes:\n  - The fan turns\n",
			[]string{"security: The door locks @2", "fixed: The fan turns @4"},
		},
		"a translation":       {"CHANGELOG.de.md", "", "## 2.0\n- Die Tür schließt wieder\n", nil},
		"a page about a word": {"docs/history.md", "", "# History\n\nThis page lists what was baked.\n", nil},
		"a secret": {
			"CHANGELOG.md", "", "- Set **password**: `hunter2Zx9Qw7` for the oven\n",
			[]string{"changed: Set password: `[secret]` for the oven @1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			changes := editOf(t, files{c.path: c.before}, files{c.path: c.after})
			expect(t, declared.Read(changes, declared.Input{}).Changelog(), c.want...)
		})
	}
}

func TestJoinedFragmentsAreNotNew(t *testing.T) {
	changes := editOf(t,
		files{"CHANGELOG.md": released, "changelog.d/4.feature.md": "The oven has a light.\n"},
		files{"CHANGELOG.md": "## 1.2\n- The oven has a light. (#4)\n\n" + released, "changelog.d/4.feature.md": ""})
	expect(t, declared.Read(changes, declared.Input{}).Changelog())
}

func TestWithheldAndUnreadableChangelogs(t *testing.T) {
	changes := editOf(t, nil, files{"CHANGELOG.md": "- Add the private list\n", ".changes/a.yaml": "body: [\n"})
	withholds := func(f *code.File) bool { return f.Path == "CHANGELOG.md" }
	account := declared.Read(changes, declared.Input{Withholds: withholds})
	expect(t, account.Changelog())
	if len(account.Omissions) != 1 || account.Omissions[0].Subject != ".changes/a.yaml" {
		t.Errorf("omissions: %v", account.Omissions)
	}
}

func TestChangelogAsPeopleSaveIt(t *testing.T) {
	const after = "## 2.0\n### Added\n- A café mode\n\n" + released
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(after)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{
		strings.ReplaceAll(after, "\n", "\r\n"), strings.ReplaceAll(after, "\n", "\r"), "\ufeff" + after, string(wide),
		strings.Replace(after, "- ", "-\u00a0", 1),
	} {
		changes := editOf(t, files{"CHANGELOG.md": released}, files{"CHANGELOG.md": saved})
		expect(t, declared.Read(changes, declared.Input{}).Changelog(), "added: A café mode @3")
	}
}

func fromText(t *testing.T, patch string) *code.Diff {
	t.Helper()
	parsed, err := diff.Parse([]byte(patch), nil)
	if err != nil {
		t.Skip(err)
	}
	changes, err := code.FromPatch(t.Context(), nil, parsed, code.Depth{})
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func TestHunkThatStartsInsideCode(t *testing.T) {
	changes := fromText(t, "--- a/CHANGELOG.md\n+++ b/CHANGELOG.md\n@@ -40,3 +40,5 @@\n"+
		" bake()\n ```\n \n+### Fixed\n+- The door\n")
	expect(t, declared.Read(changes, declared.Input{}).Changelog(), "fixed: The door @44")
}

func FuzzRead(f *testing.F) {
	f.Add("feat(a)!: b (#1)", "## 1.0\n**Fixed**\n- a\n  - b\n\nA b c d e:\n-\n\n| a |\n|---|\n| b |\n\nx\n~~~\n.. y::\n")
	f.Add(`Revert "`, "---\na: major\n---\nBREAKING CHANGE:\n- [x] breaking\n")
	f.Fuzz(func(t *testing.T, title, body string) {
		lines := strings.Split(body, "\n")
		patch := ""
		for _, path := range []string{"CHANGELOG.md", "CHANGES.rst", ".changeset/a.md", ".changes/a.yaml"} {
			patch += fmt.Sprintf("--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n+%s\n",
				path, len(lines), strings.Join(lines, "\n+"))
		}
		changes := fromText(t, patch)
		changes.Commits = []diff.Commit{{ID: "1", Subject: title, Body: body}, {ID: "2", Subject: title}}
		for _, s := range declared.Read(changes, declared.Input{Title: title, Description: body}).Statements {
			if strings.Contains(s.Labelled(), "\n") || !slices.Contains(declared.Kinds, s.Kind) {
				t.Errorf("%+v", s)
			}
		}
	})
}

func TestChangelogsTitleGivesNoKind(t *testing.T) {
	const title, past = "# Change log\n\n", "## 1.0\n\n- First.\n"
	const notes = "## 1.1\n\nThere is little to see here.\n\n### API\n\n- `/jars` path added\n\n"
	changes := editOf(t, files{"CHANGELOG.md": title + past}, files{"CHANGELOG.md": title + notes + past})
	expect(t, declared.Read(changes, declared.Input{}).Changelog(),
		"added: `/jars` path added @9", "other: There is little to see here. @5")
}
