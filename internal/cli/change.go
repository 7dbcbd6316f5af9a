package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/publish/forge"
)

// changeInput names a change: a diff text, or a range of the repository.
type changeInput struct {
	diffFile string
	spec     git.RangeSpec
	// paths are those after --, as typed.
	paths []string
	// pullRequest names the pull request that spec stands for, or is "".
	pullRequest string
}

// addChangeFlags adds --diff beside the range flags.
func addChangeFlags(cmd *cobra.Command, input *changeInput) {
	cmd.Flags().StringVar(&input.diffFile, "diff", "", "read a diff from `FILE` (- is stdin)")
	addRangeFlags(cmd, &input.spec)
}

// changeRepo is the repository that holds the change: the one around the current folder,
// unless --pr has fetched the commits into a temporary one.
func (a *app) changeRepo() (*git.Repo, error) {
	if a.temporaryRepo != nil {
		return a.temporaryRepo, nil
	}
	return a.repo()
}

// readChange reads the first of: --diff, a range, stdin if it is a pipe or a
// file, the default range.
func (a *app) readChange(input changeInput, depth code.Depth) (*code.Diff, error) {
	collectLate()
	if input.diffFile != "" && !input.spec.IsDefault() {
		a.warnf("--diff is given, so the range is not used")
	}
	isPiped := input.diffFile == "" && input.spec.IsDefault() && isPipeOrFile(a.stdin)
	switch {
	case input.diffFile == "-", isPiped:
		return a.readDiffText("stdin", a.stdin, input.paths, depth)
	case input.diffFile != "":
		file, err := os.Open(input.diffFile)
		if err != nil {
			return nil, fileError("--diff", input.diffFile, err)
		}
		defer file.Close()
		return a.readDiffText(input.diffFile, file, input.paths, depth)
	}
	return a.readRange(input, depth)
}

func (a *app) readRange(input changeInput, depth code.Depth) (*code.Diff, error) {
	if _, err := forge.ParsePullURL(input.spec.Range); err == nil && strings.Contains(input.spec.Range, "://") {
		return nil, fmt.Errorf("a pull request is no RANGE; use: recount summarize --pr %s", input.spec.Range)
	}
	repo, err := a.changeRepo()
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%w; or give a diff with --diff FILE", err)
	}
	if err != nil {
		return nil, err
	}
	span, err := repo.Range(input.spec)
	if err != nil {
		return nil, explainBadRange(input.spec.Range, err)
	}
	if input.pullRequest != "" {
		span.Label = fmt.Sprintf("%s (%s..%s)", input.pullRequest, git.Short(span.Base), git.Short(span.Head))
	}
	if id := input.spec.Range; isLoneID(id, span) {
		span.Label = fmt.Sprintf("since commit %s, up to HEAD (%s..%s)", id, git.Short(span.Base), git.Short(span.Head))
		a.notef("%s means everything since that commit (%[1]s...HEAD). For the commit itself, use --commit %[1]s", id)
	}
	limit, err := a.readPathLimit(repo, input.paths)
	if err != nil {
		return nil, err
	}
	span, omissions, err := limit.narrowRange(repo, span)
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

// isLoneID reports whether a RANGE is a commit's id, which many mean as that commit.
func isLoneID(name string, span git.Range) bool {
	return len(name) >= 4 && strings.HasPrefix(span.Tip, strings.ToLower(name))
}

// explainBadRange gives the remedy for a RANGE that is a file or a folder.
func explainBadRange(name string, err error) error {
	info, statErr := os.Stat(name)
	switch {
	case statErr != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder, not a RANGE; to limit the report to it, use -- %[1]s", name)
	}
	return fmt.Errorf("%s is a file, not a RANGE; to read a diff from it, use --diff %[1]s; "+
		"to limit the report to it, use -- %[1]s", name)
}

func (a *app) readDiffText(name string, source io.Reader, paths []string, depth code.Depth) (*code.Diff, error) {
	data, err := a.readInterruptibly(source)
	if _, isFileError := errors.AsType[*fs.PathError](err); isFileError {
		return nil, fileError("--diff", name, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	repo, _ := a.repo() // a diff text needs none
	patch, err := code.ParseText(repo, data)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", name, err)
	}
	if patch.NoFinalNewline {
		a.warnf("%s does not end in a newline, as git's diffs do; check that it was not cut off", name)
	}
	limit, err := a.readPathLimit(repo, paths)
	if err != nil {
		return nil, err
	}
	outside, limitLabel, err := limit.narrowPatch(patch)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	changed, err := code.FromPatch(a.ctx, repo, patch, depth)
	if err != nil {
		return nil, err
	}
	changed.Range.Label = cmp.Or(changed.Range.Label, "the diff from "+filepath.Base(name)) + limitLabel
	changed.Omissions = append(changed.Omissions, limit.omissions(outside)...)
	if outside > 0 && changed.Range.Head != "" {
		changed.Range, _, err = repo.Within(changed.Range, limit.paths)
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
