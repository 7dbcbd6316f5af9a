package render

import (
	"fmt"

	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// A fate shows this many of its commits, files and people. JSON has them all.
const ledgerExamples = 5

func (w teamWriter) writeLedger(book *ledger.Ledger) {
	if book == nil || len(book.Fates)+len(book.Credit) == 0 {
		return
	}
	w.heading(3, "Where the "+text.Count(book.Committed, "committed line")+" went")
	for _, fate := range book.Fates {
		w.item(fmt.Sprintf("%s %s. %s.%s", text.Number(fate.Lines), fate.Fate, fate.Text, fatePeople(fate)),
			w.fateDetails(fate)...)
	}
	for _, command := range book.Commands {
		w.item("To check the sum, run this in a clone of "+command.Repo+":", document.Code(command.Command))
	}
	if !book.NeedsCreditExplained() {
		return
	}
	w.heading(3, "Where the credited lines came from")
	for _, credit := range book.Credit {
		var splits []document.Inline
		for _, split := range credit.Commits[:min(len(credit.Commits), ledgerExamples)] {
			splits = append(splits, document.Join(document.Plain(split.Describe()), w.commitLink(split.Repo, split.Commit)))
		}
		if more := len(credit.Commits) - len(splits); more > 0 {
			splits = append(splits, document.Plain("and "+text.Count(more, "more commit")))
		}
		w.item(fmt.Sprintf("%s: %s.", credit.Text, ledger.Figure(credit.Lines)), splits...)
	}
}

// fatePeople says who has the credit for a fate's lines, where that does not go without saying.
func fatePeople(fate ledger.Fate) string {
	sentences := ""
	if fate.NamesHolders() {
		sentences += " Credit: " + ledger.ListHolders(fate.Holders) + "."
	}
	if len(fate.RemovedBy) > 0 {
		sentences += " Taken out by " + ledger.ListHolders(fate.RemovedBy) + "."
	}
	return sentences
}

// fateDetails returns a line with a fate's largest files, and one with its largest commits.
func (w teamWriter) fateDetails(fate ledger.Fate) []document.Inline {
	if w.brief {
		return nil
	}
	files := document.Plain("In " + text.Count(len(fate.Files), "file") + ":")
	for _, file := range fate.Files[:min(len(fate.Files), ledgerExamples)] {
		files = document.Join(files, document.Raw(" "), document.Code(w.place(file.Repo, file.Path)), amount(file.Lines))
	}
	commits := document.Plain("In " + text.Count(len(fate.Commits), "commit") + ":")
	for _, commit := range fate.Commits[:min(len(fate.Commits), ledgerExamples)] {
		commits = document.Join(commits, w.commitLink(commit.Repo, commit.Commit), amount(commit.Lines))
	}
	return []document.Inline{withRest(files, len(fate.Files)), withRest(commits, len(fate.Commits))}
}

func amount(lines int) document.Inline {
	return document.Raw(" (" + text.Number(lines) + ")")
}

func withRest(list document.Inline, length int) document.Inline {
	if length <= ledgerExamples {
		return list
	}
	return document.Join(list, document.Raw(" and "+text.Number(length-ledgerExamples)+" more"))
}
