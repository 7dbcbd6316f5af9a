package reflist

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// Parse returns the entries in a list's file, sorted and without repeats. A
// malformed file gives an *asset.SyntaxError.
func Parse(list config.List, content []byte) (asset.Value, error) {
	entries, err := parseEntries(list, content)
	return sortedList(entries), err
}

func parseEntries(list config.List, content []byte) ([]asset.Value, error) {
	format := formatOf(list, content)
	switch format {
	case "csv":
		return tableEntries(list, content)
	case "lines":
		return lineEntries(content)
	default:
		document, err := asset.Parse(content, asset.Format(format))
		if err != nil {
			return nil, err
		}
		return documentEntries(list, document)
	}
}

// formatOf is the format that the config gives, or else the one that the list's
// other settings or its file's extension imply.
func formatOf(list config.List, content []byte) string {
	extension := strings.ToLower(path.Ext(list.File))
	switch {
	case list.Format != "":
		return list.Format
	case list.Column != "" || slices.Contains([]string{".csv", ".tsv", ".xlsx"}, extension):
		return "csv"
	case list.Select != nil || slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, extension):
		return string(asset.FormatOf(list.File, content))
	}
	return "lines"
}

// lineEntries takes each line that is not blank or a # comment.
func lineEntries(content []byte) ([]asset.Value, error) {
	content = text.Decode(content)
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, &asset.SyntaxError{Line: 1, Reason: "this is not a text file; save it with one entry a line"}
	}
	var entries []asset.Value
	for line := range strings.FieldsFuncSeq(string(content), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		if line != "" && line[0] != '#' {
			entries = append(entries, asset.NewString(line))
		}
	}
	return entries, nil
}

func tableEntries(list config.List, content []byte) ([]asset.Value, error) {
	if list.Column == "" {
		const reason = "give the list a column in the config, or format: lines if the file has no header"
		return nil, &asset.SyntaxError{Line: 1, Reason: reason}
	}
	columns := []table.Column{{Name: list.Column, Required: true}}
	for _, field := range list.Fields {
		if field != list.Column {
			columns = append(columns, table.Column{Name: field, Required: true})
		}
	}
	sheet, err := table.Read(list.File, content, columns...)
	if err != nil {
		failure := &asset.SyntaxError{Line: 1, Reason: strings.TrimPrefix(err.Error(), list.File+": ")}
		_, _ = fmt.Sscanf(failure.Reason, "line %d", &failure.Line)
		failure.Reason = strings.TrimPrefix(failure.Reason, fmt.Sprintf("line %d: ", failure.Line))
		return nil, failure
	}
	var entries []asset.Value
	for _, row := range sheet.Rows {
		if name := row.Get(list.Column); name != "" {
			cell := func(field string) asset.Value { return asset.NewString(row.Get(field)) }
			entries = append(entries, listEntry(name, list.Fields, cell))
		}
	}
	return entries, nil
}

// documentEntries takes what select matches, a matched list giving its items.
// With no select it takes the items, or the keys, at the top.
func documentEntries(list config.List, document *asset.Document) ([]asset.Value, error) {
	var entries []asset.Value
	add := func(entry asset.Value) {
		if entry.Kind() == asset.Map && len(list.Fields) > 0 && entry.Get("name").IsScalar() {
			entry = listEntry(entry.EntryName(), list.Fields, entry.Lookup)
		}
		if entry.Kind() != asset.Null {
			entries = append(entries, entry)
		}
	}
	for _, root := range document.Roots {
		matches := []*asset.Match{{Value: root}}
		if list.Select != nil {
			matches = list.Select.Select(root)
		} else if root.Kind() == asset.Map {
			for key, field := range root.Fields() {
				add(listEntry(key, list.Fields, field.Lookup))
			}
			continue
		}
		for _, match := range matches {
			for _, item := range match.Value.Items() {
				add(item)
			}
			if match.Value.Kind() != asset.List {
				add(match.Value)
			}
		}
	}
	root := document.Root()
	if list.Select != nil && len(entries) == 0 && root.Len() > 0 && !hasEmptyList(root) {
		const reason = "select %s matches nothing in the file; correct the file's keys, or the select in the config"
		return nil, &asset.SyntaxError{Line: root.Line(), Reason: fmt.Sprintf(reason, list.Select)}
	}
	return entries, nil
}

// hasEmptyList reports whether the file has an empty list or map at its top. Then a select
// that matches nothing is no mistake: the list has no entries yet.
func hasEmptyList(root asset.Value) bool {
	return slices.ContainsFunc(root.SortedFields(), func(field asset.Field) bool {
		return !field.Value.IsScalar() && field.Value.Len() == 0
	})
}
