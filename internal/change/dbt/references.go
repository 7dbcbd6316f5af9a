package dbt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

var (
	refCall = text.LazyRegexp(`\b(ref|source)\s*\(\s*['"]([^'"]+)['"]\s*(?:,\s*['"]([^'"]+)['"]\s*)?` +
		`(?:,\s*(?:v|version)\s*=\s*['"]?([\w.]+)['"]?\s*)?\)`)
	snapshotBlock = text.LazyRegexp(`\{%-?\s*snapshot\s+(\w+)`)
	enabledFlag   = text.LazyRegexp(`\benabled\s*=\s*(?i:false)`)
)

// packageLists are the files in which a project names its packages.
var packageLists = []string{"packages.yml", "dependencies.yml"}

// reference is a call of ref or source. A source's name is SOURCE.TABLE.
type reference struct {
	isSource      bool
	name, version string
}

func (r reference) String() string {
	switch {
	case r.isSource:
		return "the source " + r.name
	case r.version != "":
		return "version " + r.version + " of " + r.name
	}
	return r.name
}

// call is a reference, and its line.
type call struct {
	reference
	line int
}

// referencesIn lists the calls in a file, but for those that name another package. dbt resolves
// one in an SQL comment too, so only Jinja's comments hide it.
func referencesIn(source string) []call {
	source = jinjaComment().ReplaceAllStringFunc(source, func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	var calls []call
	line, counted := 1, 0
	for _, span := range refCall().FindAllStringSubmatchIndex(source, -1) {
		group := func(n int) string { return source[max(0, span[2*n]):max(0, span[2*n+1])] }
		line += strings.Count(source[counted:span[0]], "\n")
		counted = span[0]
		switch {
		case group(1) == "source" && group(3) != "":
			calls = append(calls, call{reference{isSource: true, name: group(2) + "." + group(3)}, line})
		case group(1) == "ref" && group(3) == "":
			calls = append(calls, call{reference{name: group(2), version: group(4)}, line})
		}
	}
	return calls
}

// calls lists the references of a file, unless it is switched off.
func (p *project) calls(file string) []call {
	if enabledFlag().MatchString(p.text(file)) {
		return nil
	}
	return referencesIn(p.text(file))
}

// defines reports whether a reference finds something in the project.
func (p *project) defines(r reference) bool {
	if r.isSource {
		return p.sources[r.name].Asset != nil
	}
	model := p.models[r.name]
	if model.Asset == nil {
		return p.files[r.name] != "" && r.version == ""
	}
	// A snapshot may be defined in YAML alone.
	if model.Definition.Get("relation").Exists() {
		return true
	}
	wanted := cmp.Or(r.version, latestVersion(model.Definition))
	return slices.ContainsFunc(p.versionsOf(model.Definition), func(v version) bool {
		return v.label == wanted && v.file != ""
	})
}

// checkReferences reports the calls that the change leaves with nothing to find.
func (c *comparer) checkReferences() {
	wasDangling := map[reference]bool{}
	for _, file := range c.base.queries {
		for _, old := range c.base.calls(file) {
			if !c.base.defines(old.reference) {
				wasDangling[old.reference] = true
			}
		}
	}
	for _, file := range c.head.queries {
		for _, current := range c.head.calls(file) {
			r := current.reference
			switch {
			case c.head.defines(r) || wasDangling[r] || c.isInOtherProject(r):
			case c.base.defines(r):
				c.reportDangling(file, current, "the change removes")
			case !c.mayBeInPackage(r, wasDangling):
				c.reportDangling(file, current, "does not exist")
			}
		}
	}
}

// isInOtherProject reports whether another project of the repository, which may be a package of
// this one, has a model of that name.
func (c *comparer) isInOtherProject(r reference) bool {
	return !r.isSource && slices.ContainsFunc(c.others[r.name], func(file string) bool {
		return c.changed[file] || !c.base.defines(r)
	})
}

// mayBeInPackage reports whether an installed package may define the name: the project takes
// others of its kind from one already, or the change edits the list of packages.
func (c *comparer) mayBeInPackage(r reference, wasDangling map[reference]bool) bool {
	hasPackages := false
	for _, name := range packageLists {
		file := path.Join(c.head.dir, name)
		if c.changed[file] {
			return true
		}
		hasPackages = hasPackages || c.head.text(file) != ""
	}
	// A project may take stg_shop__* from a package, and build int_shop__* itself.
	isOwnFamily := !r.isSource && slices.ContainsFunc(slices.Collect(maps.Keys(c.head.files)), func(name string) bool {
		return family(name) == family(r.name)
	})
	for other := range wasDangling {
		isAlike := other.isSource == r.isSource && firstWords(other.name) == firstWords(r.name) &&
			(!isOwnFamily || family(other.name) == family(r.name))
		if isAlike && (hasPackages || r.isSource) {
			return true
		}
	}
	return false
}

// firstWords is the source of a table, or the start of a model's name, which tells its package.
func firstWords(name string) string {
	if source, _, isTable := strings.Cut(name, "."); isTable {
		return source
	}
	for _, layer := range []string{"stg_", "int_"} {
		name = strings.TrimPrefix(name, layer)
	}
	first, _, _ := strings.Cut(name, "_")
	return first
}

// family is a model's name up to the end of its firstWords, with any layer before them.
func family(name string) string {
	layer, _, _ := strings.Cut(name, "_")
	return layer + "_" + firstWords(name)
}

func (c *comparer) reportDangling(file string, current call, what string) {
	model := c.head.models[stem(file)]
	if model.Asset == nil {
		model = c.undescribed(file)
	}
	c.results.Attach(model.assetType, nil, model.Asset, change.Difference{
		ID: referenceBroken, Breaking: true, Path: file, Line: current.line,
		Message: fmt.Sprintf("refers to %s, which %s", current.reference, what),
	})
}

// undescribed makes an asset of a model that has no YAML properties.
func (c *comparer) undescribed(file string) described {
	definition := asset.NewMapAt(1, asset.Field{Key: "name", Value: asset.NewString(stem(file))})
	model := &asset.Asset{Name: stem(file), Scope: c.scope, Path: file, Line: 1, Definition: definition}
	return described{model, c.modelType}
}
