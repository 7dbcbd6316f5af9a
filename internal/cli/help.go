package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// plainSwitch hides a boolean flag's IsBoolFlag method, for which pflag's help
// writes "[=true|false]" after the name.
type plainSwitch struct{ pflag.Value }

// withPlainSwitches makes usage list each boolean flag by its name alone.
func withPlainSwitches(usage func(*cobra.Command) error) func(*cobra.Command) error {
	hide := func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			flag.Value = plainSwitch{flag.Value}
		}
	}
	return func(cmd *cobra.Command) error {
		cmd.LocalFlags().VisitAll(hide)
		cmd.InheritedFlags().VisitAll(hide)
		return usage(cmd)
	}
}
