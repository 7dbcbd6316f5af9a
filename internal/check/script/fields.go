package script

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// FieldsRead lists the fields that a script plainly reads from the asset it checks, as in
// change.after["x"], change.before.get("x") and lookup(change.after, "x.y"). It also
// follows a variable that is only ever set to one of the two. Nothing is run.
func FieldsRead(source string) []string {
	check := checkFunction(source)
	if check == nil {
		return nil
	}
	isDefinition := definitionTest(check)
	var fields []string
	add := func(definition, key syntax.Expr, isPath bool) {
		literal, isLiteral := key.(*syntax.Literal)
		if !isLiteral || !isDefinition(definition) {
			return
		}
		field, _ := literal.Value.(string)
		if end := strings.IndexAny(field, ".["); isPath && end >= 0 {
			field = field[:end]
		}
		if field != "" {
			fields = append(fields, field)
		}
	}
	syntax.Walk(check, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.IndexExpr:
			add(node.X, node.Y, false)
		case *syntax.CallExpr:
			if method, ok := node.Fn.(*syntax.DotExpr); ok && method.Name.Name == "get" && len(node.Args) > 0 {
				add(method.X, node.Args[0], false)
			}
			if name := nameOf(node.Fn); (name == "lookup" || name == "values_at") && len(node.Args) > 1 {
				add(node.Args[0], node.Args[1], true)
			}
		}
		return true
	})
	slices.Sort(fields)
	return slices.Compact(fields)
}

// ReadsSource reports whether a script may ask for an asset's source text.
func ReadsSource(source string) bool {
	return slices.ContainsFunc(sourceAttributes, func(name string) bool { return strings.Contains(source, "."+name) })
}

func checkFunction(source string) *syntax.DefStmt {
	file, err := dialect.Parse("", source, 0)
	if err != nil {
		return nil
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && def.Name.Name == "check" && len(def.Params) >= 2 {
			return def
		}
	}
	return nil
}

// definitionTest returns what tells whether an expression in check is the asset's definition.
func definitionTest(check *syntax.DefStmt) func(syntax.Expr) bool {
	isSide := func(expr syntax.Expr) bool {
		dot, ok := expr.(*syntax.DotExpr)
		return ok && nameOf(dot.X) == nameOf(check.Params[0]) && (dot.Name.Name == "after" || dot.Name.Name == "before")
	}
	isAlias := map[string]bool{}
	syntax.Walk(check, func(node syntax.Node) bool {
		if assignment, ok := node.(*syntax.AssignStmt); ok && nameOf(assignment.LHS) != "" {
			wasAlias, seen := isAlias[nameOf(assignment.LHS)]
			isAlias[nameOf(assignment.LHS)] = isSide(assignment.RHS) && (wasAlias || !seen)
		}
		return true
	})
	return func(expr syntax.Expr) bool { return isSide(expr) || isAlias[nameOf(expr)] }
}

// nameOf is the name of a variable, or "" for any other expression.
func nameOf(expr syntax.Expr) string {
	if ident, ok := expr.(*syntax.Ident); ok {
		return ident.Name
	}
	return ""
}
