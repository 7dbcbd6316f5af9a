package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// pathsHelp belongs in the help of every command that takes paths.
const pathsHelp = `PATHs after -- limit the report to those files, folders or wildcards, and to the
commits that touch them. ':!PATH' leaves one out.`

// readArguments reads [RANGE] [-- PATH...].
func (input *changeInput) readArguments(cmd *cobra.Command, args []string) (err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, input.paths = args[:dash], args[dash:]
	}
	if len(args) > 1 {
		if _, err := os.Lstat(args[1]); err == nil {
			return fmt.Errorf("a RANGE is one argument; put -- before paths, as in: %s -- %s", args[0], args[1])
		}
	}
	input.spec, err = withRangeArgument(input.spec, args)
	return err
}

// pathLimit is the part of a repository that a report is limited to.
type pathLimit struct {
	// paths is nil if there is no limit.
	paths *git.Paths
	// folder is set if the limit is the folder that -C names, and not paths after --.
	folder string
}

// readPathLimit reads paths as git does, from the current folder. repo may be nil.
func (a *app) readPathLimit(repo *git.Repo, typed []string) (pathLimit, error) {
	if len(typed) == 0 {
		if folder := a.namedFolder(repo); folder != "" {
			return pathLimit{paths: git.FolderPaths(folder), folder: folder}, nil
		}
		return pathLimit{}, nil
	}
	here := realPath(".")
	var specs []string
	for _, spec := range typed {
		if relative, err := filepath.Rel(here, realPath(spec)); err == nil && filepath.IsAbs(spec) {
			spec = relative
		}
		specs = append(specs, filepath.ToSlash(spec))
	}
	paths, err := git.ParsePaths(currentFolder(repo), specs)
	return pathLimit{paths: paths}, err
}

// currentFolder is where the current folder is in the repository. The top is ".".
func currentFolder(repo *git.Repo) string {
	if repo == nil || repo.Bare {
		return "."
	}
	folder, err := filepath.Rel(repo.Root, realPath("."))
	if err != nil {
		return "."
	}
	return filepath.ToSlash(folder)
}

// namedFolder is the folder inside the repository that -C names, or "".
func (a *app) namedFolder(repo *git.Repo) string {
	if folder := currentFolder(repo); a.dir != "" && folder != "." {
		return folder
	}
	return ""
}

// narrowRange limits a range. A path that neither side has is an error, since a typing
// mistake would otherwise read as "no changes".
func (l pathLimit) narrowRange(repo *git.Repo, span git.Range) (git.Range, []report.Omission, error) {
	if l.paths == nil {
		return span, nil, nil
	}
	var files []string
	if l.folder == "" {
		for _, side := range []string{span.Base, span.Head} {
			entries, err := repo.Tree(side)
			if err != nil {
				return span, nil, err
			}
			for _, entry := range entries {
				files = append(files, entry.Path)
			}
		}
		if unmatched := l.paths.Unmatched(files); len(unmatched) > 0 {
			return span, nil, fmt.Errorf("no file matches %s, before or after the change; "+
				"paths start at the current folder, and a RANGE goes before --", text.List(unmatched))
		}
	}
	span, outside, err := repo.Within(span, l.paths)
	span.Label += ", " + l.paths.Describe(files)
	return span, l.omissions(outside), err
}

// narrowPatch drops the files of a diff text that lie outside the limit, and counts them.
// label describes the limit, and is "" if it changes nothing.
func (l pathLimit) narrowPatch(patch *diff.Patch) (outside int, label string, err error) {
	if l.paths == nil || len(patch.Files) == 0 {
		return 0, "", nil
	}
	isOutside := func(file *diff.File) bool {
		return !l.paths.Match(file.Path) && (file.OldPath == "" || !l.paths.Match(file.OldPath))
	}
	var files []string
	isFromRoot := false // a diff made with --relative has only files inside the folder
	for _, file := range patch.Files {
		files = append(files, file.Path, file.OldPath)
		_, err := os.Lstat(filepath.FromSlash(file.Path))
		isFromRoot = isFromRoot || !isOutside(file) || err != nil && file.Status != diff.Removed
	}
	if l.folder != "" && !isFromRoot {
		return 0, "", nil
	}
	if unmatched := l.paths.Unmatched(files); l.folder == "" && len(unmatched) > 0 {
		return 0, "", fmt.Errorf("no file of the diff matches %s", strings.Join(unmatched, " or "))
	}
	all := len(patch.Files)
	patch.Files = slices.DeleteFunc(patch.Files, isOutside)
	if len(patch.Files) == all {
		return 0, "", nil
	}
	return all - len(patch.Files), ", " + l.paths.Describe(files), nil
}

func (l pathLimit) omissions(outside int) []report.Omission {
	if outside == 0 {
		return nil
	}
	files := text.Count(outside, "changed file")
	if l.folder != "" {
		files += " outside " + l.folder + "/"
		return []report.Omission{{Subject: files, Reason: "left out, since -C names that folder"}}
	}
	return []report.Omission{{Subject: files, Reason: "left out, since the report is limited to the paths after --"}}
}
