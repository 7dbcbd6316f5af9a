package setting

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/surface"
)

// A node is a value of a config file, whatever its format: a scalar, a map or a list.
type node struct {
	// key is the node's key in its map.
	key      string
	line     int
	text     string
	children []*node
	shape    shape
	// hash caches fingerprint.
	hash string
}

type shape int

const (
	scalar shape = iota
	mapping
	list
)

// get returns a map's field, or nil.
func (n *node) get(key string) *node {
	if n == nil || n.shape != mapping {
		return nil
	}
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

// textOf returns the text of a map's field, or "".
func (n *node) textOf(key string) string {
	if child := n.get(key); child != nil {
		return child.text
	}
	return ""
}

// parsers return a file's documents, by its extension.
var parsers = map[string]func(content []byte) ([]*node, error){
	".yaml": parseYAML, ".yml": parseYAML,
	".json": parseJSON, ".jsonc": parseJSON, ".arb": parseJSON,
	".toml": parseTOML,
	".ini":  parseINI, ".cfg": parseINI, ".conf": parseINI, ".cnf": parseINI, ".properties": parseINI,
	".tfvars": parseINI, ".service": parseINI, ".xcconfig": parseINI, ".strings": parseINI, ".ftl": parseINI,
	".xml": parseXML, ".config": parseXML, ".resx": parseXML, ".xlf": parseXML, ".xliff": parseXML,
	".po": parsePO,
}

// extension is that of the format, so ".yaml" for config.yaml.example.
func extension(file string) string {
	file = strings.ToLower(file)
	for _, suffix := range exampleSuffixes {
		file = strings.TrimSuffix(file, suffix)
	}
	return path.Ext(file)
}

var exampleSuffixes = []string{".example", ".sample", ".dist", ".template", ".default"}

// parse returns the documents of a file, which may be nil.
func parse(file *surface.File) ([]*node, error) {
	if file == nil {
		return nil, nil
	}
	parser := parsers[extension(file.Path)]
	if parser == nil {
		return nil, errors.New("recount does not read this format")
	}
	return parser(file.Content)
}

func parseYAML(content []byte) ([]*node, error) { return parseAsset(content, asset.YAML) }
func parseJSON(content []byte) ([]*node, error) { return parseAsset(content, asset.JSON) }

// maxNodes bounds what YAML's aliases may expand to.
const maxNodes = 500_000

func parseAsset(content []byte, format asset.Format) ([]*node, error) {
	document, err := asset.Parse(content, format)
	if err != nil {
		return nil, err
	}
	var roots []*node
	budget := maxNodes
	for _, root := range document.Roots {
		roots = append(roots, fromValue("", root, &budget))
	}
	if budget < 0 {
		return nil, fmt.Errorf("it has more than %d values", maxNodes)
	}
	return roots, nil
}

func fromValue(key string, value asset.Value, budget *int) *node {
	n := &node{key: key, line: value.Line()}
	*budget--
	if *budget < 0 {
		return n
	}
	switch value.Kind() {
	case asset.Map:
		n.shape = mapping
		for name, field := range value.Fields() {
			n.children = append(n.children, fromValue(name, field, budget))
		}
	case asset.List:
		n.shape = list
		for _, item := range value.Items() {
			n.children = append(n.children, fromValue("", item, budget))
		}
	default:
		n.text = value.Text()
	}
	return n
}

func parseTOML(content []byte) ([]*node, error) {
	var table map[string]any
	if err := toml.Unmarshal(content, &table); err != nil {
		return nil, err
	}
	root, err := fromTOML("", table, 0)
	return []*node{root}, err
}

var errTooDeep = fmt.Errorf("it is nested more than %d levels deep", asset.MaxDepth)

func fromTOML(key string, value any, depth int) (n *node, err error) {
	if depth > asset.MaxDepth {
		return nil, errTooDeep
	}
	n = &node{key: key}
	add := func(key string, value any) {
		child, childErr := fromTOML(key, value, depth+1)
		n.children = append(n.children, child)
		if childErr != nil {
			err = childErr
		}
	}
	switch value := value.(type) {
	case map[string]any:
		n.shape = mapping
		for name, field := range value {
			add(name, field)
		}
	case []any:
		n.shape = list
		for _, item := range value {
			add("", item)
		}
	default:
		n.text = fmt.Sprint(value)
	}
	return n, err
}

// parseINI reads the formats that have a key and a value on each line: INI, Java's properties,
// and servers' "key value;" files, whose blocks in braces count as sections.
func parseINI(content []byte) ([]*node, error) {
	root := &node{shape: mapping}
	var section string
	var blocks []string
	var continued *node
	number := 0
	for line := range strings.Lines(string(content)) {
		number++
		line = strings.TrimSpace(line)
		line, continues := strings.CutSuffix(line, `\`)
		switch {
		case continued != nil:
			// A value that runs over many lines is joined once, below.
			continued.children = append(continued.children, &node{text: line})
			if !continues {
				continued = nil
			}
		case line == "" || strings.ContainsAny(line[:1], "#;!/*"):
		case strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]"):
			section = strings.Trim(line, "[] ") + "."
		case strings.HasSuffix(line, "{"):
			if len(blocks) == maxBlockDepth {
				return nil, fmt.Errorf("it is nested more than %d levels deep", maxBlockDepth)
			}
			blocks = append(blocks, oneLine(strings.TrimRight(line, "{=: \t"))+".")
		case line[0] == '}':
			blocks = blocks[:max(len(blocks)-1, 0)]
		default:
			key, value := splitAssignment(line)
			entry := &node{key: section + strings.Join(blocks, "") + key, line: number, text: value}
			root.children = append(root.children, entry)
			if continues {
				continued = entry
			}
		}
	}
	for _, entry := range root.children {
		parts := []string{entry.text}
		for _, part := range entry.children {
			parts = append(parts, part.text)
		}
		entry.text = unquote(oneLine(strings.Join(parts, "")))
		entry.children = nil
	}
	groupRepeatedKeys(root)
	return []*node{root}, nil
}

const maxBlockDepth = 20

// splitAssignment splits "key = value", "key: value" or "key value".
func splitAssignment(line string) (key, value string) {
	line, _, _ = strings.Cut(line, " # ")
	line = strings.TrimSuffix(strings.TrimSpace(line), ";")
	separators := "=: \t"
	if strings.HasPrefix(line, `"`) {
		separators = "="
	}
	end := strings.IndexAny(line, separators)
	if end < 0 {
		return line, ""
	}
	value = strings.TrimSpace(line[end:])
	if strings.HasPrefix(value, "=") || strings.HasPrefix(value, ":") {
		value = value[1:]
	}
	return unquote(strings.TrimSpace(line[:end])), value
}

// groupRepeatedKeys turns the fields of a map that share a key into one list.
func groupRepeatedKeys(parent *node) {
	var fields []*node
	position := map[string]int{}
	for _, child := range parent.children {
		i, seen := position[child.key]
		if !seen {
			position[child.key] = len(fields)
			fields = append(fields, child)
			continue
		}
		if first := fields[i]; first.shape != list {
			fields[i] = &node{key: first.key, line: first.line, shape: list, children: []*node{first}}
		}
		fields[i].children = append(fields[i].children, child)
	}
	parent.children = fields
}

// parseXML reads attributes and elements alike as fields. An element that has a name, as
// <add key="Size" value="3"/> has, is keyed by it.
func parseXML(content []byte) ([]*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The content is UTF-8 already, whatever its header says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Strict = false
	open := []*node{{shape: mapping}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0].children, nil
		}
		if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		line, _ := decoder.InputPos()
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > asset.MaxDepth {
				return nil, errTooDeep
			}
			element := openElement(token, line)
			parent.children = append(parent.children, element)
			open = append(open, element)
		case xml.CharData:
			if text := oneLine(string(token)); text != "" && len(open) > 1 {
				parent.children = append(parent.children, &node{line: line, text: text})
			}
		case xml.EndElement:
			groupRepeatedKeys(parent)
			open = open[:len(open)-1]
		}
	}
}

func openElement(start xml.StartElement, line int) *node {
	element := &node{key: start.Name.Local, line: line, shape: mapping}
	for _, attribute := range start.Attr {
		name := attribute.Name.Local
		switch {
		case name == "xmlns" || attribute.Name.Space == "xmlns" || name == "schemaLocation":
		case (name == "name" || name == "key" || name == "id") && element.key == start.Name.Local:
			element.key += "[" + attribute.Value + "]"
		default:
			element.children = append(element.children, &node{key: name, line: line, text: attribute.Value})
		}
	}
	return element
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// unquote removes the quotes from a text that is a single string.
func unquote(text string) string {
	for _, quote := range []string{`"`, "'", "`"} {
		isQuoted := len(text) >= 2 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote)
		if isQuoted && strings.Count(text, quote) == 2+strings.Count(text, `\`+quote) {
			return text[1 : len(text)-1]
		}
	}
	return text
}
