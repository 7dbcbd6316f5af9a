// Package testmatch tells which changed source files the changed tests are about.
package testmatch

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// minNameLength is the shortest symbol name that counts. One such as get turns up in any test.
const minNameLength = 5

// Evidence is what ties changed tests to source files.
type Evidence struct {
	// sources are the subjects of the changed source files, each under its folder.
	sources map[string]bool
	// subjects are those in the tests' paths and imports.
	subjects map[string]bool
	// folders have a changed test that may be about any file in them.
	folders map[string]bool
	// quoted holds each "folder/subject" that a test names in a string, as it does to patch it.
	quoted map[string]bool
	// names are the changed symbols, true for those that the tests' hunks mention.
	names map[string]bool
}

// NewEvidence starts with no test. changedNames are the short names of the changed symbols.
func NewEvidence(files []*code.File, changedNames []string) *Evidence {
	e := &Evidence{
		sources: map[string]bool{}, subjects: map[string]bool{}, folders: map[string]bool{},
		quoted: map[string]bool{}, names: map[string]bool{},
	}
	for _, file := range files {
		if file.Kind == classify.Source {
			e.sources[path.Join(path.Dir(file.Path), Subject(file.Path))] = true
		}
	}
	for _, name := range changedNames {
		e.names[name] = false
	}
	return e
}

// Add takes in a changed test.
func (e *Evidence) Add(test *code.File) {
	subject := Subject(test.Path)
	e.subjects[subject] = true
	importsItsSubject := false
	for _, imported := range test.Imports() {
		parts := pathParts(strings.TrimSuffix(imported.Path, ".js"))
		lastPart := parts[max(len(parts)-1, 0):]
		for _, word := range slices.Concat(lastPart, imported.Names) {
			e.subjects[Subject(word)] = true
			importsItsSubject = importsItsSubject || Subject(word) == subject
		}
	}
	if lang.Of(test.Path).Modules.Unit == lang.FolderUnit {
		e.folders[path.Dir(test.Path)] = true
	}
	if !classify.IsTestCode(test.Path) {
		return
	}
	// A test that is named after one file says nothing of that file's neighbours.
	folder := FolderBeside(test.Path)
	if folder != "" && !importsItsSubject && !e.sources[path.Join(folder, subject)] {
		e.folders[folder] = true
	}
	for _, hunk := range test.Hunks {
		e.addHunk(test, hunk.Body)
	}
}

// quotedPath is a string such as "shop.bell.transport.send" or '../transport'.
var quotedPath = text.LazyRegexp(`["']([\w@~.-]*(?:(?:[./]|::)[\w-]+)+)["']`)

func (e *Evidence) addHunk(test *code.File, body []byte) {
	for word := range prose.Identifiers(body) {
		if _, changed := e.names[string(word)]; changed {
			e.names[string(word)] = true
		}
	}
	for _, match := range quotedPath().FindAllSubmatch(body, -1) {
		name := string(match[1])
		if strings.HasPrefix(name, ".") {
			name = path.Join(path.Dir(test.Path), name)
		}
		// The first part may be a file in a folder that is not written, such as src.
		folder := "."
		for _, part := range pathParts(name) {
			e.quoted[folder+"/"+Subject(part)] = true
			folder = part
		}
	}
}

func pathParts(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`./\:@~`, r) })
}

// Covers reports whether a changed test matches the source file, whose changed symbols
// are changedNames.
func (e *Evidence) Covers(source *code.File, changedNames []string) bool {
	dir := path.Dir(source.Path)
	folder := path.Base(dir)
	subject := Subject(source.Path)
	isNamed := e.subjects[subject] || e.quoted[folder+"/"+subject]
	if prose.IsGenericFolder(folder) {
		isNamed = isNamed || e.quoted["./"+subject]
	} else {
		isNamed = isNamed || e.subjects[Subject(folder)]
	}
	return isNamed || e.folders[dir] || slices.ContainsFunc(changedNames, func(name string) bool {
		return len(name) >= minNameLength && e.names[name]
	})
}

// Subject reduces test_login.py, LoginTest.java and login.spec.ts to "login".
func Subject(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	words := slices.DeleteFunc(prose.Words(stem), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "spec", "specs", "unittest", "it"}, word)
	})
	return strings.TrimSuffix(strings.Join(words, ""), "s")
}

var testFolders = []string{"test", "tests", "__tests__", "__test__", "spec", "specs"}

// FolderBeside is the folder of the source that a test stands beside: its own, or the one
// that holds its tests folder. It is "" for the tests of a whole project.
func FolderBeside(test string) string {
	folders := strings.Split(path.Dir(test), "/")
	at := slices.IndexFunc(folders, func(name string) bool { return slices.Contains(testFolders, name) })
	if at < 0 {
		return path.Dir(test)
	}
	return path.Join(folders[:at]...)
}
