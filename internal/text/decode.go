// Package text decodes files as people save them, and escapes and words text
// for the places where it is shown.
package text

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Decode returns data as UTF-8 with no byte-order mark. It reads UTF-16 and
// UTF-32 too, and takes bytes that are not UTF-8 for Windows-1252. Line ends
// stay as they are. Clean input is returned without a copy.
func Decode(data []byte) []byte {
	return ValidUTF8(DecodeUnicode(data))
}

// DecodeUnicode is Decode for input that may mix encodings, such as a diff:
// bytes that are not UTF-8 are left alone.
func DecodeUnicode(data []byte) []byte {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return data[3:]
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")):
		return fromUTF32(data[4:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return fromUTF32(data[4:], binary.BigEndian)
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return fromUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return fromUTF16(data[2:], binary.BigEndian)
	}
	if order := unmarkedUTF16(data); order != nil {
		return fromUTF16(data, order)
	}
	return data
}

// ValidUTF8 reads each byte that is not part of a UTF-8 sequence as Windows-1252.
func ValidUTF8(data []byte) []byte {
	if utf8.Valid(data) {
		return data
	}
	out := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		out = utf8.AppendRune(out, r)
		data = data[size:]
	}
	return out
}

// Valid is ValidUTF8 for a string.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string(ValidUTF8([]byte(s)))
}

// unmarkedUTF16 recognises UTF-16 with no mark by its opening: mostly ASCII,
// each character beside a zero byte.
func unmarkedUTF16(data []byte) binary.ByteOrder {
	sample := data[:min(len(data), 128)]
	if len(sample) < 4 || len(data)%2 != 0 || bytes.IndexByte(sample, 0) < 0 {
		return nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		ascii, controls := 0, 0
		for i := 0; i+1 < len(sample); i += 2 {
			switch unit := order.Uint16(sample[i:]); {
			case unit >= ' ' && unit < 0x7f, unit == '\n', unit == '\r', unit == '\t':
				ascii++
			case unit < ' ' && unit != 0x1b:
				controls++
			}
		}
		if controls == 0 && ascii*4 >= len(sample) {
			return order
		}
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	out := make([]byte, 0, len(data)/2+16)
	for i := 0; i+1 < len(data); i += 2 {
		r := rune(order.Uint16(data[i:]))
		if utf16.IsSurrogate(r) && i+3 < len(data) {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[i+2:]))); pair != utf8.RuneError {
				r = pair
				i += 2
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return out
}

func fromUTF32(data []byte, order binary.ByteOrder) []byte {
	out := make([]byte, 0, len(data)/4+16)
	for i := 0; i+3 < len(data); i += 4 {
		out = utf8.AppendRune(out, rune(order.Uint32(data[i:])))
	}
	return out
}

// UnixLines makes every line end a plain newline.
func UnixLines(s string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s)
}
