package golang

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// golangProject holds the declarations of the Go files that have been read.
type golangProject struct {
	revision *surface.Revision
	files    map[string]*golangFile
	// functions are in the order of the source, and methods by name.
	functions []*golangFunction
	methods   map[string][]*golangFunction
	// members are the functions, constants and variables at the top of each package.
	members map[golangName]golangNode
	// fields holds the type of each field of a struct.
	fields map[golangName]map[string]golangNode
	// searched holds the names that have been looked for in files that were not yet read.
	searched map[golangName]bool
}

// golangName is a name in a package, which is a folder or, outside the repository, an import path.
type golangName struct{ pkg, name string }

type golangFile struct {
	path string
	// imports holds packages by the name that the file knows them by.
	imports map[string]string
}

func (f *golangFile) pkg() string { return path.Dir(f.path) }

type golangNode struct {
	syntax.Node
	file *golangFile
}

type golangFunction struct {
	golangNode
	receiver golangName
}

func newGolangProject(revision *surface.Revision) *golangProject {
	return &golangProject{
		revision: revision,
		files:    map[string]*golangFile{},
		methods:  map[string][]*golangFunction{},
		members:  map[golangName]golangNode{},
		fields:   map[golangName]map[string]golangNode{},
		searched: map[golangName]bool{},
	}
}

func (p *golangProject) load(filePath string) {
	if p.files[filePath] != nil {
		return
	}
	file := &golangFile{path: filePath, imports: map[string]string{}}
	p.files[filePath] = file
	route.Parse(p.revision, filePath).Walk(func(n syntax.Node) bool {
		declared := golangNode{n, file}
		name := golangName{file.pkg(), n.Field("name").Text()}
		switch n.Kind() {
		case "import_spec":
			p.addImport(file, n)
		case "function_declaration":
			p.members[name] = declared
			p.functions = append(p.functions, &golangFunction{golangNode: declared})
		case "method_declaration":
			method := &golangFunction{declared, file.typeName(n.Field("receiver").FirstNamedChild().Field("type"))}
			p.methods[name.name] = append(p.methods[name.name], method)
			p.functions = append(p.functions, method)
		case "const_spec", "var_spec":
			p.members[name] = declared
		case "type_spec":
			p.addFields(name, declared)
		default:
			return true
		}
		return false
	})
}

var golangMajorVersion = text.LazyRegexp(`/v\d+$`)

func (p *golangProject) addImport(file *golangFile, spec syntax.Node) {
	imported := spec.Field("path").Unquoted()
	unversioned := golangMajorVersion().ReplaceAllString(imported, "")
	name := path.Base(unversioned)
	pkg := p.folderOf(file, imported)
	if pkg == "" {
		pkg = "import " + unversioned
	} else if imported != unversioned {
		file.imports[path.Base(imported)] = pkg // api/v1 is a package of that name
	}
	if alias := spec.Field("name"); alias.Exists() {
		name = alias.Text()
	}
	file.imports[name] = pkg
}

var golangModuleLine = text.LazyRegexp(`(?m)^module\s+"?([^\s"]+)`)

// folderOf returns "" for a package outside the file's module.
func (p *golangProject) folderOf(file *golangFile, imported string) string {
	for dir := file.pkg(); ; dir = path.Dir(dir) {
		if mod := p.revision.File(path.Join(dir, "go.mod")); mod != nil {
			match := golangModuleLine().FindSubmatch(mod.Content)
			if match == nil {
				return ""
			}
			if rest, inside := strings.CutPrefix(imported+"/", string(match[1])+"/"); inside {
				return path.Join(dir, rest)
			}
			return ""
		}
		if dir == path.Dir(dir) {
			return ""
		}
	}
}

func (p *golangProject) addFields(name golangName, spec golangNode) {
	fields := map[string]golangNode{}
	for _, field := range spec.Field("type").Child("field_declaration_list").NamedChildren() {
		fieldType := golangNode{field.Field("type"), spec.file}
		for _, fieldName := range golangNames(field) {
			fields[fieldName] = fieldType
		}
		if !field.Field("name").Exists() {
			fields[spec.file.typeName(fieldType.Node).name] = fieldType
		}
	}
	p.fields[name] = fields
}

// member finds a declaration at the top of a package, reading more of the package if need be.
func (p *golangProject) member(name golangName) golangNode {
	isKnown := p.members[name].Exists() || p.searched[name]
	if !isKnown && !strings.HasPrefix(name.pkg, "import ") {
		p.searched[name] = true
		for _, file := range route.SearchSource(p.revision, nil, path.Join(name.pkg, "*.go")) {
			if content := p.revision.File(file); content != nil && content.Contains(name.name) {
				p.load(file)
			}
		}
	}
	return p.members[name]
}

// typeName names a type, or what it points to.
func (f *golangFile) typeName(n syntax.Node) golangName {
	for n.Is("pointer_type", "generic_type") {
		n = n.FirstNamedChild()
	}
	switch n.Kind() {
	case "qualified_type":
		return golangName{f.imports[n.Field("package").Text()], n.Field("name").Text()}
	case "type_identifier":
		return golangName{f.pkg(), n.Text()}
	}
	return golangName{}
}

// golangNames lists the names that a parameter, field or variable declares.
func golangNames(declaration syntax.Node) []string {
	var names []string
	for _, n := range declaration.NamedChildren() {
		if n.FieldName() == "name" {
			names = append(names, n.Text())
		}
	}
	return names
}

// accepts reports whether a function can be called with so many arguments.
func (n golangNode) accepts(arguments int) bool {
	for _, parameter := range n.Field("parameters").NamedChildren() {
		if parameter.Is("variadic_parameter_declaration") {
			return arguments >= 0
		}
		arguments -= max(1, len(golangNames(parameter)))
	}
	return arguments == 0
}

// resultType is the type of a function's first result.
func (n golangNode) resultType() golangName {
	result := n.Field("result")
	if result.Is("parameter_list") {
		result = result.FirstNamedChild().Field("type")
	}
	return n.file.typeName(result)
}

// methodsNamed lists the methods that a call may mean. What is known of the receiver's type
// narrows them down.
func (p *golangProject) methodsNamed(name string, receiver golangName) []*golangFunction {
	matches := []func(*golangFunction) bool{
		func(f *golangFunction) bool { return f.receiver == receiver },
		func(f *golangFunction) bool { return f.receiver.pkg == receiver.pkg },
		func(*golangFunction) bool { return !strings.HasPrefix(receiver.pkg, "import ") },
	}
	for _, match := range matches {
		found := slices.DeleteFunc(slices.Clone(p.methods[name]), func(f *golangFunction) bool { return !match(f) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
