package project

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// minIDLength keeps a short name from being taken for the start of a fingerprint.
const minIDLength = 6

// Waivable returns the findings that a user's words may mean: the start of a fingerprint, a
// rule's id, an asset's name, a path or PATH:LINE. With no words, it is any finding. Those
// that block hide the other new ones, which hide the existing ones.
func Waivable(rep *check.Report, words string) []check.Finding {
	var blocking, others, existing []check.Finding
	for _, f := range rep.Findings {
		names := []string{"", f.Rule, f.Asset, f.Path, fmt.Sprintf("%s:%d", f.Path, f.Line)}
		isID := len(words) >= minIDLength && strings.HasPrefix(f.Fingerprint, words)
		switch {
		case !isID && !slices.Contains(names, words):
		case f.Blocking:
			blocking = append(blocking, f)
		case f.Status == check.StatusNew:
			others = append(others, f)
		case f.Status == check.StatusExisting && words != "":
			existing = append(existing, f)
		}
	}
	for _, findings := range [][]check.Finding{blocking, others} {
		if len(findings) > 0 {
			return findings
		}
	}
	return existing
}

// WaiverFor returns the waiver that covers one finding and no other.
func WaiverFor(f check.Finding, reason, expires string) config.Waiver {
	return config.Waiver{
		Rule: f.Rule, AssetType: f.AssetType, Asset: f.Asset, Scope: f.Scope,
		Fingerprint: f.Fingerprint, Reason: reason, Expires: expires,
	}
}

// AddWaiver appends a waiver to the working tree's waivers.yaml, whose other lines stay as
// they are. The folder need hold nothing else, since a branch may be older than the rules.
func AddWaiver(ctx context.Context, repo *git.Repo, w config.Waiver) error {
	if repo.Bare {
		return errors.New("a bare repository has no working tree to write a waiver in; clone it")
	}
	before, err := config.ReadWorktree(repo)
	if err != nil {
		return err
	}
	existing, err := config.LoadWaivers(before)
	if err != nil {
		return err
	}
	for _, other := range existing {
		if other.Fingerprint == w.Fingerprint && other.Expires == w.Expires {
			return fmt.Errorf("%s:%d waives this finding already, and `recount check` says what that waiver needs; "+
				"to renew one that is spent or expired, pass another --expires",
				path.Join(config.Dir, config.WaiversFile), other.Line)
		}
	}
	after := CopyFolder(before)
	if after.Files == nil {
		after.Files = map[string][]byte{}
	}
	if err := AddYAML(after, config.WaiversFile, asset.NewList(waiverValue(w)), "waivers"); err != nil {
		return err
	}
	if _, err := config.LoadWaivers(after); err != nil {
		return err
	}
	return Write(ctx, repo, EditsBetween(before, after))
}

func waiverValue(w config.Waiver) asset.Value {
	return yamledit.Map(
		yamledit.TextField("rule", w.Rule),
		yamledit.TextField("asset_type", w.AssetType),
		yamledit.TextField("asset", w.Asset),
		yamledit.TextField("scope", w.Scope),
		yamledit.TextField("fingerprint", w.Fingerprint),
		yamledit.TextField("reason", w.Reason),
		yamledit.TextField("expires", w.Expires),
	)
}
