package setting

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface"
)

// settingsWords in a path say that a file holds settings. XML needs one, and so does JSON
// below the top folder, since most such files hold something else.
var settingsWords = []string{
	"conf", "setting", "properties", "default", "option", "param", "env", "deploy", "infra", "logback", "log4j",
	"persistence.xml", "web.xml",
}

// appFiles hold an app's settings wherever they stand.
var appFiles = []string{"app.json", "host.json", "manifest.json", "vercel.json", "firebase.json"}

// dataWords in a file's name say that it holds something other than settings.
var dataWords = []string{"schema", "swagger", "openapi", "postman", "changelog", "readme", "-test.", ".test."}

// toolWords in a file's name say that it sets up a compiler, a linter or an editor.
var toolWords = []string{
	"tsconfig", "jsconfig", "biome.", "lint", "prettier", "babel", "jest", "renovate", "codecov", "crowdin",
	"global.json", "launchsettings", "libman", "nuget.config", "checkstyle", "tox.ini", "mypy", "pytest", "ruff",
	"rustfmt", "clippy", "mkdocs", "goreleaser", "phpstan", "release-please", "cliff.",
}

// maxChangedKeys is the number of changed keys above which a file is taken for data.
const maxChangedKeys = 5000

// ErrTooManyKeys is returned for such a file.
var ErrTooManyKeys = fmt.Errorf("more than %d of its keys change", maxChangedKeys)

// otherFileKeys, at the top of a document, mark it as an API description, a schema, a
// dashboard or a database's changelog.
var otherFileKeys = []string{
	"openapi", "swagger", "asyncapi", "definitions", "$defs", "panels", "databaseChangeLog", "lockfileVersion",
}

// IsConfigFile reports whether the path may be one of the product's own config files, as
// opposed to those of its tools, its manifests and its data.
func IsConfigFile(file string) bool {
	if classify.Path(file) != classify.Config || classify.IsCI(file) || classify.IsMigration(file) {
		return false
	}
	isHidden := strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
	lower := strings.ToLower(file)
	name := path.Base(lower)
	if IsAnsibleCode(file) || strings.Contains("/"+file, "/molecule/") {
		return false
	}
	if isHidden || manifest.Supported(file) || containsAny(name, dataWords) || containsAny(name, toolWords) {
		return false
	}
	format := extension(file)
	if format == ".json" {
		return containsAny(lower, settingsWords) || !strings.Contains(file, "/") || slices.Contains(appFiles, name)
	}
	if format == ".xml" {
		return containsAny(lower, settingsWords) && !strings.Contains("/"+lower, "/res/")
	}
	return parsers[format] != nil
}

// IsAnsibleCode reports whether the path holds a role's steps, which are written like settings.
func IsAnsibleCode(file string) bool {
	isYAML := extension(file) == ".yml" || extension(file) == ".yaml"
	return isYAML && containsAny("/"+file, []string{"/tasks/", "/handlers/"})
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// CompareConfig returns the keys that differ between two versions of a config file, as they
// were and as they are. Either version may be nil.
func CompareConfig(before, after *surface.File) (old, current []Setting, err error) {
	oldRoots, err := parse(before)
	if err != nil {
		return nil, nil, fmt.Errorf("before the change, %w", err)
	}
	newRoots, err := parse(after)
	if err != nil {
		return nil, nil, err
	}
	file := cmp.Or(after, before).Path
	if slices.ContainsFunc(slices.Concat(oldRoots, newRoots), func(root *node) bool { return isData(file, root) }) {
		return nil, nil, nil
	}
	c := comparison{file: file}
	c.compareDocuments(oldRoots, newRoots)
	if max(len(c.old), len(c.current)) > maxChangedKeys {
		return nil, nil, ErrTooManyKeys
	}
	return c.old, c.current, nil
}

func isData(file string, root *node) bool {
	if slices.ContainsFunc(otherFileKeys, func(key string) bool { return root.get(key) != nil }) {
		return true
	}
	if strings.Contains(root.textOf("$schema"), "json-schema.org") {
		return true
	}
	return root.shape != mapping && !containsAny(strings.ToLower(file), settingsWords)
}

// IsBookkeeping reports whether a label names the project's own version, a commit, a
// checksum or a chart's entry in a catalog. These change all the time and alter no behaviour.
func IsBookkeeping(label string) bool {
	return bookkeepingPattern().MatchString(label)
}

var bookkeepingPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		ownVersion = `^(\w+\.)?_*((app|project|package|chart|build|release|current)_?)?version(_?(code|name|info))?_*$`
		checksum   = `(^|[._])(rev|sha|sha256|checksum)$`
	)
	return regexp.MustCompile(`(?i)` + ownVersion + `|` + checksum + `|^annotations\.artifacthub\.io/`)
})
