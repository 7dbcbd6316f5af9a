package declared

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

var (
	// towncrierPattern matches a name such as 123.bugfix.rst or +note.feature.
	towncrierPattern   = text.LazyRegexp(`^[^.]+\.([a-z_-]{3,})(?:\.\d+)?(?:\.(?:rst|md|txt))?$`)
	releaseFilePattern = text.LazyRegexp(`\d\.\d[^/]*$|/metadata/`)
	// changesetPattern matches a line of a changeset's front matter.
	changesetPattern = text.LazyRegexp(`:\s*["']?(major|minor|patch)["']?\s*$`)
)

// fragmentFolders hold a file for each change, which a tool joins at release time.
var fragmentFolders = []string{
	".changeset", ".changes", ".chloggen", ".changelog", "changelog.d", "changelog", "changelogs", "changes",
	"news", "news.d", "newsfragments", "upcoming_changes", "unreleased", "fragments", "releasenotes",
}

func inFragmentFolder(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(folder string) bool {
		return slices.Contains(fragmentFolders, folder)
	})
}

// isFragment tells a file for one change from one for a whole release, such as 1.2.0.md or an app store's.
func isFragment(file string) bool {
	return inFragmentFolder(file) && !releaseFilePattern().MatchString(file)
}

// fragmentType returns the type in a towncrier fragment's name, or "".
func fragmentType(file string) string {
	match := towncrierPattern().FindStringSubmatch(path.Base(file))
	if match == nil || !inFragmentFolder(file) || !namesKind(match[1]) {
		return ""
	}
	return match[1]
}

// blankFrontMatter empties the lines between two "---" at the top, and returns the
// heading that a changeset's largest bump stands for, if any.
func blankFrontMatter(lines []string) (heading string) {
	if len(lines) == 0 || lines[0] != "---" {
		return ""
	}
	end := slices.Index(lines[1:], "---") + 1
	for i, line := range lines[:end+1] {
		if match := changesetPattern().FindStringSubmatch(line); match != nil && match[1] == "major" {
			heading = "Breaking changes"
		}
		lines[i] = ""
	}
	return heading
}

// asFragment makes one entry of a file's paragraphs, if they have no heading of their own.
func asFragment(doc document, heading string) document {
	if len(doc.entries) > 0 && !doc.entries[0].isItem && len(doc.entries[0].headings) == 0 {
		first := doc.entries[0]
		first.children = doc.entries[1:]
		first.isItem = true
		doc.entries = []entry{first}
	}
	if heading == "" {
		return doc
	}
	for i := range doc.entries {
		doc.entries[i].headings = append([]string{heading}, doc.entries[i].headings...)
	}
	return doc
}

// readYAMLFragment reads either one note with its type, as chloggen and changie
// write, or lists of notes under their types, as reno and Ansible do.
func readYAMLFragment(content string) (document, error) {
	var doc document
	parsed, err := asset.Parse([]byte(content), asset.YAML)
	if err != nil {
		return doc, err
	}
	add := func(note asset.Value, heading string) {
		if !note.IsScalar() || note.Text() == "" {
			return
		}
		doc.entries = append(doc.entries, entry{
			paragraphs: []string{note.Text()},
			headings:   []string{heading},
			line:       note.Line(),
			lastLine:   note.Line() + strings.Count(note.Text(), "\n"),
			isItem:     true,
		})
	}
	root := parsed.Root()
	kind := firstField(root, "change_type", "kind", "type").Text()
	add(firstField(root, "note", "body", "summary", "title", "message", "description"), kind)
	if len(doc.entries) > 0 {
		return doc, nil
	}
	for heading, notes := range root.Fields() {
		for _, note := range notes.Items() {
			add(note, heading)
		}
	}
	return doc, nil
}

func firstField(value asset.Value, keys ...string) asset.Value {
	for _, key := range keys {
		if field := value.Get(key); field.Exists() {
			return field
		}
	}
	return asset.Value{}
}
