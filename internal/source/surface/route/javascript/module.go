package javascript

import (
	"path"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

var jsSources = jsGlobs("**/*", "js", "mjs", "cjs", "ts", "mts", "cts")

// jsGlobs returns a glob for each extension, since git cannot search by one such as *.{js,ts}.
func jsGlobs(stem string, extensions ...string) []string {
	var globs []string
	for _, extension := range extensions {
		globs = append(globs, stem+"."+extension)
	}
	return globs
}

// Limits on following a project's code. Real applications stay far below them.
const (
	jsMaxDepth = 400
	jsMaxSteps = 5_000_000
	jsMaxText  = 4096
	jsMaxItems = 10_000
)

// jsProject follows values through a project's variables, functions and modules. It takes
// every branch, goes through a loop once for each item that it knows, and runs nothing.
type jsProject struct {
	revision *surface.Revision
	modules  map[string]*jsScope
	// paths holds every source file, once an import has needed them.
	paths map[string]bool

	// intercept, if set, lets a framework give a call its meaning.
	intercept func(jsCall) (result jsValue, handled bool)
	// words, if set, mark the code that declares routes. Calls into such code, and into the
	// files in routeFiles, are followed at once. Other calls are lazy.
	words      []string
	routeFiles map[string]bool

	// functions holds those that were seen and hold a word.
	functions       []*jsFunction
	called, running map[syntax.Node]bool
	depth, steps    int
	overLimit       bool
}

func newJSProject(revision *surface.Revision) *jsProject {
	return &jsProject{
		revision: revision,
		modules:  map[string]*jsScope{},
		called:   map[syntax.Node]bool{},
		running:  map[syntax.Node]bool{},
	}
}

// enter counts a step, and reports whether it is within the limits. If so, leave must follow.
func (p *jsProject) enter(file string) bool {
	p.steps++
	if p.depth < jsMaxDepth && p.steps < jsMaxSteps {
		p.depth++
		return true
	}
	if !p.overLimit {
		p.overLimit = true
		p.revision.AddGap(surface.Place{File: file},
			"a route may be missed, because its code is over the limit of 400 levels or 5,000,000 steps")
	}
	return false
}

func (p *jsProject) leave() { p.depth-- }

func (p *jsProject) lazy(file string, compute func() jsValue) jsValue {
	return jsValue{lazy: &jsLazy{compute: func() jsValue {
		if !p.enter(file) {
			return jsValue{}
		}
		defer p.leave()
		return compute().resolved()
	}}}
}

// load reads a module once, and returns its scope.
func (p *jsProject) load(file string) *jsScope {
	if scope := p.modules[file]; scope != nil {
		return scope
	}
	scope := &jsScope{file: file, variables: map[string]jsValue{}, exports: &jsObject{}}
	p.modules[file] = scope
	module := &jsObject{}
	module.set("exports", jsValue{object: scope.exports})
	scope.variables["module"] = jsValue{object: module}
	scope.variables["exports"] = jsValue{object: scope.exports}
	p.evaluate(route.Parse(p.revision, file), scope)
	return scope
}

func (p *jsProject) exportsOf(file string) jsValue {
	return p.load(file).variables["module"].field("exports")
}

// require returns the exports of the module that a file names.
func (p *jsProject) require(from, name string) jsValue {
	isPackage := !strings.ContainsAny(name, "/~#@") && !strings.HasPrefix(name, ".")
	if isPackage || strings.HasPrefix(name, "@nestjs/") {
		return jsValue{external: name}
	}
	if p.intercept == nil {
		return p.lazy(from, func() jsValue { return p.module(from, name) })
	}
	return p.module(from, name)
}

func (p *jsProject) module(from, name string) jsValue {
	file := p.locate(from, name)
	if file == "" {
		return jsValue{external: name}
	}
	value := p.lazy(from, func() jsValue { return p.exportsOf(file) })
	value.lazy.file = file
	return value
}

// locate finds the file of an import. An alias such as "@/routes" or "src/routes" is looked
// for in each folder above the importer, and in that folder's src.
func (p *jsProject) locate(from, name string) string {
	if strings.HasPrefix(name, ".") {
		return p.withExtension(path.Join(path.Dir(from), name))
	}
	name = strings.TrimLeft(name, "@~#/")
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		for _, base := range []string{path.Join(dir, name), path.Join(dir, "src", name)} {
			if file := p.withExtension(base); file != "" && file != from {
				return file
			}
		}
		if dir == path.Dir(dir) {
			return ""
		}
	}
}

func (p *jsProject) withExtension(base string) string {
	if p.paths == nil {
		p.paths = map[string]bool{}
		for _, file := range p.revision.Search(nil, append(jsGlobs("**/*", "jsx", "tsx"), jsSources...)...) {
			p.paths[file] = true
		}
	}
	// TypeScript imports x.ts as "x.js".
	for _, stem := range []string{base, strings.TrimSuffix(base, ".js"), path.Join(base, "index")} {
		for _, extension := range []string{"", ".ts", ".js", ".mjs", ".cjs", ".mts", ".tsx", ".jsx"} {
			if p.paths[stem+extension] {
				return stem + extension
			}
		}
	}
	return ""
}

// member returns a property, and stays lazy if its owner is.
func (p *jsProject) member(owner jsValue, name string, scope *jsScope) jsValue {
	get := func() jsValue {
		value := owner.field(name)
		if name == "default" && !value.known() {
			return owner // a CommonJS module is its own default export
		}
		return value
	}
	if owner.lazy == nil {
		return get()
	}
	value := p.lazy(scope.file, get)
	value.lazy.file = owner.lazy.file
	return value
}

func (p *jsProject) importStatement(n syntax.Node, scope *jsScope) {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		scope.variables[clause.FirstNamedChild().Text()] = p.require(scope.file, jsStringText(clause.Field("source")))
		return
	}
	module := p.require(scope.file, jsStringText(n.Field("source")))
	if !n.Child("import_clause").Exists() {
		p.loadIfItHasRoutes(module)
	}
	for _, part := range n.Child("import_clause").NamedChildren() {
		switch part.Kind() {
		case "identifier":
			scope.variables[part.Text()] = p.member(module, "default", scope)
		case "namespace_import":
			scope.variables[part.FirstNamedChild().Text()] = module
		case "named_imports":
			for _, specifier := range part.NamedChildren() {
				name := specifier.Field("name")
				scope.variables[specifier.Field("alias").Or(name).Text()] = p.member(module, name.Text(), scope)
			}
		}
	}
}

// loadIfItHasRoutes keeps the order of middleware where a module is imported for its effects.
func (p *jsProject) loadIfItHasRoutes(module jsValue) {
	if module.lazy != nil && p.routeFiles[module.lazy.file] {
		p.load(module.lazy.file)
	}
}

func (p *jsProject) exportStatement(n syntax.Node, scope *jsScope) {
	if scope.exports == nil {
		return
	}
	declaration := n.Field("declaration", "value")
	switch {
	case n.Child("default").Exists():
		scope.exports.set("default", p.evaluate(declaration, scope))
	case declaration.Exists():
		p.evaluate(declaration, scope)
		for _, name := range jsDeclaredNames(declaration) {
			scope.exports.set(name.Text(), scope.variables[name.Text()].named(name))
		}
	case n.Child("=").Exists():
		scope.variables["module"].object.set("exports", p.evaluate(n.FirstNamedChild(), scope))
	default:
		p.exportList(n, scope)
	}
}

func (p *jsProject) exportList(n syntax.Node, scope *jsScope) {
	var module jsValue
	if source := n.Field("source"); source.Exists() {
		module = p.require(scope.file, jsStringText(source))
	}
	if namespace := n.Child("namespace_export"); namespace.Exists() {
		scope.exports.set(namespace.FirstNamedChild().Text(), module)
	} else if n.Child("*").Exists() {
		scope.exports.spread = append(scope.exports.spread, module)
	}
	for _, specifier := range n.Child("export_clause").NamedChildren() {
		name := specifier.Field("name")
		value := scope.variables[name.Text()]
		if module.known() {
			value = p.member(module, name.Text(), scope)
		}
		scope.exports.set(specifier.Field("alias").Or(name).Text(), value.named(name))
	}
}

func jsDeclaredNames(declaration syntax.Node) []syntax.Node {
	if name := declaration.Field("name"); name.Exists() {
		return []syntax.Node{name}
	}
	var names []syntax.Node
	for _, declarator := range declaration.NamedChildren() {
		declarator.Field("name").Walk(func(n syntax.Node) bool {
			if n.Is("identifier", "shorthand_property_identifier_pattern") {
				names = append(names, n)
			}
			return true
		})
	}
	return names
}

// valueAt evaluates an expression anywhere in a file, with the variables declared around it.
func (p *jsProject) valueAt(file string, n syntax.Node) jsValue {
	var blocks []syntax.Node
	for above := n.Parent(); above.Exists(); above = above.Parent() {
		if above.Is("statement_block") {
			blocks = append(blocks, above)
		}
	}
	scope := p.load(file).child()
	for i := len(blocks) - 1; i >= 0; i-- {
		for statement := range blocks[i].Children() {
			if statement.Is("lexical_declaration", "variable_declaration") {
				p.evaluate(statement, scope)
			}
		}
	}
	return p.evaluate(n, scope)
}
