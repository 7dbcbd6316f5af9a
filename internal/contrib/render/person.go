package render

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

func (w teamWriter) writePerson(p *contrib.Person) {
	w.heading(2, p.Name)
	w.paragraph("Summary: " + p.Summary)
	if p.Role != "" {
		w.paragraph(fmt.Sprintf("Role: %s (%s).", p.Role, strings.Join(p.RoleEvidence, "; ")))
	}
	if p.CreditedLines > 0 {
		w.paragraph("Credit: " + w.credit(p))
	}
	if len(p.Flags) > 0 {
		w.heading(3, "Flags")
	}
	for _, flag := range p.Flags {
		w.item(flag.Title() + ". " + flag.Text)
	}
	if len(p.Claims) > 0 {
		w.heading(3, "Contributions")
	}
	for _, claim := range p.Claims {
		if claim.Source == contrib.SourceModel {
			claim.Text += fmt.Sprintf(" (%s: %s of code)", claim.Size, contrib.FormatLines(claim.Lines, "line"))
		}
		w.item(claim.Text, w.evidence(claim)...)
	}
	w.writeOtherWork(p.OtherWork)
	w.writeLedger(p.Ledger)
	notCounted := p.NotInLedger()
	if len(notCounted) > 0 {
		w.heading(3, "Not counted")
	}
	for _, entry := range notCounted {
		example := w.place(entry.Examples[0].Repo, entry.Examples[0].Path)
		if entry.Files > 1 {
			example += ", …"
		}
		w.item(fmt.Sprintf("%s (%s).", strings.TrimSuffix(entry.Text, "."), example))
	}
}

func (w teamWriter) writeOtherWork(kinds []contrib.OtherWork) {
	if len(kinds) > 0 {
		w.heading(3, "Work that is not measured in lines")
	}
	for _, work := range kinds {
		var examples []document.Inline
		for _, file := range work.Examples {
			examples = append(examples, document.Code(w.place(file.Repo, file.Path)))
		}
		w.item(fmt.Sprintf("%s: %s in %s.", contrib.Explain(work.Kind),
			text.Count(work.Files, "file"), text.Count(work.Commits, "commit")), examples...)
	}
}

// credit says what kind a person's lines are, and where they are.
func (w teamWriter) credit(p *contrib.Person) string {
	var kinds, folders, branches []string
	addKind := func(lines float64, kind string) {
		if lines > 0 {
			kinds = append(kinds, number(lines)+" "+kind)
		}
	}
	addKind(p.ByKind.Logic, "logic")
	addKind(p.ByKind.Markup, "markup")
	addKind(p.ByKind.Style, "style")
	addKind(p.ByKind.Tests, "tests")
	for _, folder := range p.ByFolder {
		name := folder.Folder + "/"
		if folder.Folder == "." {
			name = "the top folder"
		}
		folders = append(folders, contrib.Percent(folder.Share)+" of "+w.place(folder.Repo, name))
	}
	for _, branch := range p.Branches {
		branches = append(branches, number(branch.UnmergedLines)+" on "+w.place(branch.Repo, branch.Name))
	}
	credit := fmt.Sprintf("%s; %s.", strings.Join(kinds, ", "), text.ListSome(folders, 4))
	if len(branches) > 0 {
		credit += " Unmerged: " + text.ListSome(branches, 3) + "."
	}
	return credit
}

// evidence returns a line for each file that a claim cites, with its commits.
func (w teamWriter) evidence(claim contrib.Claim) []document.Inline {
	maxFiles := 12
	if w.brief {
		maxFiles = 4
	}
	var lines []document.Inline
	lineOf := map[contrib.Path]int{}
	for _, e := range claim.Evidence {
		file := contrib.Path{Repo: e.Repo, Path: e.Path}
		if _, seen := lineOf[file]; !seen {
			lineOf[file] = len(lines)
			lines = append(lines, document.Code(w.place(e.Repo, e.Path)))
		}
		lines[lineOf[file]] = document.Join(lines[lineOf[file]], w.commitLink(e.Repo, e.Commit))
	}
	if more := len(lines) - maxFiles; more > 1 {
		return append(lines[:maxFiles], document.Code("and "+text.Count(more, "more file")))
	}
	return lines
}

func (w teamWriter) commitLink(repoName, commit string) document.Inline {
	for _, repo := range w.team.Repos {
		if repo.Name == repoName && repo.URL != "" {
			return document.Link(git.Short(commit), repo.URL+"/commit/"+commit)
		}
	}
	return document.Link(git.Short(commit), "")
}
