package route

import (
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route/classes"
	"example.com/recount/internal/source/syntax"
)

// maxDependentRounds bounds how far a change to a base class or a constant is followed.
const maxDependentRounds = 6

// guardAnnotationName matches the names that annotations for access control usually have.
var guardAnnotationName = regexp.MustCompile(
	`Auth(?:$|[A-Z]|oriz|oris|orit|entic)|Secured|Role|Permission|Login|Admin|^Require|DenyAll|Anti[Ff]orgery|ApiKey`)

// controllerProject is one revision of a project whose routes are annotations on classes.
type controllerProject struct {
	*classes.Index
	revision *surface.Revision
	globs    []string
	// words are those of a file that can declare a route or a guard.
	words []string
}

func newControllerProject(revision *surface.Revision, words, globs []string) controllerProject {
	parseClasses := func(path string) syntax.Node {
		file := revision.File(path)
		if file == nil || file.Contains(words...) {
			return parse(revision, path)
		}
		// An error in a file without routes is no gap: a constant that it hides shows as unknown.
		root, _ := file.Syntax()
		return root
	}
	search := func(words []string) []string { return searchSource(revision, words, globs...) }
	return controllerProject{classes.NewIndex(parseClasses, search), revision, globs, words}
}

// versionsDiffer reports whether a summary of a file is not the same on both sides of the change.
func versionsDiffer(revision *surface.Revision, path string, summary func(*surface.File) string) bool {
	var summaries [2]string
	own, other := revision.Versions(path)
	for i, file := range []*surface.File{own, other} {
		if file != nil {
			summaries[i] = summary(file)
		}
	}
	return summaries[0] != summaries[1]
}

func readClasses(file *surface.File) *classes.File {
	root, _ := file.Syntax()
	return classes.Read(file.Path, root)
}

// outline is what other files' routes can take from a file.
func (p controllerProject) outline(file *surface.File) string {
	if file.Contains(p.words...) {
		return readClasses(file).Outline()
	}
	return strings.Join(readClasses(file).PathConstants(), "\n")
}

// withDependents adds to the changed files those that inherit from them or use their
// constants. The result is the same on both sides of the change.
func (p controllerProject) withDependents(changed []string) []string {
	var paths, names []string
	for _, path := range changed {
		if !surface.MatchesAny(p.globs, path) {
			continue
		}
		paths = append(paths, path)
		if !versionsDiffer(p.revision, path, p.outline) {
			continue
		}
		own, other := p.revision.Versions(path)
		for _, file := range []*surface.File{own, other} {
			if file != nil {
				names = append(names, readClasses(file).Names()...)
			}
		}
	}
	for round := 0; round < maxDependentRounds && len(names) > 0; round++ {
		var found []string
		found, names = p.dependents(slices.Compact(slices.Sorted(slices.Values(names))), paths)
		paths = append(paths, found...)
	}
	return paths
}

// dependents returns the files whose outlines use the names, and the names by which they
// may pass the change on.
func (p controllerProject) dependents(names, known []string) (paths, next []string) {
	// Searching for very many names is slower than reading every controller.
	const maxNames = 200
	if len(names) > maxNames {
		return searchSource(p.revision, p.words, p.globs...), nil
	}
	isName := func(text string) bool { return slices.Contains(names, text) }
	holdsName := func(text string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
	}
	for _, path := range searchSource(p.revision, names, p.globs...) {
		source := p.revision.File(path)
		if slices.Contains(known, path) || source == nil || !holdsName(p.outline(source)) {
			continue
		}
		paths = append(paths, path)
		file := readClasses(source)
		inherits := func(class *classes.Class) bool { return slices.ContainsFunc(class.BaseNames, isName) }
		if slices.ContainsFunc(file.Classes, inherits) || slices.ContainsFunc(file.PathConstants(), holdsName) {
			next = append(next, file.Names()...)
		}
	}
	return paths, next
}

// inheritedMethod is a method, followed by those that it overrides.
type inheritedMethod []declaredMethod

type declaredMethod struct {
	classes.Method
	class *classes.Class
}

// inheritedMethods returns the methods of a class, given its lineage.
func inheritedMethods(lineage []*classes.Class) []inheritedMethod {
	type signature struct {
		name       string
		parameters int
	}
	var methods []inheritedMethod
	overriders := map[signature]int{}
	for _, class := range lineage {
		own := map[signature]int{}
		for _, method := range class.Methods {
			key := signature{method.Name, len(method.Parameters)}
			i, overridden := overriders[key]
			// A second method with this signature in one class is an overload.
			if _, overloaded := own[key]; overloaded || !overridden {
				i = len(methods)
				methods = append(methods, nil)
			}
			methods[i] = append(methods[i], declaredMethod{method, class})
			own[key] = i
		}
		for key, i := range own {
			overriders[key] = i
		}
	}
	return methods
}

// placeIn is where a controller has the method: an inherited one is at the class's name.
func (m inheritedMethod) placeIn(controller *classes.Class) surface.Place {
	if m[0].class == controller {
		return controller.File.Place(m[0].Node)
	}
	return controller.File.Place(controller.Node)
}

// templateParameter matches a parameter with its constraints, which may hold braces.
var templateParameter = regexp.MustCompile(`\{\**([\pL\d_-]+)(?:[^{}]|\{[^{}]*\})*\}`)

// plainTemplate leaves only the names of a template's parameters: {id:int?} becomes {id}.
func plainTemplate(template string) string {
	return templateParameter.ReplaceAllString(template, "{$1}")
}

// orOne returns the values, or the fallback alone if there are none.
func orOne(values []string, fallback string) []string {
	if len(values) == 0 {
		return []string{fallback}
	}
	return values
}
