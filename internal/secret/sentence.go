package secret

import "strings"

// readSentence masks a password that follows its name with no mark between,
// as in "requirepass x" and "set the password to x".
func (s *scanner) readSentence(i int) {
	if s.kindAt(i) == code || s.at(i).kind != word || s.at(i+1).kind == mark && !s.isMark(i+1, "| ( *") {
		return
	}
	const mostWords = 6
	start := s.tokens[i].end
	isIntroduced := false
	for count := range mostWords {
		start = min(start, len(s.text))
		gap := strings.IndexFunc(s.text[start:], func(r rune) bool { return r != ' ' && r != '\t' })
		if gap < 0 || s.text[start+gap] == '\n' || s.text[start+gap] == '\r' {
			return
		}
		value := s.bareWord(start + gap)
		start = max(s.until(value.start, " \t").end, value.start+1)
		isLast := s.in(s.until(start, "#")) == ""
		isDirective := count == 0 && isLast && s.isDirective(i)
		isStated := count == 1 && isLast && oneOf(s.textOf(i+1), "is to") && !s.isVerb(i) && !isDescription(s.in(value))
		if isDirective || isStated || count == 0 && oneOf(s.textOf(i-1), "ENV set setenv") && s.at(i-1).leads {
			s.maskIfSecret(strong, value)
		} else if (count == 0 || isIntroduced) && !strings.Contains(s.in(value), "=") {
			s.maskIfSecret(weak, value)
		}
		isIntroduced = !oneOf(s.in(value), "in into from on for of and by at")
	}
}

// isDirective reports whether the name at i could be a setting that takes its value after a space.
func (s *scanner) isDirective(i int) bool {
	if s.kindAt(i) != settings || s.at(i).inComment || strings.Contains(s.lineBefore(s.tokens[i].start), ": ") {
		return false
	}
	return s.at(i).leads || s.textOf(i) == strings.ToLower(s.textOf(i)) || strings.Contains(s.textOf(i), "_")
}

// isDescription tells "the password is required" from a password that is stated.
func isDescription(last string) bool {
	for _, ending := range []string{"ed", "ing", "id", "ble", "ect", "ent", "al", "ty", "ong", "ort"} {
		if strings.HasSuffix(last, ending) {
			return true
		}
	}
	return len(last) < 6 || strings.ContainsAny(last, "._(")
}
