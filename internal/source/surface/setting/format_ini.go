package setting

import (
	"fmt"
	"strings"
)

// parseINI reads the formats that have a key and a value on each line: INI, Java's properties,
// and servers' "key value;" files, whose blocks in braces count as sections.
func parseINI(content []byte) ([]*node, error) {
	root := &node{shape: mapping}
	var section string
	var blocks []string
	var continued *node
	// open is a key that ends in "=". As in setup.cfg, the lines indented under it are its list.
	var open *node
	number, openIndent := 0, 0
	for line := range strings.Lines(string(content)) {
		number++
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		line = strings.TrimSpace(line)
		line, continues := strings.CutSuffix(line, `\`)
		isComment := line == "" || strings.ContainsAny(line[:1], "#;")
		if indent <= openIndent && !isComment {
			open = nil
		}
		switch {
		case continued != nil:
			// A value that runs over many lines is joined once, below.
			continued.children = append(continued.children, &node{text: line})
			if !continues {
				continued = nil
			}
		case open != nil && !isComment:
			open.shape = list
			open.children = append(open.children, &node{line: number, text: line})
		case isComment || strings.ContainsAny(line[:1], "!/*"):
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
			} else if section != "" && value == "" && strings.HasSuffix(line, "=") {
				open, openIndent = entry, indent
			}
		}
	}
	for _, entry := range root.children {
		if entry.shape == list {
			continue
		}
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
