package route_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// watchedFiles records what is read from a store.
type watchedFiles struct {
	surface.Files
	touched map[string]bool
}

func (w watchedFiles) Read(path string) ([]byte, error) {
	w.touched[path] = true
	return w.Files.Read(path)
}

func (w watchedFiles) Search(words, globs []string) ([]string, error) {
	w.touched["(search)"] = true
	return w.Files.Search(words, globs)
}

// projectEdit is the result of replacing some text in one file of a project.
type projectEdit struct {
	// lines are the routes that differ, after "-" or "+", and the gaps, after "?".
	lines   []string
	touched []string
}

// editProject adds the file if it is absent, and removes it if nothing is left of it.
func editProject(t *testing.T, files surface.Files, path, old, replacement string) projectEdit {
	t.Helper()
	if !strings.Contains(files[path], old) {
		t.Fatalf("%s does not hold %q", path, old)
	}
	edited := maps.Clone(files)
	edited[path] = strings.Replace(files[path], old, replacement, 1)
	maps.DeleteFunc(edited, func(_, content string) bool { return content == "" })
	touched := map[string]bool{}
	before := surface.NewRevision(t.Context(), watchedFiles{files, touched}, nil)
	after := surface.NewRevision(t.Context(), watchedFiles{edited, touched}, before)
	var was, is, lines []string
	for _, f := range route.Affected(before.File(path), after.File(path)) {
		was = append(was, describe(f.List(before, []string{path}))...)
		is = append(is, describe(f.List(after, []string{path}))...)
	}
	for _, line := range slices.Concat(was, is) {
		if !slices.Contains(is, line) {
			lines = append(lines, "- "+line)
		} else if !slices.Contains(was, line) {
			lines = append(lines, "+ "+line)
		}
	}
	for _, gap := range after.Gaps() {
		lines = append(lines, "? "+gap.Reason)
	}
	slices.Sort(lines)
	return projectEdit{lines, slices.Sorted(maps.Keys(touched))}
}

func FuzzControllers(f *testing.F) {
	projects := []surface.Files{springShop, springKotlin, aspnetShop, aspnetMinimal, railsShop}
	var paths [][]string
	for i, project := range projects {
		paths = append(paths, slices.Sorted(maps.Keys(project)))
		for j, path := range paths[i] {
			f.Add(uint8(i), uint8(j), project[path])
		}
	}
	f.Fuzz(func(t *testing.T, project, file uint8, content string) {
		i := int(project) % len(projects)
		path := paths[i][int(file)%len(paths[i])]
		editProject(t, projects[i], path, projects[i][path], content+" ")
	})
}
