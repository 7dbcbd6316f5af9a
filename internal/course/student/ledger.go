package student

import (
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/ledger"
)

// Ledger says what became of the lines that a person committed.
type Ledger struct {
	Committed int
	Fates     []Fate
	// Credit is empty where the credited lines are simply the fate of that name.
	Credit   []CreditSource
	Commands []Command
}

// Fate is the lines that fared alike.
type Fate struct {
	// Text says what the fate means, and who has the credit.
	Label, Text string
	Lines       int
	// Counts is true if the lines go into the figures of their writers.
	Counts         bool
	Commits, Files []Amount
}

// Amount is the lines in one commit or file.
type Amount struct {
	Repo, Name string
	Lines      int
}

// CreditSource is the credited lines that reached a person in one way.
type CreditSource struct {
	Text, Lines string
	Splits      []Split
}

// Split says how the credit for a commit was divided.
type Split struct {
	Repo, Commit, Text string
}

// Command prints a person's committed lines in a clone of a repository.
type Command struct {
	Repo, Command string
	// Masked says that an id in it was hidden, and has to be filled in.
	Masked bool
}

// ledger returns nil for a saved report that has none.
func (c copier) ledger(book *ledger.Ledger) *Ledger {
	if book == nil {
		return nil
	}
	copied := &Ledger{Committed: book.Committed, Fates: each(book.Fates, c.fate), Commands: each(book.Commands, c.command)}
	if book.NeedsCreditExplained() {
		copied.Credit = each(book.Credit, c.creditSource)
	}
	return copied
}

func (c copier) fate(fate ledger.Fate) Fate {
	return Fate{
		Label:   ledger.Label(fate.Fate),
		Text:    c.rename(fate.Describe()),
		Lines:   fate.Lines,
		Counts:  ledger.Earns(fate.Fate),
		Commits: each(fate.Commits, func(c ledger.Commit) Amount { return Amount{c.Repo, c.Commit, c.Lines} }),
		Files:   each(fate.Files, func(f ledger.File) Amount { return Amount{f.Repo, f.Path, f.Lines} }),
	}
}

func (c copier) creditSource(credit ledger.Credit) CreditSource {
	splits := each(credit.Commits, func(split ledger.Split) Split {
		return Split{Repo: split.Repo, Commit: split.Commit, Text: c.rename(split.Describe())}
	})
	return CreditSource{Text: credit.Text, Lines: ledger.Figure(credit.Lines), Splits: splits}
}

func (c copier) command(command ledger.Command) Command {
	masked := command.MaskAuthors(c.ids.inAccount)
	return Command{Repo: command.Repo, Command: masked, Masked: masked != command.Command}
}

func (c copier) correction(applied correction.Applied) string {
	return c.rename(applied.Text)
}
