package course

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// ReadTeams reads every sheet of a CSV or xlsx list of teams, such as a form's answers, GitHub Classroom's
// grades or RepoSense's repo-config.csv. name is for messages. Relative paths in it start at the
// folder base. The teams come back sorted by name, with a note of what was read and what was not.
func ReadTeams(name string, data []byte, base string) ([]Team, table.Note, error) {
	files, note, err := table.ReadSheets(name, data, teamColumns()...)
	if err != nil {
		return nil, note, err
	}
	list := listReader{teamSet: teamSet{index: map[string]int{}}, base: base, note: note}
	var sheets []*teamSheet
	for _, file := range files {
		sheet := newTeamSheet(file, base)
		switch {
		case len(sheet.repos) == 0:
			list.note.Skip("the sheet %s, in which no column holds repositories", table.Quote(file.Sheet))
		case len(sheets) > 0 && sheets[0].named && !sheet.named:
			list.note.Skip("the sheet %s, which names no teams", table.Quote(file.Sheet))
		default:
			sheets = append(sheets, sheet)
		}
	}
	if len(sheets) == 0 {
		return nil, note, fmt.Errorf("%s: %w", name, files[0].Missing("repo"))
	}
	for _, sheet := range sheets {
		if err := list.addSheet(sheet); err != nil {
			return nil, note, fmt.Errorf("%s, %w", name, err)
		}
	}
	if len(list.teams) == 0 {
		return nil, note, fmt.Errorf("%s lists no teams; add a row such as: Team 1,https://github.com/OWNER/NAME", name)
	}
	list.finishNote()
	return sortTeams(list.teams), list.note, nil
}

// listReader gathers the teams of a file.
type listReader struct {
	teamSet
	base string
	note table.Note
	// skippedRows, skippedCells and skippedTimes are places, for the note.
	skippedRows, skippedCells, skippedTimes []string
}

func (l *listReader) addSheet(sheet *teamSheet) error {
	l.note.AddTable(sheet.Table, sheet.uses())
	for _, row := range sheet.Rows {
		if err := l.addRow(sheet, row); err != nil {
			return fmt.Errorf("%s: %w", sheet.Place(row), err)
		}
	}
	return nil
}

func (l *listReader) addRow(sheet *teamSheet, row table.Row) error {
	addresses, err := l.addresses(sheet, row)
	if err != nil {
		return err
	}
	name := sheet.teamOf(row)
	switch {
	case name == "" && len(addresses) == 0:
		l.skippedRows = append(l.skippedRows, sheet.Place(row))
		return nil
	case name == "" && sheet.named:
		return fmt.Errorf("%s has no team; write the team's name on each of its rows", addresses[0])
	case name == "":
		name = l.freeName(addresses[0])
	}
	team, err := l.team(name)
	if err != nil {
		return err
	}
	for _, address := range addresses {
		if err := team.Add(address); err != nil {
			return err
		}
	}
	if err := CheckRevision(row.Get("branch")); err != nil {
		return err
	}
	if !setOnce(&team.Branch, row.Get("branch")) {
		return fmt.Errorf("team %q has the branches %q and %q; "+
			"name one, or none for each repository's default", name, team.Branch, row.Get("branch"))
	}
	for glob := range strings.SplitSeq(strings.TrimPrefix(row.Get("exclude"), "override:"), ";") {
		glob = strings.TrimSpace(glob)
		if glob != "" && !slices.Contains(team.Exclude, glob) {
			team.Exclude = append(team.Exclude, glob)
		}
	}
	return l.addDates(team, sheet, row)
}

// setOnce sets what a team's rows must agree on, and reports whether they do.
func setOnce(setting *string, value string) bool {
	*setting = cmp.Or(*setting, value)
	return value == "" || value == *setting
}

func (l *listReader) addresses(sheet *teamSheet, row table.Row) (addresses []Address, _ error) {
	for _, i := range sheet.repos {
		for _, given := range SplitAddresses(row.Value(i)) {
			given = withScheme(given, l.base)
			if !sheet.namesRepos(i) && !sheet.isRepo(given) {
				l.skippedCells = append(l.skippedCells, table.Quote(sheet.Header[i])+" on "+sheet.Place(row))
				continue
			}
			address, err := ParseAddress(given)
			if err != nil {
				return nil, err
			}
			if !address.Remote() && !filepath.IsAbs(given) {
				address.path = filepath.Join(l.base, given)
				address.given = address.path
			}
			addresses = append(addresses, address)
		}
	}
	return addresses, nil
}

// withScheme completes an address that was typed as github.com/OWNER/NAME, unless a clone is at that path.
func withScheme(given, base string) string {
	host, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(given, "www.")), "/")
	if slices.Contains(publicForges, host) && !isCloneUnder(base, given) {
		return "https://" + strings.TrimPrefix(given, "www.")
	}
	return given
}

func (l *listReader) addDates(team *Team, sheet *teamSheet, row table.Row) error {
	for _, end := range []struct {
		column string
		date   *string
	}{{"since", &team.Since}, {"until", &team.Until}} {
		i, found := sheet.dates[end.column]
		if !found || row.Value(i) == "" {
			continue
		}
		date, hasTime, err := readDate(row.Value(i), sheet.order)
		if err != nil {
			return err
		}
		if hasTime {
			l.skippedTimes = append(l.skippedTimes, sheet.Place(row))
		}
		if !setOnce(end.date, date) {
			return fmt.Errorf("team %q has the dates %s and %s under %s; give it one",
				team.Name, *end.date, date, table.Quote(sheet.Header[i]))
		}
	}
	if team.Until != "" && team.Since > team.Until {
		return fmt.Errorf("team %q starts on %s, after its end on %s; swap the dates", team.Name, team.Since, team.Until)
	}
	return nil
}

func (l *listReader) finishNote() {
	repos := 0
	for _, team := range l.teams {
		repos += len(team.Repos)
	}
	l.note.Found = text.Count(len(l.teams), "team") + " with " + text.Count(repos, "repository")
	l.note.SkipPlaces("rows with no team and no repository", l.skippedRows)
	l.note.SkipPlaces("cells that hold no repository's address", slices.Compact(l.skippedCells))
	l.note.SkipPlaces("times of day, since the whole day counts", slices.Compact(l.skippedTimes))
}
