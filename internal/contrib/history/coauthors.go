package history

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// coAuthorsOf returns the people on a message's Co-authored-by lines.
func coAuthorsOf(message string) (coAuthors []Signature) {
	const most, longestLine = 100, 16 << 10
	for line := range strings.Lines(message) {
		key, value, _ := strings.Cut(strings.TrimLeft(line, " \t*-"), ":")
		if len(key) > 16 || len(key) < 12 || strings.Join(Words(key), "") != "coauthoredby" {
			continue
		}
		for _, who := range peopleOn(value[:min(len(value), longestLine)]) {
			if who != (Signature{}) && len(coAuthors) < most && !slices.Contains(coAuthors, who) {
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

// peopleOn reads the value of one trailer, where people often list a whole pair or mob.
func peopleOn(value string) (people []Signature) {
	// A lone name before a lone address is taken as written, whatever is in it.
	if name, rest, found := strings.Cut(value, "<"); found && strings.Count(rest, "@") <= 1 && len(strings.Fields(name)) == 1 && strings.HasSuffix(strings.TrimSpace(rest), ">") {
		email, _, _ := strings.Cut(rest, ">")
		return []Signature{newSignature(strings.Trim(name, " \t\"@"), email)}
	}
	// waiting holds the names that have no address yet.
	var waiting, emails []string
	pair := func() {
		// In "Ana and Bo <bo@x>" the address is Bo's; in "Ana and Bo <ana@x> <bo@x>" each has one.
		for len(waiting) > len(emails) {
			people, waiting = append(people, newSignature(waiting[0], "")), waiting[1:]
		}
		waiting = append(waiting, make([]string, len(emails)-len(waiting))...)
		for i, email := range emails {
			people = append(people, newSignature(waiting[i], email))
		}
		waiting, emails = nil, nil
	}
	at := 0
	for _, place := range addressPattern().FindAllStringIndex(value, -1) {
		if names := namesIn(value[at:place[0]], true); len(names) > 0 {
			pair()
			waiting = names
		}
		address := strings.Trim(value[place[0]:place[1]], "<>")
		if strings.Count(address, "@") > 1 {
			emails = append(emails, addressPattern().FindAllString(address, -1)...)
		} else {
			emails = append(emails, address)
		}
		at = place[1]
	}
	pair()
	// After an address, anything but a further entry of the list is a remark.
	rest := value[at:]
	if separator := nameSeparator().FindStringIndex(rest); at == 0 || strings.HasPrefix(rest, ",") || separator != nil && separator[0] == 0 {
		waiting = namesIn(rest, false)
		pair()
	}
	return people
}

// namesIn splits a list of names. addressed says that an address follows the last.
func namesIn(list string, addressed bool) (names []string) {
	trim := func(name string) string {
		return strings.TrimRight(strings.TrimLeft(name, " \t\r\n\"@),"), " \t\r\n\"(,")
	}
	for _, part := range nameSeparator().Split(list, -1) {
		// "Lima, Ana" and "Ana Costa e Silva" are one person; "Ana Lima, Bo Chen" are two.
		pieces := []string{trim(part)}
		for _, separator := range []string{",", " e ", " y "} {
			var finer []string
			for _, piece := range pieces {
				split := strings.Split(piece, separator)
				short := slices.ContainsFunc(split, func(name string) bool { return len(strings.Fields(name)) < 2 })
				if short && (separator != "," || addressed && len(split) == 2) {
					split = []string{piece}
				}
				finer = append(finer, split...)
			}
			pieces = finer
		}
		for _, name := range pieces {
			if name = trim(name); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}
