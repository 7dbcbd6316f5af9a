// Package bundle builds the report that `recount bundle` prints: every changed
// asset, whole, with its secrets masked.
package bundle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Report is the Diff Bundle as it is printed.
type Report struct {
	report.Header
	// Base and Head are "" for a diff text that names no commit of the repository.
	Base     string           `json:"base"`
	Head     string           `json:"head"`
	Changes  []change.Change  `json:"changes"`
	Problems []change.Problem `json:"problems"`
}

// DefaultTypes are the built-in types that are printed unless others are named. Imports
// and the changeset would only repeat the files.
func DefaultTypes() []string {
	return slices.DeleteFunc(config.BuiltInTypes(), func(name string) bool {
		return name == config.ImportType || name == config.ChangesetType
	})
}

// NewReport lists a diff's changes to the given types, built-in and configured, with
// their secrets masked. repo may be nil if the config describes no assets.
func NewReport(ctx context.Context, repo *git.Repo, d *code.Diff, cfg *config.Config, types []string) (*Report, error) {
	builtIn := catalog.BuiltInOf(d, cfg, types)
	r := &Report{Header: report.NewHeader("bundle"), Changes: builtIn.Changes}
	if d.Range.HeadName != "" {
		r.Base = d.Range.Base
		r.Head = d.Range.HeadName
	}
	for _, omission := range builtIn.Omissions {
		omission.Reason = secret.Mask(omission.Reason)
		r.Omit(omission)
	}
	configured := slices.DeleteFunc(slices.Clone(types), cfg.IsBuiltIn)
	if len(configured) > 0 {
		if err := r.addConfigured(ctx, repo, d, cfg, configured); err != nil {
			return nil, err
		}
	}
	for i, c := range r.Changes {
		r.Changes[i] = c.Masked()
	}
	for i, problem := range r.Problems {
		r.Problems[i].Message = secret.Mask(problem.Message)
	}
	return r, nil
}

func (r *Report) addConfigured(
	ctx context.Context, repo *git.Repo, d *code.Diff, cfg *config.Config, types []string,
) error {
	if d.Range.Head == "" {
		if len(d.Files) > 0 {
			r.Fail(text.List(types), "the repository lacks the files that the diff was made from")
		}
		return nil
	}
	cfg, err := cfg.FollowMoves(repo, d.Range)
	if err != nil {
		return err
	}
	reader := catalog.NewReader(repo, cfg)
	b, err := reader.Compare(ctx, d.Range, types)
	if err != nil {
		return err
	}
	// The trees of a diff text are built from it, so they cannot show a glob to be wrong.
	if d.Range.HeadName != "" {
		tip := reader.At(ctx, cmp.Or(d.Range.Tip, d.Range.Base))
		if err := reader.CheckPaths(b.Head, b.Base, tip); err != nil {
			return err
		}
	}
	r.Changes = append(r.Changes, b.Changes...)
	r.Problems = b.Problems
	change.Sort(r.Changes)
	slices.SortStableFunc(r.Problems, func(a, b change.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	r.Omit(slices.Concat(b.Omissions, b.Head.Omissions())...)
	r.Complete = !slices.ContainsFunc(r.Problems, func(p change.Problem) bool { return p.Kind == change.ParseError })
	for _, gap := range b.Gaps() {
		r.Fail(gap.Subject, gap.Reason)
	}
	return nil
}

// Text describes each change on one line.
func (r *Report) Text() string {
	var out strings.Builder
	write := func(format string, args ...any) {
		out.WriteString(text.OneLine(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, c := range r.Changes {
		if c.IsChangeset() {
			write("%s %s", c.Type, c.Describe())
		} else {
			write("%s %s (%s:%d)", c.Type, c.Describe(), c.Path, c.Line)
		}
	}
	if len(r.Changes) == 0 {
		write("No asset changed.")
	}
	for _, problem := range r.Problems {
		write("Problem at %s:%d: %s", problem.Path, problem.Line, problem.Message)
	}
	for _, omission := range r.Omissions {
		write("Left out: %s: %s", omission.Subject, omission.Reason)
	}
	return out.String()
}
