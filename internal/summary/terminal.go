package summary

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Terminal renders the report for a terminal of the given width.
func Terminal(r *Report, width int, colour bool) string {
	if r.Empty() {
		return NoChanges + "\n"
	}
	const widest = 96
	p := &terminalPage{width: min(width, widest), colour: colour}
	r.layOut(p)
	return p.out.String() + "\n"
}

type terminalPage struct {
	out    strings.Builder
	width  int
	colour bool
	// fresh is true under a heading, where no blank line is wanted.
	fresh bool
}

func (p *terminalPage) styled(style lipgloss.Style, s string) string {
	if !p.colour || s == "" {
		return s
	}
	return style.Render(s)
}

// wrapped writes s under a first-line prefix, with later lines aligned to it.
func (p *terminalPage) wrapped(prefix, s string, style lipgloss.Style) {
	s = withNames(s, func(plain string) string { return p.styled(style, plain) },
		func(name string) string { return p.styled(style.Foreground(lipgloss.Cyan), name) })
	indent := lipgloss.Width(prefix)
	for line := range strings.SplitSeq(lipgloss.Wrap(s, p.width-indent-1, ""), "\n") {
		p.out.WriteString(prefix + line + "\n")
		if !strings.Contains(prefix, "│") {
			prefix = strings.Repeat(" ", indent)
		}
	}
}

func (p *terminalPage) block(s string, style lipgloss.Style) {
	if !p.fresh {
		p.out.WriteString("\n")
	}
	p.fresh = false
	p.wrapped("  ", s, style)
}

func (p *terminalPage) title(s string) {
	p.out.WriteString("\n")
	p.wrapped("", s, lipgloss.NewStyle().Bold(true))
}

func (p *terminalPage) heading(s string) {
	p.out.WriteString("\n" + p.styled(lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Blue), s) + "\n")
	p.fresh = true
}

func (p *terminalPage) paragraph(s string) { p.block(s, lipgloss.NewStyle()) }
func (p *terminalPage) note(s string)      { p.block(s, lipgloss.NewStyle().Faint(true)) }

func (p *terminalPage) flag(s string, raised bool) {
	style := lipgloss.NewStyle()
	if raised {
		style = style.Bold(true).Foreground(lipgloss.Yellow)
	} else if s == flagLowered {
		style = style.Foreground(lipgloss.Green)
	}
	p.block(s, style)
	p.fresh = true
}

func (p *terminalPage) list(items []string) {
	for _, item := range items {
		p.wrapped("  • ", item, lipgloss.NewStyle())
	}
	p.fresh = false
}

func (p *terminalPage) quote(lines []string) {
	for _, line := range lines {
		p.wrapped("  │ ", line, lipgloss.NewStyle())
	}
}

func (p *terminalPage) table(rows [][]string) {
	for i, row := range aligned(rows) {
		style := lipgloss.NewStyle().Faint(i == 0).Bold(strings.HasPrefix(row[0], "Total"))
		p.out.WriteString("  " + p.styled(style, strings.Join(row, "   ")) + "\n")
	}
	p.fresh = false
}
