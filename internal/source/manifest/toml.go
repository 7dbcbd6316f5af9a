package manifest

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxKeyParts is deeper than any key that a manifest gives a meaning.
const maxKeyParts = 12

// setting is one scalar in a TOML file. The items of an array share its key,
// and inline tables, dotted keys and headers all give the same key.
type setting struct {
	key   []string
	value string
	line  int
}

// under returns what follows the prefix in the key. "*" matches any one part.
func (s setting) under(prefix ...string) (rest []string, ok bool) {
	if len(s.key) < len(prefix) {
		return nil, false
	}
	for i, part := range prefix {
		if part != "*" && part != s.key[i] {
			return nil, false
		}
	}
	return s.key[len(prefix):], true
}

func (s setting) is(key ...string) bool {
	rest, ok := s.under(key...)
	return ok && len(rest) == 0
}

// settings flattens the content, which is TOML.
func (r *reader) settings() ([]setting, error) {
	var (
		parser   unstable.Parser
		table    []string
		settings []setting
		collect  func(key []string, n *unstable.Node, line int)
	)
	collect = func(key []string, n *unstable.Node, line int) {
		if n.Raw.Length > 0 {
			line = r.lineAt(int(n.Raw.Offset))
		}
		switch {
		case len(key) > maxKeyParts:
		case n.Kind == unstable.KeyValue:
			keys := n.Key()
			keys.Next()
			collect(slices.Concat(key, keyParts(n)), n.Value(), r.lineAt(int(keys.Node().Raw.Offset)))
		case n.Kind == unstable.Array || n.Kind == unstable.InlineTable:
			for children := n.Children(); children.Next(); {
				collect(key, children.Node(), line)
			}
		default:
			settings = append(settings, setting{key, string(n.Data), line})
		}
	}
	parser.Reset(r.content)
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			collect(table, expression, 1)
		} else {
			table = keyParts(expression)
		}
	}
	if failure, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the content, so its capacity gives its place.
		return nil, r.fail(r.lineAt(cap(r.content)-cap(failure.Highlight)), "not valid TOML: "+failure.Message)
	}
	if parser.Error() != nil {
		return nil, r.fail(1, "not valid TOML: "+parser.Error().Error())
	}
	return settings, nil
}

func keyParts(n *unstable.Node) []string {
	var parts []string
	for keys := n.Key(); keys.Next(); {
		parts = append(parts, string(keys.Node().Data))
	}
	return parts
}

// addTableEntry reads Cargo's and Poetry's `name = "1"` and
// `name = {version = "1"}`; rest is the key from the name on.
func (r *reader) addTableEntry(name string, rest []string, entry setting, d Dependency) {
	version := entry.value
	field := strings.Join(rest[1:], ".")
	switch field {
	case "", "version", "git", "url", "path":
	case "rev", "tag", "branch", "package", "registry", "source", "index":
		version = field + " " + version
	case "workspace":
		version = field
	case "extras", "markers":
		d.Options = field + " " + version
		version = ""
	default:
		version = ""
	}
	d.Name, d.Version, d.Line = name, version, entry.line
	r.addDependency(d)
}
