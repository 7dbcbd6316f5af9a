package code

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// Gap is something of one asset type that could not be read or understood.
type Gap struct {
	surface.Gap
	Type string
	// Edited is true if the change edits the place: the lines around it or, where it has
	// no line, the file. Only then can the gap hide something that the change does.
	Edited bool
	// OnlyPath is true if a route was read, all but a part of its path.
	OnlyPath bool
	// InNewFile is true if the change adds the file.
	InNewFile bool
}

// Omission words the gap for a report.
func (g Gap) Omission() report.Omission {
	if g.Line > 0 {
		return report.Omission{Subject: fmt.Sprintf("%s:%d", g.File, g.Line), Reason: g.Reason}
	}
	return report.Omission{Subject: g.File, Reason: g.Reason}
}

// Gaps returns what could not be read of these built-in types.
func (d *Diff) Gaps(types []string) []Gap {
	files := map[string]*File{}
	for _, file := range d.Files {
		files[file.PathBefore()] = file
	}
	for _, file := range d.Files {
		files[file.Path] = file
	}
	var gaps []Gap
	for _, assetType := range types {
		found := d.Surfaces.Gaps[assetType]
		if assetType == config.ImportType {
			found = d.importGaps()
		}
		for _, each := range found {
			gap := Gap{Gap: each, Type: assetType}
			gap.OnlyPath = assetType == config.RouteType && strings.Contains(each.Reason, route.UnknownPrefix)
			if file := files[each.File]; file != nil {
				gap.Edited = file.edits(each.Line)
				gap.InNewFile = file.Status == diff.Added || file.Status == diff.Copied
			}
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// edits reports whether a hunk covers the line, on either side. Line 0 is any line.
func (f *File) edits(line int) bool {
	switch {
	case f.Status == diff.Removed, f.CommentsOnly:
		return false
	case f.Binary, f.Status == diff.Copied:
		return true
	}
	return slices.ContainsFunc(f.Hunks, func(h diff.Hunk) bool {
		isInOld := h.OldStart <= line && line < h.OldStart+h.OldLines
		isInNew := h.NewStart <= line && line < h.NewStart+h.NewLines
		return line == 0 || isInOld || isInNew
	})
}
