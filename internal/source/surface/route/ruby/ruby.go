package ruby

import (
	"maps"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// maxRubyValue bounds a string or a list, which assignments can double again and again.
const maxRubyValue = 2000

// rubyValue is a Ruby expression, as far as it can be worked out without running it.
type rubyValue struct {
	node syntax.Node
	// texts holds a string or a symbol, or those of a list. UnknownPrefix stands for anything else.
	texts []string
	// entries are those of a hash.
	entries rubyOptions
}

// rubyOptions are keyword arguments, or variables by name.
type rubyOptions map[string]rubyValue

func (v rubyValue) text() string {
	if len(v.texts) == 0 {
		return ""
	}
	return v.texts[0]
}

func (v rubyValue) isSymbol() bool { return strings.Contains(v.node.Kind(), "symbol") }

func (o rubyOptions) has(key string) bool {
	_, found := o[key]
	return found
}

// textOr returns an option's text, or the fallback if it is not given.
func (o rubyOptions) textOr(key, fallback string) string {
	if !o.has(key) {
		return fallback
	}
	return o[key].text()
}

// with returns a copy in which the others' entries win.
func (o rubyOptions) with(others rubyOptions) rubyOptions {
	merged := rubyOptions{}
	maps.Copy(merged, o)
	maps.Copy(merged, others)
	return merged
}

// evaluate works out an expression with these variables.
func (o rubyOptions) evaluate(n syntax.Node, depth int) rubyValue {
	const maxDepth = 20
	value := rubyValue{node: n}
	if depth > maxDepth {
		return rubyValue{node: n, texts: []string{route.UnknownPrefix}}
	}
	switch {
	case n.Is("simple_symbol", "hash_key_symbol", "true", "false", "integer"):
		value.texts = []string{strings.TrimPrefix(n.Text(), ":")}
	case n.Is("string", "delimited_symbol", "bare_string", "bare_symbol"):
		value.texts = []string{o.interpolate(n, depth)}
	case n.Is("array", "string_array", "symbol_array"):
		for _, item := range n.NamedChildren() {
			value.texts = append(value.texts, o.evaluate(item, depth+1).texts...)
			value.texts = value.texts[:min(len(value.texts), maxRubyValue)]
		}
	case n.Is("hash"):
		value.entries = o.call(n, n, depth+1).options
	case n.Is("splat_argument", "hash_splat_argument", "parenthesized_statements"):
		return o.evaluate(n.FirstNamedChild(), depth+1)
	case n.Field("method").TextIs("freeze", "to_s", "to_sym", "dup"):
		return o.evaluate(n.Field("receiver"), depth+1)
	case n.Is("identifier", "constant") && o.has(n.Text()):
		return o[n.Text()]
	case !n.Is("nil"):
		value.texts = []string{route.UnknownPrefix}
	}
	return value
}

func (o rubyOptions) interpolate(n syntax.Node, depth int) string {
	var out strings.Builder
	for _, part := range n.NamedChildren() {
		if !part.Is("interpolation") {
			out.WriteString(part.Text())
		} else if out.Len() < maxRubyValue {
			out.WriteString(o.evaluate(part.FirstNamedChild(), depth+1).text())
		}
	}
	return out.String()
}

// rubyCall is a call with its arguments worked out.
type rubyCall struct {
	node      syntax.Node
	name      string
	arguments []rubyValue
	options   rubyOptions
	// block is the call's own, or the one that it is passed with an ampersand.
	block syntax.Node
}

// readCall reads a call, or a name that stands alone.
func (o rubyOptions) readCall(n syntax.Node) rubyCall {
	return o.call(n, n.Field("arguments"), 0)
}

func (o rubyOptions) call(n, list syntax.Node, depth int) rubyCall {
	call := rubyCall{node: n, name: n.Field("method").Or(n).Text(), options: rubyOptions{}, block: n.Field("block")}
	for _, argument := range list.NamedChildren() {
		switch argument.Kind() {
		case "block_argument":
			call.block = rubyBlock(o.evaluate(argument.FirstNamedChild(), depth).node)
		case "pair":
			key, value := o.evaluate(argument.Field("key"), depth), o.evaluate(argument.Field("value"), depth)
			if key.isSymbol() || list.Is("hash") {
				call.options[key.text()] = value
				continue
			}
			// "path" => "controller#action", or Engine => "path".
			call.arguments = append(call.arguments, key)
			call.options["to"] = value
		default:
			value := o.evaluate(argument, depth)
			maps.Copy(call.options, value.entries)
			if value.entries == nil && !argument.Is("hash_splat_argument") {
				call.arguments = append(call.arguments, value)
			}
		}
	}
	return call
}

// texts returns those of all the arguments.
func (c rubyCall) texts() []string {
	var texts []string
	for _, argument := range c.arguments {
		texts = append(texts, argument.texts...)
	}
	return texts
}

// rubyBlock returns the block of a lambda or a proc.
func rubyBlock(n syntax.Node) syntax.Node {
	if n.Is("lambda") {
		return n.Field("body")
	}
	return n.Field("block")
}

// bind returns these variables, with the parameters of a block or a method set.
func (o rubyOptions) bind(block syntax.Node, arguments []rubyValue, options rubyOptions) rubyOptions {
	bound := o.with(nil)
	arguments = append(arguments[:len(arguments):len(arguments)], rubyValue{entries: options.with(nil)})
	for i, parameter := range block.Field("parameters").Or(block.Parent().Field("parameters")).NamedChildren() {
		name := parameter.Field("name").Or(parameter).Text()
		switch {
		case parameter.Is("hash_splat_parameter"):
			bound[name] = arguments[len(arguments)-1]
		case parameter.Is("keyword_parameter") && options.has(name):
			bound[name] = options[name]
		case !parameter.Is("keyword_parameter") && i < len(arguments):
			bound[name] = arguments[i]
		default:
			bound[name] = o.evaluate(parameter.Field("value"), 0)
		}
	}
	return bound
}

var rubyWordBoundary = text.LazyRegexp(`([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])`)

// rubyUnderscore gives the path of a constant: Admin::APIKeys is admin/api_keys.
func rubyUnderscore(constant string) string {
	constant = rubyWordBoundary().ReplaceAllString(constant, "${1}${3}_${2}${4}")
	return strings.ToLower(strings.ReplaceAll(constant, "::", "/"))
}

// englishEndings pairs singular endings with plural ones. The first that fits applies.
var englishEndings = [][2]string{
	{"person", "people"}, {"child", "children"}, {"series", "series"}, {"species", "species"}, {"news", "news"},
	{"status", "statuses"}, {"alias", "aliases"}, {"movie", "movies"}, {"analysis", "analyses"},
	{"medium", "media"}, {"quiz", "quizzes"}, {"index", "indices"}, {"ss", "sses"}, {"ch", "ches"}, {"sh", "shes"},
	{"x", "xes"}, {"ay", "ays"}, {"ey", "eys"}, {"oy", "oys"}, {"y", "ies"}, {"", "s"},
}

func englishSingular(word string) string {
	for _, ending := range englishEndings {
		if stem, found := strings.CutSuffix(word, ending[1]); found {
			return stem + ending[0]
		}
	}
	return word
}

func englishPlural(word string) string {
	for _, ending := range englishEndings {
		if strings.HasSuffix(word, ending[1]) {
			return word
		}
		if stem, found := strings.CutSuffix(word, ending[0]); found {
			return stem + ending[1]
		}
	}
	return word
}
