package asset

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// cut is a guess at a place between two entries of a YAML list or map.
type cut struct {
	offset int
	// ending holds the marker, and closes what is open there. It is "" at the end of the file.
	ending string
	// flowDepth counts the brackets that it closes.
	flowDepth int
}

// guessCuts yields the least nested places in body, from an offset on. closers end the flow
// containers that are open at its start. A wrong guess costs only time.
func guessCuts(body []byte, from int, closers []byte) iter.Seq[cut] {
	guesses := []func() cut{
		func() cut { return blockCut(body, from) },
		func() cut { return flowCut(body, from, closers) },
	}
	if len(closers) > 0 {
		slices.Reverse(guesses)
	}
	return func(yield func(cut) bool) {
		for _, guess := range guesses {
			if at := guess(); at.offset > 0 && !yield(at) {
				return
			}
		}
	}
}

// blockCut finds the least indented line that may start a key, an item or a document.
func blockCut(body []byte, from int) (best cut) {
	least := len(body)
	offset := from
	for line := range bytes.Lines(body[from:]) {
		start := offset
		offset += len(line)
		rest := bytes.TrimLeft(line, " ")
		indent := len(line) - len(rest)
		if indent >= least || body[start-1] != '\n' || len(rest) < 4 || strings.IndexByte(startsNoKey, rest[0]) >= 0 {
			continue
		}
		entry := cutMarker + ": 0"
		switch {
		case rest[0] == '-' && isBlank(rest[1]):
			entry = "- " + cutMarker
		case indent == 0 && bytes.HasPrefix(rest, []byte("---")) && isBlank(rest[3]):
			entry = "--- " + cutMarker
		}
		least = indent
		best = cut{offset: start, ending: strings.Repeat(" ", indent) + entry}
	}
	return best
}

// startsNoKey has the first bytes of lines that are blank, or may continue the entry above.
const startsNoKey = "\t\r\n#:.%|>[]{},!&\xc2\xe2"

func isBlank(b byte) bool {
	return b == ' ' || b == '\t' || b == '\r' || b == '\n'
}

// flowCut finds the comma with the fewest brackets around it.
func flowCut(body []byte, from int, closers []byte) (best cut) {
	// atValue is true where a quote or a bracket starts something, and is no part of plain text.
	atValue := true
	for i := 0; i < len(body)-1; i++ {
		inFlow := len(closers) > 0
		switch b := body[i]; {
		case isBlank(b):
			atValue = atValue || b == '\n' && !inFlow
		case b == '#' && (i == 0 || isBlank(body[i-1])):
			comment, _, _ := bytes.Cut(body[i:], []byte("\n"))
			i += len(comment) - 1
		case atValue && (b == '"' || b == '\''):
			i = closingQuote(body, i)
			atValue = false
		case (atValue || inFlow) && (b == '[' || b == '{'):
			closers = append(closers, b+']'-'[')
			atValue = true
		case inFlow && (b == ']' || b == '}'):
			closers = closers[:len(closers)-1]
			atValue = false
		case inFlow && b == ',':
			isBetter := best.offset == 0 || len(closers) < best.flowDepth
			if i >= from && isBetter && body[i+1] != '#' {
				innermostFirst := slices.Clone(closers)
				slices.Reverse(innermostFirst)
				ending := " " + cutMarker + " " + string(innermostFirst)
				best = cut{offset: i + 1, ending: ending, flowDepth: len(closers)}
			}
			atValue = true
		case b == ':':
			atValue = inFlow || isBlank(body[i+1])
		default:
			atValue = atValue && b == '-'
		}
	}
	return best
}

// closingQuote returns where the text that starts with a quote at start ends.
func closingQuote(body []byte, start int) int {
	quote := body[start]
	for i := start + 1; i < len(body)-1; i++ {
		switch {
		case quote == '"' && body[i] == '\\', quote == '\'' && body[i] == quote && body[i+1] == quote:
			i++
		case body[i] == quote:
			return i
		}
	}
	return len(body)
}
