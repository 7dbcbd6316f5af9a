package setting

import (
	"cmp"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// The grammars' names for the same things.
var (
	stringKinds = []string{
		"string", "string_literal", "interpreted_string_literal", "raw_string_literal", "encapsed_string",
		"line_string_literal",
	}
	argumentKinds = []string{"argument", "value_argument"}
	argumentLists = []string{
		"argument_list", "arguments", "value_arguments", "bracketed_argument_list", "call_suffix", "indexing_suffix",
		"token_tree", "annotation_argument_list",
	}
	keywordArguments = []string{"keyword_argument", "pair"}
	// fallbackOperators give a value to an expression that has none.
	fallbackOperators = []string{"||", "??", "or", "?:"}
	// fallbackMethods do the same.
	fallbackMethods = []string{"unwrap_or", "unwrap_or_else", "getOrElse", "orElse"}
)

var (
	environmentName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z][A-Z0-9_]+$`) })
	// readerPattern matches the end of what stands before a variable's name, when that is
	// a function or table with "env" as a word of its name, or a method of one. So it finds
	// os.getenv( and ENV[, and also a project's own envBool( and env.int(.
	readerPattern = sync.OnceValue(func() *regexp.Regexp {
		const word = `(?:(?:^|[^A-Za-z])(?:env|environ|environment|getenv|ENV)|Env|Environment|Getenv)`
		return regexp.MustCompile(word + `(?:[A-Z_]\w*|bool|int|str|list)?!?(?:\(\))?(?:(?:\.|::|->)\w+)?[(\[]$`)
	})
	writerPattern = sync.OnceValue(func() *regexp.Regexp {
		const verbs = `set|unset|put|delete|remove|pop|stub|with|add|insert`
		return regexp.MustCompile(`(?i)(?:^|[^a-z])(?:` + verbs + `)[\w!]*[(\[]$`)
	})
)

// requiringReaders fail if the variable is not set and they are given no default.
var requiringReaders = []string{"environ[", "ENV.fetch(", "env!(", "sys.env("}

var systemVariables = []string{
	"HOME", "PATH", "PWD", "USER", "SHELL", "TERM", "TMPDIR", "CI", "USERPROFILE", "APPDATA", "OUT_DIR",
}

// isSystemVariable reports whether the system, the compiler or CI sets a variable. It is then no
// setting of the product.
func isSystemVariable(name string) bool {
	return slices.Contains(systemVariables, name) || strings.HasPrefix(name, "CARGO_")
}

// variablesInCode finds the reads of variables. It goes by the shape of a call, which is much
// the same in every language.
func variablesInCode(file *surface.File, root syntax.Node) []Setting {
	if root.Is("program") && slices.Contains([]string{".sh", ".bash"}, path.Ext(file.Path)) {
		return variablesInShell(root)
	}
	var found []Setting
	hasSchema := hasEnvironmentSchema(file)
	helpers := helperCalls(file)
	root.Walk(func(n syntax.Node) bool {
		switch {
		case n.Is(stringKinds...):
			found = append(found, variablesInString(file, n, helpers)...)
		case n.Is("member_expression") && n.TextIs("process.env", "import.meta.env", "Bun.env"):
			found = append(found, propertiesRead(n)...)
		case n.Is("pair") && hasSchema:
			found = append(found, schemaEntry(n)...)
		case n.Is("class_definition"):
			found = append(found, pydanticFields(n)...)
		}
		return true
	})
	return slices.DeleteFunc(found, func(s Setting) bool { return isSystemVariable(s.Label) })
}

func variablesInString(file *surface.File, literal syntax.Node, helpers map[string]bool) []Setting {
	if literal.Parent().Is("field_declaration") && literal.FieldName() == "tag" {
		return taggedField(literal)
	}
	if literal.End()-literal.Start() > maxValueBytes {
		return nil
	}
	name := unquote(literal.Text())
	isPlaceholder := strings.Contains(name, "${")
	if !isPlaceholder && !environmentName().MatchString(name) {
		return nil
	}
	argument := literal
	if argument.Parent().Is(argumentKinds...) {
		argument = argument.Parent()
	}
	call := argument.Parent()
	for call.Is(argumentLists...) {
		call = call.Parent()
	}
	const longestReader = 80
	opening := string(file.Content[max(call.Start(), literal.Start()-longestReader):literal.Start()])
	opening = strings.Join(strings.Fields(opening), "")
	if isPlaceholder {
		if strings.HasSuffix(opening, "Value(") {
			return placeholders(name, literal.Line(), false)
		}
		return nil
	}
	isKnown := isReader(file, opening)
	if !isKnown && !helpers[opening] || isAssigned(call) {
		return nil
	}
	s := Setting{Place: surface.Place{Line: literal.Line()}, Label: name, ByLocalHelper: !isKnown}
	fallback := defaultArgument(argument).Or(fallbackAfter(call))
	s.Default = defaultOf(fallback)
	s.Required = !fallback.Exists() && isRequired(file, opening, call)
	return []Setting{s}
}

func isReader(file *surface.File, opening string) bool {
	if opening == "config(" {
		return file.Contains("decouple", "starlette.config")
	}
	// Rust's Command::env passes a variable on.
	if strings.HasSuffix(opening, ".env(") && strings.HasSuffix(file.Path, ".rs") {
		return false
	}
	if strings.HasSuffix(opening, ".setdefault(") {
		opening = strings.TrimSuffix(opening, ".setdefault(") + "("
	}
	return readerPattern().MatchString(opening) && !writerPattern().MatchString(opening)
}

func isAssigned(expression syntax.Node) bool {
	parent := expression.Parent()
	isTarget := expression.FieldName() == "left" && parent.Is("assignment", "assignment_expression")
	return isTarget || parent.Is("delete_statement") || parent.Child("delete").Exists()
}

func isRequired(file *surface.File, opening string, call syntax.Node) bool {
	method, _ := methodCalledOn(call)
	if method == "unwrap" || method == "expect" || fallbackFails(call) {
		return true
	}
	if strings.HasSuffix(opening, "option_env!(") {
		return false
	}
	// django-environ, environs and python-decouple raise an error.
	isLibraryCall := opening == "env(" || opening == "config(" || strings.HasPrefix(opening, "env.")
	if isLibraryCall && strings.HasSuffix(file.Path, ".py") && !strings.HasSuffix(opening, ".get(") {
		return true
	}
	endsOpening := func(reader string) bool { return strings.HasSuffix(opening, reader) }
	saysSo := containsAny(strings.ToLower(opening), []string{"must", "require"})
	return saysSo || slices.ContainsFunc(requiringReaders, endsOpening)
}

// defaultArgument is the argument after the variable's name, or the one called "default".
func defaultArgument(name syntax.Node) syntax.Node {
	if !name.Parent().Is(argumentLists...) {
		return syntax.Node{}
	}
	for _, argument := range name.Parent().NamedChildren()[1:] {
		if !argument.Is(keywordArguments...) {
			return argument
		}
		if argument.Field("name", "key").TextIs("default") {
			return argument.Field("value")
		}
	}
	// Ruby's ENV.fetch("NAME") { default }
	block := name.Parent().Parent().Field("block")
	return block.Field("body").Or(block)
}

// fallbackAfter returns the 3 of `read || 3` and of `Number(read) || 3`.
func fallbackAfter(read syntax.Node) syntax.Node {
	if method, argument := methodCalledOn(read); slices.Contains(fallbackMethods, method) {
		return argument
	}
	fallback := rightOperand(read)
	if fallbackFails(read) {
		return syntax.Node{}
	}
	if !fallback.Exists() && read.Parent().Is(argumentLists...) {
		conversion := read.Parent().Parent()
		if conversion.FirstNamedChild().TextIs("Number", "parseInt", "parseFloat", "int") {
			return rightOperand(conversion)
		}
	}
	return fallback
}

func rightOperand(left syntax.Node) syntax.Node {
	if left.Next().TextIs(fallbackOperators...) {
		return left.Next().Next()
	}
	return syntax.Node{}
}

func fallbackFails(read syntax.Node) bool {
	start := rightOperand(read).Bytes()
	return containsAny(string(start[:min(len(start), len("throw "))]), []string{"throw ", "raise", "abort", "error("})
}

// methodCalledOn returns the method and first argument of `receiver.method(argument)`.
func methodCalledOn(receiver syntax.Node) (string, syntax.Node) {
	if !receiver.Parent().Is("field_expression") {
		return "", syntax.Node{}
	}
	argument := receiver.Parent().Parent().Field("arguments").FirstNamedChild()
	return receiver.Parent().Field("field").Text(), argument.Field("body").Or(argument)
}

func defaultOf(fallback syntax.Node) string {
	if !fallback.Exists() || fallback.TextIs("None", "nil", "null", "undefined") {
		return ""
	}
	return valueOf(fallback)
}

// propertiesRead reads process.env.NAME, and const { NAME = 3 } = process.env.
func propertiesRead(environment syntax.Node) []Setting {
	var found []Setting
	add := func(name, fallback syntax.Node) {
		if environmentName().MatchString(name.Text()) {
			place := surface.Place{Line: name.Line()}
			found = append(found, Setting{Place: place, Label: name.Text(), Default: defaultOf(fallback)})
		}
	}
	parent := environment.Parent()
	if parent.Is("member_expression") && !isAssigned(parent) {
		add(parent.Field("property"), fallbackAfter(parent))
	}
	if parent.Is("variable_declarator") {
		for _, property := range parent.Child("object_pattern").NamedChildren() {
			fallback := property.Field("right").Or(property.Field("value").Field("right"))
			add(property.Field("left", "key").Or(property), fallback)
		}
	}
	return found
}

// taggedField reads the tags of Go's libraries that fill a struct from the environment.
func taggedField(literal syntax.Node) []Setting {
	tag := reflect.StructTag(unquote(literal.Text()))
	name, options, _ := strings.Cut(cmp.Or(tag.Get("env"), tag.Get("envconfig")), ",")
	if !environmentName().MatchString(name) {
		return nil
	}
	_, inline, _ := strings.Cut(options, "default=")
	isRequired := cmp.Or(tag.Get("required"), tag.Get("env-required")) == "true"
	return []Setting{{
		Place:    surface.Place{Line: literal.Line()},
		Label:    name,
		Default:  cmp.Or(tag.Get("envDefault"), tag.Get("env-default"), tag.Get("default"), inline),
		Required: isRequired || strings.Contains(options, "required"),
	}}
}

// variablesInShell reads ${NAME:-default} and ${NAME:?message}. A plain $NAME may as well be
// the script's own variable, and so is one that the script sets without regard to its value.
func variablesInShell(root syntax.Node) []Setting {
	var found []Setting
	own := map[string]bool{}
	root.Walk(func(n syntax.Node) bool {
		if n.Is("variable_assignment") && n.End()-n.Start() <= maxValueBytes {
			name := n.Field("name").Text()
			own[name] = own[name] || !strings.Contains(n.Field("value").Text(), "${"+name)
		}
		if n.Is("expansion") {
			found = append(found, placeholders(n.Text(), n.Line(), true)...)
		}
		return !n.Is("expansion")
	})
	return slices.DeleteFunc(found, func(s Setting) bool {
		return s.Default == "" && !s.Required || own[s.Label] || isSystemVariable(s.Label)
	})
}
