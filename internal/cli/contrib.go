package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

func init() { register(newContribCommand) }

// contribOptions holds the flags. Those that need no reading go straight into input.
type contribOptions struct {
	input                             contrib.Input
	roster, project, sprint, template string
	since, until, timezone            string
	roles, format, outputDir          string
	corrections, sprints              string
	teams, title                      string
}

func newContribCommand(a *app) *cobra.Command {
	options := &contribOptions{roles: "off"}
	cmd := &cobra.Command{
		Use:   "contrib [REPO...]",
		Short: "Report what each person contributed",
		Long: `Report what each person contributed, with evidence from the history.

A REPO is a URL, or the top folder of a clone, bare or not; the default is the one
you are in. Repositories given together are one team; --teams runs a whole course.
URLs are cloned into the cache with your own git credentials. Every branch is
read, and nothing in a repository is run or changed.`,
		Example: `  recount contrib
  recount contrib api web --roster class.csv --since 2026-03-02 --until 2026-03-20
  recount contrib --starter v0 --sprint sprint.md --output-dir report
  recount contrib --teams teams.csv --roster class.csv --sprints sprints.csv --output-dir report`,
		RunE: func(_ *cobra.Command, args []string) error { return runContrib(a, options, args) },
	}
	flags := cmd.Flags()
	flags.StringVar(
		&options.teams,
		"teams",
		"",
		"a CSV or xlsx `FILE` with the columns team and repo, or a folder of clones",
	)
	flags.BoolVar(&options.input.Weekly, "weekly", false, "add each week's own figures and summary")
	flags.StringVar(&options.sprints, "sprints", "",
		"a CSV or xlsx `FILE` with name, since, until and text; each sprint gets a report of its own")
	flags.StringVar(&options.title, "title", "Course report", "the `TITLE` of a course's pages")
	flags.StringVar(
		&options.roster,
		"roster",
		"",
		"a CSV or xlsx `FILE` with name and any of email, github, alias, id and team",
	)
	flags.StringVar(&options.corrections, "corrections", "",
		"a YAML `FILE` that says who gets the credit for some commits or paths, and why")
	flags.StringVar(&options.input.Lines, "lines", "",
		"print the file at `PATH` with each line's writer, commit and fate, in place of the report")
	flags.StringVar(&options.since, "since", "", "the first day that counts, as `YYYY-MM-DD`")
	flags.StringVar(&options.until, "until", "", "the last day that counts, as `YYYY-MM-DD`")
	flags.StringVar(&options.timezone, "timezone", "",
		"the `ZONE` of all dates, such as America/Sao_Paulo or -03:00 (default: each commit's own)")
	flags.StringVar(&options.project, "project", "", "a text `FILE` that describes the project to the model")
	flags.StringVar(&options.sprint, "sprint", "", "a text `FILE` that tells the model what the sprint asked for")
	flags.StringVar(
		&options.template,
		"template",
		"",
		"a text `FILE` that tells the model how to word summaries and contributions",
	)
	flags.StringVar(&options.input.Language, "language", "", "the `LANGUAGE` that the model writes in (default English)")
	flags.StringArrayVar(
		&options.input.Branches,
		"branch",
		nil,
		"the `BRANCH` that work is merged into (default: the repository's own); may be repeated",
	)
	flags.StringArrayVar(
		&options.input.Starter,
		"starter",
		nil,
		"give no credit for `REF` and its ancestors; may be repeated",
	)
	flags.StringArrayVar(
		&options.input.Include,
		"include",
		nil,
		"count files that match `GLOB`, even if excluded or scaffolding; may be repeated",
	)
	flags.StringArrayVar(&options.input.Exclude, "exclude", nil, "leave out files that match `GLOB`; may be repeated")
	flags.StringVar(
		&options.outputDir,
		"output-dir",
		"",
		"also write index.html, a page for each team, the report and its tables into `DIR`",
	)
	addChoiceFlag(
		cmd,
		&options.roles,
		"roles",
		"give each person a role; =seniority adds Junior or Senior",
		"off",
		"on",
		"seniority",
	)
	flags.Lookup("roles").NoOptDefVal = "on"
	var formats []string
	for _, format := range course.Formats {
		formats = append(formats, format.Name)
	}
	addFormatFlag(cmd, &options.format, formats...)
	return cmd
}

// readInput returns what all teams share: everything but a name and repositories.
func (o *contribOptions) readInput(a *app) (in contrib.Input, err error) {
	in = o.input
	if o.roles != "off" {
		in.Roles = contrib.Roles(o.roles)
	}
	if in.Window, err = contrib.ParseWindow(o.since, o.until, o.timezone); err != nil {
		return in, err
	}
	if in.Project, err = readPromptText("--project", o.project); err != nil {
		return in, err
	}
	if in.Sprint, err = readPromptText("--sprint", o.sprint); err != nil {
		return in, err
	}
	if in.Template, err = readPromptText("--template", o.template); err != nil {
		return in, err
	}
	if o.roster != "" {
		data, err := readFlagFile("--roster", o.roster, table.MaxBytes)
		if err != nil {
			return in, err
		}
		if in.Roster, err = roster.Read(o.roster, data); err != nil {
			return in, err
		}
		a.printNote(o.roster, in.Roster.Note)
	}
	if in.Sprints, err = a.readSprints(o.sprints); err != nil {
		return in, err
	}
	if in.Corrections, err = readCorrections(o.corrections); err != nil {
		return in, err
	}
	if err := in.Check(); err != nil {
		return in, err
	}
	in.Cache = a.cache()
	switch {
	case in.Lines == "":
		in.Model, err = a.model()
		if err == nil && in.Model == nil {
			o.warnOfModelFlags(a)
		}
	case o.outputDir != "" || in.Weekly || o.sprints != "":
		err = errors.New("--lines prints a file in place of the report; leave out --output-dir, --weekly and --sprints")
	}
	return in, err
}

// warnOfModelFlags names the flags that have no effect in a run without a model.
func (o *contribOptions) warnOfModelFlags(a *app) {
	for _, flag := range []struct{ name, value, hint string }{
		{"--project", o.project, ""},
		{"--sprint", o.sprint, "; for a report on each sprint, give a table of them to --sprints"},
		{"--template", o.template, ""},
		{"--language", o.input.Language, ""},
	} {
		if flag.value != "" {
			a.warnf("%s is only for a model, and none is in use%s", flag.name, flag.hint)
		}
	}
}

func (a *app) readSprints(path string) ([]contrib.Sprint, error) {
	if path == "" {
		return nil, nil
	}
	data, err := readFlagFile("--sprints", path, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	sprints, note, err := course.ReadSprints(path, data)
	if err == nil {
		a.printNote(path, note)
	}
	return sprints, err
}

func readCorrections(path string) ([]correction.Correction, error) {
	if path == "" {
		return nil, nil
	}
	data, err := readFlagFile("--corrections", path, correction.MaxBytes)
	if err != nil {
		return nil, err
	}
	return correction.Read(path, data)
}

// readPromptText reads the text file that a flag names, if it names one.
func readPromptText(flag, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	data, err := readFlagFile(flag, path, contrib.MaxTextBytes)
	if err != nil {
		return "", err
	}
	return string(text.Decode(data)), nil
}

func runContrib(a *app, options *contribOptions, args []string) error {
	if options.roles == "on" && slices.Contains(args, "seniority") {
		return errors.New("write --roles=seniority, with the equals sign; for a folder of that name, write ./seniority")
	}
	in, err := options.readInput(a)
	if err != nil {
		return err
	}
	if len(args) == 0 && options.teams == "" && a.dir == "" {
		if args, err = a.enclosingRepository(); err != nil {
			return err
		}
	}
	teams, err := a.readTeams(options.teams, options.outputDir, args)
	if err != nil {
		return err
	}
	inputs := []string{
		options.teams, options.roster, options.project, options.sprint, options.template, options.corrections,
		options.sprints,
	}
	if err := a.prepareOutputDir(options.outputDir, teams, len(in.Sprints) > 0, inputs); err != nil {
		return err
	}
	defer paceCollector()()
	report, err := a.runTeams(course.Options{Teams: teams, Input: in})
	if err != nil {
		return err
	}
	// A folder on the command line that cannot be read is bad input, not a failure.
	if options.teams == "" && len(report.Failed) > 0 && !slices.ContainsFunc(teams[0].Repos, course.Address.Remote) {
		return errors.New(report.Failed[0].Reason)
	}
	// A course still gets its report, which is incomplete and says why.
	if options.teams == "" && len(report.BadCorrections) > 0 {
		return errors.Join(report.BadCorrections...)
	}
	if in.Lines != "" && len(report.Listings()) == 0 && len(report.Failed) == 0 {
		return fmt.Errorf("--lines: the default branch has no file %q; give its path from the repository's top, "+
			"and --branch or --until for a file that is elsewhere or gone", in.Lines)
	}
	return writeContrib(a, options, report)
}

// enclosingRepository returns the arguments for a run that names no folder.
func (a *app) enclosingRepository() ([]string, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	if !contrib.IsTop(".", repo) {
		a.notef("Reporting on the whole repository at %s, not only on this folder", repo.Root)
	}
	return []string{repo.Root}, nil
}

func writeContrib(a *app, options *contribOptions, report *course.Report) error {
	if options.outputDir != "" && !a.dryRun {
		if err := a.writeOutputDir(options.outputDir, options.title, report); err != nil {
			return err
		}
		report.HasPages = true
	}
	chosen := slices.IndexFunc(course.Formats, func(f course.Format) bool { return f.Name == options.format })
	write := course.Formats[chosen].Write
	if options.input.Lines != "" {
		write = course.Formats[chosen].WriteListings
	}
	if err := a.streamReport(func(w io.Writer) error { return write(report, w) }); err != nil {
		return err
	}
	if report.Complete {
		return nil
	}
	for _, omission := range report.Omissions {
		a.warnf("%s: %s", omission.Subject, omission.Reason)
	}
	return exitIncomplete
}
