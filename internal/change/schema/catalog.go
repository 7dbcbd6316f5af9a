package schema

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Comparison is what a source gets with compare: json-schema.
var Comparison = change.Comparison{Compare: compareCatalog}

// catalogDiff is the work on one change to a repository.
type catalogDiff struct {
	*change.Diff
	*comparer
	// referrers holds, for each file at the base, the other files that refer to it.
	referrers map[string][]string
}

func compareCatalog(ctx context.Context, diff *change.Diff) error {
	if len(diff.Changes) == 0 && !slices.ContainsFunc(diff.Paths, MayHoldSchema) {
		return nil
	}
	d := &catalogDiff{Diff: diff, comparer: newComparer(diff.Base, diff.Head, diff.Types)}
	d.pairMovedFiles()
	indirect, err := d.indirectChanges()
	if err != nil {
		return err
	}
	direct := len(d.Changes)
	d.Changes = append(d.Changes, indirect...)
	versions := map[string]versionIndex{}
	for i := range d.Changes {
		if err := ctx.Err(); err != nil {
			return err
		}
		c := &d.Changes[i]
		if versions[c.Type] == nil {
			assets, err := d.Head.Assets(c.Type)
			if err != nil {
				return err
			}
			versions[c.Type] = indexVersions(assets)
		}
		c.Differences = d.differences(c, versions[c.Type])
		if err := d.budget.err(); err != nil {
			reason := fmt.Sprintf("%s: %v; %d more assets were not compared", c.Name, err, len(d.Changes)-i-1)
			d.Failures = append(d.Failures, report.Omission{Subject: c.Path, Reason: reason})
			c.Differences = nil
			break
		}
	}
	d.excuseMixins()
	unaffected := func(c change.Change) bool { return len(c.Differences) == 0 }
	d.Changes = append(d.Changes[:direct], slices.DeleteFunc(d.Changes[direct:], unaffected)...)
	d.reportReferences()
	return cmp.Or(d.base.err, d.head.err)
}

// MayHoldSchema reports whether a file's name allows it to be a schema: JSON, YAML, a name
// with no extension, or one that ends in a version.
func MayHoldSchema(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	known := []string{".json", ".jsonc", ".yaml", ".yml", ".schema", ".jsonschema"}
	return slices.Contains(known, extension) || strings.Trim(extension, ".-0123456789") == ""
}

func (d *catalogDiff) differences(c *change.Change, versions versionIndex) []change.Difference {
	if c.Old == nil {
		if earlier := versions.predecessor(c.New); earlier != nil {
			// For the references that are not read.
			d.newFaults(nil, c.New)
			return differencesOf(d.compareVersions(earlier, c.New), c.New)
		}
	}
	differences := d.compareAssets(c.Old, c.New)
	if reason := d.whyStillAvailable(c); reason != "" {
		differences = append(differences, change.Difference{ID: stillAvailable, Message: reason, Path: c.Path, Line: c.Line})
	}
	return differences
}

// isWholeFile reports whether an asset is named after its file, and so is all of it.
func isWholeFile(a *asset.Asset) bool {
	return a != nil && a.Name == a.Path
}

// fileIdentity is the end of a path that names a schema wherever its folder is, and
// whatever its syntax.
func fileIdentity(a *asset.Asset) string {
	if !isWholeFile(a) {
		return ""
	}
	name := path.Base(a.Path)
	for _, ending := range []string{".json", ".yaml", ".yml", ".schema"} {
		name = strings.TrimSuffix(name, ending)
	}
	// A name such as 1-0-0, v2 or schema tells nothing without its folder.
	isGeneric := func(name string) bool {
		return strings.Trim(name, "v.-0123456789") == "" || slices.Contains([]string{"schema", "jsonschema", "current"}, name)
	}
	for last, dir := name, path.Dir(a.Path); isGeneric(last) && dir != "."; dir = path.Dir(dir) {
		last = path.Base(dir)
		name = last + "/" + name
	}
	return name
}

// pairMovedFiles takes a removed and an added file with one name, or one $id, for the same schema.
func (d *catalogDiff) pairMovedFiles() {
	byID := func(a *asset.Asset) string {
		if !isWholeFile(a) {
			return ""
		}
		return ID(a.Definition)
	}
	for _, identity := range []func(*asset.Asset) string{fileIdentity, byID} {
		removed, added := map[[2]string][]int{}, map[[2]string][]int{}
		for i, c := range d.Changes {
			key := [2]string{c.Type, identity(cmp.Or(c.New, c.Old))}
			if key[1] != "" && c.New == nil {
				removed[key] = append(removed[key], i)
			} else if key[1] != "" && c.Old == nil {
				added[key] = append(added[key], i)
			}
		}
		for key, from := range removed {
			if to := added[key]; len(from) == 1 && len(to) == 1 {
				d.Changes[to[0]] = change.New(key[0], d.Changes[from[0]].Old, d.Changes[to[0]].New)
				d.Changes[from[0]] = change.Change{}
			}
		}
		d.Changes = slices.DeleteFunc(d.Changes, func(c change.Change) bool { return c.Type == "" })
	}
}

// whyStillAvailable explains a removal or a new name that takes nothing from a schema's users, or is "".
func (d *catalogDiff) whyStillAvailable(c *change.Change) string {
	switch {
	case d.isAbstract(c):
		return "it is only a parent of other assets, which are compared for themselves"
	case !isWholeFile(c.Old) || c.New != nil && c.Kind != change.Renamed:
		return ""
	case c.New != nil && fileIdentity(c.Old) == fileIdentity(c.New):
		return "it only moves"
	case c.New != nil && ID(c.Old.Definition) != "" && ID(c.Old.Definition) == ID(c.New.Definition):
		return "it keeps its $id"
	case d.referrers[c.Old.Path] != nil:
		return "it is a part of other schemas, which are compared for themselves"
	}
	return ""
}

// isAbstract reports whether an asset that goes was there only to be inherited from: others
// did so, and its name starts with an underscore.
func (d *catalogDiff) isAbstract(c *change.Change) bool {
	if c.Old == nil || c.New != nil && c.Kind != change.Renamed || !strings.HasPrefix(c.Old.Name, "_") {
		return false
	}
	assets, err := d.Base.Assets(c.Type)
	d.base.err = cmp.Or(d.base.err, err)
	return slices.ContainsFunc(assets, func(a *asset.Asset) bool {
		return slices.ContainsFunc(parentKeys, func(key string) bool { return a.Definition.Get(key).Text() == c.Old.Name })
	})
}

// excuseMixins drops the breaks of a schema that others include through allOf, if none of
// those breaks in that way. What it lost has then moved to another of their parts.
func (d *catalogDiff) excuseMixins() {
	mixins := map[string]bool{}
	for _, n := range d.base.nodes {
		for _, p := range n.parts {
			for _, item := range p.Get("allOf").Items() {
				if found := d.base.resolve(p, item.Get("$ref").Text()); found.Exists() && found.file != p.file {
					mixins[found.file] = true
				}
			}
		}
	}
	// A difference is known by the last name in its path, since others reach it by longer ones.
	identity := func(found change.Difference) string {
		label, what, _ := strings.Cut(found.Message, " ")
		if label == "it" {
			return found.ID + found.At()
		}
		return found.ID + label[strings.LastIndex(label, ".")+1:] + what
	}
	counts := map[string]int{}
	for _, c := range d.Changes {
		for _, found := range c.Differences {
			counts[identity(found)]++
		}
	}
	for i, c := range d.Changes {
		if isWholeFile(c.Old) && mixins[c.Old.Path] {
			d.Changes[i].Differences = slices.DeleteFunc(c.Differences, func(found change.Difference) bool {
				isMovable := found.ID == propertyRemoved || found.ID == propertyRequired
				return isMovable && counts[identity(found)] == 1
			})
		}
	}
}

// reportReferences lists the files that were reached by references, and the references that were not followed.
func (d *catalogDiff) reportReferences() {
	read := map[string]bool{}
	for _, s := range []*side{d.base, d.head} {
		for _, found := range s.targets {
			if found.file != "" {
				read[found.file] = true
			}
		}
	}
	d.Read = slices.Sorted(maps.Keys(read))
	listed := map[report.Omission]bool{}
	for _, n := range d.unread {
		omission := report.Omission{Subject: n.at.file, Reason: n.what}
		if !listed[omission] {
			listed[omission] = true
			d.Omissions = append(d.Omissions, omission)
		}
	}
}
