package feature

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text/names"
)

func specificWords(name string) []string {
	return slices.DeleteFunc(
		names.Words(name),
		func(word string) bool { return len(word) < 2 || wordlist.GenericNames.Has(word) },
	)
}

func stemOf(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}

func hasGenericName(file string) bool {
	return len(specificWords(stemOf(file))) == 0
}

// topicOf returns what a file is about by its name: "login" for login.css,
// test_login.py and login/index.tsx.
func topicOf(file string) string {
	for name := path.Join(path.Dir(file), stemOf(file)); name != "." && name != "/"; name = path.Dir(name) {
		if words := specificWords(path.Base(name)); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	folder := path.Base(path.Dir(file))
	standsForFolder := slices.Contains([]string{"index", "__init__", "mod", "page"}, stemOf(file))
	if folder != "." && standsForFolder {
		return strings.ToLower(folder)
	}
	return cmp.Or(strings.Join(names.Words(stemOf(file)), " "), path.Base(file))
}

// featureNamer turns commit subjects and branch names into names of features.
// It never uses one that mentions a person, who may not be the feature's author.
type featureNamer struct {
	masker *pseudonym.Masker
	// branches remembers the result for each branch.
	branches map[string]string
}

// These are apart because a pattern that is not anchored is tried at every byte.
var (
	subjectPrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\w+(?:\([^)]*\))?!?:|[\[(][^\])]*[\])]:?|[A-Z]+-\d+:?)\s*`)
	})
	issueNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\d+\)?`) })
)

func (l *featureNamer) fromSubject(subject string) string {
	if strings.HasPrefix(subject, "Merge ") || strings.HasPrefix(subject, "Revert ") || isMasked(subject) {
		return ""
	}
	subject = strings.Trim(subject, "`\"' ")
	if strings.ContainsAny(subject, ":[(") || ticketPrefix(subject) {
		subject = subject[len(subjectPrefix().FindString(subject)):]
	}
	pieces := issueNumber().Split(subject, -1)
	for i, piece := range pieces[:max(len(pieces)-1, 0)] {
		pieces[i] = strings.TrimRight(strings.TrimSuffix(piece, "("), " ")
	}
	subject = strings.Join(pieces, "")
	for _, end := range []string{", ", "; ", ". ", " - ", " ("} {
		subject, _, _ = strings.Cut(subject, end)
	}
	return l.label(strings.Fields(strings.TrimRight(subject, ".!:")))
}

// isMasked reports whether a subject or a branch's name held a secret.
func isMasked(s string) bool {
	return strings.Contains(s, secret.Placeholder) || strings.Contains(s, "***")
}

func ticketPrefix(subject string) bool {
	project, _, found := strings.Cut(subject, "-")
	return found && project == strings.ToUpper(project)
}

func (l *featureNamer) fromBranch(branch string) string {
	label, known := l.branches[branch]
	if !known && !isMasked(branch) {
		isNumber := func(word string) bool { return strings.Trim(word, "0123456789x") == "" }
		label = l.label(slices.DeleteFunc(names.Words(path.Base(branch)), isNumber))
		l.branches[branch] = label
	}
	return label
}

// label makes a feature's name of words, or returns "" if they would make a poor one.
func (l *featureNamer) label(words []string) string {
	const maxWords, maxBytes = 8, 80
	for len(words) > 0 && isOpener(words[0]) {
		words = words[1:]
	}
	if !slices.ContainsFunc(words, isSpecific) || slices.ContainsFunc(words, isAboutGitOrFiles) {
		return ""
	}
	label := strings.Join(words, " ")
	if len(words) > maxWords || len(label) > maxBytes || l.masker.Mask(label) != label {
		return ""
	}
	// "Password recovery" and "password recovery" are one feature; "API keys" keeps its capitals.
	first, size := utf8.DecodeRuneInString(label)
	if !strings.ContainsFunc(words[0][size:], unicode.IsUpper) {
		label = string(unicode.ToLower(first)) + label[size:]
	}
	return label
}

func isOpener(word string) bool {
	return wordlist.SubjectOpeners.Has(identity.Fold(word)) || !strings.ContainsFunc(word, unicode.IsLetter)
}

// isSpecific reports whether a word says something about what was built.
func isSpecific(word string) bool {
	word = strings.TrimRight(identity.Fold(word), "0123456789")
	return !isOpener(word) && !wordlist.Fillers.Has(word) && utf8.RuneCountInString(word) > 2
}

var gitWords = wordlist.New("merge pull rebase revert conflict conflicts conflito conflitos")

// isAboutGitOrFiles reports whether a word says how the work was handled, not what it is.
func isAboutGitOrFiles(word string) bool {
	word = strings.TrimRight(strings.ToLower(word), "0123456789")
	return strings.Contains(word, ".") || gitWords.Has(word)
}
