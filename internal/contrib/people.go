package contrib

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/contrib/history"
)

// dossier is the evidence on one person.
type dossier struct {
	// Items is sorted by weight, largest first.
	Items []item
	// Excerpts goes with Person.Files; a Blob is empty where there is no code to show.
	Excerpts []excerpt
}

// item is one person's work in one file, for one feature.
type item struct {
	Feature string
	File    Path
	Amounts amounts
	// Commits is sorted by weight, largest first.
	Commits []citation
}

type citation struct {
	ID, Subject string
}

// writePeople fills in every person's figures, files and factual claims.
func (t *tally) writePeople() {
	var total amounts
	byRepo, byFolder := map[string]float64{}, map[Path]float64{}
	pieces := map[*member][]*piece{}
	for _, p := range t.pieces {
		total.add(p.amounts)
		byRepo[p.file.Repo] += p.Credited
		byFolder[folderOf(p.file)] += p.Credited
		pieces[p.member] = append(pieces[p.member], p)
	}
	writers := t.lineWriters()
	for _, m := range t.members {
		if m.machine != "" {
			t.Team.Bots = append(t.Team.Bots, Bot{m.Name, m.Emails, m.machine, m.Commits + m.Merges, m.CoAuthoredCommits, m.LinesOwned})
			continue
		}
		var own amounts
		for _, p := range pieces[m] {
			own.add(p.amounts)
		}
		m.CreditedLines, m.UnmergedLines, m.ReplacedLines = rounded(own.Credited), rounded(own.Unmerged), rounded(own.Replaced)
		m.DocsLines, m.CommentLines, m.ActiveDays = rounded(own.Docs), rounded(own.Comments), len(m.days)
		m.Share, m.WrittenShare = rounded(ratio(own.Credited, total.Credited)), rounded(ratio(own.written(), total.written()))
		m.ByKind = ByKind{rounded(m.ByKind.Logic), rounded(m.ByKind.Markup), rounded(m.ByKind.Style), rounded(m.ByKind.Tests)}
		m.splitCredit(pieces[m], byRepo, byFolder)
		m.NotCounted = m.listNotCounted()
		evidence := dossier{Items: itemsOf(pieces[m])}
		m.Files, evidence.Excerpts = t.contributions(m, pieces[m], writers)
		m.Claims = plainClaims(evidence.Items, mostFeatures)
		m.Summary = plainSummary(&m.Person, evidence.Items)
		t.Team.People, t.Dossiers, t.Names = append(t.Team.People, m.Person), append(t.Dossiers, evidence), append(t.Names, m.spellings())
	}
}

// eachPerson pairs the humans with their entries in the report, once writePeople has run.
func (t *tally) eachPerson(visit func(*member, *Person)) {
	i := 0
	for _, m := range t.members {
		if m.machine == "" {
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

func (m *member) splitCredit(pieces []*piece, teamByRepo map[string]float64, teamByFolder map[Path]float64) {
	var byRepo map[string]float64
	var byFolder map[Path]float64
	for _, p := range pieces {
		if p.Credited > 0 {
			increase(&byRepo, p.file.Repo, p.Credited)
			increase(&byFolder, folderOf(p.file), p.Credited)
		}
	}
	for _, repo := range largestFirst(byRepo) {
		m.ByRepo = append(m.ByRepo, RepoCredit{repo, rounded(byRepo[repo]), rounded(ratio(byRepo[repo], teamByRepo[repo]))})
	}
	for _, folder := range largestFiles(byFolder) {
		m.ByFolder = append(m.ByFolder, FolderCredit{folder.Repo, folder.Path, rounded(byFolder[folder]), rounded(ratio(byFolder[folder], teamByFolder[folder]))})
	}
	for branch, lines := range m.branches {
		m.Branches = append(m.Branches, Branch{branch.Repo, branch.Name, rounded(lines)})
	}
	slices.SortFunc(m.Branches, func(a, b Branch) int {
		return cmp.Or(cmp.Compare(b.UnmergedLines, a.UnmergedLines), cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.Name, b.Name))
	})
}

func itemsOf(pieces []*piece) []item {
	type key struct {
		feature string
		file    Path
	}
	pieces = slices.Clone(pieces)
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(b.weight(), a.weight()) })
	var items []item
	places := map[key]int{}
	for _, p := range pieces {
		i, ok := places[key{p.feature, p.file}]
		if !ok {
			i = len(items)
			places[key{p.feature, p.file}], items = i, append(items, item{Feature: p.feature, File: p.file})
		}
		items[i].Amounts.add(p.amounts)
		items[i].Commits = append(items[i].Commits, citation{p.commit.ID, p.commit.Subject})
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(b.Amounts.weight(), a.Amounts.weight()) })
	return items
}

// lineWriters gives, for each line of real work on the default branch, the
// commit that wrote it, at whatever time.
func (t *tally) lineWriters() map[Path][]*commit {
	writers := map[Path][]*commit{}
	for _, s := range t.sources {
		for _, work := range s.history.Work {
			file := Path{s.name, work.Path}
			// Work behind a later pull merge survives in another version than the measured one.
			if measured := s.measures[work.Path]; work.Fate != history.Surviving || !work.Class.IsCode() || len(measured.Functions) == 0 || measured.Blob != work.Blob {
				continue
			}
			if writers[file] == nil {
				writers[file] = make([]*commit, s.measures[work.Path].Lines)
			}
			for _, at := range work.At {
				writers[file][at] = t.byCommit[work.Commit]
			}
		}
	}
	return writers
}

func (t *tally) contributions(m *member, pieces []*piece, writers map[Path][]*commit) (files []Contribution, excerpts []excerpt) {
	byFile := map[Path]amounts{}
	for file := range m.owned {
		byFile[file] = amounts{}
	}
	for _, p := range pieces {
		sum := byFile[p.file]
		sum.add(p.amounts)
		byFile[p.file] = sum
	}
	for _, file := range slices.SortedFunc(maps.Keys(byFile), comparePaths) {
		sum := byFile[file]
		row := Contribution{
			Repo: file.Repo, Path: file.Path, LinesOwned: m.owned[file], CreditedLines: rounded(sum.Credited), UnmergedLines: rounded(sum.Unmerged),
			ReplacedLines: rounded(sum.Replaced), DocsLines: rounded(sum.Docs), CommentLines: rounded(sum.Comments),
		}
		var shown excerpt
		if found := m.excerpts[file]; found != nil {
			slices.Sort(found.At)
			shown = *found
		}
		if measured := t.sources.named(file.Repo).measures[file.Path]; sum.Credited > 0 && measured.Blob == shown.Blob {
			row.Functions = functionsOf(m, shown.At, measured.Functions, writers[file])
		}
		row.Description = plainDescription(row)
		files, excerpts = append(files, row), append(excerpts, shown)
	}
	return files, excerpts
}

// functionsOf returns the functions that hold some of a member's lines, own.
func functionsOf(m *member, own []int32, functions []function, writers []*commit) (found []Function) {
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

func (t *tally) writeWeeks() {
	const longestGap = 26
	weeks := map[string]map[string]Activity{}
	starts := map[*commit]string{}
	record := func(c *commit, m *member, commits int, lines float64) {
		if starts[c] == "" {
			day := c.date
			starts[c] = time.Date(day.Year(), day.Month(), day.Day()-(int(day.Weekday())+6)%7, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		}
		people := weeks[starts[c]]
		put(&people, m.Name, Activity{m.Name, people[m.Name].Commits + commits, people[m.Name].Lines + lines})
		weeks[starts[c]] = people
	}
	for _, c := range t.commits {
		if !c.repeat && !c.IsMerge() {
			for _, m := range c.writers {
				record(c, m, 1, 0)
			}
		}
	}
	for _, p := range t.pieces {
		record(p.commit, p.member, 0, p.written())
	}
	var next time.Time
	for _, start := range sortedKeys(weeks) {
		monday, _ := time.Parse(time.DateOnly, start)
		for ; !next.IsZero() && next.Before(monday) && monday.Before(next.AddDate(0, 0, 7*longestGap+1)); next = next.AddDate(0, 0, 7) {
			t.Team.Weeks = append(t.Team.Weeks, Week{Start: next.Format(time.DateOnly)})
		}
		week := Week{Start: start}
		for _, name := range sortedKeys(weeks[start]) {
			week.People = append(week.People, Activity{name, weeks[start][name].Commits, rounded(weeks[start][name].Lines)})
		}
		t.Team.Weeks, next = append(t.Team.Weeks, week), monday.AddDate(0, 0, 7)
	}
}
