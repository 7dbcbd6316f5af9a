package attention

import (
	"bytes"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

var (
	token      = text.LazyRegexp(`[\w.]+|\S`)
	plainValue = text.LazyRegexp(`^(?i:true|false|\d[\d_.]{0,9}[lf]?|0o[0-7]+)$`)
	// fallback matches a read with a default up to its value, and captures what is read.
	fallback = text.LazyRegexp(`(?i)(?:\.|->)(?:get(?:boolean|bool|int|long|float|_?setting|config)|fetch|setdefault)` +
		`\(\s*["':]?([\w.-]+)["']?,$`)
	fileMode       = text.LazyRegexp(`(?i)\b(?:chmod|umask)\b`)
	securityHeader = text.LazyRegexp(`(?i)\b(content-security-policy|x-frame-options|strict-transport-security|` +
		`access-control-allow-(?:origin|credentials)|x-content-type-options|(?:script|frame|default|connect|object)-src|` +
		`frame-ancestors)\b`)
)

// findValues reports the values that are replaced inside a statement, where no setting holds them.
func (f *finder) findValues() {
	for _, file := range f.Changes.Files {
		if file.Kind != classify.Source || file.Status != diff.Modified || !f.isProduct(file) {
			continue
		}
		var removed []code.Line
		for line := range file.ChangedLines() {
			if line.Mark == '-' {
				if len(removed) > 0 && removed[len(removed)-1].Number != line.Number {
					removed = nil
				}
				removed = append(removed, line)
			} else if len(removed) > 0 {
				f.compareLines(surface.Place{File: file.Path, Line: line.Number}, removed[0].Text, line.Text)
				removed = removed[1:]
			}
		}
	}
}

// compareLines looks at two lines that may differ in one number or truth value alone.
func (f *finder) compareLines(at surface.Place, before, after []byte) {
	const maxLineBytes, maxGrowth = 300, 10
	if len(after) > maxLineBytes || max(len(after)-len(before), len(before)-len(after)) > maxGrowth || isComment(after) {
		return
	}
	if !bytes.Contains(after, []byte("(")) {
		return
	}
	old, current := token().FindAllString(string(before), -1), token().FindAllString(string(after), -1)
	i := 0
	for i < min(len(old), len(current)) && old[i] == current[i] {
		i++
	}
	if len(old) != len(current) || i == len(old) || !slices.Equal(old[i+1:], current[i+1:]) {
		return
	}
	if !plainValue().MatchString(old[i]) || !plainValue().MatchString(current[i]) {
		return
	}
	lead := strings.Join(current[:i], "")
	if match := fallback().FindStringSubmatch(lead); match != nil && !appearanceWords.inName(match[1]) {
		values := fact.ValueChange(match[1], old[i], current[i], "")
		f.addOnce(Action, Defaults, at, "Changes the default for "+fact.Code(secret.Mask(match[1]))+values, match[1])
	} else if fileMode().Match(after) && strings.HasPrefix(current[i], "0") {
		f.add(Security, "permissions", at, "Changes a file's permissions"+fact.FromTo(old[i], current[i], ""))
	}
}

// findHeaders reports a change to a line that sets one of the headers by which browsers protect users.
func (f *finder) findHeaders(file *code.File) {
	if file.Status != diff.Modified {
		return
	}
	gained := map[string]int{}
	var lines []code.Line
	key := func(line code.Line) string { return strings.Map(dropLayout, strings.ToLower(string(line.Text))) }
	for line := range file.ChangedLines() {
		if bytes.IndexByte(line.Text, '-') >= 0 && mentionsHeader(line.Text) && !isComment(line.Text) {
			gained[key(line)] += weight(line)
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		if gained[key(line)] != 0 {
			header := string(securityHeader().Find(line.Text))
			at := surface.Place{File: file.Path, Line: line.Number}
			f.add(Security, "headers", at, "Changes a line about the browser protection "+fact.Code(header), header)
			return
		}
	}
}

func mentionsHeader(line []byte) bool {
	lower := bytes.ToLower(line)
	hints := []string{"-src", "-options", "-security", "-allow-", "-ancestors"}
	isHinted := slices.ContainsFunc(hints, func(hint string) bool { return bytes.Contains(lower, []byte(hint)) })
	return isHinted && securityHeader().Match(line)
}

// dropLayout leaves out what a formatter may change.
func dropLayout(r rune) rune {
	if strings.ContainsRune(" \t\"'`,;", r) {
		return -1
	}
	return r
}
