package pages

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"

	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

// maxCodeLines is the most lines that one page shows by writer.
const maxCodeLines = 5000

// OwnOptions place a student's own page, whose team has their link as its URL.
type OwnOptions struct {
	// Meta goes under the heading, Top above the ledger, and Form after their code.
	Meta      string
	Top, Form template.HTML
}

type ownFile struct {
	Link
	Lines float64
}

// OwnPage renders the page of the person of that name for themselves. It leads to no page on a teammate.
func (t *Team) OwnPage(name string, options OwnOptions) template.HTML {
	m := t.byName[name]
	page := struct {
		*member
		OwnOptions
		Team         *Team
		Window       string
		Tabs         sprintTabs
		Notes        instructorNotes
		Ledger       *ledgerView
		Body         personBody
		Mine, Others []ownFile
	}{member: m, OwnOptions: options, Team: t, Window: t.window(), Body: t.newPersonBody(m)}
	page.Tabs = t.tabs(func(other *Team) string { return other.URL })
	if page.Body.Sprints != nil {
		for i, sprint := range t.sprints {
			page.Body.Sprints.Rows[0].Cells[i].URL = sprint.pages.URL
		}
	}
	page.Ledger, page.Body.Ledger = page.Body.Ledger, nil
	if page.Ledger != nil {
		page.Ledger.Own = true
		for _, fate := range page.Ledger.Fates {
			for _, rows := range [][]amountRow{fate.Commits.Rows, fate.Files.Rows} {
				for i := range rows {
					rows[i].Point = t.URL + "?about=" + url.QueryEscape(rows[i].About) + "#answer"
				}
			}
		}
	}
	written := map[student.Path]float64{}
	for _, file := range m.Files {
		written[student.Path{Repo: file.Repo, Path: file.Path}] = file.CreditedLines + file.DocsLines
	}
	for _, file := range t.Files {
		address := t.URL + "/code?" + url.Values{"repo": {file.Repo}, "path": {file.Path}}.Encode()
		row := ownFile{Link{Text: t.label(file.Repo, file.Path), URL: address}, 0}
		if row.Lines = written[student.Path{Repo: file.Repo, Path: file.Path}]; row.Lines > 0 {
			page.Mine = append(page.Mine, row)
		} else {
			page.Others = append(page.Others, row)
		}
	}
	slices.SortStableFunc(page.Mine, func(a, b ownFile) int { return cmp.Compare(b.Lines, a.Lines) })
	return render("own", page)
}

// Ledger renders the ledger of the person of that name, who must be in the team.
func (t *InstructorTeam) Ledger(name string) template.HTML {
	m := t.team.byName[name]
	if view := t.team.newLedgerView(m.Ledger); view != nil {
		return render("own-ledger", struct {
			Colour string
			Ledger *ledgerView
		}{m.Colour, view})
	}
	return ""
}

// PersonURL is the address of the page of the person of that name, who must be in the team.
func (t *InstructorTeam) PersonURL(name string) string { return t.team.byName[name].URL }

// Code renders some files by writer.
func (t *InstructorTeam) Code(files []student.Code) template.HTML { return t.team.code(files, "") }

// Code renders a file by writer, with links that point the student's answer at its commits.
func (t *Team) Code(file student.Code) template.HTML { return t.code([]student.Code{file}, t.URL) }

type codeView struct {
	Files []codeFile
	// Home is the student's page, or empty. Omitted counts the lines over the limit.
	Home    string
	Omitted int
}

type codeFile struct {
	Label  string
	Blocks []codeBlock
}

type codeBlock struct {
	student.Block
	Colour, Names string
	Link, ViaLink Link
}

func (t *Team) code(files []student.Code, home string) template.HTML {
	view := codeView{Home: home}
	room := maxCodeLines
	for _, file := range files {
		shown := codeFile{Label: t.label(file.Repo, file.Path)}
		for _, block := range file.Blocks {
			fitting := min(room, len(block.Lines))
			view.Omitted += len(block.Lines) - fitting
			room -= fitting
			if fitting > 0 {
				block.Lines = block.Lines[:fitting]
				shown.Blocks = append(shown.Blocks, t.newCodeBlock(file.Repo, block))
			}
		}
		if len(shown.Blocks) > 0 {
			view.Files = append(view.Files, shown)
		}
	}
	return render("code", view)
}

func (t *Team) newCodeBlock(repo string, block student.Block) codeBlock {
	shown := codeBlock{
		Block: block, Colour: "c0", Names: cmp.Or(text.List(block.Writers), "Writer not known"),
		Link: t.commitLink(repo, block.Commit), ViaLink: t.commitLink(repo, block.Via),
	}
	if len(block.Writers) > 0 && t.byName[block.Writers[0]] != nil {
		shown.Colour = t.byName[block.Writers[0]].Colour
	}
	return shown
}
