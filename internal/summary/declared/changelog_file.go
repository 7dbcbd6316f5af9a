package declared

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// maxChangelogBytes bounds a changelog that is read whole. Of a larger one, the hunks are read.
const maxChangelogBytes = 4 << 20

// translatedPattern matches a language other than English as a folder, or before the extension.
var translatedPattern = text.LazyRegexp(`(?:^|[/._-])(?:(?:[a-df-z][a-z]|e[lsotu])[_-](?:r?[A-Z]{2}|Han[st])|` +
	`ar|de|es|fa|fr|it|ja|ko|nl|pl|pt|ru|tr|uk|vi|zh|zh[_-](?:cn|tw))(?:/|\.\w+$)|` +
	`/metadata/android/(?:[^e]|e[^n])`)

// isChangelog reports whether a path holds the project's own notes. A translation would repeat them.
func isChangelog(file string) bool {
	kind := classify.Path(file)
	isTowncrier := fragmentType(file) != "" && kind != classify.Vendored && kind != classify.Test
	return (isTowncrier || classify.IsChangelog(file)) && !translatedPattern().MatchString(file)
}

// changelogSide is a changelog before or after the change.
type changelogSide struct {
	document
	// changed has the numbers of the lines that the other side lacks, in order.
	changed []int
}

// touches reports whether any of an entry's own lines changed.
func (s changelogSide) touches(e entry) bool {
	next, _ := slices.BinarySearch(s.changed, e.line)
	return next < len(s.changed) && s.changed[next] <= e.lastLine
}

// changelogFile is a changed changelog.
type changelogFile struct {
	*code.File
	before, after changelogSide
	// isWhole is false if only the hunks could be read.
	isWhole bool
	// isPast tells the versions that were released before the change.
	isPast map[string]bool
}

func readChangelogFile(changes *code.Diff, file *code.File) (*changelogFile, error) {
	log := &changelogFile{File: file}
	before, after := changes.Sides(file, maxChangelogBytes)
	if before == nil && after == nil {
		log.before = readHunks(file.File, '-')
		log.after = readHunks(file.File, '+')
		return log, nil
	}
	log.isWhole = true
	old := text.UnixLines(string(text.Decode(before)))
	current := text.UnixLines(string(text.Decode(after)))
	// The hunks would not do: git has none for UTF-16, and marks every line if the line ends change.
	oldBlob := diff.NewBlob([]byte(old), nil)
	for _, edit := range diff.Compare(oldBlob, diff.NewBlob([]byte(current), oldBlob)) {
		for i := range edit.OldLines {
			log.before.changed = append(log.before.changed, int(edit.OldStart+i)+1)
		}
		for i := range edit.NewLines {
			log.after.changed = append(log.after.changed, int(edit.NewStart+i)+1)
		}
	}
	// An old version that does not parse has no entries to compare with.
	log.before.document, _ = parseChangelog(file.PathBefore(), old, 1)
	var err error
	log.after.document, err = parseChangelog(file.Path, current, 1)
	return log, err
}

func parseChangelog(file, content string, firstLine int) (document, error) {
	extension := strings.ToLower(path.Ext(file))
	if content == "" {
		return document{}, nil
	}
	if extension == ".yaml" || extension == ".yml" {
		return readYAMLFragment(content)
	}
	lines := strings.Split(content, "\n")
	heading := fragmentType(file)
	if firstLine == 1 {
		heading += blankFrontMatter(lines)
	}
	isMarkdown := slices.Contains([]string{".md", ".markdown", ".mdx"}, extension) ||
		extension != ".rst" && strings.Contains(content, "\n## ")
	if !isMarkdown {
		lines = asMarkdown(lines)
	}
	doc := readMarkdown(lines, firstLine)
	if isFragment(file) {
		return asFragment(doc, heading), nil
	}
	return doc, nil
}

// readHunks reads one side, '-' or '+', of each hunk as a text of its own.
func readHunks(file *diff.File, side byte) changelogSide {
	var result changelogSide
	for _, hunk := range file.Hunks {
		first := hunk.NewStart
		if side == '-' {
			first = hunk.OldStart
		}
		var lines []string
		for mark, line := range hunk.Lines() {
			if mark == side {
				result.changed = append(result.changed, first+len(lines))
			}
			if mark == side || mark == ' ' {
				lines = append(lines, text.Valid(string(line)))
			}
		}
		repairStart(lines)
		// A part of a YAML file may not parse, and then has no entry to give.
		doc, _ := parseChangelog(file.Path, strings.Join(lines, "\n"), first)
		result.entries = append(result.entries, doc.entries...)
		result.headings = append(result.headings, doc.headings...)
	}
	return result
}

// repairStart makes up for a hunk that starts inside a code block or a nested list.
func repairStart(lines []string) {
	const contextLines = 3
	isFence := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }
	fence := slices.IndexFunc(lines[:min(len(lines), contextLines)], isFence)
	endsBlock := fence >= 0 && strings.TrimSpace(lines[fence]) == "```" &&
		(fence == 0 || strings.TrimSpace(lines[fence-1]) != "")
	if endsBlock {
		clear(lines[:fence+1])
	}
	for i := 0; i < len(lines) && (lines[i] == "" || indentOf(lines[i]) > 0); i++ {
		lines[i] = strings.TrimSpace(lines[i])
	}
}
