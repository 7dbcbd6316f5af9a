package student

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

const (
	// minIDLength is the shortest id that is looked for. A shorter one, such as
	// a row's number, would be found by chance.
	minIDLength = 4
	hiddenID    = "…"
)

// longNumber may be the id of somebody whom the team's report does not list.
var longNumber = text.LazyRegexp(`\d(?:[-._]?\d){4,}`)

// idHider takes students' ids out of texts. The zero value hides nothing.
type idHider struct {
	// known matches the id of anybody in the report. It is nil if nobody has one.
	known        *regexp.Regexp
	hidesNumbers bool
}

func newIDHider(people []contrib.Person) idHider {
	var ids []string
	for i := range people {
		if len(people[i].ID) >= minIDLength {
			ids = append(ids, regexp.QuoteMeta(strings.ToValidUTF8(people[i].ID, "?")))
		}
	}
	hider := idHider{hidesNumbers: true}
	if len(ids) > 0 {
		slices.SortFunc(ids, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		hider.known = regexp.MustCompile("(?i)" + strings.Join(ids, "|"))
	}
	return hider
}

// inText hides the ids that the report has.
func (h idHider) inText(text string) string {
	if h.known == nil {
		return text
	}
	return h.known.ReplaceAllLiteralString(text, hiddenID)
}

// inAccount is inText for a name or an address from git. Campus accounts are
// often made from an id, so any long number goes too.
func (h idHider) inAccount(text string) string {
	if !h.hidesNumbers {
		return text
	}
	return longNumber().ReplaceAllLiteralString(h.inText(text), hiddenID)
}
