package dbt

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

// The tokens that stand for Jinja. No SQL token starts with a brace.
const (
	// macroToken may expand to anything.
	macroToken = "{macro}"
	// refPrefix starts the token of a call of ref, and the model's name follows.
	refPrefix = "{ref}"
)

var (
	jinjaComment = text.LazyRegexp(`(?s)\{#.*?#\}`)
	// jinjaBlock matches the blocks whose text is no part of the query.
	jinjaBlock = text.LazyRegexp(`(?s)\{%-?\s*(set\s+\w+\s*-?%\}|call\b).*?\{%-?\s*end(set|call)\s*-?%\}`)
	sqlToken   = text.LazyRegexp(`(?s)\{\{.*?\}\}|\{%.*?%\}|--[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|` +
		"\"[^\"]*\"|`[^`]*`" + `|[\pL\pN_$]+|\S`)
	configCall = text.LazyRegexp(`^\{\{-?\s*config\s*\(`)
	word       = text.LazyRegexp(`^[\pL_][\pL\pN_$ ]*$`)
)

// tokenize splits a model's SQL into lower-case words and signs, without comments and quotes.
// Both branches of a Jinja condition are kept.
func tokenize(sql string) []string {
	sql = jinjaBlock().ReplaceAllString(jinjaComment().ReplaceAllString(sql, ""), "")
	var tokens []string
	previousEnd := -1
	for _, span := range sqlToken().FindAllStringIndex(sql, -1) {
		token := sql[span[0]:span[1]]
		last := len(tokens) - 1
		switch {
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"), strings.HasPrefix(token, "{%"):
		case configCall().MatchString(token):
		case strings.HasPrefix(token, "{{"):
			tokens = append(tokens, jinjaToken(token))
		case span[0] == previousEnd && last >= 0 && tokens[last] == macroToken && word().MatchString(token):
			// The word is the end of a name that Jinja starts.
		default:
			tokens = append(tokens, strings.ToLower(strings.Trim(token, "\"`")))
		}
		previousEnd = span[1]
	}
	return tokens
}

func jinjaToken(expression string) string {
	inner := strings.Trim(expression, "{}- \t\r\n")
	if refs := referencesIn(inner); len(refs) == 1 && strings.HasPrefix(inner, "ref") && refs[0].version == "" {
		return refPrefix + refs[0].name
	}
	return macroToken
}

// columns are the names that a query returns.
type columns struct {
	names map[string]bool
	// complete is false if it may return others: through a macro, or * from a table that is not known.
	complete bool
}

// query is SQL whose brackets are matched.
type query struct {
	tokens []string
	// closing holds the index of the bracket that closes each opening one.
	closing map[int]int
	// ofModel returns the columns of a model that the query refs.
	ofModel func(name string) columns
	// tables holds the columns of its common table expressions.
	tables map[string]columns
}

// maxNesting bounds the depth of subqueries that are read.
const maxNesting = 50

// columnsOf reads only the select lists of a query, which all dialects write alike. A grammar
// would fail on the Jinja.
func columnsOf(sql string, ofModel func(name string) columns) columns {
	q := &query{tokens: tokenize(sql), closing: map[int]int{}, ofModel: ofModel, tables: map[string]columns{}}
	var open []int
	for i, token := range q.tokens {
		switch {
		case token == "(" || token == "[":
			open = append(open, i)
		case token != ")" && token != "]":
		case len(open) == 0:
			return columns{}
		default:
			q.closing[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return columns{}
	}
	return q.read(0, len(q.tokens), 0)
}

// outer lists the indexes of the tokens from start to end that are in no bracket. A bracket is
// represented by its opening.
func (q *query) outer(start, end int) []int {
	var indexes []int
	for i := start; i < end; i = max(i, q.closing[i]) + 1 {
		indexes = append(indexes, i)
	}
	return indexes
}

// read returns the columns of the query between two tokens. Those of a union are its first part's.
func (q *query) read(start, end, depth int) columns {
	if depth > maxNesting {
		return columns{}
	}
	outer := q.outer(start, end)
	for n, i := range outer {
		switch {
		case q.tokens[i] == "select":
			return q.readSelect(outer[n+1:], depth)
		case q.tokens[i] == "(" && n >= 2 && q.tokens[outer[n-1]] == "as":
			q.tables[q.tokens[outer[n-2]]] = q.read(i+1, q.closing[i], depth+1)
		}
	}
	return columns{}
}

var clauseWords = []string{"where", "group", "order", "having", "qualify", "limit", "window", "union", "intersect"}

// readSelect reads what follows the word select.
func (q *query) readSelect(outer []int, depth int) columns {
	startsClause := func(i int) bool {
		return slices.Contains(clauseWords, q.tokens[i]) && !slices.Contains([]string{"within", ".", "as"}, q.tokens[i-1])
	}
	if end := slices.IndexFunc(outer, startsClause); end >= 0 {
		outer = outer[:end]
	}
	list, from := outer, []int(nil)
	isFrom := func(i int) bool { return q.tokens[i] == "from" && q.tokens[i-1] != "distinct" }
	if end := slices.IndexFunc(outer, isFrom); end >= 0 {
		list, from = outer[:end], outer[end+1:]
	}
	found := columns{names: map[string]bool{}, complete: true}
	for _, item := range q.split(list, ",") {
		q.readItem(item, from, depth, &found)
	}
	return found
}

// split cuts a list at the separators, and drops the parts that are empty.
func (q *query) split(indexes []int, separators ...string) [][]int {
	var parts [][]int
	start := 0
	for n := 0; n <= len(indexes); n++ {
		if n < len(indexes) && !slices.Contains(separators, q.tokens[indexes[n]]) {
			continue
		}
		if n > start {
			parts = append(parts, indexes[start:n])
		}
		start = n + 1
	}
	return parts
}

// readItem adds the columns of one item of a select list.
func (q *query) readItem(item, from []int, depth int, found *columns) {
	var words []string
	for _, i := range item {
		words = append(words, q.tokens[i])
	}
	isStar := func(n int) bool {
		return words[n] == "*" && (n == 0 || slices.Contains([]string{".", "distinct", "all"}, words[n-1]))
	}
	for n := range words {
		if isStar(n) {
			table := ""
			if n >= 2 && words[n-1] == "." {
				table = words[n-2]
			}
			found.add(q.star(table, from, depth), q.excluded(item[n+1:], found))
			return
		}
	}
	last := len(words) - 1
	isAliased := last > 0 && words[last-1] == "as"
	// A macro may hold commas, and each branch of a condition may give a name of its own.
	hasMacro := slices.Contains(words, macroToken) && !isAliased
	hasEarlierName := slices.Contains(words[:max(0, last-1)], "as")
	if !word().MatchString(words[last]) || hasMacro || hasEarlierName {
		found.complete = false
	}
	if word().MatchString(words[last]) && words[last] != "end" {
		found.names[words[last]] = true
	}
}

// excluded reads what follows a star, such as except (a, b).
func (q *query) excluded(modifiers []int, found *columns) []string {
	if len(modifiers) == 0 {
		return nil
	}
	keyword := q.tokens[modifiers[0]]
	if len(modifiers) != 2 || !slices.Contains([]string{"except", "exclude", "replace"}, keyword) {
		found.complete = false
		return nil
	}
	if keyword == "replace" {
		return nil
	}
	names := modifiers[1]
	return q.tokens[names : max(names, q.closing[names])+1]
}

// star returns the columns of one table of a from clause, or of all if table is "".
func (q *query) star(table string, from []int, depth int) columns {
	found := columns{names: map[string]bool{}, complete: true}
	matched := false
	for _, relation := range q.split(from, "join", ",") {
		first := relation[0]
		isNamed := func(i int) bool { return q.tokens[i] == table }
		nameAndAlias := q.split(relation, "on", "using")
		if table != "" && (len(nameAndAlias) == 0 || !slices.ContainsFunc(nameAndAlias[0], isNamed)) {
			continue
		}
		matched = true
		model, isRef := strings.CutPrefix(q.tokens[first], refPrefix)
		switch {
		case isRef:
			found.add(q.ofModel(model), nil)
		case q.tokens[first] == "(":
			found.add(q.subquery(first, depth), nil)
		default:
			found.add(q.tables[q.tokens[first]], nil)
		}
		isReshaped := func(i int) bool { return slices.Contains([]string{"pivot", "unpivot", macroToken}, q.tokens[i]) }
		found.complete = found.complete && !slices.ContainsFunc(relation, isReshaped)
	}
	found.complete = found.complete && matched
	return found
}

// subquery reads the query in a bracket once, however many stars take from it.
func (q *query) subquery(opening, depth int) columns {
	key := "(" + strconv.Itoa(opening)
	if _, known := q.tables[key]; !known {
		q.tables[key] = q.read(opening+1, q.closing[opening], depth+1)
	}
	return q.tables[key]
}

func (c *columns) add(other columns, except []string) {
	c.complete = c.complete && other.complete
	for name := range other.names {
		if !slices.Contains(except, name) {
			c.names[name] = true
		}
	}
}
