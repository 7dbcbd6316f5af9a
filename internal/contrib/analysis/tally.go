package analysis

import (
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/slab"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
)

// tally turns histories into the report on one team.
type tally struct {
	*contrib.Result
	in      contrib.Input
	sources sources

	// members is sorted by name, and files by rank.
	members     []*member
	files       []*file
	bySignature map[identity.Signature]*member
	// commits holds those inside the window that can earn credit, in the order of history.
	commits []*commit
	// pieces is in a fixed order, so that sums come out the same in every run.
	pieces      []*piece
	pieceMemory slab.Slab[piece]

	// isUndelivered says that the project is not on the default branch, as one of the doubts then does.
	isUndelivered bool

	corrections *correction.Set
	decisions   map[*correction.Match]*decision
}

// piece is what one person did to one file in one commit.
type piece struct {
	pieceKey
	contrib.LineCounts
	member *member
	// visual is the part of written that is markup or style.
	visual  float64
	feature *featureWork
	// mainWriter is true if the member wrote most of the feature.
	mainWriter bool
}

type pieceKey struct {
	file   *file
	commit *commit
}

// work is some lines of a history, with what its indexes stand for.
type work struct {
	*history.Work
	// remover may be nil.
	commit, remover *commit
	file            *file
}

func (s *source) work(lines *history.Work) work {
	return work{lines, s.commit(lines.Commit), s.commit(lines.RemovedBy), s.files[lines.Path]}
}

// allWork yields that of the source's history.
func (s *source) allWork(yield func(work) bool) {
	for i := range s.history.Work {
		if !yield(s.work(&s.history.Work[i])) {
			return
		}
	}
}

// isInMeasuredVersion reports whether the lines survive in the default branch's
// version of their file. Work behind a later pull merge survives in another.
func (w work) isInMeasuredVersion() bool {
	return w.Fate == history.Surviving && w.file.metrics.Blob == w.commit.source.history.Blob(w.Work)
}

// at returns the indexes of the lines in their version of the file.
func (w work) at() []int32 {
	return w.commit.source.history.At(w.Work)
}

func (t *tally) countLines() {
	for _, s := range t.sources {
		for _, file := range s.history.Files {
			for _, owner := range file.Owners {
				if c := s.commit(owner.Commit); t.in.Window.Contains(c.date) {
					c.author().LinesOwned += int(owner.Lines)
					c.author().in(s.files[file.ID]).owned += int(owner.Lines)
				}
			}
		}
		for w := range s.allWork {
			if w.commit.counts {
				t.countWork(w)
			}
		}
		s.countSkipped()
	}
	for _, m := range t.members {
		m.pieces = nil
	}
}

// countWork divides some lines of a commit between its writers.
func (t *tally) countWork(w work) {
	// Such lines only surface in this commit, and are not its author's.
	if w.Fate == history.Unknown {
		return
	}
	c, author, lines := w.commit, w.commit.author(), int(w.Lines)
	if reason := noWorkReason(w); reason != "" {
		author.addNotCounted(reason, w.file, lines)
		return
	}
	writers := t.writersOf(c, w.file)
	decided := t.decisionOn(c, w.file.Path)
	switch {
	case decided != nil:
		decided.lines += lines
		if !slices.Contains(writers, author) && len(c.writers) > 0 {
			author.addNotCounted(ledger.Corrected, w.file, lines)
		}
	case w.Class.IsCode():
		c.written += lines
		if w.Fate == history.Surviving {
			c.surviving += lines
		}
		if len(writers) == 0 && author.botKind == "" {
			author.addNotCounted(contrib.ReasonAlias, w.file, lines)
		}
	}
	for _, m := range writers {
		t.countWriterPart(m, writers, w)
	}
}

// outcome says what some real work comes to for one of its writers, as a ledger's fate.
func (t *tally) outcome(m *member, w work) string {
	gone := w.Fate == history.Removed || w.Fate == history.Abandoned
	switch {
	case w.Fate == history.Surviving && w.Class == history.Docs:
		return ledger.Docs
	case w.Fate == history.Surviving && w.Class == history.Comment:
		return ledger.Comments
	case w.Fate == history.Surviving:
		return ledger.Credited
	case w.remover != nil && (slices.Contains(w.remover.writers, m) || slices.Contains(t.writersOf(w.remover, w.file), m)):
		return contrib.ReasonOwnRevision
	case w.Class == history.Docs:
		return contrib.ReasonDocsElsewhere
	case w.Class == history.Comment:
		return ledger.CommentsElsewhere
	case w.Fate == history.Removed && w.remover == nil:
		return contrib.ReasonUnknown
	case gone && w.remover == nil:
		return contrib.ReasonOwnRevision
	case w.Fate == history.Removed:
		return ledger.Replaced
	}
	return ledger.Unmerged
}

// countWriterPart credits one of the writers with their part of some lines, or records why it does not count.
func (t *tally) countWriterPart(m *member, writers []*member, w work) {
	lines := float64(w.Lines) / float64(len(writers))
	unwrapped := w.Unwrapped / float64(len(writers))
	var earned contrib.LineCounts
	switch outcome := t.outcome(m, w); outcome {
	case ledger.Docs:
		earned.Docs = lines + unwrapped
	case ledger.Comments:
		earned.Comments = lines
	case ledger.Credited:
		earned.Credited, earned.Docs = lines, unwrapped
		addByKind(&m.ByKind, w.file.kindByPath(), w.Class, lines)
	case ledger.Replaced:
		earned.Replaced = lines
		sums.Increase(&w.remover.replaced, m, lines)
		w.remover.removed += lines
		if m == writers[0] && w.remover.counts {
			w.remover.author().addNotCounted(contrib.ReasonRemoved, w.file, int(w.Lines))
		}
	case ledger.Unmerged:
		earned.Unmerged = lines
		sums.Increase(&m.branches, contrib.Branch{Repo: w.file.Repo, Name: w.commit.source.history.Branch(w.Work)}, lines)
	default:
		if w.Class.IsCode() || outcome == contrib.ReasonDocsElsewhere {
			m.addNotCounted(outcome, w.file, int(w.Lines))
		}
		return
	}
	t.addToPiece(m, earned, w)
}

func (t *tally) addToPiece(m *member, earned contrib.LineCounts, w work) {
	key := pieceKey{w.file, w.commit}
	p := m.pieces[key]
	if p == nil {
		p = t.pieceMemory.New(piece{pieceKey: key, member: m})
		sums.Put(&m.pieces, key, p)
		t.pieces = append(t.pieces, p)
	}
	p.Add(earned)
	if !w.Class.IsCode() {
		return
	}
	if w.Class != history.Logic {
		p.visual += earned.Written()
	}
	// Only a model is shown code that is gone or unmerged.
	if w.Fate == history.Surviving || t.in.Model != nil {
		m.in(w.file).addExcerpt(w)
	}
}

// addExcerpt keeps one version of the file to stand for somebody's work: the default branch's if it holds any.
func (own *fileWork) addExcerpt(w work) {
	blob, at, kept := w.commit.source.history.Blob(w.Work), w.at(), &own.excerpt
	switch {
	case kept.Blob == blob && own.excerptFate == w.Fate:
		kept.At = append(kept.At, at...)
	case kept.Blob == "" || own.excerptFate != history.Surviving && len(at) > len(kept.At):
		own.excerpt, own.excerptFate = contrib.Excerpt{Blob: blob, At: slices.Clone(at)}, w.Fate
	}
}

func addByKind(k *contrib.ByKind, kind classify.Kind, class history.Class, lines float64) {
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
