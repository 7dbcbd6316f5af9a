package schema

import (
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/source/asset"
)

// bound is a keyword that limits a number, or the size of a value.
type bound struct {
	keyword, exclusiveKeyword string
	typeName                  string
	// direction is 1 for a least value and -1 for a greatest.
	direction int
}

var bounds = []bound{
	{"minimum", "exclusiveMinimum", "number", 1},
	{"maximum", "exclusiveMaximum", "number", -1},
	{"minLength", "", "string", 1},
	{"maxLength", "", "string", -1},
	{"minItems", "", "array", 1},
	{"maxItems", "", "array", -1},
	{"minProperties", "", "object", 1},
	{"maxProperties", "", "object", -1},
}

func boundNamed(keyword string) (bound, bool) {
	i := slices.IndexFunc(bounds, func(b bound) bool { return b.keyword == keyword })
	if i < 0 {
		return bound{}, false
	}
	return bounds[i], true
}

// numberOf reads a number exactly, unless it is too long to be meant.
func numberOf(v asset.Value) (*big.Rat, bool) {
	_, exponent, _ := strings.Cut(strings.ToLower(v.Text()), "e")
	if v.Kind() != asset.Number || len(v.Text()) > 400 || len(exponent) > 4 {
		return nil, false
	}
	return new(big.Rat).SetString(v.Text())
}

// limit is the value of a bound. Its number is nil where there is none.
type limit struct {
	number    *big.Rat
	exclusive bool
	written   part
}

func (l limit) String() string {
	if l.exclusive {
		return l.written.Text() + " (exclusive)"
	}
	return l.written.Text()
}

// isTighter reports whether l rules out something that other allows.
func (b bound) isTighter(l, other limit) bool {
	if l.number == nil || other.number == nil {
		isNoLimit := l.number == nil || b.typeName != "number" && b.direction > 0 && l.number.Sign() <= 0
		return !isNoLimit
	}
	order := l.number.Cmp(other.number) * b.direction
	return order > 0 || order == 0 && l.exclusive && !other.exclusive
}

// of returns the tightest limit that a shape has.
func (b bound) of(s *shape) limit {
	var tightest limit
	// Draft 4 writes the exclusive keyword as a flag beside the other.
	flagged := slices.ContainsFunc(s.keywords[b.exclusiveKeyword], func(p part) bool { return isTrue(p.Value) })
	for _, keyword := range []string{b.keyword, b.exclusiveKeyword} {
		for _, written := range s.keywords[keyword] {
			number, _ := numberOf(written.Value)
			if l := (limit{number, flagged || keyword != b.keyword, written}); b.isTighter(l, tightest) {
				tightest = l
			}
		}
	}
	return tightest
}

// forIntegers makes "over 0" the same as "at least 1".
func (b bound) forIntegers(l limit) limit {
	if l.number == nil || !l.exclusive || !l.number.IsInt() {
		return l
	}
	return limit{number: new(big.Rat).Add(l.number, big.NewRat(int64(b.direction), 1))}
}

// withinBounds reports whether a number or text meets a shape's bounds and patterns.
func (s *shape) withinBounds(v asset.Value) bool {
	size, isNumber := numberOf(v)
	typeName := "number"
	if v.Kind() == asset.String {
		size = big.NewRat(int64(utf8.RuneCountInString(v.Text())), 1)
		typeName = "string"
		if slices.ContainsFunc(s.keywords["pattern"], func(p part) bool { return rejects(p.Text(), v.Text()) }) {
			return false
		}
	} else if !isNumber {
		return true
	}
	return !slices.ContainsFunc(bounds, func(b bound) bool {
		return b.typeName == typeName && b.isTighter(b.of(s), limit{number: size})
	})
}

// compareBounds compares the limits on values of one type. A catalog's own type may have any.
func compareBounds(p *pair, typeName string, old, current *shape) {
	applies := func(wanted string) bool { return admits([]string{wanted}, typeName) || !isJSONType(typeName) }
	for _, b := range bounds {
		if !applies(b.typeName) {
			continue
		}
		before, after := b.of(old), b.of(current)
		tighter := b.isTighter(after, before)
		if typeName == "integer" {
			tighter = b.isTighter(b.forIntegers(after), b.forIntegers(before))
		}
		switch {
		case tighter && before.number == nil:
			p.note(constraintNarrowed, location{}, after.written.place(), "gets a %s of %s", b.keyword, after)
		case tighter:
			p.note(constraintNarrowed, location{}, after.written.place(), "has its %s tightened from %s to %s",
				b.keyword, before, after)
		case b.isTighter(before, after):
			p.note(constraintChanged, location{}, current.at(b.keyword), "has its %s loosened", b.keyword)
		}
	}
	if applies("number") {
		compareMultiples(p, typeName, old, current)
	}
	if applies("string") {
		comparePatterns(p, old, current)
		compareFormats(p, old, current)
	}
	isUnique := func(s *shape) bool {
		return slices.ContainsFunc(s.keywords["uniqueItems"], func(p part) bool { return isTrue(p.Value) })
	}
	if applies("array") && isUnique(current) && !isUnique(old) {
		p.note(constraintNarrowed, location{}, current.at("uniqueItems"), "can no longer repeat an item")
	}
}

func compareMultiples(p *pair, typeName string, old, current *shape) {
	var steps []*big.Rat
	if typeName == "integer" {
		steps = append(steps, big.NewRat(1, 1))
	}
	for _, written := range old.keywords["multipleOf"] {
		if step, ok := numberOf(written.Value); ok {
			steps = append(steps, step)
		}
	}
	for _, written := range current.keywords["multipleOf"] {
		step, ok := numberOf(written.Value)
		if !ok || step.Sign() == 0 {
			continue
		}
		if !slices.ContainsFunc(steps, func(before *big.Rat) bool { return new(big.Rat).Quo(before, step).IsInt() }) {
			p.note(constraintNarrowed, location{}, written.place(), "must be a multiple of %s", written.Text())
		}
	}
}

// widerFormats holds the formats that accept all that another does.
var widerFormats = map[string][]string{
	"uri":      {"uri-reference", "iri", "iri-reference"},
	"url":      {"uri", "uri-reference"},
	"email":    {"idn-email"},
	"hostname": {"idn-hostname"},
}

func compareFormats(p *pair, old, current *shape) {
	for _, written := range current.keywords["format"] {
		format := written.Text()
		covers := func(before part) bool {
			return before.Text() == format || slices.Contains(widerFormats[before.Text()], format)
		}
		switch before := old.keywords["format"]; {
		case slices.ContainsFunc(before, covers):
		case before == nil:
			p.note(constraintNarrowed, location{}, written.place(), "must have the format %s", format)
		default:
			p.note(constraintNarrowed, location{}, written.place(), "changes format from %s to %s", before[0].Text(), format)
		}
	}
}
