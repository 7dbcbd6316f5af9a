package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
)

const (
	planConfig = "assets:\n  event: {files: 'plan/*.yaml', select: '$.events[*]', name: '{name}'}\n"
	planRules  = "checks: [{use: taxonomy/missing_owner, asset_type: event}]\n"
	paid       = "events: [{name: Order Paid}]"
)

func newPlan(t *testing.T, more files) *project {
	p := newProject(t, files{
		configPath: planConfig, rulesPath: planRules, "events/a.yaml": "",
		"plan/a.yaml": "events: [{name: Cart Viewed, description: A look., owners: [ann]}]",
	})
	if more != nil {
		p.commit(more)
	}
	return p
}

// blockingFindings is the gate, and the rule and file of each blocking finding.
func blockingFindings(report *check.Report) string {
	parts := []string{string(report.Gate)}
	for _, f := range report.Findings {
		if f.Blocking {
			parts = append(parts, f.Rule+" "+f.Path)
		}
	}
	return strings.Join(parts, "; ")
}

func TestFilesThatLookLikeTheCatalogMustBeRead(t *testing.T) {
	hidden := files{
		"plan/capital.yaml":   "Events: [{name: A}]",
		"plan/singular.yaml":  "event: [{name: B}]",
		"plan/swapped.yaml":   "evnets: [{name: C}]",
		"plan/second.yaml":    "events: []\n---\nevnts: [{name: D}]",
		"plan/bare.yaml":      "- {name: E, description: Some.}",
		"plan/other.yaml":     "tracking: {list: [{name: F, description: Some., owners: [ann]}]}",
		"plan/short.yml":      paid,
		"plan/upper.YAML":     paid,
		"plan/export.JSON":    `{"events": [{"name": "G"}]}`,
		"plan/typo.ymal":      paid,
		"plan/none":           paid,
		"plan/deep/er.yaml":   paid,
		"plan/one.yaml":       "event: {name: H, description: Some.}",
		"plan/prefixed.yaml":  "checkout_events: [{name: I, description: Some.}]",
		"plan/wrapped.yaml":   "tracking: {events: [{name: J}]}",
		"plan/alone.yaml":     "{name: K, description: Some., owners: [ann]}",
		"plan/broken.yml":     "events:\n  - name: L\n    description: paid: by card",
		"plan/saved.yaml.txt": paid,
		"plan/large.yaml":     "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
	}
	harmless := files{
		"plan/README.md":      paid,
		"plan/meta.yaml":      "{name: Tracking plan, description: Ours., owners: [ann]}",
		"plan/header.yaml":    "info: {name: Tracking plan, description: Ours., owners: [ann]}",
		"plan/notes.txt":      "To do: ask Ann: soon",
		"plan/LICENSE":        "Some words.",
		"plan/empty.yaml":     "events: []",
		"plan/comment.yaml":   "# Soon.",
		"plan/teams.yaml":     "teams: [{name: Growth, description: Sells.}]",
		"plan/hooks.yml":      "events: [push, release]",
		"plan/package.json":   `{"name": "plan", "description": "Tools", "version": "1.0.0"}`,
		"plan/broken.json":    "{",
		"plan/copy.json":      `{"events": [{"name": "Cart Viewed", "description": "A look.", "owners": ["ann"]}]}`,
		"plan/testdata/a.yml": paid,
		"elsewhere/b.yaml":    paid,
	}
	p := newPlan(t, nil)
	p.write(hidden)
	p.commit(harmless)
	report := p.check(lastCommit, check.Options{})
	for _, f := range report.Findings {
		if hidden[f.Path] == "" || f.Rule != "hidden-assets" || !f.Blocking {
			t.Errorf("unwanted: %+v", f)
		}
		delete(hidden, f.Path)
	}
	if len(hidden) > 0 {
		t.Errorf("missed %v", hidden)
	}
	if !strings.Contains(format.Text(report, false), "elsewhere/b.yaml: no rule can see") {
		t.Errorf("a catalog file outside every glob is not named: %v", report.Omissions)
	}
}

func TestAWildcardSelectFlagsOnlySimilarFiles(t *testing.T) {
	p := newProject(t, files{configPath: strings.Replace(projectConfig, "events/**", "events/*.yaml", 1)})
	p.commit(files{
		"events/b.yml":         "New: {owners: [ann], team: a, tier: 1}",
		"events/c.json":        `{"Newer": {"owners": ["ann"]}}`,
		"events/mkdocs.yml":    "site_name: Plan\ntheme: {name: plain}",
		"events/tsconfig.json": `{"compilerOptions": {"strict": true}}`,
	})
	const want = "fail; hidden-assets events/b.yml; hidden-assets events/c.json"
	if got := blockingFindings(p.check(lastCommit, check.Options{})); got != want {
		t.Errorf("got %s", got)
	}
}

func TestLinksAndSubmodulesAmongTheCatalog(t *testing.T) {
	p := newPlan(t, files{
		configPath:   strings.Replace(planConfig, "*.yaml", "**/*.yaml", 1),
		"lib/b.yaml": paid, "tools/settings.yaml": "strict: true",
	})
	for link, target := range map[string]string{
		"file.yaml": "../lib/b.yaml", "folder": "../lib", "outside.yaml": "../../b.yaml",
		"alias.yaml": "a.yaml", "settings.yaml": "../tools/settings.yaml", "README.md": "../README.md",
	} {
		if err := os.Symlink(target, filepath.Join(p.Dir, "plan", link)); err != nil {
			t.Skip(err)
		}
	}
	p.Git("add", "--all")
	head := strings.TrimSpace(p.Git("rev-parse", "HEAD"))
	for _, folder := range []string{"plan/shared", "third/library"} {
		p.Git("update-index", "--add", "--cacheinfo", "160000,"+head+","+folder)
	}
	p.Git("commit", "-qm", "Link")
	const want = "fail; hidden-assets plan/file.yaml; hidden-assets plan/folder; " +
		"hidden-assets plan/outside.yaml; hidden-assets plan/shared"
	if got := blockingFindings(p.check(lastCommit, check.Options{})); got != want {
		t.Errorf("got %s", got)
	}
	p.Write("lib/b.yaml", "events: [{name: More}]").Git("add", "lib")
	p.Git("commit", "-qm", "Edit what a link leads to")
	if got := blockingFindings(p.check(lastCommit, check.Options{})); got != "fail; hidden-assets plan/file.yaml" {
		t.Errorf("got %s", got)
	}
}

func TestEditsThatLeaveNothingChecked(t *testing.T) {
	const (
		noRules   = "fail; invalid-rules " + rulesPath
		noAssets  = "fail; invalid-rules " + configPath
		codeRules = "checks: [{use: code/new_dependency}]"
		leave     = "waivers: [{rule: invalid-rules, asset_type: file, asset: " + rulesPath + ", reason: Leaving}]"
	)
	edited := func(old, current string) string { return strings.Replace(planConfig, old, current, 1) }
	for name, c := range map[string]struct {
		base, change files
		want         string
	}{
		"a select that misses": {nil, files{configPath: edited("$.events", "$.items")}, noAssets},
		"an exclude of all":    {nil, files{configPath: edited("select", "exclude: 'plan/**', select")}, noAssets},
		"no rules":             {nil, files{rulesPath: "checks: []"}, noRules},
		"none for the catalog": {nil, files{rulesPath: codeRules, configPath: "version: 1"}, noRules},
		"no folder":            {nil, files{rulesPath: "", configPath: ""}, noRules},
		"no folder, by waiver": {files{".recount/waivers.yaml": leave}, files{rulesPath: "", configPath: ""}, "pass"},
		"the catalog goes too": {nil, files{rulesPath: "", configPath: "", "plan/a.yaml": ""}, "pass"},
		"only code rules stay": {nil, files{rulesPath: codeRules, configPath: "version: 1", "plan/a.yaml": ""}, "pass"},
		"a file is excluded": {
			nil, files{"plan/b.yml": paid, configPath: edited("select", "exclude: plan/b.yml, select")}, "pass",
		},
		"a file is included": {
			nil, files{"plan/b.yml": paid, configPath: edited("*.yaml", "*.y*ml")}, "fail; missing_owner plan/b.yml",
		},
		"an old file is edited": {files{"plan/b.yml": paid}, files{"plan/b.yml": paid + " # Soon."}, "pass"},
		"an old file grows": {
			files{"plan/b.yml": paid}, files{"plan/b.yml": "events: [{name: More}]"}, "fail; hidden-assets plan/b.yml",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPlan(t, c.base)
			p.commit(c.change)
			if report := p.check(lastCommit, check.Options{}); blockingFindings(report) != c.want {
				t.Errorf("want %s, got\n%s", c.want, format.Text(report, false))
			}
		})
	}
}
