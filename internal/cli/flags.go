package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/git"
)

// choice is a flag whose value is one of a few words.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.choices, "|") }

func (c choice) Set(value string) error {
	i := slices.IndexFunc(c.choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if i < 0 {
		return fmt.Errorf("it must be one of %s", strings.Join(c.choices, ", "))
	}
	*c.value = c.choices[i]
	return nil
}

// addChoiceFlag adds a flag that checks and completes its value. The default
// is what value holds.
func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().Var(choice{value, choices}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addFormatFlag adds --format. The first format is the default.
func addFormatFlag(cmd *cobra.Command, value *string, formats ...string) {
	*value = formats[0]
	addChoiceFlag(cmd, value, "format", "the report's format", formats...)
}

// rangeHelp belongs in the help of every command that takes a RANGE.
const rangeHelp = `RANGE is A..B (the two revisions), A...B (from their merge base) or A (A...HEAD).
With none, the change is the working tree, new files included, against its merge
base with the default branch.`

// addRangeFlags adds --commit and --staged.
func addRangeFlags(cmd *cobra.Command, spec *git.RangeSpec) {
	cmd.Flags().StringVar(&spec.Commit, "commit", "", "one commit, `REV`, against its first parent")
	cmd.Flags().BoolVar(&spec.Staged, "staged", false, "the staged changes")
}

// withRangeArgument adds the optional RANGE argument to what the flags set.
func withRangeArgument(spec git.RangeSpec, args []string) (git.RangeSpec, error) {
	if len(args) > 1 {
		return spec, fmt.Errorf("a RANGE is one argument; write %s..%s", args[0], args[1])
	}
	if len(args) == 1 {
		if args[0] == "" {
			return spec, errors.New("the RANGE is empty; leave it out for the default range")
		}
		spec.Range = args[0]
	}
	hasRange := spec.Range != ""
	hasCommit := spec.Commit != ""
	if (hasRange && hasCommit) || (hasRange && spec.Staged) || (hasCommit && spec.Staged) {
		return spec, errors.New("give only one of a RANGE, --commit and --staged")
	}
	return spec, nil
}
