package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"context"
	"sync/atomic"
	"time"
	"unsafe"

	// These packages are linked for their C code, which flatten.c calls.
	_ "github.com/smacker/go-tree-sitter"
	_ "github.com/smacker/go-tree-sitter/c"
	_ "github.com/smacker/go-tree-sitter/cpp"
	_ "github.com/smacker/go-tree-sitter/csharp"
	_ "github.com/smacker/go-tree-sitter/golang"
	_ "github.com/smacker/go-tree-sitter/java"
	_ "github.com/smacker/go-tree-sitter/javascript"
	_ "github.com/smacker/go-tree-sitter/kotlin"
	_ "github.com/smacker/go-tree-sitter/php"
	_ "github.com/smacker/go-tree-sitter/python"
	_ "github.com/smacker/go-tree-sitter/ruby"
	_ "github.com/smacker/go-tree-sitter/rust"
	_ "github.com/smacker/go-tree-sitter/swift"
	_ "github.com/smacker/go-tree-sitter/typescript/tsx"
	_ "github.com/smacker/go-tree-sitter/typescript/typescript"
)

// grammar is a tree-sitter language with the names of its kinds and fields.
type grammar struct {
	pointer *C.TSLanguage
	kinds   []string
	fields  []string
}

func grammarPointer(name string) *C.TSLanguage {
	switch name {
	case "C":
		return C.tree_sitter_c()
	case "C#":
		return C.tree_sitter_c_sharp()
	case "C++":
		return C.tree_sitter_cpp()
	case "Go":
		return C.tree_sitter_go()
	case "Java":
		return C.tree_sitter_java()
	case "JavaScript":
		return C.tree_sitter_javascript()
	case "Kotlin":
		return C.tree_sitter_kotlin()
	case "PHP":
		return C.tree_sitter_php()
	case "Python":
		return C.tree_sitter_python()
	case "Ruby":
		return C.tree_sitter_ruby()
	case "Rust":
		return C.tree_sitter_rust()
	case "Swift":
		return C.tree_sitter_swift()
	case "TSX":
		return C.tree_sitter_tsx()
	}
	return C.tree_sitter_typescript()
}

func loadGrammar(name string) grammar {
	pointer := grammarPointer(name)
	g := grammar{
		pointer: pointer,
		kinds:   make([]string, C.ts_language_symbol_count(pointer)),
		fields:  make([]string, C.ts_language_field_count(pointer)+1),
	}
	for id := range g.kinds {
		g.kinds[id] = C.GoString(C.ts_language_symbol_name(pointer, C.uint16_t(id)))
	}
	for id := 1; id < len(g.fields); id++ {
		g.fields[id] = C.GoString(C.ts_language_field_name_for_id(pointer, C.uint16_t(id)))
	}
	return g
}

// rawNode has the layout of FlatNode in flatten.h.
type rawNode struct {
	start, end    uint32
	parent, after int32
	kind, field   uint16
	named         bool
}

// The build fails here if the two layouts differ in size.
var _ [unsafe.Sizeof(rawNode{})]byte = [C.sizeof_FlatNode]byte{}

func parseTree(ctx context.Context, lang *language, src []byte, limit time.Duration) (*tree, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cancelled := new(uintptr)
	stop := context.AfterFunc(ctx, func() { atomic.StoreUintptr(cancelled, 1) })
	defer stop()
	flat := C.flat_parse(lang.pointer, (*C.char)(unsafe.Pointer(unsafe.SliceData(src))), C.uint32_t(len(src)),
		C.uint64_t(limit.Microseconds()), (*C.size_t)(unsafe.Pointer(cancelled)), MaxDepth)
	if flat.status == C.FLAT_OK {
		nodes := unsafe.Slice((*rawNode)(unsafe.Pointer(flat.nodes)), flat.count)
		return &tree{lang: lang, src: src, nodes: nodes, hasErrors: bool(flat.has_errors)}, nil
	}
	C.free(unsafe.Pointer(flat.nodes))
	switch {
	case flat.status == C.FLAT_TOO_DEEP:
		return nil, ErrTooDeep
	case flat.status == C.FLAT_NO_MEMORY:
		return nil, ErrTooLarge
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, ErrTooSlow
}

func (t *tree) release() {
	C.free(unsafe.Pointer(unsafe.SliceData(t.nodes)))
	t.nodes = nil
}
