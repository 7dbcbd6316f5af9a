// Package report holds what the JSON reports of all commands share.
package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

// Schema is the version of every report's format.
const Schema = 1

// Header opens every report, which embeds it.
type Header struct {
	Schema  int    `json:"schema"`
	Command string `json:"command"`
	// Complete is false when something failed, which is exit 3. Omissions by
	// design, such as a lock file that goes by name, leave it true.
	Complete  bool       `json:"complete"`
	Omissions []Omission `json:"omissions"`
}

// Omission is something that was skipped, cut or not evaluated.
type Omission struct {
	Subject string `json:"subject"`
	Reason  string `json:"reason"`
}

// NewHeader starts a complete report.
func NewHeader(command string) Header {
	return Header{Schema: Schema, Command: command, Complete: true}
}

// Omit records omissions, keeping the list sorted and free of repeats.
func (h *Header) Omit(omissions ...Omission) {
	compare := func(a, b Omission) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Reason, b.Reason))
	}
	// Callers add thousands one by one, and sorting for each would be quadratic.
	if len(omissions) == 1 {
		if at, isKnown := slices.BinarySearchFunc(h.Omissions, omissions[0], compare); !isKnown {
			h.Omissions = slices.Insert(h.Omissions, at, omissions[0])
		}
		return
	}
	h.Omissions = append(h.Omissions, omissions...)
	slices.SortFunc(h.Omissions, compare)
	h.Omissions = slices.Compact(h.Omissions)
}

// Fail records an omission that makes the report incomplete.
func (h *Header) Fail(subject, reason string) {
	h.Complete = false
	h.Omit(Omission{Subject: subject, Reason: reason})
}

// JSON writes value indented, with sorted map keys and with [] for a nil list.
func JSON[T any](w io.Writer, value T) error {
	out := &escapingWriter{to: w}
	err := json.MarshalWrite(out, value,
		json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, err = out.Write([]byte("\n"))
	return err
}

// escapingWriter passes whole lines through escapeControls, so that a large report is never held twice.
type escapingWriter struct {
	to      io.Writer
	pending []byte
}

func (w *escapingWriter) Write(data []byte) (int, error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	w.pending = append(w.pending, data[:end]...)
	if end > 0 {
		if _, err := w.to.Write(escapeControls(w.pending)); err != nil {
			return 0, err
		}
		w.pending = w.pending[:0]
	}
	w.pending = append(w.pending, data[end:]...)
	return len(data), nil
}

// escapeControls escapes the characters that JSON allows in a string, but that a
// terminal or a CI log would interpret.
func escapeControls(data []byte) []byte {
	if bytes.Contains(data, []byte("##[")) {
		data = bytes.ReplaceAll(data, []byte("##["), []byte(`##\u005b`))
	}
	// Only these bytes can start a control character that JSON leaves raw.
	if bytes.IndexByte(data, 0x7f) < 0 && bytes.IndexByte(data, 0xc2) < 0 && bytes.IndexByte(data, 0xe2) < 0 {
		return data
	}
	var out []byte
	done := 0
	for i, b := range data {
		if b != 0x7f && b != 0xc2 && b != 0xe2 {
			continue
		}
		if r, size := utf8.DecodeRune(data[i:]); text.IsControl(r) {
			out = fmt.Appendf(append(out, data[done:i]...), `\u%04x`, r)
			done = i + size
		}
	}
	if out == nil {
		return data
	}
	return append(out, data[done:]...)
}
