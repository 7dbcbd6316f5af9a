package secret

import "strings"

// readMultilineString masks a string of several lines or a here-document that opens
// at token i, and reports whether one does.
func (s *scanner) readMultilineString(i int) bool {
	if s.token(i).kind == word && len(s.textOf(i)) == 1 && s.token(i+1).kind == tripleQuote {
		i++ // a prefix, as in r"""
	}
	opening := s.token(i)
	start := opening.end
	closer := ""
	switch {
	case opening.kind == tripleQuote:
		closer = s.textOf(i)
	case opening.kind == quoted && s.kind != prose && opening.end < len(s.text) && s.text[opening.end] == '\n':
		start = opening.start
		closer = s.text[opening.start-1 : opening.start]
	case s.isPunct(i, "<< <<< <<-"):
		label := s.spanUntil(opening.end, "")
		start = label.end
		closer = strings.Trim(s.slice(label), `-~"' `)
	}
	if closer == "" {
		return false
	}
	rest := s.text[start:min(len(s.text), start+maxBlockValueBytes)]
	body, _, closed := strings.Cut(rest, closer)
	if !closed && opening.kind == quoted {
		return false
	}
	s.mask(span{start, start + len(body)})
	return true
}

// readIndentedBlock masks what is indented below the key at i. A nested map is
// masked only in a collection; elsewhere each of its keys is rated on its own.
// isText is true for a YAML block of text.
func (s *scanner) readIndentedBlock(i int, name rating, isCollection, isText bool) {
	key := s.tokens[i]
	if key.start < s.blockEnd {
		return
	}
	indent := len(strings.TrimRight(s.lineBefore(key.start), `"'`))
	start := s.spanUntil(key.end, "").end
	for line := range strings.Lines(s.text[start:]) {
		value := span{start, start + len(strings.TrimRight(line, " \r\n"))}
		start += len(line)
		content := strings.TrimLeft(s.slice(value), " \t+-")
		isItem := strings.HasSuffix(strings.TrimSuffix(s.slice(value), content), "- ")
		if content == "" {
			continue
		}
		value.start = value.end - len(content)
		lineStart := start - len(line)
		if value.start-lineStart <= indent {
			return
		}
		childKey, childValue, isPair := strings.Cut(content+" ", ": ")
		isPair = isPair && !isText && isName(strings.Trim(childKey, `"'`))
		switch {
		case isText && name == strong:
			s.mask(value)
		case isPair && !isCollection:
			return
		case isPair && isMetadataKey(childKey) && !s.hasKubernetesSecret:
		case isPair:
			value.start = min(value.end, value.end+1-len(childValue))
			s.maskIfSecret(strong, value)
		case content[0] != '#' && (s.kind == settings || isItem || !strings.ContainsAny(content, "(=")):
			s.maskIfSecret(name, value)
		}
		if name == strong || isCollection {
			s.blockEnd = value.end
		}
		if name == weak && !isCollection && start > key.end+maxBlockValueBytes {
			return
		}
	}
}

// readSection masks the values below a heading such as [secrets].
func (s *scanner) readSection(i int) {
	if !s.isPunct(i-1, "[") || !s.token(i-1).startsLine || !s.isPunct(i+1, "]") {
		return
	}
	for next := i + 2; next < len(s.tokens) && (!s.isPunct(next, "[") || !s.token(next).startsLine); next++ {
		if s.token(next).startsLine && s.isPunct(next+1, "= :") {
			s.readValue(next, next+2, strong, true)
		}
	}
}

// readXMLElement masks the text of an XML element whose tag holds the name at i.
func (s *scanner) readXMLElement(i int) {
	before := s.lineBefore(s.tokens[i].start)
	opening := strings.LastIndexByte(before, '<')
	if opening < 0 || strings.Contains(before[opening:], ">") || strings.HasPrefix(before[opening:], "</") {
		return
	}
	tag, _, _ := strings.Cut(before[opening+1:], " ")
	if oneOf(tag, "label a button div span p h1 h2 h3 th td li option") {
		return // visible text in an HTML page
	}
	start := s.spanUntil(s.tokens[i].end, ">").end + 1
	if start >= len(s.text) || s.text[start-1] != '>' {
		return
	}
	body, _, closed := strings.Cut(s.text[start:min(len(s.text), start+maxBlockValueBytes)], "</")
	inside := strings.TrimSpace(body)
	switch {
	case !closed:
	case strings.HasPrefix(inside, "<![CDATA["), !strings.Contains(inside, "<"):
		s.maskIfSecret(strong, span{start, start + len(body)})
	case strings.HasPrefix(strings.ToLower(inside), "<value>"):
		s.maskIfSecret(strong, span{start + strings.IndexByte(body, '>') + 1, start + len(body)})
	}
}
