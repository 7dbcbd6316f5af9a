package openapi

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
)

// depthOfPart is how many keys lead to an operation or a named schema in a document.
const depthOfPart = 3

// document is what oasdiff is given of one side. It has one line for each node, so a line in
// oasdiff's results leads back to a file of the repository.
type document struct {
	root *node
	text bytes.Buffer
	// lines holds the position of each line's node.
	lines []*position
	// blank holds the nodes to write as empty, since the other side's could not be read.
	blank map[*node]bool
}

// position is a node, and the way to it from the top of a document.
type position struct {
	*node
	parent *position
	// key is "" in a list.
	key string
}

// routeFor is the path under which both sides have the operation with this index. Real paths
// may differ between the sides, or be ambiguous, which oasdiff refuses.
func routeFor(index int, o *operation) string {
	return "/" + strconv.Itoa(index) + "/" + strings.Join(placeholder().FindAllString(o.route, -1), "/")
}

// indexOf undoes routeFor. It returns -1 for anything else.
func indexOf(route string) int {
	digits, _, _ := strings.Cut(strings.TrimPrefix(route, "/"), "/")
	index, err := strconv.Atoi(digits)
	if err != nil {
		return -1
	}
	return index
}

// newDocument holds the operations, which may be nil, and the schemas that they lead to.
func newDocument(d *Description, operations []*operation, blank map[*node]bool) *document {
	top := place{d.file, 1}
	paths := newMap(top)
	var nodes []*node
	for i, o := range operations {
		if o != nil {
			paths.add(routeFor(i, o), newMap(o.node.place).add("post", o.node))
			nodes = append(nodes, o.node)
		}
	}
	schemas := newMap(top)
	for _, name := range slices.Sorted(maps.Keys(d.schemasOf(nodes...))) {
		schemas.add(componentName(name), d.schemas[name].node)
	}
	doc := &document{root: newMap(top), blank: blank}
	doc.root.add("openapi", newText(top, d.version)).add("info", newMap(top)).add("paths", paths)
	doc.root.add("components", newMap(top).add("schemas", schemas).add("securitySchemes", d.securitySchemes))
	doc.write(&position{node: doc.root})
	return doc
}

// componentName makes a schema's name fit for a $ref.
func componentName(name string) string {
	var safe strings.Builder
	for _, c := range []byte(name) {
		isPlain := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '.'
		if isPlain {
			safe.WriteByte(c)
		} else {
			fmt.Fprintf(&safe, "-%02x", c)
		}
	}
	return safe.String()
}

// write adds a node in YAML's flow style, whose escapes are those of Go.
func (d *document) write(p *position) {
	d.lines = append(d.lines, p)
	switch {
	case d.blank[p.node]:
		d.text.WriteString("{}")
	case p.scalar.Kind() == asset.String:
		d.text.WriteString(strconv.Quote(p.scalar.Text()))
	case p.scalar.Exists():
		d.text.WriteString(p.scalar.Text())
	case p.isList:
		d.text.WriteByte('[')
		for _, child := range p.children {
			// A parameter needs a name, so none can stand for one that was not read.
			if p.key != "parameters" || child.unread == nil && !d.blank[child] {
				d.text.WriteString("\n ")
				d.write(&position{node: child, parent: p})
				d.text.WriteByte(',')
			}
		}
		d.text.WriteByte(']')
	default:
		d.text.WriteByte('{')
		if p.schema != "" {
			fmt.Fprintf(&d.text, `"$ref": "#/components/schemas/%s",`, componentName(p.schema))
		}
		for i, child := range p.children {
			d.text.WriteString("\n " + strconv.Quote(p.keys[i]) + ": ")
			d.write(&position{node: child, parent: p, key: p.keys[i]})
			d.text.WriteByte(',')
		}
		d.text.WriteByte('}')
	}
}

// at returns the position on a line, or nil.
func (d *document) at(line int) *position {
	if line < 1 || line > len(d.lines) {
		return nil
	}
	return d.lines[line-1]
}

// keyPath lists the keys from the top of the document.
func (p *position) keyPath() []string {
	var keys []string
	for ; p != nil && p.parent != nil; p = p.parent {
		keys = append(keys, p.key)
	}
	slices.Reverse(keys)
	return keys
}

// component returns the componentName of the schema that holds the position, or "".
func (p *position) component() string {
	if keys := p.keyPath(); len(keys) >= depthOfPart && keys[0] == "components" && keys[1] == "schemas" {
		return keys[2]
	}
	return ""
}
