package declared

import (
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/text"
)

// verbWords has the words that open a sentence of each kind.
var verbWords = map[Kind]string{
	Removed:    "remove drop delete retire",
	Deprecated: "deprecate",
	Added:      "add implement introduce support allow create new expose provide let offer",
	Fixed:      "fix bug bugfix hotfix correct resolve repair prevent avoid handle ensure stop don dont restore guard",
	Changed: "change update improve make use rename replace switch set increase reduce raise lower optimize optimise " +
		"enable disable show hide display extend enhance adjust tweak speed migrate convert move limit require upgrade " +
		"bump revert rework redesign include return send skip keep default made restrict reject",
	Internal: "refactor cleanup clean tidy reformat lint simplify extract",
}

var verbs = sync.OnceValue(func() map[string]Kind {
	byWord := map[string]Kind{}
	for kind, words := range verbWords {
		for verb := range strings.FieldsSeq(words) {
			stem := strings.TrimSuffix(verb, "e")
			doubled := verb + verb[len(verb)-1:]
			for _, form := range []string{verb, verb + "s", stem + "es", stem + "ed", stem + "ing", doubled + "ed"} {
				byWord[form] = kind
			}
		}
	}
	return byWord
})

// kindOfVerb returns the kind that a sentence's first word tells, or "".
func kindOfVerb(sentence string) Kind {
	first, _, _ := strings.Cut(strings.TrimLeft(sentence, "*"), " ")
	words := lettersOf(first)
	if len(words) == 0 || strings.ContainsAny(first, "`_(") {
		return ""
	}
	return verbs()[words[0]]
}

// laterWords tell a sentence's kind when its first word does not. The first match counts.
var laterWords = []struct {
	kind    Kind
	pattern lazyPattern
}{
	{Deprecated, text.LazyRegexp(`(?i)\b(?:is|are|been) (?:now )?deprecated\b`)},
	{Removed, text.LazyRegexp(`(?i)\b(?:is|are|was|were|been) (?:now )?(?:removed|dropped)\b|no longer supported`)},
	{Fixed, text.LazyRegexp(`(?i)\b(?:fix|fixe[sd]|bugfix)\b|^do not\b|\bbug$`)},
	{Added, text.LazyRegexp(`(?i)\b(?:can now|now supports?|added)\b|\bsupport$`)},
	{Changed, text.LazyRegexp(`(?i)\b(?:now|no longer|faster|improvements?|instead of)\b`)},
}

// boundPattern matches "Support Ruby >= 3.1", which may take away more than it adds.
var boundPattern = text.LazyRegexp(`(?i)^supports? (?:only\b|\S+ ?(?:>=?|≥) ?v?\d|.*\bonly$)`)

// kindOfWords guesses the kind of a sentence with no label.
func kindOfWords(sentence string) Kind {
	if boundPattern().MatchString(sentence) {
		return Changed
	}
	if kind := kindOfVerb(sentence); kind != "" {
		return kind
	}
	for _, rule := range laterWords {
		if rule.pattern().MatchString(sentence) {
			return rule.kind
		}
	}
	return Other
}

var bumpPattern = text.LazyRegexp(`(?i)^(?:bump|update|upgrade|pin)[sd]?\b.*` +
	`(?:\bfrom \S*\d\S* to \S*\d|\bto (?:version )?(?:v\d|[~^>=]*\d+\.\d)|` +
	`\b(?:dependenc(?:y|ies)|deps|crates|gems|monorepo|digest)\b|` +
	`\bgroup\b.*\bupdates?\b|\block ?file\b|\brequirement from\b)|^bump(?:ed)? |^lock file maintenance|` +
	`^\[pre-commit\.ci\]|^\[snyk\]|^(?:npm|yarn|cargo|bundle|composer) (?:update|upgrade|audit)|^go mod tidy`)

var (
	// botPattern matches the subjects that bots give to an update, whatever they label it.
	botPattern          = text.LazyRegexp(`(?i)^(?:update (?:dependency|module) \S+ to |bump \S+ from \S+ to )`)
	dropsSupportPattern = text.LazyRegexp(`(?i)^(?:drop|remove)(?:ped|d|s)? (?:support for\b|(?:\S+ ){1,4}support\b)`)
	// minimumPattern matches a raised requirement, which is no routine update.
	minimumPattern = text.LazyRegexp(`(?i)\b(?:minimum|min|minsdk\w*|msrv|required)\b`)
	// ownVersionPattern matches a sentence that opens by raising the project's own version.
	ownVersionPattern = text.LazyRegexp(`(?i)^(?:bump|update)(?:e?d|s)? (?:the )?(?:(?:app|chart|project) )?` +
		`(?:version(?: ?(?:code|name|number))?|build(?: number)?)(?: (?:from \S+ )?to v?\d[\w.-]*)?` +
		`(?:\.?$|[,;]| [&+] | and )`)
	// offeredPattern matches the things that a product offers its users.
	offeredPattern = text.LazyRegexp(`(?i)\b(?:support|deprecated|legacy|option|flag|setting|feature|endpoint|` +
		`api|route|command|parameter|integration|provider|plugin|page|button|export|import|auth|` +
		`switch|toggle|mode|ability|variable)s?\b`)
)

// removesOffering tells "Remove the settings page" from "Remove a hint from the settings page".
func removesOffering(sentence string) bool {
	object, _, _ := strings.Cut(sentence, " from ")
	return offeredPattern().MatchString(object)
}

// choreWords tell routine work that has no label. The first match counts.
var choreWords = []struct {
	chore   Chore
	pattern lazyPattern
}{
	{Release, text.LazyRegexp(`(?i)^(?:(?:prepare[sd]?|preparing|prep|start|cut|tag|mark|bump(?:ed)?|` +
		`update[sd]?|set|for|to|the|next|new|release[sd]?|releasing|version|development|` +
		`notes|changelog|changes|and|of|number|packages|app|chart)\b[ :]*)*` +
		`(?:\b(?:release|version|changelog|release notes|version packages)|(?:[\w-]+-)?v?\d+(?:\.\d+)+\S*|release \d+)` +
		`(?: release)?\.?(?: \[[^\]]*\])?$`)},
	{Translations, text.LazyRegexp(`(?i)\b(?:weblate|crowdin|transifex|lokalise)\b|^new translations\b|` +
		`^(?:update|improve|sync)[sd]? (?:\S+ ){0,3}(?:translations?|locali[sz]ations?|locales)\b|` +
		`^(?:\S+ )?translations?(?: updates?\b|$)`)},
	{Dependencies, bumpPattern},
	{Docs, text.LazyRegexp(`(?i)^(?:(?:fix|update|improve|add|correct)(?:e?[sd])? )?(?:\S+ )?` +
		`(?:typos?|readme(?:\.md)?|docs|documentation|docstrings?|changelog(?:\.md)?)(?:$|\.$| in\b| for\b| entry)`)},
	{Tests, text.LazyRegexp(`(?i)^(?:fix|update|improve|add|remove)(?:e?[sd])? (?:\S+ ){0,2}` +
		`(?:tests|specs|test cases?)(?:$|\.$| in\b| for\b| from\b| to\b)`)},
	{Build, text.LazyRegexp(`(?i)\b(?:mypy|pyright|ruff|flake8|eslint|prettier|rubocop|clippy|golangci|codespell|` +
		`ktlint|pre-commit|dependabot|renovate|codecov|github actions?|tox)\b|\bCI$|` +
		`\b(?:CI|test|build) matrix\b|\bCI (?:workflow|job|build|run)s?\b`)},
	{Maintenance, text.LazyRegexp(`(?i)^(?:fixup|squash|amend)! |^(?:wip|format(?:ting)?|rubocop|gofmt|prettier)\W*$|` +
		`^(?:fix|remove|drop|delete)(?:e?[sd])? (?:\S+ )?(?:lint\w*|unused|dead code|redundant|formatting|ci|` +
		`whitespace|imports?$|merge conflicts?)\b|^(?:address|apply)\w* .*\b(?:review|feedback|suggestions?)\b|` +
		`^(?:split|break up|reorgani[sz]e|restructure|consolidate|inline)[sd]? (?:\S+ ){0,4}` +
		`(?:package|module|class|function|method)(?:e?s)?(?:\.?$| into\b)|` +
		`^(?:move|rename)[sd]? .*\b(?:to|into) \S+\.[a-z]{1,4}$|^merge (?:branch|remote|tag|pull)\b`)},
}

func choreOfWords(sentence string) Chore {
	for _, rule := range choreWords {
		isNoUpdate := rule.chore == Dependencies &&
			(minimumPattern().MatchString(sentence) || ownVersionPattern().MatchString(sentence))
		if !isNoUpdate && rule.pattern().MatchString(sentence) {
			return rule.chore
		}
	}
	return ""
}

// commonWords say little about which change a sentence describes.
var commonWords = strings.Fields("a an the and or of to in on at by for from with as is are be was it its this that " +
	"when if now so which add fix issue bug support")

// termsOf returns the distinct telling words of a sentence, roughly stemmed and sorted.
func termsOf(sentence string) []string {
	const maxTerms = 40
	var terms []string
	for _, word := range lettersOf(sentence) {
		stem := word
		for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
			if shorter, ok := strings.CutSuffix(word, ending); ok && len(shorter) >= 3 {
				stem = shorter
				break
			}
		}
		if !slices.Contains(commonWords, word) && !slices.Contains(commonWords, stem) && len(terms) < maxTerms {
			terms = append(terms, stem)
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}
