package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Recursion and loops are safe under the step limit, and nested assets need them.
var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

func compile(name, source string) (*starlark.Program, error) {
	file, err := dialect.Parse(name, source, 0)
	if err != nil {
		return nil, err
	}
	file.Stmts = append(bindBuiltIns(file), file.Stmts...)
	program, err := starlark.FileProgram(file, helpers().Has)
	if err != nil {
		return nil, err
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		return nil, fmt.Errorf("%s: a script cannot load other files", position)
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && def.Name.Name == "check" && len(def.Params) >= 2 {
			return program, nil
		}
	}
	return nil, fmt.Errorf("%s: the script must define check(change, ctx)", name)
}

// CheckSyntax fails for a script that cannot be compiled or has no check
// function. It runs nothing.
func CheckSyntax(name, source string) error {
	_, err := compile(name, source)
	return err
}

// SyntaxError is CheckSyntax as a line and a reason, which is "" for a valid script.
func SyntaxError(source string) (line int, reason string) {
	err := CheckSyntax("", source)
	if err == nil {
		return 1, ""
	}
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		return int(failure.Pos.Line), failure.Msg
	}
	if failures, ok := errors.AsType[resolve.ErrorList](err); ok {
		return int(failures[0].Pos.Line), failures[0].Msg
	}
	_, reason, _ = strings.Cut(err.Error(), ": ")
	return 1, reason
}

// bindBuiltIns returns a statement such as `len = len` for each built-in name in a script. The
// interpreter finds a global by its number, but looks a built-in up by its name on every use.
func bindBuiltIns(file *syntax.File) (bindings []syntax.Stmt) {
	bound := map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		used, ok := node.(*syntax.Ident)
		if ok && !bound[used.Name] && (helpers().Has(used.Name) || starlark.Universe.Has(used.Name)) {
			bound[used.Name] = true
			binding := &syntax.AssignStmt{LHS: new(*used), OpPos: used.NamePos, Op: syntax.EQ, RHS: new(*used)}
			bindings = append(bindings, binding)
		}
		return true
	})
	return bindings
}
