package given

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// Marks is a set of signs in a file's content. The numbers are stored in caches.
type Marks uint16

// The marks.
const (
	// Licensed files open with a copyright or a licence.
	Licensed Marks = 1 << iota
	// Released files open with a version and a home page, or with the name of a theme.
	Released
	// Generator files say that a tool wrote them, without forbidding edits.
	Generator
	// Published marks a package file that describes a library for others to use.
	Published
	// FromStore marks an engine's record of a file from its asset store.
	FromStore
	// Skeleton files have places for the user's code.
	Skeleton
	// Rendered marks the front page of a site that a tool wrote.
	Rendered
	// SelfNamed files open with their own name, so the notice there was not copied from another file.
	SelfNamed
	// Stock files have both the name and the banner of one that a chip vendor's IDE puts in each new project.
	Stock
)

// Clues is what a file's content says of where it came from. It depends on the file alone.
type Clues struct {
	Marks Marks
	// Notice holds, in lower case, the lines that say whose the file is: any copyright first, any date last.
	Notice string
}

const (
	maxNoticeBytes = 300
	headBytes      = 8 << 10
)

var (
	copyrightWords = []string{"copyright", "(c)", "©"}
	authorWords    = []string{"author", "created by", "written by", "developed by", "maintainer", "createdby"}
	licenceWords   = []string{"license", "licence", "all rights reserved", "public domain", "redistribution and use"}
	// placeholderNotices are what an editor puts at the top of each file that its user makes.
	placeholderNotices = []string{"fill out your copyright", "to change this license"}
	// notGenerators write what a person asked for, or an empty shell to fill in.
	notGenerators = []string{"gpt", "copilot", "claude", "gemini", " ai", "llm", "colab", "stub", "django"}
	themeWords    = []string{
		"template name", "theme name", "template url", "html5 up", "html5up", "templatemo", "tooplate", "colorlib",
		"w3layouts", "start bootstrap", "bootstrapmade", "creative tim", "creative-tim", "themeforest", "bootswatch",
	}
	// saysGenerated is for a comment on the file itself, and not on what its code deals with.
	saysGenerated = text.LazyRegexp(
		`(?m)(^\W*|this (\w+ )?(file|code) (was|is|has been) )(auto(matically)?[- ]?)?generated\b`)
	versionNumber = text.LazyRegexp(`(\bv|version:? +v?|@)\d+\.\d+|[a-z] \d+\.\d+\.\d+`)
	dateLine      = text.LazyRegexp(`^\W*(date|created|(last )?(modified|updated))\b.*\d{4}`)
	year          = text.LazyRegexp(`\b(19|20)\d\d\b`)
)

// packageFiles gives, by a file's name or extension, the phrases that show it to be a published library's.
var packageFiles = map[string][]string{
	"library.properties": {"sentence"},
	"library.json":       {`"repository"`, `"frameworks"`},
	"keywords.txt":       {"keyword1", "keyword2"},
	"idf_component.yml":  {"repository:", "\nurl:"},
	"plugin.cfg":         {"[plugin]"},
	".uplugin":           {`"installed": true`, "com.epicgames.launcher"},
	"bower.json":         {`"homepage"`, `"keywords"`},
	"package.json":       {`"unity"`, `"_resolved"`, `"files"`, `"contributors"`, `"bugs"`},
	"description":        {"\npackaged:", "\nrepository:"},
	"pkg-info":           {"metadata-version"},
	"component.xml":      {"spirit:vendor"},
	"_extension.yml":     {"contributes:"},
}

// stockFiles pairs the end of a name with its banner. A banner alone may have been copied to somebody's own file.
var stockFiles = []struct{ suffix, banner string }{
	{"startup_ccs.c", "startup code for use with ti's code composer studio"},
	{".cmd", "default linker command file for the texas instruments"},
}

func isStock(name, comments string) bool {
	for _, stock := range stockFiles {
		if strings.HasSuffix(name, stock.suffix) && strings.Contains(comments, stock.banner) {
			return true
		}
	}
	return false
}

func packagePhrases(name string) []string {
	if phrases := packageFiles[name]; phrases != nil {
		return phrases
	}
	return packageFiles[path.Ext(name)]
}

// HoldsClues reports whether a file is worth reading for ReadClues, although it earns no credit.
func HoldsClues(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasSuffix(name, ".cs.meta") || strings.HasSuffix(name, ".uplugin")
}

// ReadClues reads the start of a new file.
func ReadClues(file string, content []byte) Clues {
	name := strings.ToLower(path.Base(file))
	head := func() string { return string(bytes.ToLower(content[:min(len(content), headBytes)])) }
	switch {
	case strings.HasSuffix(name, ".meta"):
		return Clues{Marks: markIf(FromStore, containsAny(head(), "licensetype: store", "assetorigin:"))}
	case name == "index.html" && classify.IsToolOutput(file, content):
		return Clues{Marks: Rendered}
	case isLicence(name):
		return Clues{Marks: Licensed, Notice: noticeIn(head())}
	case packagePhrases(name) != nil:
		published := containsAny(head(), packagePhrases(name)...)
		if name == "package.json" && !strings.Contains(head(), `"unity"`) {
			// `npm init` writes much of this for an application too.
			published = published && strings.Contains(head(), `"homepage"`) &&
				!containsAny(head(), `"private": true`, `"author": ""`, `"license": "isc"`)
		}
		return Clues{Marks: markIf(Published, published), Notice: noticeIn(head())}
	}
	comments := classify.OpeningNotice(content)
	if comments == "" || containsAny(comments, placeholderNotices...) {
		return Clues{}
	}
	marks := markIf(Licensed, containsAny(comments, "copyright", "©") || containsAny(comments, licenceWords...)) |
		markIf(Released, hasReleaseBanner(comments)) |
		markIf(Generator, saysGenerated().MatchString(comments) && !containsAny(comments, notGenerators...)) |
		markIf(Skeleton, bytes.Contains(content, []byte("USER CODE BEGIN"))) |
		markIf(SelfNamed, strings.Contains(comments, name)) |
		markIf(Stock, isStock(name, comments))
	return Clues{Marks: marks, Notice: noticeIn(comments)}
}

func markIf(mark Marks, holds bool) Marks {
	if holds {
		return mark
	}
	return 0
}

func isLicence(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	isText := slices.Contains([]string{"", ".txt", ".md", ".rst", ".pdf", ".rtf"}, path.Ext(name))
	return isText && (containsAny(stem, "license", "licence") || stem == "copying" || stem == "eula")
}

// hasReleaseBanner passes over the lines of a licence, which has a version and an address too.
func hasReleaseBanner(comments string) bool {
	hasVersion, hasHome := false, strings.Contains(comments, "/*!")
	for line := range strings.Lines(comments) {
		isOfLicence := containsAny(line, "apache", "gnu", "mozilla", "creativecommons", "w3.org", "w3c", "<?xml")
		hasVersion = hasVersion || !isOfLicence && versionNumber().MatchString(line)
		hasHome = hasHome || !isOfLicence && containsAny(line, "http://", "https://", "www.")
	}
	return hasVersion && hasHome || containsAny(comments, themeWords...)
}

func noticeIn(comments string) string {
	var copyrights, authors, dates []string
	for line := range strings.Lines(comments) {
		line = strings.Trim(line, " \t\r\n/*#;%!-<>")
		switch {
		case containsAny(line, copyrightWords...):
			copyrights = append(copyrights, line)
		case containsAny(line, authorWords...):
			authors = append(authors, line)
		case dateLine().MatchString(line):
			dates = append(dates, line)
		}
	}
	if len(authors) > 0 {
		authors = append(authors, dates...)
	}
	// The later lines with the word are mostly a licence's terms.
	notice := strings.Join(append(copyrights[:min(len(copyrights), 2)], authors...), "\n")
	return notice[:min(len(notice), maxNoticeBytes)]
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
