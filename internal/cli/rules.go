package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/recount/internal/config"
)

var rulesCommands []func(*app) *cobra.Command

// registerRules adds a subcommand of `recount rules`. Call it from init.
func registerRules(newCommand func(*app) *cobra.Command) {
	rulesCommands = append(rulesCommands, newCommand)
}

func init() { register(newRulesCommand) }

func newRulesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "Compile, test and maintain the rule catalog",
		Long:  "These commands work on .recount/ in the working tree.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return errors.New(config.Unknown("command", args[0], names))
		},
	}
	for _, newCommand := range rulesCommands {
		cmd.AddCommand(newCommand(a))
	}
	return cmd
}
