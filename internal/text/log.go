package text

import (
	"io"
	"strings"
)

// ForLog returns s as a LogGuard would pass it on.
func ForLog(s string) string {
	if !strings.ContainsAny(s, ":#") {
		return s
	}
	var out strings.Builder
	guard := LogGuard{To: &out}
	_, _ = io.WriteString(&guard, s) // a Builder does not fail
	return out.String()
}

// LogGuard passes text on to a GitHub Actions log, with a space put into
// anything that the runner would take for a command: "::" at the start of a
// line, and "##[" anywhere. An invisible character would not do, since the
// runner's comparison may skip it.
type LogGuard struct {
	To io.Writer

	// midLine is true after a visible character, and hashes counts the "#"
	// that came last.
	midLine, afterOpeningColon bool
	hashes                     int
}

func (g *LogGuard) Write(p []byte) (int, error) {
	out := make([]byte, 0, len(p))
	for _, c := range p {
		if c == ':' && g.afterOpeningColon || c == '[' && g.hashes >= 2 {
			out = append(out, ' ')
		}
		out = append(out, c)
		switch {
		case c == '\n' || c == '\r':
			*g = LogGuard{To: g.To}
		case c >= 0x80: // may be part of a space, or invisible
		case c <= ' ':
			g.afterOpeningColon = false
			g.hashes = 0
		case c == '#':
			g.midLine = true
			g.afterOpeningColon = false
			g.hashes++
		default:
			g.afterOpeningColon = c == ':' && !g.midLine
			g.midLine = true
			g.hashes = 0
		}
	}
	if _, err := g.To.Write(out); err != nil {
		return 0, err
	}
	return len(p), nil
}
