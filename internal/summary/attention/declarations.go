package attention

import (
	"path"
	"regexp"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// declarationForm is a way to declare something that users rely on, which no surface covers.
type declarationForm struct {
	noun, topic string
	// pattern captures the name last.
	pattern func() *regexp.Regexp
	applies func(f *finder, file *code.File) bool
}

var declarationForms = []declarationForm{
	{
		"route", Routes,
		text.LazyRegexp(`(?i)(?:^\s*|[.@\[>])(?:get|post|put|patch|delete|route|handle|handlefunc|path)[( ]\s*` +
			"[\"'`](/[^\"'`]+)[\"'`]"),
		(*finder).hasUnreadRoutes,
	},
	{
		"command-line option", "options",
		text.LazyRegexp(`(?:add_argument|[.@]option|[oO]pts?\.on)\(\s*(?:["']-\w["'],\s*)?["'](?:-\w, )?(--[\w-]+)`),
		anySource,
	},
	{
		"command-line option", "options",
		text.LazyRegexp(`\b(?:flag|[fF]lags\(\)|flags)\.(?:Bool|String|Int|Uint|Float|Duration)\w*` +
			`\((?:&[\w.]+, )?"([\w.-]+)"`),
		anySource,
	},
	{
		"remote procedure", "remote procedures", text.LazyRegexp(`^\s*rpc (\w+)\s*\(`),
		func(_ *finder, file *code.File) bool { return path.Ext(file.Path) == ".proto" },
	},
	{"setting", Settings, djangoSetting, isPythonSettings},
	{
		"setting", Settings,
		text.LazyRegexp(`^\s*(?:case )?"([A-Z][A-Z\d]*_[A-Z\d_]+)":(?: \{)?\s*$`),
		func(_ *finder, file *code.File) bool { return path.Base(path.Dir(file.Path)) == "config" },
	},
}

var djangoSetting = text.LazyRegexp(`^\s*([A-Z][A-Z\d]*_[A-Z\d_]+)\s*=[^=]`)

func anySource(*finder, *code.File) bool { return true }

func isPythonSettings(_ *finder, file *code.File) bool {
	isSettings := strings.HasSuffix(file.Path, "settings.py") || path.Base(path.Dir(file.Path)) == "settings"
	return isSettings && path.Ext(file.Path) == ".py" && !isForDevelopment(file.Path)
}

func (f *finder) hasUnreadRoutes(file *code.File) bool {
	for _, gap := range f.Changes.Surfaces.Gaps[surfaces.RouteType] {
		if gap.File == file.Path && strings.Contains(gap.Reason, "is not a framework") {
			return true
		}
	}
	return false
}

// findLostDeclarations goes by lines. A name counts as removed only if its file does not
// hold it afterwards, and no other file gains it.
func (f *finder) findLostDeclarations() {
	type loss struct {
		form declarationForm
		name string
		at   surface.Place
	}
	var losses []loss
	for _, file := range f.Changes.Files {
		if file.Kind != classify.Source || !f.isProduct(file) || file.Removed == 0 {
			continue
		}
		for _, form := range declarationForms {
			if !form.applies(f, file) {
				continue
			}
			for line := range file.ChangedLines() {
				if line.Mark != '-' || isComment(line.Text) || !mayDeclare(line.Text) {
					continue
				}
				if match := form.pattern().FindSubmatch(line.Text); match != nil {
					losses = append(losses, loss{form, string(match[1]), surface.Place{File: file.Path, Line: line.OldNumber}})
				}
			}
		}
	}
	if len(losses) == 0 {
		return
	}
	losers := map[string]bool{}
	for _, l := range losses {
		losers[l.at.File] = true
	}
	kept := f.remainingNames(losers)
	for _, item := range f.items {
		for _, name := range item.Names {
			kept[name] = true // a surface has told of it
		}
	}
	for _, l := range losses {
		if kept[strings.TrimLeft(l.name, "-")] {
			continue
		}
		sentence := "Removes the " + l.form.noun + " " + fact.Code(l.name)
		if l.form.topic == Routes {
			sentence = "Removes or moves the route whose path ends in " + fact.Code(l.name)
		}
		f.addOnce(Breaking, l.form.topic, l.at, sentence, l.name)
	}
}

// mayDeclare spares most lines the patterns.
func mayDeclare(line []byte) bool {
	const maxLineBytes = 300
	return len(line) <= maxLineBytes && strings.ContainsAny(string(line), "\"'`_(")
}

// remainingNames returns the names and paths that the change adds to source, or that the
// files which lost a declaration still hold.
func (f *finder) remainingNames(losers map[string]bool) map[string]bool {
	const maxBytes = 1 << 20
	kept := map[string]bool{}
	keep := func(content []byte) {
		for word := range strings.FieldsFuncSeq(string(content), endsName) {
			kept[strings.TrimLeft(word, "-")] = true
		}
	}
	for _, file := range f.Changes.Files {
		if file.Kind != classify.Source {
			continue
		}
		for line := range file.ChangedLines() {
			if line.Mark == '+' {
				keep(line.Text)
			}
		}
		if losers[file.Path] && file.Status != diff.Removed {
			_, after := f.Changes.Sides(file, maxBytes)
			keep(after)
		}
	}
	return kept
}

func endsName(r rune) bool {
	return strings.ContainsRune(" \t\r\n\"'`(),=", r)
}

// findSecuritySettings reports the settings of cookies and the like that a project starts to set.
func (f *finder) findSecuritySettings() {
	for _, file := range f.Changes.Files {
		if file.Status != diff.Modified || !f.isProduct(file) || !isPythonSettings(f, file) {
			continue
		}
		var added []string
		at := surface.Place{File: file.Path}
		wasSet := map[string]bool{}
		for _, mark := range []byte("-+") {
			for line := range file.ChangedLines() {
				match := djangoSetting().FindSubmatch(line.Text)
				if line.Mark != mark || match == nil {
					continue
				}
				name := string(match[1])
				if mark == '+' && !wasSet[name] && (securityWords.inName(name) || strings.HasPrefix(name, "SESSION_")) {
					added = append(added, name)
					at.Line = line.Number
				}
				wasSet[name] = true
			}
		}
		if len(added) > 0 {
			f.add(Security, "security settings", at, "Sets "+text.ListSome(codes(added), 5), added...)
		}
	}
}

func codes(names []string) []string {
	marked := make([]string, len(names))
	for i, name := range names {
		marked[i] = fact.Code(name)
	}
	return marked
}
