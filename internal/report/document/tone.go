package document

import "charm.land/lipgloss/v2"

// Tone is a colour and a weight, such as Red|Bold. The zero Tone is normal text.
type Tone int

// The parts of a tone. Use at most one colour.
const (
	Bold Tone = 1 << iota
	Faint
	Red
	Yellow
	Green
	Blue
	Cyan
)

// paint returns s with the escape sequences for the tone, if colour is on.
func (t Tone) paint(s string, colour bool) string {
	if !colour || t == 0 || s == "" {
		return s
	}
	style := lipgloss.NewStyle().Bold(t&Bold != 0).Faint(t&Faint != 0)
	switch {
	case t&Cyan != 0:
		style = style.Foreground(lipgloss.Cyan)
	case t&Red != 0:
		style = style.Foreground(lipgloss.Red)
	case t&Yellow != 0:
		style = style.Foreground(lipgloss.Yellow)
	case t&Green != 0:
		style = style.Foreground(lipgloss.Green)
	case t&Blue != 0:
		style = style.Foreground(lipgloss.Blue)
	}
	return style.Render(s)
}
