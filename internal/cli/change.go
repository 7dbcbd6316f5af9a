package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// changeInput names a change: a diff text, or a range of the repository.
type changeInput struct {
	diffFile string
	spec     git.RangeSpec
}

// addChangeFlags adds --diff beside the range flags.
func addChangeFlags(cmd *cobra.Command, input *changeInput) {
	cmd.Flags().StringVar(&input.diffFile, "diff", "", "read a diff from `FILE` (- is stdin)")
	addRangeFlags(cmd, &input.spec)
}

// readChange reads the first of: --diff, a range, stdin if it is a pipe or a
// file, the default range.
func (a *app) readChange(input changeInput, depth code.Depth) (*code.Diff, error) {
	// A small change is read before garbage matters. A large one keeps its text in
	// memory throughout, and by default garbage could pile up to as much again.
	debug.SetGCPercent(400)
	time.AfterFunc(150*time.Millisecond, func() { debug.SetGCPercent(40) })
	if input.diffFile != "" && !input.spec.IsDefault() {
		a.warnf("--diff is given, so the range is not used")
	}
	isPiped := input.diffFile == "" && input.spec.IsDefault() && isPipeOrFile(a.stdin)
	switch {
	case input.diffFile == "-", isPiped:
		return a.readDiffText("stdin", a.stdin, depth)
	case input.diffFile != "":
		file, err := os.Open(input.diffFile)
		if err != nil {
			return nil, fileError("--diff", input.diffFile, err)
		}
		defer file.Close()
		return a.readDiffText(input.diffFile, file, depth)
	}
	return a.readRange(input.spec, depth)
}

func (a *app) readRange(spec git.RangeSpec, depth code.Depth) (*code.Diff, error) {
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%w; or give a diff with --diff FILE", err)
	}
	if err != nil {
		return nil, err
	}
	span, err := repo.Range(spec)
	if err != nil {
		if info, statErr := os.Stat(spec.Range); statErr == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is a file, not a RANGE; to read a diff from it, use --diff %[1]s", spec.Range)
		}
		return nil, err
	}
	span, omissions, err := a.narrowToDirectory(repo, span)
	if err != nil {
		return nil, err
	}
	changed, err := code.FromRange(a.ctx, repo, span, depth)
	if err != nil {
		return nil, err
	}
	changed.Omissions = append(changed.Omissions, omissions...)
	return changed, nil
}

// narrowToDirectory limits a range to the folder that -C names, if that lies
// inside the repository.
func (a *app) narrowToDirectory(repo *git.Repo, span git.Range) (git.Range, []report.Omission, error) {
	folder := a.namedFolder(repo)
	if folder == "" {
		return span, nil, nil
	}
	span, outside, err := repo.Within(span, folder)
	return span, leftOutside(folder, outside), err
}

// namedFolder is the folder inside the repository that -C names, or "".
func (a *app) namedFolder(repo *git.Repo) string {
	if repo == nil || repo.Bare || a.dir == "" {
		return ""
	}
	folder, err := filepath.Rel(repo.Root, realPath("."))
	if err != nil || folder == "." {
		return ""
	}
	return filepath.ToSlash(folder)
}

func leftOutside(folder string, files int) []report.Omission {
	if files == 0 {
		return nil
	}
	return []report.Omission{{
		Subject: text.Count(files, "changed file") + " outside " + folder + "/",
		Reason:  "left out, since -C names that folder",
	}}
}

// narrowPatch drops the files of a diff text that lie outside a folder, and
// counts them. A diff made with --relative has only files inside.
func narrowPatch(patch *diff.Patch, folder string) (outside int) {
	isOutside := func(file *diff.File) bool {
		return !strings.HasPrefix(file.Path, folder+"/") && !strings.HasPrefix(file.OldPath, folder+"/")
	}
	isFromRoot := slices.ContainsFunc(patch.Files, func(file *diff.File) bool {
		_, err := os.Lstat(filepath.FromSlash(file.Path))
		return !isOutside(file) || err != nil && file.Status != diff.Removed
	})
	if !isFromRoot {
		return 0
	}
	all := len(patch.Files)
	patch.Files = slices.DeleteFunc(patch.Files, isOutside)
	return all - len(patch.Files)
}

func (a *app) readDiffText(name string, source io.Reader, depth code.Depth) (*code.Diff, error) {
	data, err := a.readInterruptibly(source)
	if _, isFileError := errors.AsType[*fs.PathError](err); isFileError {
		return nil, fileError("--diff", name, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if size := int64(len(data)); size > 8<<20 {
		// A soft limit: near it, garbage is collected sooner.
		debug.SetMemoryLimit(25<<20 + size*7/2)
	}
	repo, _ := a.repo() // a diff text needs none
	patch, err := code.ParseText(repo, data)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", name, err)
	}
	if patch.NoFinalNewline {
		a.warnf("%s does not end in a newline, as git's diffs do; check that it was not cut off", name)
	}
	folder := a.namedFolder(repo)
	outside := 0
	if folder != "" {
		outside = narrowPatch(patch, folder)
	}
	changed, err := code.FromPatch(a.ctx, repo, patch, depth)
	if err != nil {
		return nil, err
	}
	changed.Range.Label = cmp.Or(changed.Range.Label, "the diff from "+filepath.Base(name))
	changed.Omissions = append(changed.Omissions, leftOutside(folder, outside)...)
	if outside > 0 && changed.Range.Head == "" {
		changed.Range.Label += ", only in " + folder + "/"
	} else if outside > 0 {
		changed.Range, _, err = repo.Within(changed.Range, folder)
		if err != nil {
			return nil, err
		}
	}
	if repo != nil && len(changed.Files) > 0 && hasConfig(repo) {
		err = changed.BuildTrees()
	}
	return changed, err
}

func hasConfig(repo *git.Repo) bool {
	_, err := os.Stat(filepath.Join(repo.Root, config.Dir, config.ConfigFile))
	return err == nil
}

// readInterruptibly lets Ctrl-C end a wait on a pipe that nobody closes.
func (a *app) readInterruptibly(source io.Reader) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = diff.ReadAll(source)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-a.ctx.Done():
		return nil, a.ctx.Err()
	}
}

func isPipeOrFile(stdin io.Reader) bool {
	file, ok := stdin.(*os.File)
	if !ok {
		return stdin != nil
	}
	info, err := file.Stat()
	// Node and other runtimes pipe through a socket.
	return err == nil && (info.Mode().IsRegular() || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0)
}
