package linediff

import (
	"bytes"
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// Fix is a line that looks reformatted, but changed in a way in which formatters do not change
// code. It is only a candidate: FixCounts decides, from all of a commit's files.
type Fix struct {
	LineMapping
	Kind FixKind
	// Word is a hash of the word whose case changed, or 0.
	Word uint32
	// Before and After are hashes of the line's exact text, since its key is the same for both.
	Before, After uint32
}

// FixKind says what a Fix changed.
type FixKind uint8

const (
	noFix FixKind = iota
	bracketFix
	groupingFix
	caseFix
	separatorFix
	literalFix
)

// So many fixes of one kind in a commit are the run of a tool after all, and
// so many changes to the case of one word are a rename.
const (
	minToolFixes   = 8
	minRenameFixes = 3
)

// FixCounts counts the fixes of one commit, by kind and by word.
type FixCounts struct {
	kinds [literalFix + 1]int
	words map[uint32]int
}

// CountFixes counts the fixes in the files of a commit.
func CountFixes(files []*Result) FixCounts {
	var counts FixCounts
	for _, file := range files {
		for _, fix := range file.Fixes {
			counts.kinds[fix.Kind]++
			if fix.Kind != caseFix {
				continue
			}
			if counts.words == nil {
				counts.words = map[uint32]int{}
			}
			counts.words[fix.Word]++
		}
	}
	return counts
}

// Confirms reports whether a fix is rare enough in its commit to have been made by hand.
func (c *FixCounts) Confirms(fix Fix) bool {
	return c.kinds[fix.Kind] < minToolFixes && c.words[fix.Word] < minRenameFixes
}

var (
	// Formatters for these languages change the case of keywords and names.
	caselessExtensions = strings.Fields(`.sql .vhd .vhdl .f .f90 .f95 .pas .vb .bas .asm .s .cmake .bat .cmd .ps1 .adb`)
	// In these languages, a statement without its semicolon is an error.
	semicolonExtensions = strings.Fields(`.c .h .cc .cpp .hpp .cu .ino .java .cs .php .dart .v .sv .vhd .vhdl .glsl`)
)

// fixFinder looks for fixes among the reformatted lines of one file.
type fixFinder struct {
	before, after *Version
	edits         []diff.Edit
	extension     string
	// imbalance is what all the edits do to the balance of brackets, once it was needed.
	imbalance *balance
}

// findFixes looks at the reformatted lines of code that were neither split nor joined.
func findFixes(file string, before, after *Version, edits []diff.Edit, reformatted []LineMapping) []Fix {
	// Longer lines are not read by people, and their brackets may nest without end.
	const maxLineBytes = 1000
	finder := fixFinder{before: before, after: after, edits: edits, extension: strings.ToLower(path.Ext(file))}
	var fixes []Fix
	var oldText, newText []byte
	for i, mapping := range reformatted {
		joined := i > 0 && reformatted[i-1].New == mapping.New ||
			i+1 < len(reformatted) && reformatted[i+1].New == mapping.New
		if joined || !before.class(mapping.Old).IsCode() || !after.class(mapping.New).IsCode() {
			continue
		}
		old, changed := bytes.TrimSpace(before.code(mapping.Old)), bytes.TrimSpace(after.code(mapping.New))
		oldText, newText = appendNormalized(oldText[:0], old), appendNormalized(newText[:0], changed)
		if !bytes.Equal(oldText, newText) || max(len(old), len(changed)) > maxLineBytes {
			continue
		}
		// Reading other lines would overwrite these.
		old, changed = bytes.Clone(old), bytes.Clone(changed)
		if kind, word := finder.classify(old, changed, mapping.New); kind != noFix {
			fixes = append(fixes, Fix{mapping, kind, crc32.ChecksumIEEE(word), exactHash(old), exactHash(changed)})
		}
	}
	return fixes
}

func exactHash(code []byte) uint32 {
	return crc32.ChecksumIEEE(bytes.Join(bytes.Fields(code), nil))
}

// classify says how two lines with the same normalized text differ. The new one is at index at.
func (f *fixFinder) classify(old, changed []byte, at int32) (kind FixKind, word []byte) {
	class := f.after.class(at)
	if word := f.recasedWord(old, changed, class); word != nil {
		return caseFix, word
	}
	shift := balanceOf(changed).minus(balanceOf(old))
	switch {
	case shift != balance{}:
		// A formatter moves brackets between lines, but adds and drops them only in pairs.
		if shift.agreesWith(f.fileImbalance()) {
			return bracketFix, nil
		}
	case class == linescan.Style:
	case !slices.Equal(neededBrackets(old), neededBrackets(changed)):
		return groupingFix, nil
	case class == linescan.Markup:
	case changesLiteral(old, changed):
		return literalFix, nil
	case f.changesSeparator(old, changed, at):
		return separatorFix, nil
	}
	return noFix, nil
}

func (f *fixFinder) fileImbalance() balance {
	if f.imbalance == nil {
		imbalance := sideBalance(f.after, f.edits, newSide).minus(sideBalance(f.before, f.edits, oldSide))
		f.imbalance = &imbalance
	}
	return *f.imbalance
}

// recasedWord returns the first word whose case changed where that matters, or nil.
func (f *fixFinder) recasedWord(old, changed []byte, class linescan.Class) []byte {
	for end := 0; ; {
		var before []byte
		before, old = nextWord(old)
		after, rest := nextWord(changed[end:])
		end = len(changed) - len(rest)
		if before == nil || !bytes.EqualFold(before, after) {
			return nil
		}
		if !bytes.Equal(before, after) && f.caseMatters(before, changed, end, class) {
			return after
		}
	}
}

// nextWord returns the first name of some code, and what follows it.
func nextWord(code []byte) (word, rest []byte) {
	for {
		word, code = nextToken(code)
		if word == nil || isName(word) {
			return word, code
		}
	}
}

// caseMatters is given a word as it was, and the new line, in which the word ends at end.
func (f *fixFinder) caseMatters(old, line []byte, end int, class linescan.Class) bool {
	start := max(0, end-len(old))
	word, sign := line[start:end], byteAt(line, start-1)
	lowered := bytes.Equal(word, bytes.ToLower(word))
	switch {
	case sign == '\\', sign == '!', sign == '#' && len(bytes.Trim(word, "0123456789abcdefABCDEF")) == 0:
		// An escape, a doctype or a colour. In logic, the exclamation mark is an operator.
		return sign == '!' && class == linescan.Logic
	case isQuoted(line, start):
		return true
	case len(word) <= 2 && isQuote(byteAt(line, end)), sign == '.' && isDigit(byteAt(line, start-2)):
		// The prefix of a string, or the exponent of a number.
		return false
	case class == linescan.Style:
		return precedesStyleName(line[:start])
	case class == linescan.Markup:
		return !lowered || precedesProse(line[:start])
	}
	return !slices.Contains(caselessExtensions, f.extension) && (!isKeyword(word) || !lowered || f.extension != ".php")
}

// changesLiteral reports whether the text of a string changed, or a whole number became a fraction.
func changesLiteral(old, changed []byte) bool {
	count := func(line []byte, sign string) int { return bytes.Count(line, []byte(sign)) }
	if count(changed, ".") > count(old, ".") {
		return true
	}
	if count(changed, "${") > 0 && count(changed, "`") != count(old, "`") {
		return true
	}
	oldStrings, oldOpen := stringsOf(old)
	newStrings, newOpen := stringsOf(changed)
	// Formatters quote and unquote keys, which changes the number of strings.
	return oldOpen && !newOpen || len(oldStrings) == len(newStrings) && !slices.Equal(oldStrings, newStrings)
}

// stringsOf returns the commas, semicolons and brackets in each string of a line, and whether one is left open.
func stringsOf(line []byte) (signs []string, open bool) {
	for at := 0; at < len(line); at++ {
		if line[at] != '"' && line[at] != '\'' {
			continue
		}
		end := linescan.StringEnd(line, at)
		if end == 0 {
			return signs, !bytes.Contains(line, []byte(`"""`)) && !bytes.Contains(line, []byte("'''"))
		}
		isOther := func(c byte) bool { return strings.IndexByte(",;(){}", c) < 0 }
		signs = append(signs, string(slices.DeleteFunc(bytes.Clone(line[at:end]), isOther)))
		at = end - 1
	}
	return signs, false
}

// changesSeparator reports whether a comma between two items, or a semicolon that the language needs, came or went.
func (f *fixFinder) changesSeparator(old, changed []byte, at int32) bool {
	if bytes.Count(old, []byte(";")) != bytes.Count(changed, []byte(";")) {
		return slices.Contains(semicolonExtensions, f.extension)
	}
	const maxDistance = 10
	following := []byte(")")
	for next := at + 1; next < min(f.after.Len(), at+maxDistance); next++ {
		if f.after.hasContent(next) {
			following = f.after.lines.Line(int(next))
			break
		}
	}
	// A comma at the start of a line is only moved there from the line before.
	if bytes.HasPrefix(old, []byte(",")) || bytes.HasPrefix(bytes.TrimSpace(following), []byte(",")) {
		return false
	}
	return innerCommas(old, following) != innerCommas(changed, following)
}

// innerCommas counts the commas of a line that are not the last thing before a closing bracket.
func innerCommas(line, following []byte) (count int) {
	for at, c := range line {
		if c != ',' {
			continue
		}
		rest := bytes.TrimSpace(line[at+1:])
		if len(rest) == 0 {
			rest = bytes.TrimSpace(following)
		}
		if strings.IndexByte(")]}>", byteAt(rest, 0)) < 0 {
			count++
		}
	}
	return count
}
