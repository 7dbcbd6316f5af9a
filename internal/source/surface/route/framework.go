package route

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// Framework is a way of declaring routes.
type Framework struct {
	// Name is the value of a route's `framework`, unless read sets that itself.
	Name string
	// Globs match the files that can declare a route, or change its path or guards.
	Globs []string
	// Words narrow those down: such a file holds one of them, and so does a function
	// whose body matters. With none, any edit to such a file counts.
	Words []string
	// BodyWords, if set, stand in for words in telling whether a function's body matters.
	BodyWords []string
	// List returns the routes that the changed files can affect. It may list more, but is
	// called with the same paths for both sides of a change, and must cover the same ground
	// on both. A changed path may be absent from the revision.
	List func(revision *surface.Revision, changed []string) []Route
}

var frameworks []*Framework

// Register adds a framework. Call it from init.
func Register(f *Framework) {
	frameworks = append(frameworks, f)
}

// Affected lists the frameworks whose routes may differ because of one changed file. Either
// side may be nil. It is cheap, so that a change to anything else costs nothing more.
func Affected(before, after *surface.File) []*Framework {
	var affected []*Framework
	for _, f := range frameworks {
		if !f.concerns(before) && !f.concerns(after) {
			continue
		}
		edited := before != nil && after != nil && before.Path == after.Path
		if !edited || len(f.Words) == 0 || f.outline(before) != f.outline(after) {
			affected = append(affected, f)
		}
	}
	return affected
}

// Covers reports whether a file at this path could matter to some framework's routes.
func Covers(path string) bool {
	return slices.ContainsFunc(frameworks, func(f *Framework) bool { return surface.MatchesAny(f.Globs, path) })
}

func (f *Framework) concerns(file *surface.File) bool {
	return file != nil && surface.MatchesAny(f.Globs, file.Path) && (len(f.Words) == 0 || file.Contains(f.Words...))
}

// outline is a file's text without its comments, and without the bodies of the functions
// that hold none of the framework's words.
func (f *Framework) outline(file *surface.File) string {
	root, err := file.Syntax()
	if err != nil {
		return string(file.Content)
	}
	words := f.Words
	if f.BodyWords != nil {
		words = f.BodyWords
	}
	var out strings.Builder
	copied := 0
	root.Walk(func(n syntax.Node) bool {
		skip := n.IsComment()
		if n.FieldName() == "body" && isFunction(n.Parent()) {
			skip = !(&surface.File{Content: n.Bytes()}).Contains(words...)
		}
		if skip {
			out.Write(file.Content[copied:n.Start()])
			copied = n.End()
		}
		return !skip
	})
	out.Write(file.Content[copied:])
	return out.String()
}

func isFunction(n syntax.Node) bool {
	return strings.Contains(n.Kind(), "func") || strings.Contains(n.Kind(), "method")
}

// Read lists the routes in a revision that the changed files can affect.
func (f *Framework) Read(revision *surface.Revision, changed []string) []Route {
	routes := f.List(revision, changed)
	for i := range routes {
		routes[i].Framework = cmp.Or(routes[i].Framework, f.Name)
		routes[i].Guards = tidyGuards(routes[i].Guards)
	}
	return routes
}

var guardLayout = strings.NewReplacer("( ", "(", "[ ", "[", ", )", ")", ", ]", "]", " )", ")", " ]", "]", "'", `"`)

// tidyGuards spells guards one way, so that reformatting one does not look like removing it.
func tidyGuards(guards []string) []string {
	tidy := make([]string, len(guards))
	for i, guard := range guards {
		tidy[i] = guardLayout.Replace(strings.Join(strings.Fields(guard), " "))
	}
	return Distinct(tidy)
}

// SearchSource is Revision.Search without tests, and without generated and vendored code.
func SearchSource(revision *surface.Revision, words []string, globs ...string) []string {
	return slices.DeleteFunc(revision.Search(words, globs...), func(path string) bool {
		kind := classify.Path(path)
		return kind == classify.Test || kind == classify.Vendored || kind == classify.Generated
	})
}

// Parse returns the syntax tree of a file, or the absent node. A file that exists and does
// not parse, in whole or in part, is a gap.
func Parse(revision *surface.Revision, path string) syntax.Node {
	file := revision.File(path)
	if file == nil {
		return syntax.Node{}
	}
	root, err := file.Syntax()
	if err != nil {
		revision.AddGap(surface.Place{File: path}, "its routes were not read, because the file is "+err.Error())
	} else if root.HasErrors() {
		revision.AddGap(surface.Place{File: path}, "part of it does not parse, so a route may be missed")
	}
	return root
}
