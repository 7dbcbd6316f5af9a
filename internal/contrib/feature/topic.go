package feature

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text/names"
)

// mainProgram is the kind of a file of code whose path says nothing at all.
const mainProgram = "main program"

// maxTopicWords bounds the words of a name.
const maxTopicWords = 8

// topic is what a path, a symbol or a heading says that some work is about. The zero value says nothing.
type topic struct {
	// key is the same for every spelling: "signup" for SignUpActivity.java, test_signup.py and /signups.
	key string
	// stems holds the words of the key, and words all those of the name.
	stems, words []string
	// numbered is true for one of a series, such as PlayerLevel2.
	numbered bool
	// leftover is true where it only says what kind of file the work is in.
	leftover bool
}

func stem(word string) string {
	return names.Singular(identity.Fold(word))
}

func isVague(word string) bool {
	return wordlist.GenericNames.Has(word) || vagueWords.Has(word) || vagueWords.Has(names.Singular(word))
}

// vocabulary reads topics from one team's names.
type vocabulary struct {
	masker *pseudonym.Masker
	// project holds the repositories' names without separators, and the course codes in them.
	project map[string]bool
	// initials holds those of the writers, which they put on their own documents and notebooks.
	initials map[string]bool
	// isPerson remembers the masker's answer for each word.
	isPerson map[string]bool
}

func (v *vocabulary) addProject(repo string) {
	words := names.Words(repo)
	v.project[strings.Join(words, "")] = true
	title := ""
	for _, word := range words {
		if strings.ContainsFunc(word, unicode.IsDigit) {
			v.project[word] = true
		} else {
			title += word
		}
	}
	v.project[title] = true
}

func (v *vocabulary) addWriter(name string) {
	initials := ""
	for _, word := range identity.Words(name) {
		initials += word[:1]
	}
	if len(initials) > 1 {
		v.initials[initials], v.initials[initials[:1]+initials[len(initials)-1:]] = true, true
	}
}

func (v *vocabulary) namesPerson(word string) bool {
	isPerson, known := v.isPerson[word]
	if !known {
		owner := strings.TrimSuffix(word, "s")
		isPerson = v.masker.MaskName(word) != word || len(owner) > 4 && v.masker.MaskName(owner) != owner
		v.isPerson[word] = isPerson
	}
	return isPerson
}

// wordsOf splits a name. It keeps I2C whole, which a change of case would cut after its digit.
func wordsOf(name string) []string {
	var words []string
	for _, word := range names.Words(name) {
		last := len(words) - 1
		if last >= 0 && len(word) == 1 && len(words[last]) == 2 && unicode.IsDigit(rune(words[last][1])) &&
			strings.Contains(strings.ToLower(name), words[last]+word) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return words
}

// topicOf reads words, leaving out people, versions and noise.
func (v *vocabulary) topicOf(words []string) topic {
	var t topic
	ending := ""
	for i, word := range words[:min(len(words), maxTopicWords)] {
		isFileType := i > 0 && i == len(words)-1 && len(word) < 5 && lang.Of("file."+word).Name != ""
		isCode := strings.ContainsFunc(word, unicode.IsDigit) && (v.project[word] || stamp().MatchString(word))
		if isFileType || isCode || v.namesPerson(word) {
			continue
		}
		if end := strings.LastIndexAny(word, "0123456789") + 1; end > 0 && v.project[word[:end]] {
			word = word[end:]
		}
		if plain := withoutNumber(word); plain != word {
			word, t.numbered = plain, true
		}
		switch {
		case len(word) < 2 || noiseWords.Has(word):
		case endings[word] != "":
			ending = endings[word]
		default:
			t.words = append(t.words, word)
			if !isVague(word) {
				t.stems = append(t.stems, stem(word))
			}
		}
	}
	t.key = strings.Join(t.stems, "")
	if t.key == "" || v.project[strings.Join(t.words, "")] || len(t.words) == 1 && actionWords.Has(t.words[0]) {
		return topic{}
	}
	return t.endingIn(ending)
}

// withoutNumber takes the number off level2 and appv3, and leaves that of esp32 and hx8357.
func withoutNumber(word string) string {
	letters := strings.TrimRight(word, "0123456789")
	if word == "x86" {
		return word
	}
	if letters == word || len(letters) < 2 || isVague(letters) || noiseWords.Has(letters) {
		return letters
	}
	if versioned := strings.TrimSuffix(letters, "v"); isVague(versioned) {
		return versioned
	}
	if len(letters) < 4 || len(word)-len(letters) > 2 {
		return word
	}
	return letters
}

// endingIn adds a last word, unless the name has it or another such ending.
func (t topic) endingIn(word string) topic {
	if t.key == "" || word == "" {
		return t
	}
	if last := t.words[len(t.words)-1]; stem(last) != stem(word) && endings[last] == "" && last != "testbench" {
		t.words = append(slices.Clip(t.words), word)
	}
	return t
}

func baseWords(file string) []string {
	name := path.Base(file)
	words := wordsOf(strings.TrimSuffix(name, path.Ext(name)))
	// IRsensor is no "I Rsensor", except in the languages that start an interface with I.
	hasInterfaces := slices.Contains([]string{".cs", ".java", ".kt", ".ts"}, path.Ext(name))
	if len(words) > 1 && len(words[0]) == 1 && !hasInterfaces && strings.HasPrefix(name, strings.ToUpper(words[0])) &&
		strings.HasPrefix(strings.ToLower(name), words[0]+words[1]) {
		return append([]string{words[0] + words[1]}, words[2:]...)
	}
	return words
}

// ofName reads a file's name.
func (v *vocabulary) ofName(file string) topic {
	words := baseWords(file)
	// Android's layouts put the kind first: dialog_new_task.xml belongs to NewTaskDialog.java.
	if len(words) > 1 && (words[0] == "dialog" || words[0] == "item") && path.Ext(file) == ".xml" {
		words = append(words[1:], words[0])
	}
	if isReport(file) {
		words = slices.DeleteFunc(words, func(word string) bool { return v.initials[word] })
	}
	return v.topicOf(words)
}

func isReport(file string) bool {
	return slices.Contains([]string{".md", ".rmd", ".qmd", ".ipynb", ".tex"}, strings.ToLower(path.Ext(file)))
}

func (v *vocabulary) ofFile(file string) topic {
	for _, fixed := range fixedFiles {
		if doublestar.MatchUnvalidated(fixed.glob, strings.ToLower(file)) {
			return fixedTopic(fixed.name)
		}
	}
	t := v.ofName(file)
	switch {
	case classify.IsMigration(file):
		return fixedTopic("database migrations")
	case t.key == "":
		return t
	case classify.Path(file) == classify.Test:
		return t.endingIn("tests")
	case lang.Of(file).Page && !strings.HasPrefix(path.Base(file), "_") && len(t.words) == 1:
		return t.endingIn("page")
	}
	return t.endingIn(cmp.Or(endingOfType[path.Ext(file)], endings[stem(path.Base(path.Dir(file)))]))
}

// ofFolder returns the topic of the nearest folder that has one, and that folder.
func (v *vocabulary) ofFolder(file string) (topic, string) {
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		name := path.Base(folder)
		// Routers that go by folders put parameters and groups in brackets.
		if t := v.topicOf(wordsOf(name)); t.key != "" && !strings.ContainsAny(name, "[(") {
			return t, folder
		}
	}
	return topic{}, ""
}

func (v *vocabulary) ofFunction(name string) topic {
	words := wordsOf(name[strings.LastIndexAny(name, ".:")+1:])
	return v.topicOf(slices.DeleteFunc(words, functionVerbs.Has))
}

// ofRoute returns the topics of a route's fixed segments, in order.
func (v *vocabulary) ofRoute(route string) []topic {
	var topics []topic
	for segment := range strings.SplitSeq(route, "/") {
		if t := v.ofFunction(segment); t.key != "" && !strings.ContainsAny(segment, "{.") {
			topics = append(topics, t.endingIn("routes"))
		}
	}
	return topics
}

// ofSection quotes a heading, since it is a phrase of its own. A single word needs its document's name too.
func (v *vocabulary) ofSection(heading, file string) topic {
	t := v.topicOf(slices.DeleteFunc(wordsOf(heading), commonHeadings.Has))
	if t.key == "" || datedHeading().MatchString(heading) || v.masker.Mask(heading) != heading {
		return topic{}
	}
	name := `section "` + heading + `"`
	if document := v.ofName(file); !strings.Contains(heading, " ") && document.key != "" && !document.holds(t) {
		name += " of " + strings.Join(document.words, " ")
	}
	return fixedTopic(name)
}

func (v *vocabulary) ofDocument(file string) topic {
	t := v.ofName(file)
	// A hidden folder holds a tool's templates.
	if t.key == "" || strings.HasPrefix(file, ".") {
		return topic{}
	}
	if !slices.ContainsFunc(t.words, documentWords.Has) {
		t = t.endingIn("document")
	}
	return fixedTopic(strings.Join(t.words, " "))
}

// fixedTopic is a name that joins no other.
func fixedTopic(name string) topic {
	return topic{key: " " + strings.ToLower(name), words: []string{name}}
}

// leftoverTopic is for work that nothing else names.
func leftoverTopic(name string) topic {
	t := fixedTopic(name)
	t.leftover = true
	return t
}

// plainName says what kind of file one is.
func plainName(file string) string {
	language := lang.Of(file)
	base := strings.Join(baseWords(file), " ")
	switch {
	case base == "main activity" || base == "activity main":
		return "main screen"
	case base == "index" && (language.Page || isReport(file)):
		return "home page"
	case language.Notebook || isReport(file):
		return "analysis notebooks"
	case language.Content == lang.Style:
		return "styles"
	case language.Content == lang.Markup || language.Page || strings.HasSuffix(file, ".blade.php"):
		return "page layout"
	}
	for _, words := range [][]string{baseWords(file), wordsOf(path.Base(path.Dir(file)))} {
		for _, row := range plainNames {
			fits := func(word string) bool { return row.words.Has(strings.TrimRight(word, "0123456789")) }
			if slices.ContainsFunc(words, fits) && (row.name != "routes" || !isFirmware(file)) {
				return row.name
			}
		}
	}
	return mainProgram
}

func isFirmware(file string) bool {
	return slices.Contains([]string{".c", ".h", ".cpp", ".ino", ".v", ".sv", ".vhd"}, path.Ext(file))
}

// within returns the keys of the topics that t holds, the longest first, starting with its own.
func (t topic) within() []string {
	var keys []string
	for length := len(t.stems); length > 0; length-- {
		// Of equal lengths the later goes first, since a phrase most often ends in its subject.
		for start := len(t.stems) - length; start >= 0; start-- {
			key := strings.Join(t.stems[start:start+length], "")
			if length == len(t.stems) || utf8.RuneCountInString(key) > 2 {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
