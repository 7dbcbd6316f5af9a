package history

import (
	"encoding/binary"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
)

// codec writes or reads a graph with one description of the format, so that
// the two cannot drift apart. Decoding is most of a cached run's time, so it
// uses no reflection.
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
	for i := range list(c, &commit.Mentions) {
		number(c, &commit.Mentions[i].Kind)
		c.string(&commit.Mentions[i].Who)
		c.string(&commit.Mentions[i].Quote)
	}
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
	c.flag(&file.identical)
	for i := range list(c, &file.sources) {
		c.source(&file.sources[i])
	}
	c.result(&file.diff)
	number(c, &file.numstat.lines)
	c.string(&file.numstat.unreadable)
	number(c, &file.marks)
	c.string(&file.notice)
}

func (c *codec) source(from *source) {
	number(c, &from.parent)
	number(c, &from.path)
	number(c, &from.length)
	for i := range list(c, &from.edits) {
		edit := &from.edits[i]
		number(c, &edit.OldStart)
		number(c, &edit.OldLines)
		number(c, &edit.NewStart)
		number(c, &edit.NewLines)
	}
}

func (c *codec) result(result *linediff.Result) {
	number(c, &result.Length)
	number(c, &result.Respaced)
	for i := range list(c, &result.Added) {
		c.line(&result.Added[i])
	}
	for i := range list(c, &result.Reformatted) {
		c.mapping(&result.Reformatted[i])
	}
	for i := range list(c, &result.Similar) {
		c.mapping(&result.Similar[i])
	}
	for i := range list(c, &result.Renames) {
		rename := &result.Renames[i]
		c.mapping(&rename.LineMapping)
		number(c, &rename.Names)
		number(c, &rename.Points)
		c.flag(&rename.IsIdentifier)
	}
	for i := range list(c, &result.Replacements) {
		c.mapping(&result.Replacements[i].LineMapping)
		number(c, &result.Replacements[i].Hash)
	}
	for i := range list(c, &result.Fixes) {
		fix := &result.Fixes[i]
		c.mapping(&fix.LineMapping)
		number(c, &fix.Kind)
		number(c, &fix.Word)
		number(c, &fix.Before)
		number(c, &fix.After)
	}
	for i := range list(c, &result.Reclassified) {
		number(c, &result.Reclassified[i].At)
		number(c, &result.Reclassified[i].Class)
	}
}

func (c *codec) mapping(mapping *linediff.LineMapping) {
	number(c, &mapping.Old)
	number(c, &mapping.New)
}

// line has a fixed size, which is quicker to read: most of a graph is lines.
func (c *codec) line(line *linediff.Line) {
	const size = 15
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint64(c.data, line.Key)
		c.data = binary.LittleEndian.AppendUint16(c.data, line.Size)
		c.data = append(c.data, byte(line.Class), line.Weight, byte(line.Kind))
		c.data = binary.LittleEndian.AppendUint16(c.data, line.Words)
	case c.at+size > len(c.data):
		c.failed = true
	default:
		b := c.data[c.at : c.at+size]
		*line = linediff.Line{
			Key:    binary.LittleEndian.Uint64(b),
			Size:   binary.LittleEndian.Uint16(b[8:]),
			Class:  Class(b[10]),
			Weight: b[11],
			Kind:   linediff.Kind(b[12]),
			Words:  binary.LittleEndian.Uint16(b[13:]),
		}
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
	*n = T(value)
	c.at += size
}

// length reads or writes a count, which cannot exceed the bytes that remain.
func (c *codec) length(n int) int {
	number(c, &n)
	if c.reading && (c.failed || n < 0 || n > len(c.data)-c.at) {
		c.failed = true
		return 0
	}
	return n
}

// list reads or writes the length of a slice, and returns it. The caller goes on with the items.
func list[T any](c *codec, items *[]T) int {
	n := c.length(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	return n
}

func (c *codec) string(s *string) {
	n := c.length(len(*s))
	if c.reading {
		*s = c.text[c.at : c.at+n]
		c.at += n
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
