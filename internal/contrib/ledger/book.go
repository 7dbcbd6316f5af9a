package ledger

import (
	"cmp"
	"maps"
	"slices"

	"example.com/recount/internal/contrib/sums"
)

// Entry is some lines that one commit added to one file.
type Entry struct {
	Repo, Commit string
	// File is an index into the files of the Book.
	File  int
	Lines int
	// Holders share the credit for them equally. An empty name is a part that counts for nobody.
	Holders []string
	// RemovedBy holds the teammates who took them out together, if any.
	RemovedBy []string
}

// Book adds up the fates of one person's lines, and then of the next one's.
type Book struct {
	files []File
	fates map[string]*fateSums
	// texts caches what explain says of each fate.
	texts   map[string]string
	explain func(fate string) string
}

// NewBook takes all of a team's files, by repository and path. explain words the fates that this package does not know.
func NewBook(files []File, explain func(fate string) string) *Book {
	return &Book{files: files, fates: map[string]*fateSums{}, texts: map[string]string{}, explain: explain}
}

type fateSums struct {
	commits []Commit
	// files may hold one more than once.
	files              []fileLines
	holders, removedBy map[string]float64
}

type fileLines struct{ file, lines int }

// Add records the fate of some lines that the person committed. The entries of one commit must follow each other.
func (b *Book) Add(fate string, entry Entry) {
	totals := b.fates[fate]
	if totals == nil {
		totals = &fateSums{}
		b.fates[fate] = totals
	}
	last := len(totals.commits) - 1
	if last >= 0 && totals.commits[last].Commit == entry.Commit && totals.commits[last].Repo == entry.Repo {
		totals.commits[last].Lines += entry.Lines
	} else {
		totals.commits = append(totals.commits, Commit{entry.Repo, entry.Commit, entry.Lines})
	}
	totals.files = addLines(totals.files, fileLines{entry.File, entry.Lines})
	shareOut(&totals.holders, entry.Holders, entry.Lines)
	shareOut(&totals.removedBy, entry.RemovedBy, entry.Lines)
}

// addLines adds a part to the last of parts if that has the same file, as it mostly does, and else appends it.
func addLines(parts []fileLines, part fileLines) []fileLines {
	if last := len(parts) - 1; last >= 0 && parts[last].file == part.file {
		parts[last].lines += part.lines
		return parts
	}
	return append(parts, part)
}

func shareOut(totals *map[string]float64, names []string, lines int) {
	for _, name := range names {
		if name != "" {
			sums.Increase(totals, name, float64(lines)/float64(len(names)))
		}
	}
}

// Close returns the person's ledger, without its Credit and Commands, and leaves the book empty.
func (b *Book) Close() *Ledger {
	ledger := &Ledger{}
	for id, totals := range b.fates {
		if len(totals.commits) == 0 {
			continue
		}
		fate := b.sum(id, totals)
		ledger.Committed += fate.Lines
		ledger.Fates = append(ledger.Fates, fate)
		*totals = fateSums{commits: totals.commits[:0], files: totals.files[:0]}
	}
	slices.SortFunc(ledger.Fates, func(a, b Fate) int {
		return cmp.Or(cmp.Compare(rank(a.Fate), rank(b.Fate)), cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Fate, b.Fate))
	})
	return ledger
}

func (b *Book) sum(id string, totals *fateSums) Fate {
	if b.texts[id] == "" {
		b.texts[id] = Explain(id, b.explain)
	}
	fate := Fate{
		Fate: id, Text: b.texts[id], Commits: slices.Clone(totals.commits), Files: b.largestFiles(totals.files),
		Holders: holders(totals.holders), RemovedBy: holders(totals.removedBy),
	}
	for _, commit := range fate.Commits {
		fate.Lines += commit.Lines
	}
	slices.SortFunc(fate.Commits, func(a, b Commit) int {
		if a.Lines != b.Lines {
			return b.Lines - a.Lines
		}
		return comparePlaces(place{a.Repo, a.Commit}, place{b.Repo, b.Commit})
	})
	return fate
}

// largestFiles adds up the lines of each file. It uses the memory of parts.
func (b *Book) largestFiles(parts []fileLines) []File {
	slices.SortFunc(parts, func(a, b fileLines) int { return a.file - b.file })
	totals := parts[:0]
	for _, part := range parts {
		totals = addLines(totals, part)
	}
	slices.SortFunc(totals, func(a, b fileLines) int { return cmp.Or(b.lines-a.lines, a.file-b.file) })
	files := make([]File, len(totals))
	for i, sum := range totals {
		files[i] = b.files[sum.file]
		files[i].Lines = sum.lines
	}
	return files
}

func holders(lines map[string]float64) []Holder {
	all := slices.Grow([]Holder(nil), len(lines))
	for name, part := range lines {
		all = append(all, Holder{name, sums.Rounded(part)})
	}
	slices.SortFunc(all, func(a, b Holder) int {
		return cmp.Or(cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Name, b.Name))
	})
	return all
}

// Credits adds up the ways in which credited lines reached one person. The zero value is ready to use.
type Credits struct {
	// own is the lines of the source Credited, whose commits are not listed.
	own    int
	splits map[string]map[place]*Split
}

// place is a commit of a repository.
type place struct{ repo, commit string }

func comparePlaces(a, b place) int {
	if a.repo != b.repo {
		return cmp.Compare(a.repo, b.repo)
	}
	return cmp.Compare(a.commit, b.commit)
}

// Add records the person's part, as one of the entry's holders, of some credited lines.
func (c *Credits) Add(source string, entry Entry) {
	switch {
	case entry.Lines == 0:
		return
	case source == Credited:
		c.own += entry.Lines
		return
	case c.splits == nil:
		c.splits = map[string]map[place]*Split{}
	}
	if c.splits[source] == nil {
		c.splits[source] = map[place]*Split{}
	}
	key := place{entry.Repo, entry.Commit}
	split := c.splits[source][key]
	if split == nil {
		split = &Split{Repo: entry.Repo, Commit: entry.Commit}
		c.splits[source][key] = split
	}
	split.Lines += float64(entry.Lines) / float64(len(entry.Holders))
	split.Of += entry.Lines
	for _, name := range entry.Holders {
		if !slices.Contains(split.Between, name) {
			split.Between = append(split.Between, name)
		}
	}
}

// List returns the sums.
func (c *Credits) List() (credits []Credit) {
	for _, source := range sources {
		if source.id == Credited && c.own > 0 {
			credits = append(credits, Credit{Source: source.id, Text: source.text, Lines: float64(c.own)})
		}
		if splits := c.splits[source.id]; splits != nil {
			credits = append(credits, sumCredit(source, splits))
		}
	}
	return credits
}

func sumCredit(source meaning, splits map[place]*Split) Credit {
	credit := Credit{Source: source.id, Text: source.text}
	for _, commit := range slices.SortedFunc(maps.Keys(splits), comparePlaces) {
		split := *splits[commit]
		credit.Lines += split.Lines
		split.Lines = sums.Rounded(split.Lines)
		credit.Commits = append(credit.Commits, split)
	}
	credit.Lines = sums.Rounded(credit.Lines)
	slices.SortStableFunc(credit.Commits, func(a, b Split) int { return cmp.Compare(b.Lines, a.Lines) })
	return credit
}
