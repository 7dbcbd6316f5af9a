// Package asset reads JSON and YAML into values that remember their lines, and
// picks named assets out of them.
package asset

import (
	"encoding/binary"
	"iter"
	"strconv"
	"strings"
	"unsafe"
)

// Kind is the type of a Value.
type Kind byte

// The kinds of value. Absent is the kind of the zero Value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Map
	// writtenNumber is a YAML number such as 1.10, whose last zero may matter.
	writtenNumber
)

// containerHeader is the size of a list's or map's kind, length and count.
const containerHeader = 9

// Value is an immutable JSON value with its line. The zero Value is absent,
// and every method accepts it.
//
// A whole document is one string, of which each Value is a slice: a large
// catalog gives the garbage collector nothing to scan, and crosses a pipe as it
// is. A scalar is its kind, length and text. A container is its kind, length
// and count, then for each entry its line, its key (in a map) and its value.
// Lines are relative to the container's, so an asset that only slid down its
// file keeps its bytes.
type Value struct {
	data string
	line int
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch {
	case v.data == "":
		return Absent
	case Kind(v.data[0]) == writtenNumber:
		return Number
	}
	return Kind(v.data[0])
}

// Exists reports whether the value is present, if only as null.
func (v Value) Exists() bool { return v.data != "" }

// IsZero reports whether the value is absent.
func (v Value) IsZero() bool { return v.data == "" }

// IsScalar reports whether the value is a string, number or boolean.
func (v Value) IsScalar() bool {
	kind := v.Kind()
	return kind == String || kind == Number || kind == Bool
}

// Line is where the value starts; for a field, the line of its key.
func (v Value) Line() int { return v.line }

// Len counts the items of a list or the fields of a map.
func (v Value) Len() int {
	if kind := v.Kind(); kind != List && kind != Map {
		return 0
	}
	return readUint32(v.data[5:])
}

// Text returns a scalar as it was written, and anything else as JSON on one
// line with sorted keys. An absent value gives "".
func (v Value) Text() string {
	switch v.Kind() {
	case Absent:
		return ""
	case List, Map:
		return string(v.appendJSON(nil, true))
	}
	size, n := readUvarint(v.data[1:])
	return v.data[1+n : 1+n+size]
}

// Fields visits a map's fields in the order of the file.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Map {
			return
		}
		for rest := v.data[containerHeader:]; rest != ""; {
			var key string
			var field Value
			key, field, rest = v.entry(rest)
			if !yield(key, field) {
				return
			}
		}
	}
}

// Items visits a list's items.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != List {
			return
		}
		for i, rest := 0, v.data[containerHeader:]; rest != ""; i++ {
			var item Value
			_, item, rest = v.entry(rest)
			if !yield(i, item) {
				return
			}
		}
	}
}

// Get returns a map's field, which may be absent.
func (v Value) Get(key string) Value {
	for name, field := range v.Fields() {
		if name == key {
			return field
		}
	}
	return Value{}
}

// Index returns a list's item, which may be absent.
func (v Value) Index(index int) Value {
	for i, item := range v.Items() {
		if i == index {
			return item
		}
	}
	return Value{}
}

// Lookup follows a path such as "type.members[2].id". Keys may hold dots.
func (v Value) Lookup(path string) Value {
	found, rest := v.descend(path)
	if rest != "" {
		return Value{}
	}
	return found
}

// LineOf is the line of the field at path or, where that is absent, of the
// nearest thing that would hold it.
func (v Value) LineOf(path string) int {
	found, _ := v.descend(path)
	return found.line
}

// descend follows path as far as it leads, and returns what is left of it.
func (v Value) descend(path string) (Value, string) {
	for path != "" {
		next, rest := v.step(path)
		if !next.Exists() {
			break
		}
		v = next
		path = strings.TrimPrefix(rest, ".")
	}
	return v, path
}

func (v Value) step(path string) (next Value, rest string) {
	if v.Kind() == List {
		digits, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		index, err := strconv.Atoi(digits)
		if err != nil {
			return Value{}, path
		}
		return v.Index(index), rest
	}
	rest = path
	for key, field := range v.Fields() {
		after, found := strings.CutPrefix(path, key)
		if found && after == "" {
			return field, ""
		}
		if found && len(after) < len(rest) && (after[0] == '.' || after[0] == '[') {
			next, rest = field, after
		}
	}
	return next, rest
}

// Strings returns the text of a list's scalars, or of a lone scalar.
func (v Value) Strings() []string {
	if v.IsScalar() {
		return []string{v.Text()}
	}
	var texts []string
	for _, item := range v.Items() {
		if item.IsScalar() {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

// EntryName is a list entry's text, or its name if it is an object.
func (v Value) EntryName() string {
	if name := v.Get("name"); name.IsScalar() {
		return name.Text()
	}
	return v.Text()
}

// Encoded returns the value in the form that Decode reads, at no cost. The
// form is private to one build of the program and must not be stored.
func (v Value) Encoded() string { return v.data }

// MayHold returns a quick test that is true of a value with this text as a key or scalar, at any depth.
func MayHold(text string) func(Value) bool {
	// With its length before it, the text starts with a rare byte, which a search skips to.
	var b builder
	b.text(text)
	encoded := string(b.data)
	return func(v Value) bool { return strings.Contains(v.data, encoded) }
}

// Decode restores a value from Encoded. Its lines count from zero.
func Decode(encoded string) Value { return Value{data: encoded} }

// Address tells apart the values of one document, even equal ones.
func (v Value) Address() *byte { return unsafe.StringData(v.data) }

// entry reads the first of a container's remaining entries.
func (v Value) entry(data string) (key string, value Value, rest string) {
	zigzag, n := readUvarint(data)
	data = data[n:]
	if Kind(v.data[0]) == Map {
		size, n := readUvarint(data)
		key = data[n : n+size]
		data = data[n+size:]
	}
	var size int
	if kind := Kind(data[0]); kind == List || kind == Map {
		size = containerHeader + readUint32(data[1:])
	} else {
		size, n = readUvarint(data[1:])
		size += 1 + n
	}
	linesDown := zigzag>>1 ^ -(zigzag & 1)
	return key, Value{data: data[:size], line: v.line + linesDown}, data[size:]
}

func readUvarint(data string) (value, size int) {
	for shift := 0; ; shift += 7 {
		b := data[size]
		size++
		value |= int(b&0x7f) << shift
		if b < 0x80 {
			return value, size
		}
	}
}

func readUint32(data string) int {
	return int(binary.LittleEndian.Uint32([]byte(data[:4])))
}
