package script

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/recount/internal/config"
	"example.com/recount/internal/text/names"
)

// helpers are the globals that every script has. guide.md documents each.
var helpers = sync.OnceValue(func() starlark.StringDict {
	globals := starlark.StringDict{"re": regexpModule(), "json": json.Module}
	for name, run := range map[string]func(arguments) (starlark.Value, error){
		"words":        words,
		"singular":     singular,
		"casing":       casing,
		"is_case":      isCase,
		"to_case":      toCase,
		"similarity":   similarity,
		"nearest":      nearest,
		"overlap":      overlap,
		"lookup":       lookup,
		"values_at":    valuesAt,
		"as_list":      asList,
		"sum":          sum,
		"days_between": daysBetween,
		"path_matches": pathMatches,

		"schema_differences": schemaDifferences,
		"schema_properties":  schemaProperties,
		"is_deprecated":      isDeprecated,
	} {
		globals[name] = builtin(name, run)
	}
	globals.Freeze()
	return globals
})

func pathMatches(call arguments) (starlark.Value, error) {
	var path string
	var globs starlark.Value
	if err := call.unpack("path", &path, "globs", &globs); err != nil {
		return nil, err
	}
	list, isList := globs.(starlark.Iterable)
	if !isList {
		list = starlark.Tuple{globs}
	}
	for item := range starlark.Elements(list) {
		glob := strings.TrimPrefix(scalarText(item), "./")
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("the glob %q has an unclosed [ or {", glob)
		}
		if config.MatchesPath(glob, path) {
			return starlark.True, nil
		}
	}
	return starlark.False, nil
}

func words(call arguments) (starlark.Value, error) {
	name, err := call.text("name")
	return stringList(names.Words(name)), err
}

func singular(call arguments) (starlark.Value, error) {
	word, err := call.text("word")
	return starlark.String(names.Singular(word)), err
}

func casing(call arguments) (starlark.Value, error) {
	name, err := call.text("name")
	for _, style := range names.Styles() {
		if names.IsCase(name, style) {
			return starlark.String(style), err
		}
	}
	return starlark.None, err
}

func nameAndStyle(call arguments) (name, style string, err error) {
	name, style, err = call.twoTexts("name", "style")
	if err == nil && !slices.Contains(names.Styles(), style) {
		err = errors.New(config.Unknown("casing", style, names.Styles()))
	}
	return name, style, err
}

func isCase(call arguments) (starlark.Value, error) {
	name, style, err := nameAndStyle(call)
	return starlark.Bool(names.IsCase(name, style)), err
}

func toCase(call arguments) (starlark.Value, error) {
	name, style, err := nameAndStyle(call)
	return starlark.String(names.ToCase(name, style)), err
}

func similarity(call arguments) (starlark.Value, error) {
	var a, b string
	err := call.unpack("a", &a, "b", &b)
	return starlark.Float(names.Similarity(a, b)), err
}

func nearest(call arguments) (starlark.Value, error) {
	var name string
	var among starlark.Iterable
	var least starlark.Value = starlark.Float(0.6)
	if err := call.unpack("name", &name, "names", &among, "least?", &least); err != nil {
		return nil, err
	}
	threshold, isNumber := starlark.AsFloat(least)
	if !isNumber {
		return nil, fmt.Errorf("nearest: least must be a number, not a %s", least.Type())
	}
	var candidates []string
	if indexed, ok := among.(interface{ index() *names.Index }); ok {
		candidates = indexed.index().Nearest(name, 20)
	} else {
		for candidate := range starlark.Elements(among) {
			candidates = append(candidates, scalarText(candidate))
		}
	}
	var best starlark.Value = starlark.None
	for _, candidate := range candidates {
		score := names.Similarity(name, candidate)
		// Of equal scores, the first wins.
		isBetter := score > threshold || (score == threshold && best == starlark.None)
		if isBetter && candidate != name {
			best = starlark.String(candidate)
			threshold = score
		}
	}
	return best, nil
}

func overlap(call arguments) (starlark.Value, error) {
	var a, b starlark.Iterable
	if err := call.unpack("a", &a, "b", &b); err != nil {
		return nil, err
	}
	remaining := map[string]bool{}
	for value := range starlark.Elements(b) {
		remaining[value.String()] = true
	}
	var shared []starlark.Value
	for value := range starlark.Elements(a) {
		if key := value.String(); remaining[key] {
			shared = append(shared, value)
			remaining[key] = false
		}
	}
	return starlark.NewList(shared), nil
}

func lookup(call arguments) (starlark.Value, error) {
	if field, ok := call.plainField(); ok {
		return field, nil
	}
	var value starlark.Value
	var fallback starlark.Value = starlark.None
	var path string
	if err := call.unpack("value", &value, "path", &path, "default?", &fallback); err != nil {
		return nil, err
	}
	for path != "" && value != nil {
		value, path = lookupStep(value, path)
	}
	if value == nil || value == starlark.None {
		return fallback, nil
	}
	return value, nil
}

// lookupStep follows the first part of a path. A key that holds dots is tried whole.
func lookupStep(value starlark.Value, path string) (next starlark.Value, rest string) {
	switch value := value.(type) {
	case *starlark.Dict:
		if whole, found, _ := value.Get(starlark.String(path)); found {
			return whole, ""
		}
		if end := strings.IndexAny(path, ".["); end > 0 {
			if field, found, _ := value.Get(starlark.String(path[:end])); found {
				return field, strings.TrimPrefix(path[end:], ".")
			}
		}
	case *starlark.List:
		digits, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < value.Len() {
			return value.Index(i), strings.TrimPrefix(rest, ".")
		}
	}
	return nil, ""
}

// valuesAt reads a path as ctx.using does.
func valuesAt(call arguments) (starlark.Value, error) {
	if field, ok := call.plainField(); ok {
		return starlark.NewList(appendValuesAt(nil, field, "", false)), nil
	}
	var root starlark.Value
	var path string
	if err := call.unpack("value", &root, "path", &path); err != nil {
		return nil, err
	}
	return starlark.NewList(appendValuesAt(nil, root, path, false)), nil
}

func appendValuesAt(found []starlark.Value, value starlark.Value, path string, inList bool) []starlark.Value {
	dict, isDict := value.(*starlark.Dict)
	list, isList := value.(*starlark.List)
	switch {
	case isList && !inList:
		found = slices.Grow(found, list.Len())
		for i := range list.Len() {
			found = appendValuesAt(found, list.Index(i), path, true)
		}
	case isDict && path != "":
		if field, rest := lookupStep(dict, path); field != nil {
			return appendValuesAt(found, field, rest, false)
		}
	case isDict && !inList:
		return append(found, dict.Keys()...)
	case !isDict && !isList && path == "" && value != starlark.None:
		return append(found, value)
	}
	return found
}

func asList(call arguments) (starlark.Value, error) {
	value, err := call.value("value")
	if err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case starlark.NoneType:
		return starlark.NewList(nil), nil
	case *starlark.List:
		return value, nil
	case starlark.Tuple:
		return starlark.NewList(slices.Clone(value)), nil
	}
	return starlark.NewList([]starlark.Value{value}), nil
}

func sum(call arguments) (starlark.Value, error) {
	var values starlark.Iterable
	if err := call.unpack("values", &values); err != nil {
		return nil, err
	}
	var total starlark.Value = starlark.MakeInt(0)
	for value := range starlark.Elements(values) {
		var err error
		if total, err = starlark.Binary(syntax.PLUS, total, value); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func daysBetween(call arguments) (starlark.Value, error) {
	var from, to starlark.Value
	if err := call.unpack("start", &from, "end", &to); err != nil {
		return nil, err
	}
	var days [2]int64
	for i, value := range []starlark.Value{from, to} {
		written := scalarText(value)
		date, err := time.Parse(time.DateOnly, written[:min(len(written), len(time.DateOnly))])
		if err != nil {
			return starlark.None, nil
		}
		days[i] = date.Unix() / (24 * 60 * 60)
	}
	return starlark.MakeInt64(days[1] - days[0]), nil
}
