package lang

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// Unknown is the record of a file in no known language. Its name is empty, and
// its syntax is a guess at the commonest comments.
var Unknown = &Language{
	Syntax: Syntax{
		LineComments: []string{"#", "// "},
		Blocks:       []Block{{"/* ", "*/", MarginComment}},
		Quotes:       bothQuotes,
	},
}

type index struct {
	byName, byExtension, dialects map[string]*Language
	// withFileNames are the few languages that have FileNames or FilePrefixes.
	withFileNames []*Language
}

var indexed = sync.OnceValue(func() *index {
	all := &index{
		byName:      map[string]*Language{},
		byExtension: map[string]*Language{},
		dialects:    map[string]*Language{},
	}
	for _, language := range slices.Concat(programmingLanguages, otherLanguages) {
		all.byName[language.Name] = language
		for _, extension := range language.Extensions {
			all.byExtension[extension] = language
		}
		if language.FileNames != nil || language.FilePrefixes != nil {
			all.withFileNames = append(all.withFileNames, language)
		}
	}
	for _, dialect := range commentDialects {
		for _, extension := range dialect.Extensions {
			all.dialects[extension] = dialect
		}
	}
	return all
})

// Of returns the language of the file at a slash-separated path, or Unknown.
func Of(file string) *Language {
	name := strings.ToLower(file[strings.LastIndexByte(file, '/')+1:])
	// A leading dot, as in ".gitignore", starts no extension.
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if language := ByExtension(name[dot+1:]); language != Unknown {
			return language
		}
	}
	startsName := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	for _, language := range indexed().withFileNames {
		if slices.Contains(language.FileNames, name) || slices.ContainsFunc(language.FilePrefixes, startsName) {
			return language
		}
	}
	return Unknown
}

// ForComments is Of for the comment scanner, which also knows the dialects and
// rarer languages that reports do not name.
func ForComments(file string) *Language {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	if dialect := indexed().dialects[extension]; dialect != nil {
		return dialect
	}
	return Of(file)
}

// ByExtension takes an extension in lower case and without the dot. It returns
// Unknown if no language has it.
func ByExtension(extension string) *Language {
	if language := indexed().byExtension[extension]; language != nil {
		return language
	}
	return Unknown
}

// Named returns the language with that Name, or Unknown.
func Named(name string) *Language {
	if language := indexed().byName[name]; language != nil {
		return language
	}
	return Unknown
}

// All lists every record, the comment dialects and Unknown included.
func All() []*Language {
	return slices.Concat(programmingLanguages, otherLanguages, commentDialects, []*Language{Unknown})
}
