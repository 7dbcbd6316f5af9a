package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

func init() { register(newDoctorCommand) }

type doctorReport struct {
	report.Header
	Checks   []doctorCheck  `json:"checks"`
	Settings []shownSetting `json:"settings"`
	Model    *llm.Usage     `json:"model"`

	// exit is the exit code of the first failed check.
	exit error
}

type doctorCheck struct {
	Name string `json:"name"`
	// Status is ok, warning or failed.
	Status string `json:"status"`
	Detail string `json:"detail"`
}

type shownSetting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Source is environment, .env or default.
	Source string `json:"source"`
}

func (d *doctorReport) add(name, status, detail string) {
	d.Checks = append(d.Checks, doctorCheck{name, status, text.OneLine(detail)})
}

func (d *doctorReport) fail(name string, err error, code exitCode) {
	d.add(name, "failed", err.Error())
	d.Fail(name, text.OneLine(err.Error()))
	d.exit = cmp.Or(d.exit, error(code))
}

func newDoctorCommand(a *app) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check git, the clone, the settings and the model",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			d := &doctorReport{Header: report.NewHeader("doctor")}
			d.add("recount", "ok", programVersion())
			a.diagnoseGit(d)
			a.diagnoseCache(d)
			a.diagnoseModel(d)
			err := a.writeReport(func(w io.Writer) error {
				if format == "json" {
					return report.JSON(w, d)
				}
				d.print(w)
				return nil
			})
			return cmp.Or(err, d.exit)
		},
	}
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) diagnoseGit(d *doctorReport) {
	version, err := git.Version(a.ctx)
	if err != nil {
		d.fail("git", err, exitUsage)
		return
	}
	d.add("git", "ok", version)
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		d.add("clone", "warning", "this folder is in no repository; run inside one, or name one with -C")
		return
	}
	depth := 0
	if err == nil {
		depth, err = repo.Depth()
	}
	switch {
	case err != nil:
		d.fail("clone", err, exitUsage)
	case repo.Shallow:
		d.add("clone", "warning", fmt.Sprintf("shallow, with %s; ranges and contrib need the history, so %s",
			text.Count(depth, "commit"), git.Unshallow))
	default:
		d.add("clone", "ok", "full depth, "+text.Count(depth, "commit"))
	}
}

func (a *app) diagnoseCache(d *doctorReport) {
	dir, err := a.cacheDir()
	if err == nil && !a.noCache {
		err = cache.Open(dir).Writable()
	}
	if err != nil {
		d.add("cache", "warning", "not in use: "+err.Error())
	} else {
		d.add("cache", "ok", dir)
	}
}

func (a *app) diagnoseModel(d *doctorReport) {
	settings, _ := llm.LoadSettings(a.setting) // summaryOptions reports the error
	d.Settings = a.settingsInForce(settings)
	options, err := a.summaryOptions(summarizeFlags{})
	if err != nil {
		d.fail("settings", err, exitUsage)
		return
	}
	if options.Model == nil {
		d.add("model", "ok", "none in use, so reports are written from the facts; "+
			"set LLM_PROVIDER and LLM_MODEL for one")
		return
	}
	a.tryModel(d, options.Model, settings.Model, false)
	if d.exit == nil && settings.FastModel != settings.Model {
		a.tryModel(d, options.Model, settings.FastModel, true)
	}
	d.Model = options.Model.Usage()
}

// tryModel asks for JSON, as most real requests do. A server may chat and still fail at that.
func (a *app) tryModel(d *doctorReport, client *llm.Client, model string, fast bool) {
	request := llm.Request{
		Label: "doctor", User: "Say that you are ready.", MaxTokens: 64, Fast: fast, Fresh: true,
		Schema: llm.Object(llm.Field{Name: "ready", Schema: llm.Boolean("")}),
	}
	start := time.Now()
	err := client.AskJSON(a.ctx, request, &struct{}{})
	if err != nil && !errors.Is(err, llm.ErrDryRun) {
		d.fail("model", fmt.Errorf("%s was asked for JSON: %w", model, err), exitIncomplete)
		return
	}
	d.add("model", "ok", fmt.Sprintf("%s answered through %s in %.1f s",
		model, client.Settings().Provider, time.Since(start).Seconds()))
}

func (a *app) settingsInForce(s llm.Settings) []shownSetting {
	number := func(name string, defaultValue int) llm.Variable {
		return llm.Variable{Name: name, Value: cmp.Or(a.setting(name), strconv.Itoa(defaultValue))}
	}
	variables := append(s.Variables(),
		number("SUMMARY_MAX_WORDS", defaultSummaryWords), number("ARCH_MAX_WORDS", defaultArchitectureWords))
	var shown []shownSetting
	for _, variable := range variables {
		source := string(a.settings().Origin(variable.Name))
		shown = append(shown, shownSetting{variable.Name, text.OneLine(variable.Value), source})
	}
	return shown
}

func (d *doctorReport) print(w io.Writer) {
	for _, check := range d.Checks {
		fmt.Fprintf(w, "%-8s %-9s %s\n", check.Status, check.Name, check.Detail)
	}
	fmt.Fprintln(w, "\nSettings in force")
	for _, setting := range d.Settings {
		if setting.Value == "" {
			fmt.Fprintf(w, "  %-20s not set\n", setting.Name)
		} else {
			fmt.Fprintf(w, "  %-20s %s (%s)\n", setting.Name, setting.Value, setting.Source)
		}
	}
}
