package surfaces

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/source/syntax"
)

func init() {
	readers[SettingType] = func() reader { return &settingReader{} }
}

type settingChange = Change[setting.Setting]

// settingReader compares each file with itself. What may have moved to another file is settled
// at the end.
type settingReader struct {
	lock sync.Mutex
	// old and current hold the settings that differ within their files.
	old, current []setting.Setting
	wording      []setting.Wording
	// modules are the Terraform files that came or went, by which their folders may have too.
	modules []string
	// lacksFiles is true if a Terraform file is not at hand, so neither may the rest of its folder be.
	lacksFiles bool
	gaps       []surface.Gap
}

// fileSettings is what one file gives.
type fileSettings struct {
	ChangedFile
	old, current []setting.Setting
	wording      setting.Wording
	problems     []string
}

func (r *settingReader) readFile(file ChangedFile) {
	if file.Kind == classify.Test || file.Kind == classify.Docs {
		return
	}
	f := fileSettings{ChangedFile: file}
	if f.Unavailable != nil {
		f.readHunks()
	} else {
		f.readWhole()
	}
	var old, current []setting.Setting
	for _, change := range pair(f.old, f.current) {
		isModified := change.Before != nil && change.After != nil
		latest := change.Latest()
		isValue := latest.Kind == setting.Constant || latest.Kind == setting.Config
		if latest.Kind == setting.Constant && !isModified || isValue && setting.IsBookkeeping(latest.Label) {
			continue
		}
		old, current = appendPresent(old, change.Before), appendPresent(current, change.After)
	}
	setting.MarkSecrets(f.Before, old)
	setting.MarkSecrets(f.After, current)

	r.lock.Lock()
	defer r.lock.Unlock()
	r.old = append(r.old, old...)
	r.current = append(r.current, current...)
	if f.wording.Added+f.wording.Changed+f.wording.Removed > 0 {
		r.wording = append(r.wording, f.wording)
	}
	if strings.HasSuffix(file.Diff.Path, ".tf") && file.Unavailable != nil {
		r.lacksFiles = true
	}
	if setting.IsTerraform(file.Diff.Path) && file.Diff.Status != diff.Modified {
		r.modules = append(r.modules, file.Diff.Path, cmp.Or(file.Diff.OldPath, file.Diff.Path))
	}
	for _, problem := range f.problems {
		r.gaps = append(r.gaps, surface.Gap{Place: surface.Place{File: file.Diff.Path}, Reason: problem})
	}
}

func appendPresent(settings []setting.Setting, s *setting.Setting) []setting.Setting {
	if s == nil {
		return settings
	}
	return append(settings, *s)
}

func (f *fileSettings) readWhole() {
	path := f.Diff.Path
	switch {
	case setting.IsTranslation(path):
		var err error
		f.wording, err = setting.CompareWording(f.Before, f.After)
		if err != nil {
			f.wording = setting.WordingFromLines(path, f.Diff.Added, f.Diff.Removed)
		}
	case setting.IsTerraform(path):
		f.readSides("variables", setting.Terraform)
	case f.isConfig():
		f.readConfig()
	case f.isCode() && f.Before != nil && f.After != nil && setting.MayChangeConstants(f.Diff):
		if syntax.Supported(path) && !lang.Of(path).Page {
			f.readSides("constants", setting.Constants)
			f.keepScopeOfMovedFile()
		} else {
			f.old, f.current = setting.ReplacedValues(f.Diff, setting.Constant)
		}
	}
	if f.mayChangeVariables() {
		f.readSides("environment variables", setting.Variables)
	}
}

func (f *fileSettings) readConfig() {
	var err error
	f.old, f.current, err = setting.CompareConfig(f.Before, f.After)
	if err == nil {
		return
	}
	if errors.Is(err, setting.ErrTooManyKeys) {
		f.problems = append(f.problems, "its settings are not listed, because "+err.Error())
		return
	}
	cause := "it does not parse: " + err.Error()
	if cmp.Or(f.After, f.Before).Contains("{{", "<%") {
		cause = "it is a template"
	}
	f.old, f.current = setting.ReplacedValues(f.Diff, setting.Config)
	f.problems = append(f.problems, "its settings were compared only line by line, because "+cause)
}

// readHunks serves a diff from another repository, and a file that is too large.
func (f *fileSettings) readHunks() {
	path := f.Diff.Path
	if setting.IsTranslation(path) {
		f.wording = setting.WordingFromLines(path, f.Diff.Added, f.Diff.Removed)
		return
	}
	f.Before, f.After = excerpt(f.Diff, '+'), excerpt(f.Diff, '-')
	isPartial := false
	if f.isConfig() || setting.IsTerraform(path) {
		f.old, f.current = setting.ReplacedValues(f.Diff, setting.Config)
		isPartial = true
	} else if f.isCode() {
		f.old, f.current = setting.ReplacedValues(f.Diff, setting.Constant)
	}
	if f.mayChangeVariables() {
		known := len(f.old) + len(f.current)
		f.readSides("environment variables", setting.Variables)
		isPartial = isPartial || len(f.old)+len(f.current) > known
	}
	if isPartial {
		const problem = "its settings were read only from the changed lines, because the file is "
		f.problems = append(f.problems, problem+f.Unavailable.Error())
	}
}

// excerpt joins the lines of a file's hunks, apart from those with one mark. Blank lines stand
// for what lies between the hunks, so that each line keeps its number.
func excerpt(file *diff.File, without byte) *surface.File {
	var content bytes.Buffer
	const maxPaddedLine = 100_000
	next := 1
	for _, hunk := range file.Hunks {
		start := hunk.NewStart
		if without == '+' {
			start = hunk.OldStart
		}
		for ; next < min(start, maxPaddedLine); next++ {
			content.WriteByte('\n')
		}
		for mark, line := range hunk.Lines() {
			if mark != without {
				content.Write(line)
				content.WriteByte('\n')
				next++
			}
		}
	}
	return surface.NewFile(context.Background(), file.Path, content.Bytes())
}

func (f *fileSettings) isConfig() bool {
	return f.Kind == classify.Config && setting.IsConfigFile(f.Diff.Path)
}

func (f *fileSettings) isCode() bool {
	return f.Kind == classify.Source && !setting.IsExample(f.Diff.Path) && !classify.IsMigration(f.Diff.Path)
}

func (f *fileSettings) mayChangeVariables() bool {
	path := f.Diff.Path
	if !setting.MayUseEnvironment(path) {
		return false
	}
	mentions := func(hunk diff.Hunk) bool { return setting.MentionsEnvironment(hunk.Body) }
	return setting.IsEnvironmentList(path) || slices.ContainsFunc(f.Diff.Hunks, mentions) ||
		setting.DeclaresVariables(f.Before) || setting.DeclaresVariables(f.After) ||
		setting.HasLocalHelper(f.Before) || setting.HasLocalHelper(f.After)
}

// readSides adds what a reader finds on both sides, or nothing if either cannot be read.
func (f *fileSettings) readSides(subject string, read func(*surface.File) ([]setting.Setting, error)) {
	var sides [2][]setting.Setting
	for i, file := range []*surface.File{f.Before, f.After} {
		if file == nil {
			continue
		}
		var err error
		sides[i], err = read(file)
		if err != nil {
			f.problems = append(f.problems, "its "+subject+" were not read, because it does not parse: "+err.Error())
			return
		}
	}
	f.old = append(f.old, sides[0]...)
	f.current = append(f.current, sides[1]...)
}

// keepScopeOfMovedFile lets the constants of a renamed file be matched.
func (f *fileSettings) keepScopeOfMovedFile() {
	for i := range f.old {
		f.old[i].Scope = f.Diff.Path
	}
}

func (r *settingReader) finish(before, after *surface.Revision, changes *Changes) []surface.Gap {
	// Files are read in any order.
	slices.SortStableFunc(r.old, compareItems)
	slices.SortStableFunc(r.current, compareItems)
	found := pair(r.old, r.current)
	found = settleVariables(found, before, after)
	found = joinRenames(found)
	if !r.lacksFiles {
		found = append(found, changedModules(r.modules, before, after)...)
	}
	found = withoutMovedObjects(found)
	for _, change := range found {
		setting.Mask(change.Before, change.After)
	}
	changes.Settings = sortChanges(found)
	slices.SortFunc(r.wording, func(a, b setting.Wording) int { return cmp.Compare(a.File, b.File) })
	changes.Wording = r.wording
	return r.gaps
}

func sortChanges[T surface.Item](changes []Change[T]) []Change[T] {
	slices.SortStableFunc(changes, func(a, b Change[T]) int { return compareItems(a.Latest(), b.Latest()) })
	return changes
}
