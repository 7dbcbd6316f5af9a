package linediff

import (
	"bytes"
	"iter"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// balance is the number of opening brackets less that of closing ones.
type balance struct{ round, curly int }

func (b balance) minus(other balance) balance {
	return balance{b.round - other.round, b.curly - other.curly}
}

// agreesWith reports whether both lean the same way, for either kind of bracket.
func (b balance) agreesWith(other balance) bool {
	return b.round*other.round > 0 || b.curly*other.curly > 0
}

func balanceOf(line []byte) (b balance) {
	for _, c := range outsideStrings(line) {
		switch c {
		case '(':
			b.round++
		case ')':
			b.round--
		case '{':
			b.curly++
		case '}':
			b.curly--
		}
	}
	return b
}

// sideBalance is the balance of the code on one side of some edits.
func sideBalance(version *Version, edits []diff.Edit, side func(diff.Edit) (int32, int32)) (sum balance) {
	for _, edit := range edits {
		start, count := side(edit)
		for at := start; at < start+count; at++ {
			if version.class(at).IsCode() {
				line := balanceOf(version.code(at))
				sum.round += line.round
				sum.curly += line.curly
			}
		}
	}
	return sum
}

// outsideStrings yields the bytes of a line with their indexes, and of a string only the first.
func outsideStrings(line []byte) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for at := 0; at < len(line) && yield(at, line[at]); at++ {
			if line[at] == '"' || line[at] == '\'' {
				at = max(at, linescan.StringEnd(line, at)-1)
			}
		}
	}
}

// bracketPair is where two brackets stand in the normalized text of their line.
type bracketPair struct {
	bracket    byte
	start, end int
}

// neededBrackets returns the pairs without which a line would mean something else.
// A formatter adds and drops only the others.
func neededBrackets(line []byte) (pairs []bracketPair) {
	var open []int
	for at, c := range outsideStrings(line) {
		if c == '(' || c == '{' {
			open = append(open, at)
		}
		if c != ')' && c != '}' || len(open) == 0 {
			continue
		}
		start := open[len(open)-1]
		open = open[:len(open)-1]
		left, inner, right := line[:start], bytes.TrimSpace(line[start+1:at]), line[at+1:]
		if c == ')' && needsParentheses(left, inner, right) || c == '}' && needsBraces(left, inner) {
			pairs = append(pairs, bracketPair{c, len(appendNormalized(nil, left)), len(appendNormalized(nil, line[:at]))})
		}
	}
	return pairs
}

// needsBraces is false around the body of a statement or a function, a lone string, and a shell's variable.
func needsBraces(left, inner []byte) bool {
	left = bytes.TrimSpace(left)
	afterHead := strings.IndexByte(")$|", byteAt(left, len(left)-1)) >= 0 || isOneOf(lastWord(left), "else", "do")
	afterSign := bytes.HasSuffix(left, []byte("=>")) || bytes.HasSuffix(left, []byte("->")) ||
		bytes.HasSuffix(left, []byte("::"))
	return !afterHead && !afterSign && len(inner) > 0 && !isQuote(inner[0]) && !bytes.HasSuffix(inner, []byte(";"))
}

// statementWords may stand before a parenthesis without being called.
var statementWords = strings.Fields(`if elif elsif unless until while for in of is as return assert del not and or
	async await yield with except else typeof case when match switch throw raise import from lambda default new void
	delete extends keyof then`)

// needsParentheses is true for a call, and where the operators inside bind less than those around.
func needsParentheses(left, inner, right []byte) bool {
	if len(inner) == 0 || inner[0] == '<' {
		return false
	}
	left, right = bytes.TrimSpace(left), bytes.TrimSpace(right)
	word := lastWord(left)
	if len(word) > 0 && !isOneOf(word, statementWords...) {
		return true
	}
	before := string(word)
	if before == "" {
		before = string(left[len(bytes.TrimRight(left, operatorSigns)):])
	}
	within := loosestOperator(inner)
	return within < precedence[before] || within < precedence[operatorAt(right)] ||
		within == precedence[before] && (before == "-" || before == "/" || before == "%")
}

const operatorSigns = "+-*/%<>=!&|^?"

// precedence is that of C and its relatives. What it lacks binds nothing.
var precedence = func() map[string]int {
	table := map[string]int{}
	for level, operators := range []string{
		"=", "?", "|| or ??", "&& and", "not", "|", "^", "&", "== != === !== is", "< > <= >=", "<< >>",
		"+ -", "* / % //", "! await", "**", ". ?. [",
	} {
		for operator := range strings.FieldsSeq(operators) {
			table[operator] = level + 1
		}
	}
	return table
}()

// loosestOperator returns the lowest precedence outside any brackets.
func loosestOperator(code []byte) int {
	loosest, depth, next := precedence["."], 0, 0
	for at, c := range outsideStrings(code) {
		switch {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && at >= next:
			operator := operatorAt(code[at:])
			next = at + len(operator)
			// A minus at the start is the sign of a value.
			if level := precedence[operator]; level > 0 && (at > 0 || c != '-') {
				loosest = min(loosest, level)
			}
		}
	}
	return loosest
}

// operatorAt returns the word or the operator that some code starts with.
func operatorAt(code []byte) string {
	signs := len(code) - len(bytes.TrimLeft(code, operatorSigns))
	switch {
	case len(code) == 0:
		return ""
	case isWordByte(code[0]):
		word, _ := nextToken(code)
		return string(word)
	case bytes.HasPrefix(code, []byte("?.")):
		return "?."
	}
	return string(code[:max(1, signs)])
}

func lastWord(code []byte) []byte {
	start := len(code)
	for start > 0 && isWordByte(code[start-1]) {
		start--
	}
	return code[start:]
}
