package narrate

import (
	"path"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/text/names"
)

// teamTerms holds the names of a team's work, to notice one in the wrong person's report.
type teamTerms struct {
	// names holds files and compound function names, in lower case.
	names map[string]bool
	// features holds the phrase of each feature's name.
	features []string
}

// personTerms holds the names of one person's own files, functions and features.
type personTerms struct {
	names map[string]bool
	// phrases is their phrases, one after another.
	phrases string
}

// phrase returns the folded words of s with a space around each, so that
// strings.Contains matches only whole words.
func phrase(s string) string {
	return " " + strings.Join(identity.Words(strings.Join(names.Words(s), " ")), " ") + " "
}

// namesIn returns the names of a row's file and functions, in lower case.
func namesIn(c contrib.Contribution) []string {
	candidates := []string{c.Path, c.Repo + "/" + c.Path, path.Base(c.Path)}
	for _, f := range c.Functions {
		candidates = append(candidates, f.Name, f.Name[strings.LastIndexByte(f.Name, '.')+1:])
	}
	var found []string
	for _, name := range candidates {
		// A single word, such as "save" or "Makefile", proves nothing.
		if len(names.Words(name)) >= 2 {
			found = append(found, strings.ToLower(name))
		}
	}
	return found
}

func newTeamTerms(team *contrib.Team) *teamTerms {
	t := &teamTerms{names: map[string]bool{}}
	for _, person := range team.People {
		for _, c := range person.Files {
			for _, name := range namesIn(c) {
				t.names[name] = true
			}
		}
	}
	for _, f := range team.Features {
		if f.Size != contrib.Minor && f.Name != contrib.FeatureDocs && f.Name != contrib.FeatureSetup {
			t.features = append(t.features, phrase(f.Name))
		}
	}
	return t
}

func newPersonTerms(person *contrib.Person, items []contrib.WorkItem) personTerms {
	own := personTerms{names: map[string]bool{}}
	var phrases strings.Builder
	for _, c := range person.Files {
		if c.Lines().Weight() > 0 {
			for _, name := range namesIn(c) {
				own.names[name] = true
				phrases.WriteString(phrase(name))
			}
		}
	}
	for _, item := range items {
		phrases.WriteString(phrase(item.Feature))
	}
	own.phrases = phrases.String()
	return own
}

// namesOthersWork reports whether a statement names a file, function or feature in
// which the person has no part. A feature of one word passes if the model was
// given that word, since "login" is also just a word.
func (t *teamTerms) namesOthersWork(statement string, own personTerms, given string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(statement)) {
		word = strings.Trim(word, "`'\"()[],;:.*")
		if t.names[word] && !own.names[word] {
			return true
		}
	}
	said := phrase(statement)
	for _, feature := range t.features {
		if !strings.Contains(said, feature) || strings.Contains(own.phrases, feature) {
			continue
		}
		severalWords := strings.Count(feature, " ") > 2
		if severalWords || !strings.Contains(phrase(given), feature) {
			return true
		}
	}
	return false
}

// subject is what a statement is about, and so whom and what it may name.
type subject struct {
	// number is that of the person's pseudonym. It is 0 where the model was not told whose work it saw.
	number int
	files  []contrib.Path
	// own is nil for a whole file or team.
	own *personTerms
	// given is the text that the model was given.
	given string
}

// objection returns a function that says why a sentence brings in somebody else or their work, or "".
func (n *narrator) objection(about subject) func(sentence string) string {
	return func(sentence string) string {
		restored := n.restorePaths(sentence, about.files...)
		namesAnybody := about.number == 0 && pseudonym.Pattern().MatchString(restored)
		switch {
		case namesAnybody, pseudonym.MentionsOthers(restored, about.number), n.guessesName(sentence):
			return "it names a person"
		case about.own != nil && n.teamTerms.namesOthersWork(restored, *about.own, about.given):
			return "it names a teammate's work"
		}
		return ""
	}
}

// guessesName reports whether a model's text has the name of somebody in the
// team, which it was never given.
func (n *narrator) guessesName(statement string) bool {
	for start, end := range names.WordSpans(statement) {
		word := statement[start:end]
		first := []rune(word)[0]
		mayBeName := !unicode.IsLower(first)
		if mayBeName && n.masker.Mask(word) != word {
			return true
		}
	}
	return false
}
