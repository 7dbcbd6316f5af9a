package declared

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/recount/internal/text"
)

// label is what an author's marker says: a commit's type, an emoji, a tag or a heading.
type label struct {
	kind               Kind
	chore              Chore
	breaking, security bool
}

// labelWords has the markers for each label, separated by commas.
var labelWords = map[label]string{
	{breaking: true}: "breaking, break, breaking change, breaking changes, bc break, incompatible, " +
		"incompatible changes, backward incompatible, backwards incompatible, incompatibilities, 💥, :boom:",
	{security: true}: "security, sec, security fix, security fixes, security update, security updates, " +
		"security issues, security patch, security release, vulnerability, vulnerabilities, 🔒, :lock:",
	{kind: Removed}:    "removed, remove, removal, removals, removed features",
	{kind: Deprecated}: "deprecated, deprecate, deprecation, deprecations, deprecated features, 🗑, :wastebasket:",
	{kind: Added}: "feat, feature, features, new, add, added, adds, addition, additions, new feature, new features, " +
		"new component, ✨, :sparkles:, 🎉, :tada:",
	{kind: Changed}: "change, changed, enhancement, enhancements, enh, improve, improved, improvement, improvements, " +
		"perf, performance, tweak, update, updated, upgrade, ⚡, :zap:, 💄, :lipstick:, 🚸, :children_crossing:, " +
		"♿, :wheelchair:, 🛂, :passport_control:, 📱, :iphone:, 💬, :speech_balloon:, 👽, :alien:",
	{kind: Fixed}: "fix, fixed, fixes, bug, bugs, bugfix, bugfixes, bug fix, bug fixes, hotfix, 🐛, :bug:, 🐞, " +
		"🚑, :ambulance:, 🩹, :adhesive_bandage:",
	{kind: Internal, chore: Dependencies}: "deps, dep, dependency, dependencies, deps dev, dev deps, upgrades, " +
		"dependency updates, ⬆, :arrow_up:, ⬇, :arrow_down:, 📌, :pushpin:, ➕, :heavy_plus_sign:, " +
		"➖, :heavy_minus_sign:",
	{kind: Internal, chore: Translations}: "i18n, l10n, translation, translations, locale, locales, 🌐, " +
		":globe_with_meridians:",
	{kind: Internal, chore: Docs}: "doc, docs, documentation, readme, changelog, 📝, :memo:, " +
		"📚, :books:, ✏, :pencil2:, 💡",
	{kind: Internal, chore: Tests}: "test, tests, testing, e2e, spec, specs, ✅, :white_check_mark:, 🧪, :test_tube:",
	{kind: Internal, chore: Build}: "ci, cd, ci cd, build, build system, continuous integration, tooling, 👷, " +
		":construction_worker:, 💚, :green_heart:, 🔨, :hammer:",
	{kind: Internal, chore: Release}: "release, 🔖, :bookmark:",
	{kind: Internal, chore: Maintenance}: "chore, chores, refactor, refactors, refactoring, style, lint, cleanup, " +
		"internal, maintenance, maint, housekeeping, dev, trivial, ♻, :recycle:, 🎨, :art:, 🔧, :wrench:, 🚨, " +
		":rotating_light:, 🚚, :truck:, 🙈, :see_no_evil:, ⚰, :coffin:, 🏷, :label:",
	{kind: Other}: "task, misc, miscellaneous, other, other changes, wip",
}

var labels = sync.OnceValue(func() map[string]label {
	byWord := map[string]label{}
	for meaning, words := range labelWords {
		for word := range strings.SplitSeq(words, ", ") {
			byWord[word] = meaning
		}
	}
	return byWord
})

// lettersOf lowers a text's words and drops all else: "⚠ BREAKING-CHANGES:" is "breaking changes".
func lettersOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func labelOf(marker string) (label, bool) {
	meaning, ok := labels()[strings.Join(lettersOf(marker), " ")]
	return meaning, ok
}

func namesKind(marker string) bool {
	_, ok := labelOf(marker)
	return ok
}

// with adds an inner marker's meaning. The first kind stays, unless the inner one is a chore: "fix(deps)".
func (l label) with(inner label) label {
	l.breaking = l.breaking || inner.breaking
	l.security = l.security || inner.security
	if inner.kind != "" && (l.kind == "" || l.kind == Other || inner.kind == Internal) {
		l.kind = inner.kind
		l.chore = inner.chore
	}
	return l
}

var (
	// ticketPattern matches a leading "[PM-123]", "PM-123:" or "#12".
	ticketPattern = text.LazyRegexp(`^(?:\[(?:[A-Z]{2,10}[- ]|#)\d+\]|(?:[A-Z]{2,10}-|#)\d+(?::| -))[\s:-]*`)
	emojiPattern  = text.LazyRegexp(`^(:[a-z0-9_+-]+:|\p{So})[\x{fe0f}\x{200d}\p{So}]*\s*`)
	// leadingTagPattern's groups are a tag in brackets, and one as in "Bugfix/" or "BUG #12:".
	leadingTagPattern = text.LazyRegexp(`^(?:[\[(]([A-Za-z][\w -]{1,20}?)(?: #\d+)?[\])][:\s-]*|` +
		`([A-Z][A-Za-z]+)(?:/| #\d+(?:, \w* ?#\d+)*: ))`)
	// typePattern's groups are a conventional commit's type, its scope and its "!".
	typePattern = text.LazyRegexp(`^([A-Za-z_][\w /,.-]{0,24}?) ?(!?)(?:\(([^()]{0,60})\))?(!?)(?:[:：]\s*| - )`)
)

// cutLabels takes the markers off the start of a line. A conventional commit's scope
// comes back as the area, as does an unknown word before a colon.
func cutLabels(line string) (meaning label, area, rest string) {
	const maxMarkers = 6
	rest = line
	for range maxMarkers {
		if ticket := ticketPattern().FindString(rest); ticket != "" && !namesAdvisory(ticket) {
			rest = rest[len(ticket):]
			continue
		}
		if match := emojiPattern().FindStringSubmatch(rest); match != nil {
			meaning = meaning.with(labels()[match[1]])
			rest = rest[len(match[0]):]
			continue
		}
		if match := leadingTagPattern().FindStringSubmatch(rest); match != nil && namesKind(match[1]+match[2]) {
			tag, _ := labelOf(match[1] + match[2])
			meaning = meaning.with(tag)
			rest = rest[len(match[0]):]
			continue
		}
		match := typePattern().FindStringSubmatch(rest)
		if match == nil {
			break
		}
		kind, isKnown := labelOf(match[1])
		if strings.HasPrefix(rest[len(match[0]):], ":") || !isKnown && (area != "" || !isArea(match[1], match[0])) {
			break
		}
		kind.breaking = kind.breaking || match[2]+match[4] != ""
		meaning = meaning.with(kind)
		rest = rest[len(match[0]):]
		scope, _ := labelOf(match[3])
		switch {
		case !isKnown:
			area = strings.TrimRight(strings.ReplaceAll(match[0], "!", ""), ": ")
		case scope.security && meaning.kind != Added, scope.breaking, isChoreScope(meaning, scope):
			meaning = meaning.with(scope)
		case match[3] != "":
			area = match[3]
		}
	}
	return meaning, area, rest
}

// isArea tells "Admin panel: ..." from a sentence that has a colon early on.
func isArea(name, prefix string) bool {
	return len(strings.Fields(name)) <= 2 && strings.HasSuffix(prefix, ": ") && kindOfVerb(name) == ""
}

// isChoreScope reports whether a scope makes a commit routine. "fix(ci)" is; but a
// product may have features for builds, releases or languages.
func isChoreScope(kind, scope label) bool {
	if kind.kind == Internal {
		return scope.kind == Internal
	}
	return slices.Contains([]Chore{Dependencies, Docs, Tests}, scope.chore)
}

var breakingHeadingPattern = text.LazyRegexp(`(?i)(?:^|[^-\w])(?:breaking|incompatible)\b`)

// labelOfHeadings returns what the headings above an entry say of it.
func labelOfHeadings(headings []string) label {
	var meaning label
	for _, title := range slices.Backward(headings) {
		if versionPattern().MatchString(title) {
			continue
		}
		outer := labelOfHeading(title)
		// The innermost heading tells the kind.
		if meaning.kind != "" && meaning.kind != Other {
			outer.kind = ""
		}
		meaning = meaning.with(outer)
	}
	return meaning
}

func labelOfHeading(title string) label {
	meaning, isKnown := labelOfSectionName(title)
	if isKnown {
		return meaning
	}
	words := lettersOf(title)
	if breakingHeadingPattern().MatchString(title) && !isDenial(title) && !slices.Contains(words, "non") {
		return label{breaking: true}
	}
	// The changesets tool files a major bump under exactly these words.
	if title == "Major Changes" {
		return label{breaking: true}
	}
	// "Documentation updates" is a chore, but "Test client" is a part of the product.
	isFiller := func(word string) bool { return slices.Contains(headingFillers, word) }
	topic := slices.DeleteFunc(slices.Clone(words), isFiller)
	if meaning, isKnown := labelOfSectionName(strings.Join(topic, " ")); isKnown {
		return meaning
	}
	// A heading of two kinds, such as "Features and fixes", does not tell which an entry is.
	isMixed := strings.ContainsAny(title, "&/,") || slices.Contains(words, "and")
	if len(words) == 0 || len(words) > 4 || isMixed || changelogTitlePattern().MatchString(title) {
		return label{}
	}
	for _, word := range []string{words[len(words)-1], words[0]} {
		if kind := labels()[word].kind; kind != "" && kind != Internal {
			return label{kind: kind}
		}
	}
	return label{}
}

// changelogTitlePattern matches the title of a whole changelog that opens with the word for a kind.
var changelogTitlePattern = text.LazyRegexp(`(?i)\b(?:change|update|upgrade)[ -](?:logs?|history|list)\b`)

// labelOfSectionName is labelOf without the words that title a whole changelog.
func labelOfSectionName(name string) (label, bool) {
	meaning, isKnown := labelOf(name)
	return meaning, isKnown && !slices.Contains([]string{"changelog", "release"}, strings.Join(lettersOf(name), " "))
}

var headingFillers = strings.Fields("changes updates improvements improved fixes notes minor notable important")
