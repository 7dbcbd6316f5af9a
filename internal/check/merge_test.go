package check_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/git"
)

var againstMain = git.RangeSpec{Range: "main"}

const spacedEvents = "A: {owners: [bo]}\nB: {owners: [bo]}\nC: {owners: [bo]}\nD: {owners: [bo]}\n"

// diverged is a project on a branch whose target has moved on.
func diverged(t *testing.T, onMain, onBranch files) *project {
	p := newProject(t, files{"events/b.yaml": spacedEvents, "NOTES": "first\n"})
	p.Git("branch", "topic")
	p.commit(onMain)
	p.Git("checkout", "-q", "topic")
	p.commit(onBranch)
	return p
}

func TestTheMergedTreeIsChecked(t *testing.T) {
	const twin = "Twin: {owners: [bo]}\n"
	const stray = "Stray: {owners: [gone]}\n"
	for name, test := range map[string]struct {
		onMain, onBranch files
		want             string
	}{
		"both add one event": {
			files{"events/c.yaml": twin}, files{"events/d.yaml": twin},
			"fail; new duplicate-name Twin events/d.yaml:1",
		},
		"both add it to one file": {
			files{"events/b.yaml": twin + spacedEvents}, files{"events/b.yaml": spacedEvents + twin},
			"fail; new duplicate-key events/b.yaml events/b.yaml:5",
		},
		"an owner has left since": {
			files{"people.txt": "bo\n"}, files{"events/d.yaml": "New: {owners: [ann]}\n"},
			"fail; new owner New events/d.yaml:1",
		},
		"an owner has joined since": {
			files{"people.txt": "ann\nbo\ncy\n"}, files{"events/d.yaml": "New: {owners: [cy]}\n"},
			"pass",
		},
		"the target's findings are not the branch's": {
			files{"events/c.yaml": stray}, files{"events/d.yaml": twin},
			"pass",
		},
		"lines are the head's": {
			files{"events/b.yaml": "# One\n# Two\n" + spacedEvents}, files{"events/b.yaml": spacedEvents + stray},
			"fail; new owner Stray events/b.yaml:5",
		},
		"paths are the head's": {
			files{"events/b.yaml": "", "events/moved.yaml": spacedEvents}, files{"events/b.yaml": spacedEvents + stray},
			"fail; new owner Stray events/b.yaml:5",
		},
		"the branch breaks an asset that only the target has": {
			files{"events/c.yaml": "New: {owners: [ann]}\n"}, files{"people.txt": "bo\n"},
			"fail; new owner New events/c.yaml:1",
		},
		"a conflict hides how the catalogs merge": {
			files{"events/c.yaml": twin, "NOTES": "a\n"}, files{"events/d.yaml": twin, "NOTES": "b\n"},
			"incomplete",
		},
		"a conflict hides nothing": {
			files{"NOTES": "a\n"}, files{"events/d.yaml": twin, "NOTES": "b\n"},
			"pass",
		},
		"a branch with a conflict is still checked": {
			files{"NOTES": "a\n"}, files{"events/d.yaml": stray, "NOTES": "b\n"},
			"fail; new owner Stray events/d.yaml:1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := diverged(t, test.onMain, test.onBranch)
			report := p.check(againstMain, check.Options{})
			if got := outline(report); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
			if !slices.Equal(strings.Fields(p.Git("rev-parse", "HEAD~1", "HEAD")), []string{report.Base, report.Head}) {
				t.Errorf("the report is of %s..%s", report.Base, report.Head)
			}
			if report.Merge.Checked == strings.Contains(name, "conflict") {
				t.Errorf("merge: %+v", report.Merge)
			}
			for _, f := range report.Findings {
				if f.InTarget != strings.Contains(name, "only the target") {
					t.Errorf("in the target: %+v", f)
				}
			}
		})
	}
}

func TestATrialMergeRunsAndChangesNothing(t *testing.T) {
	p := diverged(t,
		files{"events/b.yaml": "# Top\n" + spacedEvents},
		files{"events/b.yaml": spacedEvents + "E: {owners: [gone]}\n", ".gitattributes": "*.yaml merge=own\n"})
	trace := filepath.Join(t.TempDir(), "ran")
	p.Git("config", "merge.own.driver", "touch "+trace)
	p.Git("config", "merge.default", "own")
	t.Setenv("GIT_CONFIG_PARAMETERS", "'merge.default=own' 'merge.own.driver=touch "+trace+"'")
	before := p.Git("count-objects", "-v")
	for _, spec := range []git.RangeSpec{againstMain, {}, {Staged: true}} {
		report := p.check(spec, check.Options{})
		if got := outline(report); got != "fail; new owner E events/b.yaml:5" || !report.Merge.Checked {
			t.Errorf("%+v: %s, %+v", spec, got, report.Merge)
		}
	}
	if _, err := os.Stat(trace); err == nil || p.Git("count-objects", "-v") != before {
		t.Error("the merge driver ran, or the repository gained objects")
	}
}

func TestAnOldGitMergesOnlyWholeFiles(t *testing.T) {
	const twin = "Twin: {owners: [bo]}\n"
	apart := diverged(t, files{"events/c.yaml": twin}, files{"events/d.yaml": twin, "NOTES": ""})
	together := diverged(t, files{"events/b.yaml": twin + spacedEvents}, files{"events/b.yaml": spacedEvents + twin})
	installed, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	script := "#!/bin/sh\ncase \"$*\" in *merge-tree*) exit 129;; esac\nexec '" + installed + "' \"$@\"\n"
	if err := os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	if got := outline(apart.check(againstMain, check.Options{})); got != "fail; new duplicate-name Twin events/d.yaml:1" {
		t.Error(got)
	}
	report := together.check(againstMain, check.Options{})
	if report.Gate != check.Incomplete || !strings.Contains(report.Omissions[0].Reason, "git 2.38") {
		t.Errorf("%s: %v", report.Gate, report.Omissions)
	}
}

func TestStagedChangesAreComparedWithTheBranchsBase(t *testing.T) {
	const stray = "Stray: {owners: [gone]}\n"
	p := diverged(t, files{"events/c.yaml": "Theirs: {owners: [gone]}\n"}, files{"events/d.yaml": stray})
	staged := func(target string) string {
		p.Git("add", "--all")
		return outline(p.check(git.RangeSpec{Staged: true, Range: target}, check.Options{}))
	}
	p.write(files{"NOTES": "more\n"})
	if got := staged(""); got != "fail; new owner Stray events/d.yaml:1" {
		t.Errorf("an earlier commit's finding: %s", got)
	}
	if got := staged("HEAD"); got != "pass" {
		t.Errorf("against HEAD: %s", got)
	}
	p.commit(files{"events/d.yaml": "Stray: {owners: [bo]}\n"})
	p.Git("merge", "-q", "--no-commit", "main")
	p.write(files{"events/c.yaml": "Theirs: {owners: [gone], note: Edited}\n"})
	if got := staged(""); got != "pass; existing owner Theirs events/c.yaml:1" {
		t.Errorf("while the target is merged in: %s", got)
	}
}

func TestCoverage(t *testing.T) {
	p := newProject(t, files{
		".recount/config.yaml": `assets:
  event: {files: "events/**", exclude: events/draft.yaml, select: "$.*", name: "{@key}"}
  screen: {files: "screens.yaml", select: "$.*", name: "{@key}"}
  flag: {files: "flags.yaml", select: "$.*", name: "{@key}"}
reference:
  employee_directory: {file: people.txt}
`,
		".recount/rules.yaml": `checks:
  - {use: taxonomy/owner_directory_check, asset_type: event, paths: ["events/*.yaml"]}
  - {id: kind, handler: ai, asset_type: flag, severity: MINOR, trigger: It is unkind., finding: "{name} is unkind"}
`,
		"screens.yaml": "Home: {}\n",
		"flags.yaml":   "Dark: {}\n",
	})
	p.commit(files{
		"events/b.yaml": "B: {owners: [bo]}\n", "events/old/c.yaml": "C: {}\n", "events/draft.yaml": "D: {}\n",
		"events/broken.yaml": "E: [\n", "screens.yaml": "Cart: {}\n", "flags.yaml": "Light: {}\n",
		"people.txt": "ann\nbo\ncy\n", "main.py": "x = 1\n",
	})
	want := &check.Coverage{Files: 8, Unread: []check.UnreadFile{
		{Path: "events/broken.yaml", Reason: check.UnreadUnreadable},
		{Path: "events/draft.yaml", Reason: check.UnreadExcluded},
		{Path: "events/old/c.yaml", Reason: check.UnreadOutsidePaths},
		{Path: "flags.yaml", Reason: check.UnreadNotEvaluated},
		{Path: "main.py", Reason: check.UnreadNoAssets},
		{Path: "screens.yaml", Reason: check.UnreadNoRule},
	}}
	if got := p.check(lastCommit, check.Options{}).Coverage; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestARuleSeesWhichFilesTheChangeLeavesAlone(t *testing.T) {
	p := newProject(t, files{
		"CHANGELOG.md": "# Changes\n",
		".recount/rules.yaml": "checks:\n  - {id: log, handler: deterministic, asset_type: file, severity: IMPORTANT, " +
			"paths: [\"src/**\"], implementation: Code needs an entry., finding: \"{name} has no entry\"}\n",
		".recount/compiled/log.star": "def check(change, ctx):\n" +
			"    return [] if ctx.assets(\"file\")[\"CHANGELOG.md\"][\"added\"] else [{}]\n",
	})
	p.Git("checkout", "-q", "-b", "topic")
	p.commit(files{"src/a.py": "x = 1\n"})
	// Nor is the target's entry the branch's.
	p.Git("checkout", "-q", "main")
	p.commit(files{"CHANGELOG.md": "- Theirs\n# Changes\n"})
	p.Git("checkout", "-q", "topic")
	if got := outline(p.check(againstMain, check.Options{})); got != "fail; new log src/a.py src/a.py:1" {
		t.Error(got)
	}
	p.commit(files{"CHANGELOG.md": "# Changes\n- Ours\n"})
	if got := outline(p.check(againstMain, check.Options{})); got != "pass" {
		t.Error(got)
	}
}
