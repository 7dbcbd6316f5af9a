package declared

import (
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

type lazyPattern = func() *regexp.Regexp

// AdvisoryMerge is the subject that GitHub writes when it merges a security advisory's private fork.
const AdvisoryMerge = "Merge commit from fork"

var (
	advisoryPattern = text.LazyRegexp(`\b(?:(?i:CVE)-\d{4}-\d{4,}|(?i:GHSA)(?:-[0-9a-z]{4}){3}|` +
		`(?:RUSTSEC|PYSEC|GO|OSV)-\d{4}-\d+)\b`)
	weaknessPattern = text.LazyRegexp(`(?i)\b(?:vulnerab(?:le|ility|ilities)|xss|ssrf|xxe|rce|redos|idor|` +
		`security (?:issue|bug|hole|flaw|problem|risk|fix|patch|release|advisor|weakness|concern)\w*|` +
		`(?:csrf|timing|replay|brute.force|dos|enumeration|mitm) (?:\w+ )?attacks?|` +
		`cross.site (?:scripting|request forgery)|` +
		`(?:sql|command|shell|code|html|header|template|script|ldap|crlf|log|csv|formula|argument) injections?|` +
		`(?:path|directory) traversal|zip.slip|open redirects?|privilege escalation|prototype pollution|` +
		`(?:remote|arbitrary) (?:code|command) execution|arbitrary file (?:read|write|access|download|deletion)|` +
		`denial.of.service|(?:auth\w*|2fa|mfa|permission|access control) bypass|account takeover|session fixation|` +
		`request smuggling|information disclosure|(?:user|username|account|email) enumeration|clickjacking|` +
		`(?:missing|lacking|insufficient|improper) (?:permission|authori[sz]ation|access) ` +
		`(?:check|control|enforcement)s?|` +
		`unauthori[sz]ed access|an attacker|malicious|(?:against|protection \w+) (?:\S+ ){0,3}attacks?)\b`)
	remedyPattern = text.LazyRegexp(`(?i)\b(?:fix|prevent|avoid|patch|mitigat|address|resolv|protect|guard|block|` +
		`clos(?:e|ing)|harden|escap|saniti[sz]|remov|reject|stop|defen[cds]|could|allowed)`)
	// toolingPattern matches talk of the tools and papers around security, which fixes nothing.
	toolingPattern = text.LazyRegexp(`(?i)\b(?:security\.(?:md|txt)|(?:security|disclosure) (?:policy|contact|readme)|` +
		`(?:security|vulnerability|cve) (?:scan|report(?:ing)?\b(?: \w+)? (?:process|page|link)|check|database|audit)\w*|` +
		`codeql|gosec|bandit|brakeman|trivy|zizmor|semgrep|scorecard|govulncheck|lint(?:er|ing)?|false positives?|` +
		`suppress\w*|ignore (?:cve|ghsa|rustsec|advisor)\w*)\b`)
	unaffectedPattern = text.LazyRegexp(`(?i)(?:\bnot|n't|\bno)\b (?:\w+ ){0,2}` +
		`(?:[ae]ffect|vulnerab|exploit|security|impact|appl(?:y|icable))|\bunaffected\b`)

	// breakPattern matches a break that is declared in the midst of other words.
	breakPattern = text.LazyRegexp(`\bBREAKING\b|(?i)[\[(]breaking(?: change)?[\])]|` +
		`(?:^|[.!] )\W*breaking(?: changes?)?[:!]|` +
		`\b(?:is|are|be|introduces|contains) (?:an? |technically an? )?(?:\w+ )?` +
		`(?:breaking change|backwards?.incompatible)|\bbreaks? backwards?.compatibility`)
	noBreakPattern = text.LazyRegexp(`(?i)(?:\bnot|n't|\bno|\bnon|\bwithout|\bavoid\w*|\bif|\bwould|\bwhether|\bwill be)` +
		`[ -](?:\w+ ){0,4}(?:break|backward)|breaking(?: changes?)?\W+(?:no|none|n/a|false)\W*$|` +
		`breaking changes?\W*\?`)
	denialPattern = text.LazyRegexp(`(?i)^\W*(?:(?:no|none|nope|nothing|n/?a|not applicable|false)(?:$|\s*[^\w\s]| -)|` +
		`none\b|nothing (?:\w+ )?(?:breaks|changes)|(?:there (?:are|is) )?no (?:\w+ ){0,2}(?:breaking|changes?|impact|` +
		`security|concerns?|implications?)\b)`)
)

// warningHints are in any text that the patterns above can match. Looking for them is much faster.
var warningHints = strings.Fields("break incompatible secur cve- ghsa- sec- go-2 osv- vulnerab !: " +
	"💥 🔒 :boom: :lock: xss ssrf xxe idor inject travers attack bypass redirect escalat execution " +
	"denial redos takeover pollution disclosure cross-site scripting forgery arbitrary slip fixation " +
	"smuggling enumeration clickjack malicious permission authori access")

func mayWarn(s string) bool {
	lower := strings.ToLower(s)
	hasHint := slices.ContainsFunc(warningHints, func(hint string) bool { return strings.Contains(lower, hint) })
	return hasHint || strings.Contains(s, "RCE")
}

func namesAdvisory(s string) bool {
	return advisoryPattern().MatchString(s)
}

// advisoriesIn returns each advisory's id once.
func advisoriesIn(s string) []string {
	var ids []string
	for _, id := range advisoryPattern().FindAllString(s, 50) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// isOnlyMention reports whether words about security say that nothing was fixed.
func isOnlyMention(s string) bool {
	return toolingPattern().MatchString(s) || unaffectedPattern().MatchString(s)
}

// tellsOfSecurityFix reports whether words name an advisory, or a weakness and its
// remedy. isFix says that a label has already called them a fix.
func tellsOfSecurityFix(s string, isFix bool) bool {
	if !mayWarn(s) {
		return false
	}
	if namesAdvisory(s) {
		return !isOnlyMention(s)
	}
	return weaknessPattern().MatchString(s) && (isFix || remedyPattern().MatchString(s)) && !isOnlyMention(s)
}

// remarksOnSecurityFix is tellsOfSecurityFix for a sentence deep in a message, which
// may name an older advisory only as background.
func remarksOnSecurityFix(sentence string) bool {
	isReference := len(strings.Fields(sentence)) <= 6
	return tellsOfSecurityFix(sentence, false) && (isReference || remedyPattern().MatchString(sentence))
}

// tellsOfBreak reports whether words declare a break, rather than deny or ask about one.
func tellsOfBreak(s string) bool {
	lower := strings.ToLower(s)
	mayTell := strings.Contains(lower, "break") || strings.Contains(lower, "incompatible")
	return mayTell && breakPattern().MatchString(s) && !noBreakPattern().MatchString(s)
}

// isDenial matches what people write under a template's heading that does not apply.
func isDenial(s string) bool {
	return len(lettersOf(s)) == 0 || denialPattern().MatchString(s)
}
