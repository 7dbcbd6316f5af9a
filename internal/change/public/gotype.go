package public

import (
	"go/ast"
	"go/parser"
	"go/types"
)

// plainGoType drops the names of parameters and results, which are no part of a type:
// "func(a, b int) (err error)" becomes "func(int, int) error". Other text comes back as it is.
func plainGoType(written string) string {
	expression, err := parser.ParseExpr(written)
	if err != nil {
		return written
	}
	ast.Inspect(expression, func(node ast.Node) bool {
		if function, isFunction := node.(*ast.FuncType); isFunction {
			dropNames(function.Params)
			dropNames(function.Results)
		}
		return true
	})
	return types.ExprString(expression)
}

func dropNames(fields *ast.FieldList) {
	if fields == nil {
		return
	}
	var unnamed []*ast.Field
	for _, field := range fields.List {
		for range max(len(field.Names), 1) {
			unnamed = append(unnamed, &ast.Field{Type: field.Type})
		}
	}
	fields.List = unnamed
}
