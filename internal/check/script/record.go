package script

import (
	"encoding/binary"
	"unsafe"

	"go.starlark.net/starlark"

	"example.com/recount/internal/change"
)

// record is a change with its values encoded. It crosses the pipe without gob, which would take
// longer over a large catalog than the rules do, and its texts stay slices of what was read.
type record struct {
	Name, After, Before, Type, Scope string
	OldName, Kind, Path, OldPath     string
	Line                             int
}

// texts lists the record's texts in the order in which they are sent.
func (r *record) texts() [9]*string {
	return [...]*string{&r.Type, &r.Scope, &r.Kind, &r.Path, &r.OldPath, &r.OldName, &r.Name, &r.Before, &r.After}
}

// comparison is what is known of how a change's two versions differ. Most assets are sent with none.
type comparison struct {
	Fields      []string
	Differences []change.Difference
	Compared    bool
	// fields is Fields as scripts see it.
	fields *starlark.List
}

func (c *comparison) fieldList() *starlark.List {
	if c.fields == nil {
		c.fields = stringList(c.Fields)
		c.fields.Freeze()
	}
	return c.fields
}

func appendRecord(data []byte, c *change.Change) []byte {
	r := record{
		Type: c.Type, Name: c.Name, OldName: c.OldName, Scope: c.Scope, Kind: string(c.Kind),
		Path: c.Path, OldPath: c.OldPath, Before: c.Before.Encoded(), After: c.After.Encoded(),
	}
	data = binary.AppendUvarint(data, uint64(c.Line))
	for _, text := range r.texts() {
		data = append(binary.AppendUvarint(data, uint64(len(*text))), *text...)
	}
	return data
}

// read fills the record from the start of data, which must never change, and returns the rest.
func (r *record) read(data []byte) []byte {
	line, n := binary.Uvarint(data)
	r.Line, data = int(line), data[n:]
	for _, text := range r.texts() {
		size, n := binary.Uvarint(data)
		*text = unsafe.String(unsafe.SliceData(data[n:]), size)
		data = data[n+int(size):]
	}
	return data
}
