package history

import (
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/source/notebook"
)

// Addition is some of the lines that one commit added to one file, which fared alike.
type Addition struct {
	// Path is the file's name in that commit.
	Path graph.PathID
	// Lines is their number as git counts. Those of a file add up to its figure in `git log --numstat -M`.
	Lines int32
	// Uncounted is the number of further lines that git does not count, as in a merge or a file that it calls binary.
	Uncounted int32
	// Work holds the lines. If none does, History.Reason says why.
	Work WorkIndex
	// Origin holds the earlier lines that these move, copy, repeat or reformat. It may be NoWork.
	Origin WorkIndex
	// reason is an index into History.reasons.
	reason uint8
}

// Reason says why no Work holds some lines: one of the constants below, or the reason why the file is excluded.
func (h *History) Reason(addition Addition) string {
	return h.reasons[addition.reason]
}

// numberOf returns the index of a reason, of which there are only some twenty.
func (h *History) numberOf(reason string) uint8 {
	if !slices.Contains(h.reasons, reason) {
		h.reasons = append(h.reasons, reason)
	}
	return uint8(slices.Index(h.reasons, reason))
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

// appendAdditions accounts for the lines of a change.
func (c *counter) appendAdditions(all []Addition, file *graph.Change, lines provenance.Range) []Addition {
	group := additionGroup{first: len(all)}
	for id := lines.First; id < lines.End; id++ {
		if !c.table.Lines[id].Is(provenance.Reclassified) {
			all = group.addLine(all, c.describeLine(id, file))
		}
	}
	return c.reconcile(all, group.first, file)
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
	return a.Work == b.Work && a.Origin == b.Origin && a.reason == b.reason
}

// describeLine returns an Addition, of no lines yet, for a line of the table.
func (c *counter) describeLine(id provenance.ID, file *graph.Change) Addition {
	addition := Addition{Path: file.Path, Work: c.workOf[id]}
	switch origin := c.table.Origins[id]; {
	case addition.Work != NoWork && origin != id:
		addition.Origin = c.workOf[origin]
	case addition.Work != NoWork:
	case c.excludedAs[file.Path] != "":
		addition.reason = c.h.numberOf(c.excludedAs[file.Path])
	case c.table.Lines[id].Class == Blank:
		addition.reason = c.h.numberOf(BlankLines)
	default:
		// The file was renamed to one that is excluded, and the line removed from that.
		addition.reason = c.h.numberOf(c.excludedAs[c.removals[c.removalOf(id)].path])
	}
	return addition
}

// reconcile makes the additions of a change, from first on, add up to git's figure. Those so far
// come from a comparison that ignores white space, follows renames by itself, and reads decoded text.
func (c *counter) reconcile(all []Addition, first int, file *graph.Change) []Addition {
	rest := file.Numstat.Lines
	for _, addition := range all[first:] {
		rest -= addition.Lines
	}
	if rest < 0 {
		c.markUncounted(all[first:], -rest)
	}
	if rest > 0 || file.Numstat.Unreadable != nil {
		all = append(all, Addition{Path: file.Path, Lines: max(rest, 0), reason: c.h.numberOf(c.restReason(file))})
	}
	if file.Numstat.Unreadable != nil {
		c.h.HasUncountedFiles = true
	}
	return all
}

// restReason says why git counts lines in a change that the comparison does not.
func (c *counter) restReason(file *graph.Change) string {
	switch {
	case file.Numstat.Unreadable != nil:
		return filefilter.Missing
	case c.excluded(file) != "":
		return c.excluded(file)
	case file.Identical:
		return RenamedFile
	case notebook.Is(c.h.Paths[file.Path]):
		return NotebookOutput
	case len(file.Sources) > 0 && file.Sources[0].Path != file.Path && file.Respaced == 0:
		return RenamedFile
	}
	return WhiteSpace
}

// markUncounted takes surplus lines out of git's count. Which lines git matched with
// earlier ones is not known, so it takes first those that most likely were no new text.
func (c *counter) markUncounted(additions []Addition, surplus int32) {
	novelty := func(a Addition) int {
		switch {
		case a.Work == NoWork:
			return 0
		case c.h.WorkAt(a.Work).Fate > Abandoned:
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

// Additions accounts for every line that `git log --numstat -M` gives one of Commits or of Late.
func (h *History) Additions(commit *graph.Commit) []Addition {
	if commit.Index == int(NoCommit) {
		return h.lateAdditions[commit]
	}
	return h.additions[commit.Index]
}

// addLate adds a commit after the deadline, which is not replayed.
func (h *History) addLate(commit *graph.Commit, additions []Addition) {
	if h.lateAdditions == nil {
		h.lateAdditions = map[*graph.Commit][]Addition{}
	}
	commit.Index = int(NoCommit)
	h.Late, h.lateAdditions[commit] = append(h.Late, commit), additions
}

func (h *History) additionsAfterDeadline(commit *graph.Commit) (additions []Addition) {
	for i := range commit.Changes {
		if file := &commit.Changes[i]; file.Numstat.Lines > 0 {
			additions = append(additions, Addition{Path: file.Path, Lines: file.Numstat.Lines, reason: h.numberOf(AfterWindow)})
		}
	}
	return additions
}
