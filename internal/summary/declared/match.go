package declared

import (
	"cmp"
	"slices"
)

// maxCandidates bounds how many drafts with one word in common are compared, which keeps
// the cost linear. A word that more drafts have tells little.
const maxCandidates = 20

// index finds drafts by their words.
type index struct {
	byKey  map[string]*draft
	byTerm map[string][]*draft
}

func newIndex() *index {
	return &index{byKey: map[string]*draft{}, byTerm: map[string][]*draft{}}
}

func (x *index) add(d *draft) {
	if x.byKey[d.key] == nil && d.key != "" {
		x.byKey[d.key] = d
	}
	for _, term := range d.terms {
		if len(x.byTerm[term]) < maxCandidates {
			x.byTerm[term] = append(x.byTerm[term], d)
		}
	}
}

// same returns the first draft with the same words, or nil.
func (x *index) same(d *draft) *draft {
	return x.byKey[d.key]
}

// nearest returns the draft that shares the most words with d, if that is at least the given share.
func (x *index) nearest(d *draft, least float64) *draft {
	var best *draft
	for _, term := range d.terms {
		for _, other := range x.byTerm[term] {
			share := overlap(d.terms, other.terms)
			if share > least || share == least && best == nil {
				best = other
				least = share
			}
		}
	}
	return best
}

// overlap is the share of two sorted lists' words that are in both, from 0 to 1.
func overlap(a, b []string) float64 {
	shared := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			shared++
		}
	}
	return float64(2*shared) / float64(max(len(a)+len(b), 1))
}

// absorb makes d stand for another draft of the same change. The words stay d's.
func (d *draft) absorb(other *draft) {
	d.Commits = append(d.Commits, other.Commits...)
	d.PullRequest = cmp.Or(d.PullRequest, other.PullRequest)
	d.InTitle = d.InTitle || other.InTitle
	if len(other.paths) > len(d.paths) {
		d.paths = other.paths
	}
	// A chore's label does not carry over: what a changelog lists is for users.
	knowsBetter := d.Kind == Other || d.isGuess && !other.isGuess
	if knowsBetter && !other.isWarning() && other.Kind != Internal {
		d.Kind = other.Kind
		d.Chore = ""
		d.isGuess = other.isGuess
	}
	for _, kind := range []Kind{Security, Breaking} {
		if !other.Is(kind) {
			continue
		}
		if !d.Is(kind) && len(d.details) == 0 {
			d.details = other.details
		}
		d.declare(kind)
		d.Advisories = slices.Concat(d.Advisories, other.Advisories, advisoriesIn(other.words()))
	}
}

// withoutRepeats joins the drafts that have the same words, such as a commit and its cherry-pick.
func withoutRepeats(drafts []*draft) []*draft {
	first := map[string]*draft{}
	var kept []*draft
	for _, d := range drafts {
		key := cmp.Or(d.key, d.Text)
		earlier := first[key]
		if earlier == nil || differ(earlier, d) {
			first[key] = d
			kept = append(kept, d)
			continue
		}
		earlier.absorb(d)
	}
	return kept
}

// differ reports whether two drafts with the same first line tell of different things,
// as "The fan option" does under Added and under Removed.
func differ(a, b *draft) bool {
	hasOtherDetails := len(a.details) > 0 && len(b.details) > 0 && !slices.Equal(a.details, b.details)
	hasOtherKind := a.Kind != b.Kind && !a.isWarning() && !b.isWarning() &&
		(!a.isGuess && !b.isGuess || a.Kind == Internal || b.Kind == Internal)
	return hasOtherDetails || hasOtherKind
}

// matcher finds the commits that a changelog's entry tells of.
type matcher struct {
	words    *index
	warnings *index
	byNumber map[int][]*draft
	byCommit map[string]*draft
}

func newMatcher(commits []*draft) *matcher {
	m := &matcher{newIndex(), newIndex(), map[int][]*draft{}, map[string]*draft{}}
	for _, d := range commits {
		if d.isWarning() {
			m.warnings.add(d)
		}
		if d.isNote {
			continue
		}
		m.words.add(d)
		numbers := append([]int{d.PullRequest}, d.numbers...)
		slices.Sort(numbers)
		for _, number := range slices.Compact(numbers) {
			if number != 0 && len(m.byNumber[number]) < maxCandidates {
				m.byNumber[number] = append(m.byNumber[number], d)
			}
		}
		for _, id := range d.Commits {
			m.byCommit[id[:min(len(id), shortID)]] = d
		}
	}
	return m
}

// find tries the surest evidence first: a reference, the same words, the commit that
// wrote the entry, and then similar words.
func (m *matcher) find(e *draft, writer *draft) []*draft {
	const similar, similarWarning = 0.6, 0.5
	var found []*draft
	for _, id := range e.ids {
		found = append(found, m.byCommit[id])
	}
	for _, number := range e.numbers {
		// A number that many commits share is a tracking issue's, or a release branch's.
		if len(m.byNumber[number]) <= 3 {
			found = append(found, m.byNumber[number]...)
		}
	}
	found = slices.DeleteFunc(found, func(d *draft) bool { return d == nil })
	if len(found) == 0 {
		found = append(found, cmp.Or(m.words.same(e), writer, m.words.nearest(e, similar)))
	}
	if e.isWarning() {
		found = append(found, m.warnings.nearest(e, similarWarning))
	}
	var distinct []*draft
	for _, d := range found {
		if d != nil && !slices.Contains(distinct, d) {
			distinct = append(distinct, d)
		}
	}
	return distinct
}

// joinChangelog returns the entries, each with the commits that it tells of, and then the
// commits that no entry tells of. writers has the id of the commit that wrote each entry.
func joinChangelog(entries, commits []*draft, writers map[*draft]string) []*draft {
	m := newMatcher(commits)
	writerOf := func(e *draft) *draft { return m.byCommit[writers[e][:min(len(writers[e]), shortID)]] }
	written := map[*draft]int{}
	for _, e := range entries {
		written[writerOf(e)]++
	}
	tellers := map[*draft][]*draft{}
	for _, e := range entries {
		writer := writerOf(e)
		// A commit that only writes the notes, or writes many, is not the change that they tell of.
		if writer != nil && (writer.isPaperwork() || writer.Chore == Release || written[writer] > 3) {
			writer = nil
		}
		if writer != nil && written[writer] > 1 && overlap(e.terms, writer.terms) == 0 {
			writer = nil
		}
		for _, d := range m.find(e, writer) {
			tellers[d] = append(tellers[d], e)
		}
	}
	isTold := map[*draft]bool{}
	for _, d := range commits {
		// Of several entries for one commit, only some may be the break that it declares.
		shared := *d
		if len(tellers[d]) > 1 && d.isWarning() {
			shared.Kind = Other
			shared.AlsoSecurity = false
			shared.isGuess = true
		}
		for _, e := range tellers[d] {
			e.absorb(&shared)
			isTold[d] = isTold[d] || !d.isWarning() || e.Is(d.Kind)
		}
	}
	return slices.Concat(entries, slices.DeleteFunc(slices.Clone(commits), func(d *draft) bool { return isTold[d] }))
}
