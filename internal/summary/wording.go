package summary

import (
	"strings"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// wordingLine captures the text of a line of translations, in XML or after a key.
var wordingLine = text.LazyRegexp(`<string [^>]*>([^<]+)</|^\s*["']?[\w.-]+["']?\s*(?::|=>?)\s*(.+?)[,;]?\s*$`)

// describeNewWording quotes the new English texts, which often say best what users will find.
func (f *facts) describeNewWording(limit int) []string {
	const minWords, maxWords = 2, 20
	isEnglish := map[string]bool{}
	for _, wording := range f.changes.Surfaces.Wording {
		language, _, _ := strings.Cut(wording.Language, "-")
		isEnglish[wording.File] = language == "en" || strings.Contains(wording.File, "/res/values/")
	}
	existed := map[string]bool{}
	var added []string
	for _, file := range f.changes.Files {
		if !isEnglish[file.Path] || f.withholds(file) {
			continue
		}
		for line := range file.ChangedLines() {
			match := wordingLine().FindStringSubmatch(secret.Mask(string(line.Text)))
			if match == nil {
				continue
			}
			words := text.OneLine(strings.ReplaceAll(unquote(match[1]+match[2]), `\'`, "'"))
			if line.Mark == '-' {
				existed[words] = true
			} else if count := countWords(words); minWords <= count && count <= maxWords {
				added = append(added, words)
			}
		}
	}
	var quotes []string
	for _, words := range fact.Distinct(added) {
		if !existed[words] {
			quotes = append(quotes, fact.Quote(words))
		}
	}
	if len(quotes) == 0 {
		return nil
	}
	return []string{"Its new wording includes " + text.ListSome(quotes, limit) + "."}
}
