package asset

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// builder writes the encoding that Value describes.
type builder struct {
	data []byte
}

func (b *builder) scalar(kind Kind, text string) {
	b.data = append(b.data, byte(kind))
	b.text(text)
}

func (b *builder) text(text string) {
	b.data = append(binary.AppendUvarint(b.data, uint64(len(text))), text...)
}

// open starts a container, and returns the offset that close needs.
func (b *builder) open(kind Kind) int {
	start := len(b.data)
	b.data = append(b.data, byte(kind), 0, 0, 0, 0, 0, 0, 0, 0)
	return start
}

// item starts an entry this many lines below its container.
func (b *builder) item(linesDown int) {
	b.data = binary.AppendVarint(b.data, int64(linesDown))
}

func (b *builder) field(linesDown int, key string) {
	b.item(linesDown)
	b.text(key)
}

func (b *builder) close(start, count int) {
	binary.LittleEndian.PutUint32(b.data[start+1:], uint32(len(b.data)-start-containerHeader))
	binary.LittleEndian.PutUint32(b.data[start+5:], uint32(count))
}

// view reads what was written from start on, without a copy. It is good only
// while those bytes stay as they are.
func (b *builder) view(start, line int) Value {
	return Value{data: unsafe.String(&b.data[start], len(b.data)-start), line: line}
}

// Field is one field of a map.
type Field struct {
	Key   string
	Value Value
}

// NewString makes a string value.
func NewString(text string) Value {
	return newScalar(String, text)
}

// NewInt makes a number.
func NewInt(n int) Value {
	return newScalar(Number, strconv.Itoa(n))
}

// NewBool makes a boolean.
func NewBool(truth bool) Value {
	return newScalar(Bool, strconv.FormatBool(truth))
}

func newScalar(kind Kind, text string) Value {
	var b builder
	b.scalar(kind, text)
	return b.view(0, 0)
}

// NewList makes a list of the items that exist.
func NewList(items ...Value) Value {
	var b builder
	start := b.open(List)
	count := 0
	for _, item := range items {
		if item.Exists() {
			b.item(item.line)
			b.data = append(b.data, item.data...)
			count++
		}
	}
	b.close(start, count)
	return b.view(0, 0)
}

// NewMap makes a map of the fields that exist. Their keys must differ.
func NewMap(fields ...Field) Value {
	return mapAt(0, fields)
}

// NewMapAt is NewMap for a parser of another syntax. Fields with no line share the map's.
func NewMapAt(line int, fields ...Field) Value {
	return mapAt(line, fields)
}

// At returns the value as if it started at the line. What it holds moves with it.
func (v Value) At(line int) Value {
	v.line = line
	return v
}

// mapAt is NewMap for a map at a line, which fields with no line share.
func mapAt(line int, fields []Field) Value {
	var b builder
	start := b.open(Map)
	count := 0
	for _, field := range fields {
		if !field.Value.Exists() {
			continue
		}
		if field.Value.line == 0 {
			field.Value.line = line
		}
		b.field(field.Value.line-line, field.Key)
		b.data = append(b.data, field.Value.data...)
		count++
	}
	b.close(start, count)
	return b.view(0, line)
}

// Of converts decoded JSON, ints, []string and Values.
// Anything else becomes its printed form.
func Of(value any) Value {
	switch value := value.(type) {
	case nil:
		return newScalar(Null, "null")
	case Value:
		return value
	case bool:
		return NewBool(value)
	case int:
		return NewInt(value)
	case float64:
		return plainScalar(strconv.FormatFloat(value, 'f', -1, 64))
	case []string:
		return listOf(value)
	case []any:
		return listOf(value)
	case map[string]any:
		var fields []Field
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, Field{key, Of(value[key])})
		}
		return NewMap(fields...)
	}
	return NewString(fmt.Sprint(value))
}

func listOf[T any](values []T) Value {
	items := make([]Value, len(values))
	for i, value := range values {
		items[i] = Of(value)
	}
	return NewList(items...)
}

func (v Value) fieldList() []Field {
	fields := make([]Field, 0, v.Len())
	for key, field := range v.Fields() {
		fields = append(fields, Field{key, field})
	}
	return fields
}

// SortedFields returns a map's fields in the order of their keys.
func (v Value) SortedFields() []Field {
	fields := v.fieldList()
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Key, b.Key) })
	return fields
}

// With returns a map with one field set, or removed if value is absent.
// Anything but a map counts as an empty one.
func (v Value) With(key string, value Value) Value {
	fields := v.fieldList()
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Key == key }); i >= 0 {
		fields[i].Value = value
	} else {
		fields = append(fields, Field{key, value})
	}
	return mapAt(v.line, fields)
}

// Without returns the value with no field at this dotted path.
func (v Value) Without(path string) Value {
	next, rest := v.step(path)
	if v.Kind() != Map || !next.Exists() {
		return v
	}
	key := path[:len(path)-len(rest)]
	if rest == "" {
		return v.With(key, Value{})
	}
	return v.With(key, next.Without(strings.TrimPrefix(rest, ".")))
}
