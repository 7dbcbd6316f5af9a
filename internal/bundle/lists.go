package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// List returns a reference list's entries, sorted and without repeats. A file
// that is missing or malformed gives a *ListError.
func (s *Snapshot) List(name string) (asset.Value, error) {
	return s.lists.get(name, func() (asset.Value, error) {
		list, known := s.reader.config.List(name)
		if !known {
			return asset.Value{}, errors.New(config.Unknown("reference list", name, s.reader.config.ListNames()))
		}
		if list.Assets != "" {
			set, err := s.Assets(list.Assets)
			if err != nil {
				return asset.Value{}, err
			}
			return ListOfAssets(set.Assets, list.Fields), nil
		}
		for _, treeish := range append([]string{s.treeish}, s.listFallbacks...) {
			file, err := s.reader.listFile(treeish, list)
			if err != nil {
				return asset.Value{}, err
			}
			if file.ID != "" {
				return s.reader.readListFile(list, file)
			}
		}
		return s.reader.readList(list, "", func(string) ([]byte, error) { return s.reader.untrackedList(list) })
	})
}

// untrackedList reads a list from the working tree: a directory of people may
// be kept out of git, or be newer than the change.
func (r *Reader) untrackedList(list config.List) ([]byte, error) {
	missing := &ListError{list, 1, "the file is missing; restore it, or correct its path in the config"}
	if r.repo.Bare {
		return nil, missing
	}
	// A Root follows no link out of the repository.
	root, err := os.OpenRoot(r.repo.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	switch info, err := root.Lstat(list.File); {
	case err != nil || !info.Mode().IsRegular():
		return nil, missing
	case info.Size() > asset.MaxBytes:
		return nil, asset.TooLarge()
	}
	return root.ReadFile(list.File)
}

// ListError is a list whose file cannot be read.
type ListError struct {
	List   config.List
	Line   int
	Reason string
}

func (e *ListError) Error() string {
	return fmt.Sprintf("%s:%d: the list %s cannot be read: %s", e.List.File, e.Line, e.List.Name, e.Reason)
}

// listFile returns the list's file, or a zero Entry if there is none.
func (r *Reader) listFile(treeish string, list config.List) (git.Entry, error) {
	file, err := r.fileAt(treeish, list.File)
	if err == nil && file.ID == "" && list.Other != nil {
		return r.fileAt(treeish, list.Other.File)
	}
	return file, err
}

func (r *Reader) fileAt(treeish, file string) (git.Entry, error) {
	dir, _ := path.Split(file)
	entries, err := r.repo.Folder(treeish, strings.TrimSuffix(dir, "/"))
	for _, entry := range entries {
		if entry.Path == file && entry.IsFile() {
			return entry, nil
		}
	}
	return git.Entry{}, err
}

// ListChanged reports whether a list has other entries than at the base. When
// the change leaves a list's file unreadable, the error is a *ListError.
func (b *Bundle) ListChanged(list config.List) (bool, error) {
	if list.Assets != "" {
		return slices.ContainsFunc(b.Changes, func(c Change) bool {
			return c.Type == list.Assets && (c.Old == nil || c.New == nil || !entryOf(c.Old, list.Fields).Equal(entryOf(c.New, list.Fields)))
		}), nil
	}
	baseFile, baseErr := b.Base.reader.listFile(b.Base.treeish, list)
	headFile, headErr := b.Head.reader.listFile(b.Head.treeish, list)
	if err := errors.Join(baseErr, headErr); err != nil || baseFile.ID == headFile.ID {
		return false, err
	}
	if headFile.ID == "" {
		return false, &ListError{list, 1, "the change removes its file; restore it, or update the config in this change"}
	}
	after, err := b.Head.List(list.Name)
	if err != nil {
		return false, err
	}
	before, err := b.Base.List(list.Name)
	if _, broken := errors.AsType[*ListError](err); broken {
		return true, nil
	}
	return !before.Equal(after), err
}

// ListOfAssets makes a list of names or, given fields, of objects.
func ListOfAssets(assets []*asset.Asset, fields []string) asset.Value {
	entries := make([]asset.Value, len(assets))
	for i, a := range assets {
		entries[i] = entryOf(a, fields)
	}
	return sortedList(entries)
}

func entryOf(a *asset.Asset, fields []string) asset.Value {
	return listEntry(a.Name, fields, a.Definition.Lookup)
}

func listEntry(name string, fields []string, read func(field string) asset.Value) asset.Value {
	if len(fields) == 0 {
		return asset.NewString(name)
	}
	entry := asset.NewMap(asset.Field{Key: "name", Value: asset.NewString(name)})
	for _, field := range fields {
		if field != "name" {
			entry = entry.With(field, read(field))
		}
	}
	return entry
}

// EntryName is a list entry's text, or its name if it is an object.
func EntryName(entry asset.Value) string {
	if name := entry.Get("name"); name.IsScalar() {
		return name.Text()
	}
	return entry.Text()
}

func sortedList(entries []asset.Value) asset.Value {
	slices.SortFunc(entries, func(a, b asset.Value) int {
		if order := strings.Compare(EntryName(a), EntryName(b)); order != 0 {
			return order
		}
		return strings.Compare(a.Canonical(), b.Canonical())
	})
	return asset.NewList(slices.CompactFunc(entries, asset.Value.Equal)...)
}

// readListFile reads a list the other side's way only where its own way cannot:
// in another file, or in one that has lost the column or the key.
func (r *Reader) readListFile(list config.List, file git.Entry) (asset.Value, error) {
	if list.Other != nil && file.Path != list.File {
		return r.readList(*list.Other, file.ID, r.content)
	}
	entries, err := r.readList(list, file.ID, r.content)
	if _, broken := errors.AsType[*ListError](err); broken && list.Other != nil && list.Other.File == list.File {
		return r.readList(*list.Other, file.ID, r.content)
	}
	return entries, err
}

func (r *Reader) readList(list config.List, id string, read func(id string) ([]byte, error)) (asset.Value, error) {
	return r.fileLists.get(listKey{list.Name, id, list.Other != nil}, func() (asset.Value, error) {
		content, err := read(id)
		var entries []asset.Value
		if err == nil {
			entries, err = parseList(list, content)
		}
		if broken, ok := errors.AsType[*asset.SyntaxError](err); ok {
			return asset.Value{}, &ListError{list, broken.Line, broken.Reason}
		}
		return sortedList(entries), err
	})
}

func parseList(list config.List, content []byte) ([]asset.Value, error) {
	format, extension := list.Format, strings.ToLower(path.Ext(list.File))
	switch {
	case format != "":
	case list.Column != "" || slices.Contains([]string{".csv", ".tsv", ".xlsx"}, extension):
		format = "csv"
	case list.Select != nil || slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, extension):
		format = string(asset.FormatOf(list.File, content))
	default:
		format = "lines"
	}
	switch format {
	case "csv":
		return tableEntries(list, content)
	case "lines":
		return lineEntries(content)
	}
	document, err := asset.Parse(content, asset.Format(format))
	if err != nil {
		return nil, err
	}
	return documentEntries(list, document)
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
		return nil, &asset.SyntaxError{Line: 1, Reason: "give the list a column in the config, or format: lines if the file has no header"}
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
			entries = append(entries, listEntry(name, list.Fields, func(field string) asset.Value { return asset.NewString(row.Get(field)) }))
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
			entry = listEntry(EntryName(entry), list.Fields, entry.Lookup)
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
	if root := document.Root(); list.Select != nil && len(entries) == 0 && root.Len() > 0 && !hasEmptyList(root) {
		return nil, &asset.SyntaxError{Line: root.Line(), Reason: fmt.Sprintf("select %s matches nothing in the file; correct the file's keys, or the select in the config", list.Select)}
	}
	return entries, nil
}

// hasEmptyList tells a list that has no entries yet from a select that misses.
func hasEmptyList(root asset.Value) bool {
	return slices.ContainsFunc(root.SortedFields(), func(field asset.Field) bool { return !field.Value.IsScalar() && field.Value.Len() == 0 })
}
