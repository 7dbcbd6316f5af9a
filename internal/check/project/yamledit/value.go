package yamledit

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// Map builds a map in the given order, without the fields that are absent or "".
func Map(fields ...asset.Field) asset.Value {
	isEmpty := func(field asset.Field) bool { return field.Value.Text() == "" }
	return asset.NewMap(slices.DeleteFunc(fields, isEmpty)...)
}

// Field is a key with any value, for Map.
func Field(key string, value asset.Value) asset.Field { return asset.Field{Key: key, Value: value} }

// TextField is a key with a string, for Map.
func TextField(key, value string) asset.Field { return Field(key, asset.NewString(value)) }

// ListField is a key with a list of strings, for Map, which leaves it out if there are none.
func ListField(key string, items []string) asset.Field {
	if len(items) == 0 {
		return Field(key, asset.Value{})
	}
	values := make([]asset.Value, len(items))
	for i, item := range items {
		values[i] = asset.NewString(item)
	}
	return Field(key, asset.NewList(values...))
}

// WrapText wraps words into lines that start with prefix, such as "# " for a comment.
func WrapText(prefix, words string) string {
	const width = 100
	var out strings.Builder
	line := prefix
	for word := range strings.FieldsSeq(words) {
		if len(line)+len(word) > width && line != prefix {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = prefix
		}
		line += word + " "
	}
	return out.String() + strings.TrimRight(line, " ") + "\n"
}
