package history

import "example.com/recount/internal/contrib/history/graph"

// Line is a line of a file of Head.
type Line struct {
	// Commit put the line here.
	Commit *graph.Commit
	// Work and Origin are as in an Addition. Both are nil for a blank line.
	Work, Origin *Work
}

// Lines returns those of one of Files that is not excluded. It cannot be called after Release.
func (h *History) Lines(file File) []Line {
	c := h.counter
	var lines []Line
	for _, id := range c.linesOf(h.Head.Files().Get(file.ID)) {
		entry := &c.table.Lines[id]
		line := Line{Commit: c.Commits[entry.Commit], Work: h.WorkAt(c.workOf[id])}
		if origin := c.table.Origins[id]; origin != id {
			line.Origin = h.WorkAt(c.workOf[origin])
		}
		if line.Work == nil && entry.Class != Blank {
			line.Work, line.Origin = line.Origin, nil
		}
		lines = append(lines, line)
	}
	return lines
}
