package setting

import (
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// hasEnvironmentSchema reports whether JavaScript checks the whole environment against a schema,
// as with envalid, zod or Joi.
func hasEnvironmentSchema(file *surface.File) bool {
	return file.Contains("cleanEnv(", "createEnv(", "arse(process.env)", "validate(process.env")
}

// schemaEntry reads PORT: num({ default: 80 }) and PORT: z.number().default(80).
func schemaEntry(entry syntax.Node) []Setting {
	name, rule := unquote(entry.Field("key").Text()), entry.Field("value")
	if !environmentName().MatchString(name) || !rule.Is("call_expression") || rule.End()-rule.Start() > maxValueBytes {
		return nil
	}
	var fallback syntax.Node
	methods := map[string]bool{}
	rule.Walk(func(n syntax.Node) bool {
		method := n.Field("function").Field("property").Text()
		methods[method] = true
		if method == "default" {
			fallback = n.Field("arguments").FirstNamedChild()
		}
		if n.Is("pair") && n.Field("key").TextIs("default") {
			fallback = n.Field("value")
		}
		return true
	})
	// Only in Joi is a value optional unless it says otherwise.
	isOptional := methods["optional"] || strings.HasPrefix(rule.Text(), "Joi") && !methods["required"]
	return []Setting{{
		Place:    surface.Place{Line: entry.Line()},
		Label:    name,
		Default:  defaultOf(fallback),
		Required: !fallback.Exists() && !isOptional,
	}}
}
