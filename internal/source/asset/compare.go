package asset

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two values mean the same, whatever their layout and
// the order of their keys. Numbers are compared exactly, at any size.
func (v Value) Equal(other Value) bool {
	if v.data == other.data {
		return true
	}
	if v.Kind() != other.Kind() || v.Len() != other.Len() {
		return false
	}
	switch v.Kind() {
	case Number:
		if Kind(v.data[0]) == writtenNumber || Kind(other.data[0]) == writtenNumber {
			return v.Text() == other.Text()
		}
		return canonicalNumber(v.Text()) == canonicalNumber(other.Text())
	case List, Map:
		return v.equalEntries(other)
	}
	return false
}

func (v Value) equalEntries(other Value) bool {
	mine, theirs := v.data[containerHeader:], other.data[containerHeader:]
	for mine != "" {
		myKey, myValue, myRest := v.entry(mine)
		theirKey, theirValue, theirRest := other.entry(theirs)
		if myKey != theirKey {
			return slices.EqualFunc(v.sortedRest(mine), other.sortedRest(theirs), func(a, b Field) bool {
				return a.Key == b.Key && a.Value.Equal(b.Value)
			})
		}
		if !myValue.Equal(theirValue) {
			return false
		}
		mine, theirs = myRest, theirRest
	}
	return true
}

func (v Value) sortedRest(rest string) []Field {
	var fields []Field
	for rest != "" {
		var field Field
		field.Key, field.Value, rest = v.entry(rest)
		fields = append(fields, field)
	}
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Key, b.Key) })
	return fields
}

// canonicalNumber writes a JSON number as its significant digits and exponent.
func canonicalNumber(text string) string {
	mantissa, power, _ := strings.Cut(strings.ToLower(text), "e")
	exponent, err := strconv.ParseInt(power, 10, 32)
	if err != nil && power != "" {
		return text
	}
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return "0"
	}
	exponent += int64(len(digits) - len(significant) - len(fraction))
	if negative {
		significant = "-" + significant
	}
	return significant + "e" + strconv.FormatInt(exponent, 10)
}

// Hash is the same for equal values.
func (v Value) Hash() uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	mix := func(h uint64) uint64 { return (h ^ h>>29) * multiplier }
	hash := uint64(v.Kind())
	switch v.Kind() {
	case List:
		for _, item := range v.Items() {
			hash = mix(hash + item.Hash())
		}
	case Map:
		for key, field := range v.Fields() {
			hash += mix(mix(hashText(key)) + field.Hash())
		}
	case Number:
		hash += hashText(canonicalNumber(v.Text()))
	default:
		hash += hashText(v.Text())
	}
	return mix(hash)
}

func hashText(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

// ChangedFields returns the sorted, dotted paths at which two maps differ. A
// list counts as one field.
func ChangedFields(before, after Value) []string {
	var paths []string
	var walk func(prefix string, before, after Value)
	walk = func(prefix string, before, after Value) {
		old := make(map[string]Value, before.Len())
		for key, field := range before.Fields() {
			old[key] = field
		}
		for key, field := range after.Fields() {
			was := old[key]
			switch {
			case was.Kind() == Map && field.Kind() == Map:
				if was.data != field.data {
					walk(prefix+key+".", was, field)
				}
			case !was.Equal(field):
				paths = append(paths, prefix+key)
			}
			delete(old, key)
		}
		for key := range old {
			paths = append(paths, prefix+key)
		}
	}
	walk("", before, after)
	slices.Sort(paths)
	return paths
}

// Leaves visits every scalar with its dotted path, which has no list indexes.
func (v Value) Leaves(visit func(path string, leaf Value)) {
	v.leaves("", visit)
}

func (v Value) leaves(path string, visit func(string, Value)) {
	if v.IsScalar() {
		visit(strings.TrimPrefix(path, "."), v)
	}
	for _, item := range v.Items() {
		item.leaves(path, visit)
	}
	for key, field := range v.Fields() {
		field.leaves(path+"."+key, visit)
	}
}
