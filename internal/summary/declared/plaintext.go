package declared

import (
	"slices"
	"strings"

	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// equalsHeadingPattern matches a heading of AsciiDoc, RDoc or a WordPress readme.
var equalsHeadingPattern = text.LazyRegexp(`^(={1,6}) +(.+?)[ =]*$`)

// asMarkdown rewrites reStructuredText, AsciiDoc or plain text as Markdown, line for line.
func asMarkdown(original []string) []string {
	lines := slices.Clone(original)
	markHeadings(lines)
	blankExamples(lines)
	outdentLists(lines)
	return lines
}

// markHeadings ranks underlined headings as reStructuredText does, by which underline comes first.
func markHeadings(lines []string) {
	var styles []string
	for i, line := range lines {
		if match := equalsHeadingPattern().FindStringSubmatch(line); match != nil {
			lines[i] = strings.Repeat("#", len(match[1])) + " " + match[2]
		}
		if !isUnderline(line) {
			continue
		}
		lines[i] = ""
		if i == 0 || strings.TrimSpace(lines[i-1]) == "" || prose.Bullet(lines[i-1]) != "" {
			continue
		}
		if !slices.Contains(styles, line[:1]) {
			styles = append(styles, line[:1])
		}
		level := min(slices.Index(styles, line[:1])+1, 6)
		lines[i-1] = strings.Repeat("#", level) + " " + strings.TrimSpace(lines[i-1])
	}
}

func isUnderline(line string) bool {
	line = strings.TrimRight(line, " \t")
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~^*+#\"'_.`") && strings.Trim(line, line[:1]) == ""
}

// blankExamples empties directives, comments and the literal blocks that follow "::".
// The text of a warning or note stays.
func blankExamples(lines []string) {
	skipBeyond := -1
	for i, line := range lines {
		content := strings.TrimSpace(line)
		if content == "" || skipBeyond >= 0 && indentOf(line) > skipBeyond {
			lines[i] = ""
			continue
		}
		skipBeyond = -1
		directive, rest, _ := strings.Cut(content, "::")
		switch {
		case slices.Contains([]string{".. warning", ".. note", ".. important", ".. attention"}, directive):
			lines[i] = line[:indentOf(line)] + strings.TrimSpace(rest)
		case strings.HasPrefix(content+" ", ".. "):
			skipBeyond = indentOf(line)
			lines[i] = ""
		case strings.HasSuffix(content, "::"):
			skipBeyond = indentOf(line) + len(prose.Bullet(content))
			lines[i] = strings.TrimSuffix(strings.TrimRight(line, " \t"), ":")
		}
	}
}

// outdentLists moves indented lists to the margin, where Markdown would take them for code.
func outdentLists(lines []string) {
	margin := -1 // of the list that is open
	for i, line := range lines {
		content := strings.TrimSpace(line)
		if content == "" {
			continue
		}
		indent := indentOf(line)
		isBullet := prose.Bullet(content) != ""
		switch {
		case isBullet && (margin < 0 || indent < margin):
			margin = indent
		case !isBullet && (indent < margin || indent == 0):
			margin = -1
		}
		if margin < 0 {
			lines[i] = content
		} else {
			lines[i] = strings.Replace(line[margin:], "•", "-", 1)
		}
	}
}

func indentOf(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}
