// Package ledger accounts for every line that a person committed. It holds the
// report's types for that, and adds up the entries that package contrib gives it.
package ledger

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Ledger says what became of the lines in a person's own commits.
type Ledger struct {
	// Committed is what `git log --numstat -M` adds up for those commits, merges aside.
	Committed int `json:"committed"`
	// Fates add up to Committed. Credit comes first, and then the largest.
	Fates []Fate `json:"fates"`
	// Credit adds up to the person's credited lines, some of which may come from others' commits.
	Credit []Credit `json:"credit"`
	// Commands reproduce Committed: one for each repository in which the person has commits.
	Commands []Command `json:"commands"`
}

// Fate is the lines that fared alike. Its lists have the largest first.
type Fate struct {
	Fate  string `json:"fate"`
	Lines int    `json:"lines"`
	// Text says what the fate means.
	Text    string   `json:"text"`
	Commits []Commit `json:"commits"`
	Files   []File   `json:"files"`
	// Holders have the credit for these lines, or for those that they repeat. The rest counts for nobody.
	Holders []Holder `json:"holders"`
	// RemovedBy names the teammates who changed or removed the lines.
	RemovedBy []Holder `json:"removed_by"`
}

// Credit is the credited lines that reached a person in one way.
type Credit struct {
	Source string  `json:"source"`
	Lines  float64 `json:"lines"`
	// Text says what the source means.
	Text string `json:"text"`
	// Commits is empty for Credited, whose fate lists them.
	Commits []Split `json:"commits"`
}

// Split is a person's part of a commit's credited lines.
type Split struct {
	Repo   string  `json:"repo"`
	Commit string  `json:"commit"`
	Lines  float64 `json:"lines"`
	// Of is the number of lines that were split, and Between those who have a part.
	Of      int      `json:"of"`
	Between []string `json:"between"`
}

// Commit is a commit's part of a fate.
type Commit struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Lines  int    `json:"lines"`
}

// File is a file's part of a fate, under the name that it was committed with.
type File struct {
	Repo  string `json:"repo"`
	Path  string `json:"path"`
	Lines int    `json:"lines"`
}

// Holder is a person's part of a fate.
type Holder struct {
	Name  string  `json:"name"`
	Lines float64 `json:"lines"`
}

// Entry is some lines that one commit added to one file.
type Entry struct {
	Repo, Commit, Path string
	Lines              int
	// Holders share the credit for them equally. An empty name is a part that counts for nobody.
	Holders []string
	// RemovedBy holds the teammates who took them out together, if any.
	RemovedBy []string
}

// Book adds up one person's entries. The zero value is ready to use.
type Book struct {
	fates  map[string]*fateSums
	credit map[string]map[place]*Split
}

// place is a commit or a file of a repository.
type place struct{ repo, name string }

type placeLines struct {
	place
	lines int
}

// addLines adds a part to the last of parts if that has the same place, as it mostly does, and else appends it.
func addLines(parts []placeLines, part placeLines) []placeLines {
	if last := len(parts) - 1; last >= 0 && parts[last].place == part.place {
		parts[last].lines += part.lines
		return parts
	}
	return append(parts, part)
}

type fateSums struct {
	// commits and files may hold a place more than once.
	commits, files     []placeLines
	holders, removedBy map[string]float64
}

// Add records the fate of some lines that the person committed.
func (b *Book) Add(fate string, entry Entry) {
	if b.fates == nil {
		b.fates = map[string]*fateSums{}
	}
	sums := b.fates[fate]
	if sums == nil {
		sums = &fateSums{holders: map[string]float64{}, removedBy: map[string]float64{}}
		b.fates[fate] = sums
	}
	sums.commits = addLines(sums.commits, placeLines{place{entry.Repo, entry.Commit}, entry.Lines})
	sums.files = addLines(sums.files, placeLines{place{entry.Repo, entry.Path}, entry.Lines})
	for _, name := range entry.Holders {
		if name != "" {
			sums.holders[name] += float64(entry.Lines) / float64(len(entry.Holders))
		}
	}
	for _, name := range entry.RemovedBy {
		sums.removedBy[name] += float64(entry.Lines) / float64(len(entry.RemovedBy))
	}
}

// AddCredit records the person's part, as one of the entry's holders, of some credited lines.
func (b *Book) AddCredit(source string, entry Entry) {
	if entry.Lines == 0 {
		return
	}
	if b.credit == nil {
		b.credit = map[string]map[place]*Split{}
	}
	if b.credit[source] == nil {
		b.credit[source] = map[place]*Split{}
	}
	key := place{entry.Repo, entry.Commit}
	split := b.credit[source][key]
	if split == nil {
		split = &Split{Repo: entry.Repo, Commit: entry.Commit}
		b.credit[source][key] = split
	}
	split.Lines += float64(entry.Lines) / float64(len(entry.Holders))
	split.Of += entry.Lines
	for _, name := range entry.Holders {
		if !slices.Contains(split.Between, name) {
			split.Between = append(split.Between, name)
		}
	}
}

// Ledger returns the sums. explain words the fates that this package does not know.
func (b *Book) Ledger(explain func(fate string) string) *Ledger {
	ledger := &Ledger{}
	for id, sums := range b.fates {
		fate := sums.fate(id)
		fate.Text = Explain(id, explain)
		ledger.Committed += fate.Lines
		ledger.Fates = append(ledger.Fates, fate)
	}
	slices.SortFunc(ledger.Fates, func(a, b Fate) int {
		return cmp.Or(cmp.Compare(rank(a.Fate), rank(b.Fate)), cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Fate, b.Fate))
	})
	for _, source := range sources {
		if splits := b.credit[source.id]; splits != nil {
			ledger.Credit = append(ledger.Credit, sumCredit(source, splits))
		}
	}
	return ledger
}

func (s *fateSums) fate(id string) Fate {
	fate := Fate{Fate: id, Holders: holders(s.holders), RemovedBy: holders(s.removedBy)}
	s.commits, s.files = largestFirst(s.commits), largestFirst(s.files)
	fate.Commits, fate.Files = make([]Commit, len(s.commits)), make([]File, len(s.files))
	for i, commit := range s.commits {
		fate.Lines += commit.lines
		fate.Commits[i] = Commit{commit.repo, commit.name, commit.lines}
	}
	for i, file := range s.files {
		fate.Files[i] = File{file.repo, file.name, file.lines}
	}
	return fate
}

func sumCredit(source meaning, splits map[place]*Split) Credit {
	credit := Credit{Source: source.id, Text: source.text}
	for _, commit := range slices.SortedFunc(maps.Keys(splits), comparePlaces) {
		split := *splits[commit]
		credit.Lines += split.Lines
		split.Lines = rounded(split.Lines)
		if source.id != Credited {
			credit.Commits = append(credit.Commits, split)
		}
	}
	credit.Lines = rounded(credit.Lines)
	slices.SortStableFunc(credit.Commits, func(a, b Split) int { return cmp.Compare(b.Lines, a.Lines) })
	return credit
}

func holders(lines map[string]float64) []Holder {
	var all []Holder
	for name, part := range lines {
		all = append(all, Holder{name, rounded(part)})
	}
	slices.SortFunc(all, func(a, b Holder) int {
		return cmp.Or(cmp.Compare(b.Lines, a.Lines), cmp.Compare(a.Name, b.Name))
	})
	return all
}

// largestFirst adds up the lines of each place, in the memory of parts.
func largestFirst(parts []placeLines) []placeLines {
	slices.SortFunc(parts, func(a, b placeLines) int { return comparePlaces(a.place, b.place) })
	sums := parts[:0]
	for _, part := range parts {
		sums = addLines(sums, part)
	}
	slices.SortFunc(sums, func(a, b placeLines) int {
		if a.lines != b.lines {
			return b.lines - a.lines
		}
		return comparePlaces(a.place, b.place)
	})
	return sums
}

func comparePlaces(a, b place) int {
	if a.repo != b.repo {
		return cmp.Compare(a.repo, b.repo)
	}
	return cmp.Compare(a.name, b.name)
}

func rounded(lines float64) float64 {
	return math.Round(lines*100) / 100
}
