package history

import (
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/source/classify"
)

//go:fix inline
type Signature = identity.Signature

//go:fix inline
type Identity = identity.Identity

//go:fix inline
type Known = identity.RosterRow

//go:fix inline
type Filter = filefilter.Filter

//go:fix inline
type Carried = SquashLink

//go:fix inline
const Bot = identity.Bot

//go:fix inline
const AI = identity.AI

//go:fix inline
const MaxNotebookBytes = filefilter.MaxNotebookBytes

//go:fix inline
const ExcludedByUser = filefilter.ExcludedByUser

//go:fix inline
const Binary = filefilter.Binary

//go:fix inline
const TooLarge = filefilter.TooLarge

//go:fix inline
const Missing = filefilter.Missing

//go:fix inline
const Link = filefilter.Link

//go:fix inline
const Submodule = filefilter.Submodule

//go:fix inline
func Fold(s string) string { return identity.Fold(s) }

//go:fix inline
func Words(s string) []string { return identity.Words(s) }

//go:fix inline
func NameKey(s string) string { return identity.NameKey(s) }

//go:fix inline
func IsPlaceholderName(s string) bool { return identity.IsPlaceholderName(s) }

//go:fix inline
func Login(s string) (string, string) { return identity.Login(s) }

//go:fix inline
func Matches(glob, file string) bool { return filefilter.Matches(glob, file) }

//go:fix inline
func SizeLimit(file string) int64 { return filefilter.SizeLimit(file) }

//go:fix inline
func Text(file string, content []byte) []byte { return filefilter.Text(file, content) }

//go:fix inline
func KindOf(file string) classify.Kind { return filefilter.KindOf(file) }

//go:fix inline
func Release() string { return BuildKey() }

// Merge is identity.Merge, whose Row is Known here.
type Merge struct {
	Signatures []identity.Signature
	Name       string
	Known      int
}

// Person is identity.Person, whose Row is Known here.
type Person struct {
	*identity.Person
	Known int
}

// People is identity.People(Authors(histories), roster, merges...).
func People(histories []*History, roster []identity.RosterRow, merges ...Merge) (people []*Person) {
	var converted []identity.Merge
	for _, m := range merges {
		converted = append(converted, identity.Merge{Signatures: m.Signatures, Name: m.Name, Row: m.Known})
	}
	for _, person := range identity.People(Authors(histories), roster, converted...) {
		people = append(people, &Person{person, person.Row})
	}
	return people
}

//go:fix inline
func WithoutComments(file string, content []byte) []string {
	return filefilter.WithoutComments(file, content)
}
