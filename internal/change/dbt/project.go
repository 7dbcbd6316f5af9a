package dbt

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// SettingsFile marks the top folder of a project.
const SettingsFile = "dbt_project.yml"

// Folders lists where a project keeps models, seeds and snapshots, given its settings.
func Folders(settings asset.Value) []string {
	return slices.Concat(settings.Get("source-paths").Strings(), settings.Get("data-paths").Strings(),
		foldersOf(settings, "model"), foldersOf(settings, "seed"), foldersOf(settings, "snapshot"))
}

func foldersOf(settings asset.Value, kind string) []string {
	if listed := settings.Get(kind + "-paths").Strings(); len(listed) > 0 {
		return listed
	}
	return []string{kind + "s"}
}

// project is a dbt project at one revision.
type project struct {
	tree change.Tree
	dir  string
	// files holds the file that builds each model, seed or snapshot, by its name.
	files map[string]string
	// queries lists the files that may call ref and source.
	queries []string
	// models and sources hold the YAML properties, by name.
	models, sources map[string]described
	// err is the first failure to read a file.
	err error

	texts   map[string]string
	columns map[string]columns
}

// described is an asset, and its type.
type described struct {
	*asset.Asset
	assetType string
}

// projectDirs lists the folders that hold a project. With none, the repository is taken for one.
func projectDirs(paths []string) []string {
	var dirs []string
	for _, file := range paths {
		if path.Base(file) == SettingsFile {
			dirs = append(dirs, path.Dir(file))
		}
	}
	if len(dirs) == 0 {
		return []string{"."}
	}
	return dirs
}

func isUnder(file string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return dir == "." || strings.HasPrefix(file, dir+"/") })
}

func stem(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

func readProject(tree change.Tree, dir string, types []string) (*project, error) {
	p := &project{
		tree: tree, dir: dir, files: map[string]string{}, texts: map[string]string{}, columns: map[string]columns{},
		models: map[string]described{}, sources: map[string]described{},
	}
	var settings asset.Value
	if document, err := tree.Document(path.Join(dir, SettingsFile)); err == nil {
		settings = document.Root()
	}
	inProject := func(folders []string) []string {
		for i, folder := range folders {
			folders[i] = path.Join(dir, folder)
		}
		return folders
	}
	folders := inProject(Folders(settings))
	testFolders := inProject(foldersOf(settings, "test"))
	paths, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	for _, file := range paths {
		extension := path.Ext(file)
		isQuery := extension == ".sql" || extension == ".py"
		if (isQuery || extension == ".csv") && isUnder(file, folders...) {
			p.files[stem(file)] = file
		}
		if isQuery && isUnder(file, folders...) || extension == ".sql" && isUnder(file, testFolders...) {
			p.queries = append(p.queries, file)
		}
		if extension == ".sql" && isUnder(file, inProject(foldersOf(settings, "snapshot"))...) {
			for _, match := range snapshotBlock().FindAllStringSubmatch(p.text(file), -1) {
				p.files[match[1]] = file
			}
		}
	}
	return p, p.readProperties(types, folders)
}

func (p *project) readProperties(types, folders []string) error {
	for _, assetType := range types {
		assets, err := p.tree.Assets(assetType)
		if err != nil {
			return err
		}
		for _, a := range assets {
			switch {
			case !isUnder(a.Path, folders...):
			case isSource(a):
				p.sources[a.Name] = described{a, assetType}
			default:
				p.models[a.Definition.Get("name").Text()] = described{a, assetType}
			}
		}
	}
	return nil
}

func isSource(a *asset.Asset) bool {
	return a.Source != nil && strings.HasPrefix(a.Source.Select.String(), "$.sources")
}

// text returns a file's content, or "" if there is no such file.
func (p *project) text(file string) string {
	if _, known := p.texts[file]; !known && file != "" {
		content, err := p.tree.Read(file)
		if !errors.Is(err, fs.ErrNotExist) {
			p.err = cmp.Or(p.err, err)
		}
		p.texts[file] = string(text.Decode(content))
	}
	return p.texts[file]
}

// columnsIn returns the columns that a file builds, as far as they can be told.
func (p *project) columnsIn(file string) columns {
	if found, known := p.columns[file]; known {
		return found
	}
	// A cycle of refs ends at this entry.
	p.columns[file] = columns{}
	switch path.Ext(file) {
	case ".sql":
		p.columns[file] = columnsOf(p.text(file), func(name string) columns { return p.columnsIn(p.files[name]) })
	case ".csv":
		header, _, _ := strings.Cut(p.text(file), "\n")
		found := columns{names: map[string]bool{}, complete: true}
		for _, name := range strings.FieldsFunc(header, func(r rune) bool { return strings.ContainsRune(",;|\t", r) }) {
			found.names[strings.ToLower(strings.Trim(name, "\" \r"))] = true
		}
		p.columns[file] = found
	}
	return p.columns[file]
}
