package dbt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
)

// table is one version of a model, before and after.
type table struct {
	*comparer
	oldModel, model described
	old, current    version
}

func (c *comparer) compareModel(name string) {
	t := table{comparer: c, oldModel: c.base.models[name], model: c.head.models[name]}
	if t.model.Asset == nil && c.head.files[name] != "" {
		t.model = c.undescribed(c.head.files[name])
	}
	var currents []version
	if t.model.Asset != nil {
		currents = c.head.versionsOf(t.model.Definition)
	}
	for _, t.old = range c.base.versionsOf(t.oldModel.Definition) {
		i := slices.IndexFunc(currents, func(v version) bool { return v.label == t.old.label })
		if i < 0 && len(currents) > 0 && (t.old.label == "" || currents[0].label == "") {
			// The model starts or ceases to have versions.
			i = 0
		}
		if i < 0 || t.old.file != "" && currents[i].file == "" {
			t.checkRemoval()
			continue
		}
		t.current = currents[i]
		t.compareColumns()
	}
}

// checkRemoval reports a table that was promised to others: a public one, one with a contract, or
// a version. Any other may go once nothing refers to it, and no YAML describes it.
func (t table) checkRemoval() {
	isPromised := t.old.access == "public" || t.old.hasContract || t.old.label != ""
	name := t.oldModel.Definition.Get("name").Text()
	isStillDescribed := t.head.models[name].Asset != nil
	if !isPromised && !isStillDescribed || t.old.isDeprecated || t.old.access == "private" ||
		t.isInOtherProject(reference{name: name}) {
		return
	}
	why := "and had no deprecation_date"
	if !isPromised {
		why = "though its YAML still describes it"
	}
	at := cmp.Or(t.model.Asset, t.oldModel.Asset)
	t.results.Attach(t.oldModel.assetType, t.oldModel.Asset, t.model.Asset, change.Difference{
		ID: modelRemoved, Breaking: true, Path: at.Path, Line: at.Line,
		Message: fmt.Sprintf("%s is gone, %s", reference{name: name, version: t.old.label}, why),
	})
}

func (t table) compareColumns() {
	for _, name := range t.old.order {
		isListed := t.current.columns[name].Exists()
		switch {
		case t.loses(name, isListed):
			t.reportLoss(name, isListed)
		case !isListed && t.head.models[t.model.Name].Asset != nil:
			t.report(columnUndocumented, name, false, t.current.line, "no longer documents the column "+name)
		case isListed:
			t.compareType(name)
		}
	}
}

// loses reports whether the table itself loses a column that was listed, and not only its YAML.
func (t table) loses(name string, isListed bool) bool {
	if t.old.access == "private" {
		return false
	}
	if t.old.file == "" || t.old.hasContract && t.current.hasContract && !isListed {
		return !isListed
	}
	before, after := t.base.columnsIn(t.old.file), t.head.columnsIn(t.current.file)
	switch {
	case after.names[name], before.complete && !before.names[name]:
		return false
	case before.names[name] && (after.complete || !t.mayStillSelect(name)):
		return true
	}
	// The query is not understood, so it takes both the YAML and the SQL to drop the name.
	return !isListed && mentions(t.base.text(t.old.file), name) && !mentions(t.head.text(t.current.file), name) &&
		!slices.ContainsFunc(t.head.calls(t.current.file), func(upstream call) bool {
			return t.head.columnsIn(t.head.files[upstream.name]).names[name] && t.head.selectsAll(t.current.file)
		})
}

// mayStillSelect reports whether a column that a query named may now come from a part of it that
// is not understood. A star or a macro that was there before cannot have given it too.
func (t table) mayStillSelect(name string) bool {
	before, after := tokenize(t.base.text(t.old.file)), tokenize(t.head.text(t.current.file))
	unknowns := func(tokens []string) []string {
		return slices.DeleteFunc(slices.Clone(tokens), func(token string) bool {
			return token != "*" && token != macroToken && !strings.HasPrefix(token, refPrefix)
		})
	}
	// It may also have moved upstream, into a macro or into a package.
	for file := range t.changed {
		isPackageList := slices.Contains(packageLists, path.Base(file))
		if isPackageList || path.Ext(file) == ".sql" && strings.Contains(strings.ToLower(t.head.text(file)), name) {
			return true
		}
	}
	return !t.changed[t.current.file] || !slices.Equal(unknowns(before), unknowns(after))
}

// selectsAll reports whether a file may pass on columns that it does not name.
func (p *project) selectsAll(file string) bool {
	return slices.Contains(tokenize(p.text(file)), "*")
}

func mentions(sql, name string) bool {
	return slices.ContainsFunc(tokenize(sql), func(token string) bool { return strings.Trim(token, "'") == name })
}

// reportLoss points at the column if the YAML still lists it, and else at where it was listed.
func (t table) reportLoss(name string, isListed bool) {
	line := t.current.line
	if isListed {
		line = t.current.columns[name].Line()
	}
	t.report(columnRemoved, name, true, line, "loses the column "+name)
}

// typeAliases gives one name to the types that warehouses take for the same.
var typeAliases = map[string]string{
	"integer": "int", "int4": "int", "int8": "bigint", "int64": "bigint", "boolean": "bool",
	"string": "text", "varchar": "text", "character varying": "text", "decimal": "numeric", "number": "numeric",
	"double precision": "double", "float8": "double", "float64": "double",
	"timestamp without time zone": "timestamp", "timestamp_ntz": "timestamp",
	"timestamp with time zone": "timestamptz", "timestamp_tz": "timestamptz",
}

func plainType(dataType string) string {
	name, _, _ := strings.Cut(strings.ToLower(dataType), "(")
	name = strings.TrimSpace(name)
	return cmp.Or(typeAliases[name], name)
}

func (t table) compareType(name string) {
	old, current := t.old.columns[name].Get("data_type"), t.current.columns[name].Get("data_type")
	from, to := plainType(old.Text()), plainType(current.Text())
	if from == "" || to == "" || from == to || strings.Contains(from+to, "{{") {
		return
	}
	// Without a contract, data_type only documents what the query returns.
	isReal := t.current.hasContract || t.current.file == "" || t.changed[t.current.file]
	message := fmt.Sprintf("changes its type from %s to %s", old.Text(), current.Text())
	t.report(columnTypeChanged, name, isReal, current.Line(), message)
}

func (t table) report(id, column string, isBreaking bool, line int, message string) {
	if t.old.label != "" {
		message += " in version " + t.old.label
	}
	t.results.Attach(t.oldModel.assetType, t.oldModel.Asset, t.model.Asset, change.Difference{
		ID: id, Field: column, Message: message, Breaking: isBreaking, Path: t.model.Path, Line: line,
	})
}

// checkUndescribedColumns reports a column that no YAML lists, if a model loses it while another
// still selects it.
func (c *comparer) checkUndescribedColumns() {
	for _, name := range slices.Sorted(maps.Keys(c.head.files)) {
		file := c.head.files[name]
		if !c.changed[file] || c.base.files[name] == "" || !c.head.columnsIn(file).complete {
			continue
		}
		model := c.head.models[name]
		if model.Asset == nil {
			model = c.undescribed(file)
		}
		var listed version
		if old := c.base.models[name]; old.Asset != nil {
			listed = c.base.versionsOf(old.Definition)[0]
		}
		for _, column := range slices.Sorted(maps.Keys(c.base.columnsIn(c.base.files[name]).names)) {
			isReported := listed.columns[column].Exists() && listed.access != "private"
			if isReported || c.head.columnsIn(file).names[column] {
				continue
			}
			isUnique := introduces(c.base.text(c.base.files[name]), column) && !c.head.introduces(column)
			if reader := c.head.readerOf(name, column, isUnique); reader != "" {
				c.results.Attach(model.assetType, nil, model.Asset, change.Difference{
					ID: columnRemoved, Field: column, Breaking: true, Path: file, Line: 1,
					Message: fmt.Sprintf("loses the column %s, which %s selects", column, stem(reader)),
				})
			}
		}
	}
}

// introduces reports whether a query makes up a name: it first uses it as an alias.
func introduces(sql, name string) bool {
	if !strings.Contains(strings.ToLower(sql), name) {
		return false
	}
	tokens := tokenize(sql)
	first := slices.Index(tokens, name)
	return first > 0 && tokens[first-1] == "as"
}

func (p *project) introduces(name string) bool {
	return slices.ContainsFunc(p.queries, func(file string) bool { return introduces(p.text(file), name) })
}

// readerOf returns a query that names a column which it can only have had from the model, or "".
// isUnique says that only the model made up the name, so one whose columns are not known lacks it.
func (p *project) readerOf(model, column string, isUnique bool) string {
	for _, file := range p.queries {
		calls := p.calls(file)
		if path.Ext(file) != ".sql" || !slices.ContainsFunc(calls, func(c call) bool { return c.name == model }) {
			continue
		}
		mayHaveIt := func(c call) bool {
			other := p.columnsIn(p.files[c.name])
			return c.isSource || !other.complete && !isUnique || other.names[column]
		}
		tokens := tokenize(p.text(file))
		first := slices.Index(tokens, column)
		isOwnName := first > 0 && tokens[first-1] == "as" || first+1 < len(tokens) && tokens[first+1] == "("
		if first > 0 && !isOwnName && !slices.ContainsFunc(calls, mayHaveIt) {
			return file
		}
	}
	return ""
}
