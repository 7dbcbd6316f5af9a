package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
)

// mayHoldAssets reports whether a file's extension is JSON's or YAML's, nearly
// so, or missing. An editor or a browser may have put another one after it.
func mayHoldAssets(file string) bool {
	file = strings.ToLower(file)
	if slices.Contains([]string{".txt", ".text", ".new", ".download"}, path.Ext(file)) {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	extension := strings.TrimSpace(path.Ext(file))
	return extension == "" || asset.IsTypo(extension, ".yaml") || extension == ".yml" || asset.IsTypo(extension, ".json")
}

// isAuxiliary reports whether a path is that of a test, a hidden file, or a lock,
// generated or vendored file. Those often hold look-alikes of assets.
func isAuxiliary(file string) bool {
	kind := classify.Path(file)
	apart := []classify.Kind{classify.Test, classify.Lock, classify.Generated, classify.Vendored}
	return slices.Contains(apart, kind) || strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
}

// isNearCatalog reports whether a file is where the source's own files are: in one of
// their folders, below a glob's folder, or matched but for its spelling.
func (c *catalogSource) isNearCatalog(file string) bool {
	if c.Covers(file) {
		return true
	}
	if c.folders[path.Dir(file)] {
		return c.coversOtherSpelling(file) || !strings.HasPrefix(path.Base(file), ".")
	}
	isBelowGlob := slices.ContainsFunc(c.Files, func(glob string) bool {
		base, rest := doublestar.SplitPattern(glob)
		return strings.HasPrefix(file, base+"/") && (strings.HasPrefix(rest, "*.") || strings.HasPrefix(rest, "**/*."))
	})
	return (isBelowGlob || c.coversOtherSpelling(file)) && !isAuxiliary(file)
}

// coversOtherSpelling reports whether a glob would match the file but for letter case,
// or the spelling of its extension.
func (c *catalogSource) coversOtherSpelling(file string) bool {
	file = strings.ToLower(file)
	stem := strings.TrimSuffix(file, path.Ext(file))
	spellings := []string{file, stem + ".yaml", stem + ".yml"}
	if asset.IsTypo(path.Ext(file), ".json") {
		spellings = []string{file, stem + ".json", stem + ".jsonc"}
	}
	return slices.ContainsFunc(c.Files, func(glob string) bool {
		return slices.ContainsFunc(spellings, func(name string) bool {
			return doublestar.MatchUnvalidated(strings.ToLower(glob), name)
		})
	})
}

// reaches reports whether a glob could match a file in the folder. One that
// starts with ** reaches everywhere, and so tells nothing.
func (c *catalogSource) reaches(folder string) (reaches, everywhere bool) {
	for _, glob := range c.Files {
		parts := strings.Split(glob, "/")
		if parts[0] == "**" {
			everywhere = true
			continue
		}
		for i := 1; i <= len(parts); i++ {
			isFolders := i < len(parts) || parts[i-1] == "**"
			if isFolders && doublestar.MatchUnvalidated(strings.Join(parts[:i], "/"), folder) {
				return true, false
			}
		}
	}
	parent := path.Dir(folder)
	return everywhere && parent != "." && c.folders[parent], everywhere
}

// noteOpaquePath reports a submodule or a link that may hold a catalog's files, and cannot
// be looked into.
func (s *unreadSearch) noteOpaquePath(folder, what string) {
	for _, c := range s.candidates(folder) {
		reaches, everywhere := c.reaches(folder)
		if reaches || c.Covers(folder) {
			s.reportOpaque(c, folder, what)
			return
		}
		if everywhere {
			s.omissions = append(s.omissions, report.Omission{Subject: folder, Reason: what})
		}
	}
}

func (s *unreadSearch) reportOpaque(c *catalogSource, file, what string) {
	s.report(c, file, 1, c.explainOpaque(what, "commit the files themselves"), false)
}

func (c *catalogSource) explainOpaque(what, remedy string) string {
	return fmt.Sprintf("this is %s, so no rule can see the %s assets that it may hold; "+
		"%s, or list it under exclude in %s", what, c.assetType, remedy, configPath)
}
