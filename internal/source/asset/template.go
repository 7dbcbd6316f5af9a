package asset

import (
	"fmt"
	"path"
	"strings"

	"example.com/recount/internal/text"
)

// Template makes a name or scope from a match, as in "{@parent.name}.{id}".
type Template struct {
	text  string
	parts []templatePart
}

// templatePart is literal text, followed by a placeholder unless it is last.
type templatePart struct {
	literal     string
	placeholder string
	// parents and root say which value field is read from.
	parents int
	root    bool
	// field is a dotted path, or one of the words that start with @.
	field string
}

// ParseTemplate compiles a template.
func ParseTemplate(template string) (*Template, error) {
	t := &Template{text: template}
	for rest := template; rest != ""; {
		literal, after, found := strings.Cut(rest, "{")
		part := templatePart{literal: literal}
		rest = ""
		if found {
			part.placeholder, rest, found = strings.Cut(after, "}")
			if !found || part.placeholder == "" {
				return nil, fmt.Errorf("%q has an empty or unclosed {; write placeholders as {name} or {@key}", template)
			}
			if err := part.parse(); err != nil {
				return nil, err
			}
		}
		t.parts = append(t.parts, part)
	}
	return t, nil
}

func (p *templatePart) parse() error {
	p.field, p.root = strings.CutPrefix(p.placeholder, "@root.")
	for strings.HasPrefix(p.field, "@parent.") {
		p.field = strings.TrimPrefix(p.field, "@parent.")
		p.parents++
	}
	switch p.field {
	case "@key", "@path", "@file", "@dir", "@stem", "@value":
		return nil
	}
	if p.field == "" || p.field[0] == '@' {
		valid := []string{"@key", "@path", "@file", "@dir", "@stem", "@value", "@root.FIELD", "@parent.FIELD"}
		return fmt.Errorf("unknown placeholder {%s}; did you mean {%s}?", p.placeholder, text.Nearest(p.field, valid))
	}
	return nil
}

func (t *Template) String() string { return t.text }

// IsConstant reports whether the template has no placeholder.
func (t *Template) IsConstant() bool {
	return !strings.Contains(t.text, "{")
}

// OwnFields lists the fields of the asset itself that the template reads.
func (t *Template) OwnFields() []string {
	var fields []string
	for _, part := range t.parts {
		if part.field != "" && part.field[0] != '@' && part.parents == 0 && !part.root {
			fields = append(fields, part.field)
		}
	}
	return fields
}

// fill returns the text for a match, or else the placeholder that it lacks.
// Fields are read from definition, and then from the match as it was written.
func (t *Template) fill(file string, match *Match, definition Value) (filled, missing string) {
	for _, part := range t.parts {
		filled += part.literal
		if part.placeholder == "" {
			continue
		}
		value := part.read(file, match, definition)
		if value == "" {
			return "", part.placeholder
		}
		filled += value
	}
	return filled, ""
}

func (p templatePart) read(file string, match *Match, definition Value) string {
	from := match
	if p.root {
		from = match.root()
	}
	for range p.parents {
		from = from.Parent()
		if from == nil {
			return ""
		}
	}
	var value Value
	switch {
	case p.field == "@key":
		return from.Key
	case p.field == "@path":
		return from.Path()
	case p.field == "@file":
		return file
	case p.field == "@dir":
		return path.Dir(file)
	case p.field == "@stem":
		return strings.TrimSuffix(path.Base(file), path.Ext(file))
	case p.field == "@value":
		value = from.Value
	case from != match:
		value = from.lookup(p.field)
	default:
		value = definition.Lookup(p.field)
		if !value.Exists() {
			value = match.Value.Lookup(p.field)
		}
	}
	if !value.IsScalar() {
		return ""
	}
	return value.Text()
}
