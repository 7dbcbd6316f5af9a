package setting

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// MayUseEnvironment reports whether a file at this path can read or list variables.
func MayUseEnvironment(file string) bool {
	isCode := syntax.Supported(file) && !lang.Of(file).Page
	return !IsExample(file) && (isCode || IsEnvironmentList(file) || hasPlaceholders(file))
}

// MentionsEnvironment is a quick test, which all code that reads a variable passes.
func MentionsEnvironment(code []byte) bool {
	file := surface.File{Content: code}
	return file.Contains("env", "Env", "ENV") || file.Contains("${") && placeholderPattern().Match(code)
}

// IsEnvironmentList reports whether the path is .env, .env.example, prod.env or the like.
func IsEnvironmentList(file string) bool {
	name := strings.ToLower(path.Base(file))
	if syntax.Supported(file) || parsers[path.Ext(name)] != nil || path.Ext(name) == ".md" {
		return false
	}
	words := strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune("._-", c) })
	if slices.Contains(words, "test") || slices.Contains(words, "testing") {
		return false
	}
	isExample := slices.Contains(exampleSuffixes, path.Ext(name))
	if isExample && slices.Contains(words, "env") {
		return true
	}
	return strings.HasPrefix(name, ".env.") || strings.HasSuffix(name, ".env")
}

// hasPlaceholders reports whether the path is a compose file or Spring's settings, in which
// ${NAME} is an environment variable.
func hasPlaceholders(file string) bool {
	name := path.Base(file)
	format := extension(name)
	isSpring := strings.HasPrefix(name, "application") || strings.HasPrefix(name, "bootstrap")
	if format == ".yml" || format == ".yaml" {
		return isSpring || strings.Contains(name, "compose")
	}
	return isSpring && format == ".properties"
}

// Variables returns the environment variables that a file reads or lists, each once.
func Variables(file *surface.File) ([]Setting, error) {
	var found []Setting
	switch {
	case file == nil || !MayUseEnvironment(file.Path):
	case IsEnvironmentList(file.Path):
		found = listedVariables(file)
	case hasPlaceholders(file.Path):
		found = placeholdersInLines(file)
	case MentionsEnvironment(file.Content) || DeclaresSettingsClass(file):
		root, err := file.Syntax()
		if err != nil {
			return nil, err
		}
		found = variablesInCode(file, root)
	}
	return mergeReads(file, found), nil
}

// mergeReads makes one setting of all the places in a file that read a variable.
func mergeReads(file *surface.File, reads []Setting) []Setting {
	byName := map[string]Setting{}
	for _, read := range reads {
		merged, seen := byName[read.Label]
		if !seen {
			merged = read
		}
		// Of several defaults, the choice must not depend on their order.
		merged.Default = max(merged.Default, read.Default)
		// Code that also allows for a missing value has usually tested for it first.
		merged.Required = merged.Required && read.Required
		merged.File, merged.Kind = file.Path, Environment
		byName[read.Label] = merged
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Setting) int { return cmp.Compare(a.Label, b.Label) })
}

// listedPattern also matches a variable that is commented out, as optional ones often are.
var listedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:#+ ?)?(?:export\s+)?([A-Z][A-Z0-9_]+)\s*=`)
})

// listedVariables has names only: the values in such a file are examples or secrets.
func listedVariables(file *surface.File) []Setting {
	var found []Setting
	for i, line := range strings.Split(string(file.Content), "\n") {
		if match := listedPattern().FindStringSubmatch(line); match != nil {
			found = append(found, Setting{Place: surface.Place{Line: i + 1}, Label: match[1]})
		}
	}
	return found
}

// placeholderPattern captures the name, and what follows it, in ${NAME:-default}. A default
// may hold one more placeholder.
var placeholderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{([A-Z][A-Z0-9_]+)([:?+=-](?:[^{}]|\{[^{}]*\})*)?\}`)
})

func placeholdersInLines(file *surface.File) []Setting {
	isCompose := strings.Contains(path.Base(file.Path), "compose")
	var found []Setting
	for i, line := range strings.Split(string(file.Content), "\n") {
		line, _, _ = strings.Cut(" "+line, " #")
		// Two dollar signs leave the variable to the container's shell.
		found = append(found, placeholders(strings.ReplaceAll(line, "$$", ""), i+1, isCompose)...)
	}
	return found
}

// placeholders reads ${NAME:-default} and ${NAME:?message} as a shell does or else, as Spring
// does, ${NAME:default} and the required ${NAME}.
func placeholders(text string, line int, isShell bool) []Setting {
	var found []Setting
	for _, match := range placeholderPattern().FindAllStringSubmatch(text, -1) {
		s := Setting{Place: surface.Place{Line: line}, Label: match[1]}
		rest, hasColon := strings.CutPrefix(match[2], ":")
		switch {
		case !isShell && hasColon:
			s.Default = cmp.Or(rest, `""`)
		case !isShell, strings.HasPrefix(rest, "?"):
			s.Required = true
		case strings.HasPrefix(rest, "-"), strings.HasPrefix(rest, "="):
			s.Default = cmp.Or(unquote(rest[1:]), `""`)
		}
		found = append(found, s)
		found = append(found, placeholders(rest, line, isShell)...)
	}
	return found
}

// EnvironmentGlobs match at least the files for which MayUseEnvironment is true.
func EnvironmentGlobs() []string {
	globs := []string{"**/*env*", "**/*compose*", "**/application*", "**/bootstrap*"}
	for _, language := range lang.All() {
		for _, ending := range language.Extensions {
			if MayUseEnvironment("file." + ending) {
				globs = append(globs, "**/*."+ending)
			}
		}
	}
	return globs
}
