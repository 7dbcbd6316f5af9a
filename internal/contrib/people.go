package contrib

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// addPeople fills in every person's figures, files and factual claims.
func (t *tally) addPeople() {
	total := sumOf(t.pieces)
	pieces := groupBy(t.pieces, func(p *piece) *member { return p.member })
	teamCredit := totalCredit(t.pieces)
	writers := t.lineWriters()
	t.Team.People = make([]Person, 0, len(t.members))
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
		evidence := PersonEvidence{Items: itemsOf(pieces[m])}
		m.Files, evidence.Excerpts = m.contributions(pieces[m], writers)
		groups := ByFeature(evidence.Items)
		m.Claims = factualClaims(groups, Total(evidence.Items), MaxFeatureClaims)
		m.Summary = factualSummary(&m.Person, groups, Total(evidence.Items))
		t.Team.People = append(t.Team.People, m.Person)
		if t.in.Model != nil {
			evidence.Spellings = m.spellings()
			t.Evidence.People = append(t.Evidence.People, evidence)
		}
		m.files, m.notCounted = nil, nil
	}
}

func (m *member) setFigures(pieces []*piece, team LineCounts) {
	own := sumOf(pieces)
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
	for _, folder := range keysByValue(own.byFolder, comparePaths) {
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
		feature *featureWork
		file    *file
	}
	pieces = heaviestFirst(pieces, (*piece).Weight)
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
	items, commits := make([]WorkItem, len(sizes)), make([]CommitRef, len(pieces))
	for n, p := range pieces {
		item, size := &items[itemOf[n]], sizes[itemOf[n]]
		if item.Commits == nil {
			*item = WorkItem{Feature: p.feature.name, File: p.file.Path, MainWriter: p.mainWriter, Commits: commits[:0:size]}
			commits = commits[size:]
		}
		item.Lines.Add(p.LineCounts)
		item.Commits = append(item.Commits, CommitRef{p.commit.ID, p.commit.Subject})
	}
	return heaviestFirst(items, func(item WorkItem) float64 { return item.Lines.Weight() })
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
func (m *member) contributions(pieces []*piece, writers [][]*commit) ([]Contribution, []Excerpt) {
	for _, p := range pieces {
		m.in(p.file).lines.Add(p.LineCounts)
	}
	rows, excerpts := make([]Contribution, len(m.files)), make([]Excerpt, len(m.files))
	for i, f := range slices.SortedFunc(maps.Keys(m.files), compareFiles) {
		own := m.files[f]
		row := Contribution{
			Repo:          f.Repo,
			Path:          f.Path.Path,
			LinesOwned:    own.owned,
			CreditedLines: rounded(own.lines.Credited),
			UnmergedLines: rounded(own.lines.Unmerged),
			ReplacedLines: rounded(own.lines.Replaced),
			DocsLines:     rounded(own.lines.Docs),
			CommentLines:  rounded(own.lines.Comments),
		}
		slices.Sort(own.excerpt.At)
		if own.lines.Credited > 0 && f.metrics.Blob == own.excerpt.Blob {
			row.Functions = functionsOf(m, own.excerpt.At, f.metrics.Functions, writers[f.rank])
		}
		row.Description = factualDescription(row)
		rows[i], excerpts[i] = row, own.excerpt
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
			increase(&totals.byFolder, folderOf(p.file.Path), p.Credited)
		}
	}
	return totals
}
