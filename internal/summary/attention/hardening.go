package attention

import (
	"regexp"
	"slices"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// hardeningPatterns match words that tell of a protection being changed. A noun alone, such as
// "permissions" or "token", is only a mention.
var hardeningPatterns = []func() *regexp.Regexp{
	text.LazyRegexp(`(?i)\b(?:permissions?|access|authori[sz]ation|authentication|auth|ownership|privileges?)[ -]` +
		`(?:checks?|enforcement|controls?|bypass)\b`),
	text.LazyRegexp(`(?i)\b(?:check|enforce|verify|require|tighten|restrict)(?:s|ed)? (?:\w+ ){0,2}` +
		`(?:permissions?|ownership|authori[sz]ation|authentication|login|access|2fa|mfa|admin)\b`),
	text.LazyRegexp(`(?i)\b(?:prevent|block|reject|disallow|forbid|deny|stop|avoid|(?:do not|don't|no longer) ` +
		`(?:allow|let))(?:s|ed)?\b.{0,50}\b(?:unauthori[sz]ed|unauthenticated|untrusted|malicious|anonymous|non-admins?|` +
		`other users|arbitrary|execution|enumeration|spoofing|brute.?forc\w+|impersonat\w+|tampering|private ips?)\b`),
	text.LazyRegexp(`(?i)\b(?:leak|expos|disclos|log|redact|mask|hid)(?:e|s|es|ed|ing|ging|ure)?\b.{0,30}` +
		`\b(?:passwords?|credentials?|secrets?|api keys?|sensitive)\b.{0,20}\b(?:in|from|to)\b`),
	text.LazyRegexp(`(?i)\b(?:invalidate|revoke|expire)s? (?:\w+ ){0,3}(?:sessions?|tokens?)\b.*\b(?:on|after|when)\b`),
	text.LazyRegexp(`(?i)\b(?:saniti[sz](?:e|es|ed|er|ing|ation)\b.{0,40}\b(?:html|svg|urls?|input|markdown|paths?|` +
		`file ?names?)|escap(?:e|es|ed|ing) (?:\w+ ){0,2}(?:html|user input)|` +
		`world-(?:writ|read)able|constant.time compar\w+)\b`),
	text.LazyRegexp(`(?i)\bsaniti[sz]er\b.{0,20}\b(?:reject|strip|block|forbid|remove|allow|drop)|` +
		`\bjavascript: ?(?:ur[il]|link|scheme)`),
	text.LazyRegexp(`(?i)^harden\b|\b(?:jwt|signing|session)[ _](?:secret|key)\b.{0,30}\b(?:empty|default|weak|random)\b`),
	text.LazyRegexp(`(?i)\b(?:add|apply|enforce)s? (?:\w+ ){0,2}(?:rate.?limit\w*|throttling)\b.{0,40}` +
		`\b(?:log.?in|sign.?in|auth\w*|password|mfa|2fa|otp)\b`),
}

// defaultPattern matches words that tell of a changed default.
var defaultPattern = text.LazyRegexp(`(?i)\b(?:change|switch|increase|raise|lower|reduce|decrease|flip)[sd]? ` +
	`(?:the )?default\b|\b(?:enable|disable|turn o(?:n|ff))[sd]? .{1,50} by default\b|\bnow defaults to\b|` +
	`\bis now (?:the default|(?:on|off|enabled|disabled) by default)\b`)

// inferred returns an item for each statement that tells of a protection or a default, though
// its author gave it no such label.
func inferred(changes *code.Diff, account *declared.Account) []Item {
	isProduct := func(file *code.File) bool {
		isWritten := file.Kind == classify.Source || file.Kind == classify.Config
		return isWritten && !file.CommentsOnly && !isAside(file.Path)
	}
	if !slices.ContainsFunc(changes.Files, isProduct) {
		return nil
	}
	var items []Item
	for _, s := range account.Statements {
		if s.Kind == declared.Internal || s.Is(declared.Security) {
			continue
		}
		item := Item{By: ByAuthor, Path: s.Path, Line: s.Line}
		isHardening := func(pattern func() *regexp.Regexp) bool { return pattern().MatchString(s.Text) }
		switch {
		case slices.ContainsFunc(hardeningPatterns, isHardening):
			item.Kind, item.Topic = Security, "protections"
		case s.Kind != declared.Breaking && defaultPattern().MatchString(s.Text):
			item.Kind, item.Topic = Action, "declared defaults"
		default:
			continue
		}
		item.Text = "The author says: " + fact.Quote(s.Text)
		items = append(items, item)
	}
	return items
}
