package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// A brief report shows this many people, and this many notes on identities.
const briefPeople = 20

// Full writes the report on everybody.
func Full(out document.Writer, r *Report) {
	write(out, r, false)
}

// Brief writes a report that is short enough for a terminal. Of a very large
// team it shows the largest shares.
func Brief(out document.Writer, r *Report) {
	write(out, r, true)
}

func write(out document.Writer, r *Report, brief bool) {
	for _, team := range r.Teams {
		teamWriter{out: out, team: team.Team, brief: brief}.writeTeam()
		if team.Appendix != "" {
			out.Verbatim(team.Appendix)
		}
	}
	if len(r.Omissions) > 0 {
		out.Heading(1, document.Plain("Omissions and doubts"))
		for _, omission := range r.Omissions {
			out.Item(document.Plain(omission.Subject + ": " + omission.Reason))
		}
	}
	out.Paragraph(document.Plain(contrib.Notice))
}

// teamWriter writes one team's part of the document, in any format.
type teamWriter struct {
	out   document.Writer
	team  *contrib.Team
	brief bool
}

func (w teamWriter) heading(level int, title string) {
	w.out.Heading(level, document.Plain(title))
}

func (w teamWriter) paragraph(content string) {
	w.out.Paragraph(document.Plain(content))
}

func (w teamWriter) item(content string, details ...document.Inline) {
	w.out.Item(document.Plain(content), details...)
}

func (w teamWriter) writeTeam() {
	w.heading(1, w.team.Name)
	w.paragraph(w.scope())
	w.heading(2, "Overall contribution of the team")
	w.paragraph(w.team.Summary)
	everybody := byShare(w.team)
	people := everybody
	if w.brief {
		people = everybody[:min(len(everybody), briefPeople)]
	}
	w.writeShares(people)
	if hidden := len(everybody) - len(people); hidden > 0 {
		w.paragraph("Not shown: " + text.Count(hidden, "person") + " with less. --format markdown or json has everybody.")
	}
	for _, doubt := range w.team.Doubts {
		w.paragraph("These shares are not reliable. " + doubt.Text)
	}
	Corrections(w.out, w.team)
	for _, rewrite := range w.team.Rewrites {
		w.paragraph("Rewrite: " + rewrite.Text)
	}
	for i := range people {
		w.writePerson(&people[i])
	}
	w.writeIdentities()
	w.writeExcluded()
	if w.team.DroppedClaims > 0 {
		w.paragraph(fmt.Sprintf("Dropped %s by the model that the history does not bear out.",
			text.Count(w.team.DroppedClaims, "statement")))
	}
}

// Corrections writes those that changed a team's report.
func Corrections(out document.Writer, team *contrib.Team) {
	for _, applied := range team.Corrections {
		out.Paragraph(document.Plain("Correction: " + applied.Text))
	}
}

// byShare returns the people who take a share, the largest first.
func byShare(team *contrib.Team) []contrib.Person {
	people := slices.DeleteFunc(slices.Clone(team.People), func(p contrib.Person) bool { return !p.TakesShare() })
	slices.SortStableFunc(people, func(a, b contrib.Person) int {
		return cmp.Or(cmp.Compare(b.CreditedLines, a.CreditedLines), cmp.Compare(b.Written(), a.Written()))
	})
	return people
}

func (w teamWriter) scope() string {
	var repos []string
	for _, repo := range w.team.Repos {
		head := cmp.Or(git.Short(repo.Head), "no commit")
		repos = append(repos, fmt.Sprintf("%s (%s at %s)", repo.Name, repo.Branch, head))
	}
	period := "The whole history"
	if w.team.Since != "" || w.team.Until != "" {
		period = fmt.Sprintf("From %s to %s, inclusive,", cmp.Or(w.team.Since, "the start"), cmp.Or(w.team.Until, "now"))
	}
	return fmt.Sprintf("%s of %s. Dates are in %s.", period, text.List(repos), w.team.Zone())
}

func (w teamWriter) writeShares(people []contrib.Person) {
	if len(people) == 0 {
		return
	}
	rows := [][]string{{"Person", "Commits", "Credited", "Share", "Unmerged", "Replaced", "Written", "Docs", "Flags"}}
	for _, p := range people {
		rows = append(rows, []string{
			p.Name,
			text.Number(p.Commits + p.CoAuthoredCommits),
			number(p.CreditedLines),
			contrib.Percent(p.Share),
			number(p.UnmergedLines),
			number(p.ReplacedLines),
			contrib.Percent(p.WrittenShare),
			number(p.DocsLines),
			strings.ReplaceAll(strings.Join(p.FlagIDs(), ", "), "_", " "),
		})
	}
	w.out.Table(document.Table{Rows: document.PlainRows(rows), Numbers: len(rows[0]) - 2})
	w.paragraph("Credited lines are real work that survives on the default branch. " +
		"Written is the share of credited, unmerged and replaced lines together.")
}

func number(lines float64) string {
	return text.Number(contrib.WholeLines(lines))
}

// place names a file or folder, with its repository where the team has several.
func (w teamWriter) place(repo, path string) string {
	if len(w.team.Repos) > 1 {
		return repo + ": " + path
	}
	return path
}

// writeExcluded gives a line to each reason for excluding files, the one with the most lines first.
func (w teamWriter) writeExcluded() {
	if len(w.team.Excluded) == 0 {
		return
	}
	files := map[string][]string{}
	lines := map[string]int{}
	for _, file := range w.team.Excluded {
		files[file.Reason] = append(files[file.Reason], w.place(file.Repo, file.Path))
		lines[file.Reason] += file.Lines
	}
	reasons := slices.SortedFunc(maps.Keys(lines), func(a, b string) int {
		return cmp.Or(cmp.Compare(lines[b], lines[a]), cmp.Compare(a, b))
	})
	w.heading(2, "Excluded files")
	for _, reason := range reasons {
		amount := text.Count(len(files[reason]), "file")
		if lines[reason] > 0 {
			amount += ", " + text.Count(lines[reason], "line")
		}
		w.item(fmt.Sprintf("%s (%s): %s.", contrib.Explain(reason), amount, text.ListSome(files[reason], 3)))
	}
}
