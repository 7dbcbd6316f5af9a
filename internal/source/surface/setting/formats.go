package setting

import (
	"bytes"
	"errors"
	"fmt"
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

func parseJSON(content []byte) ([]*node, error) {
	document, err := asset.Parse(content, asset.JSON)
	if err != nil {
		return nil, err
	}
	return fromDocument(document)
}

func parseYAML(content []byte) ([]*node, error) {
	document, err := asset.Parse(content, asset.YAML)
	if err == nil {
		return fromDocument(document)
	}
	document, templateErr := asset.Parse(escapeTemplate(content), asset.YAML)
	// Keys that repeat are a template's branches, of which only the last would be compared.
	if templateErr != nil || len(document.Duplicates) > 0 {
		return nil, err
	}
	return fromDocument(document)
}

// Characters for private use stand in for the marks of Helm's, Gradle's and Maven's templates,
// which YAML does not allow.
var (
	hideMarks    = strings.NewReplacer("{{", "\uE000", "}}", "\uE001", `\$`, "\uE002", " @", " \uE003")
	restoreMarks = strings.NewReplacer("\uE000", "{{", "\uE001", "}}", "\uE002", "$", "\uE003", "@")
)

// escapeTemplate makes YAML of a template. The lines that hold only its logic become blank.
func escapeTemplate(content []byte) []byte {
	var plain bytes.Buffer
	for line := range strings.Lines(string(content)) {
		trimmed := strings.TrimSpace(line)
		if strings.HasPrefix(trimmed, "{{") || strings.HasPrefix(trimmed, "<%") || strings.HasPrefix(trimmed, "{%") {
			line = "\n"
		}
		plain.WriteString(hideMarks.Replace(line))
	}
	return plain.Bytes()
}

// maxNodes bounds what YAML's aliases may expand to.
const maxNodes = 500_000

func fromDocument(document *asset.Document) ([]*node, error) {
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
		n.text = restoreMarks.Replace(value.Text())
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
