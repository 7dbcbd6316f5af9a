package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/outdir"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/git"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// readTeams returns the teams that --teams lists or, without it, the one team
// that has the given repositories.
func (a *app) readTeams(list, outputDir string, repos []string) ([]course.Team, error) {
	if list == "" {
		team, err := teamOfArguments(repos)
		return []course.Team{team}, err
	}
	if len(repos) > 0 {
		return nil, errors.New("give either repositories or --teams, not both")
	}
	if info, err := os.Stat(list); err == nil && info.IsDir() {
		return course.FindTeams(list, outputDir)
	}
	data, err := readFlagFile("--teams", list, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	teams, note, err := course.ReadTeams(list, data, filepath.Dir(list))
	if err == nil {
		a.printNote(list, note)
	}
	return teams, err
}

// printNote says what was read of a roster or a list of teams, and what was not.
func (a *app) printNote(file string, note table.Note) {
	for _, line := range note.Lines() {
		a.notef("%s: %s", file, line)
	}
	for _, warning := range note.Warnings {
		a.warnf("%s: %s", file, warning)
	}
}

func teamOfArguments(repos []string) (team course.Team, _ error) {
	if len(repos) == 0 {
		repos = []string{"."}
	}
	for _, given := range repos {
		// A folder's name may look like host:path.
		if _, err := os.Stat(given); err == nil && strings.Contains(given, ":") && !filepath.IsAbs(given) {
			given = "./" + given
		}
		address, err := course.ParseAddress(given)
		if err == nil {
			err = team.Add(address)
		}
		if err != nil {
			return team, err
		}
	}
	return team, nil
}

// clonesDir is where remote repositories are kept: in the cache or, without
// one, in a temporary folder that cleanup removes.
func (a *app) clonesDir() (dir string, cleanup func(), err error) {
	if store := a.cache(); store != nil {
		return filepath.Join(store.Dir(), "clones"), func() {}, nil
	}
	dir, err = os.MkdirTemp("", "recount-clones-")
	return dir, func() { os.RemoveAll(dir) }, err
}

// runTeams reports on the teams, showing progress on stderr.
func (a *app) runTeams(options course.Options) (*course.Report, error) {
	var repos []course.Address
	for _, team := range options.Teams {
		repos = append(repos, team.Repos...)
	}
	for _, shared := range course.SharedRepos(options.Teams) {
		a.warnf("%s", shared.Warning())
	}
	dir := ""
	remote := slices.DeleteFunc(repos, func(address course.Address) bool { return !address.Remote() })
	if len(remote) > 0 {
		var cleanup func()
		var err error
		dir, cleanup, err = a.clonesDir()
		if err != nil {
			return nil, err
		}
		defer cleanup()
		a.notef("Fetching %s", text.Count(len(remote), "repository"))
	}
	options.Clones = course.NewClones(dir, nil)
	if len(options.Teams) > 1 {
		options.Progress = a.teamProgress(len(options.Teams))
	}
	return course.Run(a.ctx, options)
}

// teamProgress draws a bar on a terminal, and elsewhere writes a line for each team.
func (a *app) teamProgress(total int) func(course.Progress) {
	if !isTerminal(a.stderr) {
		return func(p course.Progress) {
			outcome := "done"
			if p.Err != nil {
				outcome = "failed"
			}
			a.notef("[%d/%d] %s: %s", p.Done, p.Total, p.Team, outcome)
		}
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription("Teams"),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	return func(p course.Progress) { _ = bar.Set(p.Done) }
}

// writeOutputDir writes the report's files, and points out teams' pages that are not recount's to remove.
func (a *app) writeOutputDir(dir, title string, report *course.Report) error {
	files, err := pages.CachedOutputs(report, title, a.cache())
	if err != nil {
		return err
	}
	removed, err := outdir.Write(dir, files)
	if err != nil {
		return fmt.Errorf("--output-dir: %w", err)
	}
	if len(removed) > 0 {
		a.notef("Removed from %s, since this report has no such files: %s", dir, text.ListSome(removed, 5))
	}
	entries, _ := os.ReadDir(filepath.Join(dir, "teams"))
	var stale []string
	for _, entry := range entries {
		name := "teams/" + entry.Name()
		if files[name] == nil && filepath.Ext(name) == ".html" {
			stale = append(stale, name)
		}
	}
	if len(stale) > 0 {
		a.warnf("not from this run, and left as found in %s: %s", dir, text.ListSome(stale, 5))
	}
	a.notef("Wrote %s and %s", filepath.Join(dir, "index.html"), text.Count(len(files)-1, "more file"))
	return nil
}

// prepareOutputDir makes the folder of --output-dir, if one is given, and refuses
// one in which the report would overwrite another file. It runs before any model
// call is paid for. inputs are the files that the run reads.
func (a *app) prepareOutputDir(dir string, teams []course.Team, hasSprints bool, inputs []string) error {
	if dir == "" || a.dryRun {
		return nil
	}
	if err := git.RefuseCommittedLinks(a.ctx, dir); err != nil {
		return fmt.Errorf("--output-dir: %w", err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fileError("--output-dir", dir, err)
	}
	names, err := outdir.Names(a.ctx, teams)
	if err != nil {
		return err
	}
	if hasSprints {
		names = append(names, course.SprintTable)
	}
	if err := outdir.Check(dir, names, inputs); err != nil {
		return fmt.Errorf("--output-dir: %w", err)
	}
	return nil
}
