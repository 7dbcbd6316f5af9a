// Package text decodes files in any common encoding, and escapes and formats
// text for terminals, Markdown, spreadsheets and CI logs.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// detectionBytes bounds what chardet is shown, as it takes a second a megabyte.
const detectionBytes = 64 << 10

var utf8Mark = []byte("\ufeff")

// Decode returns a file that somebody saved as UTF-8 with no byte-order mark.
// Line ends stay as they are, and UTF-8 is returned without a copy.
func Decode(data []byte) []byte {
	// UTF-16 of plain ASCII is valid UTF-8 too, but for its zero bytes.
	if utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
		return bytes.TrimPrefix(data, utf8Mark)
	}
	detected, err := htmlindex.Get(chardet.Detect(data[:min(len(data), detectionBytes)]).Charset)
	if err != nil {
		return DecodeSource(data)
	}
	return convert(data, detected)
}

// DecodeSource is Decode for source code, of which a history has too many
// versions to detect each: what is not Unicode is read as Windows-1252.
func DecodeSource(data []byte) []byte {
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, utf8Mark)
	}
	return convert(data, charmap.Windows1252)
}

// DecodeUnicode is Decode for a diff, whose files may differ in encoding: only
// UTF-16 is converted, and other bytes are left alone.
func DecodeUnicode(data []byte) []byte {
	if bytes.Contains(data[:min(len(data), 128)], []byte{0}) {
		return Decode(data)
	}
	return bytes.TrimPrefix(data, utf8Mark)
}

// convert reads data by its byte-order mark or, if it has none, as unmarked.
func convert(data []byte, unmarked encoding.Encoding) []byte {
	// Decoders replace what they cannot read, so there is no error.
	converted, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	return converted
}

// Valid returns s as UTF-8. Its lines may come from different files, so each is
// decoded alone.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.Write(DecodeSource([]byte(line)))
	}
	return out.String()
}

// UnixLines makes every line end a plain newline.
func UnixLines(s string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s)
}
