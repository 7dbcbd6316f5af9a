package summary

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

const (
	secretChange = " (a secret, so not shown)"
	// maxValueLength is how much of a value a fact quotes.
	maxValueLength = 60
)

// assignmentPattern captures the name and the value of "name = value" or "name: value".
var assignmentPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export|const|let|var|final|static|public|private) )*` +
		`["']?([A-Za-z_][\w.-]*)["']?(?:: \w+)? ?[:=] ?("[^"]*"|'[^']*'|[\w./-]+)[,;]?$`)
})

// changedValues words the values that change in one kind of file: in source,
// constants and tables of defaults; in config, any setting.
func (f *facts) changedValues(kind classify.Kind) []string {
	var items []string
	for _, file := range f.changes.Files {
		if file.Kind != kind || file.Added == 0 || file.Removed == 0 || f.withholds(file) {
			continue
		}
		if kind == classify.Config && !holdsSettings(file.Path) {
			continue
		}
		if file.Size() > maxMaskedBytes {
			// No value is quoted without a search of its file for secrets.
			f.omissions = append(f.omissions, report.Omission{
				Subject: file.Path,
				Reason: fmt.Sprintf("any changed settings and constants are not listed, because the diff is over %d KB",
					maxMaskedBytes>>10),
			})
			continue
		}
		items = append(items, f.describeValues(file)...)
	}
	return items
}

// holdsSettings tells the product's own config files from those of its tools.
func holdsSettings(file string) bool {
	return !classify.IsCI(file) && !manifest.Supported(file) && !strings.HasPrefix(file, ".")
}

func (f *facts) describeValues(file *code.File) []string {
	var items []string
	secrets := sync.OnceValue(func() map[string]bool { return secretsIn(f.changes, file) })
	for _, value := range valueChanges(file) {
		before := unquote(value.Before)
		after := unquote(value.After)
		if before == after || isBookkeeping(value.Name) {
			continue
		}
		description := secretChange
		if !secrets()[before] && !secrets()[after] {
			description = describeValueChange(value.Name, value.Before, value.After, "nothing")
		}
		items = append(items, codeSpan(value.Name)+description)
	}
	return items
}

// valueChanges returns the constants that the parser found changed, and then the
// assignments that the hunks show.
func valueChanges(file *code.File) []code.ConstantChange {
	var values []code.ConstantChange
	parsed := map[string]bool{}
	for _, constant := range file.Constants {
		parsed[code.ShortName(constant.Name)] = true
		if max(len(constant.Before), len(constant.After)) <= maxValueLength {
			values = append(values, constant)
		}
	}
	for _, hunk := range file.Hunks {
		for _, value := range replacedValues(hunk) {
			if !parsed[value.Name] && (file.Kind == classify.Config || isDefaultInCode(value, hunk)) {
				values = append(values, value)
			}
		}
	}
	return values
}

// isDefaultInCode tells a constant or a default from an ordinary assignment.
func isDefaultInCode(value code.ConstantChange, hunk diff.Hunk) bool {
	saysDefault := func(s string) bool { return strings.Contains(strings.ToLower(s), "default") }
	named := value.Name == strings.ToUpper(value.Name) || saysDefault(value.Name) || saysDefault(hunk.Section)
	return named && isLiteral(value.Before) && isLiteral(value.After)
}

// isBookkeeping reports whether a key holds the project's own version, a commit
// or a checksum. These change all the time and alter no behaviour.
func isBookkeeping(key string) bool {
	words := prose.Words(key)
	endsInVersion := len(words) > 0 && words[len(words)-1] == "version"
	if endsInVersion && len(words) <= 2 && !slices.Contains(words, "min") {
		return true
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"rev", "revision", "sha", "sha256", "checksum"}, word)
	})
}

// replacedValues finds "name = value" lines that a hunk replaces in place.
func replacedValues(hunk diff.Hunk) []code.ConstantChange {
	const maxLineBytes = 160
	var values []code.ConstantChange
	// removed holds the values of the current run of changed lines, by name.
	removed := map[string]string{}
	for mark, line := range hunk.Lines() {
		if mark == ' ' {
			clear(removed)
			continue
		}
		replacesNothing := mark == '+' && len(removed) == 0
		if replacesNothing || len(line) > maxLineBytes || !bytes.ContainsAny(line, ":=") {
			continue
		}
		match := assignmentPattern().FindSubmatch(bytes.TrimSpace(line))
		if match == nil {
			continue
		}
		key := string(match[1])
		value := string(match[2])
		before, seen := removed[key]
		switch {
		case mark == '-' && seen:
			removed[key] = "" // repeated, so it cannot be paired
		case mark == '-':
			removed[key] = value
		case before != "" && before != value:
			values = append(values, code.ConstantChange{Name: key, Before: before, After: value})
			delete(removed, key)
		}
	}
	return values
}

func isLiteral(value string) bool {
	isKeyword := slices.Contains([]string{"true", "false", "none", "null", "nil"}, strings.ToLower(value))
	return isKeyword || strings.ContainsAny(value[:1], `"'0123456789-`)
}

// describeValueChange is fromTo, except that for a secret it says only that it changed.
func describeValueChange(key, before, after, absent string) string {
	for _, value := range []string{before, after} {
		inside := unquote(value)
		if secret.MaskValue(key, inside) != inside || secret.Mask(value) != value {
			return secretChange
		}
	}
	return fromTo(before, after, absent)
}

// fromTo returns " from `a` to `b`", with the words absent for an empty value.
func fromTo(before, after, absent string) string {
	show := func(value string) string {
		if value == "" {
			return absent
		}
		return codeSpan(text.Shorten(value, maxValueLength))
	}
	return " from " + show(before) + " to " + show(after)
}

func unquote(value string) string {
	return strings.Trim(value, "\"'` ")
}
