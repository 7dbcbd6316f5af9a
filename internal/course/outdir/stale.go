package outdir

import (
	"path"
	"path/filepath"
	"slices"

	"example.com/recount/internal/course"
)

// staleFiles returns the files of an earlier run that this one does not write, such as the page of a team
// that was removed. One that somebody has edited is not among them.
func staleFiles(dir string, written manifest, files map[string][]byte) []string {
	var stale []string
	for name, sums := range written {
		// The manifest may have come with the folder, so its names are not trusted.
		isOurs := name == course.SprintTable || path.Dir(name) == "teams" && path.Ext(name) == ".html"
		if _, rewritten := files[name]; rewritten || !isOurs || !filepath.IsLocal(name) {
			continue
		}
		if data, err := readPlainFile(dir, name); err == nil && slices.Contains(sums, digest(data)) {
			stale = append(stale, name)
		}
	}
	slices.Sort(stale)
	return stale
}

// addUnlistedPages adds the teams' pages of a folder that has no manifest.
func addUnlistedPages(dir string, written manifest, saved *course.Report) {
	var names []string
	for _, team := range saved.Teams {
		names = append(names, team.Name)
	}
	for _, slug := range course.Slugs(names) {
		name := course.TeamPage(slug)
		if data, err := readPlainFile(dir, name); err == nil && recognised(name, data, nil) {
			written.add(name, digest(data))
		}
	}
}
