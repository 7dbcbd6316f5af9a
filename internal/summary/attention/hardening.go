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
	text.LazyRegexp(`(?i)(?:^|: |\b(?:to|and|now|always|also|properly) )` +
		`(?:check|enforce|verify|require|tighten|restrict)(?:s|d|ed)? (?:\w+ ){0,2}` +
		`(?:permissions?|ownership|authori[sz]ation|authentication|login|access|2fa|mfa|admin)\b`),
	text.LazyRegexp(`(?i)\b(?:prevent|block|reject|disallow|forbid|deny|stop|avoid|(?:do not|don't|no longer) ` +
		`(?:allow|let))(?:s|ed)?\b.{0,50}\b(?:unauthori[sz]ed|unauthenticated|untrusted|malicious|anonymous|non-admins?|` +
		`csrf|other users|arbitrary|execution|enumeration|spoofing|brute.?forc\w+|impersonat\w+|tampering|private ips?)\b`),
	text.LazyRegexp(`(?i)\b(?:leak|expos|disclos|log|redact|mask|hid)(?:e|s|es|ed|ing|ging|ure)?\b.{0,30}` +
		`\b(?:passwords?|credentials?|secrets?|api keys?|sensitive)\b.{0,20}\b(?:in|from|to)\b`),
	text.LazyRegexp(`(?i)\b(?:invalidate|revoke|expire)s? (?:\w+ ){0,3}(?:sessions?|tokens?)\b.*\b(?:on|after|when)\b`),
	text.LazyRegexp(`(?i)\b(?:saniti[sz](?:e|es|ed|er|ing|ation)\b.{0,40}\b(?:html|svg|urls?|input|markdown|paths?|` +
		`file ?names?)|escap(?:e|es|ed|ing) (?:\w+ ){0,2}(?:html|user input)|` +
		`world-(?:writ|read)able|constant.time compar\w+)\b`),
	text.LazyRegexp(`(?i)\bsaniti[sz]er\b.{0,20}\b(?:reject|strip|block|forbid|remove|allow|drop)|` +
		`\bjavascript: ?(?:ur[il]|link|scheme)`),
	text.LazyRegexp(`(?i)\b(?:zip|gzip|decompression|xml) ?bombs?\b|\b(?:ip|host|header|address) spoofing\b|` +
		`\b(?:lack of|missing|insufficient) (?:\w+ )?(?:escaping|saniti[sz]ation|csrf)\b|\bsecurity hardening\b`),
	text.LazyRegexp(`(?i)\b(?:add|enable|disable|remove|enforce|set|use|switch|improve)(?:s|d|ed)?\b.{0,40}` +
		`\b(?:(?:csrf|xss|ssrf|brute.?force) (?:protection|token|check)|security (?:header|check)|hsts|httponly|` +
		`password hash|hash\w* (?:for )?(?:passwords|tokens)|encryption (?:at rest|in transit))`),
	text.LazyRegexp(`(?i)^(?:harden|secure)\b|` +
		`\b(?:jwt|signing|session)[ _](?:secret|key)\b.{0,30}\b(?:empty|default|weak|random)\b`),
	text.LazyRegexp(`(?i)\b(?:add|apply|enforce)s? (?:\w+ ){0,2}(?:rate.?limit\w*|throttling)\b.{0,40}` +
		`\b(?:log.?in|sign.?in|auth\w*|password|mfa|2fa|otp)\b`),
}

// defaultPattern matches words that tell of a changed default.
var defaultPattern = text.LazyRegexp(`(?i)\b(?:change|switch|increase|raise|lower|reduce|decrease|flip)[sd]? ` +
	`(?:the )?default\b|\b(?:enable|disable|turn o(?:n|ff))[sd]? .{1,50} by default\b|\bnow defaults to\b|` +
	`\bis now (?:the default|(?:on|off|enabled|disabled) by default)\b|` +
	`(?:^|: )(?:use|make|set|switch|revert)[sd]? .{1,60} (?:by default\b|as (?:the )?(?:new )?default\b|the default$)|` +
	`(?:^|: )default (?:\S+ ){1,3}to \S`)

// removalPattern matches words that take away something that people use. What is only removed from
// a place, such as a menu, may well be elsewhere.
var removalPattern = text.LazyRegexp(`(?i)(?:^|: )(?:remove|drop)(?:s|d|ped)? (?:support for\b|(?:\S+ ){0,6}` +
	`(?:support|settings?|options?|endpoints?|integrations?|providers?|feature)(?:$|[.,:]| and | \())`)

var tidyingPattern = text.LazyRegexp(`(?i)^\S+ (?:\S+ )?(?:unnecessary|unneeded|unused|redundant|duplicated?|dead)\b`)

// tellsOfLoss reports whether a statement says that the product no longer offers something.
func tellsOfLoss(s declared.Statement) bool {
	return s.Kind == declared.Removed && !tidyingPattern().MatchString(s.Text) &&
		(s.Source == declared.FromChangelog || removalPattern().MatchString(s.Text))
}

// inferred returns an item for each statement that tells of a protection, a default or a loss, though
// its author gave it no such label.
func inferred(changes *code.Diff, account *declared.Account) []Item {
	isProduct := func(file *code.File) bool {
		isWritten := file.Kind == classify.Source || file.Kind == classify.Config
		return isWritten && !file.CommentsOnly && !IsAside(file.Path)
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
		case tellsOfLoss(s):
			item.Kind, item.Topic = Breaking, "declared removals"
		default:
			continue
		}
		item.Text = "The author says: " + fact.Quote(s.Text)
		items = append(items, item)
	}
	return items
}
