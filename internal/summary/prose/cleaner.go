package prose

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/source/lang"
)

var (
	codeSpanPattern = lazyRegexp("`+([^`]*)`+")
	// tokenPattern is a web address, or a word that may be a path, a flag or a call.
	tokenPattern = lazyRegexp(`(?:https?://\S+[\w/])|` +
		`(?:\.{0,2}/|\.|--)?[\pL\d_$@]+(?:(?:[-./\\]|::|->)[\pL\d_$@]+)*/?(?:\([\w, =*"']*\))?`)
	lowerCamelPattern      = lazyRegexp(`^[a-z]{2,}\d*(?:[A-Z][a-z\d]+|ID|URL)`)
	dottedNamePattern      = lazyRegexp(`^\pL\w+(?:\.\pL\w+)+$`)
	capitalisedCallPattern = lazyRegexp(`\b([A-Z]\w+)\(`)
)

// Input is what a model was told about a change.
type Input struct {
	// Prompt is the text of the requests. Each file in it starts with a "## " line.
	Prompt string
	// Symbols are the dotted names of the changed symbols.
	Symbols []string
	// Files are the paths of the changed files.
	Files []string
	// AssetChanges are sentences about catalog assets.
	AssetChanges []string
}

// Cleaner turns a model's answers into prose that is fit to show. The zero
// value knows nothing of the change, which is enough for Paragraph.
type Cleaner struct {
	// prompt is in lower case.
	prompt string
	// codeLines are the prompt's added and removed lines of code.
	codeLines map[string]bool
	// identifiers are the change's symbols, files and folders.
	identifiers map[string]bool
	// assetNames stay as they are, since that is how their readers know them.
	assetNames map[string]bool
	dropped    int
}

// NewCleaner returns a Cleaner for the answers to one input.
func NewCleaner(input Input) *Cleaner {
	c := &Cleaner{
		prompt:      strings.ToLower(input.Prompt),
		codeLines:   changedCodeLines(input.Prompt),
		identifiers: map[string]bool{},
		assetNames:  map[string]bool{},
	}
	// GitHub and UserStore look alike, but only an identifier is called.
	for _, call := range capitalisedCallPattern().FindAllStringSubmatch(input.Prompt, -1) {
		c.identifiers[call[1]] = true
	}
	for _, symbol := range input.Symbols {
		for part := range strings.SplitSeq(symbol, ".") {
			c.identifiers[part] = true
		}
	}
	for _, file := range input.Files {
		c.identifiers[path.Base(file)] = true
		for name := file; strings.Contains(name, "/") && name != "/"; name = path.Dir(name) {
			c.identifiers[name] = true
		}
	}
	for _, sentence := range input.AssetChanges {
		for _, token := range tokenPattern().FindAllString(sentence, -1) {
			c.assetNames[token] = true
		}
	}
	return c
}

func changedCodeLines(prompt string) map[string]bool {
	lines := map[string]bool{}
	inCode := false
	for line := range strings.Lines(prompt) {
		if strings.HasPrefix(line, "## ") {
			inCode = !strings.Contains(line, " (docs ")
		} else if inCode && (line[0] == '+' || line[0] == '-') {
			lines[strings.TrimSpace(line[1:])] = true
		}
	}
	return lines
}

// Summary is Paragraph with every path and identifier put into words.
func (c *Cleaner) Summary(answer string) (string, error) {
	paragraph, err := c.Paragraph(answer)
	if err != nil {
		return "", err
	}
	paragraph = codeSpanPattern().ReplaceAllStringFunc(paragraph, func(span string) string {
		code := strings.Trim(span, "`")
		switch {
		case c.assetNames[code], !hasLetter(code):
			return code
		case len(strings.Fields(code)) > 1:
			return Phrase(code)
		}
		return tokenInWords(code)
	})
	paragraph = strings.ReplaceAll(paragraph, "`", "")
	paragraph = tokenPattern().ReplaceAllStringFunc(paragraph, func(token string) string {
		if c.isCodeName(token) && !c.assetNames[token] {
			return tokenInWords(token)
		}
		return token
	})
	return tidy(paragraph), nil
}

// Architecture is Paragraph without the sentences that name code which the
// model was not shown. It may run beside Summary, but not beside itself.
func (c *Cleaner) Architecture(answer string) (string, error) {
	paragraph, err := c.Paragraph(answer)
	if err != nil {
		return "", err
	}
	sentences := splitSentences(paragraph)
	total := len(sentences)
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool {
		return slices.ContainsFunc(tokenPattern().FindAllString(sentence, -1), c.isInvented)
	})
	c.dropped = total - len(sentences)
	paragraph = tidy(strings.Join(sentences, ""))
	if paragraph == "" {
		return "", errNoProse
	}
	return paragraph, nil
}

// Dropped is how many sentences the last call of Architecture left out.
func (c *Cleaner) Dropped() int {
	return c.dropped
}

// isInvented reports whether a token is a name from code that the prompt lacks.
func (c *Cleaner) isInvented(token string) bool {
	if !c.isCodeName(token) {
		return false
	}
	token, _, _ = strings.Cut(strings.ToLower(token), "(")
	for word := range Identifiers([]byte(token)) {
		if !strings.Contains(c.prompt, string(word)) {
			return true
		}
	}
	return false
}

// isCodeName tells reset_password and src/auth.py from GitHub, Node.js and and/or.
func (c *Cleaner) isCodeName(token string) bool {
	switch {
	case strings.HasPrefix(token, "http_"):
		return true
	case strings.HasPrefix(token, "http"), !hasLetter(token), strings.HasSuffix(token, "(s)"):
		return false
	case strings.ContainsAny(token, `_(\`), strings.Contains(token, "::"), strings.Contains(token, "->"):
		return true
	case c.identifiers[token]:
		return len(Words(token)) > 1
	case strings.Contains(token, "/"):
		return c.isPath(token)
	case isProductOrSite(token):
		return false
	case isFileName(token), lowerCamelPattern().MatchString(token):
		return true
	}
	return dottedNamePattern().MatchString(token) && c.isInCode(token)
}

// isPath tells a path from words with a slash, such as CI/CD.
func (c *Cleaner) isPath(token string) bool {
	top, _, _ := strings.Cut(token, "/")
	startsAtRoot := slices.Contains([]string{"", ".", "..", "src", "lib", "pkg"}, top)
	if startsAtRoot || isFileName(token) || strings.HasSuffix(token, "/") {
		return true
	}
	return strings.Count(token, "/") > 1 && strings.Contains(c.prompt, token)
}

// isInCode tells a dotted name in the change's code from Socket.IO or gov.uk.
func (c *Cleaner) isInCode(token string) bool {
	for line := range c.codeLines {
		if strings.Contains(line, token) {
			return true
		}
	}
	owner, _, _ := strings.Cut(token, ".")
	return c.identifiers[owner]
}

// isProductOrSite recognises names such as Node.js and example.com.
func isProductOrSite(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	if unicode.IsUpper(first) && strings.HasSuffix(token, ".js") {
		return true
	}
	return slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".NET"}, path.Ext(token))
}

func isFileName(token string) bool {
	extension := path.Ext(token)
	stem := strings.TrimSuffix(token, extension)
	if len(extension) < 2 || len(stem) == 1 { // as in "a.m"
		return false
	}
	otherExtensions := []string{".txt", ".lock", ".mod", ".sum", ".png", ".svg", ".csv", ".cfg", ".ini", ".env"}
	return lang.Of(token) != lang.Unknown || slices.Contains(otherExtensions, extension)
}

// tokenInWords words a path, an identifier or a call.
func tokenInWords(token string) string {
	token, _, _ = strings.Cut(token, "(")
	if strings.ContainsAny(token, `/\`) || isFileName(token) {
		return Topic(strings.TrimSuffix(strings.ReplaceAll(token, `\`, "/"), "/"))
	}
	return Phrase(token)
}
