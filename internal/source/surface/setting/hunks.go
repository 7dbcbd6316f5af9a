package setting

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/surface"
)

const maxLineBytes = 400

var (
	// assignmentPattern captures the name and the value of "name = value" or "name: value".
	assignmentPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[\w<>\[\]-]+ )*?["']?([A-Za-z_][\w.-]*)["']?(?:: \w+)? *[:=] *` +
			`("[^"]*"|'[^']*'|[\w./:-]+)[,;]?$`)
	})
	// namePattern captures what stands before the first sign of an assignment.
	namePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^#\s*define\s+(\w+)|([\w-]+)["'\]}]*\s*[:=]`)
	})
	// itemPattern matches a line that holds only entries of a list.
	itemPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:"[^"]*"|'[^']*'|:\w+|-?\d[\w.]*),?\s*)+(?:(?://|#).*)?$`)
	})
)

// MayChangeConstants is a quick test of the changed lines, which spares most files a parse. A
// constant can change only where a name is given a value on both sides, or an item comes or goes.
func MayChangeConstants(file *diff.File) bool {
	marks := map[string]byte{}
	for mark, line := range file.Lines() {
		line = bytes.TrimSpace(line)
		if mark == ' ' || len(line) == 0 {
			continue
		}
		line = line[:min(len(line), maxLineBytes)]
		if strings.IndexByte(`"':-0123456789`, line[0]) >= 0 && itemPattern().Match(line) {
			return true
		}
		if !bytes.ContainsAny(line, ":=#") {
			continue
		}
		if match := namePattern().FindSubmatch(line); match != nil {
			name := string(match[1]) + string(match[2])
			if marks[name] != 0 && marks[name] != mark {
				return true
			}
			marks[name] = mark
		}
	}
	return false
}

// ReplacedValues finds the "name = value" lines that hunks replace in place. It serves a file
// that cannot be compared by structure, so a label has only the key that stands on its line.
func ReplacedValues(file *diff.File, kind Kind) (old, current []Setting) {
	for _, hunk := range file.Hunks {
		// removed holds the values of the current run of changed lines, by name.
		removed := map[string][]string{}
		line := hunk.NewStart - 1
		for mark, text := range hunk.Lines() {
			if mark != '-' {
				line++
			}
			if mark == ' ' {
				clear(removed)
				continue
			}
			name, value := assignmentIn(text)
			isDefault := isUpperCase(name) || saysDefault(name) || saysDefault(hunk.Section)
			if name == "" || kind == Constant && (!isDefault || !isLiteral(value)) {
				continue
			}
			value = cmp.Or(unquote(value), `""`)
			if mark == '-' {
				removed[name] = append(removed[name], value)
				continue
			}
			// A name that is repeated cannot be paired.
			if len(removed[name]) == 1 {
				place := surface.Place{File: file.Path, Line: line}
				s := Setting{Place: place, Scope: file.Path, Label: name, Kind: kind}
				s.Default = removed[name][0]
				old = append(old, s)
				s.Default = value
				current = append(current, s)
				delete(removed, name)
			}
		}
	}
	return old, current
}

func assignmentIn(line []byte) (name, value string) {
	if len(line) > maxLineBytes {
		return "", ""
	}
	match := assignmentPattern().FindSubmatch(bytes.TrimSpace(line))
	if match == nil {
		return "", ""
	}
	return string(match[1]), string(match[2])
}

func isLiteral(value string) bool {
	switch strings.ToLower(value) {
	case "true", "false", "none", "null", "nil":
		return true
	}
	return strings.ContainsAny(value[:1], `"'0123456789-`)
}
