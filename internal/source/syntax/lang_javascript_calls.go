package syntax

import "strings"

// javaScriptCall reads the calls that stand for something else: imports, test
// suites, test cases and route handlers.
func javaScriptCall(r *reader, n Node) {
	callee := n.Field("function")
	title := n.Field("arguments").FirstNamedChild()
	if !title.Is("string", "template_string", "identifier", "member_expression") {
		return
	}
	if callee.TextIs("require", "import") && title.Is("string") {
		r.addImport(n, title.Unquoted())
		return
	}
	arguments := n.Field("arguments").NamedChildren()
	last := arguments[len(arguments)-1]
	handler := n.Field("arguments").Child("arrow_function", "function_expression").Or(boundValue(last))
	wrappedTest := r.testFile && last.Is("call_expression") // it(title, inject(body))
	if len(arguments) < 2 || !isFunctionValue(handler) && !wrappedTest {
		return
	}
	if callee.Is("call_expression") { // test.each(rows)(title, body)
		callee = callee.Field("function")
	}
	if len(callee.Bytes()) > len("describe.concurrent.only.each") {
		return
	}
	root, modifiers, _ := strings.Cut(callee.Text(), ".")
	switch {
	case r.scope.function != nil && r.scope.function.test:
	case r.isSuiteCall(root, modifiers):
		r.openSuite(n, title)
	case r.isTestCall(root, modifiers, title):
		r.defineTest(n, title, handler.Field("body"))
	case r.isRouteCall(modifiers, title):
		// A route's handler has no other name.
		name := strings.ToUpper(modifiers) + " " + title.Unquoted()
		r.defineBound(definition{node: n, nameNode: title, name: name, public: true}, handler)
	}
}

func (r *reader) isSuiteCall(root, modifiers string) bool {
	if root == "test" {
		return hasWord(modifiers, "describe")
	}
	return r.testFile && oneOf(root, "describe", "xdescribe", "fdescribe", "context", "suite")
}

func (r *reader) isTestCall(root, modifiers string, title Node) bool {
	if oneOf(root, "Deno", "QUnit") {
		return modifiers == "test"
	}
	if !oneOf(root, "it", "xit", "fit", "test", "xtest", "specify") || !r.testFile && !title.Is("string") {
		return false
	}
	return modifiers == "" ||
		hasWord(modifiers, "only", "skip", "each", "for", "concurrent", "serial", "failing", "fails", "skipIf", "runIf")
}

func (r *reader) isRouteCall(method string, route Node) bool {
	if r.testFile || r.scope.function != nil || !oneOf(method, "get", "post", "put", "patch", "delete", "all") {
		return false
	}
	return route.Is("string") && strings.HasPrefix(route.Unquoted(), "/")
}
