// Package overwrite keeps a report from replacing a file that recount reads.
package overwrite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/userfile"
)

// Input is a file that a run reads because the user named it.
type Input struct {
	Path string
	// File stands in for Path, for one that is open already.
	File *os.File
	// Role says what the file is, as in "the settings file".
	Role string
}

func (in Input) stat() (fs.FileInfo, error) {
	if in.File != nil {
		return in.File.Stat()
	}
	return os.Stat(in.Path)
}

// Check refuses an output that would follow a committed link, or replace one of
// the inputs or a file of the repository that recount reads. openRepo is called
// only if the output exists.
func Check(ctx context.Context, output string, inputs []Input, openRepo func() (*git.Repo, error)) error {
	if err := git.RefuseCommittedLinks(ctx, output); err != nil {
		return fmt.Errorf("--output %s: %w", output, err)
	}
	info, err := os.Stat(output)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	role := roleAsInput(info, inputs)
	if role == "" {
		if repo, err := openRepo(); err == nil {
			role = roleInRepository(repo, userfile.RealPath(output))
		}
	}
	if role != "" {
		return fmt.Errorf("--output %s would replace %s; name another file", output, role)
	}
	return nil
}

// roleAsInput is the role of the last input that is the same file, or "".
func roleAsInput(output fs.FileInfo, inputs []Input) string {
	for _, input := range slices.Backward(inputs) {
		if info, err := input.stat(); err == nil && os.SameFile(info, output) {
			return input.Role
		}
	}
	return ""
}

// roleInRepository says what recount reads the file as, or "" if it does not.
func roleInRepository(repo *git.Repo, file string) string {
	if !userfile.Within(repo.Root, file) {
		return ""
	}
	relative, _ := filepath.Rel(repo.Root, file)
	relative = filepath.ToSlash(relative)
	ruleFile, inRulesFolder := strings.CutPrefix(relative, config.Dir+"/")
	switch {
	case inRulesFolder && config.Decides(ruleFile):
		return "one of the files that hold the rules"
	case lang.Of(relative).Name == "HTML":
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

// holdsAssets tells a catalog's file from an earlier report that matches the same
// glob. A file that cannot be read or parsed counts as the catalog's.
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
	content, err := userfile.Read("--output", file, asset.MaxBytes)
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
