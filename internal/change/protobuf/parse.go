// Package protobuf reads .proto files, and finds what a change to them breaks. Each file is parsed
// alone, so an import that is not in the repository does no harm.
package protobuf

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Comparison is what a source with `compare: protobuf` uses.
var Comparison = change.Comparison{Parse: Parse, Compare: compare}

// The kinds of definition.
const (
	messageKind = "message"
	enumKind    = "enum"
	serviceKind = "service"
)

// Parse reads a file as a map of its package, its codeOptions and its lists of messages, enums and services.
// Nested definitions are in those lists too, under their full names. An error is an *asset.SyntaxError.
func Parse(content []byte) (document *asset.Document, err error) {
	// protocompile panics on some malformed input.
	defer func() {
		if cause := recover(); cause != nil {
			document, err = nil, &asset.SyntaxError{Line: 1, Reason: fmt.Sprint("it is no valid Protobuf: ", cause)}
		}
	}()
	content = text.Decode(content)
	if bytes.IndexByte(content, '\n') < 0 {
		content = bytes.ReplaceAll(content, []byte("\r"), []byte("\n"))
	}
	file, err := parser.Parse("", bytes.NewReader(content), reporter.NewHandler(nil))
	if located, ok := errors.AsType[reporter.ErrorWithPos](err); ok {
		return nil, &asset.SyntaxError{Line: max(1, located.GetPosition().Line), Reason: located.Unwrap().Error()}
	}
	if err != nil {
		return nil, &asset.SyntaxError{Line: 1, Reason: err.Error()}
	}
	r := &fileReader{file: file, lists: map[string][]asset.Value{}}
	for _, declaration := range file.Decls {
		if p, isPackage := declaration.(*ast.PackageNode); isPackage {
			r.protoPackage = string(p.Name.AsIdentifier())
		}
		if option, isOption := declaration.(*ast.OptionNode); isOption {
			r.readFileOption(option)
		}
	}
	for _, declaration := range file.Decls {
		r.readDeclaration(&definition{name: r.protoPackage}, declaration, "")
	}
	if r.tooDeep != nil {
		return nil, r.tooDeep
	}
	root := asset.NewMapAt(1,
		textField("package", r.protoPackage),
		listField("options", r.options),
		listField("messages", r.lists[messageKind]),
		listField("enums", r.lists[enumKind]),
		listField("services", r.lists[serviceKind]),
	)
	return &asset.Document{Roots: []asset.Value{root}}, nil
}

type fileReader struct {
	file         *ast.FileNode
	protoPackage string
	options      []asset.Value
	// lists holds the definitions of each kind.
	lists   map[string][]asset.Value
	tooDeep *asset.SyntaxError
}

// definition is a message, enum or service that is being read.
type definition struct {
	kind, name string
	depth      int
	deprecated bool
	// members are its fields, values or methods.
	members, reserved, reservedNames []asset.Value
}

// membersKey is the field of a definition that lists its members.
var membersKey = map[string]string{messageKind: "fields", enumKind: "values", serviceKind: "methods"}

func (r *fileReader) line(n ast.Node) int {
	return r.file.NodeInfo(n).Start().Line
}

// readFileOption keeps the options that say where generated code goes.
func (r *fileReader) readFileOption(option *ast.OptionNode) {
	parts := option.Name.Parts
	if len(parts) == 1 && option.Val != nil && slices.Contains(codeOptions, parts[0].Value()) {
		r.options = append(r.options, asset.NewMapAt(r.line(option),
			textField("name", parts[0].Value()), textField("value", fmt.Sprint(option.Val.Value()))))
	}
}

func readDefinition[T ast.Node](r *fileReader, parent *definition, kind string, name *ast.IdentNode, body []T) {
	d := &definition{kind: kind, name: strings.TrimPrefix(parent.name+"."+name.Val, "."), depth: parent.depth + 1}
	if d.depth > asset.MaxDepth {
		reason := fmt.Sprintf("nesting goes past the limit of %d levels", asset.MaxDepth)
		r.tooDeep = &asset.SyntaxError{Line: r.line(name), Reason: reason}
		return
	}
	for _, declaration := range body {
		r.readDeclaration(d, declaration, "")
	}
	r.lists[kind] = append(r.lists[kind], asset.NewMapAt(r.line(name),
		textField("name", d.name),
		textField("kind", kind),
		flagField("deprecated", d.deprecated),
		listField(membersKey[kind], d.members),
		listField("reserved", d.reserved),
		listField("reserved_names", d.reservedNames),
	))
}

func (r *fileReader) readDeclaration(d *definition, declaration ast.Node, oneof string) {
	addMember := func(name string, fields ...asset.Field) {
		fields = append([]asset.Field{textField("name", name)}, fields...)
		d.members = append(d.members, asset.NewMapAt(r.line(declaration), fields...))
	}
	addField := func(name, fieldType, label string, tag *ast.UintLiteralNode, options *ast.CompactOptionsNode) {
		number := 0
		if tag != nil {
			number = int(min(tag.Val, math.MaxInt32))
		}
		addMember(name, numberField("number", number), textField("type", fieldType), textField("label", label),
			textField("oneof", oneof), flagField("deprecated", isDeprecated(options.GetElements())))
	}
	switch n := declaration.(type) {
	case *ast.MessageNode:
		readDefinition(r, d, messageKind, n.Name, n.Decls)
	case *ast.EnumNode:
		readDefinition(r, d, enumKind, n.Name, n.Decls)
	case *ast.ServiceNode:
		readDefinition(r, d, serviceKind, n.Name, n.Decls)
	case *ast.OneofNode:
		for _, member := range n.Decls {
			r.readDeclaration(d, member, n.Name.Val)
		}
	case *ast.FieldNode:
		addField(n.Name.Val, string(n.FldType.AsIdentifier()), labelOf(n.Label), n.Tag, n.Options)
	case *ast.MapFieldNode:
		label := "map<" + n.MapType.KeyType.Val + ">"
		addField(n.Name.Val, string(n.MapType.ValueType.AsIdentifier()), label, n.Tag, n.Options)
	case *ast.GroupNode:
		addField(strings.ToLower(n.Name.Val), n.Name.Val, labelOf(n.Label), n.Tag, n.Options)
		readDefinition(r, d, messageKind, n.Name, n.Decls)
	case *ast.EnumValueNode:
		number, _ := n.Number.AsInt64()
		addMember(n.Name.Val, numberField("number", int(number)),
			flagField("deprecated", isDeprecated(n.Options.GetElements())))
	case *ast.RPCNode:
		addMember(n.Name.Val, methodFields(n)...)
	case *ast.ReservedNode:
		d.readReserved(n)
	case *ast.OptionNode:
		d.deprecated = d.deprecated || isDeprecated([]*ast.OptionNode{n})
	}
}

func methodFields(n *ast.RPCNode) []asset.Field {
	var options []*ast.OptionNode
	for _, declaration := range n.Decls {
		if option, isOption := declaration.(*ast.OptionNode); isOption {
			options = append(options, option)
		}
	}
	return []asset.Field{
		textField("request", string(n.Input.MessageType.AsIdentifier())),
		textField("response", string(n.Output.MessageType.AsIdentifier())),
		flagField("request_stream", n.Input.Stream != nil),
		flagField("response_stream", n.Output.Stream != nil),
		flagField("deprecated", isDeprecated(options)),
	}
}

// readReserved keeps each range as its first and last number.
func (d *definition) readReserved(n *ast.ReservedNode) {
	for _, numbers := range n.Ranges {
		first, _ := numbers.StartValueAsInt32(math.MinInt32, math.MaxInt32)
		last, _ := numbers.EndValueAsInt32(math.MinInt32, math.MaxInt32)
		d.reserved = append(d.reserved, asset.NewList(asset.NewInt(int(first)), asset.NewInt(int(last))))
	}
	for _, name := range n.Names {
		d.reservedNames = append(d.reservedNames, asset.NewString(name.AsString()))
	}
	for _, name := range n.Identifiers {
		d.reservedNames = append(d.reservedNames, asset.NewString(name.Val))
	}
}

func labelOf(label ast.FieldLabel) string {
	if label.KeywordNode == nil {
		return ""
	}
	return label.Val
}

func isDeprecated(options []*ast.OptionNode) bool {
	for _, option := range options {
		parts := option.Name.Parts
		if len(parts) == 1 && parts[0].Value() == "deprecated" && option.Val != nil {
			return fmt.Sprint(option.Val.Value()) == "true"
		}
	}
	return false
}

// textField, flagField and listField give a field that is left out when it is empty.
func textField(key, value string) asset.Field {
	if value == "" {
		return asset.Field{}
	}
	return asset.Field{Key: key, Value: asset.NewString(value)}
}

func flagField(key string, value bool) asset.Field {
	if !value {
		return asset.Field{}
	}
	return asset.Field{Key: key, Value: asset.NewBool(true)}
}

func listField(key string, items []asset.Value) asset.Field {
	if len(items) == 0 {
		return asset.Field{}
	}
	// A list holds its items' lines as distances from its own.
	first := items[0].Line()
	relative := make([]asset.Value, len(items))
	for i, item := range items {
		relative[i] = item.At(item.Line() - first)
	}
	return asset.Field{Key: key, Value: asset.NewList(relative...).At(first)}
}

func numberField(key string, value int) asset.Field {
	return asset.Field{Key: key, Value: asset.NewInt(value)}
}
