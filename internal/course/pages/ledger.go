package pages

import "example.com/recount/internal/course/student"

// maxLedgerRows is the most commits, and the most files, that one fate opens to. report.json has them all.
const maxLedgerRows = 25

type ledgerView struct {
	*student.Ledger
	Fates  []fateRow
	Credit []creditRow
	// Own is true on the page of the student whose ledger it is.
	Own bool
}

type fateRow struct {
	student.Fate
	// FirstUncounted is true for the first of the fates that earn nothing.
	FirstUncounted bool
	Part           float64
	Commits, Files amounts
}

// amounts is the largest commits or files of a fate, and the sum of the others.
type amounts struct {
	Rows            []amountRow
	More, MoreLines int
}

type amountRow struct {
	Link  Link
	Lines int
	// About names the commit or file in a student's answer. Point is set on their own page, and leads to the form.
	About, Point string
}

type creditRow struct {
	student.CreditSource
	Splits []splitRow
	More   int
}

type splitRow struct {
	Link Link
	Text string
}

// newLedgerView returns nil if there is nothing to show.
func (t *Team) newLedgerView(book *student.Ledger) *ledgerView {
	if book == nil || len(book.Fates)+len(book.Credit) == 0 {
		return nil
	}
	view := &ledgerView{Ledger: book}
	for i, fate := range book.Fates {
		view.Fates = append(view.Fates, fateRow{
			Fate:           fate,
			FirstUncounted: !fate.Counts && (i == 0 || book.Fates[i-1].Counts),
			Part:           ratio(float64(fate.Lines), float64(book.Committed)),
			Commits:        newAmounts(fate.Commits, t.commitRow),
			Files:          newAmounts(fate.Files, t.fileRow),
		})
	}
	for _, credit := range book.Credit {
		row := creditRow{CreditSource: credit, More: max(0, len(credit.Splits)-maxLedgerRows)}
		for _, split := range credit.Splits[:len(credit.Splits)-row.More] {
			row.Splits = append(row.Splits, splitRow{t.commitLink(split.Repo, split.Commit), split.Text})
		}
		view.Credit = append(view.Credit, row)
	}
	return view
}

func (t *Team) commitRow(commit student.Amount) amountRow {
	return amountRow{Link: t.commitLink(commit.Repo, commit.Name), Lines: commit.Lines, About: commit.Name}
}

func (t *Team) fileRow(file student.Amount) amountRow {
	label := t.label(file.Repo, file.Name)
	return amountRow{Link: Link{Text: label}, Lines: file.Lines, About: label}
}

func newAmounts(all []student.Amount, row func(student.Amount) amountRow) amounts {
	var list amounts
	for i, amount := range all {
		if i < maxLedgerRows {
			list.Rows = append(list.Rows, row(amount))
			continue
		}
		list.More++
		list.MoreLines += amount.Lines
	}
	return list
}
