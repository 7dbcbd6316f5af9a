package history

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/classify"
)

// Data that is too small to be excluded as a dump is still no code.
const (
	// sampleLines is how much of a file's start shows what it holds.
	sampleLines = 200
	// A JSON file or a word list is judged from leastDataLines on.
	leastDataLines = 30
	// No JSON file of settings has mostSettingsLines.
	mostSettingsLines = 1000
	// literalRun is how many lines of bare values in a row make a table within code.
	literalRun = 100
)

// markLiterals marks the fresh lines that are rows of data.
func markLiterals(file string, in *input, fresh []int32, fates []Fate) {
	switch extension := strings.ToLower(path.Ext(file)); {
	case len(fresh) == 0:
	case extension == ".json":
		if holdsRecords(file, in) {
			fill(fates, Literal)
		}
	case (in.language == languages().plain || extension == ".txt") && isWordList(in):
		fill(fates, Literal)
	case len(fresh) >= literalRun && classify.Path(file) == classify.Source:
		start := 0
		for i := 0; i <= len(fresh); i++ {
			if i < len(fresh) && (in.scan[fresh[i]].class <= Comment || in.scan[fresh[i]].class == Logic && isValue(in.code(fresh[i]))) {
				continue
			}
			markRun(in, fresh[start:i], fates)
			start = i + 1
		}
	}
}

func markRun(in *input, run []int32, fates []Fate) {
	if len(run) < literalRun {
		return
	}
	code := slices.DeleteFunc(slices.Clone(run), func(at int32) bool { return in.scan[at].class <= Comment })
	if len(code) < literalRun || isHandWritten(in, code) {
		return
	}
	for _, at := range code {
		if fates[at] == Surviving {
			fates[at] = Literal
		}
	}
}

// isHandWritten tells styles, settings and translations from records, whose keys recur or are absent.
func isHandWritten(in *input, run []int32) bool {
	if len(run) > mostSettingsLines {
		return false
	}
	keys, styles := map[string]bool{}, 0
	for _, at := range run {
		key, _, found := bytes.Cut(bytes.TrimLeft(in.code(at), " \t{\"'"), []byte(":"))
		if key = bytes.TrimRight(key, `"'`); !found || !isName(key) || bytes.ContainsAny(key, `"',(/`) {
			continue
		}
		if keys[string(key)] = true; hasPrefixFold(key, "flex", "margin", "padding", "border", "font", "background", "align", "justify") {
			styles++
		}
	}
	return len(keys)*3 > len(run) || styles*5 > len(run)
}

// isValue recognises a line of strings, numbers and brackets, with their keys, or an INSERT.
func isValue(line []byte) bool {
	if hasPrefixFold(line, "insert into ") {
		return true
	}
	for at := 0; at < len(line); at++ {
		switch c := line[at]; {
		case c == '"' || c == '\'':
			if at = stringEnd(line, at) - 1; at < 0 {
				return false
			}
		case isWordByte(c):
			word, rest := nextToken(line[at:])
			if isName(word) && byteAt(rest, 0) != ':' && !isConstant(word) {
				return false
			}
			at += len(word) - 1
		case c > ' ' && strings.IndexByte("[]{}(),:.-;", c) < 0:
			return false
		}
	}
	return true
}

// holdsRecords tells JSON data, whose keys recur or are absent, from settings and schemas.
func holdsRecords(file string, in *input) bool {
	const settings = "{**/.*,**/.*/**,**/*{config,settings,schema,manifest}*,**/{package,composer,angular,app,vercel,firebase}.json}"
	if in.lines.Len() < leastDataLines || doublestar.MatchUnvalidated(settings, strings.ToLower(file)) {
		return false
	}
	keys, rows := map[string]bool{}, 0
	for at := range min(in.lines.Len(), sampleLines) {
		line := bytes.TrimLeft(in.lines.Line(at), " \t\r\n[]{},")
		if len(line) == 0 {
			continue
		}
		rows++
		if key, _, found := bytes.Cut(line, []byte(`":`)); found {
			keys[string(key)] = true
		}
	}
	if keys[`"$schema`] || keys[`"openapi`] || keys[`"swagger`] {
		return false
	}
	return len(keys)*3 <= rows || in.lines.Len() > mostSettingsLines || bytes.HasPrefix(bytes.TrimSpace(in.lines.Content), []byte("["))
}

func isWordList(in *input) bool {
	sample, others := min(in.lines.Len(), sampleLines), 0
	for at := range sample {
		word := bytes.TrimSpace(in.lines.Line(at))
		if len(word) == 0 || slices.ContainsFunc(word, func(c byte) bool { return !isWordByte(c) && c != '-' && c != '\'' }) {
			if others++; others*10 > sample {
				return false
			}
		}
	}
	return sample >= leastDataLines
}
