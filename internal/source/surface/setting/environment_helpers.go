package setting

import (
	"bytes"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// helperPattern matches a function whose first line reads a variable. Its groups are the function's
// name, its first parameter, and the name that is read.
var helperPattern = text.LazyRegexp(`\b(?:func|def|function) (\w+)\((\w+)[^\n]*\n[^\n]*` +
	`(?:\.Getenv\(|\.LookupEnv\(|\.getenv\(|\.environ\.get\(|process\.env\[)(\w+)[,)\]]`)

// HasLocalHelper reports whether a file can read a variable in a line that does not mention the environment.
func HasLocalHelper(file *surface.File) bool {
	return file != nil && len(helperCalls(file)) > 0
}

// helperCalls returns how calls open, as in "opt(", to the file's functions that read the variable
// which their first argument names.
func helperCalls(file *surface.File) map[string]bool {
	calls := map[string]bool{}
	if !file.Contains(".Getenv(", ".LookupEnv(", ".getenv(", ".environ.get(", "process.env[") {
		return calls
	}
	for _, match := range helperPattern().FindAllSubmatch(file.Content, -1) {
		if bytes.Equal(match[2], match[3]) {
			calls[string(match[1])+"("] = true
		}
	}
	return calls
}
