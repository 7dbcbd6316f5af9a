package history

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

// entry is a place in the cache. There is one of each kind for a repository and a filter.
type entry struct {
	store              *cache.Store
	kind, key, version string
}

// entryOf returns no store for a shallow clone, since its commits' parents are not the true ones.
func entryOf(repo *git.Repo, ignored revisions, options graphOptions) entry {
	if repo.Shallow {
		return entry{}
	}
	key := cache.Key(repo.GitDir, options.Filter.Key())
	return entry{options.Cache, graphKind, key, cache.Key(BuildKey(), ignored.key(), repo.AttributesKey())}
}

// entry returns the place for something else that follows from the graph.
func (g *graph) entry(kind string) entry {
	place := g.saved
	place.kind = kind
	return place
}

// isUsable is false if nothing is cached.
func (e entry) isUsable() bool {
	return e.store != nil
}

// read reports whether the entry exists, and is all that describe reads.
func (e entry) read(describe func(*codec.Codec)) bool {
	stored := e.store.OpenVersion(e.kind, e.key, e.version)
	if stored == nil {
		return false
	}
	defer stored.Close()
	return codec.Read(stored, stored.Size, describe)
}

// write replaces the entry with what describe writes.
func (e entry) write(describe func(*codec.Codec)) {
	e.store.WriteVersion(e.kind, e.key, e.version, func(w io.Writer) error { return codec.Write(w, describe) })
}
