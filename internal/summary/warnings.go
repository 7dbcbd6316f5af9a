package summary

import (
	"bytes"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// warningMark opens a warning in reStructuredText, GitHub's Markdown, MkDocs, Docusaurus or plain words.
var warningMark = text.LazyRegexp(`(?i)^[\s>]*(?:\.\. (?:warning|caution|danger|important)::|` +
	`\[!(?:warning|caution|important)\]|(?:!!!|:::) ?(?:warning|caution|danger)\b.*|` +
	`\*\*(?:warning|caution|important)[:!]?\*\*:?|(?-i:WARNING|Warning):)`)

// describeNewWarning quotes the first warning that a page of the documentation gains.
func (f *facts) describeNewWarning() []string {
	const maxWords = 45
	for _, file := range f.changes.Files {
		if file.Kind != classify.Docs || file.Status != diff.Modified || f.withholds(file) {
			continue
		}
		if warning := newWarning(file); warning != "" {
			words := prose.LimitWords(text.OneLine(secret.Mask(warning)), maxWords)
			return []string{"The documentation gains a warning: " + fact.Quote(strings.ReplaceAll(words, "``", "`"))}
		}
	}
	return nil
}

// newWarning returns the first paragraph of an added warning. A file that also loses one may only move it.
func newWarning(file *code.File) string {
	var words []string
	next, isDone := 0, false
	for line := range file.ChangedLines() {
		mark := warningMark().Find(line.Text)
		switch {
		case line.Mark == '-' && mark != nil:
			return ""
		case line.Mark == '-', isDone, next == 0 && mark == nil:
			continue
		}
		more := strings.Fields(string(bytes.TrimLeft(line.Text[len(mark):], "> \t:")))
		isDone = next > 0 && (line.Number != next || len(more) == 0 && len(words) > 0)
		if !isDone {
			words, next = append(words, more...), line.Number+1
		}
	}
	return strings.Join(words, " ")
}
