package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change/bundle"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

func init() { register(newBundleCommand) }

type bundleFlags struct {
	input     changeInput
	types     []string
	format    string
	rulesFrom string
}

func newBundleCommand(a *app) *cobra.Command {
	var flags bundleFlags
	cmd := &cobra.Command{
		Use:   "bundle [RANGE] [-- PATH...]",
		Short: "Print each changed asset whole, before and after",
		Long: `Bundle prints what rules see of a change: its files, symbols, dependencies,
routes, migrations, settings and permissions, and the assets that
.recount/config.yaml describes. --type import and --type changeset print those.
It also reads a diff, from --diff or a pipe. Secrets are masked here, though
rules see the real values.

` + rangeHelp + "\n\n" + pathsHelp,
		Example: "  recount bundle main --type attribute\n  recount bundle --commit HEAD --format text",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.input.readArguments(cmd, args); err != nil {
				return err
			}
			return a.bundle(flags)
		},
	}
	addChangeFlags(cmd, &flags.input)
	addFormatFlag(cmd, &flags.format, "json", "text")
	cmd.Flags().StringSliceVar(&flags.types, "type", nil, "only assets of this `TYPE`; may be repeated")
	cmd.Flags().StringVar(&flags.rulesFrom, "rules-from", "", "read the config from `REV`, or from \"worktree\"")
	return cmd
}

func (a *app) bundle(flags bundleFlags) error {
	types := slices.Compact(slices.Sorted(slices.Values(flags.types)))
	depth := catalog.DepthFor(bundle.DefaultTypes())
	if len(types) > 0 {
		depth = catalog.DepthFor(types)
	}
	changed, err := a.readChange(flags.input, depth)
	if err != nil {
		return err
	}
	repo, _ := a.repo() // a diff text needs none
	cfg, err := configFor(repo, changed.Range, flags.rulesFrom)
	if err != nil {
		return err
	}
	for _, assetType := range types {
		if !slices.Contains(cfg.TypeNames(), assetType) {
			return errors.New("--type: " + config.Unknown("asset type", assetType, cfg.TypeNames()))
		}
	}
	if len(types) == 0 {
		types = append(cfg.ConfiguredTypes(), cfg.OnlyBuiltIn(bundle.DefaultTypes())...)
	}
	result, err := bundle.NewReport(a.ctx, repo, changed, cfg, types)
	if err != nil {
		return err
	}
	a.notef("Changes in %s", cmp.Or(changed.Range.Label, "the diff"))
	err = a.writeReport(func(w io.Writer) error {
		if flags.format == "json" {
			return report.JSON(w, result)
		}
		_, err := fmt.Fprint(w, result.Text())
		return err
	})
	if err == nil && !result.Complete {
		return exitIncomplete
	}
	return err
}

// configFor finds the config as check does. repo may be nil, and span empty.
func configFor(repo *git.Repo, span git.Range, from string) (*config.Config, error) {
	var folder config.Folder
	if repo != nil {
		var err error
		if folder, _, err = config.FolderFor(repo, span, from); err != nil {
			return nil, err
		}
	}
	return config.Load(folder)
}
