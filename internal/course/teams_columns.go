package course

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/table"
	"example.com/recount/internal/table/heading"
)

func teamColumns() []table.Column {
	return []table.Column{
		{Name: "repo", Repeats: true, Aliases: slices.Concat(heading.Repository.List(), []string{
			"student_repository_url", "Repository's Location", "repo url", "repository url", "url",
		})},
		{Name: "team", Aliases: heading.Team.List()},
		{Name: "branch"},
		{Name: "exclude", Aliases: []string{"Ignore Glob List"}},
		{Name: "since", Aliases: []string{"since date"}},
		{Name: "until", Aliases: []string{"until date"}},
	}
}

const (
	// givenCode heads a column of repositories that are not the team's work.
	givenCode heading.Terms = `starter, template, upstream, assignment, handout, skeleton, example, reference, solution,
		previous, portfolio`
	startDate heading.Terms = "start, starts, from, begin, inicio, desde, debut, beginn, von, inizio"
	endDate   heading.Terms = `end, ends, to, deadline, due, extension, fim, prazo, entrega, fin, hasta, limite, echeance,
		ende, bis, abgabe, frist, scadenza`
)

// teamSheet is a table of teams, with the places of its columns.
type teamSheet struct {
	*table.Table
	base  string
	repos []int
	// team is -1 if there is no such column. named says that it has a name in it.
	team  int
	named bool
	// dates holds since and until.
	dates map[string]int
	order dateOrder
}

func newTeamSheet(file *table.Table, base string) *teamSheet {
	s := &teamSheet{Table: file, base: base, team: file.Index("team"), dates: map[string]int{}}
	s.findRepos()
	s.findDate("until", endDate)
	s.findDate("since", startDate)
	s.order = findDateOrder(file, slices.Collect(maps.Values(s.dates)))
	if s.team < 0 {
		s.team = s.guessTeam()
	}
	s.named = slices.ContainsFunc(s.Rows, func(row table.Row) bool { return s.teamOf(row) != "" })
	return s
}

func (s *teamSheet) teamOf(row table.Row) string {
	if s.team < 0 {
		return ""
	}
	return row.Cell(s.team)
}

// uses returns our name for each column that is read, by its place.
func (s *teamSheet) uses() map[int]string {
	uses := map[int]string{s.team: "team", s.Index("branch"): "branch", s.Index("exclude"): "exclude"}
	for _, i := range s.repos {
		uses[i] = "repo"
	}
	for name, i := range s.dates {
		uses[i] = name
	}
	return uses
}

// first returns the place of the first column that is not read yet and that fits, or -1.
func (s *teamSheet) first(fits func(i int, h heading.Heading, values table.Sample) bool) int {
	uses := s.uses()
	for i, written := range s.Header {
		if values := s.Sample(i); uses[i] == "" && len(values) > 0 && fits(i, heading.New(written), values) {
			return i
		}
	}
	return -1
}

func (s *teamSheet) findRepos() {
	holdsRepos := func(cell string) bool { return slices.ContainsFunc(SplitAddresses(cell), s.isRepo) }
	for i, written := range s.Header {
		if i == s.team || i == s.Index("branch") || i == s.Index("exclude") {
			continue
		}
		values := s.Sample(i)
		// One address beside every team's is the course's own.
		isCommon := len(values) == len(s.Rows) && values.Distinct() == 1 &&
			len(s.repos) > 0 && s.Sample(s.repos[0]).Distinct() > 1
		if s.namesRepos(i) || values.Mostly(holdsRepos) && !heading.New(written).Has(givenCode) && !isCommon {
			s.repos = append(s.repos, i)
		}
	}
	if len(s.repos) == 0 && s.Has("repo") {
		s.repos = []int{s.Index("repo")}
	}
}

// namesRepos reports whether a column's heading alone says that it holds repositories, as "Repo 2" does.
// "URL" says so only where no other column holds any.
func (s *teamSheet) namesRepos(i int) bool {
	h := heading.New(strings.TrimRight(s.Header[i], "0123456789"))
	if i == s.Index("repo") {
		return h != heading.New("url") || slices.Equal(s.repos, []int{i})
	}
	return len(h.Words()) == 1 && h.Has(heading.Repository)
}

var publicForges = []string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org"}

// isRepo reports whether a value under any heading is a repository, and not a profile, a board or a demo.
func (s *teamSheet) isRepo(given string) bool {
	address, err := ParseAddress(withScheme(given, s.base))
	switch {
	case err != nil:
		return false
	case !address.Remote():
		return isCloneUnder(s.base, given)
	case address.scheme != "https" && address.scheme != "http", strings.HasSuffix(address.path, ".git"):
		return true
	}
	owner, _, hasName := strings.Cut(address.project(), "/")
	host := address.hostname()
	isForge := slices.Contains(publicForges, host) || strings.HasPrefix(host, "git") && !strings.HasPrefix(host, "gist.")
	return hasName && !slices.Contains([]string{"orgs", "users", "groups"}, owner) && (isForge || s.usesHost(host))
}

// usesHost reports whether the first address under the known heading for repositories is on a host.
func (s *teamSheet) usesHost(host string) bool {
	if len(s.Rows) == 0 || !s.Has("repo") || !s.namesRepos(s.Index("repo")) {
		return false
	}
	address, err := ParseAddress(s.Rows[0].Get("repo"))
	return err == nil && address.hostname() == host
}

// isCloneUnder looks at the disk only for a list that lies on it, and so has a base.
func isCloneUnder(base, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return base != "" && isRepository(path)
}

func (s *teamSheet) findDate(name string, terms heading.Terms) {
	i := s.Index(name)
	if i < 0 {
		i = s.first(func(_ int, h heading.Heading, values table.Sample) bool {
			// A form has a "Start time" of its own, and a course may have many deadlines beside the project's.
			isOther := h.Has("time, sprint, milestone, proposal") || strings.ContainsAny(string(h), "0123456789")
			return h.Has(terms) && len(h.Words()) <= 3 && !isOther && values.Mostly(looksLikeDate)
		})
	}
	if i >= 0 {
		s.dates[name] = i
	}
}

// guessTeam returns the column that names the teams under an unknown heading, or -1.
func (s *teamSheet) guessTeam() int {
	isName := func(value string) bool { return !strings.ContainsAny(value, "@/:\n") && !looksLikeDate(value) }
	// In a language that is not known, it is the one column beside the repositories.
	isOnlyOther := !s.Has("repo") && len(s.Header) == len(s.repos)+len(s.dates)+1
	return s.first(func(i int, h heading.Heading, values table.Sample) bool {
		fits := h.AsksForTeam() || values.Mostly(heading.IsNumberedTeam) || isOnlyOther && !h.Has(heading.Member)
		return fits && values.Mostly(isName) && s.namesEachRepoOnce(i)
	})
}

// namesEachRepoOnce reports whether a column has one value for each repository, as that of students has not.
func (s *teamSheet) namesEachRepoOnce(i int) bool {
	names := map[string]string{}
	for _, row := range s.Rows {
		for _, at := range s.repos {
			repo := row.Value(at)
			name := names[repo]
			if repo != "" && (row.Value(i) == "" || !setOnce(&name, strings.ToLower(row.Value(i)))) {
				return false
			}
			names[repo] = name
		}
	}
	return true
}
