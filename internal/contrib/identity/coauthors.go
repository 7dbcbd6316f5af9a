package identity

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// CoAuthors returns the people on a message's Co-authored-by lines. The lines may
// stand anywhere, because a squash leaves them in the middle.
func CoAuthors(message string) []Signature {
	const maxCoAuthors, maxLineBytes = 100, 16 << 10
	var coAuthors []Signature
	for line := range strings.Lines(message) {
		key, value, _ := strings.Cut(strings.TrimLeft(line, " \t*-"), ":")
		if len(key) > 16 || len(key) < 12 || compact(key) != "coauthoredby" {
			continue
		}
		for _, who := range parseTrailer(value[:min(len(value), maxLineBytes)]) {
			if who != (Signature{}) && len(coAuthors) < maxCoAuthors && !slices.Contains(coAuthors, who) {
				coAuthors = append(coAuthors, who)
			}
		}
	}
	return coAuthors
}

var (
	addressPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<[^<>]*>?|[^\s,;<>()"&/]+@[^\s,;<>()"&/\\]+`)
	})
	nameSeparator = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(\\n)*co-?authored[- ]?by:|[;&/]|(^|\s)(and\s|\+\s|@)|^[\s,]*[ey]\s`)
	})
)

// parseTrailer reads the value of one trailer, where people often list a whole pair or group.
func parseTrailer(value string) []Signature {
	if who, ok := parseSingle(value); ok {
		return []Signature{who}
	}
	var people []Signature
	var names, emails []string
	at := 0
	for _, match := range addressPattern().FindAllStringIndex(value, -1) {
		if next := splitNames(value[at:match[0]], true); len(next) > 0 {
			people = appendPairs(people, names, emails)
			names = next
			emails = nil
		}
		address := strings.Trim(value[match[0]:match[1]], "<>")
		if strings.Count(address, "@") > 1 {
			emails = append(emails, addressPattern().FindAllString(address, -1)...)
		} else {
			emails = append(emails, address)
		}
		at = match[1]
	}
	people = appendPairs(people, names, emails)

	// After an address, anything but a further entry of the list is a remark.
	rest := value[at:]
	separator := nameSeparator().FindStringIndex(rest)
	if at == 0 || strings.HasPrefix(rest, ",") || separator != nil && separator[0] == 0 {
		people = appendPairs(people, splitNames(rest, false), nil)
	}
	return people
}

// parseSingle takes one word before one address as written, whatever signs the word holds.
func parseSingle(value string) (Signature, bool) {
	name, rest, _ := strings.Cut(value, "<")
	oneAddress := strings.Count(rest, "@") <= 1 && strings.HasSuffix(strings.TrimSpace(rest), ">")
	if !oneAddress || len(strings.Fields(name)) != 1 {
		return Signature{}, false
	}
	email, _, _ := strings.Cut(rest, ">")
	return NewSignature(strings.Trim(name, " \t\"@"), email), true
}

// appendPairs pairs names with the addresses that follow them. In "Ana and Bo <bo@x>"
// the address is Bo's; in "Ana and Bo <ana@x> <bo@x>" each has one.
func appendPairs(people []Signature, names, emails []string) []Signature {
	for len(names) > len(emails) {
		people = append(people, NewSignature(names[0], ""))
		names = names[1:]
	}
	for i, email := range emails {
		name := ""
		if i < len(names) {
			name = names[i]
		}
		people = append(people, NewSignature(name, email))
	}
	return people
}

// splitNames splits a list of names. beforeAddress says that an address follows the last.
func splitNames(list string, beforeAddress bool) []string {
	var names []string
	for _, part := range nameSeparator().Split(list, -1) {
		pieces := []string{trimName(part)}
		for _, separator := range []string{",", " e ", " y "} {
			var finer []string
			for _, piece := range pieces {
				finer = append(finer, splitUnlessOneName(piece, separator, beforeAddress)...)
			}
			pieces = finer
		}
		for _, piece := range pieces {
			if name := trimName(piece); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// splitUnlessOneName splits at a separator that may also be part of a name: "Lima, Ana"
// and "Ana Costa e Silva" are one person, and "Ana Lima, Bo Chen" are two.
func splitUnlessOneName(text, separator string, beforeAddress bool) []string {
	parts := strings.Split(text, separator)
	hasSingleWord := slices.ContainsFunc(parts, func(name string) bool { return len(strings.Fields(name)) < 2 })
	if hasSingleWord && (separator != "," || beforeAddress && len(parts) == 2) {
		return []string{text}
	}
	return parts
}

func trimName(name string) string {
	return strings.TrimRight(strings.TrimLeft(name, " \t\r\n\"@),"), " \t\r\n\"(,")
}
