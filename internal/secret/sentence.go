package secret

import "strings"

// readSentence masks a password that follows its name with no operator between,
// as in "requirepass x" and "set the password to x".
func (s *scanner) readSentence(i int) {
	if s.kindAt(i) == code || s.token(i).kind != word || s.token(i+1).kind == punctuation && !s.isPunct(i+1, "| ( *") {
		return
	}
	const maxWords = 6
	start := s.tokens[i].end
	isIntroduced := false
	for count := range maxWords {
		start = min(start, len(s.text))
		gap := strings.IndexFunc(s.text[start:], func(r rune) bool { return r != ' ' && r != '\t' })
		if gap < 0 || s.text[start+gap] == '\n' || s.text[start+gap] == '\r' {
			return
		}
		value := s.unquotedWord(start + gap)
		start = max(s.spanUntil(value.start, " \t").end, value.start+1)
		isLast := s.slice(s.spanUntil(start, "#")) == ""
		isDirective := count == 0 && isLast && s.isDirective(i)
		isStated := count == 1 && isLast && oneOf(s.textOf(i+1), "is to") &&
			!s.isPassAsVerb(i) && !isDescription(s.slice(value))
		isSetCommand := count == 0 && oneOf(s.textOf(i-1), "ENV set setenv") && s.token(i-1).startsLine
		if isDirective || isStated || isSetCommand {
			s.maskIfSecret(strong, value)
		} else if (count == 0 || isIntroduced) && !strings.Contains(s.slice(value), "=") {
			s.maskIfSecret(weak, value)
		}
		isIntroduced = !oneOf(s.slice(value), "in into from on for of and by at")
	}
}

// isDirective reports whether the name at i could be a setting that takes its value after a space.
func (s *scanner) isDirective(i int) bool {
	if s.kindAt(i) != settings || s.token(i).inComment || strings.Contains(s.lineBefore(s.tokens[i].start), ": ") {
		return false
	}
	return s.token(i).startsLine || s.textOf(i) == strings.ToLower(s.textOf(i)) || strings.Contains(s.textOf(i), "_")
}

// isDescription tells "the password is required" from a password that is stated.
func isDescription(last string) bool {
	for _, ending := range []string{"ed", "ing", "id", "ble", "rect", "ent", "al", "ty", "ong", "ort"} {
		if strings.HasSuffix(last, ending) {
			return true
		}
	}
	return len(last) < 6 || strings.ContainsAny(last, "._(")
}

// isTopicWord reports whether a word after "password:" in a sentence says what
// about passwords is meant, as in "Add password: validation".
func isTopicWord(word string) bool {
	word = strings.TrimSuffix(word, ".")
	return vocabulary().metadata[word] || vocabulary().metadata[strings.TrimSuffix(word, "s")] ||
		strings.HasSuffix(word, "ation") || oneOf(word, "hashing handling refresh checks support tests docs cleanup")
}
