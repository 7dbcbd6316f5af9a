package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

func init() { register(newReferenceCommand) }

const withheldReason = "it is private and git ignores its file"

// referenceReport says what became of the reference files.
type referenceReport struct {
	report.Header
	Files []referenceFile `json:"files"`
	Lists []reflist.Size  `json:"lists"`
}

type referenceFile struct {
	Path string `json:"path"`
	// State is current, stale, missing or written.
	State string `json:"state"`
}

func newReferenceCommand(a *app) *cobra.Command {
	var onlyCheck bool
	var format string
	cmd := &cobra.Command{
		Use:   "reference",
		Short: "Write the Asset Reference: every list, whole and capped for a model",
		Long: `Reference writes .recount/reference.json with every list in the config, and
.recount/reference.llm.json with at most 2,000 tokens of those that are not
private, with secrets masked. They are for people and agents to read; check
builds its own lists from the revision that it checks.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.reference(onlyCheck, format) },
	}
	cmd.Flags().BoolVar(&onlyCheck, "check", false, "write nothing; exit 1 if the files are stale")
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) reference(onlyCheck bool, format string) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	reference, err := a.buildReference(repo)
	if err != nil {
		return err
	}
	result := newReferenceReport(reference.Lists)
	outdated := false
	for _, wanted := range []project.Edit{
		{Path: path.Join(config.Dir, config.ReferenceFile), After: reference.Whole},
		{Path: path.Join(config.Dir, config.ModelReferenceFile), After: reference.ForModel},
	} {
		target := filepath.Join(repo.Root, wanted.Path)
		state := referenceState(target, wanted.After)
		switch {
		case state == "current":
		case state == "missing" && len(reference.Lists) == 0:
			continue
		case onlyCheck:
			outdated = true
		case !a.dryRun:
			wanted.Before, _ = os.ReadFile(target) // Write reports a file that cannot be read
			if err := project.Write(a.ctx, repo, []project.Edit{wanted}); err != nil {
				return err
			}
			state = "written"
		}
		result.Files = append(result.Files, referenceFile{Path: wanted.Path, State: state})
	}
	err = a.writeReport(func(w io.Writer) error {
		if format == "json" {
			return report.JSON(w, result)
		}
		result.writeText(w)
		return nil
	})
	if err == nil && outdated {
		return exitFailed
	}
	return err
}

// newReferenceReport starts a report that names what the files leave out.
func newReferenceReport(lists []reflist.Size) referenceReport {
	result := referenceReport{Header: report.NewHeader("reference"), Lists: lists}
	for _, list := range lists {
		subject := "list " + list.Name
		if list.Withheld {
			result.Omit(report.Omission{Subject: subject, Reason: withheldReason})
		}
		if cut := list.Entries - list.ForModel; cut > 0 && !list.Private {
			reason := fmt.Sprintf("%s lacks %s of its entries", config.ModelReferenceFile, text.Number(cut))
			result.Omit(report.Omission{Subject: subject, Reason: reason})
		}
	}
	return result
}

func (a *app) buildReference(repo *git.Repo) (*reflist.Reference, error) {
	if repo.Bare {
		return nil, errors.New("a bare repository has no working tree to write the reference in")
	}
	folder, err := config.ReadWorktree(repo)
	if err != nil {
		return nil, err
	}
	if folder.Empty() {
		return nil, fmt.Errorf("there is no %s/%s; run `recount init` to make one", config.Dir, config.ConfigFile)
	}
	cfg, err := config.Load(folder)
	if err != nil {
		return nil, err
	}
	tree, err := repo.WorktreeTree()
	if err != nil {
		return nil, err
	}
	reader := catalog.NewReader(repo, cfg)
	snapshot := reader.At(a.ctx, tree)
	if err := reader.CheckPaths(snapshot); err != nil {
		return nil, err
	}
	return snapshot.Reference()
}

// referenceState compares by meaning, since a formatter or a checkout on Windows
// may have changed the layout.
func referenceState(file string, wanted []byte) string {
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	found, foundErr := asset.Parse(content, asset.JSON)
	fresh, freshErr := asset.Parse(wanted, asset.JSON)
	if string(content) == string(wanted) || foundErr == nil && freshErr == nil && found.Root().Equal(fresh.Root()) {
		return "current"
	}
	return "stale"
}

func (r referenceReport) writeText(w io.Writer) {
	if len(r.Lists) == 0 {
		fmt.Fprintln(w, "The config has no reference lists.")
	}
	for _, list := range r.Lists {
		if list.Withheld {
			fmt.Fprintf(w, "%s: left out, since %s\n", list.Name, withheldReason)
			continue
		}
		remark := ""
		if list.Private {
			remark = " (private, so not for a model)"
		} else if list.ForModel < list.Entries {
			remark = fmt.Sprintf(" (%s for a model)", text.Number(list.ForModel))
		}
		fmt.Fprintf(w, "%s: %s%s\n", list.Name, text.Count(list.Entries, "entry"), remark)
	}
	for _, file := range r.Files {
		switch file.State {
		case "written":
			fmt.Fprintf(w, "Wrote %s\n", file.Path)
		case "current":
			fmt.Fprintf(w, "%s is up to date\n", file.Path)
		default:
			fmt.Fprintf(w, "%s is %s; run `recount reference` and commit it\n", file.Path, file.State)
		}
	}
}
