package history

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/source/notebook"
	"example.com/recount/internal/text"
)

// Addition is some of the lines that one commit added to one file, which fared alike.
type Addition struct {
	Commit *Commit
	// Path is the file's name in that commit.
	Path string
	// Lines is their number as git counts. Those of a file add up to its figure in `git log --numstat -M`.
	Lines int
	// Uncounted is the number of further lines that git does not count, as in a merge or a file that it calls binary.
	Uncounted int
	// Work holds the lines. If it is nil, Reason says why none does: one of
	// the constants below, or the reason why the file is excluded.
	Work   *Work
	Reason string
	// Origin holds the earlier lines that these move, copy, repeat or reformat. It may be nil.
	Origin *Work
}

// The reasons why lines that git counts are in no Work.
const (
	BlankLines = "blank"
	// WhiteSpace lines differ from the earlier ones only in spaces or line ends.
	WhiteSpace = "white space"
	// NotebookOutput is all of a notebook but the source of its cells.
	NotebookOutput = "notebook"
	// RenamedFile lines came unchanged from another file, which git does not pair with this one.
	RenamedFile = "moved"
	AfterWindow = "after window"
	BuiltSite   = "built site"
)

// additions accounts for the lines of every commit that was replayed.
func (c *counter) additions() []Addition {
	all := make([]Addition, 0, len(c.work)+len(c.work)/2)
	// The table holds lines in the order of their commits and changes.
	id := provenance.ID(1)
	for _, commit := range c.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			group := additionGroup{first: len(all)}
			for ; id < c.table.NextID() && c.isNextOf(id, commit, i); id++ {
				if !c.table.Lines[id].Reclassified {
					all = group.addLine(all, c.describeLine(id, commit, file))
				}
			}
			all = c.reconcile(all, group.first, commit, file)
		}
	}
	return all
}

// additionGroup is the additions of one change, which are the last of all from first on.
type additionGroup struct {
	first int
	// later gives the index of those after the first few, which are quicker to search.
	later map[Addition]int
}

// addLine counts a line with those that fare alike.
func (g *additionGroup) addLine(all []Addition, line Addition) []Addition {
	const few = 12
	for at := g.first; at < min(len(all), g.first+few); at++ {
		if faresAlike(&all[at], &line) {
			all[at].Lines++
			return all
		}
	}
	if len(all) >= g.first+few {
		if g.later == nil {
			g.later = map[Addition]int{}
		}
		if at, found := g.later[line]; found {
			all[at].Lines++
			return all
		}
		g.later[line] = len(all)
	}
	line.Lines = 1
	return append(all, line)
}

func faresAlike(a, b *Addition) bool {
	return a.Work == b.Work && a.Origin == b.Origin && a.Reason == b.Reason
}

// isNextOf reports whether a line of the table belongs to a change. A reclassified
// entry names the commit of the line that it stands for, and belongs wherever it is.
func (c *counter) isNextOf(id provenance.ID, commit *Commit, change int) bool {
	line := &c.table.Lines[id]
	return line.Reclassified || int(line.Commit) == commit.Index && int(line.Change) == change
}

// workOf returns the Work that holds a line, or nil.
func (c *counter) workOf(id provenance.ID) *Work {
	if index := cmp.Or(c.countedIn[id], c.restIn[id]); index != 0 {
		return &c.work[index-1]
	}
	return nil
}

// describeLine returns an Addition, of no lines yet, for a line of the table.
func (c *counter) describeLine(id provenance.ID, commit *Commit, file *change) Addition {
	addition := Addition{Commit: commit, Path: c.names[file.path], Work: c.workOf(id)}
	line := &c.table.Lines[id]
	switch origin := c.table.Origins[id]; {
	case addition.Work != nil && origin != id:
		addition.Origin = c.workOf(origin)
	case addition.Work != nil:
	case c.exclusions[file.path] != "":
		addition.Reason = c.exclusions[file.path]
	case line.Class == Blank:
		addition.Reason = BlankLines
	default:
		// The file was renamed to one that is excluded, and the line removed from that.
		removal := cmp.Or(c.table.Lines[c.followJoins(id)].Removal, line.Removal)
		addition.Reason = c.exclusions[c.removals[removal].path]
	}
	return addition
}

// reconcile makes the additions of a change, from first on, add up to git's figure. Those so far
// come from a comparison that ignores white space, follows renames by itself, and reads decoded text.
func (c *counter) reconcile(all []Addition, first int, commit *Commit, file *change) []Addition {
	rest := int(file.numstat.lines)
	for _, addition := range all[first:] {
		rest -= addition.Lines
	}
	if rest < 0 {
		markUncounted(all[first:], -rest)
	}
	if rest > 0 || file.numstat.unreadable != "" {
		reason := c.restReason(file)
		all = append(all, Addition{Commit: commit, Path: c.names[file.path], Lines: max(rest, 0), Reason: reason})
	}
	return all
}

// restReason says why git counts lines in a change that the comparison does not.
func (c *counter) restReason(file *change) string {
	switch {
	case file.numstat.unreadable != "":
		return filefilter.Missing
	case c.excluded(file) != "":
		return c.excluded(file)
	case file.identical:
		return RenamedFile
	case notebook.Is(c.names[file.path]):
		return NotebookOutput
	case len(file.sources) > 0 && file.sources[0].path != file.path && file.diff.Respaced == 0:
		return RenamedFile
	}
	return WhiteSpace
}

// markUncounted takes surplus lines out of git's count. Which lines git matched with
// earlier ones is not known, so it takes first those that most likely were no new text.
func markUncounted(additions []Addition, surplus int) {
	novelty := func(a Addition) int {
		switch {
		case a.Work == nil:
			return 0
		case a.Work.Fate > Abandoned:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(additions, func(a, b Addition) int { return novelty(a) - novelty(b) })
	for i := range additions {
		addition := &additions[i]
		addition.Uncounted = min(addition.Lines, surplus)
		addition.Lines -= addition.Uncounted
		surplus -= addition.Uncounted
	}
}

// HasUncountedFiles reports whether git could not count some file's lines, for lack of its content.
func (h *History) HasUncountedFiles() bool {
	return slices.ContainsFunc(h.Additions, func(a Addition) bool { return a.Reason == filefilter.Missing })
}

// addLate adds the commits after the deadline, which are not replayed.
func (g *graph) addLate(h *History) {
	for _, commit := range g.commits {
		if commit.visible {
			continue
		}
		h.Late = append(h.Late, commit)
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.numstat.lines > 0 {
				path := text.Valid(g.paths[file.path])
				addition := Addition{Commit: commit, Path: path, Lines: int(file.numstat.lines), Reason: AfterWindow}
				h.Additions = append(h.Additions, addition)
			}
		}
	}
}

// findTips sets each commit's Tip.
func (g *graph) findTips(refs *Refs) {
	mark := func(tip *Commit) {
		walkAncestors(tip, func(commit *Commit) bool {
			unmarked := commit.Tip == ""
			commit.Tip = cmp.Or(commit.Tip, tip.ID)
			return unmarked
		})
	}
	// Branches go before the heads of pull requests, which an ordinary clone lacks.
	for _, ref := range slices.Concat([]Ref{refs.Default}, refs.Branches) {
		if tip := g.byID[ref.Commit]; tip != nil {
			mark(tip)
		}
	}
	for _, commit := range slices.Backward(g.commits) {
		mark(commit)
	}
}

// Line is a line of a file of Head.
type Line struct {
	// Commit put the line here.
	Commit *Commit
	// Work and Origin are as in an Addition. Both are nil for a blank line.
	Work, Origin *Work
}

// Lines returns, by path, the lines of some of Files. An excluded file has none. It needs Options.KeepLines.
func (h *History) Lines(files []File) map[string][]Line {
	lines := map[string][]Line{}
	for _, file := range files {
		if file.Excluded == "" {
			lines[file.Path] = nil
		}
	}
	c := h.counter
	for id, path := range c.names {
		if _, wanted := lines[path]; wanted && c.head.tree.get(pathID(id)) != nil {
			lines[path] = c.trace(c.head.tree.get(pathID(id)))
		}
	}
	return lines
}

func (c *counter) trace(file *change) []Line {
	var lines []Line
	for _, id := range file.version.lines {
		entry := &c.table.Lines[id]
		line := Line{Commit: c.commits[entry.Commit], Work: c.workOf(id)}
		if origin := c.table.Origins[id]; origin != id {
			line.Origin = c.workOf(origin)
		}
		if line.Work == nil && entry.Class != Blank {
			line.Work, line.Origin = line.Origin, nil
		}
		lines = append(lines, line)
	}
	return lines
}
