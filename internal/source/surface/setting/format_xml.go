package setting

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"example.com/recount/internal/source/asset"
)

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
