package contrib

import (
	"math"
	"slices"
	"time"

	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/source/classify"
)

// tally turns histories into the report on one team.
type tally struct {
	*Result
	in      Input
	sources sources

	// members is sorted by name.
	members     []*member
	bySignature map[identity.Signature]*member
	// commits holds those inside the window that can earn credit, in the order of history.
	commits  []*commit
	byCommit map[*history.Commit]*commit
	// pieces is in a fixed order, so that sums come out the same in every run.
	pieces []*piece
	kinds  map[string]classify.Kind

	corrections *correction.Set
	decisions   map[*correction.Match]*decision
}

// commit is a commit with the people who share its credit.
type commit struct {
	*history.Commit
	source  *source
	writers []*member
	// authors holds its author, followed by its co-authors.
	authors []*member
	// date is when it was written, in the zone that decides its day.
	date time.Time
	// counts is false outside the window, and for a commit of an earlier repository too.
	counts bool
	// repeat is true for the rebased, rewritten or cherry-picked copy of another commit.
	repeat bool
	// written is the code that it added, whatever became of it, and surviving the part that is left.
	written, surviving int
	// replaced is the code that it took from each teammate.
	replaced map[*member]float64
	// removed is the sum of replaced.
	removed float64
}

// piece is what one person did to one file in one commit.
type piece struct {
	pieceKey
	LineCounts
	member *member
	// visual is the part of written that is markup or style.
	visual  float64
	feature string
	// mainWriter is true if the member wrote most of the feature.
	mainWriter bool
}

type pieceKey struct {
	file   Path
	commit *commit
}

func (t *tally) kindOf(path string) classify.Kind {
	if t.kinds[path] == "" {
		put(&t.kinds, path, filefilter.KindOf(path))
	}
	return t.kinds[path]
}

func (t *tally) countCommits() {
	t.byCommit = map[*history.Commit]*commit{}
	seen := map[string]bool{}
	for _, s := range t.sources {
		for _, raw := range s.history.Commits {
			c := &commit{Commit: raw, source: s, date: t.in.Window.local(raw.AuthorDate())}
			c.counts = t.in.Window.contains(c.date) && !seen[raw.ID]
			t.byCommit[raw] = c
			seen[raw.ID] = true
			c.authors = t.appendMembers([]*member{t.bySignature[raw.Author]}, raw.CoAuthors)
			c.writers = t.appendMembers(slices.Clone(c.authors), raw.LaterCoAuthors)
			c.writers = slices.DeleteFunc(c.writers, func(m *member) bool { return !m.takesShare() })
			if d := t.decisionOn(c, ""); d != nil && len(d.credited) > 0 {
				c.writers = d.credited
			}
			if !c.counts || raw.Starter {
				continue
			}
			c.repeat = raw.CopyOf != nil
			t.commits = append(t.commits, c)
			if !c.repeat {
				t.countCommit(c)
			}
		}
	}
}

// appendMembers adds those with the signatures who are not in members yet.
func (t *tally) appendMembers(members []*member, signatures []identity.Signature) []*member {
	for _, signature := range signatures {
		if m := t.bySignature[signature]; !slices.Contains(members, m) {
			members = append(members, m)
		}
	}
	return members
}

func (t *tally) countCommit(c *commit) {
	author := c.authors[0]
	if c.IsMerge() {
		author.Merges++
		tip := c.MergedIn()
		if t.bySignature[tip.Author] != author && c.Merged && tip.Branch != "" && c.Branch == "" {
			author.mergesForOthers++
		}
		return
	}
	author.Commits++
	day := c.date.Format(time.DateOnly)
	for _, m := range c.authors {
		put(&m.days, day, true)
		if m != author {
			m.CoAuthoredCommits++
		}
	}
}

func (t *tally) countLines() {
	for _, s := range t.sources {
		for _, file := range s.history.Files {
			for owner, lines := range file.Owners {
				if t.in.Window.contains(owner.AuthorDate()) {
					m := t.bySignature[owner.Author]
					m.LinesOwned += lines
					increase(&m.owned, Path{s.name, file.Path}, lines)
				}
			}
		}
		for i := range s.history.Work {
			if work := &s.history.Work[i]; t.byCommit[work.Commit].counts {
				t.countWork(t.byCommit[work.Commit], work)
			}
		}
		t.countSkipped(s)
	}
}

// countWork divides some lines of a commit between its writers.
func (t *tally) countWork(c *commit, work *history.Work) {
	// Such lines only surface in this commit, and are not its author's.
	if work.Fate == history.Unknown {
		return
	}
	file := Path{c.source.name, work.Path}
	author := t.bySignature[c.Author]
	if reason := noWorkReason(work); reason != "" {
		author.addNotCounted(reason, file, work.Lines)
		return
	}
	writers := t.writersOf(c, work.Path)
	decided := t.decisionOn(c, work.Path)
	switch {
	case decided != nil:
		decided.lines += work.Lines
		if !slices.Contains(writers, author) && len(c.writers) > 0 {
			author.addNotCounted(ledger.Corrected, file, work.Lines)
		}
	case work.Class.IsCode():
		c.written += work.Lines
		if work.Fate == history.Surviving {
			c.surviving += work.Lines
		}
		if len(writers) == 0 && author.botKind == "" {
			author.addNotCounted(reasonAlias, file, work.Lines)
		}
	}
	for _, m := range writers {
		t.countWriterPart(m, writers, c, work)
	}
}

// outcome says what some real work comes to for one of its writers, as a ledger's fate.
func (t *tally) outcome(m *member, work *history.Work) string {
	remover := t.byCommit[work.RemovedBy]
	removedByThem := remover != nil &&
		(slices.Contains(remover.writers, m) || slices.Contains(t.writersOf(remover, work.Path), m))
	gone := work.Fate == history.Removed || work.Fate == history.Abandoned
	switch {
	case work.Fate == history.Surviving && work.Class == history.Docs:
		return ledger.Docs
	case work.Fate == history.Surviving && work.Class == history.Comment:
		return ledger.Comments
	case work.Fate == history.Surviving:
		return ledger.Credited
	case removedByThem:
		return reasonOwnRevision
	case work.Class == history.Docs:
		return reasonDocsElsewhere
	case work.Class == history.Comment:
		return ledger.CommentsElsewhere
	case work.Fate == history.Removed && remover == nil:
		return reasonUnknown
	case gone && remover == nil:
		return reasonOwnRevision
	case work.Fate == history.Removed:
		return ledger.Replaced
	}
	return ledger.Unmerged
}

// countWriterPart credits one of the writers with their part of some lines, or records why it does not count.
func (t *tally) countWriterPart(m *member, writers []*member, c *commit, work *history.Work) {
	file := Path{c.source.name, work.Path}
	lines := float64(work.Lines) / float64(len(writers))
	unwrapped := work.Unwrapped / float64(len(writers))
	var earned LineCounts
	switch outcome := t.outcome(m, work); outcome {
	case ledger.Docs:
		earned.Docs = lines + unwrapped
	case ledger.Comments:
		earned.Comments = lines
	case ledger.Credited:
		earned.Credited, earned.Docs = lines, unwrapped
		m.ByKind.add(t.kindOf(work.Path), work.Class, lines)
	case ledger.Replaced:
		earned.Replaced = lines
		remover := t.byCommit[work.RemovedBy]
		increase(&remover.replaced, m, lines)
		remover.removed += lines
		if m == writers[0] && remover.counts {
			t.bySignature[remover.Author].addNotCounted(reasonRemoved, file, work.Lines)
		}
	case ledger.Unmerged:
		earned.Unmerged = lines
		increase(&m.branches, Branch{Repo: file.Repo, Name: work.Branch}, lines)
	default:
		if work.Class.IsCode() || outcome == reasonDocsElsewhere {
			m.addNotCounted(outcome, file, work.Lines)
		}
		return
	}
	t.addToPiece(m, pieceKey{file, c}, earned, work)
}

func (t *tally) addToPiece(m *member, key pieceKey, earned LineCounts, work *history.Work) {
	p := m.pieces[key]
	if p == nil {
		p = &piece{pieceKey: key, member: m}
		put(&m.pieces, key, p)
		t.pieces = append(t.pieces, p)
	}
	p.Add(earned)
	if !work.Class.IsCode() {
		return
	}
	if work.Class != history.Logic {
		p.visual += earned.Written()
	}
	// One version of the file has to stand for their work: the default branch's if it holds any.
	excerpt := m.excerpts[key.file]
	switch {
	case excerpt != nil && excerpt.Blob == work.Blob && excerpt.fate == work.Fate:
		excerpt.At = append(excerpt.At, work.At...)
	case excerpt == nil || excerpt.fate != history.Surviving && len(work.At) > len(excerpt.At):
		put(&m.excerpts, key.file, &Excerpt{work.Blob, slices.Clone(work.At), work.Fate})
	}
}

func (k *ByKind) add(kind classify.Kind, class history.Class, lines float64) {
	switch {
	case kind == classify.Test:
		k.Tests += lines
	case class == history.Markup:
		k.Markup += lines
	case class == history.Style:
		k.Style += lines
	default:
		k.Logic += lines
	}
}

// rounded gives a figure its two decimals.
func rounded(x float64) float64 {
	return math.Round(x*100) / 100
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
