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

type diagnosis struct {
	report.Header
	Checks   []probe        `json:"checks"`
	Settings []shownSetting `json:"settings"`
	Model    *llm.Usage     `json:"model"`

	exit error
}

type probe struct {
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

func (d *diagnosis) add(name, status, detail string) {
	d.Checks = append(d.Checks, probe{name, status, text.OneLine(detail)})
}

func (d *diagnosis) fail(name string, err error, code exitCode) {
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
			d := &diagnosis{Header: report.NewHeader("doctor")}
			d.add("recount", "ok", programVersion())
			a.probeGit(d)
			a.probeCache(d)
			a.probeModel(d)
			return cmp.Or(a.writeReport(func(w io.Writer) error {
				if format == "json" {
					return report.JSON(w, d)
				}
				d.print(w)
				return nil
			}), d.exit)
		},
	}
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) probeGit(d *diagnosis) {
	version, err := git.Version(a.ctx)
	if err != nil {
		d.fail("git", err, exitUsage)
		return
	}
	d.add("git", "ok", version)
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		d.add("clone", "warning", "this folder is in no repository; only summarize with a diff works here")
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
		d.add("clone", "warning", fmt.Sprintf("shallow, with %s; ranges and contrib need the history, so %s", text.Count(depth, "commit"), git.Unshallow))
	default:
		d.add("clone", "ok", "full depth, "+text.Count(depth, "commit"))
	}
}

func (a *app) probeCache(d *diagnosis) {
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

func (a *app) probeModel(d *diagnosis) {
	settings, _ := llm.LoadSettings(a.setting)
	d.Settings = a.settingsInForce(settings)
	options, err := a.summaryOptions(summarizeFlags{})
	if err != nil {
		d.fail("settings", err, exitUsage)
		return
	}
	if options.Model == nil {
		d.add("model", "ok", "none in use, so reports are written from the facts; set LLM_PROVIDER and LLM_MODEL for one")
		return
	}
	start := time.Now()
	_, err = options.Model.Ask(a.ctx, llm.Request{Label: "doctor", User: "Reply with the one word: ready", MaxTokens: 64, Fresh: true})
	d.Model = options.Model.Usage()
	// A talkative model has still shown that it is there.
	if err != nil && !errors.Is(err, llm.ErrCutOff) && !errors.Is(err, llm.ErrDryRun) {
		d.fail("model", err, exitIncomplete)
		return
	}
	d.add("model", "ok", fmt.Sprintf("%s answered through %s in %.1f s", settings.Model, settings.Provider, time.Since(start).Seconds()))
}

func (a *app) settingsInForce(s llm.Settings) []shownSetting {
	key := ""
	if s.APIKey != "" {
		key = fmt.Sprintf("******** (%d characters)", len(s.APIKey))
	}
	var shown []shownSetting
	for _, pair := range [][2]string{
		{"LLM_PROVIDER", s.Provider}, {"LLM_MODEL", s.Model}, {"LLM_MODEL_FAST", s.FastModel}, {s.KeyVariable(), key}, {s.URLVariable(), s.Endpoint()},
		{"LLM_REQUEST_TOKENS", strconv.Itoa(s.RequestTokens)}, {"LLM_RUN_TOKENS", strconv.Itoa(s.RunTokens)},
		{"LLM_THINKING_TOKENS", strconv.Itoa(s.ThinkingTokens)}, {"LLM_CONCURRENCY", strconv.Itoa(s.Concurrency)},
		{"LLM_TIMEOUT_SECONDS", strconv.Itoa(int(s.Timeout.Seconds()))},
		{"SUMMARY_MAX_WORDS", cmp.Or(a.setting("SUMMARY_MAX_WORDS"), strconv.Itoa(summaryWords))},
		{"ARCH_MAX_WORDS", cmp.Or(a.setting("ARCH_MAX_WORDS"), strconv.Itoa(architectureWords))},
	} {
		source := string(a.settings().Origin(pair[0]))
		if pair[0] != "" {
			shown = append(shown, shownSetting{pair[0], text.OneLine(pair[1]), source})
		}
	}
	return shown
}

func (d *diagnosis) print(w io.Writer) {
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
