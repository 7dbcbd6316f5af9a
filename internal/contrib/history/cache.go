package history

import (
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
	graphKind      = "history"
	checkpointKind = "replay"
)

// BuildKey belongs in the key of everything that is cached about a history. It
// differs between builds, because so much can change the result: the format,
// the diff, the grammars, the tables of comments, scaffolding and kinds of file.
var BuildKey = sync.OnceValue(func() string {
	key := "6"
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
func entryOf(kind string, repo *git.Repo, ignored revisions, options Options) entry {
	if repo.Shallow {
		return entry{}
	}
	key := cache.Key(repo.GitDir, options.Filter.Key())
	return entry{options.Cache, kind, key, cache.Key(BuildKey(), ignored.key(), repo.AttributesKey())}
}

// get returns nil for a miss.
func (e entry) get() []byte {
	data, _ := e.store.GetVersion(e.kind, e.key, e.version)
	return data
}

func (e entry) put(data []byte) {
	e.store.PutVersion(e.kind, e.key, e.version, data)
}

// loadGraph returns the commits that an earlier run has read, unless content that it lacked has been fetched since.
func loadGraph(repo *git.Repo, saved entry) *graph {
	if g, ok := decodeGraph(saved.get()); ok && g.stillLacksAll(repo) {
		return g
	}
	return newGraph()
}

// isWorthSaving reports whether reading the new commits again would soon cost more than writing out the whole graph.
func (g *graph) isWorthSaving() bool {
	const readingCostsMore = 400
	unread, all := 0, 0
	for _, commit := range g.commits {
		size := commit.storedSize()
		all += size
		if commit.unread {
			unread += size
		}
	}
	return unread*readingCostsMore > all
}

// storedSize estimates the bytes that a commit takes in the cache.
func (c *Commit) storedSize() int {
	const commitBytes, changeBytes = 250, 100
	size := commitBytes
	for i := range c.changes {
		size += changeBytes + lineBytes*len(c.changes[i].diff.Added)
	}
	return size
}

func decodeGraph(data []byte) (*graph, bool) {
	stored := &graph{}
	c := codec.Reader(data)
	codeGraph(c, stored)
	if !c.Done() {
		return nil, false
	}
	g := &graph{byID: make(map[string]*Commit, len(stored.commits)), pathIDs: make(map[string]pathID, len(stored.paths))}
	for _, path := range stored.paths {
		g.intern(path)
	}
	for _, commit := range stored.commits {
		g.add(commit)
	}
	return g, true
}

func (g *graph) encode() []byte {
	size := 0
	for _, commit := range g.commits {
		size += commit.storedSize()
	}
	c := codec.Writer()
	c.Grow(size)
	codeGraph(c, g)
	return c.Bytes()
}
