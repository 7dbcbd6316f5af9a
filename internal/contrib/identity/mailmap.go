package identity

import (
	"cmp"
	"strings"
)

// mailmap gives the canonical signature for an address, or for a name and an
// address. Its keys are in lower case.
type mailmap map[Signature]Signature

// add reads the entries of a .mailmap file.
func (m mailmap) add(content []byte) {
	for line := range strings.Lines(string(content)) {
		switch parts := parseMailmapLine(line); len(parts) {
		case 1:
			key := Signature{Email: strings.ToLower(parts[0].Email)}
			m[key] = Signature{parts[0].Name, m[key].Email}
		case 2:
			key := Signature{strings.ToLower(parts[1].Name), strings.ToLower(parts[1].Email)}
			m[key] = parts[0]
		}
	}
}

// parseMailmapLine returns up to two signatures: the canonical one, and the one that it replaces.
func parseMailmapLine(line string) []Signature {
	var parts []Signature
	for len(parts) < 2 && !strings.HasPrefix(strings.TrimSpace(line), "#") {
		name, rest, opened := strings.Cut(line, "<")
		email, rest, closed := strings.Cut(rest, ">")
		if !opened || !closed {
			break
		}
		parts = append(parts, NewSignature(name, email))
		line = rest
	}
	return parts
}

// apply returns the canonical form of a signature, and whether an entry matched it.
func (m mailmap) apply(who Signature) (canonical Signature, mapped bool) {
	email := strings.ToLower(who.Email)
	canonical, mapped = m[Signature{strings.ToLower(who.Name), email}]
	if !mapped {
		canonical, mapped = m[Signature{Email: email}]
	}
	return Signature{cmp.Or(canonical.Name, who.Name), cmp.Or(canonical.Email, who.Email)}, mapped
}
