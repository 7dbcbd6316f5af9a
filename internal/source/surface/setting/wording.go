package setting

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// translationWords name a folder of translations, or start the name of one such file.
var translationWords = []string{
	"locale", "locales", "_locales", "i18n", "l10n", "lang", "langs", "language", "languages", "translation",
	"translations", "messages", "strings", "intl", "localization", "localisation",
}

var translationExtensions = []string{".po", ".arb", ".xlf", ".xliff", ".strings", ".resx"}

// languagePattern matches a code at the end of a name: de, app_pt_BR, values-zh-rCN.
var languagePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[._-])([a-z]{2}(?:[_-](?:r?[A-Z]{2}|[A-Z][a-z]{3}))?)(?:\.lproj)?$`)
})

// lowerCaseLocale matches pt_br, whose end would pass for a language.
var lowerCaseLocale = text.LazyRegexp(`^[a-z]{2}[_-][a-z]{2}$`)

// translationCode matches translations that are kept as code: lang/ca/auth.php, locales/pt-BR.ts.
var translationCode = text.LazyRegexp(`(?:^|/)(?:lang|locales?|i18n|translations)/` +
	`(?:[a-z]{2}(?:[_-]\w+)?/.*\.php|[a-z]{2}(?:[_-]\w+)?(?:/[^/]+)?\.(?:[jt]s|php))$`)

var errCode = errors.New("translations in code are not parsed")

// IsTranslation reports whether the path holds the words that a program shows.
func IsTranslation(file string) bool {
	format := path.Ext(file)
	if slices.Contains(translationExtensions, format) || translationCode().MatchString(file) {
		return true
	}
	if parsers[format] == nil {
		return false
	}
	folders := strings.Split(strings.ToLower(path.Dir(file)), "/")
	if slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(translationWords, folder) }) {
		return true
	}
	stem := strings.TrimSuffix(path.Base(file), format)
	if format == ".xml" {
		return stem == "strings" || stem == "plurals"
	}
	name := strings.ToLower(languagePattern().ReplaceAllString(stem, ""))
	isBundle := format == ".properties" || name != strings.ToLower(stem)
	return isBundle && slices.Contains(translationWords, name) || name == "" && isLanguageCode(stem)
}

// isLanguageCode tells en.json from db.json, where nothing else in the path does.
func isLanguageCode(code string) bool {
	const common = "ar cs da de el en es fi fr he hu it ja ko nl pl pt ro ru sv tr uk zh"
	return slices.Contains(strings.Fields(common), code[:2])
}

func languageOf(file string) string {
	names := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	if stem := names[len(names)-1]; lowerCaseLocale().MatchString(stem) && isLanguageCode(stem) {
		return strings.ReplaceAll(stem, "_", "-")
	}
	for _, name := range slices.Backward(names[max(len(names)-3, 0):]) {
		if match := languagePattern().FindStringSubmatch(name); match != nil {
			return strings.ReplaceAll(match[1], "_", "-")
		}
	}
	return ""
}

// CompareWording counts the strings that differ between two versions of a file of
// translations. Either version may be nil.
func CompareWording(before, after *surface.File) (Wording, error) {
	file := cmp.Or(after, before).Path
	wording := Wording{File: file, Language: languageOf(file)}
	if translationCode().MatchString(file) {
		return wording, errCode
	}
	oldRoots, err := parse(before)
	if err != nil {
		return wording, err
	}
	newRoots, err := parse(after)
	if err != nil {
		return wording, err
	}
	c := comparison{file: file}
	c.compareDocuments(oldRoots, newRoots)
	old, current := stringsByName(c.old), stringsByName(c.current)
	for name, text := range current {
		oldText, existed := old[name]
		if !existed {
			wording.Added++
		} else if oldText != text {
			wording.Changed++
		}
		delete(old, name)
	}
	wording.Removed = len(old)
	return wording, nil
}

// stringsByName joins the parts of one XML string, such as its plurals.
func stringsByName(settings []Setting) map[string]string {
	parts := map[string][]string{}
	for _, s := range settings {
		name := s.Label
		if format := extension(s.File); format == ".xml" || format == ".resx" {
			name, _, _ = strings.Cut(name, "]")
		}
		parts[name] = append(parts[name], s.Default)
	}
	texts := map[string]string{}
	for name, values := range parts {
		texts[name] = strings.Join(slices.Sorted(slices.Values(values)), "\n")
	}
	return texts
}

// WordingFromLines counts lines, for a file that is not parsed.
func WordingFromLines(file string, added, removed int) Wording {
	wording := Wording{File: file, Language: languageOf(file), Changed: min(added, removed), CountsLines: true}
	wording.Added, wording.Removed = added-wording.Changed, removed-wording.Changed
	return wording
}

// parsePO reads a gettext catalog as a map from each message to its translation.
func parsePO(content []byte) ([]*node, error) {
	root := &node{shape: mapping}
	var key, text strings.Builder
	current := &key
	finishEntry := func() {
		// The entry without a message is the catalog's header.
		if key.Len() > 0 && text.Len() > 0 {
			root.children = append(root.children, &node{key: key.String(), text: text.String()})
		}
		key.Reset()
		text.Reset()
	}
	for line := range strings.Lines(string(content)) {
		keyword, quoted, isEntry := strings.Cut(strings.TrimSpace(line), `"`)
		if !isEntry || strings.HasPrefix(keyword, "#") {
			continue
		}
		if strings.HasPrefix(keyword, "msgstr") {
			current = &text
		} else if keyword != "" && current == &text {
			finishEntry()
			current = &key
		}
		current.WriteString(strings.TrimSuffix(quoted, `"`))
	}
	finishEntry()
	return []*node{root}, nil
}
