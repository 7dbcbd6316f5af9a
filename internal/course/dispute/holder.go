// Package dispute ties a student's objection to a team's report: whose link it came
// through, what it points at, what the report says of that, and how it could be corrected.
package dispute

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
)

// Holder is the person for whom a link was made. Reports rename, join and part people
// during a term, so it keeps several ways to find them. It is stored: add fields, never change one.
type Holder struct {
	Name string `json:"name"`
	// Listed says that the roster had them, with RosterID and Emails.
	Listed   bool     `json:"listed"`
	RosterID string   `json:"roster_id"`
	Emails   []string `json:"emails"`
	// Signature is their main identity in git. It is zero if they had none of their own.
	Signature contrib.Signature `json:"signature"`
}

// NewHolder leaves out what a merge gave the person, since a merge can be undone.
func NewHolder(person *contrib.Person) Holder {
	holder := Holder{
		Name: person.Name, Listed: isListed(person), RosterID: person.ID, Emails: slices.Clone(person.Emails),
	}
	for _, identity := range person.Identities {
		switch {
		case strings.Contains(identity.Reason, "merged by the instructor"):
			holder.Emails = slices.DeleteFunc(holder.Emails, equalFold(identity.Email))
		case holder.Signature == contrib.Signature{}:
			holder.Signature = contrib.Signature{Name: identity.Name, Email: identity.Email}
		}
	}
	return holder
}

// In returns the holder as a report has them, or nil. The roster's word comes before git's,
// so that a link stays with its student when a mended roster gives an identity to a teammate.
func (h Holder) In(team *contrib.Team) *contrib.Person {
	onRoster := func(p *contrib.Person) bool { return h.Listed && isListed(p) }
	hasID := func(p *contrib.Person) bool { return h.RosterID != "" && p.ID == h.RosterID }
	for _, fits := range []func(*contrib.Person) bool{
		func(p *contrib.Person) bool { return onRoster(p) && p.Name == h.Name },
		func(p *contrib.Person) bool { return onRoster(p) && hasID(p) && h.sharesEmail(p) },
		func(p *contrib.Person) bool { return h.signs(p) && !h.isAnother(p) },
		func(p *contrib.Person) bool { return h.sharesEmail(p) && !h.isAnother(p) && (h.Listed || isListed(p)) },
		// An id alone may be the number of a row, which another student has by now.
		func(p *contrib.Person) bool { return onRoster(p) && hasID(p) && h.sharesName(p) },
		// Somebody who is known only from merges or Co-authored-by lines has nothing but a name.
		func(p *contrib.Person) bool { return h.Signature == contrib.Signature{} && p.Name == h.Name },
	} {
		if person := only(team, fits); person != nil {
			return person
		}
	}
	return nil
}

// isAnother reports whether the roster has the person under another id and another name.
func (h Holder) isAnother(person *contrib.Person) bool {
	return h.RosterID != "" && person.ID != "" && person.ID != h.RosterID && !h.sharesName(person)
}

func (h Holder) signs(person *contrib.Person) bool {
	return slices.ContainsFunc(person.Identities, func(identity contrib.Identity) bool {
		return identity.Name == h.Signature.Name && identity.Email == h.Signature.Email
	})
}

func (h Holder) sharesEmail(person *contrib.Person) bool {
	return overlap(h.Emails, person.Emails)
}

func (h Holder) sharesName(person *contrib.Person) bool {
	return overlap(strings.Fields(h.Name), strings.Fields(person.Name))
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.ContainsFunc(b, equalFold(word)) })
}

func equalFold(a string) func(string) bool {
	return func(b string) bool { return strings.EqualFold(a, b) }
}

func isListed(person *contrib.Person) bool { return person.Listing != contrib.NotListed }

// only returns the one person who fits, or nil if none or several do.
func only(team *contrib.Team, fits func(*contrib.Person) bool) (found *contrib.Person) {
	for i := range team.People {
		if person := &team.People[i]; fits(person) {
			if found != nil {
				return nil
			}
			found = person
		}
	}
	return found
}

// Spelling returns what a stored correction should call somebody whom the report calls name:
// an address that only they have, which outlasts a change of name. Any other text is returned as it is.
func Spelling(team *contrib.Team, name string) string {
	person := only(team, func(p *contrib.Person) bool { return p.Name == name })
	if person == nil {
		return name
	}
	holder := NewHolder(person)
	for _, email := range slices.Concat([]string{holder.Signature.Email}, holder.Emails) {
		if only(team, Holder{Emails: []string{email}}.sharesEmail) == person {
			return email
		}
	}
	return name
}
