// Package catalogtest tests a comparison on a repository of its own.
package catalogtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

// Files maps paths to content.
type Files map[string]string

// With returns the files with one of them replaced, added or, by "", removed.
func (f Files) With(path, content string) Files {
	edited := maps.Clone(f)
	edited[path] = content
	if content == "" {
		delete(edited, path)
	}
	return edited
}

// Replace returns the files with pairs of old and new text replaced in one of them.
func (f Files) Replace(path string, oldAndNew ...string) Files {
	content := f[path]
	for pair := range slices.Chunk(oldAndNew, 2) {
		if !strings.Contains(content, pair[0]) {
			panic(path + " lacks " + pair[0])
		}
		content = strings.Replace(content, pair[0], pair[1], 1)
	}
	return f.With(path, content)
}

// Case is a change, and a line for each thing that the comparison must say of it. A difference
// reads "PATH:LINE ID ASSET: MESSAGE", with a ? after the ID if it is not breaking.
type Case struct {
	Name          string
	Before, After Files
	Want          []string
}

// Run compares the two sides of each case under a config.
func Run(t *testing.T, configYAML string, cases []Case) {
	t.Helper()
	cfg, err := config.Load(config.Folder{Files: map[string][]byte{config.ConfigFile: []byte(configYAML)}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			repo := gittest.New(t)
			span := git.Range{Base: commit(repo, nil, c.Before), Head: commit(repo, c.Before, c.After)}
			bundle, err := catalog.NewReader(repo.Open(), cfg).Compare(t.Context(), span, cfg.ConfiguredTypes())
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(bundle); !slices.Equal(got, c.Want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(c.Want, "\n"))
			}
		})
	}
}

func commit(repo *gittest.Repo, before, after Files) string {
	for path := range before {
		if after[path] == "" {
			repo.Remove(path)
		}
	}
	for path, content := range after {
		repo.Write(path, content)
	}
	return repo.Commit("Edit")
}

func describe(bundle *catalog.Bundle) []string {
	var lines []string
	for _, c := range bundle.Changes {
		for _, d := range c.Differences {
			id := d.ID
			if !d.Breaking {
				id += "?"
			}
			lines = append(lines, fmt.Sprintf("%s %s %s: %s", d.At(), id, c.Name, d.Message))
		}
	}
	for _, problem := range bundle.Problems {
		lines = append(lines, fmt.Sprintf("%s:%d %s", problem.Path, problem.Line, problem.Kind))
	}
	for _, omission := range bundle.Omissions {
		if strings.Contains(omission.Reason, "was not read") {
			lines = append(lines, omission.Subject+" "+omission.Reason)
		}
	}
	return lines
}
