package contrib

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/ledger"
)

// ExplainFate words one of a ledger's fates.
func ExplainFate(fate string) string {
	return ledger.Explain(fate, Explain)
}

// addLedgers gives every person their ledger. It runs after addPeople.
func (t *tally) addLedgers() {
	books := map[*member]*ledger.Book{}
	for _, m := range t.members {
		books[m] = &ledger.Book{}
	}
	commands := map[*member][]ledger.Command{}
	memberOf := t.memberFinder()
	for _, s := range t.sources {
		for _, addition := range s.history.Additions {
			if author := memberOf(addition.Commit.Author); author != nil {
				t.enter(books, author, s, addition)
			}
		}
		for m, command := range ledger.Commands(s.history, s.refs, memberOf) {
			commands[m] = append(commands[m], ledger.Command{Repo: s.name, Command: command})
		}
	}
	t.eachPerson(func(m *member, p *Person) {
		p.Ledger = books[m].Ledger(Explain)
		p.Ledger.Commands = commands[m]
	})
}

// memberFinder returns a function that tells who a signature is, or nil.
// One that is seen only after the deadline goes by its address, unless several people use that.
func (t *tally) memberFinder() func(identity.Signature) *member {
	byEmail := map[string]*member{}
	for _, m := range t.members {
		for _, email := range m.Emails {
			_, taken := byEmail[email]
			byEmail[email] = m
			if taken {
				byEmail[email] = nil
			}
		}
	}
	return func(signature identity.Signature) *member {
		if m := t.bySignature[signature]; m != nil {
			return m
		}
		return byEmail[strings.ToLower(signature.Email)]
	}
}

// enter writes an addition into its author's book, and its credit into those of its writers.
func (t *tally) enter(books map[*member]*ledger.Book, author *member, s *source, addition history.Addition) {
	entry := ledger.Entry{Repo: s.name, Commit: addition.Commit.ID, Path: addition.Path, Lines: addition.Lines}
	c := t.byCommit[addition.Commit]
	fate := addition.Reason
	switch {
	case addition.Work != nil:
		var holders []*member
		fate, holders = t.fateOf(addition.Work)
		entry.Holders = namesOf(holders)
		if fate == ledger.Credited || fate == ledger.Shared {
			t.enterCredit(books, addition, entry, holders)
		}
		if fate == ledger.Replaced {
			entry.RemovedBy = t.removersOf(addition.Work)
			for i, m := range holders {
				// A co-author who took the lines out keeps nothing for them.
				if t.outcome(m, addition.Work) != fate {
					entry.Holders[i] = ""
				}
			}
		}
		if t.confirmed(c, addition.Work.Path) && len(holders) > 0 && !slices.Contains(holders, author) {
			fate = ledger.Corrected
		}
	case c != nil && t.setAside(c) != "":
		fate = t.setAside(c)
	}
	if addition.Origin != nil {
		_, holders := t.fateOf(addition.Origin)
		entry.Holders = namesOf(holders)
	}
	// A file that git cannot read is listed, though it has no lines.
	if addition.Lines > 0 || addition.Uncounted == 0 && addition.Reason != history.BuiltSite {
		books[author].Add(fate, entry)
	}
}

// removersOf names those whose commit took some lines out.
func (t *tally) removersOf(work *history.Work) []string {
	if writers := t.writersOf(t.byCommit[work.RemovedBy], work.Path); len(writers) > 0 {
		return namesOf(writers)
	}
	return []string{t.Author(work.RemovedBy)}
}

// enterCredit says of some credited lines how they reached each of their holders.
func (t *tally) enterCredit(books map[*member]*ledger.Book, a history.Addition, entry ledger.Entry, holders []*member) {
	c := t.byCommit[a.Commit]
	d := t.decisionOn(c, a.Work.Path)
	for _, m := range holders {
		source, uncountedSource := ledger.Credited, ledger.Uncounted
		switch {
		case m != t.bySignature[c.Author] && d != nil && !d.Confirm:
			source, uncountedSource = ledger.Corrected, ledger.Corrected
		case m != t.bySignature[c.Author]:
			source, uncountedSource = ledger.CoAuthored, ledger.CoAuthored
		case c.IsMerge():
			uncountedSource = ledger.InMerges
		case len(holders) > 1:
			source = ledger.Shared
		}
		entry.Lines = a.Lines
		books[m].AddCredit(source, entry)
		entry.Lines = a.Uncounted
		books[m].AddCredit(uncountedSource, entry)
	}
}

// setAside says why nothing in a commit counts, or returns "".
func (t *tally) setAside(c *commit) string {
	switch {
	case c.Starter:
		return reasonStarter
	case c.counts:
		return ""
	case t.in.Window.early(c.date):
		return ledger.BeforeWindow
	case t.in.Window.late(c.date):
		return history.AfterWindow
	}
	return ledger.OtherRepository
}

// fateOf returns the fate of some lines, and those who have the credit for them.
func (t *tally) fateOf(work *history.Work) (fate string, holders []*member) {
	c := t.byCommit[work.Commit]
	writers := t.writersOf(c, work.Path)
	switch {
	case t.setAside(c) != "":
		return t.setAside(c), nil
	case work.Fate == history.Unknown:
		return reasonUnknown, nil
	case noWorkReason(work) != "":
		return noWorkReason(work), nil
	case len(writers) == 0 && t.confirmed(c, work.Path):
		return ledger.Corrected, nil
	case len(writers) == 0 && t.bySignature[c.Author].botKind != "":
		return ledger.ByBot, nil
	case len(writers) == 0:
		return reasonAlias, nil
	}
	fate = t.outcome(writers[0], work)
	if !ledger.Earns(fate) {
		return fate, nil
	}
	if fate == ledger.Credited && len(writers) > 1 {
		return ledger.Shared, writers
	}
	return fate, writers
}

// Author implements ledger.Judge.
func (t *tally) Author(c *history.Commit) string {
	return t.bySignature[c.Author].Name
}

// Fate implements ledger.Judge.
func (t *tally) Fate(work *history.Work) (fate string, holders []string) {
	fate, members := t.fateOf(work)
	return fate, namesOf(members)
}

// addListings lists by writer the files that Input.Lines names.
func (t *tally) addListings() error {
	if t.in.Lines == "" {
		return nil
	}
	for _, s := range t.sources {
		listings, err := ledger.List(s.repo, s.history, ledger.FindFiles(s.history, s.name, t.in.Lines), t)
		if err != nil {
			return s.failure(err)
		}
		for _, listing := range listings {
			listing.Team, listing.Repo = t.in.Name, s.name
			t.Team.Listings = append(t.Team.Listings, listing)
		}
	}
	return nil
}

// NotInLedger returns those of NotCounted that the ledger does not cover. It has
// the others, with git's figures, unless the report was saved without one.
func (p *Person) NotInLedger() []NotCounted {
	inLedger := func(entry NotCounted) bool { return p.Ledger != nil && entry.Reason != reasonRemoved }
	return slices.DeleteFunc(slices.Clone(p.NotCounted), inLedger)
}
