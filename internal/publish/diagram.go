package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/summary"
	"example.com/recount/internal/text"
)

// A diagram larger than this cannot be read in a comment.
const (
	maxBoxes      = 10
	maxArrows     = 14
	maxLabelRunes = 40
)

// diagram draws the modules touched and the imports between modules that came
// or went. It is empty when all it would show is one box.
func diagram(facts summary.Architecture) string {
	if len(facts.Imports) == 0 && len(facts.Modules) < 2 {
		return ""
	}
	var boxes, arrows []string
	box := func(name string) int {
		if !slices.Contains(boxes, name) && len(boxes) < maxBoxes {
			boxes = append(boxes, name)
		}
		return slices.Index(boxes, name)
	}
	for _, link := range facts.Imports {
		before := len(boxes)
		from, to := box(link.From), box(link.To)
		switch {
		case from < 0 || to < 0 || len(arrows) == maxArrows:
			boxes = boxes[:before]
		case link.Change == bundle.Removed:
			arrows = append(arrows, fmt.Sprintf("  m%d -. no longer imports .-> m%d\n", from, to))
		default:
			arrows = append(arrows, fmt.Sprintf("  m%d == now imports ==> m%d\n", from, to))
		}
	}
	largestFirst := slices.SortedStableFunc(slices.Values(facts.Modules), func(a, b summary.Module) int {
		return cmp.Compare(b.LinesAdded+b.LinesRemoved, a.LinesAdded+a.LinesRemoved)
	})
	touched, undrawn := map[string]summary.Module{}, 0
	for _, module := range largestFirst {
		if touched[module.Name] = module; box(module.Name) < 0 {
			undrawn++
		}
	}

	var out strings.Builder
	// Boxes with no arrows line up across the flow, so this makes them a row.
	direction := "LR"
	if len(arrows) == 0 {
		direction = "TB"
	}
	out.WriteString("```mermaid\nflowchart " + direction + "\n")
	for i, name := range boxes {
		if module, ok := touched[name]; ok {
			fmt.Fprintf(&out, "  m%d[\"%s<br>%s\"]\n", i, label(name), extent(module))
		} else {
			fmt.Fprintf(&out, "  m%d([\"%s\"])\n", i, label(name))
		}
	}
	out.WriteString(strings.Join(arrows, "") + "```\n")
	var missing []string
	if undrawn > 0 {
		missing = append(missing, text.Count(undrawn, "more module"))
	}
	if n := len(facts.Imports) - len(arrows); n > 0 {
		missing = append(missing, text.Count(n, "more import"))
	}
	if missing != nil {
		out.WriteString("\n_Not drawn: " + text.List(missing) + "._\n")
	}
	return out.String()
}

func extent(module summary.Module) string {
	switch module.Change {
	case bundle.Added:
		return "new, +" + text.Number(module.LinesAdded)
	case bundle.Removed:
		return "removed, −" + text.Number(module.LinesRemoved)
	}
	return "+" + text.Number(module.LinesAdded) + " −" + text.Number(module.LinesRemoved)
}

// label writes all but the plainest characters as Mermaid's numeric entities.
func label(name string) string {
	if name == "." || name == "" {
		return "top folder"
	}
	runes := []rune(text.OneLine(name))
	if len(runes) > maxLabelRunes {
		runes = append([]rune("…"), runes[len(runes)-maxLabelRunes:]...)
	}
	var out strings.Builder
	for _, r := range runes {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '/' || r == '…' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
