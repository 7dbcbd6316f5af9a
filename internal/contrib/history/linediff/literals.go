package linediff

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
	"example.com/recount/internal/text"
)

// Data that is too small for its whole file to be excluded still earns no credit as code.
const (
	// sampleLines is how much of a file's start shows what it holds.
	sampleLines = 200
	// minDataLines is the shortest JSON file or word list that can be data.
	minDataLines = 30
	// maxSettingsLines is the longest that settings are taken to be.
	maxSettingsLines = 1000
	// minTableLines is how many lines of plain values in a row make a table within code.
	minTableLines = 100
)

// markLiterals marks the added lines that are rows of data.
func markLiterals(file string, version *Version, added []int32, kinds []Kind) {
	if len(added) == 0 {
		return
	}
	extension := strings.ToLower(path.Ext(file))
	switch {
	case extension == ".json":
		if isJSONData(file, version) {
			fill(kinds, Literal)
		}
	case (version.scanner.Language() == lang.Unknown || extension == ".txt") && isWordList(version):
		fill(kinds, Literal)
	case len(added) >= minDataLines && isNumberTable(version, added):
		fill(kinds, Literal)
	case len(added) >= minTableLines && classify.Path(file) == classify.Source:
		start := 0
		for i, at := range added {
			holdsValues := version.class(at) == linescan.Logic && isValues(version.code(at))
			if version.hasContent(at) && !holdsValues {
				markTable(version, added[start:i], kinds)
				start = i + 1
			}
		}
		markTable(version, added[start:], kinds)
	}
}

// isNumberTable recognises a new file that is little but rows of numbers, such as a font or a picture in C.
func isNumberTable(version *Version, added []int32) bool {
	if len(added) < int(version.Len()) {
		return false
	}
	rows, others := 0, 0
	for _, at := range added {
		if !version.hasContent(at) {
			continue
		}
		line := bytes.TrimLeft(version.code(at), " \t{[(-")
		if len(line) > 0 && '0' <= line[0] && line[0] <= '9' && isValues(line) || isElementRow(line) {
			rows++
		} else {
			others++
		}
		if others*5 > len(added) {
			return false
		}
	}
	return rows >= minDataLines && rows >= 4*others
}

// markTable marks a run of lines of values, if it is long and looks like records.
func markTable(version *Version, run []int32, kinds []Kind) {
	if len(run) < minTableLines {
		return
	}
	code := slices.DeleteFunc(slices.Clone(run), func(at int32) bool { return !version.hasContent(at) })
	if len(code) < minTableLines || isHandWritten(version, code) {
		return
	}
	for _, at := range code {
		if kinds[at] == Written {
			kinds[at] = Literal
		}
	}
}

// isHandWritten tells styles, settings and translations from records, whose keys recur or are absent.
func isHandWritten(version *Version, run []int32) bool {
	if len(run) > maxSettingsLines {
		return false
	}
	keys := map[string]bool{}
	styles := 0
	for _, at := range run {
		key, _, found := bytes.Cut(bytes.TrimLeft(version.code(at), " \t{\"'"), []byte(":"))
		key = bytes.TrimRight(key, `"'`)
		if !found || !isName(key) || bytes.ContainsAny(key, `"',(/`) {
			continue
		}
		keys[string(key)] = true
		if hasPrefixFold(key, "flex", "margin", "padding", "border", "font", "background", "align", "justify") {
			styles++
		}
	}
	return len(keys)*3 > len(run) || styles*5 > len(run)
}

// isValues recognises a line of strings, numbers and brackets, with their keys, or an INSERT.
func isValues(line []byte) bool {
	if hasPrefixFold(line, "insert into ") || isMemoryRow(line) || isElementRow(line) {
		return true
	}
	for at := 0; at < len(line); {
		switch c := line[at]; {
		case c == '"' || c == '\'':
			at = linescan.StringEnd(line, at)
			if at == 0 {
				return false
			}
		case isWordByte(c):
			word, rest := nextToken(line[at:])
			if isName(word) && byteAt(rest, 0) != ':' && !isConstant(word) {
				return false
			}
			at += len(word)
		case c <= ' ' || strings.IndexByte("[]{}(),:.-;", c) >= 0:
			at++
		default:
			return false
		}
	}
	return true
}

// memoryRow matches a row of a memory in Verilog: sized numbers such as 8'b0110, or the number at one address.
var memoryRow = text.LazyRegexp(
	`^((\d+'[bdhBDH][[:xdigit:]_]+\s*,?\s*)+|\d[\w']*\s*:\s*\w+\s*<?=\s*\d[\w']*\s*;\s*)$`)

func isMemoryRow(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) > 0 && '0' <= line[0] && line[0] <= '9' && bytes.ContainsAny(line, "'=") && memoryRow().Match(line)
}

// elementRow matches the filling of an array one number at a time, as in rom[12] = 8'h3f; or tile[3][4] = 1.
var elementRow = text.LazyRegexp(`^\s*([\w.]+\s*(\[\s*\d[\w']*\s*\])+\s*<?=\s*-?\d[\w'.]*\s*;?\s*)+$`)

func isElementRow(line []byte) bool {
	_, index, found := bytes.Cut(line, []byte("["))
	first := byteAt(bytes.TrimLeft(index, " "), 0)
	return found && '0' <= first && first <= '9' && elementRow().Match(line)
}

// settingsFiles matches JSON files that people write, in lower case.
const settingsFiles = "{**/.*,**/.*/**,**/*{config,settings,schema,manifest}*," +
	"**/{package,composer,angular,app,vercel,firebase}.json}"

// isJSONData tells data, whose keys recur, are absent or each head a row, from settings and schemas.
func isJSONData(file string, version *Version) bool {
	lines := &version.lines
	if lines.Len() < minDataLines || doublestar.MatchUnvalidated(settingsFiles, strings.ToLower(file)) {
		return false
	}
	keys := map[string]bool{}
	rows, records := 0, 0
	for at := range min(lines.Len(), sampleLines) {
		line := bytes.TrimLeft(lines.Line(at), " \t\r\n[]{},")
		if len(line) == 0 {
			continue
		}
		rows++
		if key, value, found := bytes.Cut(line, []byte(`":`)); found {
			keys[string(key)] = true
			if isRecord(value) {
				records++
			}
		}
	}
	if keys[`"$schema`] || keys[`"openapi`] || keys[`"swagger`] {
		return false
	}
	isArray := bytes.HasPrefix(bytes.TrimSpace(lines.Content), []byte("["))
	return isArray || len(keys)*3 <= rows || records*5 >= rows*4 || lines.Len() > maxSettingsLines
}

// isRecord reports whether the rest of a line of JSON is a whole object or list, as in a table by key.
func isRecord(value []byte) bool {
	value = bytes.Trim(value, " \t\r\n,")
	return len(value) > 2 && bytes.ContainsAny(value[:1], "{[") && bytes.ContainsAny(value[len(value)-1:], "}]")
}

// isWordList reports whether nine lines in ten hold one word each.
func isWordList(version *Version) bool {
	notInWord := func(c byte) bool { return !isWordByte(c) && c != '-' && c != '\'' }
	sample := min(version.lines.Len(), sampleLines)
	others := 0
	for at := range sample {
		word := bytes.TrimSpace(version.lines.Line(at))
		if len(word) == 0 || slices.ContainsFunc(word, notInWord) {
			others++
		}
		if others*10 > sample {
			return false
		}
	}
	return sample >= minDataLines
}
