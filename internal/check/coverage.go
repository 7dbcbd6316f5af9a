package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/syntax"
)

// Coverage says which of a change's files the rules read.
type Coverage struct {
	// Files counts the changed files. A moved file counts at both of its paths.
	Files int `json:"files"`
	// Unread is sorted by path.
	Unread []UnreadFile `json:"unread"`
}

// UnreadFile is a changed file that no rule read.
type UnreadFile struct {
	Path   string       `json:"path"`
	Reason UnreadReason `json:"reason"`
}

// UnreadReason is why no rule read a file.
type UnreadReason string

// The reasons.
const (
	UnreadNoAssets     UnreadReason = "no-assets"
	UnreadNoRule       UnreadReason = "no-rule"
	UnreadExcluded     UnreadReason = "excluded"
	UnreadOutsidePaths UnreadReason = "outside-paths"
	UnreadNotEvaluated UnreadReason = "not-evaluated"
	UnreadUnreadable   UnreadReason = "unreadable"
	UnreadLink         UnreadReason = "link"
)

// ruleOnFile is one rule on the assets of one file.
type ruleOnFile struct {
	rule, path string
}

// fileFacts is what a run knows of the changed files, by path.
type fileFacts struct {
	// types are those of a file's changed assets.
	types map[string][]string
	// referenced files were read through an asset of another file.
	referenced map[string]bool
	// broken files do not parse, and omitted ones were not read in full.
	broken, omitted map[string]bool
}

// noteCoverage lists the changed files that no rule read. An audit has no changed files.
func (r *run) noteCoverage() error {
	for _, file := range slices.Sorted(maps.Keys(r.head.tooLarge)) {
		r.report.Omit(report.Omission{Subject: file, Reason: "no rule read its text, which is " + syntax.ErrTooLarge.Error()})
	}
	if r.opts.All || r.opts.Replay {
		return nil
	}
	changes, err := r.bundle.Files()
	facts := r.gatherFileFacts()
	r.report.Coverage = &Coverage{Files: len(changes)}
	for _, c := range changes {
		file := cmp.Or(c.New, c.Old)
		if reason := r.whyUnread(file, facts); reason != "" {
			r.report.Coverage.Unread = append(r.report.Coverage.Unread, UnreadFile{Path: file.Path, Reason: reason})
		}
	}
	return err
}

func (r *run) gatherFileFacts() fileFacts {
	facts := fileFacts{
		types: map[string][]string{}, referenced: map[string]bool{}, broken: map[string]bool{}, omitted: map[string]bool{},
	}
	for _, c := range r.bundle.Changes {
		for _, file := range []string{c.Path, c.OldPath} {
			if !slices.Contains(facts.types[file], c.Type) {
				facts.types[file] = append(facts.types[file], c.Type)
			}
		}
	}
	for _, file := range r.bundle.Referenced {
		facts.referenced[file] = true
	}
	for _, f := range r.report.Findings {
		if f.Rule == string(change.ParseError) {
			facts.broken[f.Path] = true
		}
	}
	for _, omission := range r.bundle.Omissions {
		facts.omitted[omission.Subject] = true
	}
	for _, gap := range r.bundle.CodeGaps {
		facts.omitted[gap.File] = true
	}
	return facts
}

// whyUnread is "" for a file that was read.
func (r *run) whyUnread(file git.Entry, facts fileFacts) UnreadReason {
	if facts.broken[file.Path] {
		return UnreadUnreadable
	}
	isList := slices.ContainsFunc(r.catalog.Config.Lists, func(list config.List) bool { return list.File == file.Path })
	// Edits to the rules are reviewed, and the report calls them out.
	if isList || facts.referenced[file.Path] || strings.HasPrefix(file.Path, config.Dir+"/") {
		return ""
	}
	catalogTypes, isExcluded := r.catalogTypesOf(file)
	if len(catalogTypes) == 0 && r.head.tooLarge[file.Path] {
		return UnreadUnreadable
	}
	types := slices.Concat(catalogTypes, facts.types[file.Path])
	var reason UnreadReason
	for _, rl := range r.catalog.Rules {
		switch {
		case !r.readsAny(rl, types):
		case !rl.Covers(file.Path):
			reason = cmp.Or(reason, UnreadOutsidePaths)
		case r.skipped[ruleOnFile{rl.ID, file.Path}]:
			reason = UnreadNotEvaluated
		default:
			return ""
		}
	}
	switch {
	case reason != "":
		return reason
	case len(catalogTypes) > 0:
		return UnreadNoRule
	case isExcluded:
		return UnreadExcluded
	case !file.IsFile():
		return UnreadLink
	case facts.omitted[file.Path]:
		return UnreadUnreadable
	}
	return UnreadNoAssets
}

// catalogTypesOf returns the configured types whose sources read a file, and whether a
// source would but for its exclude.
func (r *run) catalogTypesOf(file git.Entry) (types []string, isExcluded bool) {
	for _, assetType := range r.catalog.Config.Types {
		for _, source := range assetType.Sources {
			withoutExclude := asset.Source{Files: source.Files}
			if file.IsFile() && source.Covers(file.Path) {
				types = append(types, assetType.Name)
			} else if source.Excludes(file.Path) && withoutExclude.Covers(file.Path) {
				isExcluded = true
			}
		}
	}
	return types, isExcluded
}

// readsAny reports whether a rule checks or watches one of the types.
func (r *run) readsAny(rl *rule.Rule, types []string) bool {
	return slices.ContainsFunc(slices.Concat(rl.AssetTypes, rl.Watch), func(name string) bool {
		list, _ := r.catalog.Config.List(name)
		return slices.Contains(types, name) || (list.Assets != "" && slices.Contains(types, list.Assets))
	})
}
