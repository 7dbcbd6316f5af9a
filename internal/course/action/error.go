package action

import (
	"fmt"
	"net/http"
	"strings"
	"unicode"
)

// Error says why a request was refused, in words that are safe to show to whoever made it.
type Error struct {
	// Status is the HTTP status that fits it.
	Status  int
	Message string
	// Capitalize is false if the message may start with a path or a name, whose case matters.
	Capitalize bool
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error.
func Errorf(status int, format string, args ...any) error {
	return &Error{status, fmt.Sprintf(format, args...), !strings.HasPrefix(format, "%")}
}

// BadRequest returns an *Error for bad input.
func BadRequest(format string, args ...any) error {
	return Errorf(http.StatusBadRequest, format, args...)
}

// Sentence adds a full stop and a capital letter. A leading path, name or field keeps its case.
func (e *Error) Sentence() string {
	letters := []rune(strings.TrimSuffix(e.Message, ".") + ".")
	first, _, _ := strings.Cut(e.Message, " ")
	if e.Capitalize && !strings.Contains(first, "_") {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
