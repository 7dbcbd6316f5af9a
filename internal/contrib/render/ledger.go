package render

import (
	"fmt"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// examples is how many of a fate's commits and files are shown. JSON has them all.
func (w teamWriter) examples() int {
	if w.brief {
		return 2
	}
	return 8
}

func (w teamWriter) writeLedger(book *ledger.Ledger) {
	if book == nil {
		return
	}
	if len(book.Fates) > 0 {
		w.heading(3, "Where the "+text.Count(book.Committed, "committed line")+" went")
		for _, fate := range book.Fates {
			w.item(fmt.Sprintf("%s: %s. %s", ledger.Label(fate.Fate), text.Number(fate.Lines), fate.Describe()),
				w.fateDetails(fate)...)
		}
		for _, command := range book.Commands {
			w.item("To check the sum, run this in a clone of "+command.Repo+":", document.Code(command.Command))
		}
	}
	if book.NeedsCreditExplained() {
		w.writeCreditSources(book.Credit)
	}
}

func (w teamWriter) writeCreditSources(sources []ledger.Credit) {
	w.heading(3, "Where the credited lines came from")
	for _, credit := range sources {
		var splits []document.Inline
		for _, split := range credit.Commits[:min(len(credit.Commits), w.examples())] {
			link := w.commitLink(split.Repo, split.Commit)
			splits = append(splits, document.Join(document.Plain(split.Describe()), link))
		}
		if more := len(credit.Commits) - len(splits); more > 0 {
			splits = append(splits, document.Plain("and "+text.Count(more, "more commit")))
		}
		w.item(fmt.Sprintf("%s: %s.", credit.Text, ledger.Figure(credit.Lines)), splits...)
	}
}

// fateDetails returns a line with a fate's largest files, and one with its largest commits.
func (w teamWriter) fateDetails(fate ledger.Fate) []document.Inline {
	if w.brief && (fate.Fate == history.BlankLines || fate.Fate == history.WhiteSpace) {
		return nil
	}
	files := document.Raw("Files:")
	for _, file := range fate.Files[:min(len(fate.Files), w.examples())] {
		files = document.Join(files, document.Raw("  "), document.Code(w.place(file.Repo, file.Path)), amount(file.Lines))
	}
	commits := document.Raw("Commits:")
	for _, commit := range fate.Commits[:min(len(fate.Commits), w.examples())] {
		commits = document.Join(commits, w.commitLink(commit.Repo, commit.Commit), amount(commit.Lines))
	}
	return []document.Inline{w.withRest(files, len(fate.Files)), w.withRest(commits, len(fate.Commits))}
}

func amount(lines int) document.Inline {
	return document.Raw(" (" + text.Number(lines) + ")")
}

func (w teamWriter) withRest(list document.Inline, length int) document.Inline {
	if length <= w.examples() {
		return list
	}
	return document.Join(list, document.Raw(" and "+text.Number(length-w.examples())+" more"))
}
