package cli

import (
	"github.com/spf13/cobra"

	"example.com/recount/internal/check/author"
)

func init() { registerRules(newRulesTestCommand) }

const maxRepeat = 100

func newRulesTestCommand(a *app) *cobra.Command {
	var repeat int
	var format string
	cmd := &cobra.Command{
		Use:   "test [ID...]",
		Short: "Run each rule's examples",
		Long: `Runs each rule's examples. A surplus finding fails as a missing one does. A rule
with no examples is a warning, and with no model judgement rules are skipped.`,
		Example: `  recount rules test
  recount rules test vague_name --repeat 10     # a judgement rule's accuracy`,
		ValidArgsFunction: a.completeRuleIDs,
		RunE: func(cmd *cobra.Command, ids []string) error {
			if cmd.Flags().Changed("repeat") {
				if err := checkBetween("--repeat", repeat, 1, maxRepeat); err != nil {
					return err
				}
			}
			proj, err := a.openProjectWithModel()
			if err != nil {
				return err
			}
			defer proj.Close()
			rep, err := author.New(proj).Test(a.ctx, ids, repeat)
			if err != nil {
				return err
			}
			if err := a.writeTextOrJSON(format, rep); err != nil {
				return err
			}
			return outcome(rep.Count(author.TestFailed) > 0, rep.Complete)
		},
	}
	cmd.Flags().IntVar(&repeat, "repeat", 0,
		"put each example of a judgement rule to the model `N` times, and report accuracy and flips")
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}
