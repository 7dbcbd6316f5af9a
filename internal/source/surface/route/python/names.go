package python

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// pyMaxDepth bounds a chain of names that refer to each other, and pyMaxSteps all the work
// on one project.
const (
	pyMaxDepth = 40
	pyMaxSteps = 2_000_000
)

// pyProject finds what the names in Python files refer to. It reads a file on first use.
type pyProject struct {
	revision *surface.Revision
	modules  map[string]*pyModule
	// current holds the values of the loop variables and parameters around the call being visited.
	current map[syntax.Node]pyExpr
	// calls holds calls by the name that is called.
	calls map[string][]pyExpr
	// indexed holds the files whose calls are known, and searched the functions looked for elsewhere.
	indexed, searched map[string]bool
	// settings are the modules that may hold Django's settings.
	settings     []*pyModule
	depth, steps int
	// resolving holds the expressions that are being resolved, to end a cycle.
	resolving []pyExpr
}

type pyModule struct {
	project *pyProject
	path    string
	root    syntax.Node
	// bindings holds the places that give a name its value, in the order of the source.
	bindings map[pyName][]pyExpr
	// wildcards are the modules whose names are all imported.
	wildcards []pyExpr
}

// pyName is a name in a module, class or function.
type pyName struct {
	scope syntax.Node
	name  string
}

// pyExpr is a node in a module. The zero value is absent.
type pyExpr struct {
	syntax.Node
	module *pyModule
	// imported is set for a module, or a name from outside the repository: "flask.Blueprint".
	imported string
}

func newPyProject(revision *surface.Revision) *pyProject {
	return &pyProject{
		revision: revision,
		indexed:  map[string]bool{},
		searched: map[string]bool{},
		modules:  map[string]*pyModule{},
		current:  map[syntax.Node]pyExpr{},
		calls:    map[string][]pyExpr{},
	}
}

// enter reports whether the limits allow one more level of recursion. If so, call leave.
func (p *pyProject) enter() bool {
	p.steps++
	if p.depth >= pyMaxDepth || p.steps > pyMaxSteps {
		return false
	}
	p.depth++
	return true
}

func (p *pyProject) leave() { p.depth-- }

// reportLimit adds a gap if the work was cut short.
func (p *pyProject) reportLimit(changed []string) {
	if p.steps > pyMaxSteps {
		p.revision.AddGap(surface.Place{File: changed[0]}, route.TooComplex)
	}
}

// module returns nil if there is no such file.
func (p *pyProject) module(file string) *pyModule {
	if known, found := p.modules[file]; found {
		return known
	}
	p.modules[file] = nil
	if p.revision.File(file) == nil {
		return nil
	}
	m := &pyModule{project: p, path: file, root: route.Parse(p.revision, file), bindings: map[pyName][]pyExpr{}}
	m.root.Walk(m.bindNames)
	p.modules[file] = m
	return m
}

func (m *pyModule) expr(n syntax.Node) pyExpr { return pyExpr{Node: n, module: m} }

func (m *pyModule) bind(scope syntax.Node, name string, value pyExpr) {
	key := pyName{scope, name}
	m.bindings[key] = append(m.bindings[key], value)
}

// bindNames records the names that one node defines, and reports whether to look inside it.
func (m *pyModule) bindNames(n syntax.Node) bool {
	switch n.Kind() {
	case "assignment":
		left := n.Field("left")
		if left.Is("identifier") && n.Field("right").Exists() {
			m.bind(pyScope(n), left.Text(), m.expr(n))
		} else if left.Field("object").TextIs("self") {
			m.bind(pyScope(pyScope(n)), left.Field("attribute").Text(), m.expr(n))
		}
	case "class_definition", "function_definition":
		m.bind(pyScope(n), n.Field("name").Text(), m.expr(n))
		for _, parameter := range n.Field("parameters").NamedChildren() {
			m.bind(n, parameter.Find("identifier").Text(), m.expr(parameter))
		}
	case "for_statement", "for_in_clause":
		for _, variable := range pyLoopVariables(n) {
			m.bind(pyScope(n), variable.Text(), m.expr(variable))
		}
	case "import_statement", "import_from_statement":
		m.bindImports(n)
		return false
	}
	return true
}

func (m *pyModule) bindImports(statement syntax.Node) {
	from := statement.Field("module_name").Text()
	for _, n := range statement.NamedChildren() {
		if n.Is("wildcard_import") {
			m.wildcards = append(m.wildcards, pyExpr{Node: n, module: m, imported: from})
		}
		if n.FieldName() != "name" {
			continue
		}
		name := n.Field("name").Or(n).Text()
		local := n.Field("alias").Text()
		if local == "" {
			name, _, _ = strings.Cut(name, ".")
			local = name
		}
		m.bind(pyScope(statement), local, pyExpr{Node: n, module: m, imported: pyDotted(from, name)})
	}
}

func pyDotted(module, name string) string {
	if module == "" || strings.HasSuffix(module, ".") {
		return module + name
	}
	return module + "." + name
}

// pyScope is the nearest function, class or module around a node.
func pyScope(n syntax.Node) syntax.Node {
	n = n.Parent()
	for n.Exists() && !n.Is("module", "class_definition", "function_definition") {
		n = n.Parent()
	}
	return n
}

// find returns the module that this one would import by a dotted name, or nil.
func (m *pyModule) find(dotted string) *pyModule {
	name := strings.TrimLeft(dotted, ".")
	roots := m.importRoots()
	if dots := len(dotted) - len(name); dots > 0 {
		roots = []string{path.Join(path.Dir(m.path), strings.Repeat("../", dots-1))}
	}
	for _, root := range roots {
		base := path.Join(root, strings.ReplaceAll(name, ".", "/"))
		for _, file := range []string{path.Join(base, "__init__.py"), base + ".py"} {
			if strings.HasPrefix(file, "..") || file == m.path && name == dotted && path.Base(file) != "__init__.py" {
				continue
			}
			if found := m.project.module(file); found != nil {
				return found
			}
		}
	}
	return nil
}

// importRoots are the folders that may be on Python's path: those above the module, with
// the ones that are not packages first.
func (m *pyModule) importRoots() []string {
	var plain, packages []string
	for dir := path.Dir(m.path); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if m.project.revision.File(dir+"/__init__.py") == nil {
			plain = append(plain, dir)
		} else {
			packages = append(packages, dir)
		}
	}
	return slices.Concat(plain, []string{".", "src"}, packages)
}
