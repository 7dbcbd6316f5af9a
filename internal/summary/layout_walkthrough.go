package summary

import (
	"context"
	"fmt"
	"strings"

	"example.com/recount/internal/report/document"
	"example.com/recount/internal/source/notebook"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/walkthrough"
	"example.com/recount/internal/text"
)

// How much of the walkthrough a report for people shows. JSON has all of it.
const (
	maxWalkthroughGroups = 40
	maxFilesOfGroup      = 40
	maxFilesToSkim       = 3
	maxSymbolsOfFile     = 3
	maxSymbolLength      = 60
)

// addWalkthrough fills in the walkthrough.
func (r *Report) addWalkthrough(_ context.Context, known *facts) {
	r.Walkthrough = walkthrough.Build(known.changes, known.withholds)
}

// hasWalkthrough reports whether the section is worth its room. One file has no order, but
// a notebook's diff does not show its cells.
func (r *Report) hasWalkthrough() bool {
	return len(r.Walkthrough) > 0 && (len(r.Files) > 1 || len(r.Files) == 1 && notebook.Is(r.Files[0].Path))
}

// writeWalkthrough writes the walkthrough's section.
func (r *Report) writeWalkthrough(w document.Writer) {
	if r.hasWalkthrough() {
		w.Heading(2, document.Raw("Walkthrough"))
		r.writeGroups(w)
	}
}

// WalkthroughMarkdown is the walkthrough without its heading, or "" if the report shows none.
func WalkthroughMarkdown(r *Report) string {
	if !r.hasWalkthrough() {
		return ""
	}
	w := &document.Markdown{Bullet: "*"}
	r.writeGroups(w)
	return w.String()
}

func (r *Report) writeGroups(w document.Writer) {
	files := map[string]File{}
	for _, file := range r.Files {
		files[file.Path] = file
	}
	var toSkim []string
	var shown, groupsCut, filesCut int
	for _, group := range r.Walkthrough {
		switch {
		case group.Skim && len(toSkim) < maxWalkthroughGroups:
			toSkim = append(toSkim, skimLine(group))
		case !group.Skim && shown < maxWalkthroughGroups:
			shown++
			writeGroup(w, group, files)
		default:
			groupsCut++
			filesCut += len(group.Files)
		}
	}
	if len(toSkim) > 0 {
		w.Heading(3, document.Raw("To skim"))
		writeList(w, toSkim)
	}
	if groupsCut > 0 {
		writeNote(w, fmt.Sprintf("Not shown: %s with %s, which `--format json` lists.",
			text.Count(groupsCut, "more group"), text.Count(filesCut, "file")))
	}
}

func writeGroup(w document.Writer, group walkthrough.Group, files map[string]File) {
	w.Heading(3, document.Plain(group.Title))
	shown := group.Files[:min(len(group.Files), maxFilesOfGroup)]
	for _, file := range shown {
		w.Item(fileLine(file, files[file.Path]))
	}
	if cut := len(group.Files) - len(shown); cut > 0 {
		w.Item(document.Prose("And " + text.Count(cut, "more file") + ", which `--format json` lists."))
	}
}

// fileLine is such as "`cart.py:12` (+8 −1): `total` and `add`. New."
func fileLine(file walkthrough.File, counts File) document.Inline {
	line := document.Code(file.Path)
	if file.Line > 0 {
		line = document.Code(fmt.Sprintf("%s:%d", file.Path, file.Line))
	}
	if counts.Added+counts.Removed > 0 && !notebook.Is(file.Path) {
		size := fmt.Sprintf(" (+%s −%s)", text.Number(counts.Added), text.Number(counts.Removed))
		line = document.Join(line, document.Raw(size))
	}
	var symbols []string
	for _, name := range file.Symbols {
		// The note names those that are removed.
		if code := fact.Code(name); !strings.Contains(file.Note, code) {
			symbols = append(symbols, fact.Code(text.Shorten(name, maxSymbolLength)))
		}
	}
	details := file.Note
	if len(symbols) > 0 {
		details = strings.TrimSpace(text.ListSome(symbols, maxSymbolsOfFile) + ". " + details)
	}
	if details == "" {
		return line
	}
	return document.Join(line, document.Raw(": "), document.Prose(details))
}

func skimLine(group walkthrough.Group) string {
	var paths []string
	for _, file := range group.Files {
		paths = append(paths, fact.Code(file.Path))
	}
	return group.Title + ": " + text.ListSome(paths, maxFilesToSkim) + "."
}
