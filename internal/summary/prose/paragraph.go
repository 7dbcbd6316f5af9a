package prose

import (
	"errors"
	"strings"
	"unicode"

	"example.com/recount/internal/text"
)

var errNoProse = errors.New("it has no sentences about this change, only code")

var (
	diffHeaderPattern = lazyRegexp(`^(?:diff --git |index [0-9a-f]{6,}\.\.|@@|\+\+\+|---|\\ No newline|</?data\b)`)
	// labelPattern is a section's name used as a heading, without heading markup.
	labelPattern = lazyRegexp(`(?i)^\**(?:plain[- ]english )?(?:summary|architecture impact|overview)[:*]*$`)
	// Each form needs punctuation or a shape that a wrapped sentence lacks.
	codePattern = lazyRegexp(strings.Join([]string{
		`[{}]$|^[})\]]`,                       // a brace or a closing bracket
		`[=()].*;$|^\S+;$`,                    // a statement
		`^[\w.\[\]"' ]{1,60} (?:[-+:]?=|=>) `, // an assignment
		`^[\w.]+=\S+$`,                        // a setting
		`^[\w.]+\(.*\)$`,                      // a call
		`^(?:def|func|fn|function|if|for|while|elif) .*[(=<>_.].*:$`,
		`^class \w+(?:\(.*\))?:$`,
		`^(?:try|else|finally):$`,
		`^from \S+ import `,
		`^(?:import|return|package|#include|assert|raise) (?:\S*[^.\s]|.*[(=_].*[^.])$`,
		`^(?:SELECT|INSERT|UPDATE|DELETE|ALTER|CREATE) .*\b(?:FROM|INTO|SET|TABLE)\b`,
	}, "|"))
)

// Cleaner turns a model's answers into prose.
type Cleaner struct {
	// codeLines are the prompt's added and removed lines of code, which a model may echo.
	codeLines map[string]bool
}

// NewCleaner returns a Cleaner for the answers to a prompt, in which each file starts with a "## " line.
func NewCleaner(prompt string) *Cleaner {
	c := &Cleaner{codeLines: map[string]bool{}}
	inCode := false
	for line := range strings.Lines(prompt) {
		if strings.HasPrefix(line, "## ") {
			inCode = !strings.Contains(line, " (docs ")
		} else if inCode && (line[0] == '+' || line[0] == '-') {
			c.codeLines[strings.TrimSpace(line[1:])] = true
		}
	}
	return c
}

// Paragraph makes one paragraph of an answer, without code, diff lines, headings
// or links. A list item becomes a sentence. It fails if no words are left.
func (c *Cleaner) Paragraph(answer string) (string, error) {
	var parts []string
	for _, raw := range textLines(answer) {
		line := strings.TrimSpace(raw)
		if line == "" || labelPattern().MatchString(line) || c.isCodeLine(raw) {
			continue
		}
		bullet := Bullet(line)
		words := strings.ReplaceAll(strings.TrimSpace(line[len(bullet):]), "**", "")
		if bullet != "" {
			words = AsSentence(words)
		}
		parts = append(parts, words)
	}
	paragraph := tidy(withoutLinks(text.OneLine(strings.Join(parts, " "))))
	if !hasLetter(paragraph) {
		return "", errNoProse
	}
	return paragraph, nil
}

// isCodeLine reports whether a line, which is not blank, is code or part of a diff.
func (c *Cleaner) isCodeLine(raw string) bool {
	line := strings.TrimSpace(raw)
	if diffHeaderPattern().MatchString(line) {
		return true
	}
	bullet := Bullet(line)
	words := strings.TrimSpace(line[len(bullet):])
	hasDiffMark := line[0] == '+' || line[0] == '-'
	if hasDiffMark && (bullet == "" || c.codeLines[words]) {
		return true
	}
	if isSentence(words) {
		return false
	}
	indentedAfterMark := hasDiffMark && len(bullet) > len("- ")
	indented := bullet == "" && (strings.HasPrefix(raw, "    ") || strings.HasPrefix(raw, "\t"))
	return indentedAfterMark || indented || codePattern().MatchString(words) || c.codeLines[words]
}

// tidy puts a paragraph on one line that cannot pass for a line of a diff.
func tidy(paragraph string) string {
	return strings.TrimLeft(text.OneLine(paragraph), "+- ")
}

func hasLetter(s string) bool {
	return strings.ContainsFunc(s, unicode.IsLetter)
}
