package graph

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
	changes    numbering[*Change]
	signatures numbering[identity.Signature]

	memory struct {
		commits slab.Slab[Commit]
		parents slab.Slab[*Commit]
		changes slab.Slab[Change]
		sources slab.Slab[Source]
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
	for i := range codec.ListIn(c.Codec, &commit.Parents, &c.memory.parents) {
		c.commits.refer(c.Codec, &commit.Parents[i])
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
	for i := range codec.ListIn(c.Codec, &commit.Changes, &c.memory.changes) {
		c.change(&commit.Changes[i], len(commit.Parents))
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
	CodeSignature(c.Codec, s)
	c.signatures.add(c.Codec, *s)
}

func (c *graphCoder) change(file *Change, parents int) {
	codec.Index(c.Codec, &file.Path, 0, len(c.paths))
	c.String(&file.Excluded)
	c.Flag(&file.Rendered)
	codec.Number(c.Codec, &file.Numstat.Lines)
	if codec.Present(c.Codec, &file.Numstat.Unreadable) {
		c.String(file.Numstat.Unreadable)
	}
	for i := range codec.ListIn(c.Codec, &file.Sources, &c.memory.sources) {
		codec.Index(c.Codec, &file.Sources[i].parent, 0, parents)
		codec.Index(c.Codec, &file.Sources[i].Path, file.Path, len(c.paths))
	}
	c.Flag(&file.Identical)
	if file.Identical {
		c.changes.refer(c.Codec, &file.sameAs)
		file.Blob = file.Original().Blob
		return
	}
	c.String(&file.Blob)
	codec.Number(c.Codec, &file.Length)
	codec.Number(c.Codec, &file.AddedLines)
	codec.Number(c.Codec, &file.WrittenCode)
	codec.Number(c.Codec, &file.Respaced)
	if codec.Present(c.Codec, &file.Birth) {
		codec.Number(c.Codec, &file.Birth.Clues.Marks)
		c.String(&file.Birth.Clues.Notice)
		codec.Number(c.Codec, &file.Birth.Fingerprint)
	}
	c.changes.add(c.Codec, file)
}

func codeMissing(c *codec.Codec, commit *Commit, paths int) {
	for i := range codec.List(c, &commit.missing) {
		codec.Index(c, &commit.missing[i].path, 0, paths)
		c.String(&commit.missing[i].blob)
	}
}

// CodeSignature reads or writes one.
func CodeSignature(c *codec.Codec, s *identity.Signature) {
	c.String(&s.Name)
	c.String(&s.Email)
}
