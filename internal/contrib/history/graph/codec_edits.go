package graph

import (
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/linediff"
)

// codeEdits describes how the edits of a commit are stored. Its changes have their outlines already.
func codeEdits(c *codec.Codec, commit *Commit) {
	for i := range commit.Changes {
		file := &commit.Changes[i]
		if !file.IsBuilt() {
			file.Diff = noDiff
			continue
		}
		for i := range file.Sources {
			codeSource(c, &file.Sources[i])
		}
		if c.Reading() {
			file.Diff = &linediff.Result{Length: file.Length, Respaced: file.Respaced}
		}
		codeResult(c, file.Diff)
	}
}

func codeSource(c *codec.Codec, from *Source) {
	codec.Number(c, &from.Length)
	for i := range codec.List(c, &from.Edits) {
		edit := &from.Edits[i]
		codec.Number(c, &edit.OldStart)
		codec.Number(c, &edit.OldLines)
		codec.Number(c, &edit.NewStart)
		codec.Number(c, &edit.NewLines)
	}
}

func codeResult(c *codec.Codec, result *linediff.Result) {
	for i := range codec.List(c, &result.Added) {
		if stored := (*[linediff.LineBytes]byte)(c.Fixed(linediff.LineBytes)); c.Reading() {
			result.Added[i].Get(stored)
		} else {
			result.Added[i].Put(stored)
		}
	}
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
