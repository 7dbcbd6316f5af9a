// Package startup puts off garbage collection while the program starts. Libraries fill
// several megabytes with their tables, and collecting meanwhile takes a fifth of the time.
//
// It imports only the standard library, so that Go initializes it before those libraries.
package startup

import (
	"runtime/debug"
	"sync"
)

// At 400 percent, the first collection comes at 16 MB in place of 4.
var usualPercent = debug.SetGCPercent(400)

// End restores the usual setting, the first time that it is called.
var End = sync.OnceFunc(func() { debug.SetGCPercent(usualPercent) })
