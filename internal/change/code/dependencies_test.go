package code_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/source/manifest"
)

func TestWhatStandsBetweenANameAndItsVersion(t *testing.T) {
	type files map[string]string
	const wire = "<project><dependencies><dependency><groupId>g</groupId><artifactId>wire</artifactId>" +
		"<version>${wire.version}</version></dependency></dependencies></project>"
	parent := func(version string) string {
		return "<project><properties><wire.version>" + version + "</wire.version></properties></project>"
	}
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"a parent's property": {
			files{"pom.xml": parent("5"), "web/pom.xml": wire},
			files{"pom.xml": parent("6")},
			"modified web/pom.xml g:wire 5 > 6",
		},
		"gradle.properties": {
			files{"gradle.properties": "wire=1", "app/build.gradle": `implementation "g:wire:${rootProject.wire}"`},
			files{"gradle.properties": "wire=2"},
			"modified app/build.gradle g:wire 1 > 2",
		},
		"a version that moves into a variable": {
			files{"app/build.gradle": `implementation "g:wire:1"`},
			files{"gradle.properties": "wire=1", "app/build.gradle": `implementation "g:wire:$wire"`},
			"",
		},
		"a move to a workspace": {
			files{"Cargo.toml": "[workspace]", "oven/Cargo.toml": "[dependencies]\ntally = '0.4'"},
			files{
				"Cargo.toml":      "[workspace.dependencies]\ntally = '0.4'",
				"oven/Cargo.toml": "[dependencies]\ntally.workspace = true",
			},
			"moved Cargo.toml tally 0.4 > 0.4",
		},
		"a move to a catalog, with an update": {
			files{"app/build.gradle": `implementation "g:wire:1"`},
			files{"app/build.gradle": "implementation libs.wire", "gradle/libs.versions.toml": "libraries.wire = 'g:wire:2'"},
			"modified gradle/libs.versions.toml g:wire 1 > 2",
		},
		"a catalog of pnpm": {
			files{"pnpm-workspace.yaml": "catalog: {trim: ^6}"},
			files{"pnpm-workspace.yaml": "catalog: {trim: ^8}"},
			"modified pnpm-workspace.yaml trim ^6 > ^8",
		},
		"an extra, and a marker that is only respaced": {
			files{"requirements.txt": "graph>=2\nwin; os_name=='nt'"},
			files{"requirements.txt": "graph[http]>=2\nwin ; os_name == \"nt\""},
			"modified requirements.txt graph >=2 > >=2[http]",
		},
		"a tool of Go": {
			files{"go.mod": "module shop"},
			files{"go.mod": "module shop\ntool example.com/lint/cmd\nrequire example.com/lint v1.2.0 // indirect"},
			"added go.mod example.com/lint  > v1.2.0 dev",
		},
		"a manifest with no reader": {
			files{"Podfile": "pod 'A'"},
			files{"Podfile": "pod 'B'"},
			"not read: Podfile",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			for _, side := range []files{c.before, c.after} {
				for path, content := range side {
					r.Write(path, content+"\n")
				}
				r.Commit("work")
			}
			if got := describeDependencies(t, r.Open()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func describeDependencies(t *testing.T, repo *git.Repo) string {
	t.Helper()
	span, err := repo.Range(git.RangeSpec{Commit: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	d, err := code.FromRange(t.Context(), repo, span, code.Depth{Dependencies: true})
	if err != nil {
		t.Fatal(err)
	}
	version := func(d *manifest.Dependency) string {
		if d == nil {
			return ""
		}
		if d.Dev && !d.Indirect {
			return d.Version + " dev"
		}
		return d.Version + d.Options
	}
	var lines []string
	for _, c := range d.Dependencies {
		name := c.Dependency().Name
		lines = append(lines, fmt.Sprintf("%s %s %s %s > %s", c.Kind, c.Path, name, version(c.Before), version(c.After)))
	}
	for _, omission := range d.Omissions {
		lines = append(lines, "not read: "+omission.Subject)
	}
	return strings.Join(lines, "\n")
}
