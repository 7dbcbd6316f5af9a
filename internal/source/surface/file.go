// Package surface is what the readers of surfaces share. A surface is a part of a project
// that others depend on: a route, a migration, a setting or a permission. Each kind has a
// package below this one, with one file for each framework or tool. Nothing is ever run.
package surface

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"example.com/recount/internal/source/syntax"
)

// File is one version of a file. It is safe for concurrent use.
type File struct {
	Path string
	// Content is UTF-8.
	Content []byte

	parse func() (syntax.Node, error)
}

// NewFile returns a file whose syntax tree is built on first use.
func NewFile(ctx context.Context, path string, content []byte) *File {
	parse := sync.OnceValues(func() (syntax.Node, error) { return syntax.ParseTree(ctx, path, content) })
	return &File{Path: path, Content: content, parse: parse}
}

// Syntax returns the root of the file's syntax tree. Parsing is what reading a surface
// costs, so rule a file out by its path and by Contains first.
func (f *File) Syntax() (syntax.Node, error) {
	return f.parse()
}

// Contains reports whether the file holds any of the words.
func (f *File) Contains(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(f.Content, []byte(word)) })
}

// Place is where a surface is declared. It is no part of the surface's definition.
type Place struct {
	File string `json:"-"`
	Line int    `json:"-"`
}

// Where returns the place, so that a type which embeds one is an Item.
func (p Place) Where() Place { return p }

// Item is one route, migration, setting or permission. Its JSON is what rules see.
type Item interface {
	// Name identifies it from one revision to the next.
	Name() string
	Where() Place
}

// Gap is something that could not be read or understood. It is reported, so that nobody
// takes silence for an all-clear.
type Gap struct {
	Place
	Reason string
}
