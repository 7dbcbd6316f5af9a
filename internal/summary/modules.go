package summary

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/fact"
)

func moduleName(module string) string {
	if module == "." {
		return "the top folder"
	}
	return fact.Code(module)
}

func (f *facts) findModules() {
	byModule := map[string][]*code.File{}
	for _, file := range f.changes.Files {
		if file.Kind == classify.Source && !file.CommentsOnly {
			byModule[path.Dir(file.Path)] = append(byModule[path.Dir(file.Path)], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byModule)) {
		module := Module{Name: dir, Change: f.changes.ModuleChange(dir, byModule[dir])}
		for _, file := range byModule[dir] {
			module.add(file.Added, file.Removed)
		}
		f.modules = append(f.modules, module)
	}
}

// describeModules names the modules, the most changed first.
func (f *facts) describeModules(limit int) string {
	if len(f.modules) == 0 {
		return "No source code changes."
	}
	largestFirst := slices.SortedStableFunc(slices.Values(f.modules), func(a, b Module) int {
		return cmp.Compare(b.LinesAdded+b.LinesRemoved, a.LinesAdded+a.LinesRemoved)
	})
	var names []string
	for _, module := range largestFirst {
		suffix := statusSuffix(module.Change == change.Added, module.Change == change.Removed)
		names = append(names, moduleName(module.Name)+suffix)
	}
	// To their authors, Terraform's files and a chart's templates are source too.
	isDeployment := func(file *code.File) bool { return classify.IsDeployment(file.Path) }
	if slices.ContainsFunc(f.changes.Files, isDeployment) {
		return fact.New("Apart from deployment files, the source changes touch %s", "module", names).Sentence(limit)
	}
	if len(names) == 1 {
		return "The source changes stay within " + names[0] + "."
	}
	return fact.New("The source changes touch %s", "module", names).Sentence(limit)
}

func (f *facts) addImports() {
	items := map[change.Kind][]string{}
	for _, link := range f.imports {
		verb := " now imports "
		if link.Change == change.Removed {
			verb = " no longer imports "
		}
		items[link.Change] = append(items[link.Change], moduleName(link.From)+verb+moduleName(link.To))
	}
	f.add("Adds %s between modules", "link", items[change.Added])
	f.add("Removes %s between modules", "link", items[change.Removed])
}
