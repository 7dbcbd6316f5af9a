package summary

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

const (
	maxChangelogEntries = 2000
	maxEntryBytes       = 2000
)

// A hunk is only a fragment, and may be Markdown, reStructuredText or YAML, so
// it is read line by line rather than parsed.
var (
	markdownLinkPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`) })
	sphinxRolePattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(":(\\w+):`[~.]*([^`]*)`") })
)

// newChangelogEntries returns the entries that a changelog gains, leaving out
// those that were only moved or rewrapped.
func newChangelogEntries(file *diff.File) []string {
	old := map[string]bool{}
	for _, entry := range changelogEntries(file, '-') {
		old[entry] = true
	}
	return slices.DeleteFunc(changelogEntries(file, '+'), func(entry string) bool { return old[entry] })
}

// changelogEntries returns the list items and paragraphs with a changed line on
// one side: '-' for the old, '+' for the new.
func changelogEntries(file *diff.File, side byte) []string {
	reader := changelogReader{isYAML: strings.HasSuffix(file.Path, ".yaml") || strings.HasSuffix(file.Path, ".yml")}
	for _, hunk := range file.Hunks {
		reader.inCode = false
		for mark, line := range hunk.Lines() {
			if (mark == ' ' || mark == side) && len(reader.entries) < maxChangelogEntries {
				reader.readLine(string(line[:min(len(line), maxEntryBytes)]), mark == side)
			}
		}
		reader.endEntry()
	}
	return reader.entries
}

// changelogReader joins lines into entries.
type changelogReader struct {
	isYAML  bool
	entries []string
	// current is the entry so far, and changed is true if any of its lines is.
	current string
	changed bool
	inCode  bool
}

func (r *changelogReader) readLine(raw string, changed bool) {
	line := strings.TrimSpace(raw)
	if strings.HasPrefix(line, "```") {
		// A hunk can start inside a block, so a bare fence opens one only
		// straight after an entry's text.
		namesLanguage := len(line) > len("```")
		r.inCode = namesLanguage || !r.inCode && r.current != ""
		r.endEntry()
		return
	}
	if r.inCode {
		return
	}
	indented := strings.HasPrefix(raw, " ")
	bullet := prose.Bullet(line)
	switch {
	case line != "" && strings.Trim(line, "=-~^") == "":
		r.startEntry("", false) // an underline, so the text above was a heading
	case line == "", isMarkupLine(line):
		r.endEntry()
	case r.isYAML && !indented:
		r.endEntry()
		// In a YAML fragment, one key holds the sentence.
		key, value, _ := strings.Cut(line, ":")
		if key == "note" || key == "summary" || key == "body" {
			r.startEntry(strings.Trim(value, ` "'>|-`), changed)
		}
	case bullet != "":
		r.endEntry()
		r.startEntry(line[len(bullet):], changed)
	case len(r.current) < maxEntryBytes && (r.current != "" || changed && !indented):
		r.current += " " + line
		r.changed = r.changed || changed
	}
}

// isMarkupLine recognises a heading, HTML, a directive or a link's definition.
func isMarkupLine(line string) bool {
	return line[0] == '#' || line[0] == '<' || strings.HasPrefix(line, ".. ") || strings.Contains(line, "]: http")
}

func (r *changelogReader) startEntry(words string, changed bool) {
	r.current = words
	r.changed = changed
}

func (r *changelogReader) endEntry() {
	isPicture := strings.HasPrefix(r.current, "<") || strings.HasPrefix(r.current, "![")
	if r.changed && !isPicture {
		entry := withoutMarkup(r.current)
		if len(strings.Fields(entry)) > 2 {
			r.entries = append(r.entries, entry)
		}
	}
	r.startEntry("", false)
}

// withoutMarkup returns an author's text on one line, masked and shortened. Only
// backticks are kept.
func withoutMarkup(entry string) string {
	if entry == "" {
		return ""
	}
	entry = markdownLinkPattern().ReplaceAllString(secret.Mask(entry), "$1")
	entry = sphinxRolePattern().ReplaceAllStringFunc(entry, func(role string) string {
		parts := sphinxRolePattern().FindStringSubmatch(role)
		if parts[1] == "issue" || parts[1] == "pr" {
			return "#" + parts[2]
		}
		return "`" + parts[2] + "`"
	})
	entry = strings.NewReplacer("``", "`", "**", "").Replace(entry)
	return text.Shorten(text.OneLine(entry), 400)
}
