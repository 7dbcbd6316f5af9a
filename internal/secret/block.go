package secret

import "strings"

// readLongString masks a string of several lines or a here-document that opens
// at token i, and reports whether one does.
func (s *scanner) readLongString(i int) bool {
	if s.at(i).kind == word && len(s.textOf(i)) == 1 && s.at(i+1).kind == fence {
		i++ // a prefix, as in r"""
	}
	opening := s.at(i)
	start, closer := opening.end, ""
	switch {
	case opening.kind == fence:
		closer = s.textOf(i)
	case opening.kind == quoted && s.kind != prose && opening.end < len(s.text) && s.text[opening.end] == '\n':
		start, closer = opening.start, s.text[opening.start-1:opening.start]
	case s.isMark(i, "<< <<< <<-"):
		label := s.until(opening.end, "")
		start, closer = label.end, strings.Trim(s.in(label), `-~"' `)
	}
	if closer == "" {
		return false
	}
	rest := s.text[start:min(len(s.text), start+longestValue)]
	body, _, closed := strings.Cut(rest, closer)
	if !closed && opening.kind == quoted {
		return false
	}
	s.mask(span{start, start + len(body)})
	return true
}

// readBlock masks what is indented below the key at i. Of a map, that is only a
// collection's values: the keys of any other are judged by themselves.
func (s *scanner) readBlock(i int, name rating, isCollection, isText bool) {
	key := s.tokens[i]
	if key.start < s.blockEnd {
		return
	}
	indent := len(strings.TrimRight(s.lineBefore(key.start), `"'`))
	start := s.until(key.end, "").end
	for line := range strings.Lines(s.text[start:]) {
		value := span{start, start + len(strings.TrimRight(line, " \r\n"))}
		start += len(line)
		content := strings.TrimLeft(s.in(value), " \t+-")
		isItem := strings.HasSuffix(strings.TrimSuffix(s.in(value), content), "- ")
		if content == "" {
			continue
		}
		value.start = value.end - len(content)
		if value.start-(start-len(line)) <= indent {
			return
		}
		childKey, childValue, isPair := strings.Cut(content+" ", ": ")
		isPair = isPair && !isText && isName(strings.Trim(childKey, `"'`))
		switch {
		case isText && name == strong:
			s.mask(value)
		case isPair && !isCollection:
			return
		case isPair && isAboutValue(childKey) && !s.hasSecretObject:
		case isPair:
			value.start = min(value.end, value.end+1-len(childValue))
			s.maskIfSecret(strong, value)
		case content[0] != '#' && (s.kind == settings || isItem || !strings.ContainsAny(content, "(=")):
			s.maskIfSecret(name, value)
		}
		if name == strong || isCollection {
			s.blockEnd = value.end
		}
		if name == weak && !isCollection && start > key.end+longestValue {
			return
		}
	}
}

// readSection masks the values below a heading such as [secrets].
func (s *scanner) readSection(i int) {
	if !s.isMark(i-1, "[") || !s.at(i-1).leads || !s.isMark(i+1, "]") {
		return
	}
	for next := i + 2; next < len(s.tokens) && (!s.isMark(next, "[") || !s.at(next).leads); next++ {
		if s.at(next).leads && s.isMark(next+1, "= :") {
			s.readValue(next, next+2, strong, true)
		}
	}
}

// readNeighbours handles a name and a value under two keys, as in
// {name: DB_PASSWORD, value: x}, and a value below its name, as in
// variable "password" {default = "x"}.
func (s *scanner) readNeighbours(i int) {
	isLabelled := s.isMark(i-1, "= : => >") && isLabelName(s.textOf(i-2))
	// The value comes first in setValue("x", forKey: "password").
	if s.isMark(i-1, ":") && strings.HasPrefix(s.textOf(i-2), "for") && s.at(i-4).kind == quoted {
		s.maskIfSecret(strong, s.at(i-4).span)
	}
	opensMap := s.isMark(i+1, "{") || s.isMark(i+1, binders) && (s.isMark(i+2, "{") || s.endsLine(i+2) && s.at(i).leads)
	if !isLabelled && !opensMap {
		return
	}
	for next := i + 1; next < min(i+lookahead, len(s.tokens)); next++ {
		if s.readNeighbour(next) {
			return
		}
		if s.endsEntry(next) || isLabelled && s.isMark(next+1, "= :") && s.textOf(next) == s.textOf(i-2) {
			break
		}
	}
	if !isLabelled {
		return
	}
	for previous := i - 3; previous >= max(i-lookahead/4, 0); previous-- {
		if s.endsEntry(previous) || s.isMark(previous, "{") || s.readNeighbour(previous) {
			return
		}
	}
}

// endsEntry reports whether token i parts two entries of a list.
func (s *scanner) endsEntry(i int) bool {
	isItem := s.isMark(i, "-") && s.at(i).leads && (s.kind != mixed || s.at(i+1).start == s.at(i).end+1)
	return isItem || s.isMark(i, "}") || s.isMark(i, "/") && s.isMark(i+1, ">")
}

// readNeighbour masks the value of the key at i if that is one such as "value".
func (s *scanner) readNeighbour(i int) bool {
	isTag := s.isMark(i-1, "<") && s.isMark(i+1, ">")
	switch {
	case isTag && (isValueName(s.textOf(i)) || s.textOf(i) == "string"):
		s.readElement(i)
	case s.isMark(i+1, binders) && isValueName(s.textOf(i)):
		s.readValue(i, i+2, strong, false)
	default:
		return false
	}
	return true
}

// readElement masks the text of an XML element whose tag holds the name at i.
func (s *scanner) readElement(i int) {
	before := s.lineBefore(s.tokens[i].start)
	opening := strings.LastIndexByte(before, '<')
	if opening < 0 || strings.Contains(before[opening:], ">") || strings.HasPrefix(before[opening:], "</") {
		return
	}
	tag, _, _ := strings.Cut(before[opening+1:], " ")
	if oneOf(tag, "label a button div span p h1 h2 h3 th td li option") {
		return // a page's own words
	}
	start := s.until(s.tokens[i].end, ">").end + 1
	if start >= len(s.text) || s.text[start-1] != '>' {
		return
	}
	body, _, closed := strings.Cut(s.text[start:min(len(s.text), start+longestValue)], "</")
	inside := strings.TrimSpace(body)
	switch {
	case !closed:
	case strings.HasPrefix(inside, "<![CDATA["), !strings.Contains(inside, "<"):
		s.maskIfSecret(strong, span{start, start + len(body)})
	case strings.HasPrefix(strings.ToLower(inside), "<value>"):
		s.maskIfSecret(strong, span{start + strings.IndexByte(body, '>') + 1, start + len(body)})
	}
}
