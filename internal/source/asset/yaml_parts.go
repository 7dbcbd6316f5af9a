package asset

import (
	"slices"

	"go.yaml.in/yaml/v4"
)

// writeRoot writes a piece's share of a document. cutDepth is how many containers it leaves open.
func (p *yamlParser) writeRoot(root *yaml.Node, cutDepth int) *SyntaxError {
	if len(p.unclosed) == 0 {
		p.rootStart, p.rootLine = len(p.data), root.Line
	}
	var err *SyntaxError
	if len(p.unclosed) == 0 && cutDepth == 0 {
		err = p.value(root, root.Line, 0, false)
	} else {
		err = p.writePart(root, root.Line, 0, cutDepth)
	}
	if err != nil || cutDepth > 0 {
		return err
	}
	if value := p.view(p.rootStart, p.rootLine); value.Kind() != Null {
		p.roots = append(p.roots, value)
	}
	return nil
}

// writePart writes a container that an earlier piece left open, or that this one does.
func (p *yamlParser) writePart(node *yaml.Node, line, depth, cutDepth int) *SyntaxError {
	if depth == MaxDepth {
		return tooDeep(node.Line)
	}
	isResumed := depth < len(p.unclosed)
	if !isResumed {
		kind := List
		if node.Kind == yaml.MappingNode {
			kind = Map
		}
		p.unclosed = append(p.unclosed, &openContainer{node: *node, line: line, start: p.open(kind)})
		p.unclosed[depth].node.Content = nil
	}
	open := p.unclosed[depth]
	size := entrySize(node)
	for i := 0; i < len(node.Content); i += size {
		entry := node.Content[i : i+size]
		innerCutDepth := 0
		if i+size == len(node.Content) {
			innerCutDepth = cutDepth
		}
		if err := p.writePartEntry(entry, depth, innerCutDepth, isResumed && i == 0); err != nil {
			return err
		}
	}
	if cutDepth > 0 {
		return nil
	}
	p.unclosed = p.unclosed[:depth]
	if depth > 0 && p.unclosed[depth-1].node.Kind == yaml.MappingNode {
		defer func() { p.keys = p.keys[:len(p.keys)-1] }()
	}
	return p.closePart(open, depth)
}

// writePartEntry writes an entry of an open container: an item, or a key and its value.
func (p *yamlParser) writePartEntry(entry []*yaml.Node, depth, cutDepth int, isFromOpening bool) *SyntaxError {
	open := p.unclosed[depth]
	value := entry[len(entry)-1]
	isMarker := cutDepth == depth+1
	switch {
	case isFromOpening && depth+1 < len(p.unclosed):
		return p.writePart(value, 0, depth+1, cutDepth)
	case isFromOpening || isMarker:
		return nil
	case len(entry) == 2 && isMergeKey(entry[0]):
		open.node.Content = append(open.node.Content, entry...)
		return nil
	}
	open.count++
	if cutDepth == 0 {
		return p.entry(entry, open.line, depth, false)
	}
	if err := p.startEntry(entry, open.line); err != nil {
		return err
	}
	return p.writePart(value, entry[0].Line, depth+1, cutDepth)
}

// closePart ends a container. A map first gets what its merge keys add.
func (p *yamlParser) closePart(open *openContainer, depth int) *SyntaxError {
	p.close(open.start, open.count)
	if open.node.Kind != yaml.MappingNode {
		return nil
	}
	inherited, _, err := p.merged(&open.node, depth)
	if err != nil {
		return err
	}
	own := map[string]bool{}
	if len(inherited) > 0 {
		for key := range p.view(open.start, open.line).Fields() {
			own[key] = true
		}
	}
	for pair := range slices.Chunk(inherited, 2) {
		if own[resolved(pair[0]).Value] {
			continue
		}
		open.count++
		if err := p.entry(pair, open.line, depth, true); err != nil {
			return err
		}
	}
	p.closeMap(open.start, open.count, open.line)
	return nil
}
