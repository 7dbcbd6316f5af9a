package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// maxErrors keeps a file that is wrong throughout from filling the screen.
const maxErrors = 20

// Form reads the values of one YAML file strictly. It collects mistakes with
// their lines instead of stopping, so that one run shows them all.
type Form struct {
	// Root is absent when the file is missing, empty or broken.
	Root   asset.Value
	folder Folder
	name   string
	errors []*Error
}

// Open parses one of the folder's files.
func (f Folder) Open(name string) *Form {
	form := &Form{folder: f, name: name}
	document, err := asset.Parse(f.Files[name], asset.YAML)
	if syntax, ok := errors.AsType[*asset.SyntaxError](err); ok {
		form.FailAt(syntax.Line, "%s", syntax.Reason)
		return form
	}
	for _, duplicate := range document.Duplicates {
		form.FailAt(duplicate.Line, "the key %s is already set on line %d; remove one",
			duplicate.Path, duplicate.FirstLine)
	}
	if len(document.Roots) > 1 {
		form.Fail(document.Roots[1], "a second YAML document starts here; remove the --- above it")
	}
	form.Root = document.Root()
	return form
}

// Err returns every mistake found so far, in the order of the file.
func (f *Form) Err() error {
	slices.SortStableFunc(f.errors, func(a, b *Error) int { return a.Line - b.Line })
	var all []error
	for i, err := range f.errors {
		if i == maxErrors {
			all = append(all, fmt.Errorf("and %s", text.Count(len(f.errors)-i, "more mistake")))
			break
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}

// Fail records a mistake at a value.
func (f *Form) Fail(at asset.Value, format string, args ...any) {
	f.FailAt(at.Line(), format, args...)
}

// FailAt records a mistake at a line.
func (f *Form) FailAt(line int, format string, args ...any) {
	f.errors = append(f.errors, f.folder.Errorf(f.name, line, format, args...))
}

// Unknown is the message for a name that is not among the valid ones.
func Unknown(what, name string, valid []string) string {
	if len(valid) == 0 {
		return fmt.Sprintf("unknown %s %q; none is defined, so remove it or define one", what, name)
	}
	message := fmt.Sprintf("unknown %s %q; did you mean %q?", what, name, text.Nearest(name, valid))
	if len(valid) > 1 && len(valid) <= 8 {
		message += " (valid: " + strings.Join(valid, ", ") + ")"
	}
	return message
}

// IsSet reports whether a value is present and not null.
func IsSet(v asset.Value) bool {
	return v.Exists() && v.Kind() != asset.Null
}

// Map reports whether v is a map, and checks its keys if any are given. An
// unset value gives false, but is not a mistake.
func (f *Form) Map(v asset.Value, what string, keys ...string) bool {
	if v.Kind() != asset.Map {
		if IsSet(v) {
			f.Fail(v, "%s must be a map of keys and values", what)
		}
		return false
	}
	for key, field := range v.Fields() {
		if len(keys) > 0 && !slices.Contains(keys, key) {
			f.Fail(field, "%s", Unknown("key", key, keys))
		}
	}
	return true
}

// Require reports whether the map sets all of these keys. A key that is only
// misspelt was reported by Map.
func (f *Form) Require(v asset.Value, what string, keys ...string) bool {
	complete := true
	for _, key := range keys {
		if field := v.Get(key); IsSet(field) && strings.TrimSpace(field.Text()) != "" {
			continue
		}
		complete = false
		misspelt := slices.ContainsFunc(v.SortedFields(), func(field asset.Field) bool {
			return field.Key != key && len(key) > 3 && text.Distance(field.Key, key) <= 2
		})
		if !misspelt {
			f.Fail(v, "%s needs the key %q", what, key)
		}
	}
	return complete
}

// List returns the items of the list under key.
func (f *Form) List(v asset.Value, key string) []asset.Value {
	field := v.Get(key)
	if IsSet(field) && field.Kind() != asset.List {
		f.Fail(field, "%s must be a list; start each item with a dash", key)
	}
	var items []asset.Value
	for _, item := range field.Items() {
		items = append(items, item)
	}
	return items
}

// Text returns the scalar under key, or "".
func (f *Form) Text(v asset.Value, key string) string {
	field := v.Get(key)
	if field.IsScalar() {
		return field.Text()
	}
	if IsSet(field) {
		f.Fail(field, "%s must be text; put it in quotes if it starts with { or [", key)
	}
	return ""
}

// Scalars returns the items under key, which holds one scalar or a list of them.
func (f *Form) Scalars(v asset.Value, key string) []asset.Value {
	field := v.Get(key)
	if field.IsScalar() {
		return []asset.Value{field}
	}
	return slices.DeleteFunc(f.List(v, key), func(item asset.Value) bool {
		if !item.IsScalar() {
			f.Fail(item, "each item of %s must be text", key)
		}
		return !item.IsScalar()
	})
}

// Texts is Scalars as text.
func (f *Form) Texts(v asset.Value, key string) []string {
	var texts []string
	for _, item := range f.Scalars(v, key) {
		texts = append(texts, item.Text())
	}
	return texts
}

// Choices is Texts for names that must be among the valid ones.
func (f *Form) Choices(v asset.Value, key, what string, valid []string) []string {
	var names []string
	for _, item := range f.Scalars(v, key) {
		if name := item.Text(); !slices.Contains(valid, name) {
			f.Fail(item, "%s", Unknown(what, name, valid))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Choice is Choices for one name; it returns "" for none or a wrong one.
func (f *Form) Choice(v asset.Value, key, what string, valid []string) string {
	if f.Text(v, key) == "" {
		return ""
	}
	return strings.Join(f.Choices(v, key, what, valid), "")
}

// Bool returns the boolean under key, or fallback.
func (f *Form) Bool(v asset.Value, key string, fallback bool) bool {
	field := v.Get(key)
	if field.Kind() == asset.Bool {
		return field.Text() == "true"
	}
	if IsSet(field) {
		f.Fail(field, "%s must be true or false, not %s", key, field.Text())
	}
	return fallback
}

// Name checks that a name can serve as a file's name on any system.
func (f *Form) Name(at asset.Value, what, name string) bool {
	if !ValidName(name) {
		f.Fail(at, "the %s %q may hold only letters, digits, _, - and ., and must start with a letter or digit",
			what, name)
	}
	return ValidName(name)
}

// ValidName reports whether name may be a rule's id, a type or a list.
func ValidName(name string) bool {
	for i, r := range name {
		alphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		if !alphanumeric && (i == 0 || !strings.ContainsRune("_-.", r)) {
			return false
		}
	}
	return name != "" && len(name) <= 120
}

// Version checks the version key, which may be left out.
func (f *Form) Version() {
	if version := f.Root.Get("version"); IsSet(version) && version.Text() != "1" {
		f.Fail(version, "this release reads version 1, not %s; upgrade recount", version.Text())
	}
}
