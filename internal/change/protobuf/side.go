package protobuf

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

var scalarTypes = []string{
	"double", "float", "int32", "int64", "uint32", "uint64", "sint32", "sint64",
	"fixed32", "fixed64", "sfixed32", "sfixed64", "bool", "string", "bytes",
}

// side is every definition of one revision.
type side struct {
	all    []*asset.Asset
	typeOf map[*asset.Asset]string
	// byName holds the definitions of each full name. Several files may define one.
	byName map[string][]*asset.Asset
	// users holds the members that name each type.
	users map[string][]use
}

type use struct {
	in     *asset.Asset
	member member
}

// member is a field, an enum's value or a method.
type member struct {
	asset.Value
	name   string
	number int
}

func (m member) text(key string) string { return m.Get(key).Text() }

func membersOf(a *asset.Asset) []member {
	var members []member
	for _, item := range a.Definition.Get(membersKey[kindOf(a)]).Items() {
		members = append(members, member{item, item.Get("name").Text(), intOf(item.Get("number"))})
	}
	return members
}

func kindOf(a *asset.Asset) string { return a.Definition.Get("kind").Text() }

func nameOf(a *asset.Asset) string { return a.Definition.Get("name").Text() }

func intOf(v asset.Value) int {
	number, _ := strconv.Atoi(v.Text())
	return number
}

// parentOf returns the message or package that holds a name, or "".
func parentOf(name string) string {
	return name[:max(0, strings.LastIndexByte(name, '.'))]
}

func readSide(tree change.Tree, types []string) (*side, error) {
	s := &side{byName: map[string][]*asset.Asset{}, typeOf: map[*asset.Asset]string{}}
	for _, assetType := range types {
		assets, err := tree.Assets(assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range assets {
			s.byName[nameOf(a)] = append(s.byName[nameOf(a)], a)
			s.all = append(s.all, a)
			s.typeOf[a] = assetType
		}
	}
	return s, nil
}

// resolve returns the full name of a type as it is written in a definition, from the innermost
// scope outwards. A type from outside the repository keeps the name that it is written with.
func resolve(written string, in *asset.Asset, sides ...*side) string {
	if strings.HasPrefix(written, ".") || slices.Contains(scalarTypes, written) {
		return strings.TrimPrefix(written, ".")
	}
	for _, s := range sides {
		for scope := nameOf(in); ; scope = parentOf(scope) {
			name := strings.TrimPrefix(scope+"."+written, ".")
			if len(s.byName[name]) > 0 {
				return name
			}
			if scope == "" {
				break
			}
		}
	}
	return written
}

// indexUsers records which members name each type. A name that this side lacks is looked up in
// the other, which finds the uses of a removed type.
func (s *side) indexUsers(other *side) {
	s.users = map[string][]use{}
	for _, a := range s.all {
		for _, m := range membersOf(a) {
			for _, key := range []string{"type", "request", "response"} {
				if written := m.text(key); written != "" {
					name := resolve(written, a, s, other)
					s.users[name] = append(s.users[name], use{a, m})
				}
			}
		}
	}
}

// reservations are the ranges of numbers that a definition reserves.
type reservations [][2]int

func reservationsOf(a *asset.Asset) reservations {
	var ranges reservations
	for _, item := range a.Definition.Get("reserved").Items() {
		ranges = append(ranges, [2]int{intOf(item.Index(0)), intOf(item.Index(1))})
	}
	return ranges
}

func (r reservations) hold(number int) bool {
	return slices.ContainsFunc(r, func(span [2]int) bool { return span[0] <= number && number <= span[1] })
}
