package asset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/text"
)

// The YAML library only reads whole documents, into trees of up to 200 times the size of their
// text. So a large file is given to it in pieces. A piece ends at a guessed cut between two
// entries, where a marker is put in place of the next entry. The guess was right if the
// library finds the marker as an entry. The next piece starts with one line for each list or
// map that the cut left open, which puts the library back where it was.
const (
	// maxWholeBytes is the largest file that is not cut.
	maxWholeBytes = 256 << 10
	pieceBytes    = 16 << 10
	cutMarker     = "recount-cuts-here"
	// maxPieceValues limits what cannot be cut, such as a list that has an anchor.
	maxPieceValues = 2_000_000
)

// openContainer is a list or a map that goes on in the next piece.
type openContainer struct {
	// node has no content but a map's merge keys, which apply when it ends.
	node yaml.Node
	// line, start and count are what the builder needs of it.
	line, start, count int
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

// piece is a part of a file, as the library read it.
type piece struct {
	roots []*yaml.Node
	// size is its length in the file.
	size int
	// marker is nil in the last piece, and depth counts the containers around it.
	marker  *yaml.Node
	depth   int
	anchors *anchors
	// failure is a mistake in the file, which follows the roots.
	failure *SyntaxError
}

// nextPiece reads at least size bytes, or the rest of the file.
func (p *yamlParser) nextPiece(size int) piece {
	rest := p.content[p.offset:]
	for ; size < len(rest)/2; size *= 2 {
		for at := range guessCuts(rest[:2*size], size, p.closers()) {
			if next, isRight := p.tryCut(at); isRight {
				return next
			}
		}
	}
	last, _ := p.tryCut(cut{offset: len(rest)})
	return last
}

// tryCut reads up to a cut, and reports whether it is between two entries or after a mistake.
func (p *yamlParser) tryCut(at cut) (next piece, isRight bool) {
	body := p.content[p.offset : p.offset+at.offset]
	if len(body) > maxPieceValues && countValues(body) > maxPieceValues {
		return piece{failure: &SyntaxError{p.line, fmt.Sprintf(
			"from here on, over %s values share one anchor, tag or merge key, or follow %%TAG; split them",
			text.Number(maxPieceValues))}}, true
	}
	opening := p.opening()
	next = piece{size: at.offset, anchors: &anchors{earlier: p.anchors}}
	source := io.MultiReader(strings.NewReader(opening), bytes.NewReader(body), strings.NewReader(at.ending))
	var err error
	next.roots, err = loadRoots(source, next.anchors)
	for _, root := range next.roots {
		p.moveLines(root)
	}
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		// A wrong cut shows only at the end.
		const lookahead = 8
		isRight = failure.Mark.Index+lookahead < len(opening)+utf8.RuneCount(body)
		failure.Mark.Index += p.offset - len(opening)
		failure.Mark.Line = p.lineInFile(failure.Mark.Line)
		failure.ContextMark.Line = p.lineInFile(failure.ContextMark.Line)
	}
	switch {
	case err != nil && (isRight || at.ending == ""):
		next.failure = explainYAML(err, p.content)
		return next, true
	case err != nil || len(next.roots) == 0:
		return next, false
	}
	if at.ending != "" {
		next.marker, next.depth = findMarker(next.roots[len(next.roots)-1], at.flowDepth)
	}
	return next, next.marker != nil
}

// countValues estimates from above, by the signs that come with a value.
func countValues(body []byte) (count int) {
	for _, sign := range []string{",", "[", "{", ": ", ":\n", "- ", "-\n", "? "} {
		count += bytes.Count(body, []byte(sign))
	}
	return count
}

func loadRoots(source io.Reader, known *anchors) (roots []*yaml.Node, err error) {
	loader, err := yaml.NewLoader(source, yaml.WithPlugin(known))
	for err == nil {
		node := &yaml.Node{}
		if err = loader.Load(node); err != nil {
			break
		}
		if node.Kind == yaml.DocumentNode && len(node.Content) > 0 {
			node = node.Content[0]
		}
		roots = append(roots, node)
	}
	if errors.Is(err, io.EOF) {
		return roots, nil
	}
	return roots, err
}

// opening reopens the open containers, one a line, each with a first entry that stands for
// those which were read.
func (p *yamlParser) opening() string {
	var lines strings.Builder
	indent := ""
	for i, open := range p.unclosed {
		isMap := open.node.Kind == yaml.MappingNode
		start, end := "-", " 0"
		switch {
		case isFlow(&open.node) && isMap:
			start, end = " {k: ", "0,"
		case isFlow(&open.node):
			start, end = " [", "0,"
		case isMap:
			start = "k:"
		}
		if !isFlow(&open.node) {
			indent = strings.Repeat(" ", open.node.Column-1)
		}
		if i < len(p.unclosed)-1 {
			end = ""
		}
		lines.WriteString(indent + start + end + "\n")
	}
	if len(p.closers()) > 0 {
		lines.WriteString(indent + " ")
	}
	return lines.String()
}

// closers has the bracket that ends each open flow container, the outermost first.
func (p *yamlParser) closers() (brackets []byte) {
	for _, open := range p.unclosed {
		switch {
		case !isFlow(&open.node):
		case open.node.Kind == yaml.MappingNode:
			brackets = append(brackets, '}')
		default:
			brackets = append(brackets, ']')
		}
	}
	return brackets
}

// lineInFile converts a line of the piece that is being read. 0 stands for none.
func (p *yamlParser) lineInFile(line int) int {
	switch {
	case line == 0:
		return 0
	case line <= len(p.unclosed):
		return p.unclosed[line-1].node.Line
	}
	return p.line + line - len(p.unclosed) - 1
}

func (p *yamlParser) moveLines(node *yaml.Node) {
	node.Line = p.lineInFile(node.Line)
	for _, child := range node.Content {
		p.moveLines(child)
	}
}

// findMarker returns the marker, and how many containers are around it. It returns nil unless
// the marker follows another entry, in containers that opening can write.
func findMarker(node *yaml.Node, flowDepth int) (marker *yaml.Node, depth int) {
	isMarker := func(n *yaml.Node) bool { return n.Value == cutMarker && n.Style == 0 }
	if isMarker(node) {
		return node, 0
	}
	for len(node.Content) > 0 && node.Anchor == "" && node.Style&yaml.TaggedStyle == 0 && node.Tag != "!" {
		depth++
		if isFlow(node) {
			flowDepth--
		}
		last := len(node.Content) - entrySize(node)
		entry := node.Content[last]
		if isMarker(entry) && last > 0 && flowDepth == 0 {
			return entry, depth
		}
		if node.Kind == yaml.MappingNode && (entry.Kind != yaml.ScalarNode || isMergeKey(entry)) {
			break
		}
		node = node.Content[len(node.Content)-1]
	}
	return nil, 0
}

// entrySize is how many of a container's nodes make one entry.
func entrySize(node *yaml.Node) int {
	if node.Kind == yaml.MappingNode {
		return 2
	}
	return 1
}

// anchors is a plugin for the library, by which an alias finds an anchor of an earlier piece.
// A piece's own are kept apart, since its cut may turn out to be wrong.
type anchors struct {
	earlier, own map[string]*yaml.Node
}

func (a *anchors) NewAliasDataContext(yaml.AliasDataServices) (yaml.AliasDataContext, error) {
	return a, nil
}

func (a *anchors) BeginDocument() error {
	if a.own != nil {
		a.earlier = nil
	}
	a.own = map[string]*yaml.Node{}
	return nil
}

func (a *anchors) EndDocument() error { return nil }

func (a *anchors) DefineAnchor(name string, node *yaml.Node) error {
	a.own[name] = node
	return nil
}

func (a *anchors) ResolveAlias(name string) (*yaml.Node, bool, error) {
	node := cmp.Or(a.own[name], a.earlier[name])
	return node, node != nil, nil
}

// all returns the anchors that the next piece can use.
func (a *anchors) all() map[string]*yaml.Node {
	if a.earlier == nil {
		return a.own
	}
	maps.Copy(a.earlier, a.own)
	return a.earlier
}
