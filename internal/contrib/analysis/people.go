package analysis

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/measure"
	"example.com/recount/internal/contrib/sums"
)

// addPeople fills in every person's figures, files and factual claims.
func (t *tally) addPeople() {
	total := sumOf(t.pieces)
	pieces := sums.GroupBy(t.pieces, func(p *piece) *member { return p.member })
	teamCredit := totalCredit(t.pieces)
	writers := t.lineWriters()
	t.Team.People = make([]contrib.Person, 0, len(t.members))
	for _, m := range t.members {
		if m.botKind != "" {
			t.Team.Bots = append(t.Team.Bots, contrib.Bot{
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
		evidence := contrib.PersonEvidence{Items: itemsOf(pieces[m])}
		m.Files, evidence.Excerpts = m.contributions(pieces[m], writers)
		groups, own := contrib.ByFeature(evidence.Items), contrib.Total(evidence.Items)
		m.Claims = contrib.ClaimsOn(groups, own, contrib.MaxFeatureClaims)
		m.Summary = contrib.FactualSummary(&m.Person, groups, own)
		t.Team.People = append(t.Team.People, m.Person)
		if t.in.Model != nil {
			evidence.Spellings = m.spellings()
			t.Evidence.People = append(t.Evidence.People, evidence)
		}
		m.files, m.notCounted = nil, nil
	}
}

func (m *member) setFigures(pieces []*piece, team contrib.LineCounts) {
	own := sumOf(pieces)
	m.ActiveDays = len(m.days)
	m.CreditedLines = sums.Rounded(own.Credited)
	m.UnmergedLines = sums.Rounded(own.Unmerged)
	m.ReplacedLines = sums.Rounded(own.Replaced)
	m.DocsLines = sums.Rounded(own.Docs)
	m.CommentLines = sums.Rounded(own.Comments)
	m.Share = sums.Rounded(sums.Ratio(own.Credited, team.Credited))
	m.WrittenShare = sums.Rounded(sums.Ratio(own.Written(), team.Written()))
	kinds := m.ByKind
	m.ByKind = contrib.ByKind{
		Logic:  sums.Rounded(kinds.Logic),
		Markup: sums.Rounded(kinds.Markup),
		Style:  sums.Rounded(kinds.Style),
		Tests:  sums.Rounded(kinds.Tests),
	}
}

// eachPerson pairs the humans with their entries in the report, once addPeople has run.
func (t *tally) eachPerson(visit func(*member, *contrib.Person)) {
	i := 0
	for _, m := range t.members {
		if m.botKind == "" {
			visit(m, &t.Team.People[i])
			i++
		}
	}
}

func folderOf(file contrib.Path) contrib.Path {
	if folder, _, nested := strings.Cut(file.Path, "/"); nested {
		return contrib.Path{Repo: file.Repo, Path: folder}
	}
	return contrib.Path{Repo: file.Repo, Path: "."}
}

func (m *member) splitCredit(own, team creditTotals) {
	for _, repo := range sums.LargestFirst(own.byRepo) {
		lines := own.byRepo[repo]
		m.ByRepo = append(m.ByRepo, contrib.RepoCredit{
			Repo: repo, CreditedLines: sums.Rounded(lines), Share: sums.Rounded(sums.Ratio(lines, team.byRepo[repo])),
		})
	}
	for _, folder := range sums.KeysByValue(own.byFolder, comparePaths) {
		lines := own.byFolder[folder]
		share := sums.Rounded(sums.Ratio(lines, team.byFolder[folder]))
		m.ByFolder = append(m.ByFolder, contrib.FolderCredit{
			Repo: folder.Repo, Folder: folder.Path, CreditedLines: sums.Rounded(lines), Share: share,
		})
	}
}

func (m *member) listBranches() {
	for branch, lines := range m.branches {
		m.Branches = append(m.Branches, contrib.Branch{
			Repo: branch.Repo, Name: branch.Name, UnmergedLines: sums.Rounded(lines),
		})
	}
	slices.SortFunc(m.Branches, func(a, b contrib.Branch) int {
		return cmp.Or(
			cmp.Compare(b.UnmergedLines, a.UnmergedLines),
			cmp.Compare(a.Repo, b.Repo),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

// itemsOf sums pieces by feature and file.
func itemsOf(pieces []*piece) []contrib.WorkItem {
	type key struct {
		feature *featureWork
		file    *file
	}
	pieces = sums.HeaviestFirst(pieces, (*piece).Weight)
	// Each item takes its commits from one list, so itemOf and sizes come first.
	index := map[key]int{}
	itemOf := make([]int, len(pieces))
	var sizes []int
	for n, p := range pieces {
		i, known := index[key{p.feature, p.file}]
		if !known {
			i = len(sizes)
			index[key{p.feature, p.file}] = i
			sizes = append(sizes, 0)
		}
		itemOf[n] = i
		sizes[i]++
	}
	items, commits := make([]contrib.WorkItem, len(sizes)), make([]contrib.CommitRef, len(pieces))
	for n, p := range pieces {
		item, size := &items[itemOf[n]], sizes[itemOf[n]]
		if item.Commits == nil {
			*item = contrib.WorkItem{
				Feature: p.feature.name, File: p.file.inReport(), MainWriter: p.mainWriter, Commits: commits[:0:size],
			}
			commits = commits[size:]
		}
		item.Lines.Add(p.LineCounts)
		item.Commits = append(item.Commits, contrib.CommitRef{ID: p.commit.ID, Subject: p.commit.Subject})
	}
	return sums.HeaviestFirst(items, func(item contrib.WorkItem) float64 { return item.Lines.Weight() })
}

// lineWriters gives, by a file's rank and for each line of real work in its functions,
// the commit that wrote it, at whatever time.
func (t *tally) lineWriters() [][]*commit {
	writers := make([][]*commit, len(t.files))
	for _, s := range t.sources {
		for w := range s.allWork {
			if !w.Class.IsCode() || !w.isInMeasuredVersion() || len(w.file.metrics.Functions) == 0 {
				continue
			}
			if writers[w.file.rank] == nil {
				writers[w.file.rank] = make([]*commit, w.file.metrics.Lines)
			}
			for _, at := range w.at() {
				writers[w.file.rank][at] = w.commit
			}
		}
	}
	return writers
}

// contributions returns a member's rows of the contribution table, and an excerpt for each.
func (m *member) contributions(pieces []*piece, writers [][]*commit) ([]contrib.Contribution, []contrib.Excerpt) {
	for _, p := range pieces {
		m.in(p.file).lines.Add(p.LineCounts)
	}
	rows, excerpts := make([]contrib.Contribution, len(m.files)), make([]contrib.Excerpt, len(m.files))
	for i, f := range slices.SortedFunc(maps.Keys(m.files), compareFiles) {
		own := m.files[f]
		row := contrib.Contribution{
			Repo:          f.Repo,
			Path:          f.Path,
			LinesOwned:    own.owned,
			CreditedLines: sums.Rounded(own.lines.Credited),
			UnmergedLines: sums.Rounded(own.lines.Unmerged),
			ReplacedLines: sums.Rounded(own.lines.Replaced),
			DocsLines:     sums.Rounded(own.lines.Docs),
			CommentLines:  sums.Rounded(own.lines.Comments),
		}
		slices.Sort(own.excerpt.At)
		if own.lines.Credited > 0 && f.metrics.Blob == own.excerpt.Blob {
			row.Functions = functionsOf(m, own.excerpt.At, f.metrics.Functions, writers[f.rank])
		}
		row.Description = contrib.FactualDescription(row)
		rows[i], excerpts[i] = row, own.excerpt
	}
	return rows, excerpts
}

// functionsOf returns the functions that hold some of a member's lines, own.
func functionsOf(m *member, own []int32, functions []measure.Function, writers []*commit) (found []contrib.Function) {
	for _, f := range functions {
		if i, _ := slices.BinarySearch(own, f.First); i == len(own) || own[i] > f.Last {
			continue
		}
		shared := slices.ContainsFunc(writers[f.First:min(int(f.Last)+1, len(writers))], func(c *commit) bool {
			return c != nil && (c.Starter || len(c.writers) != 1 || c.writers[0] != m)
		})
		found = append(found, contrib.Function{Name: f.Name, Complexity: f.Complexity, SoleAuthor: !shared})
	}
	return found
}

// creditTotals is credited lines by where they are.
type creditTotals struct {
	byRepo   map[string]float64
	byFolder map[contrib.Path]float64
}

func totalCredit(pieces []*piece) creditTotals {
	var totals creditTotals
	for _, p := range pieces {
		if p.Credited > 0 {
			sums.Increase(&totals.byRepo, p.file.Repo, p.Credited)
			sums.Increase(&totals.byFolder, folderOf(p.file.inReport()), p.Credited)
		}
	}
	return totals
}
