package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/change"
	"example.com/recount/internal/summary"
	"example.com/recount/internal/text"
)

// A diagram larger than this cannot be read in a comment.
const (
	maxBoxes      = 10
	maxArrows     = 14
	maxLabelRunes = 40
)

// flowchart is a Mermaid diagram under construction.
type flowchart struct {
	// boxes holds the modules' names. A box's id is "m" and its index.
	boxes  []string
	arrows []string
}

// addBox returns the index of a module's box, or -1 if there is no room for it.
func (c *flowchart) addBox(name string) int {
	if !slices.Contains(c.boxes, name) && len(c.boxes) < maxBoxes {
		c.boxes = append(c.boxes, name)
	}
	return slices.Index(c.boxes, name)
}

// addArrow adds an import with both of its boxes, or nothing if there is no room.
func (c *flowchart) addArrow(link summary.Import) {
	boxesBefore := len(c.boxes)
	from := c.addBox(link.From)
	to := c.addBox(link.To)
	switch {
	case from < 0 || to < 0 || len(c.arrows) == maxArrows:
		c.boxes = c.boxes[:boxesBefore]
	case link.Change == change.Removed:
		c.arrows = append(c.arrows, fmt.Sprintf("  m%d -. no longer imports .-> m%d\n", from, to))
	default:
		c.arrows = append(c.arrows, fmt.Sprintf("  m%d == now imports ==> m%d\n", from, to))
	}
}

// mermaid draws the touched modules with their line counts, and others as round boxes.
func (c *flowchart) mermaid(touched map[string]summary.Module) string {
	// Boxes with no arrows line up across the flow, so "TB" makes them a row.
	direction := "LR"
	if len(c.arrows) == 0 {
		direction = "TB"
	}
	var out strings.Builder
	out.WriteString("```mermaid\nflowchart " + direction + "\n")
	for i, name := range c.boxes {
		if module, ok := touched[name]; ok {
			fmt.Fprintf(&out, "  m%d[\"%s<br>%s\"]\n", i, label(name), lineCounts(module))
		} else {
			fmt.Fprintf(&out, "  m%d([\"%s\"])\n", i, label(name))
		}
	}
	out.WriteString(strings.Join(c.arrows, "") + "```\n")
	return out.String()
}

// diagram draws the modules that a change touches, and the imports that it adds
// or removes between modules. It is empty when all it would show is one box.
func diagram(facts summary.Architecture) string {
	if len(facts.Imports) == 0 && len(facts.Modules) < 2 {
		return ""
	}
	var chart flowchart
	for _, link := range facts.Imports {
		chart.addArrow(link)
	}
	largestFirst := slices.SortedStableFunc(slices.Values(facts.Modules), func(a, b summary.Module) int {
		return cmp.Compare(b.LinesAdded+b.LinesRemoved, a.LinesAdded+a.LinesRemoved)
	})
	touched := map[string]summary.Module{}
	modulesLeftOut := 0
	for _, module := range largestFirst {
		touched[module.Name] = module
		if chart.addBox(module.Name) < 0 {
			modulesLeftOut++
		}
	}
	return chart.mermaid(touched) + notDrawn(modulesLeftOut, len(facts.Imports)-len(chart.arrows))
}

func notDrawn(modules, imports int) string {
	var missing []string
	if modules > 0 {
		missing = append(missing, text.Count(modules, "more module"))
	}
	if imports > 0 {
		missing = append(missing, text.Count(imports, "more import"))
	}
	if missing == nil {
		return ""
	}
	return "\n_Not drawn: " + text.List(missing) + "._\n"
}

func lineCounts(module summary.Module) string {
	switch module.Change {
	case change.Added:
		return "new, +" + text.Number(module.LinesAdded)
	case change.Removed:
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
