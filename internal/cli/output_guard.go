package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/syntax"
)

// checkOutput refuses, before any work, an --output that would replace one of
// the run's inputs or follow a committed link.
func (a *app) checkOutput(cmd *cobra.Command, args []string) error {
	if !a.toFile() {
		return nil
	}
	if err := git.RefuseCommittedLinks(a.ctx, a.output); err != nil {
		return fmt.Errorf("--output %s: %w", a.output, err)
	}
	output, err := os.Stat(a.output)
	if err != nil || !output.Mode().IsRegular() {
		return nil
	}
	role := a.roleAsNamedInput(output, cmd, args)
	if role == "" {
		role = a.roleInRepository(realPath(a.output))
	}
	if role != "" {
		return fmt.Errorf("--output %s would replace %s; name another file", a.output, role)
	}
	return nil
}

// roleAsNamedInput says how the command line or the environment names the file
// as an input, or "" if they do not.
func (a *app) roleAsNamedInput(output fs.FileInfo, cmd *cobra.Command, args []string) (role string) {
	consider := func(path, description string) {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, output) {
			role = description
		}
	}
	consider(".env", "the settings file")
	consider(os.Getenv("GITHUB_EVENT_PATH"), "the event that started this job")
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); placeholder == "FILE" && flag.Name != "output" {
			consider(flag.Value.String(), "the file that --"+flag.Name+" reads")
		}
	})
	if cmd.Name() == "post" {
		for _, arg := range args {
			consider(arg, "the report that is to be posted")
		}
	}
	if stdin, ok := a.stdin.(*os.File); ok {
		if input, err := stdin.Stat(); err == nil && os.SameFile(input, output) {
			role = "the file on stdin"
		}
	}
	return role
}

// roleInRepository says what recount reads the file as, or "" if it does not.
func (a *app) roleInRepository(file string) string {
	repo, err := a.repo()
	if err != nil || !within(repo.Root, file) {
		return ""
	}
	relative, _ := filepath.Rel(repo.Root, file)
	relative = filepath.ToSlash(relative)
	inRules, isInRules := strings.CutPrefix(relative, config.Dir+"/")
	switch {
	case isInRules && config.Decides(inRules):
		return "one of the files that hold the rules"
	case classify.Language(relative) == "HTML":
		// An untracked page may well be an earlier report.
		if tracked, err := repo.Tracks(file); tracked || err != nil {
			return "a page that this repository tracks"
		}
	case syntax.Supported(relative), manifest.Supported(relative):
		return "a source file or manifest of this repository"
	}
	folder, readErr := config.ReadWorktree(repo)
	cfg, loadErr := config.Load(folder)
	if errors.Join(readErr, loadErr) != nil {
		return "" // a command that needs the config reports this
	}
	if slices.ContainsFunc(cfg.Lists, func(list config.List) bool { return list.File == relative }) {
		return "a reference list"
	}
	if holdsAssets(cfg, relative, file) {
		return "a file of the catalog"
	}
	return ""
}

// holdsAssets tells a catalog's file from an earlier report under the same glob.
func holdsAssets(cfg *config.Config, relative, file string) bool {
	var sources []*asset.Source
	for _, assetType := range cfg.Types {
		for _, source := range assetType.Sources {
			if source.Covers(relative) {
				sources = append(sources, source)
			}
		}
	}
	if len(sources) == 0 {
		return false
	}
	content, err := readFlagFile("--output", file, asset.MaxBytes)
	if err != nil {
		return true
	}
	document, err := asset.Parse(content, asset.FormatOf(relative, content))
	if err != nil {
		return true
	}
	return slices.ContainsFunc(sources, func(source *asset.Source) bool {
		assets, _ := source.Extract(relative, document)
		return len(assets) > 0
	})
}
