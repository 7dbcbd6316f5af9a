package syntax

import "strings"

// javaScriptCall reads the calls that stand for something else: imports, test
// suites, test cases and route handlers.
func javaScriptCall(r *reader, n node) {
	callee := n.field("function")
	title := n.field("arguments").firstNamedChild()
	if !title.is("string", "template_string", "identifier", "member_expression") {
		return
	}
	if callee.textIs("require", "import") && title.is("string") {
		r.addImport(n, title.unquoted())
		return
	}
	arguments := n.field("arguments").namedChildren()
	last := arguments[len(arguments)-1]
	handler := n.field("arguments").child("arrow_function", "function_expression").or(boundValue(last))
	wrappedTest := r.testFile && last.is("call_expression") // it(title, inject(body))
	if len(arguments) < 2 || !isFunctionValue(handler) && !wrappedTest {
		return
	}
	if callee.is("call_expression") { // test.each(rows)(title, body)
		callee = callee.field("function")
	}
	if len(callee.bytes()) > len("describe.concurrent.only.each") {
		return
	}
	root, modifiers, _ := strings.Cut(callee.text(), ".")
	switch {
	case r.scope.function != nil && r.scope.function.test:
	case r.isSuiteCall(root, modifiers):
		r.openSuite(n, title)
	case r.isTestCall(root, modifiers, title):
		r.defineTest(n, title, handler.field("body"))
	case r.isRouteCall(modifiers, title):
		// A route's handler has no other name.
		name := strings.ToUpper(modifiers) + " " + title.unquoted()
		r.defineBound(definition{node: n, nameNode: title, name: name, public: true}, handler)
	}
}

func (r *reader) isSuiteCall(root, modifiers string) bool {
	if root == "test" {
		return hasWord(modifiers, "describe")
	}
	return r.testFile && oneOf(root, "describe", "xdescribe", "fdescribe", "context", "suite")
}

func (r *reader) isTestCall(root, modifiers string, title node) bool {
	if oneOf(root, "Deno", "QUnit") {
		return modifiers == "test"
	}
	if !oneOf(root, "it", "xit", "fit", "test", "xtest", "specify") || !r.testFile && !title.is("string") {
		return false
	}
	return modifiers == "" ||
		hasWord(modifiers, "only", "skip", "each", "for", "concurrent", "serial", "failing", "fails", "skipIf", "runIf")
}

func (r *reader) isRouteCall(method string, route node) bool {
	if r.testFile || r.scope.function != nil || !oneOf(method, "get", "post", "put", "patch", "delete", "all") {
		return false
	}
	return route.is("string") && strings.HasPrefix(route.unquoted(), "/")
}
