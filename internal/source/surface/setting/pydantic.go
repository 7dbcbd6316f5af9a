package setting

import (
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// SettingsClass is the pydantic class whose fields are environment variables. Their names need
// not stand in the file as the variables are spelt.
const SettingsClass = "BaseSettings"

// DeclaresSettingsClass reports whether the file, which may be nil, may have such a class.
func DeclaresSettingsClass(file *surface.File) bool {
	return file != nil && strings.HasSuffix(file.Path, ".py") && file.Contains(SettingsClass)
}

// DeclaresVariables reports whether a change anywhere in the file, which may be nil, can
// change a variable, although its lines do not mention the environment.
func DeclaresVariables(file *surface.File) bool {
	return file != nil && (DeclaresSettingsClass(file) || hasEnvironmentSchema(file))
}

func isSettingsClass(class syntax.Node) bool {
	return strings.Contains(class.Field("superclasses").Text(), SettingsClass)
}

func pydanticFields(class syntax.Node) []Setting {
	if !isSettingsClass(class) {
		return nil
	}
	prefix := environmentPrefix(class)
	var found []Setting
	for _, statement := range class.Field("body").NamedChildren() {
		field := statement.FirstNamedChild()
		name, annotation := field.Field("left").Text(), field.Field("type")
		isField := field.Is("assignment") && annotation.Exists() && !strings.HasPrefix(annotation.Text(), "ClassVar")
		if !isField || strings.HasPrefix(name, "_") || name == "model_config" {
			continue
		}
		name = prefix + name
		value := field.Field("right")
		if value.Field("function").TextIs("Field", "pydantic.Field") {
			if alias := keywordArgument(value, "validation_alias", "alias", "env").Find("string"); alias.Exists() {
				name = unquote(alias.Text())
			}
			value = fieldDefault(value)
		}
		found = append(found, Setting{
			Place:    surface.Place{Line: field.Line()},
			Label:    strings.ToUpper(name),
			Default:  defaultOf(value),
			Required: !value.Exists() || value.Is("ellipsis"),
		})
		if value.Is("ellipsis") {
			found[len(found)-1].Default = ""
		}
	}
	return found
}

// environmentPrefix finds env_prefix, in model_config or in an inner class Config.
func environmentPrefix(class syntax.Node) string {
	var prefix string
	class.Walk(func(n syntax.Node) bool {
		if n.TextIs("env_prefix", `"env_prefix"`, "'env_prefix'") {
			prefix = unquote(n.Parent().Field("value", "right").Text())
		}
		return n == class || !n.Is("function_definition")
	})
	return prefix
}

// fieldDefault is the default that a call of Field gives.
func fieldDefault(call syntax.Node) syntax.Node {
	if first := call.Field("arguments").FirstNamedChild(); first.Exists() && !first.Is("keyword_argument") {
		return first
	}
	return keywordArgument(call, "default", "default_factory")
}

func keywordArgument(call syntax.Node, names ...string) syntax.Node {
	for _, argument := range call.Field("arguments").NamedChildren() {
		if argument.Is("keyword_argument") && argument.Field("name").TextIs(names...) {
			return argument.Field("value")
		}
	}
	return syntax.Node{}
}
