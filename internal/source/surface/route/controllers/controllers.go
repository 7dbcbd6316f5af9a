package controllers

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// maxDependentRounds bounds how far a change to a base class or a constant is followed.
const maxDependentRounds = 6

// constantWords are those of a file that declares string constants.
var constantWords = []string{"final String", "const val", "const string", `= "/`}

// routingWords are those of a file that is for the web beyond doubt.
var routingWords = []string{"Mapping", "springframework", "[Http", "[Route", "AspNetCore", "Web.Mvc", ".MapG", ".MapP"}

// guardAnnotationName matches the names that annotations for access control usually have.
var guardAnnotationName = text.LazyRegexp(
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
		if file == nil {
			return syntax.Node{}
		}
		root, err := classes.Syntax(file)
		// An error in a file without routes is no gap: a constant that it hides shows as unknown.
		if (err != nil || root.HasErrors()) && file.Contains(words...) && file.Contains(routingWords...) {
			route.Parse(revision, path) // records the gap
		}
		return root
	}
	search := func(words []string) []string { return route.SearchSource(revision, words, globs...) }
	return controllerProject{classes.NewIndex(parseClasses, search), revision, globs, words}
}

func anyVersionsDiffer(revision *surface.Revision, paths []string, summary func(*surface.File) string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return route.VersionsDiffer(revision, path, summary) })
}

func readClasses(file *surface.File) *classes.File {
	root, _ := classes.Syntax(file)
	return classes.Read(file.Path, root)
}

func classOutline(file *surface.File) string { return readClasses(file).Outline() }

// affectedFiles returns the changed files whose declarations differ, and the files that
// inherit from them or use their constants. It is the same on both sides of the change.
func (p controllerProject) affectedFiles(changed []string) []string {
	var paths, names []string
	// A constant matters to other files only if both sides have it, with different values.
	values := map[string]string{}
	for _, path := range changed {
		if !surface.MatchesAny(p.globs, path) || !route.VersionsDiffer(p.revision, path, classOutline) {
			continue
		}
		paths = append(paths, path)
		own, other := p.revision.Versions(path)
		for _, source := range []*surface.File{own, other} {
			if source == nil {
				continue
			}
			file := readClasses(source)
			matters := source.Contains(p.words...)
			for name, value := range file.Constants() {
				earlier, found := values[name]
				matters = matters || found && earlier != value
				values[name] = value
			}
			if matters {
				names = append(names, file.Names()...)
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
		return route.SearchSource(p.revision, p.words, p.globs...), nil
	}
	isName := func(text string) bool { return slices.Contains(names, text) }
	holdsName := func(text string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
	}
	for _, path := range route.SearchSource(p.revision, names, p.globs...) {
		source := p.revision.File(path)
		if slices.Contains(known, path) || source == nil {
			continue
		}
		if !source.Contains(p.words...) && !source.Contains(constantWords...) {
			continue
		}
		// Minimal APIs and security configurations use constants in their methods' bodies.
		usesBodies := source.Contains(minimalWords...) || source.Contains(springSecurityWords...)
		if !usesBodies && !holdsName(classOutline(source)) {
			continue
		}
		paths = append(paths, path)
		file := readClasses(source)
		inherits := func(class *classes.Class) bool { return slices.ContainsFunc(class.BaseNames, isName) }
		constants := slices.Collect(maps.Values(file.Constants()))
		if slices.ContainsFunc(file.Classes, inherits) || slices.ContainsFunc(constants, holdsName) {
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
var templateParameter = text.LazyRegexp(`\{\**([\pL\d_-]+)(?:[^{}]|\{[^{}]*\})*\}`)

// plainTemplate leaves only the names of a template's parameters: {id:int?} becomes {id}.
func plainTemplate(template string) string {
	return templateParameter().ReplaceAllString(template, "{$1}")
}
