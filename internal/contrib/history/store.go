package history

import (
	"encoding/binary"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/diff"
)

const storeKind = "history"

// BuildKey belongs in the key of everything that is cached about a history. It
// differs between builds, because so much can change the result: the format,
// the diff, the grammars, the tables of comments, scaffolding and kinds of file.
var BuildKey = sync.OnceValue(func() string {
	release := "3"
	if build, ok := debug.ReadBuildInfo(); ok {
		release += " " + build.Main.Version
	}
	if program, err := os.Executable(); err == nil {
		if info, err := os.Stat(program); err == nil {
			release += " " + strconv.FormatInt(info.Size(), 10)
		}
	}
	return release
})

// loadGraph returns the commits that an earlier run has read, if any. A shallow
// clone starts afresh, since its commits' parents are not the true ones.
func loadGraph(store *cache.Store, key string, shallow bool) *graph {
	if data, ok := store.Get(storeKind, key); ok && !shallow {
		if g, ok := decodeGraph(data); ok {
			return g
		}
	}
	return newGraph()
}

func decodeGraph(data []byte) (*graph, bool) {
	stored, g := &graph{}, newGraph()
	c := &codec{reading: true, data: data, text: string(data)}
	if c.graph(stored); c.failed {
		return nil, false
	}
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

// codec writes or reads a graph with one description of the format, so that
// the two cannot drift apart. A rerun is mostly this, hence no reflection.
type codec struct {
	reading, failed bool
	data            []byte
	// text is data as a string, which the strings that are read share.
	text string
	at   int
}

func (c *codec) graph(g *graph) {
	for i := range list(c, &g.paths) {
		c.string(&g.paths[i])
	}
	for i := range list(c, &g.commits) {
		if c.reading {
			g.commits[i] = &Commit{}
		}
		c.commit(g.commits[i])
	}
}

func (c *codec) commit(commit *Commit) {
	c.string(&commit.ID)
	for i := range list(c, &commit.parentIDs) {
		c.string(&commit.parentIDs[i])
	}
	c.signature(&commit.Author)
	for i := range list(c, &commit.CoAuthors) {
		c.signature(&commit.CoAuthors[i])
	}
	number(c, &commit.Authored)
	number(c, &commit.Committed)
	number(c, &commit.authorZone)
	number(c, &commit.committerZone)
	c.string(&commit.Subject)
	for i := range list(c, &commit.changes) {
		c.change(&commit.changes[i])
	}
}

func (c *codec) signature(s *identity.Signature) {
	c.string(&s.Name)
	c.string(&s.Email)
}

func (c *codec) change(file *change) {
	number(c, &file.path)
	c.string(&file.blob)
	c.string(&file.excluded)
	c.flag(&file.whole)
	number(c, &file.length)
	number(c, &file.respaced)
	for i := range list(c, &file.sources) {
		from := &file.sources[i]
		number(c, &from.parent)
		number(c, &from.path)
		number(c, &from.length)
		for j := range list(c, &from.edits) {
			c.edit(&from.edits[j])
		}
	}
	for i := range list(c, &file.fresh) {
		c.freshLine(&file.fresh[i])
	}
	for i := range list(c, &file.heirs) {
		c.heir(&file.heirs[i])
	}
	for i := range list(c, &file.guesses) {
		c.heir(&file.guesses[i])
	}
	for i := range list(c, &file.swaps) {
		c.heir(&file.swaps[i].heir)
		number(c, &file.swaps[i].names)
		number(c, &file.swaps[i].points)
		c.flag(&file.swaps[i].inCode)
	}
	for i := range list(c, &file.reclassed) {
		number(c, &file.reclassed[i].at)
		number(c, &file.reclassed[i].class)
	}
}

func (c *codec) heir(pair *heir) {
	number(c, &pair.before)
	number(c, &pair.after)
}

func (c *codec) edit(edit *diff.Edit) {
	number(c, &edit.OldStart)
	number(c, &edit.OldLines)
	number(c, &edit.NewStart)
	number(c, &edit.NewLines)
}

func (c *codec) freshLine(line *freshLine) {
	const size = 13
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint64(c.data, line.key), line.size)
		c.data = append(c.data, byte(line.class), line.weight, byte(line.fate))
	case c.at+size > len(c.data):
		c.failed = true
	default:
		b := c.data[c.at : c.at+size]
		*line = freshLine{binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint16(b[8:]), Class(b[10]), b[11], Fate(b[12])}
		c.at += size
	}
}

func number[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32](c *codec, n *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data[c.at:])
	if size <= 0 {
		c.failed = true
		return
	}
	*n, c.at = T(value), c.at+size
}

// length reads or writes a count, which cannot exceed the bytes that remain.
func (c *codec) length(n int) int {
	if number(c, &n); c.reading && (c.failed || n < 0 || n > len(c.data)-c.at) {
		c.failed = true
		return 0
	}
	return n
}

func list[T any](c *codec, items *[]T) int {
	n := c.length(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	return n
}

func (c *codec) string(s *string) {
	if n := c.length(len(*s)); c.reading {
		*s, c.at = c.text[c.at:c.at+n], c.at+n
	} else {
		c.data = append(c.data, *s...)
	}
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n)
	*b = n == 1
}
