package analysis

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/contrib/sums"
)

// committed is a commit of a repository. It may be after the deadline.
type committed struct {
	*graph.Commit
	source *source
}

// addLedgers gives every person their ledger. It runs after addPeople.
func (t *tally) addLedgers() {
	commits := map[*member][]committed{}
	commands := map[*member][]ledger.Command{}
	memberOf := t.memberFinder()
	for _, s := range t.sources {
		byAuthor := sums.GroupBy(slices.Concat(s.history.Commits, s.history.Late), func(c *graph.Commit) *member {
			if c.Index != int(history.NoCommit) {
				return s.commits[c.Index].author()
			}
			return memberOf(c.Author)
		})
		for m, own := range byAuthor {
			for _, c := range own {
				commits[m] = append(commits[m], committed{c, s})
			}
		}
		for m, command := range ledger.Commands(byAuthor, s.Refs) {
			commands[m] = append(commands[m], ledger.Command{Repo: s.Name, Command: command})
		}
	}
	files := make([]ledger.File, len(t.files))
	for i, f := range t.files {
		files[i] = ledger.File{Repo: f.Repo, Path: f.Path}
	}
	book := ledger.NewBook(files, contrib.Explain)
	// A bot has no ledger, but its commits may credit people.
	for _, m := range t.members {
		for _, c := range commits[m] {
			for _, addition := range c.source.history.Additions(c.Commit) {
				t.enter(book, c, addition)
			}
		}
		m.Ledger = book.Close()
	}
	t.eachPerson(func(m *member, p *contrib.Person) {
		p.Ledger = m.Ledger
		p.Ledger.Credit, p.Ledger.Commands = m.credits.List(), commands[m]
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

// enter writes an addition into its author's book, and its credit into that of its writers.
func (t *tally) enter(book *ledger.Book, in committed, addition history.Addition) {
	s := in.source
	entry := ledger.Entry{Repo: s.Name, Commit: in.ID, File: s.files[addition.Path].rank, Lines: int(addition.Lines)}
	c := s.commit(history.CommitIndex(in.Index))
	reason := s.history.Reason(addition)
	fate := reason
	switch {
	case addition.Work != history.NoWork:
		w := s.work(s.history.WorkAt(addition.Work))
		var holders []*member
		fate, holders = t.fateOf(w)
		entry.Holders = namesOf(holders)
		if fate == ledger.Credited || fate == ledger.Shared {
			t.enterCredit(w, addition, entry, holders)
		}
		if fate == ledger.Replaced {
			entry.Holders, entry.RemovedBy = t.keepersOf(w, holders), t.removersOf(w)
		}
		if t.confirmed(c, w.file) && len(holders) > 0 && !slices.Contains(holders, c.author()) {
			fate = ledger.Corrected
		}
	case c != nil && t.setAside(c) != "":
		fate = t.setAside(c)
	}
	if addition.Origin != history.NoWork {
		_, holders := t.fateOf(s.work(s.history.WorkAt(addition.Origin)))
		entry.Holders = namesOf(holders)
	}
	// A file that git cannot read is listed, though it has no lines.
	if addition.Lines > 0 || addition.Uncounted == 0 && reason != history.BuiltSite {
		book.Add(fate, entry)
	}
}

// keepersOf names the holders of replaced lines. A co-author who took them out keeps nothing, and has an empty name.
func (t *tally) keepersOf(w work, holders []*member) []string {
	names := namesOf(holders)
	// The first holder decided the fate.
	for i, m := range holders[1:] {
		if t.outcome(m, w) != ledger.Replaced {
			names[1+i] = ""
		}
	}
	return names
}

// removersOf names those whose commit took some lines out.
func (t *tally) removersOf(w work) []string {
	if writers := t.writersOf(w.remover, w.file); len(writers) > 0 {
		return namesOf(writers)
	}
	return namesOf(w.remover.author().alone())
}

// enterCredit says of some credited lines how they reached each of their holders.
func (t *tally) enterCredit(w work, addition history.Addition, entry ledger.Entry, holders []*member) {
	d := t.decisionOn(w.commit, w.file.Path)
	for _, m := range holders {
		source, uncountedSource := ledger.Credited, ledger.Uncounted
		switch {
		case m != w.commit.author() && d != nil && !d.Confirm:
			source, uncountedSource = ledger.Corrected, ledger.Corrected
		case m != w.commit.author():
			source, uncountedSource = ledger.CoAuthored, ledger.CoAuthored
		case w.commit.IsMerge():
			uncountedSource = ledger.InMerges
		case len(holders) > 1:
			source = ledger.Shared
		}
		entry.Lines = int(addition.Lines)
		m.credits.Add(source, entry)
		entry.Lines = int(addition.Uncounted)
		m.credits.Add(uncountedSource, entry)
	}
}

// setAside says why nothing in a commit counts, or returns "".
func (t *tally) setAside(c *commit) string {
	switch {
	case c.Starter:
		return contrib.ReasonStarter
	case c.counts:
		return ""
	case t.in.Window.IsEarly(c.date):
		return ledger.BeforeWindow
	case t.in.Window.IsLate(c.date):
		return history.AfterWindow
	}
	return ledger.OtherRepository
}

// fateOf returns the fate of some lines, and those who have the credit for them.
func (t *tally) fateOf(w work) (fate string, holders []*member) {
	if reason := t.setAside(w.commit); reason != "" {
		return reason, nil
	}
	if reason := noWorkReason(w); reason != "" {
		return reason, nil
	}
	writers := t.writersOf(w.commit, w.file)
	switch {
	case w.Fate == history.Unknown:
		return contrib.ReasonUnknown, nil
	case len(writers) == 0 && t.confirmed(w.commit, w.file):
		return ledger.Corrected, nil
	case len(writers) == 0 && w.commit.author().botKind != "":
		return ledger.ByBot, nil
	case len(writers) == 0:
		return contrib.ReasonAlias, nil
	}
	fate = t.outcome(writers[0], w)
	if !ledger.Earns(fate) {
		return fate, nil
	}
	if fate == ledger.Credited && len(writers) > 1 {
		return ledger.Shared, writers
	}
	return fate, writers
}

// judge implements ledger.Judge for one repository.
type judge struct {
	*tally
	source *source
}

func (j judge) Author(c *graph.Commit) string {
	return j.source.commits[c.Index].author().Name
}

func (j judge) Fate(lines *history.Work) (fate string, holders []string) {
	fate, members := j.fateOf(j.source.work(lines))
	return fate, namesOf(members)
}

// addListings lists by writer the files that Input.Lines names.
func (t *tally) addListings() error {
	if t.in.Lines == "" {
		return nil
	}
	for _, s := range t.sources {
		listings, err := ledger.List(s.Git, s.history, ledger.FindFiles(s.history, s.Name, t.in.Lines), judge{t, s})
		if err != nil {
			return s.Failure(err)
		}
		for _, listing := range listings {
			listing.Team, listing.Repo = t.in.Name, s.Name
			t.Team.Listings = append(t.Team.Listings, listing)
		}
	}
	return nil
}
