package discover

import (
	"path"
	"strings"

	"example.com/recount/internal/change/dbt"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// dbtProject is a folder with a dbt_project.yml, and the YAML files that describe its models.
type dbtProject struct {
	dir     string
	folders []string
	files   []*file
}

func (f *finder) claimDBTProjects() []dbtProject {
	isSettings := func(candidate *file, _ asset.Value) bool { return path.Base(candidate.path) == dbt.SettingsFile }
	var projects []dbtProject
	for _, settings := range f.claim(isSettings) {
		project := dbtProject{dir: path.Dir(settings.path)}
		for _, folder := range dbt.Folders(settings.document.Root()) {
			folder = path.Join(project.dir, folder)
			files := f.claim(func(candidate *file, _ asset.Value) bool {
				return strings.HasPrefix(candidate.path, folder+"/") && extensions(candidate.path) == ".{yaml,yml}"
			})
			if len(files) > 0 {
				project.folders = append(project.folders, folder)
				project.files = append(project.files, files...)
			}
		}
		if len(project.files) > 0 {
			projects = append(projects, project)
		}
	}
	return projects
}

// findDBT finds dbt projects. If there are several, each is a scope.
func (f *finder) findDBT(pack *config.Config) []Type {
	projects := f.claimDBTProjects()
	// What `dbt docs generate` writes repeats the project.
	f.claim(func(_ *file, root asset.Value) bool { return root.Lookup("metadata.dbt_schema_version").Exists() })
	if len(projects) == 0 {
		return nil
	}
	var types []Type
	for _, packType := range pack.Types {
		found := Type{Name: packType.Name}
		for _, p := range projects {
			source := copySource(packType.Sources[0], "")
			if len(projects) > 1 {
				source.Scope = template(strings.ReplaceAll(p.dir, "{", "("))
			}
			for _, folder := range p.folders {
				source.Files = append(source.Files, EscapeGlob(folder)+"/**/*.{yaml,yml}")
			}
			found.add(source, p.files)
		}
		types = append(types, found)
	}
	return types
}
