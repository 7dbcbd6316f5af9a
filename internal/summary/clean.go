package summary

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

type answerPatterns struct {
	diffHeader, code, heading, span, token, lowerCamel, dotted, call, sentenceEnd *regexp.Regexp
}

var answers = sync.OnceValue(func() answerPatterns {
	return answerPatterns{
		diffHeader: regexp.MustCompile(`^(?:diff --git |index [0-9a-f]{6,}\.\.|@@|\+\+\+|---|\\ No newline|</?data\b)`),
		// Each form needs punctuation or a shape that a wrapped sentence lacks.
		code: regexp.MustCompile(`[{}]$|^[})\]]|[=()].*;$|^\S+;$|^[\w.\[\]"' ]{1,60} (?:[-+:]?=|=>) |^[\w.]+=\S+$|^[\w.]+\(.*\)$|` +
			`^(?:def|func|fn|function|if|for|while|elif) .*[(=<>_.].*:$|^class \w+(?:\(.*\))?:$|^(?:try|else|finally):$|^from \S+ import |` +
			`^(?:import|return|package|#include|assert|raise) (?:\S*[^.\s]|.*[(=_].*[^.])$|^(?:SELECT|INSERT|UPDATE|DELETE|ALTER|CREATE) .*\b(?:FROM|INTO|SET|TABLE)\b`),
		heading:     regexp.MustCompile(`(?i)^(?:#{1,6} .*|\**(?:plain[- ]english )?(?:summary|architecture impact|overview)[:*]*)$`),
		span:        regexp.MustCompile("`+([^`]*)`+"),
		token:       regexp.MustCompile(`(?:https?://\S+[\w/])|(?:\.{0,2}/|\.|--)?[\pL\d_$@]+(?:(?:[-./\\]|::|->)[\pL\d_$@]+)*/?(?:\([\w, =*"']*\))?`),
		lowerCamel:  regexp.MustCompile(`^[a-z]{2,}\d*(?:[A-Z][a-z\d]+|ID|URL)`),
		dotted:      regexp.MustCompile(`^\pL\w+(?:\.\pL\w+)+$`),
		call:        regexp.MustCompile(`\b([A-Z]\w+)\(`),
		sentenceEnd: regexp.MustCompile(`[^.\s][^.A-Z][.!?]["”)]? ([^a-z])`),
	}
})

var errNoProse = errors.New("it has no sentences about this change, only code or names that are not in the material")

// cleaner turns a model's answers into prose that is fit to show.
type cleaner struct {
	// material is what the model was given, in lower case.
	material string
	// codeLines are the changed lines of code that it was given.
	codeLines map[string]bool
	// identifiers are the change's symbols, files and folders.
	identifiers map[string]bool
	// assets are catalog names, which their readers know as they are.
	assets  map[string]bool
	dropped *int
}

func newCleaner(known *facts, material string) cleaner {
	c := cleaner{
		material: strings.ToLower(material), codeLines: map[string]bool{}, identifiers: map[string]bool{}, assets: map[string]bool{}, dropped: new(0),
	}
	inCode := false
	for line := range strings.Lines(material) {
		if strings.HasPrefix(line, "## ") {
			inCode = !strings.Contains(line, " (docs ")
		} else if inCode && (line[0] == '+' || line[0] == '-') {
			c.codeLines[strings.TrimSpace(line[1:])] = true
		}
	}
	// GitHub and UserStore look alike, but only one of them is called.
	for _, call := range answers().call.FindAllStringSubmatch(material, -1) {
		c.identifiers[call[1]] = true
	}
	for _, symbol := range known.change.Symbols[:min(len(known.change.Symbols), 20_000)] {
		for part := range strings.SplitSeq(symbol.Symbol().Name, ".") {
			c.identifiers[part] = true
		}
	}
	for _, file := range known.change.Files {
		c.addPaths(file)
	}
	for _, told := range known.assets[:min(len(known.assets), mostNamesInReport)] {
		for _, token := range answers().token.FindAllString(told, -1) {
			c.assets[token] = true
		}
	}
	return c
}

func (c cleaner) addPaths(file *bundle.File) {
	c.identifiers[path.Base(file.Path)] = true
	for name := file.Path; strings.Contains(name, "/") && name != "/"; name = path.Dir(name) {
		c.identifiers[name] = true
	}
}

// prose makes one paragraph of an answer, without code blocks, diff lines or
// headings. A bullet becomes a sentence.
func (c cleaner) prose(answer string) (string, error) {
	var parts []string
	fenced := false
	for line := range strings.Lines(unwrapped(answer)) {
		indented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		line = strings.TrimSpace(line)
		if fence := strings.Count(line, "```"); fence > 0 || strings.HasPrefix(line, "~~~") {
			if before, _, _ := strings.Cut(line, "```"); !fenced && fence > 0 && before != "" {
				parts = append(parts, before)
			}
			fenced = fenced != (fence%2 == 1 || fence == 0)
			continue
		}
		if fenced || line == "" || answers().diffHeader.MatchString(line) || answers().heading.MatchString(line) {
			continue
		}
		bullet := markup().bullet.FindString(line)
		words := strings.TrimSpace(line[len(bullet):])
		marked := line[0] == '+' || line[0] == '-'
		tightMark := marked && (bullet == "" || len(bullet) > 2 && !isSentence(words))
		if tightMark || indented && bullet == "" && !isSentence(words) || answers().code.MatchString(words) && !isSentence(words) || c.codeLines[words] && (marked || !isSentence(words)) {
			continue
		}
		if words = strings.ReplaceAll(words, "**", ""); bullet != "" {
			words = asSentence(words)
		}
		parts = append(parts, words)
	}
	paragraph := strings.TrimLeft(text.OneLine(markup().link.ReplaceAllString(strings.Join(parts, " "), "$1")), "+- ")
	if strings.IndexFunc(paragraph, unicode.IsLetter) < 0 {
		return "", errNoProse
	}
	return paragraph, nil
}

// unwrapped takes off a fence that a model put around its whole answer.
func unwrapped(answer string) string {
	for _, fence := range []string{"```markdown\n", "```text\n", "```\n"} {
		inner, ok := strings.CutPrefix(answer, fence)
		if ok && strings.Count(inner, "```") == 1 && strings.HasSuffix(inner, "```") && (fence != "```\n" || isSentence(inner)) {
			return strings.TrimSuffix(inner, "```")
		}
	}
	return answer
}

func isSentence(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first) && !strings.Contains(s, " FROM ") && len(strings.Fields(s)) >= 4 && !strings.ContainsAny(s, "{}=")
}

func asSentence(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if word, _, _ := strings.Cut(s, " "); strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) < 0 {
		s = string(unicode.ToUpper(first)) + s[size:]
	}
	if s = strings.TrimRight(s, ",;"); s != "" && !strings.ContainsAny(s[len(s)-1:], ".!?:") && !strings.HasSuffix(s, "。") {
		s += "."
	}
	return s
}

// summary is prose with every path and identifier put in plain words.
func (c cleaner) summary(answer string) (string, error) {
	paragraph, err := c.prose(answer)
	paragraph = answers().span.ReplaceAllStringFunc(paragraph, func(span string) string {
		if span = strings.Trim(span, "`"); c.assets[span] || strings.IndexFunc(span, unicode.IsLetter) < 0 {
			return span
		}
		if len(strings.Fields(span)) > 1 {
			return plainWords(span)
		}
		return inPlainWords(span)
	})
	paragraph = answers().token.ReplaceAllStringFunc(strings.ReplaceAll(paragraph, "`", ""), func(token string) string {
		if c.isCodeName(token) && !c.assets[token] {
			return inPlainWords(token)
		}
		return token
	})
	return strings.TrimLeft(text.OneLine(paragraph), "+- "), err
}

func inPlainWords(token string) string {
	token, _, _ = strings.Cut(token, "(")
	if strings.ContainsAny(token, `/\`) || isFileName(token) {
		return topic(strings.TrimSuffix(strings.ReplaceAll(token, `\`, "/"), "/"))
	}
	return plainWords(token)
}

func isFileName(token string) bool {
	extension := path.Ext(token)
	return len(extension) > 1 && len(token)-len(extension) != 1 &&
		(classify.Language(token) != "" || slices.Contains([]string{".txt", ".lock", ".mod", ".sum", ".png", ".svg", ".csv", ".cfg", ".ini", ".env"}, extension))
}

// isCodeName tells reset_password and src/auth.py from GitHub, Node.js and and/or.
func (c cleaner) isCodeName(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case strings.HasPrefix(token, "http"), strings.IndexFunc(token, unicode.IsLetter) < 0, strings.HasSuffix(token, "(s)"):
		return strings.HasPrefix(token, "http_")
	case strings.ContainsAny(token, `_(\`), strings.Contains(token, "::"), strings.Contains(token, "->"):
		return true
	case c.identifiers[token]:
		return len(splitWords(token)) > 1
	case strings.Contains(token, "/"):
		top, _, _ := strings.Cut(token, "/")
		return isFileName(token) || strings.HasSuffix(token, "/") || slices.Contains([]string{"", ".", "..", "src", "lib", "pkg"}, top) || strings.Count(token, "/") > 1 && strings.Contains(c.material, token)
	case unicode.IsUpper(first) && strings.HasSuffix(token, ".js"), slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".NET"}, path.Ext(token)):
		return false
	}
	return isFileName(token) || answers().lowerCamel.MatchString(token) || answers().dotted.MatchString(token) && c.codeHas(token)
}

// codeHas reports whether the material holds a dotted name, as opposed to
// Socket.IO or gov.uk in its prose.
func (c cleaner) codeHas(token string) bool {
	owner, _, _ := strings.Cut(token, ".")
	for line := range c.codeLines {
		if strings.Contains(line, token) {
			return true
		}
	}
	return c.identifiers[owner]
}

// sentences cuts a paragraph where a stop is followed by a fresh start, so not
// after "e.g." or "Ph.D.".
func sentences(paragraph string) []string {
	var all []string
	start := 0
	for _, stop := range answers().sentenceEnd.FindAllStringSubmatchIndex(paragraph, -1) {
		all, start = append(all, paragraph[start:stop[2]]), stop[2]
	}
	return append(all, paragraph[start:])
}

// architecture is prose without the sentences that name code which the model
// was not shown.
func (c cleaner) architecture(answer string) (string, error) {
	paragraph, err := c.prose(answer)
	if err != nil {
		return "", err
	}
	all := sentences(paragraph)
	kept := slices.DeleteFunc(slices.Clone(all), func(sentence string) bool {
		return slices.ContainsFunc(answers().token.FindAllString(sentence, -1), c.isInvented)
	})
	*c.dropped = len(all) - len(kept)
	if paragraph = strings.TrimLeft(strings.TrimSpace(strings.Join(kept, "")), "+- "); paragraph == "" {
		return "", errNoProse
	}
	return paragraph, nil
}

func (c cleaner) isInvented(token string) bool {
	if !c.isCodeName(token) {
		return false
	}
	token, _, _ = strings.Cut(strings.ToLower(token), "(")
	for word := range identifiers([]byte(token)) {
		if !strings.Contains(c.material, string(word)) {
			return true
		}
	}
	return false
}

func (c cleaner) omissions() []report.Omission {
	if *c.dropped == 0 {
		return nil
	}
	return []report.Omission{{Subject: text.Count(*c.dropped, "sentence") + " of the architecture impact", Reason: "dropped for naming code that is not in the change"}}
}
