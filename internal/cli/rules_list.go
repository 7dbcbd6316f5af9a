package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check/author"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/config"
)

func init() {
	registerRules(newRulesListCommand)
	registerRules(newExplainCommand)
	registerRules(newSchemaCommand)
}

func newRulesListCommand(a *app) *cobra.Command {
	var packs bool
	var format string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the rules, and whether each is compiled and tested",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			rep, err := a.listRules(packs)
			if err != nil {
				return err
			}
			return a.writeTextOrJSON(format, rep)
		},
	}
	cmd.Flags().BoolVar(&packs, "packs", false, "list the rules that ship with recount instead")
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) listRules(packs bool) (*author.ListReport, error) {
	if packs {
		return author.ListPacks()
	}
	proj, err := a.openProject()
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	return author.New(proj).List(), nil
}

func newExplainCommand(a *app) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "explain ID",
		Short: "Show a rule's prose, script, examples and state",
		Example: `  recount rules explain owner_directory_check
  recount rules explain dbt/column_removed     # a rule of a pack`,
		ValidArgsFunction: a.completeRuleIDs,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one rule; `recount rules list` shows them")
			}
			explanation, err := a.explainRule(args[0])
			if err != nil {
				return err
			}
			return a.writeTextOrJSON(format, explanation)
		},
	}
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) explainRule(id string) (*author.Explanation, error) {
	if pack, id, packed := strings.Cut(id, "/"); packed {
		return author.ExplainPacked(pack, id)
	}
	proj, err := a.openProject()
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	return author.New(proj).Explain(id)
}

func newSchemaCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:       "schema " + strings.Join(project.SchemaNames(), "|"),
		Short:     "Print the JSON Schema of a file in .recount/, for editors",
		Example:   "  recount rules schema rules --output .recount/schemas/rules.json",
		ValidArgs: project.SchemaNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			name := strings.TrimSuffix(strings.Join(args, " "), ".yaml")
			schema := project.Schema(name)
			if schema == nil {
				return errors.New(config.Unknown("schema", name, project.SchemaNames()))
			}
			return a.writeReport(func(w io.Writer) error {
				_, err := w.Write(schema)
				return err
			})
		},
	}
}
