package publish

import (
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// MinLimit is the least room that a comment can be written in.
const MinLimit = 2000

const cutNotice = "\n_Cut to fit the size of a comment. The job's output has the whole report._\n"

// gap is a zero-width space, which parts what would otherwise take effect.
const gap = "\u200b"

// inert finishes what text.Markdown begins, for a forge: outside code spans,
// nothing mentions a person or turns into a link. A bare link matters twice,
// since it can swallow the backtick that keeps the text after it code.
func inert(markdown string) string {
	var out strings.Builder
	for rest := markdown; rest != ""; {
		taken, parted := 1, false
		switch c := rest[0]; {
		case c == '\\' && len(rest) > 1 && strings.IndexByte("\\`", rest[1]) >= 0:
			taken = 2
		case c == '`':
			taken = codeSpanLength(rest)
		case c == '@', strings.HasPrefix(rest, "://"):
			parted = true
		case len(rest) > 4 && strings.EqualFold(rest[:4], "www."):
			taken, parted = 3, true
		}
		out.WriteString(rest[:taken])
		if rest = rest[taken:]; parted {
			out.WriteString(gap)
		}
	}
	return out.String()
}

// codeSpanLength measures the span that text.Code wrote at the start of s. Its
// fence is longer than any run of backticks inside.
func codeSpanLength(s string) int {
	fence := s[:len(s)-len(strings.TrimLeft(s, "`"))]
	if end := strings.Index(s[len(fence):], fence); end >= 0 && !strings.Contains(s[:len(fence)+end], "\n") {
		return end + 2*len(fence)
	}
	return len(fence)
}

// plain writes users' text into a comment, at most limit characters of it.
func plain(s string, limit int) string {
	return inert(text.Markdown(text.Shorten(text.OneLine(s), limit)))
}

func isCommitID(s string) bool { return len(s) >= 40 && strings.Trim(s, "0123456789abcdef") == "" }

// footer says which commit a comment is about, since it outlives that commit.
func footer(command, head string) string {
	about := ""
	if isCommitID(head) {
		about = " on " + git.Short(head)
	}
	return "\n<sub>recount " + command + about + ". Each run updates this comment.</sub>\n"
}

// wholeLines returns the lines of s that fit in limit bytes.
func wholeLines(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return s[:strings.LastIndexByte(s[:max(limit, 0)], '\n')+1]
}
