package identity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// nameForms holds the ways in which a name is compared. Each is needed many times.
type nameForms struct {
	// folded, words, compact and key are what Fold, Words, compact and NameKey give.
	folded, compact, key string
	words                []string
	// written holds the words of a full name that is written with spaces, the surname last, or nil.
	written []string
	// isFull says that it has two words beside any initials.
	isFull, isPlaceholder bool
}

func formsOfName(name string) nameForms {
	forms := nameForms{folded: Fold(name), words: Words(name)}
	forms.compact = strings.Join(forms.words, "")
	forms.isPlaceholder = forms.compact == "" || placeholderNames.Has(forms.compact)
	ordered := forms.words
	if turned := surnameLast(name); turned != name {
		ordered = Words(turned)
	}
	forms.key = strings.Join(ordered, " ")
	words := slices.DeleteFunc(slices.Clone(forms.words), func(word string) bool { return len(word) < 2 })
	// Chinese, Japanese and Korean names are written without a space.
	unspaced := len(words) == 1 && utf8.RuneCountInString(name) >= 3 &&
		strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) })
	forms.isFull = (len(words) >= 2 || unspaced) && !forms.isPlaceholder
	if len(ordered) >= 2 && strings.Contains(name, " ") && forms.isFull {
		forms.written = ordered
	}
	return forms
}

// emailForms is nameForms for an address.
type emailForms struct {
	folded string
	// These are what splitEmail and Login give.
	mailbox, domain, login, number string
	isPlaceholder                  bool
}

func (id *Identity) setName(name string) {
	id.canonical.Name, id.name = name, formsOfName(name)
}

func (id *Identity) setEmail(email string) {
	id.canonical.Email, id.email = email, emailForms{folded: Fold(email), isPlaceholder: isPlaceholderEmail(email)}
	id.email.mailbox, id.email.domain = splitEmail(email)
	id.email.login, id.email.number = Login(email)
}
