package script

import (
	"strings"

	"go.starlark.net/starlark"
)

// arguments are those of one call to a helper.
type arguments struct {
	thread   *starlark.Thread
	function string
	args     starlark.Tuple
	kwargs   []starlark.Tuple
}

func builtin(name string, run func(arguments) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return run(arguments{thread, name, args, kwargs})
	})
}

func (a arguments) unpack(pairs ...any) error {
	return starlark.UnpackArgs(a.function, a.args, a.kwargs, pairs...)
}

// The methods below are unpack for the helpers that rules call on every asset. They read a plain
// call directly, since unpack allocates for each parameter.

// plainText returns the last argument of a call that has this many, none of them named, if it is text.
func (a arguments) plainText(count int) (last string, ok bool) {
	if len(a.args) != count || len(a.kwargs) > 0 {
		return "", false
	}
	text, ok := a.args[count-1].(starlark.String)
	return string(text), ok
}

func (a arguments) value(name string) (starlark.Value, error) {
	if len(a.args) == 1 && len(a.kwargs) == 0 {
		return a.args[0], nil
	}
	var value starlark.Value
	err := a.unpack(name, &value)
	return value, err
}

func (a arguments) text(name string) (string, error) {
	if text, ok := a.plainText(1); ok {
		return text, nil
	}
	var text string
	err := a.unpack(name, &text)
	return text, err
}

func (a arguments) twoTexts(firstName, secondName string) (string, string, error) {
	if second, ok := a.plainText(2); ok {
		if first, ok := a.args[0].(starlark.String); ok {
			return string(first), second, nil
		}
	}
	var first, second string
	err := a.unpack(firstName, &first, secondName, &second)
	return first, second, err
}

// plainField returns the field that a plain call names with a dict and a key: None if it is absent.
func (a arguments) plainField() (field starlark.Value, ok bool) {
	if path, ok := a.plainText(2); !ok || path == "" {
		return nil, false
	}
	dict, ok := a.args[0].(*starlark.Dict)
	if !ok {
		return nil, false
	}
	field, ok, _ = dict.Get(a.args[1])
	if !ok && !strings.ContainsAny(scalarText(a.args[1]), ".[") {
		return starlark.None, true
	}
	return field, ok
}
