package contrib

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/source/classify"
)

// tally turns histories into the facts of one team.
type tally struct {
	*facts
	in      Input
	sources sources

	// members is sorted by name.
	members     []*member
	bySignature map[history.Signature]*member
	// commits holds those inside the window that can earn credit, in the order of history.
	commits  []*commit
	byCommit map[*history.Commit]*commit
	// pieces is in a fixed order, so that sums come out the same in every run.
	pieces []*piece
	kinds  map[string]classify.Kind
}

// commit is a commit with the people who share its credit.
type commit struct {
	*history.Commit
	source  *source
	writers []*member
	// date is when it was written, in the zone that decides its day.
	date time.Time
	// counts is false outside the window, and for a commit of an earlier repository too.
	counts bool
	// repeat is true for the rebased or cherry-picked copy of another commit.
	repeat bool
	// written is the code that it added, whatever became of it, and surviving the part that is left.
	written, surviving int
	// replaced is the code that it took from each teammate.
	replaced map[*member]float64
	// removed is the sum of replaced.
	removed float64
}

// amounts is work in lines, by what became of it.
type amounts struct {
	Credited, Unmerged, Replaced, Docs, Comments float64
}

func (a *amounts) add(b amounts) {
	*a = amounts{a.Credited + b.Credited, a.Unmerged + b.Unmerged, a.Replaced + b.Replaced, a.Docs + b.Docs, a.Comments + b.Comments}
}

func (a amounts) written() float64 {
	return a.Credited + a.Unmerged + a.Replaced
}

// weight orders and sizes work: ten lines of prose weigh one of code.
func (a amounts) weight() float64 {
	return a.written() + (a.Docs+a.Comments)/10
}

// piece is what one person did to one file in one commit.
type piece struct {
	pieceKey
	amounts
	member *member
	// visual is the part of written that is markup or style.
	visual  float64
	feature string
}

type pieceKey struct {
	file   Path
	commit *commit
}

// excerpt is where a person's lines in a file can be read.
type excerpt struct {
	Blob string
	At   []int32
	fate history.Fate
}

func (t *tally) kindOf(path string) classify.Kind {
	if t.kinds[path] == "" {
		put(&t.kinds, path, history.KindOf(path))
	}
	return t.kinds[path]
}

// findMergeWriters takes somebody for an author whose merges hold real code,
// since an alias takes no share and that code would count for nobody.
func (t *tally) findMergeWriters() {
	const least = 10
	lines := map[*member]int{}
	for _, s := range t.sources {
		for i := range s.history.Work {
			if work := &s.history.Work[i]; work.Commit.IsMerge() && !work.Commit.Starter && work.Class.IsCode() && work.Fate <= history.Abandoned {
				m := t.bySignature[work.Commit.Author]
				lines[m] += work.Lines
				m.wrote = m.wrote || lines[m] >= least
			}
		}
	}
}

func (t *tally) countCommits() {
	type sameCommit struct {
		author  history.Signature
		when    int64
		subject string
	}
	t.byCommit = map[*history.Commit]*commit{}
	seen, earlier := map[string]bool{}, map[sameCommit]*commit{}
	for _, s := range t.sources {
		for _, raw := range s.history.Commits {
			c := &commit{Commit: raw, source: s, date: t.in.Window.local(raw.AuthorDate())}
			c.counts = t.in.Window.contains(c.date) && !seen[raw.ID]
			t.byCommit[raw], seen[raw.ID] = c, true
			author := t.bySignature[raw.Author]
			involved := []*member{author}
			for _, who := range raw.CoAuthors {
				if m := t.bySignature[who]; !slices.Contains(involved, m) {
					involved = append(involved, m)
				}
			}
			c.writers = slices.Clone(involved)
			for _, who := range raw.LaterCoAuthors {
				if m := t.bySignature[who]; !slices.Contains(c.writers, m) {
					c.writers = append(c.writers, m)
				}
			}
			c.writers = slices.DeleteFunc(c.writers, func(m *member) bool { return !m.takesShare() })
			if !c.counts || raw.Starter {
				continue
			}
			// A rebase or cherry-pick keeps the author, the date and the subject.
			same := sameCommit{raw.Author, raw.Authored, raw.Subject}
			if first := earlier[same]; first != nil && first.source == s && (!first.Merged || !raw.Merged || first.Committed != raw.Committed) {
				c.repeat = true
			}
			earlier[same], t.commits = c, append(t.commits, c)
			t.countCommit(c, involved)
		}
	}
}

func (t *tally) countCommit(c *commit, involved []*member) {
	switch author := involved[0]; {
	case c.repeat:
	case c.IsMerge():
		author.Merges++
		if theirs := t.bySignature[c.MergedIn().Author]; theirs != author && c.Merged && c.MergedIn().Branch != "" && c.Branch == "" {
			author.mergesForOthers++
		}
	default:
		author.Commits++
		day := c.date.Format(time.DateOnly)
		for _, m := range involved {
			if put(&m.days, day, true); m != author {
				m.CoAuthoredCommits++
			}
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

func (t *tally) countWork(c *commit, work *history.Work) {
	// Such lines only surface in this commit, and are not its author's.
	if work.Fate == history.Unknown {
		return
	}
	file := Path{c.source.name, work.Path}
	if reason := noWorkReason(work); reason != "" {
		t.bySignature[c.Author].discount(reason, file, work.Lines)
		return
	}
	if work.Class.IsCode() {
		if c.written += work.Lines; work.Fate == history.Surviving {
			c.surviving += work.Lines
		}
	}
	if author := t.bySignature[c.Author]; len(c.writers) == 0 && author.machine == "" && work.Class.IsCode() {
		author.discount(reasonAlias, file, work.Lines)
	}
	remover := t.byCommit[work.RemovedBy]
	for _, m := range c.writers {
		lines := float64(work.Lines) / float64(len(c.writers))
		var earned amounts
		switch gone := work.Fate == history.Removed || work.Fate == history.Abandoned; {
		case work.Fate == history.Surviving && work.Class == history.Docs:
			earned.Docs = lines
		case work.Fate == history.Surviving && work.Class == history.Comment:
			earned.Comments = lines
		case !work.Class.IsCode():
			if work.Class == history.Docs && (remover == nil || !slices.Contains(remover.writers, m)) {
				m.discount(reasonDocsElsewhere, file, work.Lines)
			}
			continue
		case work.Fate == history.Surviving:
			earned.Credited = lines
			m.ByKind.add(t.kindOf(work.Path), work.Class, lines)
		case work.Fate == history.Removed && remover == nil:
			m.discount(reasonUnknown, file, work.Lines)
			continue
		case gone && (remover == nil || slices.Contains(remover.writers, m)):
			m.discount(reasonOwnRevision, file, work.Lines)
			continue
		case work.Fate == history.Removed:
			earned.Replaced = lines
			increase(&remover.replaced, m, lines)
			remover.removed += lines
			if m == c.writers[0] && remover.counts {
				t.bySignature[remover.Author].discount(reasonRemoved, file, work.Lines)
			}
		default:
			earned.Unmerged = lines
			increase(&m.branches, Branch{Repo: file.Repo, Name: work.Branch}, lines)
		}
		t.earn(m, pieceKey{file, c}, earned, work)
	}
}

func (t *tally) earn(m *member, key pieceKey, earned amounts, work *history.Work) {
	p := m.pieces[key]
	if p == nil {
		p = &piece{pieceKey: key, member: m}
		put(&m.pieces, key, p)
		t.pieces = append(t.pieces, p)
	}
	if p.add(earned); !work.Class.IsCode() {
		return
	}
	if work.Class != history.Logic {
		p.visual += earned.written()
	}
	// One version of the file has to stand for their work: the default branch's if it holds any.
	shown := m.excerpts[key.file]
	switch {
	case shown != nil && shown.Blob == work.Blob && shown.fate == work.Fate:
		shown.At = append(shown.At, work.At...)
	case shown == nil || shown.fate != history.Surviving && len(work.At) > len(shown.At):
		put(&m.excerpts, key.file, &excerpt{work.Blob, slices.Clone(work.At), work.Fate})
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

// put and increase write to a map that may not have been made yet.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func increase[K comparable, V int | float64](m *map[K]V, key K, amount V) {
	put(m, key, (*m)[key]+amount)
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

// largestFirst returns the keys by their values, and equal ones by name.
func largestFirst[V int | float64](m map[string]V) []string {
	keys := sortedKeys(m)
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(m[b], m[a]) })
	return keys
}

func comparePaths(a, b Path) int {
	return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.Path, b.Path))
}

// largestFiles is largestFirst for files.
func largestFiles[V int | float64](m map[Path]V) []Path {
	return slices.SortedFunc(maps.Keys(m), func(a, b Path) int { return cmp.Or(cmp.Compare(m[b], m[a]), comparePaths(a, b)) })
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
