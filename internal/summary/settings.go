package summary

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/fact"
)

// findSettings keeps the settings that are worth telling, and finds which values may be told.
func (f *facts) findSettings(catalogFiles map[string]bool) {
	files := map[string]*code.File{}
	for _, file := range f.changes.Files {
		files[file.PathBefore()] = file
		files[file.Path] = file
	}
	// A key that gains keys of its own has not gone.
	type key struct{ file, label string }
	isSection := map[key]bool{}
	for _, c := range f.changes.Surfaces.Settings {
		if c.Before == nil && c.After.Kind == setting.Config {
			label := c.After.Label
			isSection[key{c.After.File, label[:max(strings.LastIndexAny(label, ".["), 0)]}] = true
		}
	}
	leftOut := func(c surfaces.Change[setting.Setting]) bool {
		s := c.Latest()
		file := files[s.File]
		if f.private.Holds(s.File) || catalogFiles[s.File] || c.After == nil && isSection[key{s.File, s.Label}] {
			return true
		}
		// The keys of a whole new config file are no news beside the file itself.
		isWholeFile := file != nil && file.Status != diff.Modified && file.Status != diff.Renamed
		return s.Kind == setting.Config && (isWholeFile || attention.IsAside(s.File))
	}
	secrets := map[*code.File]map[string]bool{}
	f.whyHidden = func(s setting.Setting) string {
		file := files[s.File]
		// No value is quoted without a search of its file for secrets.
		if file == nil || file.Size() > maxMaskedBytes {
			return " (not shown, as its file was not searched for secrets)"
		}
		if secrets[file] == nil {
			secrets[file] = secretsIn(f.changes, file)
		}
		isSecret := func(value string) bool { return secrets[file][value] }
		holdsSecret := isSecret(s.Default) || slices.ContainsFunc(s.Items, isSecret)
		if f.withholds(file) || holdsSecret || !secret.MayQuote(s.Label, s.Default) {
			return fact.SecretChange
		}
		return ""
	}
	f.settings = joinRenamedSettings(slices.DeleteFunc(slices.Clone(f.changes.Surfaces.Settings), leftOut))
}

func unquote(value string) string {
	return strings.Trim(value, "\"'` ")
}
