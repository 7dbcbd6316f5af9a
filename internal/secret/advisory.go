package secret

import (
	"strings"

	"example.com/recount/internal/text"
)

const advisoryIDBytes = len("GHSA-xxxx-xxxx-xxxx")

var advisoryID = text.LazyRegexp(`GHSA(?:-[0-9a-z]{4}){3}`)

// inAdvisoryID reports whether a span lies within the id of one of GitHub's
// security advisories, which is public but looks as random as a key.
func inAdvisoryID(s string, found span) bool {
	if found.end-found.start > advisoryIDBytes {
		return false
	}
	const sphinxRole = "ghsa:`"
	if strings.HasSuffix(s[:found.start], sphinxRole) {
		id := "GHSA-" + s[found.start:found.end]
		return advisoryID().FindString(id) == id
	}
	// Only an id that covers the whole span fits in this window.
	window := s[max(found.end-advisoryIDBytes, 0):min(found.start+advisoryIDBytes, len(s))]
	return strings.Contains(window, "GHSA-") && advisoryID().MatchString(window)
}
