package history

import (
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"example.com/recount/internal/cache"
)

const cacheKind = "history"

// BuildKey belongs in the key of everything that is cached about a history. It
// differs between builds, because so much can change the result: the format,
// the diff, the grammars, the tables of comments, scaffolding and kinds of file.
var BuildKey = sync.OnceValue(func() string {
	key := "5"
	if build, ok := debug.ReadBuildInfo(); ok {
		key += " " + build.Main.Version
	}
	if program, err := os.Executable(); err == nil {
		if info, err := os.Stat(program); err == nil {
			key += " " + strconv.FormatInt(info.Size(), 10)
		}
	}
	return key
})

// loadGraph returns the commits that an earlier run has read, if any. A shallow
// clone starts afresh, since its commits' parents are not the true ones.
func loadGraph(store *cache.Store, key string, shallow bool) *graph {
	if data, ok := store.Get(cacheKind, key); ok && !shallow {
		if g, ok := decodeGraph(data); ok {
			return g
		}
	}
	return newGraph()
}

func decodeGraph(data []byte) (*graph, bool) {
	stored := &graph{}
	c := &codec{reading: true, data: data, text: string(data)}
	c.graph(stored)
	if c.failed {
		return nil, false
	}
	g := newGraph()
	for _, path := range stored.paths {
		g.intern(path)
	}
	for _, commit := range stored.commits {
		g.add(commit)
	}
	return g, true
}

func (g *graph) encode() []byte {
	c := &codec{}
	c.graph(g)
	return c.data
}
