package declared

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

var (
	rolePattern          = text.LazyRegexp("(?::([a-z:]+):|\\{([a-z:]+)\\})`[~.!]*([^`<]*?) ?(?:<[^`]*>)?`")
	rstLinkPattern       = text.LazyRegexp("`([^`<]+?)\\s*<[^`>]+>`__?")
	referenceLinkPattern = text.LazyRegexp(`\[([^\]]+)\]\[[^\]]*\]`)
	// Other tags stay, since List<T> is not HTML.
	tagPattern       = text.LazyRegexp(`(?is)</?(?:a|b|br|code|em|i|img|kbd|p|strong|sub|sup)(?:\s[^>]*)?/?>|<!--.*?-->`)
	emphasisPattern  = text.LazyRegexp(`\*\*([^\s*](?:[^*]*[^\s*])?)\*\*|(^|\s)_([^\s_][^_]*[^\s_])_(\s|$|[.,:])`)
	signaturePattern = text.LazyRegexp(`^\*[^*]+\*(?:(?:,| and|, and| &) \*[^*]+\*)*$`)
)

// plain returns marked-up text as masked words on one line. Only backticks are kept.
func plain(markup string) string {
	markup = clip(secret.Mask(markup))
	if strings.Contains(markup, "`") {
		markup = rolePattern().ReplaceAllStringFunc(markup, withoutRole)
		markup = rstLinkPattern().ReplaceAllString(markup, "$1")
	}
	content := []byte(text.OneLine(markup))
	inlines := parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
		),
	)
	var out strings.Builder
	writeInlines(&out, inlines.Parse(source.NewReader(content)), content)
	// Markup between a name and its value may have hidden a secret from the first pass.
	return text.OneLine(secret.Mask(withoutDecoration(out.String())))
}

// withoutRole rewrites a Sphinx role such as :class:`Flask` or :pr:`12`.
func withoutRole(role string) string {
	match := rolePattern().FindStringSubmatch(role)
	switch name := match[1] + match[2]; name {
	case "issue", "pr", "pull", "gh", "ticket":
		return "(#" + strings.TrimPrefix(match[3], "#") + ")"
	case "ghsa", "cve":
		return strings.ToUpper(name) + "-" + strings.TrimPrefix(match[3], strings.ToUpper(name)+"-")
	case "user", "ref", "doc":
		return match[3]
	}
	return "`" + match[3] + "`"
}

func writeInlines(out *strings.Builder, parent ast.Node, content []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			out.Write(node.Value(content))
		case *ast.CodeSpan:
			out.WriteByte('`')
			writeInlines(out, node, content)
			out.WriteByte('`')
		case *ast.Image:
		default:
			writeInlines(out, node, content)
		}
	}
}

// withoutDecoration drops emphasis, tags and escapes, except in code spans.
func withoutDecoration(s string) string {
	if signaturePattern().MatchString(s) && strings.Count(s, "*") == 2 {
		s = strings.Trim(s, "*")
	}
	if strings.ContainsAny(s, "*_") {
		s = emphasisPattern().ReplaceAllStringFunc(s, func(match string) string {
			if strings.Count(match, "`")%2 == 1 {
				return match
			}
			return emphasisPattern().ReplaceAllString(match, "$1$2$3$4")
		})
	}
	parts := strings.Split(s, "`")
	for i := 0; i < len(parts); i += 2 {
		if strings.ContainsAny(parts[i], `<[\&`) {
			part := tagPattern().ReplaceAllString(parts[i], " ")
			part = referenceLinkPattern().ReplaceAllString(part, "$1")
			parts[i] = html.UnescapeString(string(util.UnescapePunctuations([]byte(part))))
		}
	}
	return strings.Join(parts, "`")
}

// plainParts returns the words of each paragraph that has any, other than an author's name.
func plainParts(paragraphs []string) []string {
	var parts []string
	for i, paragraph := range paragraphs {
		isSignature := i > 0 && signaturePattern().MatchString(paragraph)
		if words := plain(paragraph); words != "" && !isSignature {
			parts = append(parts, words)
		}
	}
	return parts
}

// joinSentences puts a full stop between parts that have none.
func joinSentences(parts ...string) string {
	var out strings.Builder
	for i, part := range parts {
		out.WriteString(part)
		if i == len(parts)-1 || part == "" {
			continue
		}
		if !strings.ContainsAny(part[len(part)-1:], ".!?:;,") {
			out.WriteByte('.')
		}
		out.WriteByte(' ')
	}
	return out.String()
}
