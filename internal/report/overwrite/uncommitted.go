package overwrite

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/userfile"
)

// reportMarks match what each format of summarize, check and bundle always has.
var reportMarks = []string{
	`\A\{\s*"schema": \d+,\s*"command": "`,
	`\A(No changes detected in diff\.|\[\])\s*\z`,
	`(?m)^_?Range: .*\s*\z`,
	`(?ms)\A## Summary$.*^\| *Files changed`,
	`(?m)^Checked \d.* against \d+ rules? `,
	`\A::(error|warning|notice) `,
	`(?s)\A\[\s*\{\s*"description": .*"check_name": `,
	`(?s)\A\{.*"(driver|source)": \{[^{}]*"name": "recount"`,
}

// CheckUncommitted is for a run that reads the working tree. It refuses an output
// that would replace work which git has no copy of, unless that is an earlier report.
func CheckUncommitted(repo *git.Repo, output string) error {
	file := userfile.RealPath(output)
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || repo.Bare || !userfile.Within(repo.Root, file) {
		return nil //nolint:nilerr // There is nothing to lose.
	}
	relative, err := filepath.Rel(repo.Root, file)
	if err != nil || isReport(file) {
		return err
	}
	span, err := repo.Range(git.RangeSpec{Staged: true})
	if err != nil {
		return err
	}
	worktree, err := repo.WorktreeTree()
	if err != nil {
		return err
	}
	changes, err := repo.Changes(span.Base, worktree)
	if slices.ContainsFunc(changes, func(c git.Change) bool { return c.New.Path == filepath.ToSlash(relative) }) {
		return fmt.Errorf("--output %s would replace uncommitted work that this run reads; name another file", output)
	}
	return err
}

// isReport is also true of an empty file, which some formats give for no findings.
func isReport(file string) bool {
	content, err := userfile.Read("--output", file, asset.MaxBytes)
	if err != nil {
		return false
	}
	return len(bytes.TrimSpace(content)) == 0 || slices.ContainsFunc(reportMarks, func(mark string) bool {
		return regexp.MustCompile(mark).Match(content)
	})
}
