package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// format turns the parts of a report into text or Markdown. All that it is
// given is plain text, which it must escape.
type format interface {
	heading(level int, title string)
	paragraph(content string)
	// bullet writes an item of a list, with any details beneath it.
	bullet(content string, details ...detail)
	// table aligns all columns but the first and the last to the right.
	table(rows [][]string)
	verbatim(lines string)
}

// detail is a line of literal text, such as a path, and the commits that go with it.
type detail struct {
	literal string
	commits []commitLink
}

type commitLink struct {
	id string
	// url may be empty.
	url string
}

// document is the one template of a report, for every team and format.
type document struct {
	format
	team *contrib.Team
	// brief keeps a report on many people short enough for a terminal.
	brief bool
}

// briefPeople is how many people a brief report shows.
const briefPeople = 20

func writeDocument(out format, r *Report, brief bool) {
	for i := range r.Teams {
		document{out, &r.Teams[i], brief}.writeTeam()
		if r.Appendix != nil {
			if appendix := r.Appendix(i); appendix != "" {
				out.verbatim(appendix)
			}
		}
	}
	if len(r.Omissions) > 0 {
		out.heading(1, "Omissions and doubts")
		for _, omission := range r.Omissions {
			out.bullet(omission.Subject + ": " + omission.Reason)
		}
	}
	out.paragraph(contrib.Notice)
}

func (d document) writeTeam() {
	d.heading(1, d.team.Name)
	d.paragraph(d.scope())
	d.heading(2, "Overall contribution of the team")
	d.paragraph(d.team.Summary)
	people := d.team.byShare()
	hidden := 0
	if d.brief && len(people) > briefPeople {
		people, hidden = people[:briefPeople], len(people)-briefPeople
	}
	rows := [][]string{{"Person", "Commits", "Credited", "Share", "Unmerged", "Replaced", "Written", "Docs", "Flags"}}
	for _, p := range people {
		rows = append(rows, []string{
			p.Name, text.Number(p.Commits + p.CoAuthoredCommits), number(p.CreditedLines), contrib.Percent(p.Share), number(p.UnmergedLines),
			number(p.ReplacedLines), contrib.Percent(p.WrittenShare), number(p.DocsLines), strings.ReplaceAll(strings.Join(p.FlagIDs(), ", "), "_", " "),
		})
	}
	if len(people) > 0 {
		d.table(rows)
		d.paragraph("Credited lines are real work that survives on the default branch. Written is the share of credited, unmerged and replaced lines together.")
	}
	if hidden > 0 {
		d.paragraph(fmt.Sprintf("Not shown: %s with less. --format markdown or json has everybody.", text.Count(hidden, "person")))
	}
	for _, rewrite := range d.team.Rewrites {
		d.paragraph("Rewrite: " + rewrite.Text)
	}
	for i := range people {
		d.writePerson(&people[i])
	}
	d.writeIdentities()
	d.writeExcluded()
	if d.team.DroppedClaims > 0 {
		d.paragraph(fmt.Sprintf("Dropped %s by the model that the history does not bear out.", text.Count(d.team.DroppedClaims, "statement")))
	}
}

func number(lines float64) string {
	return text.Number(contrib.WholeLines(lines))
}

func (d document) scope() string {
	var repos []string
	for _, repo := range d.team.Repos {
		repos = append(repos, fmt.Sprintf("%s (%s at %s)", repo.Name, repo.Branch, cmp.Or(git.Short(repo.Head), "no commit")))
	}
	period := "The whole history"
	if d.team.Since+d.team.Until != "" {
		period = fmt.Sprintf("From %s to %s, inclusive,", cmp.Or(d.team.Since, "the start"), cmp.Or(d.team.Until, "now"))
	}
	return fmt.Sprintf("%s of %s. Dates are in %s.", period, text.List(repos), d.team.Zone())
}

// place names a file or folder, with its repository where the team has several.
func (d document) place(repo, path string) string {
	if len(d.team.Repos) > 1 {
		return repo + ": " + path
	}
	return path
}

func (d document) writePerson(p *contrib.Person) {
	d.heading(2, p.Name)
	d.paragraph("Summary: " + p.Summary)
	if p.Role != "" {
		d.paragraph(fmt.Sprintf("Role: %s (%s).", p.Role, strings.Join(p.RoleEvidence, "; ")))
	}
	if p.CreditedLines > 0 {
		d.paragraph("Credit: " + d.credit(p))
	}
	if len(p.Flags) > 0 {
		d.heading(3, "Flags")
		for _, flag := range p.Flags {
			d.bullet(capitalized(strings.ReplaceAll(flag.ID, "_", " ")) + ". " + flag.Text)
		}
	}
	if len(p.Claims) > 0 {
		d.heading(3, "Contributions")
	}
	for _, claim := range p.Claims {
		if claim.Source == contrib.SourceModel {
			claim.Text += fmt.Sprintf(" (%s: %s of code)", claim.Size, contrib.FormatLines(claim.Lines, "line"))
		}
		d.bullet(claim.Text, d.evidence(claim)...)
	}
	if len(p.NotCounted) > 0 {
		d.heading(3, "Not counted")
	}
	for _, entry := range p.NotCounted {
		example := d.place(entry.Examples[0].Repo, entry.Examples[0].Path)
		if entry.Files > 1 {
			example += ", …"
		}
		d.bullet(fmt.Sprintf("%s (%s).", strings.TrimSuffix(entry.Text, "."), example))
	}
}

func (d document) credit(p *contrib.Person) string {
	var kinds, folders, branches []string
	for i, lines := range []float64{p.ByKind.Logic, p.ByKind.Markup, p.ByKind.Style, p.ByKind.Tests} {
		if lines > 0 {
			kinds = append(kinds, number(lines)+" "+[]string{"logic", "markup", "style", "tests"}[i])
		}
	}
	for _, folder := range p.ByFolder {
		name := folder.Folder + "/"
		if folder.Folder == "." {
			name = "the top folder"
		}
		folders = append(folders, fmt.Sprintf("%s of %s", contrib.Percent(folder.Share), d.place(folder.Repo, name)))
	}
	for _, branch := range p.Branches {
		branches = append(branches, fmt.Sprintf("%s on %s", number(branch.UnmergedLines), d.place(branch.Repo, branch.Name)))
	}
	credit := fmt.Sprintf("%s; %s.", strings.Join(kinds, ", "), text.ListSome(folders, 4))
	if len(branches) > 0 {
		credit += " Unmerged: " + text.ListSome(branches, 3) + "."
	}
	return credit
}

func (d document) evidence(claim contrib.Claim) []detail {
	most := 12
	if d.brief {
		most = 4
	}
	var files []contrib.Path
	commits := map[contrib.Path][]commitLink{}
	for _, e := range claim.Evidence {
		file, link := contrib.Path{e.Repo, e.Path}, commitLink{id: git.Short(e.Commit)}
		if page := d.team.Repos[slices.IndexFunc(d.team.Repos, func(r Repo) bool { return r.Name == e.Repo })].URL; page != "" {
			link.url = page + "/commit/" + e.Commit
		}
		if commits[file] = append(commits[file], link); len(commits[file]) == 1 {
			files = append(files, file)
		}
	}
	var details []detail
	for i, file := range files {
		if i == most && len(files) > most+1 {
			return append(details, detail{literal: "and " + text.Count(len(files)-most, "more file")})
		}
		details = append(details, detail{d.place(file.Repo, file.Path), commits[file]})
	}
	return details
}

func (d document) writeIdentities() {
	var entries []func()
	for _, u := range d.team.Unmatched {
		sentence := fmt.Sprintf("%s <%s>, with %s, is on no roster", u.Name, strings.Join(u.Emails, ", "), text.Count(u.Commits, "commit"))
		if u.Commits == 0 {
			sentence = fmt.Sprintf("%s <%s> is seen only in merges or as a co-author, is on no roster and takes no share", u.Name, strings.Join(u.Emails, ", "))
		}
		advice := ". To list them, add this line to the roster:"
		if u.LikelyMatch != "" {
			advice = ". This may be " + u.LikelyMatch + "; if so, add this line to the roster:"
		}
		entries = append(entries, func() { d.bullet(sentence+advice, detail{literal: u.RosterLine}) })
	}
	for _, p := range d.team.People {
		if p.Standing == contrib.StarterAuthor {
			entries = append(entries, func() { d.bullet(p.Name + " wrote only starter code.") })
		}
		var spellings []detail
		for _, id := range p.Identities {
			spellings = append(spellings, detail{literal: strings.TrimSuffix(fmt.Sprintf("%s <%s>: %s", id.Name, id.Email, id.Reason), ": ")})
		}
		if len(spellings) > 1 || len(spellings) == 1 && p.Identities[0].Name != p.Name && p.Identities[0].Reason != "" {
			entries = append(entries, func() { d.bullet(p.Name+" appears as:", spellings...) })
		}
	}
	for _, bot := range d.team.Bots {
		kind := map[string]string{"bot": "a bot", "ai": "an AI agent"}[bot.Kind]
		entries = append(entries, func() {
			d.bullet(fmt.Sprintf("%s is %s and takes no share: %s, %d co-authored.", bot.Name, kind, text.Count(bot.Commits, "commit"), bot.CoAuthoredCommits))
		})
	}
	if len(entries) > 0 {
		d.heading(2, "Identities")
	}
	for i, write := range entries {
		if d.brief && i == briefPeople {
			d.bullet(fmt.Sprintf("%s more are in --format markdown and json.", text.Number(len(entries)-i)))
			break
		}
		write()
	}
}

func (d document) writeExcluded() {
	byReason, lines := map[string][]contrib.Excluded{}, map[string]int{}
	for _, file := range d.team.Excluded {
		byReason[file.Reason] = append(byReason[file.Reason], file)
		lines[file.Reason] += file.Lines
	}
	if len(lines) > 0 {
		d.heading(2, "Excluded files")
	}
	for _, reason := range largestFirst(lines) {
		var names []string
		for _, file := range byReason[reason] {
			names = append(names, d.place(file.Repo, file.Path))
		}
		amount := text.Count(len(names), "file")
		if lines[reason] > 0 {
			amount += ", " + text.Count(lines[reason], "line")
		}
		d.bullet(fmt.Sprintf("%s (%s): %s.", capitalized(explain(reason)), amount, text.ListSome(names, 3)))
	}
}
