package cli

import (
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/backtest"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/text"
)

func init() { registerRules(newBacktestCommand) }

const maxReplayed = 1_000_000

func newBacktestCommand(a *app) *cobra.Command {
	options := backtest.Options{FailOn: string(rule.Important)}
	var yes bool
	var format string
	cmd := &cobra.Command{
		Use:   "backtest [ID...]",
		Short: "Replay today's rules over past changes",
		Long: `Replays the rules in the working tree over the last commits of the default branch,
each against its first parent. It shows which commits they would have blocked, and
whether each finding was fixed later, which is a sign that it was right.

The exit code is 0 whatever they find.`,
		Example: `  recount rules backtest --last 200
  recount rules backtest enum_overlap --param threshold=0.5,0.6,0.8`,
		ValidArgsFunction: a.completeRuleIDs,
		RunE: func(_ *cobra.Command, ids []string) error {
			options.IDs = ids
			return a.backtest(options, yes, format)
		},
	}
	cmd.Flags().IntVar(&options.Last, "last", 100, "replay the last `N` commits")
	cmd.Flags().StringVar(&options.Branch, "branch", "", "replay the commits up to `REV`, instead of the default branch")
	cmd.Flags().StringArrayVar(&options.Params, "param", nil,
		"compare a param's values, as `NAME=A,B`; may be repeated")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "on a terminal, do not ask before spending tokens")
	levels := append(rule.Severities(), check.Never)
	addChoiceFlag(cmd, &options.FailOn, "fail-on", "the least severity that blocks", levels...)
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) backtest(options backtest.Options, yes bool, format string) error {
	if err := checkBetween("--last", options.Last, 1, maxReplayed); err != nil {
		return err
	}
	proj, err := a.openProjectWithModel()
	if err != nil {
		return err
	}
	defer proj.Close()
	replay, err := backtest.New(a.ctx, proj, options)
	if err != nil {
		return err
	}
	tokens, requests, err := replay.Estimate(a.ctx)
	if err != nil {
		return err
	}
	if requests > 0 && !a.dryRun {
		a.notef("Judgement rules will send about %s in %s; --no-model leaves them out.",
			text.Count(tokens, "input token"), text.Count(requests, "request"))
		if limit := proj.Model.Settings().RunTokens; tokens > limit {
			a.warnf("that is over LLM_RUN_TOKENS (%s), so the latest commits will not be judged", text.Number(limit))
		}
		if !yes && isTerminal(a.stdin) && isTerminal(a.stderr) {
			if agreed, err := a.confirm("Go on?"); !agreed {
				return err
			}
		}
	}
	rep, err := replay.Run(a.ctx, a.replayProgress(replay.Commits()))
	if err != nil {
		return err
	}
	if err := a.writeTextOrJSON(format, rep); err != nil {
		return err
	}
	return outcome(false, rep.Complete)
}

// replayProgress returns what to call after each commit: it moves a bar on a
// terminal, and prints a few lines to a log.
func (a *app) replayProgress(total int) func() {
	if isTerminal(a.stderr) && total > 0 {
		bar := progressbar.NewOptions(total,
			progressbar.OptionSetWriter(a.stderr),
			progressbar.OptionSetDescription("Replaying"),
			progressbar.OptionShowCount(),
			progressbar.OptionClearOnFinish(),
		)
		return func() { _ = bar.Add(1) }
	}
	done := 0
	return func() {
		done++
		if done%max(50, total/10) == 0 || done == total {
			a.notef("replayed %d of %s", done, text.Count(total, "commit"))
		}
	}
}
