// Package classes reads the classes, annotations, constants and calls of Java, Kotlin and C#
// into one form, for the frameworks that declare routes with annotations.
package classes

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// maxNesting bounds how deep classes and namespaces are followed inside each other.
const maxNesting = 32

// File is what one source file declares.
type File struct {
	Path string
	Root syntax.Node
	// Top holds the constants and functions that are outside any class.
	Top *Class
	// Classes includes nested ones.
	Classes []*Class
	// imports are dotted names. A wildcard is left off.
	imports []string
}

// Class is a class, interface, object or annotation type.
type Class struct {
	Declaration
	File *File
	// BaseNames are the classes and interfaces that it extends, without type arguments.
	BaseNames []string
	Methods   []Method
	// Constructors are kept only for C# attributes, where they can build a template.
	Constructors []syntax.Node

	outer     *Class
	nested    map[string]*Class
	constants map[string]syntax.Node
}

// Method is a method or function.
type Method struct {
	Declaration
	Parameters []syntax.Node
}

// Declaration is what classes and methods have in common.
type Declaration struct {
	Name        string
	Node        syntax.Node
	Annotations []Call
	modifiers   []string
}

// Is reports whether the declaration has any of the modifiers or keywords.
func (d Declaration) Is(modifiers ...string) bool {
	return slices.ContainsFunc(d.modifiers, func(own string) bool { return slices.Contains(modifiers, own) })
}

// Annotation returns the first annotation with one of the names.
func (d Declaration) Annotation(names ...string) (Call, bool) {
	for _, annotation := range d.Annotations {
		if slices.Contains(names, annotation.Name) {
			return annotation, true
		}
	}
	return Call{}, false
}

// Has reports whether the declaration has an annotation with one of the names.
func (d Declaration) Has(names ...string) bool {
	_, found := d.Annotation(names...)
	return found
}

// Value returns the expression that a field or property is declared with.
func (c *Class) Value(name string) syntax.Node { return c.constants[name] }

// Place returns where a node of this file is.
func (f *File) Place(n syntax.Node) surface.Place {
	return surface.Place{File: f.Path, Line: n.Line()}
}

// Read returns the declarations under root, which may be absent.
func Read(path string, root syntax.Node) *File {
	file := &File{Path: path, Root: root}
	file.Top = file.newClass(Declaration{}, nil)
	file.Top.readMembers(root, 0)
	return file
}

func (f *File) newClass(declaration Declaration, outer *Class) *Class {
	return &Class{
		Declaration: declaration,
		File:        f,
		outer:       outer,
		nested:      map[string]*Class{},
		constants:   map[string]syntax.Node{},
	}
}

func (c *Class) readMembers(body syntax.Node, depth int) {
	if depth > maxNesting {
		return
	}
	for member := range body.Children() {
		switch member.Kind() {
		case "class_declaration", "interface_declaration", "object_declaration", "record_declaration",
			"annotation_type_declaration", "enum_declaration", "struct_declaration":
			c.readClass(member, depth)
		case "method_declaration", "function_declaration":
			c.Methods = append(c.Methods, Method{readDeclaration(member), Parameters(member)})
		case "constructor_declaration":
			if strings.HasSuffix(c.Name, "Attribute") {
				c.Constructors = append(c.Constructors, member)
			}
		case "field_declaration", "constant_declaration", "property_declaration":
			for name, value := range variables(member) {
				c.constants[name] = value
			}
		case "import_declaration", "import_header", "using_directive":
			name := member.Child("scoped_identifier", "qualified_name", "identifier")
			c.File.imports = append(c.File.imports, name.Text())
		case "namespace_declaration", "declaration_list", "companion_object", "class_body", "import_list",
			"enum_body_declarations", "preproc_if", "preproc_else", "ERROR":
			c.readMembers(member, depth+1)
		}
	}
}

func (c *Class) readClass(n syntax.Node, depth int) {
	if n.Child("type_identifier").TextIs(wrapperName) {
		c.readMembers(n.Child("class_body"), depth+1)
		return
	}
	class := c.File.newClass(readDeclaration(n), c)
	c.nested[class.Name] = class
	c.File.Classes = append(c.File.Classes, class)
	for child := range n.Children() {
		if !child.Is("superclass", "super_interfaces", "extends_interfaces", "base_list", "delegation_specifier") {
			continue
		}
		for _, base := range child.Child("type_list").Or(child).NamedChildren() {
			if name := simpleName(base); name != "" {
				class.BaseNames = append(class.BaseNames, name)
			}
		}
	}
	class.readMembers(n.Field("body").Or(n.Child("class_body", "enum_class_body")), depth+1)
}

func readDeclaration(n syntax.Node) Declaration {
	name := n.Field("name").Or(n.Child("type_identifier", "simple_identifier"))
	d := Declaration{Name: name.Text(), Node: name}
	for _, child := range slices.Concat(slices.Collect(n.Child("modifiers").Children()), slices.Collect(n.Children())) {
		switch {
		case child.Is("annotation", "marker_annotation", "attribute_list"):
			d.Annotations = append(d.Annotations, Annotations(child)...)
		case !child.Named() || strings.HasSuffix(child.Kind(), "modifier"):
			d.modifiers = append(d.modifiers, child.Text())
		}
	}
	return d
}

// Parameters returns those of a method, constructor or lambda.
func Parameters(n syntax.Node) []syntax.Node {
	return n.Field("parameters").Or(n.Child("function_value_parameters", "parameter_list")).NamedChildren()
}

// variables returns the names and first values that a declaration gives.
func variables(declaration syntax.Node) map[string]syntax.Node {
	values := map[string]syntax.Node{}
	inner := declaration.Child("variable_declaration")
	if name := inner.Child("simple_identifier"); name.Exists() {
		values[name.Text()] = Initializer(declaration)
	}
	if value := declaration.Field("value"); value.Exists() {
		arrow := declaration.Child("arrow_expression_clause")
		values[declaration.Field("name").Text()] = arrow.FirstNamedChild().Or(value)
	}
	for declarator := range inner.Or(declaration).Children() {
		if declarator.Is("variable_declarator") {
			values[declarator.Field("name").Text()] = Initializer(declarator)
		}
	}
	return values
}

// Initializer returns what follows the equals sign of a variable or parameter.
func Initializer(n syntax.Node) syntax.Node {
	value := n.Child("=").Next()
	for value.IsComment() {
		value = value.Next()
	}
	return value
}

// simpleName is the last part of a dotted name, without type arguments or arguments.
func simpleName(n syntax.Node) string {
	name := n.Text()
	if end := strings.IndexAny(name, "<("); end >= 0 {
		name = name[:end]
	}
	return strings.TrimSpace(name[strings.LastIndex(name, ".")+1:])
}

// Outline is what the file declares, without the bodies of its methods.
func (f *File) Outline() string {
	parts := slices.Clone(f.imports)
	add := func(d Declaration) {
		parts = append(append(parts, d.Name), d.modifiers...)
		for _, annotation := range d.Annotations {
			parts = append(parts, annotation.Node.Text())
		}
	}
	for _, class := range f.Classes {
		add(class.Declaration)
		parts = append(parts, class.BaseNames...)
		for _, method := range class.Methods {
			add(method.Declaration)
		}
		for _, constructor := range class.Constructors {
			parts = append(parts, constructor.Text())
		}
	}
	constants := f.Constants()
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		parts = append(parts, name+"="+constants[name])
	}
	return strings.Join(parts, "\n")
}

// Names lists what other files write to use this one: its outermost classes and constants.
func (f *File) Names() []string {
	var names []string
	for name := range f.Top.nested {
		names = append(names, strings.TrimSuffix(name, "Attribute"))
	}
	for name := range f.Top.constants {
		names = append(names, name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// ClassAt returns the innermost class around a node, or Top.
func (f *File) ClassAt(n syntax.Node) *Class {
	for _, class := range slices.Backward(f.Classes) {
		if whole := class.Node.Parent(); whole.Start() <= n.Start() && n.End() <= whole.End() {
			return class
		}
	}
	return f.Top
}
