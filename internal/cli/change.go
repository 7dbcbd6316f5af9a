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

	"github.com/spf13/cobra"

	"example.com/recount/internal/bundle"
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
func (a *app) readChange(input changeInput, depth bundle.Depth) (*bundle.Diff, error) {
	// The diff's text stays in memory throughout, and by default garbage could
	// pile up to as much again.
	debug.SetGCPercent(40)
	if input.diffFile != "" && !input.spec.IsDefault() {
		a.warnf("--diff is given, so the range is not used")
	}
	switch {
	case input.diffFile == "-", input.diffFile == "" && input.spec.IsDefault() && isPipeOrFile(a.stdin):
		return a.readDiffText("stdin", a.stdin, depth)
	case input.diffFile != "":
		file, err := os.Open(input.diffFile)
		if err != nil {
			return nil, fileError("--diff", input.diffFile, err)
		}
		defer file.Close()
		return a.readDiffText(input.diffFile, file, depth)
	}
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%w; or give a diff with --diff FILE", err)
	} else if err != nil {
		return nil, err
	}
	span, err := repo.Range(input.spec)
	if info, statErr := os.Stat(input.spec.Range); err != nil && statErr == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a RANGE; to read a diff from it, use --diff %[1]s", input.spec.Range)
	} else if err != nil {
		return nil, err
	}
	span, omissions, err := a.narrowToDirectory(repo, span)
	if err != nil {
		return nil, err
	}
	change, err := bundle.FromRange(a.ctx, repo, span, depth)
	if err != nil {
		return nil, err
	}
	change.Omissions = append(change.Omissions, omissions...)
	return change, nil
}

// narrowToDirectory limits a range to the folder that -C names, if that lies
// inside the repository.
func (a *app) narrowToDirectory(repo *git.Repo, span git.Range) (git.Range, []report.Omission, error) {
	folder, err := filepath.Rel(repo.Root, realPath("."))
	if err != nil || a.dir == "" || folder == "." || repo.Bare {
		return span, nil, err
	}
	folder = filepath.ToSlash(folder)
	span, outside, err := repo.Within(span, folder)
	if err != nil || outside == 0 {
		return span, nil, err
	}
	return span, []report.Omission{{
		Subject: text.Count(outside, "changed file") + " outside " + folder + "/",
		Reason:  "left out, since -C names that folder",
	}}, nil
}

func (a *app) readDiffText(name string, source io.Reader, depth bundle.Depth) (*bundle.Diff, error) {
	data, err := a.readInterruptibly(source)
	var withPath *fs.PathError
	if errors.As(err, &withPath) {
		return nil, fileError("--diff", name, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if size := int64(len(data)); size > 8<<20 {
		// A soft limit: near it, garbage is collected sooner.
		debug.SetMemoryLimit(25<<20 + size*7/2)
	}
	repo, _ := a.repo() // a diff text needs none
	patch, err := bundle.ParseText(repo, data)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", name, err)
	}
	if patch.OpenEnded {
		a.warnf("%s does not end in a newline, as git's diffs do; check that it was not cut off", name)
	}
	change, err := bundle.FromPatch(a.ctx, repo, patch, depth)
	if err != nil {
		return nil, err
	}
	change.Range.Label = cmp.Or(change.Range.Label, "the diff from "+filepath.Base(name))
	if repo != nil && len(change.Files) > 0 && hasConfig(repo) {
		err = change.BuildTrees()
	}
	return change, err
}

func hasConfig(repo *git.Repo) bool {
	_, err := os.Stat(filepath.Join(repo.Root, ".recount", "config.yaml"))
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
