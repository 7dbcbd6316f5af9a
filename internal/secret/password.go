package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// This file finds passwords that people made up, such as dragonfly99, by their
// shape alone. A token that mixes letters and digits is taken for one unless
// something shows that it is a name.

const (
	minPasswordBytes = 7
	maxPasswordBytes = 64
	nameSeparators   = "_-"
	// accountNames are the user names beside which a password usually stands.
	accountNames = "admin administrator root sa postgres username ssid"
)

// numberedWords are those that names put a number after, as in python3 and address2.
var numberedWords = sync.OnceValue(func() map[string]bool {
	return wordSet(`v h x rc alpha beta dev post rev version release build gen tier level stage step phase round
		sha md aes rsa ecdsa ed curve argon blake pbkdf pkcs crc oauth tls ssl http socks ipv ip utf latin iso rfc cp mb
		base int uint float double bool vec vector mat matrix point dim conv
		python py pypy cpython ruby php perl java jdk openjdk jre node net netstandard netcoreapp go gcc clang lua
		es ecmascript html xhtml css json xml log slf neo junit sqlite mysql postgres postgresql psycopg jinja urllib
		boto ec route web bootstrap vue angular qt gtk gpt llama resnet apache nginx bzip gzip mp
		win windows ubuntu debian alpine centos rhel fedora macos ios android linux amd arm armv aarch
		address line street phone email name field column col row cell table item option choice value val key
		arg param var attr prop tag label title heading header footer section chapter page part slide image img photo
		icon logo color colour button btn input output form text string str file dir folder path module package
		class method func function command cmd flag type group team person player user customer product category
		server host worker client service app db replica shard region zone east west north south central
		test case example sample demo foo bar baz child parent sub root task job issue bug feature fix
		sprint week day lab hw homework assignment exercise question answer lesson project milestone iteration`)
})

// hasPasswordShape reports whether a token mixes letters with digits or symbols
// as passwords do.
func hasPasswordShape(token string) bool {
	if len(token) < minPasswordBytes-1 || len(token) > maxPasswordBytes {
		return false
	}
	// A dot makes a file or a host, except after digits that stand for letters, as in Pa55w.rd.
	if head, tail, found := strings.Cut(token, "."); found && isUpper(token[0]) && isLower(head[len(head)-1]) {
		token = head + tail
		if !strings.ContainsAny(head, digits) || strings.ContainsFunc(head[1:], unicode.IsUpper) {
			return false
		}
	}
	if !strings.ContainsAny(token, digits+passwordSymbols) || strings.ContainsFunc(token, isForeignToPasswords) {
		return false
	}
	// Capitals alone make a constant or a code, and hexadecimal a commit or a colour.
	if !isAlphanumeric(token[0]) || !strings.ContainsFunc(token, unicode.IsLower) || isHex(token) {
		return false
	}
	if strings.HasPrefix(token, "0x") {
		return false
	}
	token = strings.TrimRight(token, passwordSymbols+"?")
	if strings.ContainsAny(token, passwordSymbols) {
		return hasSymbolAsPasswordsDo(token)
	}
	if strings.ContainsAny(token, nameSeparators) {
		return isJoinedPassword(token)
	}
	return hasUnexplainedNumber(token)
}

// isForeignToPasswords is true of the characters of paths, hosts, versions and code.
func isForeignToPasswords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(passwordSymbols+nameSeparators+"?", r)
}

// hasSymbolAsPasswordsDo tells admin@123 and P@ssword from node@18 and Outer$Inner.
func hasSymbolAsPasswordsDo(token string) bool {
	at := strings.IndexAny(token, passwordSymbols)
	before := token[:at]
	after := strings.TrimLeft(token[at:], passwordSymbols)
	if token[at] == '%' {
		return false // a format or an escape
	}
	if isDigit(after[0]) {
		return isYear(after) && token[at] != '#' || token[at] == '!' || token[at] == '@' && strings.HasPrefix(after, "123")
	}
	standsForLetter := strings.IndexByte("@$!", token[at]) >= 0 && isLower(after[0]) && len(before) <= 2
	return standsForLetter || hasUnexplainedNumber(before)
}

func isYear(s string) bool {
	return len(s) == 4 && strings.Trim(s, digits) == "" && oneOf(s[:2], "19 20")
}

// isJoinedPassword tells Summer_2024 and my_dragon99 from us-east-1 and address_line2.
func isJoinedPassword(token string) bool {
	pieces := strings.FieldsFunc(token, func(r rune) bool { return strings.ContainsRune(nameSeparators, r) })
	if len(pieces) > 3 {
		return false
	}
	if isUpper(token[0]) && len(strings.TrimRight(token, digits)) <= len(token)-2 {
		return hasUnexplainedNumber(token)
	}
	return slices.ContainsFunc(pieces, func(piece string) bool {
		endsInOneDigit := !strings.ContainsAny(piece[:len(piece)-1], digits)
		return !endsInOneDigit && !isHex(piece) && hasUnexplainedNumber(piece)
	})
}

// hasUnexplainedNumber reports whether a token of words holds a number where no
// name or quantity would.
func hasUnexplainedNumber(token string) bool {
	parts := nameParts(token)
	letters := 0
	for _, part := range parts {
		if !isDigit(part[0]) {
			letters += len(part)
		}
	}
	for i, part := range parts {
		if !isDigit(part[0]) {
			continue
		}
		isInside := i > 0 && i < len(parts)-1
		switch {
		case strings.HasPrefix(part, "123") && letters >= 3 && len(token) >= minPasswordBytes-1:
			return true
		case i == 0: // a quantity, as in 30days
		case letters < 4, len(token) < minPasswordBytes && !isInside:
		case isUpper(token[0]) && len(parts) == 2 && isYear(part) && !oneOf(parts[0], "es windows win ubuntu iso rfc"):
			return true
		case numberedWords()[parts[i-1]], len(part) > 1 && isCommonNumber(part):
		case isInside && (part == "2" || part == "18" || part == "10"): // word2vec, i18n and l10n
		case len(part) == 1 && isNumberedIdentifier(token, part):
		default:
			return true
		}
	}
	return false
}

// isNumberedIdentifier recognises parseDate2 and S3Client.
func isNumberedIdentifier(token, digit string) bool {
	before, after, _ := strings.Cut(token, digit)
	if after != "" {
		return isUpper(after[0]) && !strings.ContainsAny(after, digits)
	}
	return isLower(token[0]) && strings.ContainsFunc(before, unicode.IsUpper)
}

// introducesName reports whether what follows a key or a word is the name of something.
func introducesName(key string) bool {
	parts := nameParts(key[max(len(key)-maxNameBytes, 0):])
	return len(parts) > 0 && oneOf(parts[len(parts)-1], "name names id ids type class title label image host hostname "+
		"username owner owners author team column columns field fields table model version tag branch ref module "+
		"package import require from into region queue bucket database charset encoding algorithm")
}

// readPasswordShape masks the unquoted token that starts at i, if it has a password's shape.
func (s *scanner) readPasswordShape(i int) {
	start := s.tokens[i].start
	if s.kindAt(i) == code || !s.mayStartPassword(i) {
		return
	}
	value := s.spanUntil(start, "")
	value.end = min(value.end, start+maxPasswordBytes+1)
	if length := strings.IndexAny(s.slice(value), " \t\"'`,;)]<|"); length >= 0 {
		value.end = start + length
	}
	value.end = start + len(strings.TrimRight(s.slice(value), ".*"))
	if !hasPasswordShape(s.slice(value)) || s.isNamePosition(i) {
		return
	}
	// Mixed text may be code, where a bare word is a variable.
	isElementText := s.isPunct(i-1, ">") && strings.HasPrefix(s.text[value.end:], "</")
	isListedValue := s.isPunct(i-1, ":") && s.token(i-2).startsLine && s.endsLine(i+1)
	if s.kindAt(i) != mixed || isElementText || isListedValue || s.lineSpeaksOfLogin(start) {
		s.mask(value)
	}
}

// mayStartPassword is false inside a path, an address or a variable's name.
func (s *scanner) mayStartPassword(i int) bool {
	start := s.tokens[i].start
	if start == 0 || strings.IndexByte(" \t\n=:,[>|*", s.text[start-1]) >= 0 {
		return true
	}
	followsAccount := oneOf(s.textOf(i-2), accountNames+" user test guest demo") && !s.isPunct(i-3, "/")
	return s.text[start-1] == '/' && followsAccount
}

// isNamePosition reports whether token i is a key, a subscript, or the value of a key such as "name".
func (s *scanner) isNamePosition(i int) bool {
	if s.isPunct(i+1, assignmentOperators) {
		return true
	}
	if s.isPunct(i-1, "[") && s.isPunct(i+1, "]") && s.token(i-2).end == s.token(i-1).start {
		return s.token(i-2).kind == word
	}
	key := i - 1
	if s.isPunct(key, assignmentOperators) {
		key--
	}
	return introducesName(s.textOf(key))
}

func (s *scanner) lineSpeaksOfLogin(offset int) bool {
	before := s.lineBefore(offset)
	if isEmailLike(before) {
		return true
	}
	cues := accountNames + " login logon log sign signin user account auth authorization credentials creds " +
		"password pass pw wifi"
	parts := nameParts(before + s.slice(s.spanUntil(offset, "")))
	return slices.ContainsFunc(parts, func(part string) bool { return oneOf(part, cues) })
}
