package script

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// toStarlark converts a value. Keys are sorted, so that their order in a file
// cannot change a finding.
func toStarlark(v asset.Value) starlark.Value {
	switch v.Kind() {
	case asset.Bool:
		return starlark.Bool(v.Text() == "true")
	case asset.Number:
		return toNumber(v.Text())
	case asset.String:
		return starlark.String(v.Text())
	case asset.List:
		items := make([]starlark.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = toStarlark(item)
		}
		return starlark.NewList(items)
	case asset.Map:
		dict := starlark.NewDict(v.Len())
		for _, field := range v.SortedFields() {
			_ = dict.SetKey(starlark.String(field.Key), toStarlark(field.Value))
		}
		return dict
	}
	return starlark.None
}

// fromStarlark converts a value back. What JSON has no form for becomes text.
func fromStarlark(value starlark.Value, depth int) (asset.Value, error) {
	if depth > asset.MaxDepth {
		return asset.Value{}, fmt.Errorf("nesting goes past the limit of %d levels", asset.MaxDepth)
	}
	switch value := value.(type) {
	case starlark.NoneType:
		return asset.Of(nil), nil
	case starlark.Bool:
		return asset.NewBool(bool(value)), nil
	case starlark.Int, starlark.Float:
		number, _ := starlark.AsFloat(value)
		return asset.Of(number), nil
	case *starlark.List:
		var items []asset.Value
		for element := range value.Elements() {
			item, err := fromStarlark(element, depth+1)
			if err != nil {
				return item, err
			}
			items = append(items, item)
		}
		return asset.NewList(items...), nil
	case *starlark.Dict:
		var fields []asset.Field
		for key, element := range value.Entries() {
			field, err := fromStarlark(element, depth+1)
			if err != nil {
				return field, err
			}
			fields = append(fields, asset.Field{Key: scalarText(key), Value: field})
		}
		return asset.NewMap(fields...), nil
	}
	return asset.NewString(scalarText(value)), nil
}

// toNumber keeps whole numbers exact. What a float cannot hold stays text.
func toNumber(written string) starlark.Value {
	const maxDigits = 4096
	if !strings.ContainsAny(written, ".eE") && len(written) <= maxDigits {
		if small, err := strconv.ParseInt(written, 10, 64); err == nil {
			return starlark.MakeInt64(small)
		}
		whole, _ := new(big.Int).SetString(written, 10)
		return starlark.MakeBigInt(whole)
	}
	if number, err := strconv.ParseFloat(written, 64); err == nil {
		return starlark.Float(number)
	}
	return starlark.String(written)
}

func frozen(v asset.Value) starlark.Value {
	value := toStarlark(v)
	value.Freeze()
	return value
}

func stringList(texts []string) *starlark.List {
	items := make([]starlark.Value, len(texts))
	for i, item := range texts {
		items[i] = starlark.String(item)
	}
	return starlark.NewList(items)
}

// scalarText is a value's text as JSON would have it.
func scalarText(value starlark.Value) string {
	switch value := value.(type) {
	case starlark.String:
		return string(value)
	case starlark.Bool:
		return strconv.FormatBool(bool(value))
	}
	return value.String()
}

// tokenText is how a value reads in a message.
func tokenText(value starlark.Value) string {
	switch value.(type) {
	case starlark.NoneType:
		return "(none)"
	case *starlark.List, starlark.Tuple, *starlark.Set:
		var items []string
		for item := range starlark.Elements(value.(starlark.Iterable)) {
			items = append(items, scalarText(item))
		}
		return strings.Join(items, ", ")
	}
	return scalarText(value)
}

func readFindings(returned starlark.Value) ([]map[string]string, error) {
	const maxTokenLength = 4000
	switch returned.(type) {
	case starlark.NoneType:
		return nil, nil
	case *starlark.List, starlark.Tuple:
	default:
		return nil, fmt.Errorf("check must return a list of dicts, not a %s", returned.Type())
	}
	items := returned.(starlark.Indexable)
	if items.Len() > maxFindings {
		return nil, fmt.Errorf("check returned %s for one asset; the limit is %s",
			text.Count(items.Len(), "finding"), text.Number(maxFindings))
	}
	var findings []map[string]string
	for i := range items.Len() {
		item := items.Index(i)
		dict, ok := item.(*starlark.Dict)
		if !ok {
			return nil, fmt.Errorf("each finding must be a dict of the message's tokens, not a %s", item.Type())
		}
		finding := make(map[string]string, dict.Len())
		for key, value := range dict.Entries() {
			finding[scalarText(key)] = text.Shorten(tokenText(value), maxTokenLength)
		}
		findings = append(findings, finding)
	}
	return findings, nil
}
