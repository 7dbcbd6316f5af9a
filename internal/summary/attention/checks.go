package attention

import (
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

// maxLinesOfAFix is the most changed lines of source in which checks are looked for. A larger
// change adds and moves them as a matter of course.
const maxLinesOfAFix = 300

const accessCheck = "an access check"

// protections are matched against the words of a called name, in lower case and with spaces between.
var protections = []struct {
	noun    string
	pattern func() *regexp.Regexp
}{
	{accessCheck, text.LazyRegexp(`^(?:pre )?authori[sz]e$|^(?:login|auth|admin|permissions?|roles?) required$|` +
		`^(?:check|has|ensure|requires?|verify|assert|user has) (?:\w+ )?` +
		`(?:permissions?|perms?|access|admin|owner|ownership|auth|login|authorization)$|` +
		`^(?:user can|(?:has|require) (?:any )?roles?|is authori[sz]ed|is admin|is superuser|is staff|is owner)$|` +
		`^can (?:access|view|edit|manage)\b|^gate (?:allows|denies|check|any|none)$`)},
	{"a defence against forged requests", text.LazyRegexp(`^(?:check|verify|validate|is|require) (?:valid )?` +
		`(?:csrf|xsrf|anti forgery)|^(?:csrf protect|protect from forgery)$`)},
	{"escaping of untrusted text", text.LazyRegexp(`^(?:html escape|escape (?:html|shell|sql|xml|js|quotes)|` +
		`sanitize html|` +
		`html (?:sanitize|encode|escape string)|htmlspecialchars|escapeshellarg|(?:dom purify|sanitizer) sanitize|` +
		`shlex quote|shellescape|bleach clean|conditional escape|sanitize sql\b.*|escape|sanitize)$`)},
	{"a check of a path or an address", text.LazyRegexp(`^(?:safe join|secure join|secure filename|` +
		`is safe (?:url|path|redirect)|url has allowed host and scheme|` +
		`sanitize (?:url|path|file ?name)|filepath is local|is private (?:ip|addr\w*|host|network))$|\bssrf\b`)},
	{"a comparison in constant time", text.LazyRegexp(`^(?:compare digest|constant time (?:compare|cmp|eq)|` +
		`timing safe equal|secure compare|hash equals|fixed time equals)$`)},
}

// calledName matches a decorator, a call or a test of a property, with the name that qualifies it.
var calledName = text.LazyRegexp(`(@?)(?:(\w+)(\.|::))?(\w+)([?!]?\(|[?!]|\b)`)

// check is a changed line that calls a protection.
type check struct {
	noun, name string
	// function is the one that holds the line, if it is there on both sides. For the statements of
	// a script or a template, it is the file's name.
	function string
	line     code.Line
	path     string
}

// findChecks reports the protections that existing functions gain or lose. Most fixes of a
// vulnerability are such a line, and few are labelled.
func (f *finder) findChecks() {
	checks := f.changedChecks()
	type inFunction struct{ path, function, noun string }
	overall := map[string]int{}
	local := map[inFunction]int{}
	for _, c := range checks {
		overall[c.noun] += weight(c.line)
		local[inFunction{c.path, c.function, c.noun}] += weight(c.line)
	}
	guards := slices.Clone(f.items)
	for _, c := range checks {
		direction := weight(c.line)
		isNews := overall[c.noun]*direction > 0 && local[inFunction{c.path, c.function, c.noun}]*direction > 0
		isToldAsGuard := func(item Item) bool { return item.Topic == Guards && strings.Contains(item.Text, c.name) }
		if c.function == "" || !isNews || slices.ContainsFunc(guards, isToldAsGuard) {
			continue
		}
		sentence := "Adds " + fact.Code(c.name) + " to "
		if direction < 0 {
			sentence = "Removes " + fact.Code(c.name) + " from "
		}
		sentence += fact.Code(c.function) + "; by its name, that is " + c.noun
		f.add(Security, "checks", surface.Place{File: c.path, Line: c.line.Number}, sentence, c.function)
	}
}

func (f *finder) changedChecks() []check {
	var sources []*code.File
	lines := 0
	for _, file := range f.Changes.Files {
		if file.Kind == classify.Source && f.isProduct(file) {
			sources = append(sources, file)
			lines += file.Added + file.Removed
		}
	}
	if lines > maxLinesOfAFix {
		return nil
	}
	var checks []check
	for _, file := range sources {
		for line := range file.ChangedLines() {
			if noun, name := protectionIn(line.Text); noun != "" {
				checks = append(checks, check{noun, name, f.functionAround(file, line), line, file.Path})
			}
		}
	}
	return checks
}

var (
	stringLiteral = text.LazyRegexp(`"[^"{]*"|'[^'{]*'|\s(?:#|//) .*`)
	declaration   = text.LazyRegexp(`^\s*(?:import|from|use|using|def|func|fn|function|public|private|protected)\b`)
	refusal       = text.LazyRegexp(`\b(?:Status(?:Unauthorized|Forbidden)|HTTP_(?:40[13]_)?(?:UNAUTHORIZED|FORBIDDEN)|` +
		`HttpResponseForbidden|(?:abort|status|sendStatus|http_response_code)\(40[13]\))`)
	// patternOwners have an escape function that is for regular expressions or styles.
	patternOwners = wordsOf("re regex regexp pattern css glob")
)

func protectionIn(line []byte) (noun, name string) {
	const maxLineBytes = 500
	if len(line) > maxLineBytes || isComment(line) || declaration().Match(line) {
		return "", ""
	}
	statement := string(stringLiteral().ReplaceAll(line, nil))
	if name := refusal().FindString(statement); name != "" {
		return "a refusal of access", name
	}
	for _, match := range calledName().FindAllStringSubmatch(statement, -1) {
		decorator, owner, dot, name, call := match[1], match[2], match[3], match[4], match[5]
		isTested := dot == "." && strings.Contains(statement, "if ")
		isCommand := strings.HasPrefix(strings.TrimSpace(statement), "authorize ")
		if decorator+call == "" && !isTested && !isCommand || patternOwners[strings.ToLower(owner)] {
			continue
		}
		for _, candidate := range []string{owner + dot + name, name} {
			words := strings.ToLower(strings.Join(names.Words(candidate), " "))
			for _, protection := range protections {
				if protection.pattern().MatchString(words) {
					return protection.noun, candidate
				}
			}
		}
	}
	return "", ""
}

// functionAround names the innermost edited function that holds a line. Outside any symbol it names
// the file, unless that grows or shrinks by a feature's worth of lines. Otherwise it returns "".
func (f *finder) functionAround(file *code.File, line code.Line) string {
	const maxGrowth = 10
	symbols := f.Changes.Symbols
	first := sort.Search(len(symbols), func(i int) bool { return symbols[i].Path >= file.Path })
	name, isInSymbol := "", false
	for _, c := range symbols[first:] {
		if c.Path != file.Path {
			break
		}
		symbol, number := c.After, line.Number
		if line.Mark == '-' {
			symbol, number = c.Before, line.OldNumber
		}
		if symbol == nil || number < symbol.StartLine || number > symbol.EndLine {
			continue
		}
		isInSymbol = true
		if c.Kind == change.Modified && !c.After.Test && c.After.Kind.Callable() {
			name = c.After.Name
		}
	}
	if !isInSymbol && file.Status == diff.Modified && max(file.Added-file.Removed, file.Removed-file.Added) <= maxGrowth {
		return path.Base(file.Path)
	}
	return name
}
