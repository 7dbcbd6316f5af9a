// Package bundle forwards to the packages under internal/change.
package bundle

import (
	"context"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

//go:fix inline
type Change = change.Change

//go:fix inline
type ChangeKind = change.Kind

//go:fix inline
type Problem = change.Problem

//go:fix inline
type ProblemKind = change.ProblemKind

//go:fix inline
type ListError = reflist.Error

//go:fix inline
type ListSize = reflist.Size

//go:fix inline
type Reference = reflist.Reference

//go:fix inline
type Diff = code.Diff

//go:fix inline
type File = code.File

//go:fix inline
type Depth = code.Depth

//go:fix inline
type SymbolChange = code.SymbolChange

//go:fix inline
type DependencyChange = code.DependencyChange

//go:fix inline
type RuntimeChange = code.RuntimeChange

//go:fix inline
type ConstantChange = code.ConstantChange

//go:fix inline
type Link = code.Link

//go:fix inline
type Reader = catalog.Reader

//go:fix inline
type Snapshot = catalog.Snapshot

//go:fix inline
type Bundle = catalog.Bundle

//go:fix inline
type Set = catalog.Set

//go:fix inline
const Added = change.Added

//go:fix inline
const Removed = change.Removed

//go:fix inline
const Modified = change.Modified

//go:fix inline
const Renamed = change.Renamed

//go:fix inline
const Moved = change.Moved

//go:fix inline
const ParseError = change.ParseError

//go:fix inline
const DuplicateKey = change.DuplicateKey

//go:fix inline
const DuplicateName = change.DuplicateName

//go:fix inline
const UnnamedAsset = change.UnnamedAsset

//go:fix inline
const HiddenAssets = change.HiddenAssets

//go:fix inline
const ReferenceTokens = reflist.ModelTokens

// FullDepth is code.FullDepth.
var FullDepth = code.FullDepth

//go:fix inline
func NewChange(assetType string, old *asset.Asset, current *asset.Asset) change.Change {
	return change.New(assetType, old, current)
}

//go:fix inline
func DepthFor(types []string) code.Depth {
	return code.DepthFor(types)
}

//go:fix inline
func ShortName(name string) string {
	return code.ShortName(name)
}

//go:fix inline
func FromRange(ctx context.Context, repo *git.Repo, span git.Range, depth code.Depth) (*code.Diff, error) {
	return code.FromRange(ctx, repo, span, depth)
}

//go:fix inline
func FromPatch(ctx context.Context, repo *git.Repo, patch *diff.Patch, depth code.Depth) (*code.Diff, error) {
	return code.FromPatch(ctx, repo, patch, depth)
}

//go:fix inline
func ParseText(repo *git.Repo, data []byte) (*diff.Patch, error) {
	return code.ParseText(repo, data)
}

//go:fix inline
func NewReader(repo *git.Repo, cfg *config.Config) *catalog.Reader {
	return catalog.NewReader(repo, cfg)
}

//go:fix inline
func ChangedAssets(ctx context.Context, repo *git.Repo, span git.Range) (*catalog.Bundle, error) {
	return catalog.ChangedAssets(ctx, repo, span)
}

//go:fix inline
func EntryName(entry asset.Value) string {
	return reflist.EntryName(entry)
}

//go:fix inline
func FairShares(needs []int, room int) []int {
	return reflist.FairShares(needs, room)
}

//go:fix inline
func ListOfAssets(assets []*asset.Asset, fields []string) asset.Value {
	return reflist.FromAssets(assets, fields)
}
