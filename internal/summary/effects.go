package summary

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// effects are clauses that say what a change does for people.
type effects struct {
	clauses []string
	// limit is how many names a clause gives. At 0 it only counts them.
	limit int
}

// add records a clause such as "adds 2 web addresses (`GET /a` and `GET /b`)", if there are any names.
func (e *effects) add(verb, noun string, names []string) {
	names = fact.Distinct(names)
	if len(names) == 0 {
		return
	}
	clause := verb + " " + text.Count(len(names), noun)
	if e.limit > 0 {
		clause += " (" + text.ListSome(names, e.limit) + ")"
	}
	e.clauses = append(e.clauses, clause)
}

// describeEffects says what the surfaces show: first what people lose or must do, then what they gain.
func (f *facts) describeEffects(limit int) []string {
	// Needs attention has the details of these.
	costs := effects{limit: min(limit, 2)}
	flagged := map[string][]string{}
	for _, item := range f.attention {
		flagged[item.Topic] = append(flagged[item.Topic], mapStrings(item.Names, fact.Code)...)
	}
	if len(flagged[attention.StoredData]) > 0 {
		costs.clauses = append(costs.clauses, "can delete stored data")
	}
	costs.add("changes the protection of", "web address", flagged[attention.Guards])
	costs.add("removes or moves", "web address", flagged[attention.Routes])
	broken := slices.Concat(flagged[attention.Names], flagged[attention.Signatures])
	costs.add("can break code that uses", "public name", broken)
	costs.add("removes or renames", "setting", f.withAlike(flagged[attention.Settings], losesName))
	costs.add("needs a value for", "setting", flagged[attention.RequiredSettings])
	costs.add("changes the value or default of", "setting", f.withAlike(flagged[attention.Defaults], changesValue))
	costs.add("changes a default of", "function", flagged[attention.DefaultArguments])
	if platforms := fact.Distinct(flagged[attention.Platforms]); len(platforms) > 0 {
		list := strings.NewReplacer("`", "", "'", "").Replace(text.ListSome(platforms, 3))
		costs.clauses = append(costs.clauses, "needs a newer version of "+list)
	}
	if len(flagged[attention.Migrations]) > 0 && len(f.migrations.Added.Items) > 0 {
		costs.clauses = append(costs.clauses, "needs a database migration")
	}

	gains := effects{limit: limit}
	gains.add("adds", "web address", f.routes.Added.Items)
	tables, columns := f.newData()
	gains.add("adds", "database table", tables)
	gains.add("stores", "new field", columns)
	offered := f.newSettings(setting.Environment, setting.TerraformVariable, setting.Config)
	gains.add("adds", "setting", f.withAlike(offered, isNewKey))
	gains.add("adds", "Terraform output", f.newSettings(setting.TerraformOutput))
	gains.add("offers", "new public name", f.names.added)
	gains.add("deprecates", "public name", f.names.deprecated)

	upkeep := effects{limit: limit}
	f.addLibraryEffects(&upkeep)
	if languages := fact.AboutWording(f.changes.Surfaces.Wording).Items; len(languages) > 1 {
		upkeep.clauses = append(upkeep.clauses, "changes the wording in "+text.Count(len(languages), "language"))
	}

	upkeep.add("changes only the outputs or metadata of", "notebook", f.rerunNotebooks())

	var sentences []string
	opening := "It "
	if limit == 0 && len(costs.clauses)+len(gains.clauses) > 0 {
		upkeep = effects{}
	}
	for _, group := range []effects{costs, gains, upkeep} {
		if len(group.clauses) > 0 {
			sentences = append(sentences, opening+text.List(group.clauses)+".")
			if len(sentences) == 1 {
				opening = "It also "
			} else {
				opening = "And it "
			}
		}
	}
	return sentences
}

// withAlike follows the settings that are worth a clause, if there are any, with the others that change
// in the same way. The summary then counts what the architecture impact lists.
func (f *facts) withAlike(names []string, isAlike func(settingChange) bool) []string {
	if len(names) == 0 {
		return nil
	}
	for _, c := range f.settings {
		s := cmp.Or(c.Before, c.After)
		isSetting := s.Kind == setting.Config || s.Kind == setting.Environment || s.Kind == setting.TerraformVariable
		if isSetting && isAlike(c) && !fact.IsListValue(c) {
			names = append(names, fact.Code(s.Label))
		}
	}
	return names
}

func losesName(c settingChange) bool {
	return c.After == nil || c.Before != nil && c.Before.Label != c.After.Label
}

func changesValue(c settingChange) bool {
	return c.Before != nil && c.After != nil && c.Before.Label == c.After.Label && c.Before.Default != c.After.Default
}

func isNewKey(c settingChange) bool { return c.Before == nil && !c.After.Required }

// rerunNotebooks names the edited notebooks whose cells have the same source as before.
func (f *facts) rerunNotebooks() []string {
	var names []string
	for _, file := range f.changes.Files {
		if cells, isNotebook := f.changes.Cells(file); isNotebook && len(cells) == 0 && file.Status == diff.Modified {
			names = append(names, fact.Code(path.Base(file.Path)))
		}
	}
	return names
}

// newData names the tables that new migrations create, and the columns that they add to others.
func (f *facts) newData() (tables, columns []string) {
	var operations []migration.Operation
	for _, c := range f.changes.Surfaces.Migrations {
		if c.Before == nil {
			operations = append(operations, c.After.Operations...)
		}
	}
	// What is also dropped or renamed may be a working copy.
	isPassing := map[string]bool{}
	isNew := map[string]bool{}
	for _, operation := range operations {
		switch operation.Action {
		case migration.DropTable, migration.RenameTable, migration.DropColumn, migration.RenameColumn:
			isPassing[operation.Table+"."+operation.Column] = true
		case migration.CreateTable:
			isNew[operation.Table] = true
		}
	}
	for _, operation := range operations {
		name := operation.Table + "." + operation.Column
		switch {
		case isPassing[name], strings.Contains(name, migration.UnknownName):
		case operation.Action == migration.CreateTable:
			tables = append(tables, fact.Code(operation.Table))
		case operation.Action == migration.AddColumn && !isNew[operation.Table]:
			columns = append(columns, fact.Code(name))
		}
	}
	return tables, columns
}

// newSettings names the new settings of these kinds that need no value.
func (f *facts) newSettings(kinds ...setting.Kind) []string {
	var names []string
	for _, c := range f.settings {
		s := c.Latest()
		isOffered := s.Kind != setting.Config || attention.IsOffered(s)
		if c.Before == nil && slices.Contains(kinds, s.Kind) && !s.Required && isOffered {
			names = append(names, fact.Code(strings.TrimPrefix(s.Label, "output.")))
		}
	}
	return names
}

// addLibraryEffects words the changes to the libraries and images that the product itself uses.
func (f *facts) addLibraryEffects(e *effects) {
	libraries := map[change.Kind][]string{}
	for _, c := range netDependencies(f.changes) {
		dependency := c.Dependency()
		switch {
		case dependency.Indirect, dependency.Dev:
		case c.Kind != change.Modified:
			libraries[c.Kind] = append(libraries[c.Kind], dependency.Name)
		// Options, and the kind of artifact after an @, may change with no update.
		case strings.Split(c.Before.Version, "@")[0] != strings.Split(c.After.Version, "@")[0]:
			libraries[c.Kind] = append(libraries[c.Kind], dependency.Name)
		}
	}
	// One that leaves a manifest and joins another is neither new nor gone.
	isIn := func(kind change.Kind) func(string) bool {
		set := map[string]bool{}
		for _, name := range libraries[kind] {
			set[name] = true
		}
		return func(name string) bool { return set[name] }
	}
	isAdded, isRemoved := isIn(change.Added), isIn(change.Removed)
	e.add("brings in", "outside library", slices.DeleteFunc(libraries[change.Added], isRemoved))
	e.add("drops", "outside library", slices.DeleteFunc(libraries[change.Removed], isAdded))
	e.add("changes the version of", "outside library", libraries[change.Modified])
	var images []string
	for _, image := range f.images() {
		images = append(images, image.Name+" "+image.Before+" to "+image.After)
	}
	e.add("updates", "container image", images)
}
