package schema

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/asset"
)

func parse(t testing.TB, written string) asset.Value {
	t.Helper()
	document, err := asset.Parse([]byte(written), asset.YAML)
	if err != nil {
		t.Fatalf("%s: %v", written, err)
	}
	return document.Root()
}

// faultsAndBreaks joins the messages that a rule would report.
func faultsAndBreaks(t testing.TB, before, after string) string {
	t.Helper()
	differences, err := Differences(parse(t, before), parse(t, after))
	if err != nil {
		t.Fatal(err)
	}
	var messages []string
	for _, d := range differences {
		if d.Breaking || slices.Contains([]string{referenceBroken, requiredUndefined, keywordInvalid}, d.ID) {
			messages = append(messages, d.Message)
		}
	}
	return strings.Join(messages, "; ")
}

const (
	cat = `{properties: {kind: {const: cat}, lives: {type: integer}}}`
	dog = `{properties: {kind: {const: dog}, tricks: {type: array}}}`
)

// changes holds a schema before, after, and what breaks.
var changes = [][3]string{
	{`{type: string, description: a}`, `{type: string, description: b, title: c, examples: [d]}`, ""},
	{`{type: string}`, `{type: integer}`, "it changes type from string to integer"},
	{`{type: integer}`, `{type: [number, "null"]}`, ""},
	{`{type: number}`, `{type: integer}`, "it changes type from number to integer"},
	{`{type: [string, null]}`, `{anyOf: [{type: string}, {type: "null"}]}`, ""},
	{`{type: string, nullable: true}`, `{type: string}`, "it can no longer be null"},
	{`{}`, `{type: string}`, "it must be string, where any type was allowed"},
	{`{properties: {a: {}}}`, `{type: object, properties: {a: {}, b: {}}}`, ""},

	{`{enum: [a, b]}`, `{type: string, oneOf: [{const: b, description: B}, {const: a}, {const: c}]}`, ""},
	{`{oneOf: [{const: a}, {const: b}]}`, `{enum: [a]}`, "it no longer allows b"},
	{`{oneOf: [{const: a}, {const: b, deprecated: true}]}`, `{enum: [a]}`, ""},
	{`{enum: [a, b]}`, `{type: string}`, ""},
	{`{enum: [a, bb]}`, `{enum: [a, bb], maxLength: 1}`, "it no longer allows bb"},
	{`{type: string}`, `{type: string, enum: [a]}`, "it is limited to a"},
	{`{const: boat.sold.1.0.0}`, `{const: boat.sold.1.1.0}`, ""},
	{`{const: boat.sold.1.0.0}`, `{const: boat.sunk.1.0.0}`, "it no longer allows boat.sold.1.0.0"},
	{`{type: string}`, `{type: string, enum: {a: {caption: An A}}}`, ""},
	{`{type: boolean}`, `{enum: [true, false]}`, ""},
	{`{enum: [1, 2]}`, `{enum: ["1", "2"]}`, "it changes type from integer to string"},

	{`{minimum: 1, maximum: 9}`, `{minimum: 0}`, ""},
	{`{type: number, minimum: 0}`, `{type: number, minimum: 0, exclusiveMinimum: true}`,
		"it has its minimum tightened from 0 to 0 (exclusive)"},
	{`{type: integer, minimum: 1}`, `{type: integer, exclusiveMinimum: 0, maxLength: 3}`, ""},
	{`{type: string}`, `{type: string, minLength: 0, maxLength: 8}`, "it gets a maxLength of 8"},
	{`{type: number, multipleOf: 0.3}`, `{type: number, multipleOf: 0.1}`, ""},
	{`{pattern: "^(a|bc)$"}`, `{pattern: "^(bc|a|d)$"}`, ""},
	{`{pattern: "^(a|bc)$"}`, `{pattern: "^a$"}`, `it has a pattern that no longer allows "bc"`},
	{`{type: string, format: date}`, `{type: string, format: uuid}`, "it changes format from date to uuid"},

	{`{properties: {a: {items: {properties: {b: {}, c: {}}}}}}`, `{properties: {a: {items: {properties: {b: {}}}}}}`,
		"a[].c is removed"},
	{`{properties: {a: {description: "Deprecated: use b"}, b: {}}}`, `{properties: {b: {}}}`, ""},
	{`{properties: {a: {}}}`, `{properties: {a: {}, b: {}}, required: [a, b]}`,
		"a becomes required; b is new and required"},
	{`{properties: {a: {}}, required: [a]}`, `{properties: {a: {}, b: {properties: {c: {}}, required: [c]}}}`, ""},
	{`{properties: {a: {}}, required: [b], additionalProperties: false}`,
		`{properties: {a: {}}, required: [a], additionalProperties: false}`, ""},
	{`{properties: {a: {}}, required: [b]}`, `{properties: {a: {}}, required: [a]}`, "a becomes required"},
	{`{properties: {a: {}, b: {}}}`, `{properties: {a: {}, b: {}}, anyOf: [{required: [a]}, {required: [b]}]}`,
		"a or b becomes required"},
	{`{type: object}`, `{type: object, additionalProperties: false}`,
		"it no longer allows other properties than those listed"},
	{`{properties: {type: {}, enum: {}, description: {}}}`, `{properties: {type: {}, enum: {}}}`,
		"description is removed"},
	{`{properties: {a: {}, b: {}}, required: [a]}`,
		`{allOf: [{$ref: "#/$defs/x"}, {properties: {b: {}}, required: [a]}], $defs: {x: {properties: {a: {}}}}}`, ""},
	{`{properties: {next: {$ref: "#"}, n: {type: string}}}`, `{properties: {next: {$ref: "#"}, n: {type: boolean}}}`,
		"n changes type from string to boolean"},
	{`{$ref: "#"}`, `{allOf: [{$ref: "#"}], anyOf: [{$ref: "#"}]}`, ""},
	{`{$ref: "#/$defs/a", $defs: {a: {}}}`, `{$ref: "#a", $defs: {b: {$anchor: a}}}`, ""},

	{`{oneOf: [` + cat + `, ` + dog + `]}`, `{oneOf: [` + dog + `, ` + cat + `]}`, ""},
	{cat, `{oneOf: [` + dog + `, ` + cat + `]}`, ""},
	{`{oneOf: [` + cat + `, ` + dog + `]}`, dog, "it no longer allows the alternative with kind cat"},
	{`{oneOf: [` + cat + `, ` + dog + `]}`, `{oneOf: [` + dog + `, {properties: {kind: {const: cat}}}]}`,
		"lives is removed"},
	{`{if: {required: [a]}, then: {properties: {b: {type: string}}}}`,
		`{if: {required: [a]}, then: {properties: {b: {type: "null"}}}}`, "b changes type from string to null"},

	{`{jsonSchema: {properties: {context: {}, properties: {properties: {a: {}, b: {}}}}}}`,
		`{jsonSchema: {properties: {a: {}}}}`, "b is removed"},
	{`{fields: [{name: a, type: timestamp}, {name: b}]}`, `{fields: [{name: b, required: true}, {name: a, type: date}]}`,
		"b becomes required; a changes type from timestamp to date"},
	{`{params: {a: What it is, b: string}}`, `{params: {a: What it means, b: int}}`,
		"b changes type from string to integer"},
	{`{type: {members: [{value: a, brief: A}]}}`, `{type: {members: [{value: a, brief: An A}]}}`, ""},
	{`{type: enum, values: [a, b]}`, `{type: enum, values: [a]}`, "it no longer allows b"},

	{`{type: object, properties: {a: {}}, required: [b]}`, `{type: object, properties: {a: {}}, required: [b]}`, ""},
	{`{type: object, properties: {}}`, `{type: object, properties: {a: {type: strng, maxlength: 3}}}`,
		"a has the unknown type strng; did you mean string?; " +
			"a has the key maxlength, which validators ignore; did you mean maxLength?"},
}

func TestOnlyWhatBreaksIsBreaking(t *testing.T) {
	for _, c := range changes {
		if got := faultsAndBreaks(t, c[0], c[1]); got != c[2] {
			t.Errorf("%s\nto %s\n got %q\nwant %q", c[0], c[1], got, c[2])
		}
	}
}

// randomSchema writes one schema. The layout decides only how it is spelled.
func randomSchema(meaning, layout *rand.Rand, depth int) string {
	inner := func() string { return randomSchema(meaning, layout, depth-1) }
	either := func(a, b string) string { return []string{a, b}[layout.IntN(2)] }
	switch kind := meaning.IntN(3 + 3*min(depth, 1)); kind {
	case 0:
		return either(`{type: [string, "null"]}`, `{anyOf: [{type: "null"}, {type: string}]}`)
	case 1:
		return either(`{enum: [a, b]}`, `{oneOf: [{const: b}, {const: a}]}`)
	case 2:
		return either(`{type: integer, minimum: 1}`, `{allOf: [{type: integer}, {exclusiveMinimum: 0}]}`)
	case 3:
		return `{type: array, items: ` + inner() + `}`
	case 4:
		a, b := inner(), inner()
		return either(`{anyOf: [`+a+`, `+b+`]}`, `{anyOf: [`+b+`, `+a+`]}`)
	}
	a, b := `a: `+inner(), `b: `+inner()
	return either(`{type: object, properties: {`+a+`, `+b+`}, required: [a]}`,
		`{type: object, allOf: [{properties: {`+b+`}}, {properties: {`+a+`}, required: [a]}]}`)
}

func TestRewritingASchemaBreaksNothing(t *testing.T) {
	for seed := range uint64(300) {
		before := randomSchema(rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1)), 4)
		after := randomSchema(rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 2)), 4)
		if got := faultsAndBreaks(t, before, after); got != "" {
			t.Fatalf("%s\nto %s\ngot %s", before, after, got)
		}
	}
}

// doubling has 2^60 paths to its last definition.
func doubling(level, last string) string {
	var definitions []string
	for i := range 60 {
		next := fmt.Sprintf(`{$ref: "#/$defs/d%d"}`, i+1)
		definitions = append(definitions, fmt.Sprintf("d%d: ", i)+strings.ReplaceAll(level, "NEXT", next))
	}
	return `{$ref: "#/$defs/d0", $defs: {` + strings.Join(definitions, ", ") + `, d60: ` + last + `}}`
}

func TestSharedReferencesAreComparedOnce(t *testing.T) {
	for _, level := range []string{`{properties: {a: NEXT, b: NEXT}}`, `{allOf: [NEXT, NEXT]}`} {
		got := faultsAndBreaks(t, doubling(level, `{type: string}`), doubling(level, `{type: boolean}`))
		if count := strings.Count(got, "changes type"); count < 1 || count > 2 {
			t.Errorf("%s: got %s", level, got)
		}
	}
}

func TestUnionsOfUnionsAreRefused(t *testing.T) {
	endless := parse(t, doubling(`{anyOf: [NEXT, NEXT]}`, `{type: string}`))
	if _, err := Differences(endless, endless); err == nil {
		t.Error("no error")
	}
}

func FuzzDifferences(f *testing.F) {
	for _, c := range changes {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(_ *testing.T, before, after string) {
		old, oldErr := asset.Parse([]byte(before), asset.YAML)
		current, err := asset.Parse([]byte(after), asset.YAML)
		if oldErr == nil && err == nil {
			_, _ = Differences(old.Root(), current.Root())
		}
	})
}
