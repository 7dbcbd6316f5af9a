package pages

import (
	"cmp"
	"html/template"
	"reflect"
	"slices"
	"strconv"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

const (
	// maxPlaces is the most folders shown for one person.
	maxPlaces = 6
	// firstFiles is how many of a claim's files show before it is opened.
	firstFiles = 3
)

// PersonPage renders the page of the person of that name, who must be in the team.
func (t *Team) PersonPage(name string, options Options) template.HTML {
	return t.personPage(name, options, instructorNotes{})
}

func (t *Team) personPage(name string, options Options, added instructorNotes) template.HTML {
	m := t.byName[name]
	page := struct {
		*member
		Options
		Team      *Team
		Teammates []*member
		Window    string
		Tabs      sprintTabs
		Notes     instructorNotes
		Body      template.HTML
	}{member: m, Options: options, Team: t, Window: t.window(), Notes: added, Body: t.bodies.render(t.newPersonBody(m))}
	page.Tabs = t.tabs(func(other *Team) string {
		if same := other.byName[name]; same != nil {
			return same.URL
		}
		return other.URL
	})
	if len(t.Members) <= colours {
		page.Teammates = t.Members
	}
	return render("person", page)
}

type personBody struct {
	*member
	Sprints       *sprintTable
	Claims        []claimRow
	Kinds, Places []measure
	Activity      activityChart
	Files         []contributionRow
	NotCounted    []notCountedRow
	OtherWork     []otherWorkRow
	Branches      []measure
	Ledger        *ledgerView
}

// renderedBodies holds people's pages by their address, without the parts that only the instructor sees.
// The students' are mostly the same, and are then not rendered again. It may be nil.
type renderedBodies map[string]renderedBody

type renderedBody struct {
	from personBody
	html template.HTML
}

func (r renderedBodies) render(body personBody) template.HTML {
	// Comparing all that the template gets keeps anything else from reaching students.
	if earlier, found := r[body.URL]; found && reflect.DeepEqual(earlier.from, body) {
		return earlier.html
	}
	html := render("person-body", body)
	if r != nil {
		r[body.URL] = renderedBody{body, html}
	}
	return html
}

type claimRow struct {
	student.Claim
	// MoreFiles is folded away.
	Files, MoreFiles []evidenceRow
}

type evidenceRow struct {
	Label   string
	Commits []Link
}

// measure is a labelled bar.
type measure struct {
	Label       string
	Lines, Part float64
}

type contributionRow struct {
	student.Contribution
	Label string
	// Alone lists the functions that they alone wrote, each with its complexity.
	Alone string
}

type notCountedRow struct {
	student.NotCounted
	Label    string
	Examples []string
}

type otherWorkRow struct {
	student.OtherWork
	Label    string
	Examples []string
}

func (t *Team) newPersonBody(m *member) personBody {
	body := personBody{member: m, Activity: newActivityChart(t.Team, []*member{m}), Ledger: t.newLedgerView(m.Ledger)}
	body.Sprints = t.sprintTable([]*member{m})
	for _, claim := range m.Claims {
		row := claimRow{Claim: claim, Files: t.evidence(claim)}
		if len(row.Files) > firstFiles+1 {
			row.MoreFiles = row.Files[firstFiles:]
			row.Files = row.Files[:firstFiles]
		}
		body.Claims = append(body.Claims, row)
	}
	for _, kind := range []measure{{Label: "Logic", Lines: m.ByKind.Logic}, {Label: "Markup", Lines: m.ByKind.Markup},
		{Label: "Style", Lines: m.ByKind.Style}, {Label: "Tests", Lines: m.ByKind.Tests}} {
		kind.Part = ratio(kind.Lines, m.CreditedLines)
		body.Kinds = append(body.Kinds, kind)
	}
	for _, folder := range m.ByFolder[:min(len(m.ByFolder), maxPlaces)] {
		label := t.label(folder.Repo, folder.Folder+"/")
		if folder.Folder == "." {
			label = cmp.Or(t.label(folder.Repo, ""), "Top level")
		}
		body.Places = append(body.Places, measure{Label: label, Lines: folder.CreditedLines, Part: folder.Share})
	}
	for _, branch := range m.Branches {
		body.Branches = append(body.Branches, measure{Label: t.label(branch.Repo, branch.Name), Lines: branch.UnmergedLines})
	}
	for _, file := range m.Files {
		body.Files = append(body.Files, contributionRow{file, t.label(file.Repo, file.Path), writtenAlone(file.Functions)})
	}
	slices.SortStableFunc(body.Files, func(a, b contributionRow) int {
		return cmp.Compare(b.CreditedLines+b.UnmergedLines+b.ReplacedLines, a.CreditedLines+a.UnmergedLines+a.ReplacedLines)
	})
	for _, item := range m.NotCounted {
		body.NotCounted = append(body.NotCounted, notCountedRow{item, sentence(item.Reason), t.labels(item.Examples)})
	}
	for _, work := range m.OtherWork {
		body.OtherWork = append(body.OtherWork, otherWorkRow{work, contrib.Explain(work.Kind), t.labels(work.Examples)})
	}
	return body
}

func (t *Team) labels(files []student.Path) []string {
	var labels []string
	for _, file := range files {
		labels = append(labels, t.label(file.Repo, file.Path))
	}
	return labels
}

// evidence groups a claim's commits by file.
func (t *Team) evidence(claim student.Claim) []evidenceRow {
	var rows []evidenceRow
	index := map[string]int{}
	for _, evidence := range claim.Evidence {
		label := t.label(evidence.Repo, evidence.Path)
		if _, seen := index[label]; !seen {
			index[label] = len(rows)
			rows = append(rows, evidenceRow{Label: label})
		}
		row := &rows[index[label]]
		row.Commits = append(row.Commits, t.commitLink(evidence.Repo, evidence.Commit))
	}
	return rows
}

func writtenAlone(functions []student.Function) string {
	functions = slices.DeleteFunc(slices.Clone(functions), func(f student.Function) bool { return !f.SoleAuthor })
	slices.SortStableFunc(functions, func(a, b student.Function) int { return cmp.Compare(b.Complexity, a.Complexity) })
	names := make([]string, len(functions))
	for i, function := range functions {
		names[i] = function.Name + " (" + strconv.Itoa(function.Complexity) + ")"
	}
	return text.ListSome(names, 4)
}
