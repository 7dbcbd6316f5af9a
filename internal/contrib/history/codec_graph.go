package history

import (
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/slab"
	"example.com/recount/internal/contrib/identity"
)

// graphCoder describes how a graph is stored, without its edits. Parents come before their children.
type graphCoder struct {
	*codec.Codec
	paths []string
	// commits, changes and signatures hold those so far, which later ones refer to by number.
	commits    numbering[*Commit]
	changes    numbering[*change]
	signatures numbering[identity.Signature]

	memory struct {
		commits slab.Slab[Commit]
		parents slab.Slab[*Commit]
		changes slab.Slab[change]
		sources slab.Slab[source]
	}
}

// numbering numbers values in their order. Reading needs only the list, and writing only the map.
type numbering[T comparable] struct {
	list    []T
	numbers map[T]int32
}

func (n *numbering[T]) add(c *codec.Codec, value T) {
	switch {
	case c.Reading():
		n.list = append(n.list, value)
	case n.numbers == nil:
		n.numbers = map[T]int32{value: 0}
	default:
		n.numbers[value] = int32(len(n.numbers))
	}
}

// refer reads or writes a value that was added before.
func (n *numbering[T]) refer(c *codec.Codec, value *T) {
	count, number := len(n.list)+len(n.numbers), n.numbers[*value]
	codec.Index(c, &number, int32(count), count)
	if c.Reading() && !c.Failed() {
		*value = n.list[number]
	}
}

func codeGraph(c *codec.Codec, paths *[]string, commits *[]*Commit) {
	for i := range codec.List(c, paths) {
		c.String(&(*paths)[i])
	}
	coder := &graphCoder{Codec: c, paths: *paths}
	for i := range codec.List(c, commits) {
		if c.Reading() {
			(*commits)[i] = coder.memory.commits.New(Commit{})
		}
		coder.commit((*commits)[i])
	}
}

func (c *graphCoder) commit(commit *Commit) {
	c.String(&commit.ID)
	for i := range codec.ListIn(c.Codec, &commit.parents, &c.memory.parents) {
		c.commits.refer(c.Codec, &commit.parents[i])
	}
	c.signature(&commit.Author)
	for i := range codec.List(c.Codec, &commit.CoAuthors) {
		c.signature(&commit.CoAuthors[i])
	}
	codec.Number(c.Codec, &commit.Authored)
	codec.Number(c.Codec, &commit.Committed)
	codec.Number(c.Codec, &commit.authorZone)
	codec.Number(c.Codec, &commit.committerZone)
	c.String(&commit.Subject)
	for i := range codec.List(c.Codec, &commit.Mentions) {
		codec.Number(c.Codec, &commit.Mentions[i].Kind)
		c.String(&commit.Mentions[i].Who)
		c.String(&commit.Mentions[i].Quote)
	}
	for i := range codec.ListIn(c.Codec, &commit.changes, &c.memory.changes) {
		c.change(&commit.changes[i], len(commit.parents))
	}
	codeMissing(c.Codec, commit, len(c.paths))
	c.commits.add(c.Codec, commit)
}

// signature spells each out only once.
func (c *graphCoder) signature(s *identity.Signature) {
	_, isKnown := c.signatures.numbers[*s]
	c.Flag(&isKnown)
	if isKnown {
		c.signatures.refer(c.Codec, s)
		return
	}
	codeSignature(c.Codec, s)
	c.signatures.add(c.Codec, *s)
}

func (c *graphCoder) change(file *change, parents int) {
	codec.Index(c.Codec, &file.path, 0, len(c.paths))
	c.String(&file.excluded)
	c.Flag(&file.rendered)
	codec.Number(c.Codec, &file.numstat.lines)
	if codec.Present(c.Codec, &file.numstat.unreadable) {
		c.String(file.numstat.unreadable)
	}
	for i := range codec.ListIn(c.Codec, &file.sources, &c.memory.sources) {
		codec.Index(c.Codec, &file.sources[i].parent, 0, parents)
		codec.Index(c.Codec, &file.sources[i].path, file.path, len(c.paths))
	}
	c.Flag(&file.identical)
	if file.identical {
		c.changes.refer(c.Codec, &file.sameAs)
		file.blob = file.original().blob
		return
	}
	c.String(&file.blob)
	codec.Number(c.Codec, &file.length)
	codec.Number(c.Codec, &file.addedLines)
	codec.Number(c.Codec, &file.writtenCode)
	codec.Number(c.Codec, &file.respaced)
	if codec.Present(c.Codec, &file.birth) {
		codec.Number(c.Codec, &file.birth.clues.Marks)
		c.String(&file.birth.clues.Notice)
		codec.Number(c.Codec, &file.birth.fingerprint)
	}
	c.changes.add(c.Codec, file)
}

func codeMissing(c *codec.Codec, commit *Commit, paths int) {
	for i := range codec.List(c, &commit.missing) {
		codec.Index(c, &commit.missing[i].path, 0, paths)
		c.String(&commit.missing[i].blob)
	}
}

// codeSignature reads or writes one.
func codeSignature(c *codec.Codec, s *identity.Signature) {
	c.String(&s.Name)
	c.String(&s.Email)
}
