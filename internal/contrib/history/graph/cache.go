package graph

import (
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/git"
)

// The kinds of entry in the cache.
const (
	graphKind = "history"
	editsKind = "edits"
)

// BuildKey belongs in the key of everything that is cached about a history. It
// differs between builds, because so much can change the result: the format,
// the diff, the grammars, the tables of comments, scaffolding and kinds of file.
var BuildKey = sync.OnceValue(func() string {
	key := "7"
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

// Entry is a place in the cache. There is one of each kind for a repository and a filter.
type Entry struct {
	store              *cache.Store
	kind, key, version string
}

// entryOf returns no store for a shallow clone, since its commits' parents are not the true ones.
func entryOf(repo *git.Repo, ignored revisions, options Options) Entry {
	if repo.Shallow {
		return Entry{}
	}
	key := cache.Key(repo.GitDir, options.Filter.Key())
	return Entry{options.Cache, graphKind, key, cache.Key(BuildKey(), ignored.key(), repo.AttributesKey())}
}

// Entry returns the place for something else that follows from the graph.
func (g *Graph) Entry(kind string) Entry {
	place := g.saved
	place.kind = kind
	return place
}

// IsUsable is false if nothing is cached.
func (e Entry) IsUsable() bool {
	return e.store != nil
}

// Read reports whether the entry exists, and is all that describe reads.
func (e Entry) Read(describe func(*codec.Codec)) bool {
	stored := e.store.OpenVersion(e.kind, e.key, e.version)
	if stored == nil {
		return false
	}
	defer stored.Close()
	return codec.Read(stored, int(stored.Size()), describe)
}

// Write replaces the entry with what describe writes, and reports whether it could.
func (e Entry) Write(describe func(*codec.Codec)) bool {
	return e.store.WriteVersion(e.kind, e.key, e.version, func(w io.Writer) error { return codec.Write(w, describe) })
}
