package syntax

// #include <stdlib.h>
// #include "arena.h"
// #include "dense.h"
// #include "flatten.h"
import "C"

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	_ "github.com/smacker/go-tree-sitter" // links the parser that flatten.c calls
)

func init() { C.arena_install() }

// grammar is a tree-sitter language with our rules for it, indexed by the
// numbers that its nodes carry.
type grammar struct {
	pointer   *C.TSLanguage
	kinds     []kindInfo
	fields    []string
	looseEnds bool
	// namesVariables is false where constants are the only variables that are read.
	namesVariables bool
	prepare        func(src []byte) []byte
	classify       func(*reader, *definition)

	// dense is a quicker copy of pointer, which pays once parsedBytes has reached denseFromBytes.
	dense          func() *C.TSLanguage
	parsedBytes    atomic.Int64
	denseFromBytes int64
}

// languageFor returns what to parse a file of this size with.
func (g *grammar) languageFor(size int) *C.TSLanguage {
	if g.parsedBytes.Add(int64(size)) < g.denseFromBytes {
		return g.pointer
	}
	return g.dense()
}

// registration is a grammar that is loaded when it is first used.
type registration struct {
	load func() *grammar
	// except lists extensions of the language that the grammar cannot read.
	except []string
}

// grammars is keyed by the names in package lang. Each lang_*.go adds its own.
var grammars = map[string]registration{}

func register(name string, pointer *C.TSLanguage, describe func() rules, except ...string) {
	load := sync.OnceValue(func() *grammar { return loadGrammar(pointer, describe()) })
	grammars[name] = registration{load: load, except: except}
}

func loadGrammar(pointer *C.TSLanguage, described rules) *grammar {
	// Each byte of source saves about as much time as it takes to fill so many of a dense table.
	const tableBytesPerByte = 16
	g := &grammar{
		dense:          sync.OnceValue(func() *C.TSLanguage { return C.dense_copy(pointer) }),
		denseFromBytes: int64(C.dense_table_bytes(pointer)) / tableBytesPerByte,
		pointer:        pointer,
		kinds:          make([]kindInfo, C.ts_language_symbol_count(pointer)),
		fields:         make([]string, C.ts_language_field_count(pointer)+1),
		looseEnds:      described.looseEnds,
		namesVariables: described.names != nil,
		prepare:        described.prepare,
		classify:       described.classify,
	}
	for id := range g.kinds {
		g.kinds[id].kind = C.GoString(C.ts_language_symbol_name(pointer, C.uint16_t(id)))
	}
	described.apply(g.kinds)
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

func parseTree(ctx context.Context, g *grammar, src []byte, limit time.Duration) (*tree, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	input := src
	if g.prepare != nil {
		input = g.prepare(src)
	}
	cancelled := new(uintptr)
	stop := context.AfterFunc(ctx, func() { atomic.StoreUintptr(cancelled, 1) })
	defer stop()
	language := g.languageFor(len(input))
	flat := C.flat_parse(language, (*C.char)(unsafe.Pointer(unsafe.SliceData(input))), C.uint32_t(len(input)),
		C.uint64_t(limit.Microseconds()), (*C.size_t)(unsafe.Pointer(cancelled)), MaxDepth)
	if flat.status == C.FLAT_OK {
		nodes := unsafe.Slice((*rawNode)(unsafe.Pointer(flat.nodes)), flat.count)
		return &tree{grammar: g, src: src, nodes: nodes, hasErrors: bool(flat.has_errors)}, nil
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
