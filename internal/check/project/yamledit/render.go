package yamledit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/source/asset"
)

// width is the longest line on which a list or map is written in brackets.
const width = 110

// Block writes a map or list as lines of YAML, in the order of its fields.
func Block(value asset.Value) []string {
	var lines []string
	for key, field := range value.Fields() {
		lines = append(lines, entry(Flow(asset.NewString(key))+":", field)...)
	}
	for _, item := range value.Items() {
		if item.Len() == 0 {
			lines = append(lines, "- "+Flow(item))
			continue
		}
		nested := indent(Block(item), 2)
		nested[0] = "- " + nested[0][2:]
		lines = append(lines, nested...)
	}
	return lines
}

func entry(key string, value asset.Value) []string {
	line := key + " " + Flow(value)
	switch {
	case value.Kind() == asset.String && isLiteral(value.Text()):
		lines := strings.Split(strings.TrimSuffix(value.Text(), "\n"), "\n")
		return append([]string{key + " |"}, indent(lines, 2)...)
	case value.Len() == 0, len(line) <= width && !holdsMap(value):
		return []string{line}
	}
	return append([]string{key}, indent(Block(value), 2)...)
}

func holdsMap(value asset.Value) bool {
	isMap := func(field asset.Field) bool { return field.Value.Kind() == asset.Map }
	return value.Index(0).Kind() == asset.Map || slices.ContainsFunc(value.SortedFields(), isMap)
}

// isLiteral reports whether text reads back the same from a | block.
func isLiteral(text string) bool {
	return strings.TrimSpace(text)+"\n" == text && len(text) > 1 && !strings.Contains(text, " \n") &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

// Flow writes a value on one line.
func Flow(value asset.Value) string {
	var parts []string
	switch value.Kind() {
	case asset.Map:
		for key, field := range value.Fields() {
			parts = append(parts, Flow(asset.NewString(key))+": "+Flow(field))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case asset.List:
		for _, item := range value.Items() {
			parts = append(parts, Flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case asset.String:
		if isPlain(value.Text()) {
			return value.Text()
		}
		return strconv.Quote(value.Text()) // Go's escapes are a subset of YAML's
	case asset.Null, asset.Absent:
		return "null"
	}
	return value.Text()
}

// isPlain reports whether every version of YAML reads text as that text.
func isPlain(text string) bool {
	switch strings.ToLower(text) {
	case "", "true", "false", "null", "yes", "no", "y", "n", "off":
		return false
	}
	for i, r := range text {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune("_-./@ ", r)) {
			return false
		}
	}
	return !strings.HasSuffix(text, " ")
}

func indent(lines []string, spaces int) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			indented[i] = strings.Repeat(" ", spaces) + line
		}
	}
	return indented
}
