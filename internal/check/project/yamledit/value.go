package yamledit

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// Map builds a map in the given order, without what is absent or empty text.
func Map(pairs ...asset.Field) asset.Value {
	return asset.NewMap(slices.DeleteFunc(pairs, func(pair asset.Field) bool { return pair.Value.Text() == "" })...)
}

func Field(key string, value asset.Value) asset.Field { return asset.Field{Key: key, Value: value} }

func TextField(key, value string) asset.Field { return Field(key, asset.NewString(value)) }

// ListField is absent for no items.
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

// WrapText wraps words into lines that start with prefix.
func WrapText(prefix, words string) string {
	const width = 100
	out, line := "", prefix
	for word := range strings.FieldsSeq(words) {
		if len(line)+len(word) > width && line != prefix {
			out, line = out+strings.TrimRight(line, " ")+"\n", prefix
		}
		line += word + " "
	}
	return out + strings.TrimRight(line, " ") + "\n"
}
