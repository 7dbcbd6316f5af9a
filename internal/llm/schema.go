package llm

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Schema is the part of JSON Schema that every provider enforces: all fields
// are required, and there are no others.
type Schema struct {
	kind        string
	description string
	fields      []Field
	items       *Schema
	values      []string
}

// Field is a member of an Object. Models write fields in the order given.
type Field struct {
	Name   string
	Schema *Schema
}

// Object is the schema of an object, which an answer's root must be.
func Object(fields ...Field) *Schema { return &Schema{kind: "object", fields: fields} }

// Array is the schema of a list.
func Array(items *Schema) *Schema { return &Schema{kind: "array", items: items} }

// String is the schema of any text. The description may be empty.
func String(description string) *Schema { return &Schema{kind: "string", description: description} }

// Enum is the schema of one of the given strings.
func Enum(values ...string) *Schema { return &Schema{kind: "string", values: values} }

// Integer is the schema of a whole number.
func Integer(description string) *Schema { return &Schema{kind: "integer", description: description} }

// Boolean is the schema of true or false.
func Boolean(description string) *Schema { return &Schema{kind: "boolean", description: description} }

// MarshalJSON keeps the order of fields, which a map would lose.
func (s *Schema) MarshalJSON() ([]byte, error) {
	wire := struct {
		Type        string         `json:"type"`
		Description string         `json:"description,omitempty"`
		Enum        []string       `json:"enum,omitempty"`
		Items       *Schema        `json:"items,omitempty"`
		Properties  jsontext.Value `json:"properties,omitempty"`
		Required    []string       `json:"required,omitempty"`
		Additional  *bool          `json:"additionalProperties,omitempty"`
	}{Type: s.kind, Description: s.description, Enum: s.values, Items: s.items}
	if s.kind == "object" {
		members := make([][]byte, len(s.fields))
		for i, field := range s.fields {
			name, _ := json.Marshal(field.Name, jsonOptions)
			members[i] = fmt.Appendf(name, ":%s", field.Schema)
			wire.Required = append(wire.Required, field.Name)
		}
		wire.Properties = fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(",")))
		wire.Additional = new(false)
	}
	return json.Marshal(wire, jsonOptions)
}

// String is the schema as JSON, or "" for none.
func (s *Schema) String() string {
	if s == nil {
		return ""
	}
	data, _ := s.MarshalJSON()
	return string(data)
}

// instruction asks for the schema in words, as the end of a system prompt.
func (s *Schema) instruction() string {
	if s == nil {
		return ""
	}
	return "\n\nAnswer only with JSON that fits this schema:\n" + s.String()
}

// extract returns the JSON object in an answer if it fits the schema. Servers
// that ignore schemas tend to wrap the object in a code fence or a sentence.
func (s *Schema) extract(answer string) (string, error) {
	start := strings.IndexByte(answer, '{')
	if start < 0 {
		return "", errors.New("it holds no JSON object")
	}
	object, err := jsontext.NewDecoder(strings.NewReader(answer[start:]), jsonOptions).ReadValue()
	if err != nil {
		return "", fmt.Errorf("it is not valid JSON (%w)", err)
	}
	var value any
	if err := json.Unmarshal(object, &value, jsonOptions); err != nil {
		return "", err
	}
	return string(object), s.validate(value, "$")
}

func (s *Schema) validate(value any, place string) error {
	if s == nil {
		return nil
	}
	fits := false
	switch v := value.(type) {
	case bool:
		fits = s.kind == "boolean"
	case float64:
		fits = s.kind == "integer" && v == math.Trunc(v)
	case string:
		fits = s.kind == "string"
		if fits && s.values != nil && !slices.Contains(s.values, v) {
			return fmt.Errorf("%s must be one of %q", place, s.values)
		}
	case []any:
		fits = s.kind == "array"
		for i, item := range v {
			if err := s.items.validate(item, fmt.Sprintf("%s[%d]", place, i)); err != nil {
				return err
			}
		}
	case map[string]any:
		fits = s.kind == "object"
		for _, field := range s.fields {
			if err := field.Schema.validate(v[field.Name], place+"."+field.Name); err != nil {
				return err
			}
		}
	}
	if !fits {
		return fmt.Errorf("%s must be present and of type %s", place, s.kind)
	}
	return nil
}
