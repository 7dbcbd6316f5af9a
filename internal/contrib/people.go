package contrib

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
)

// addPeople fills in every person's figures, files and factual claims.
func (t *tally) addPeople() {
	var total LineCounts
	pieces := map[*member][]*piece{}
	for _, p := range t.pieces {
		total.Add(p.LineCounts)
		pieces[p.member] = append(pieces[p.member], p)
	}
	teamCredit := totalCredit(t.pieces)
	writers := t.lineWriters()
	for _, m := range t.members {
		if m.botKind != "" {
			t.Team.Bots = append(t.Team.Bots, Bot{
				Name:              m.Name,
				Emails:            m.Emails,
				Kind:              m.botKind,
				Commits:           m.Commits + m.Merges,
				CoAuthoredCommits: m.CoAuthoredCommits,
				LinesOwned:        m.LinesOwned,
			})
			continue
		}
		m.setFigures(pieces[m], total)
		m.splitCredit(totalCredit(pieces[m]), teamCredit)
		m.listBranches()
		m.NotCounted = m.listNotCounted()
		evidence := PersonEvidence{Spellings: m.spellings(), Items: itemsOf(pieces[m])}
		m.Files, evidence.Excerpts = t.contributions(m, pieces[m], writers)
		m.Claims = FactualClaims(evidence.Items, MaxFeatureClaims)
		m.Summary = factualSummary(&m.Person, evidence.Items)
		t.Team.People = append(t.Team.People, m.Person)
		t.Evidence.People = append(t.Evidence.People, evidence)
	}
}

func (m *member) setFigures(pieces []*piece, team LineCounts) {
	var own LineCounts
	for _, p := range pieces {
		own.Add(p.LineCounts)
	}
	m.ActiveDays = len(m.days)
	m.CreditedLines = rounded(own.Credited)
	m.UnmergedLines = rounded(own.Unmerged)
	m.ReplacedLines = rounded(own.Replaced)
	m.DocsLines = rounded(own.Docs)
	m.CommentLines = rounded(own.Comments)
	m.Share = rounded(ratio(own.Credited, team.Credited))
	m.WrittenShare = rounded(ratio(own.Written(), team.Written()))
	kinds := m.ByKind
	m.ByKind = ByKind{rounded(kinds.Logic), rounded(kinds.Markup), rounded(kinds.Style), rounded(kinds.Tests)}
}

// eachPerson pairs the humans with their entries in the report, once addPeople has run.
func (t *tally) eachPerson(visit func(*member, *Person)) {
	i := 0
	for _, m := range t.members {
		if m.botKind == "" {
			visit(m, &t.Team.People[i])
			i++
		}
	}
}

func folderOf(file Path) Path {
	if folder, _, nested := strings.Cut(file.Path, "/"); nested {
		return Path{file.Repo, folder}
	}
	return Path{file.Repo, "."}
}

func (m *member) splitCredit(own, team creditTotals) {
	for _, repo := range largestFirst(own.byRepo) {
		lines := own.byRepo[repo]
		m.ByRepo = append(m.ByRepo, RepoCredit{repo, rounded(lines), rounded(ratio(lines, team.byRepo[repo]))})
	}
	for _, folder := range largestFiles(own.byFolder) {
		lines := own.byFolder[folder]
		share := rounded(ratio(lines, team.byFolder[folder]))
		m.ByFolder = append(m.ByFolder, FolderCredit{folder.Repo, folder.Path, rounded(lines), share})
	}
}

func (m *member) listBranches() {
	for branch, lines := range m.branches {
		m.Branches = append(m.Branches, Branch{branch.Repo, branch.Name, rounded(lines)})
	}
	slices.SortFunc(m.Branches, func(a, b Branch) int {
		return cmp.Or(
			cmp.Compare(b.UnmergedLines, a.UnmergedLines),
			cmp.Compare(a.Repo, b.Repo),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

// itemsOf sums pieces by feature and file.
func itemsOf(pieces []*piece) []WorkItem {
	type key struct {
		feature string
		file    Path
	}
	pieces = slices.Clone(pieces)
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(b.Weight(), a.Weight()) })
	var items []WorkItem
	index := map[key]int{}
	for _, p := range pieces {
		i, ok := index[key{p.feature, p.file}]
		if !ok {
			i = len(items)
			index[key{p.feature, p.file}] = i
			items = append(items, WorkItem{Feature: p.feature, File: p.file, MainWriter: p.mainWriter})
		}
		items[i].Lines.Add(p.LineCounts)
		items[i].Commits = append(items[i].Commits, CommitRef{p.commit.ID, p.commit.Subject})
	}
	slices.SortStableFunc(items, func(a, b WorkItem) int { return cmp.Compare(b.Lines.Weight(), a.Lines.Weight()) })
	return items
}

// lineWriters gives, for each line of real work on the default branch, the
// commit that wrote it, at whatever time.
func (t *tally) lineWriters() map[Path][]*commit {
	writers := map[Path][]*commit{}
	for _, s := range t.sources {
		for _, work := range s.history.Work {
			if work.Fate != history.Surviving || !work.Class.IsCode() {
				continue
			}
			// Work behind a later pull merge survives in another version than the measured one.
			metrics := s.metrics[work.Path]
			if len(metrics.Functions) == 0 || metrics.Blob != work.Blob {
				continue
			}
			file := Path{s.name, work.Path}
			if writers[file] == nil {
				writers[file] = make([]*commit, metrics.Lines)
			}
			for _, at := range work.At {
				writers[file][at] = t.byCommit[work.Commit]
			}
		}
	}
	return writers
}

// contributions returns a member's rows of the contribution table, and an excerpt for each.
func (t *tally) contributions(m *member, pieces []*piece, writers map[Path][]*commit) ([]Contribution, []Excerpt) {
	byFile := map[Path]LineCounts{}
	for file := range m.owned {
		byFile[file] = LineCounts{}
	}
	for _, p := range pieces {
		sum := byFile[p.file]
		sum.Add(p.LineCounts)
		byFile[p.file] = sum
	}
	var rows []Contribution
	var excerpts []Excerpt
	for _, file := range slices.SortedFunc(maps.Keys(byFile), comparePaths) {
		sum := byFile[file]
		row := Contribution{
			Repo:          file.Repo,
			Path:          file.Path,
			LinesOwned:    m.owned[file],
			CreditedLines: rounded(sum.Credited),
			UnmergedLines: rounded(sum.Unmerged),
			ReplacedLines: rounded(sum.Replaced),
			DocsLines:     rounded(sum.Docs),
			CommentLines:  rounded(sum.Comments),
		}
		var excerpt Excerpt
		if found := m.excerpts[file]; found != nil {
			slices.Sort(found.At)
			excerpt = *found
		}
		metrics := t.sources.named(file.Repo).metrics[file.Path]
		if sum.Credited > 0 && metrics.Blob == excerpt.Blob {
			row.Functions = functionsOf(m, excerpt.At, metrics.Functions, writers[file])
		}
		row.Description = factualDescription(row)
		rows = append(rows, row)
		excerpts = append(excerpts, excerpt)
	}
	return rows, excerpts
}

// functionsOf returns the functions that hold some of a member's lines, own.
func functionsOf(m *member, own []int32, functions []functionSpan, writers []*commit) (found []Function) {
	for _, f := range functions {
		if i, _ := slices.BinarySearch(own, f.First); i == len(own) || own[i] > f.Last {
			continue
		}
		shared := slices.ContainsFunc(writers[f.First:min(int(f.Last)+1, len(writers))], func(c *commit) bool {
			return c != nil && (c.Starter || len(c.writers) != 1 || c.writers[0] != m)
		})
		found = append(found, Function{Name: f.Name, Complexity: f.Complexity, SoleAuthor: !shared})
	}
	return found
}

// creditTotals is credited lines by where they are.
type creditTotals struct {
	byRepo   map[string]float64
	byFolder map[Path]float64
}

func totalCredit(pieces []*piece) creditTotals {
	var totals creditTotals
	for _, p := range pieces {
		if p.Credited > 0 {
			increase(&totals.byRepo, p.file.Repo, p.Credited)
			increase(&totals.byFolder, folderOf(p.file), p.Credited)
		}
	}
	return totals
}
