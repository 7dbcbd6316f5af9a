package history

import (
	"encoding/binary"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
)

// This file describes how a graph is stored.

func codeGraph(c *codec.Codec, g *graph) {
	for i := range codec.List(c, &g.paths) {
		c.String(&g.paths[i])
	}
	for i := range codec.List(c, &g.commits) {
		if c.Reading() {
			g.commits[i] = &Commit{}
		}
		codeCommit(c, g.commits[i])
	}
}

func codeCommit(c *codec.Codec, commit *Commit) {
	c.String(&commit.ID)
	for i := range codec.List(c, &commit.parentIDs) {
		c.String(&commit.parentIDs[i])
	}
	codeSignature(c, &commit.Author)
	codeSignatures(c, &commit.CoAuthors)
	codec.Number(c, &commit.Authored)
	codec.Number(c, &commit.Committed)
	codec.Number(c, &commit.authorZone)
	codec.Number(c, &commit.committerZone)
	c.String(&commit.Subject)
	for i := range codec.List(c, &commit.Mentions) {
		codec.Number(c, &commit.Mentions[i].Kind)
		c.String(&commit.Mentions[i].Who)
		c.String(&commit.Mentions[i].Quote)
	}
	for i := range codec.List(c, &commit.changes) {
		codeChange(c, &commit.changes[i])
	}
	codeMissing(c, commit)
}

func codeMissing(c *codec.Codec, commit *Commit) {
	for i := range codec.List(c, &commit.missing) {
		codec.Number(c, &commit.missing[i].path)
		c.String(&commit.missing[i].blob)
	}
}

func codeSignatures(c *codec.Codec, signatures *[]identity.Signature) {
	for i := range codec.List(c, signatures) {
		codeSignature(c, &(*signatures)[i])
	}
}

func codeSignature(c *codec.Codec, s *identity.Signature) {
	c.String(&s.Name)
	c.String(&s.Email)
}

func codeChange(c *codec.Codec, file *change) {
	codec.Number(c, &file.path)
	c.String(&file.blob)
	c.String(&file.excluded)
	c.Flag(&file.identical)
	for i := range codec.List(c, &file.sources) {
		codeSource(c, &file.sources[i])
	}
	compared := file.diff != noDiff
	c.Flag(&compared)
	if c.Reading() {
		file.diff = noDiff
		if compared {
			file.diff = &linediff.Result{}
		}
	}
	if compared {
		codeResult(c, file.diff)
	}
	codec.Number(c, &file.numstat.lines)
	c.String(&file.numstat.unreadable)
	codec.Number(c, &file.marks)
	c.String(&file.notice)
}

func codeSource(c *codec.Codec, from *source) {
	codec.Number(c, &from.parent)
	codec.Number(c, &from.path)
	codec.Number(c, &from.length)
	for i := range codec.List(c, &from.edits) {
		edit := &from.edits[i]
		codec.Number(c, &edit.OldStart)
		codec.Number(c, &edit.OldLines)
		codec.Number(c, &edit.NewStart)
		codec.Number(c, &edit.NewLines)
	}
}

func codeResult(c *codec.Codec, result *linediff.Result) {
	codec.Number(c, &result.Length)
	codec.Number(c, &result.Respaced)
	codeAdded(c, &result.Added)
	for i := range codec.List(c, &result.Reformatted) {
		codeMapping(c, &result.Reformatted[i])
	}
	for i := range codec.List(c, &result.Similar) {
		codeMapping(c, &result.Similar[i])
	}
	for i := range codec.List(c, &result.Renames) {
		rename := &result.Renames[i]
		codeMapping(c, &rename.LineMapping)
		codec.Number(c, &rename.Names)
		codec.Number(c, &rename.Points)
		c.Flag(&rename.IsIdentifier)
	}
	for i := range codec.List(c, &result.Replacements) {
		codeMapping(c, &result.Replacements[i].LineMapping)
		codec.Number(c, &result.Replacements[i].Hash)
	}
	for i := range codec.List(c, &result.Fixes) {
		fix := &result.Fixes[i]
		codeMapping(c, &fix.LineMapping)
		codec.Number(c, &fix.Kind)
		codec.Number(c, &fix.Word)
		codec.Number(c, &fix.Before)
		codec.Number(c, &fix.After)
	}
	for i := range codec.List(c, &result.Reclassified) {
		codec.Number(c, &result.Reclassified[i].At)
		codec.Number(c, &result.Reclassified[i].Class)
	}
}

func codeMapping(c *codec.Codec, mapping *linediff.LineMapping) {
	codec.Number(c, &mapping.Old)
	codec.Number(c, &mapping.New)
}

// lineBytes is the size of a stored line. A fixed one is quicker to read, and most of a graph is lines.
const lineBytes = 15

func codeAdded(c *codec.Codec, lines *[]linediff.Line) {
	for i := range codec.List(c, lines) {
		line, b := &(*lines)[i], c.Fixed(lineBytes)
		if c.Reading() {
			line.Key, line.Size = binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint16(b[8:])
			line.Class, line.Weight, line.Kind = Class(b[10]), b[11], linediff.Kind(b[12])
			line.Words = binary.LittleEndian.Uint16(b[13:])
			continue
		}
		binary.LittleEndian.PutUint64(b, line.Key)
		binary.LittleEndian.PutUint16(b[8:], line.Size)
		b[10], b[11], b[12] = byte(line.Class), line.Weight, byte(line.Kind)
		binary.LittleEndian.PutUint16(b[13:], line.Words)
	}
}
