package secret

import (
	"encoding/base64"
	"strings"
)

const (
	minRandomBytes    = 8
	maxExtensionBytes = 5
)

// findRandomTokens finds private keys and random-looking tokens, whatever is
// around them.
func findRandomTokens(text string, kind textKind) []span {
	spans := privateKeys(text)
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && (isAlphanumeric(text[end]) || isTokenSeparator(text[end])) {
			end++
		}
		if start > 0 && start < end && text[start-1] == '\\' {
			start++ // the letter of an escape
		}
		if end-start >= minRandomBytes {
			spans = append(spans, randomParts(text, span{start, end}, kind)...)
		}
		// The parts of a token may be joined by dots, and too short to look random.
		last := len(spans) - 1
		if last >= 0 && spans[last].end == start-1 && text[start-1] == '.' && end-start > maxExtensionBytes {
			spans[last].end = end
		}
		start = end + 1
	}
	return spans
}

// isTokenSeparator reports whether c is part of base64, or joins the groups of a token.
func isTokenSeparator(c byte) bool {
	return c == '+' || c == '/' || c == '_' || c == '-'
}

// randomParts returns a run whole if most of it is random, and else its random
// parts, so that a path or a URL keeps its words.
func randomParts(text string, run span, kind textKind) []span {
	for run.start < run.end && (text[run.start] == '+' || text[run.start] == '-') {
		run.start++ // a diff's mark
	}
	whole := text[run.start:run.end]
	if isBase64Text(whole) || len(whole) >= 24 && changesCaseOften(whole) {
		return []span{run}
	}
	var parts []span
	size := 0
	for start := run.start; start < run.end; {
		end := start
		for end < run.end && !isTokenSeparator(text[end]) {
			end++
		}
		if startsUUID(text[start:run.end]) {
			end = start + len(uuidLayout)
			parts = append(parts, span{start, end})
		} else if looksRandom(text[start:end]) && !isDigest(text, span{start, end}, kind) {
			parts = append(parts, span{start, end})
			size += end - start
		}
		start = end + 1
	}
	if 2*size > len(whole) {
		return []span{run}
	}
	return parts
}

// looksRandom reports whether a run of letters and digits looks generated: it has
// few pronounceable words, and often switches between letters and digits.
func looksRandom(s string) bool {
	if len(s) < minRandomBytes || namesVersionStep(s) {
		return false
	}
	if isHex(s) {
		// A shorter one is a colour or an abbreviated commit.
		return len(s) >= 16 && strings.Trim(s, digits) != "" && strings.ContainsAny(s, digits)
	}
	m := measure(s)
	switch {
	case m.upper+m.lower <= 3, m.lettersInWords*10 >= len(s)*7 && m.switches < 5:
		return false
	case m.switches >= 3 && (len(s) >= 10 || m.upper > 0 && m.lower > 0):
		return !strings.HasPrefix(s, "0x") || len(s) > 18
	case len(s) < 16:
		return false
	case m.upper > 0 && m.lower > 0:
		return changesCaseOften(s) || m.lettersInWords*10 < len(s)*3
	}
	// What is left is long and in one case.
	hasNoWords := m.lettersInWords == 0
	isLongUpperCase := m.lower == 0 && len(s) >= 20
	return m.switches > 0 && (hasNoWords || isLongUpperCase) || hasNoWords && m.consonants >= 6
}

// namesVersionStep reports whether s is a word and two short numbers, as in from43To44 and migrateV1ToV2.
func namesVersionStep(s string) bool {
	const maxDigits = 4
	cutNumber := func(s string) (string, bool) {
		rest := strings.TrimRight(s, digits)
		return strings.TrimSuffix(rest, "V"), len(rest) < len(s) && len(s)-len(rest) <= maxDigits
	}
	rest, hasLast := cutNumber(s)
	if !hasLast || !strings.HasSuffix(rest, "To") && !strings.HasSuffix(rest, "to") {
		return false
	}
	word, hasFirst := cutNumber(rest[:len(rest)-len("To")])
	return hasFirst && !strings.ContainsAny(word, digits) && measure(word).lettersInWords == len(word)
}

// changesCaseOften reports whether case and digits change far more often than between words.
func changesCaseOften(s string) bool {
	m := measure(s)
	size := m.upper + m.lower + m.digits
	return m.upper*5 > size && m.lower*5 > size && m.pieces*3 > size && m.lettersInWords*2 < size
}

// runStats describes a run of letters and digits.
type runStats struct {
	upper, lower, digits int
	// pieces counts the parts between changes of case, or to or from a digit.
	pieces int
	// switches counts the changes between letters and digits, apart from common numbers.
	switches int
	// lettersInWords counts the letters in pieces that can be pronounced.
	lettersInWords int
	// consonants is the length of the longest run of consonants.
	consonants int
}

func measure(s string) runStats {
	var m runStats
	start := 0 // of the current piece
	var vowels, run, longestRun int
	for i := range len(s) {
		c := s[i]
		switch {
		case isUpper(c):
			m.upper++
		case isLower(c):
			m.lower++
		case isDigit(c):
			m.digits++
		default:
			start = i + 1
			continue
		}
		run++
		if isDigit(c) || strings.IndexByte("aeiouy", c|0x20) >= 0 {
			vowels++
			run = 0
		}
		longestRun = max(longestRun, run)
		if i+1 < len(s) && isAlphanumeric(s[i+1]) && !startsWordOrNumber(s, i+1) {
			continue
		}
		piece := s[start : i+1]
		m.pieces++
		m.consonants = max(m.consonants, longestRun)
		if isDigit(c) && !isCommonNumber(piece) {
			m.switches += min(start, 1) + min(len(s)-1-i, 1)
		} else if !isDigit(c) && len(piece) >= 3 && vowels*5 >= len(piece) && longestRun <= 4 {
			m.lettersInWords += len(piece)
		}
		start = i + 1
		vowels, run, longestRun = 0, 0, 0
	}
	return m
}

// startsWordOrNumber reports whether a word or a number starts at s[i], within a run of both.
func startsWordOrNumber(s string, i int) bool {
	if isDigit(s[i]) != isDigit(s[i-1]) {
		return true
	}
	return isUpper(s[i]) && (isLower(s[i-1]) || i+1 < len(s) && isLower(s[i+1]))
}

// isBase64Text reports whether s is the base64 of plain text, without its padding.
func isBase64Text(s string) bool {
	if len(s) < minRandomBytes || len(s) > 256 || s[1:] == strings.ToLower(s[1:]) || s == strings.ToUpper(s) {
		return false
	}
	decoded, err := base64.RawStdEncoding.Strict().DecodeString(s)
	if err != nil || measure(s).lettersInWords*10 >= len(s)*9 {
		return false
	}
	plain := strings.TrimSuffix(string(decoded), "\n")
	return !strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > 'z' })
}

func isHex(s string) bool {
	for i := range len(s) {
		if lower := s[i] | 0x20; !isDigit(s[i]) && (lower < 'a' || lower > 'f') {
			return false
		}
	}
	return true
}

const uuidLayout = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"

func startsUUID(s string) bool {
	if len(s) < len(uuidLayout) {
		return false
	}
	for i := range len(uuidLayout) {
		if uuidLayout[i] == '-' && s[i] != '-' || uuidLayout[i] == 'x' && !isHex(s[i:i+1]) {
			return false
		}
	}
	return true
}

// isDigest reports whether hexadecimal is a commit or a checksum, by what comes before it.
func isDigest(text string, at span, kind textKind) bool {
	if !isHex(text[at.start:at.end]) {
		return false
	}
	before := text[max(at.start-24, 0):at.start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if strings.HasSuffix(before, "@") || mentionsDigest(before) {
		return true
	}
	inSentence := kind == mixed && !strings.ContainsAny(before, "=:\"'")
	return inSentence && at.end-at.start == 40
}

// privateKeys finds the lines of base64 in a PEM block. The last of them may
// be too short to look random.
func privateKeys(text string) []span {
	const mark = "PRIVATE KEY-----"
	if !strings.Contains(text, mark) {
		return nil
	}
	var spans []span
	start := 0
	inKey := false
	for line := range strings.Lines(text) {
		body := strings.Trim(strings.ReplaceAll(line, `\n`, "  "), "+-\"', \t\r\n")
		switch {
		case strings.Contains(line, mark):
			inKey = !strings.Contains(line, "-----END")
		case !inKey, body == "":
		case strings.ContainsAny(body, " ("):
			inKey = strings.Contains(body, ": ")
		default:
			from := start + max(strings.Index(line, body), 0)
			spans = append(spans, span{from, from + len(body)})
		}
		start += len(line)
	}
	return spans
}
