// Package prose makes text fit for readers who do not read code. It puts
// identifiers and paths into words, and cleans a model's answers.
package prose

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/text/names"
)

// Identifiers yields the runs of letters, digits and underscores in code.
func Identifiers(code []byte) iter.Seq[[]byte] {
	return bytes.FieldsFuncSeq(code, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Words splits an identifier as names.Words does, but keeps OAuth whole, since
// a reader would not recognise "o auth".
func Words(identifier string) []string {
	return names.Words(strings.ReplaceAll(identifier, "OAuth", "Oauth"))
}

// Phrase turns reset_password or resetPassword into "reset password".
func Phrase(identifier string) string {
	return strings.Join(Words(identifier), " ")
}

// Topic says in words what a file is about: its name, or its folder's if the
// name is a generic one such as index.js.
func Topic(file string) string {
	base := path.Base(file)
	stem := strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".d")
	if stem == "" {
		stem = base
	}
	folder := path.Base(path.Dir(file))
	isGeneric := slices.Contains([]string{"__init__", "index", "mod", "main", "lib"}, stem)
	if isGeneric && !IsGenericFolder(folder) {
		return Phrase(folder)
	}
	return Phrase(stem)
}

// IsGenericFolder reports whether a folder's name says nothing about its content.
func IsGenericFolder(name string) bool {
	return slices.Contains([]string{".", "src", "lib", "app", "pkg", "internal", "source", "main"}, name)
}
