package text

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles a pattern on first use, so that it adds nothing to every start.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
