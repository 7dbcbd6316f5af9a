package narrate

import (
	"strings"

	"example.com/recount/internal/report"
)

// These surround the cause in the omission on what the model failed to word.
const (
	beforeCause = " left as the facts give them: "
	afterCause  = ". A rerun asks only for what is missing"
)

// Unworded is the omission on texts that the model did not word.
func Unworded(what, cause string) report.Omission {
	return report.Omission{Subject: "model", Reason: what + beforeCause + cause + afterCause}
}

// Cause reports whether an omission is from Unworded, and returns its cause.
// That is empty if the texts only waited for others that failed.
func Cause(omission report.Omission) (cause string, ok bool) {
	_, cause, ok = strings.Cut(strings.TrimSuffix(omission.Reason, afterCause), beforeCause)
	if cause == errWaiting.Error() {
		cause = ""
	}
	return cause, ok
}
