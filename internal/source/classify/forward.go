package classify

import "example.com/recount/internal/source/lang"

// Language names the language of a file, or returns "".
//
//go:fix inline
func Language(path string) string { return lang.Of(path).Name }
