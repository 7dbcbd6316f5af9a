// Package upkeep forwards to the packages under check.
package upkeep

import (
	"context"

	"example.com/recount/internal/check/author"
	"example.com/recount/internal/check/backtest"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/git"
)

//go:fix inline
type Edit = project.Edit

//go:fix inline
func Write(ctx context.Context, repo *git.Repo, edits []project.Edit) error {
	return project.Write(ctx, repo, edits)
}

//go:fix inline
type BacktestReport = backtest.Report

//go:fix inline
type CompileReport = author.CompileReport

//go:fix inline
const Written = author.Written
