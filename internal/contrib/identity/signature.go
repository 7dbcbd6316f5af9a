// Package identity works out which of the names and addresses in commits belong
// to one person. It reads Co-authored-by lines and .mailmap files, recognises
// bots and AI agents, and matches authors with the rows of a roster.
package identity

import (
	"strings"

	"example.com/recount/internal/text"
)

// Signature is a name and address as a commit spells them.
type Signature struct {
	Name, Email string
}

// NewSignature makes a signature that fits on one line of a report.
func NewSignature(name, email string) Signature {
	const maxName, maxEmail = 200, 254
	return Signature{
		Name:  text.Shorten(text.OneLine(name), maxName),
		Email: text.Shorten(text.OneLine(email), maxEmail),
	}
}

// SameAuthor compares two signatures on their own, without a mailmap or a roster.
func SameAuthor(a, b Signature) bool {
	sameEmail := strings.EqualFold(a.Email, b.Email) && !isPlaceholderEmail(a.Email)
	return sameEmail || strings.EqualFold(a.Name, b.Name)
}
