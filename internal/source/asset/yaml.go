package asset

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/text"
)

// Aliases may grow a file to this size plus this many times its own, up to the
// ceiling. A merged block of defaults on every short entry stays well inside.
const (
	expansionFloor   = 8 << 20
	expansionFactor  = 50
	expansionCeiling = 4 * MaxBytes
)

type yamlParser struct {
	documentBuilder
	// budget is how many bytes may be written. Merged keys are charged to it
	// even when they are overridden.
	budget int
	roots  []Value
	// rootStart and rootLine are those of the document that is being written.
	rootStart, rootLine int

	content []byte
	// offset and line are where the next piece starts, and the rest is what it inherits.
	offset, line int
	unclosed     []*openContainer
	anchors      map[string]*yaml.Node
}

func newYAMLParser(content []byte) *yamlParser {
	p := &yamlParser{
		budget:  min(expansionFloor+expansionFactor*len(content), expansionCeiling),
		content: withOldDirective(content),
		line:    1,
	}
	p.data = make([]byte, 0, len(content))
	return p
}

func parseYAML(content []byte) (*Document, *SyntaxError) {
	if len(content) <= maxWholeBytes {
		return parseYAMLInPieces(content, len(content))
	}
	return parseYAMLInPieces(content, pieceBytes)
}

func parseYAMLInPieces(content []byte, size int) (*Document, *SyntaxError) {
	// A later piece would lack the directive.
	hasTagDirective := bytes.HasPrefix(content, []byte("%TAG")) || bytes.Contains(content, []byte("\n%TAG"))
	if hasTagDirective || bytes.Contains(content, []byte(cutMarker)) {
		size = len(content)
	}
	p := newYAMLParser(content)
	for p.offset < len(p.content) {
		if err := p.writePiece(p.nextPiece(size)); err != nil {
			return nil, err
		}
	}
	return &Document{Roots: p.roots, Duplicates: p.duplicates}, nil
}

// writePiece writes a piece's values, and moves past it.
func (p *yamlParser) writePiece(next piece) *SyntaxError {
	for i, root := range next.roots {
		cutDepth := 0
		if i == len(next.roots)-1 {
			cutDepth = next.depth
		}
		if root == next.marker {
			break
		}
		if err := p.writeRoot(root, cutDepth); err != nil {
			return err
		}
	}
	p.offset += next.size
	if next.marker != nil {
		p.line = next.marker.Line
		p.anchors = next.anchors.all()
		p.reserve()
	}
	return next.failure
}

// reserve makes room for the whole file, if it goes on as it began. Growing step by step
// would hold two copies of a large document near its end.
func (p *yamlParser) reserve() {
	const maxFactor = 4
	factor := min(float64(len(p.data))/float64(p.offset), maxFactor)
	expected := int(factor * float64(len(p.content)-p.offset))
	if len(p.data)+expected > cap(p.data) {
		p.data = slices.Grow(p.data, expected+expected/16)
	}
}

var versionDirectives = text.LazyRegexp(`(?m)^%YAML[ \t]+1\.2\b`)

// withOldDirective rewrites %YAML 1.2, which the library refuses. Scalars are typed here, so
// the version makes no other difference.
func withOldDirective(content []byte) []byte {
	if !bytes.Contains(content, []byte("%YAML")) {
		return content
	}
	return versionDirectives().ReplaceAll(content, []byte("%YAML 1.1"))
}

func explainYAML(err error, content []byte) *SyntaxError {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &SyntaxError{1, err.Error()}
	}
	line := failure.Mark.Line
	reason := failure.Message
	if line == 0 {
		line = 1 + bytes.Count(content[:min(max(failure.Mark.Index, 0), len(content))], []byte("\n"))
	}
	if strings.Contains(reason, "exceeded max depth") {
		return tooDeep(line)
	}
	// An unclosed quote or bracket is noticed far from where it was opened.
	opened := failure.ContextMark.Line
	within := func(construct string) bool { return strings.Contains(failure.ContextMsg, construct) }
	if opened > 0 && (within("quoted") || within("flow") || within("simple key")) {
		line = opened
	}
	if failure.ContextMsg != "" {
		reason += " " + failure.ContextMsg
	}
	lines := bytes.Split(bytes.TrimRight(content, "\n"), []byte("\n"))
	line = min(line, len(lines))
	return &SyntaxError{line, reason + remedyFor(string(lines[line-1]))}
}

// remedyFor names the usual causes that are hard to see in a line.
func remedyFor(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "; indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		return "; remove the Markdown fence"
	case strings.Count(line, ": ") > 1 && !strings.Contains(line, "{"):
		return "; put quotes around a value that holds a colon"
	}
	return ""
}

// value writes a node. Under an alias it is a copy, whose repeated keys were
// reported at the anchor.
func (p *yamlParser) value(node *yaml.Node, line, depth int, copied bool) *SyntaxError {
	if len(p.data) > p.budget {
		return aliasLimitError(line)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
		copied = true
	}
	if node.Kind != yaml.SequenceNode && node.Kind != yaml.MappingNode {
		p.scalar(scalarOf(node))
		return nil
	}
	if depth == MaxDepth {
		return tooDeep(node.Line)
	}
	if node.Kind == yaml.MappingNode {
		return p.mapping(node, line, depth, copied)
	}
	start := p.open(List)
	for i := range node.Content {
		if err := p.entry(node.Content[i:i+1], line, depth, copied); err != nil {
			return err
		}
	}
	p.close(start, len(node.Content))
	return nil
}

func (p *yamlParser) mapping(node *yaml.Node, line, depth int, copied bool) *SyntaxError {
	pairs, own, err := p.merged(node, depth)
	if err != nil {
		return err
	}
	start := p.open(Map)
	for i := 0; i < len(pairs); i += 2 {
		if err := p.entry(pairs[i:i+2], line, depth, copied || i >= own); err != nil {
			return err
		}
	}
	reported := len(p.duplicates)
	p.closeMap(start, len(pairs)/2, line)
	if copied {
		p.duplicates = p.duplicates[:reported]
	}
	return nil
}

// entry writes an item, or a key and its value, of the container at this line and depth.
func (p *yamlParser) entry(entry []*yaml.Node, line, depth int, copied bool) *SyntaxError {
	keys := len(p.keys)
	if err := p.startEntry(entry, line); err != nil {
		return err
	}
	err := p.value(entry[len(entry)-1], entry[0].Line, depth+1, copied)
	p.keys = p.keys[:keys]
	return err
}

// startEntry writes what comes before an entry's value, and adds its key to keys.
func (p *yamlParser) startEntry(entry []*yaml.Node, line int) *SyntaxError {
	if len(entry) == 1 {
		if isMistypedField(entry[0]) {
			return noBreakSpaceError(entry[0].Line)
		}
		p.item(entry[0].Line - line)
		return nil
	}
	key, value := resolved(entry[0]), entry[1]
	switch {
	case key.Kind != yaml.ScalarNode:
		return &SyntaxError{key.Line, "a key is a list or a map; if the value starts with {{, put it in quotes"}
	case !isText(key) && strings.HasPrefix(key.Value, noBreakSpace):
		return noBreakSpaceError(key.Line)
	case value.Line > key.Line && isMistypedField(value):
		return noBreakSpaceError(value.Line)
	}
	p.field(entry[0].Line-line, key.Value)
	p.keys = append(p.keys, key.Value)
	return nil
}

// merged returns a mapping's keys and values, alternating. The first own nodes are
// the mapping's own, and the rest come from its merge keys.
func (p *yamlParser) merged(node *yaml.Node, depth int) (pairs []*yaml.Node, own int, err *SyntaxError) {
	var sources []*yaml.Node
	for i := 0; i < len(node.Content); i += 2 {
		if !isMergeKey(node.Content[i]) {
			continue
		}
		if source := resolved(node.Content[i+1]); source.Kind == yaml.SequenceNode {
			sources = append(sources, source.Content...)
		} else {
			sources = append(sources, node.Content[i+1])
		}
	}
	if sources == nil {
		return node.Content, len(node.Content), nil
	}
	if depth == MaxDepth {
		return nil, 0, tooDeep(node.Line)
	}
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		if key := node.Content[i]; !isMergeKey(key) {
			seen[resolved(key).Value] = true
			pairs = append(pairs, key, node.Content[i+1])
		}
	}
	own = len(pairs)
	for _, source := range sources {
		if resolved(source).Kind != yaml.MappingNode {
			return nil, 0, &SyntaxError{source.Line, "the merge key << takes a map or a list of maps"}
		}
		inherited, _, err := p.merged(resolved(source), depth+1)
		if err != nil {
			return nil, 0, err
		}
		p.budget -= 8 + 4*len(inherited)
		if len(p.data) > p.budget {
			return nil, 0, aliasLimitError(source.Line)
		}
		for i := 0; i < len(inherited); i += 2 {
			if name := resolved(inherited[i]).Value; !seen[name] {
				seen[name] = true
				pairs = append(pairs, inherited[i], inherited[i+1])
			}
		}
	}
	return pairs, own, nil
}

// isMistypedField reports whether plain text is one key and its value, or an item, but for
// the no-break space between them.
func isMistypedField(node *yaml.Node) bool {
	first, _, found := strings.Cut(node.Value, noBreakSpace)
	return found && !isText(node) && (first == "-" || strings.HasSuffix(first, ":") && !strings.Contains(first, " "))
}

func aliasLimitError(line int) *SyntaxError {
	return &SyntaxError{line, "aliases expand far beyond the size of the file"}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isMergeKey(node *yaml.Node) bool {
	return node.Value == "<<" && node.Kind == yaml.ScalarNode && !isText(node)
}

func isText(node *yaml.Node) bool {
	const textStyles = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	return node.Style&textStyles != 0 || node.Style&yaml.TaggedStyle != 0 && node.ShortTag() == "!!str"
}

func scalarOf(node *yaml.Node) (Kind, string) {
	if isText(node) {
		return String, node.Value
	}
	return resolvePlain(node.Value)
}

// resolvePlain types an unquoted scalar. Only what JSON would take for a number
// is one, so 010, 0x1F, dates, yes and no stay as they were written.
func resolvePlain(text string) (Kind, string) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null, "null"
	case "true", "True", "TRUE":
		return Bool, "true"
	case "false", "False", "FALSE":
		return Bool, "false"
	}
	startsLikeNumber := text[0] == '-' || '0' <= text[0] && text[0] <= '9'
	if !startsLikeNumber || !jsontext.Value(text).IsValid() {
		return String, text
	}
	_, fraction, _ := strings.Cut(text, ".")
	if len(fraction) > 1 && strings.HasSuffix(fraction, "0") {
		return writtenNumber, text
	}
	return Number, text
}

func plainScalar(text string) Value {
	return newScalar(resolvePlain(text))
}
