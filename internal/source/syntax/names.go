package syntax

import (
	"slices"
	"strings"
)

// The kinds that a Name can have besides those of symbols.
const (
	// Variable is a variable or constant at the top of a module.
	Variable Kind = "variable"
	// Field is a field, property or constant of a type, or a case of an enum.
	Field Kind = "field"
	// Alias is an import, a re-export or a second name.
	Alias Kind = "alias"
	// Module is a namespace, or something else that only holds names.
	Module Kind = "module"
)

// Wildcard is the name of an Alias that takes all of a module's names.
const Wildcard = "*"

// Name is anything that a file names outside its functions. A name may occur several times.
type Name struct {
	// Owner is the qualified name of the class or namespace that holds it, or "".
	Owner, Name string
	Kind        Kind
	Line        int
	// Visible says that whoever can reach the owner is meant to use the name.
	Visible bool
	// Hidden marks what its author declares to be no part of the interface.
	Hidden     bool
	Deprecated bool
	// Overrides marks a method that says or shows that a base class has it too.
	Overrides bool
	// From is the module of an Alias as written, or "" for this one. Target is the dotted
	// name there, or "" for the module itself.
	From, Target string
	// Bases are the types whose members a type inherits, as dotted names.
	Bases []string
	// Symbol is set for a function or type.
	Symbol *Symbol
}

// addName records a name in the current scope, unless that is inside a function.
func (r *reader) addName(at Node, name Name) {
	if r.scope.function == nil {
		r.addNameTo(r.scope, at, name)
	}
}

func (r *reader) addNameTo(owner *scope, at Node, name Name) {
	if name.Name == "" {
		return
	}
	name.Owner = owner.qualified
	name.Line = r.lines.at(at.Start())
	if name.Kind == Variable && owner.holdsMethods {
		name.Kind = Field
	}
	r.file.Names = append(r.file.Names, name)
}

// addVariable records a variable or field, with what its declaration is marked as.
func (r *reader) addVariable(declaration, name Node, visible bool) {
	if r.scope.function != nil {
		return
	}
	hidden, deprecated := marksOf(declaration)
	r.addName(name, Name{Name: name.Text(), Kind: Variable, Visible: visible, Hidden: hidden, Deprecated: deprecated})
}

// marksOf reads the annotations and comments that lead a declaration.
func marksOf(declaration Node) (hidden, deprecated bool) {
	for declaration.Parent().info().wrapper {
		declaration = declaration.Parent()
	}
	var marks []Node
	for n := declaration.Previous(); n.info().annotation || n.info().comment; n = n.Previous() {
		marks = append(marks, n)
	}
	marks = append(marks, declaration.Child("modifiers").Or(declaration).NamedChildren()...)
	for _, mark := range marks {
		switch {
		case mark.info().annotation:
			hidden = hidden || hasPrefix(mark.Text(), "#[doc(hidden)]", "#[cfg(test)]")
			deprecated = deprecated || marksDeprecation(mark.Text())
		case mark.info().comment:
			hidden = hidden || saysInternal(mark.Text())
			deprecated = deprecated || saysDeprecated(mark.Text())
		}
	}
	return hidden, deprecated
}

func saysInternal(documentation string) bool {
	for line := range strings.Lines(documentation) {
		if hasPrefix(strings.TrimLeft(line, " \t/*#"), "@internal", "@hidden", "@hide", "@private", "@api private") {
			return true
		}
	}
	return false
}

// finishNames adds the names of scopes and constants, and applies the file's list of exports.
func (r *reader) finishNames() {
	r.file.ListsExports = r.onlyListed
	if !r.grammar.namesVariables {
		for i, constant := range r.file.Constants {
			owner := r.constantScopes[i]
			r.file.Names = append(r.file.Names, Name{
				Owner: owner.qualified, Name: strings.TrimPrefix(constant.Name, owner.prefix),
				Kind: Variable, Visible: constant.Public, Line: constant.Line,
			})
		}
	}
	for i := range r.file.Names {
		if name := &r.file.Names[i]; name.Owner == "" && name.Name != Wildcard {
			name.Visible = r.visible(name.Name, name.Visible, r.top) && !r.exportedAsOther(name.Name, name.Visible)
		}
	}
	for _, s := range r.named {
		r.file.Names = append(r.file.Names, r.nameOf(s))
	}
}

// exportedAsOther reports whether a name is exported only under another, as by "export {a as b}".
func (r *reader) exportedAsOther(name string, declaredPublic bool) bool {
	return !declaredPublic && r.renamedExports[name]
}

func (r *reader) nameOf(s *scope) Name {
	name := Name{Name: s.name, Kind: Module, Line: r.lines.at(s.node.Start())}
	name.Owner = strings.TrimSuffix(strings.TrimSuffix(s.qualified, s.name), ".")
	name.Hidden, name.Deprecated = marksOf(s.node)
	public := s.public || s.publicMember || s.owner != "" && r.visibility[s.owner]
	if s.first.Is("export_statement") && s.first.Child("default").Exists() && s.name != "default" {
		public = false
	}
	name.Visible = r.visible(s.qualified, public, s.outer) && !r.exportedAsOther(s.qualified, public)
	if s.symbol < 0 {
		if s.node.Is("assignment") && rubyMadeBase(s.node).Exists() {
			name.Bases = []string{strings.Join(words(rubyMadeBase(s.node).Text()), ".")}
		}
		return name
	}
	name.Symbol = &r.file.Symbols[s.symbol]
	name.Kind = s.kind
	name.Line = name.Symbol.StartLine
	name.Deprecated = name.Symbol.Deprecated
	switch {
	case !s.kind.Callable():
		name.Bases = basesOf(s.node)
	case s.hasAnnotation("property", "cached_property", "setter", "deleter"), s.node.Child("get", "set").Exists():
		name.Kind = Field
	}
	name.Overrides = s.kind == Method && overrides(s)
	return name
}

func overrides(method *scope) bool {
	if method.hasAnnotation("Override", "override") || hasWord(method.signature, "override") {
		return true
	}
	body := method.body.Text()
	callsBase := func(base string) bool { return strings.Contains(body, base+method.name+"(") }
	return slices.ContainsFunc([]string{"super().", "self).", "super.", "parent::"}, callsBase)
}

// basesOf lists the types that a type extends, implements or, in Go, embeds.
func basesOf(definition Node) []string {
	var bases []string
	collect := func(n Node) bool {
		switch {
		case n.Is("keyword_argument", "type_arguments", "value_arguments", "arguments", "access_specifier"):
			return false
		case n.Is("subscript", "generic_name", "call"):
			bases = append(bases, n.FirstNamedChild().Text())
			return false
		case n.Is("identifier", "type_identifier", "attribute", "member_expression", "nested_type_identifier",
			"scoped_type_identifier", "qualified_type", "qualified_name", "name", "constant", "scope_resolution"):
			bases = append(bases, strings.Join(words(n.Text()), "."))
			return false
		}
		return true
	}
	for child := range definition.Children() {
		if child.FieldName() == "superclasses" || child.Is("superclass", "super_interfaces", "extends_interfaces",
			"class_heritage", "extends_type_clause", "base_list", "base_clause", "class_interface_clause",
			"base_class_clause", "delegation_specifier", "extends_clause", "inheritance_specifier") {
			child.Walk(collect)
		}
	}
	for _, embedded := range goEmbeddedTypes(definition) {
		embedded.Walk(collect)
	}
	return bases
}
