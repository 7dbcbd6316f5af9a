package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// listsDir is where, in config.Dir, a drafted list gets its file.
const listsDir = "lists"

// sketch is a rule as a model drafts it.
type sketch struct {
	Why       string            `json:"why"`
	Handler   rule.Handler      `json:"handler"`
	ID        string            `json:"id"`
	AssetType string            `json:"asset_type"`
	Severity  string            `json:"severity"`
	Field     string            `json:"field"`
	Prose     string            `json:"prose"`
	Finding   string            `json:"finding"`
	On        []string          `json:"on"`
	Reads     []string          `json:"reads"`
	NewLists  []sketchedList    `json:"new_lists"`
	Findings  int               `json:"findings"`
	Examples  []proposedExample `json:"examples"`
}

// sketchedList is a reference list that the config lacks.
type sketchedList struct {
	Name    string   `json:"name"`
	Source  string   `json:"source"`
	From    string   `json:"from"`
	Column  string   `json:"column"`
	Fields  []string `json:"fields"`
	Entries []string `json:"entries"`
	Private bool     `json:"private"`
}

func sketchSchema(types []string) *llm.Schema {
	texts := func(description string) *llm.Schema { return llm.Array(llm.String(description)) }
	return llm.Object(
		llm.Field{Name: "why", Schema: llm.String("In one sentence, whether code can decide this, and how")},
		llm.Field{Name: "handler", Schema: llm.Enum(string(rule.Deterministic), string(rule.AI))},
		llm.Field{Name: "id", Schema: llm.String("A short snake_case name")},
		llm.Field{Name: "asset_type", Schema: llm.Enum(types...)},
		llm.Field{Name: "severity", Schema: llm.Enum(rule.Severities()...)},
		llm.Field{Name: "field", Schema: llm.String("The field that the rule is about, or empty")},
		llm.Field{Name: "prose", Schema: llm.String("When to report")},
		llm.Field{Name: "finding", Schema: llm.String("The message")},
		llm.Field{Name: "on", Schema: llm.Array(llm.Enum(kindNames([]bundle.ChangeKind{bundle.Added, bundle.Modified, bundle.Renamed, bundle.Removed})...))},
		llm.Field{Name: "reads", Schema: texts("A reference list that the rule reads, existing or new")},
		llm.Field{Name: "new_lists", Schema: llm.Array(llm.Object(
			llm.Field{Name: "name", Schema: llm.String("")},
			llm.Field{Name: "source", Schema: llm.Enum("assets", "file", "new")},
			llm.Field{Name: "from", Schema: llm.String("The asset type or the file; empty for a new file")},
			llm.Field{Name: "column", Schema: llm.String("The column, for a CSV file; else empty")},
			llm.Field{Name: "fields", Schema: texts("A field to keep beside each name")},
			llm.Field{Name: "entries", Schema: texts("An entry of a new file")},
			llm.Field{Name: "private", Schema: llm.Boolean("")},
		))},
		llm.Field{Name: "findings", Schema: llm.Integer("How many findings the offending asset must get")},
		llm.Field{Name: "examples", Schema: examplesSchema()},
	)
}

// drafting is a sketch laid over the project's folder.
type drafting struct {
	folder config.Folder
	// lists holds the entries of lists whose files are in listFiles.
	lists     asset.Value
	listFiles []project.Edit
	notes     []string
}

func (p *Author) draftRule(ctx context.Context, d *Draft, offender *bundle.Change, options DraftOptions) error {
	types, prompt := p.Catalog.Config.TypeNames(), ""
	shownTypes := p.Catalog.Config.ConfiguredTypes()
	if offender != nil {
		types, prompt = []string{offender.Type}, "# The offending asset\n"+describeChange(*offender)
		shownTypes = types
	} else {
		d.Notes = append(d.Notes, "No offending asset was found, so the examples are invented. Give the RANGE that has it.")
	}
	surroundings, err := p.surroundings(ctx, shownTypes, "")
	if err != nil {
		return err
	}
	files, err := p.possibleListFiles()
	if err != nil {
		return err
	}
	var work *drafting
	s, _, err := ask(ctx, p, question[sketch]{
		request:   llm.Request{Label: "draft", System: systemPrompt("draft"), MaxTokens: 1500, Schema: sketchSchema(types)},
		essential: prompt + describeNote(options.Note), optional: append(surroundings, files), tries: options.Tries,
		verify: func(s sketch) (faults []string, err error) {
			work, faults, err = p.lay(ctx, s, offender, options.Note)
			return faults, err
		},
	})
	if err != nil {
		return err
	}
	d.Rule, d.Handler, d.Reason, d.Notes = s.ID, s.Handler, text.OneLine(s.Why), append(d.Notes, work.notes...)
	err = p.finish(ctx, d, work, options)
	d.edits = append(project.EditsBetween(p.Folder, work.folder), work.listFiles...)
	return err
}

// possibleListFiles names the repository's tables and plain lists, but shows
// nothing that is in them.
func (p *Author) possibleListFiles() (string, error) {
	tree, err := p.Tree()
	if err != nil {
		return "", err
	}
	entries, err := p.Repo.Tree(tree)
	var paths []string
	for _, entry := range entries {
		kind := classify.Path(entry.Path)
		if slices.Contains([]string{".csv", ".tsv", ".txt"}, path.Ext(entry.Path)) && (kind == classify.Data || kind == classify.Docs) && len(paths) < 30 {
			paths = append(paths, entry.Path)
		}
	}
	return "# Files that could be lists\n" + llm.Data("files", cmp.Or(strings.Join(paths, "\n"), none)), err
}

// lay adds a sketch to a copy of the folder, and says what is wrong with it.
func (p *Author) lay(ctx context.Context, s sketch, offender *bundle.Change, note string) (*drafting, []string, error) {
	if _, spare := p.Folder.Files[rule.ScriptPath(s.ID)]; spare || !config.ValidName(s.ID) || p.Catalog.Find(s.ID) != nil {
		return nil, []string{fmt.Sprintf("the id %q is taken, or is not a snake_case name", s.ID)}, nil
	}
	work := &drafting{folder: project.CopyFolder(p.Folder)}
	examples, faults := readProposed(s.Examples)
	for _, list := range s.NewLists {
		if _, exists := p.Catalog.Config.List(list.Name); exists || !config.ValidName(list.Name) || work.lists.Get(list.Name).Exists() {
			faults = append(faults, fmt.Sprintf("the list name %q is taken, or is not a snake_case name", list.Name))
		} else if err := work.addList(list); err != nil {
			faults = append(faults, err.Error())
		}
	}
	if strings.TrimSpace(s.Prose) == "" {
		faults = append(faults, "the prose is empty")
	}
	if len(faults) > 0 {
		return nil, faults, nil
	}
	if offender != nil {
		if examples = slices.Insert(examples, 0, regression(offender, s.Findings, note)); s.Handler == rule.AI {
			examples[0].Findings = 1 // a model reports a rule once for an asset
		}
	}
	for i := range examples {
		// The file of a new list is not there yet to test against.
		for name, entries := range work.lists.Fields() {
			if !examples[i].Reference.Get(name).Exists() {
				examples[i].Reference = examples[i].Reference.With(name, entries)
			}
		}
		examples[i].Type = ""
	}
	if err := project.AddYAML(work.folder, config.RulesFile, asset.NewList(s.entry(examples)), "checks"); err != nil {
		return nil, nil, err
	}
	catalog, err := rule.LoadFolder(work.folder)
	if err != nil {
		return nil, mistakes(err), nil
	}
	if faults, err = p.unreadableLists(ctx, catalog.Config, s.NewLists); err != nil {
		return nil, nil, err
	}
	advice, err := p.fieldAdvice(ctx, s, offender)
	work.notes = append(work.notes, advice...)
	return work, append(faults, exampleFaults(catalog.Find(s.ID))...), err
}

func (w *drafting) addList(s sketchedList) error {
	list := config.List{Name: s.Name, Private: s.Private}
	switch s.Source {
	case "assets":
		list.Assets, list.Fields = s.From, s.Fields
	case "file":
		list.File, list.Column = s.From, s.Column
	default:
		if len(s.Entries) == 0 {
			return fmt.Errorf("the new list %s has no entries", s.Name)
		}
		list.File = path.Join(config.Dir, listsDir, s.Name+".txt")
		entries := make([]string, len(s.Entries))
		for i, entry := range s.Entries {
			entries[i] = text.OneLine(entry)
		}
		w.lists = w.lists.With(s.Name, yamledit.ListField("", entries).Value)
		w.listFiles = append(w.listFiles, project.Edit{Path: list.File, After: []byte(strings.Join(entries, "\n") + "\n")})
		w.notes = append(w.notes, "The model wrote the entries of "+list.File+"; complete them.")
	}
	w.notes = append(w.notes, "The config gains the list "+s.Name+"; run `recount reference` afterwards.")
	return project.AddYAML(w.folder, config.ConfigFile, yamledit.Map(yamledit.Field(s.Name, project.ListValue(list))), "reference")
}

func (s sketch) entry(examples []rule.Example) asset.Value {
	prose, lists := "implementation", "watch"
	if s.Handler == rule.AI {
		prose, lists = "trigger", "reference"
	}
	return yamledit.Map(yamledit.TextField("id", s.ID), yamledit.TextField("handler", string(s.Handler)), yamledit.TextField("asset_type", s.AssetType),
		yamledit.TextField("severity", s.Severity), yamledit.TextField("field", s.Field), yamledit.TextField(prose, yamledit.WrapText("", s.Prose)),
		yamledit.TextField("finding", text.OneLine(s.Finding)), yamledit.ListField("on", s.On), yamledit.ListField(lists, s.Reads), yamledit.Field("examples", exampleList(examples)))
}

// unreadableLists tries each list that is to come from a file of the repository.
func (p *Author) unreadableLists(ctx context.Context, cfg *config.Config, lists []sketchedList) ([]string, error) {
	tree, err := p.Tree()
	if err != nil {
		return nil, err
	}
	var faults []string
	for _, list := range lists {
		if list.Source != "file" {
			continue
		}
		if secret.IsFile(list.From) {
			faults = append(faults, list.From+" holds secrets, and cannot be a list")
			continue
		}
		_, err := bundle.NewReader(p.Repo, cfg).At(ctx, tree).List(list.Name)
		// The reason may quote the file, which the model was not given.
		if _, unreadable := errors.AsType[*bundle.ListError](err); unreadable {
			faults = append(faults, fmt.Sprintf("the list %s cannot be read from the file %q with the column %q", list.Name, list.From, list.Column))
		} else if err != nil {
			return nil, err
		}
	}
	return faults, nil
}

// fieldAdvice says what the config or the catalog lacks for the rule's field.
func (p *Author) fieldAdvice(ctx context.Context, s sketch, offender *bundle.Change) ([]string, error) {
	if s.Field == "" || s.Field == "name" || offender != nil && definitionOf(*offender).Lookup(s.Field).Exists() {
		return nil, nil
	}
	for _, source := range p.Catalog.Config.Sources(s.AssetType) {
		for _, ignored := range source.Ignore {
			if s.Field == ignored || strings.HasPrefix(s.Field, ignored+".") {
				return []string{fmt.Sprintf("Rules cannot see the field %s: take it out of `ignore` for %s in %s, then draft again.", ignored, s.AssetType, config.ConfigFile)}, nil
			}
		}
	}
	assets, err := p.Assets(ctx, s.AssetType)
	if err != nil || slices.ContainsFunc(assets, func(a *asset.Asset) bool { return a.Definition.Lookup(s.Field).Exists() }) {
		return nil, err
	}
	return []string{fmt.Sprintf("No %s has the field %s yet. Add it to the catalog, or give an existing field that name with `rename` in %s.", s.AssetType, s.Field, config.ConfigFile)}, nil
}

// finish compiles the drafted rule, since check refuses a rule with no script.
func (p *Author) finish(ctx context.Context, d *Draft, work *drafting, options DraftOptions) error {
	edited, err := p.With(work.folder)
	if err != nil {
		return err
	}
	defer edited.Close()
	drafted := New(edited)
	r := drafted.Catalog.Find(d.Rule)
	if r.Handler == rule.AI {
		for _, file := range drafted.compileInstructions(work.folder, drafted.Catalog.WithRules(r), CompileOptions{IDs: []string{r.ID}}) {
			if file.State == rule.HandWritten {
				d.Notes = append(d.Notes, file.Path+" is hand-written: add the rule to it.")
			}
		}
		d.Notes = append(d.Notes, fmt.Sprintf("Once it is written, measure it with `recount rules test %s --repeat 5`.", r.ID))
		return nil
	}
	source, _, err := drafted.writeScript(ctx, r, work.lists, CompileOptions{Tries: options.Tries})
	if err != nil {
		return fmt.Errorf("compiling %s: %w", r.ID, err)
	}
	work.folder.Files[rule.ScriptPath(r.ID)], r.Script = []byte(source), source
	tree, err := p.Tree()
	if err != nil {
		return err
	}
	results, err := drafted.Checker.RunExamples(ctx, r, tree, drafted.CheckOptions())
	if err == nil && d.Asset != "" {
		for _, finding := range results[0].Findings {
			d.Findings = append(d.Findings, finding.Message)
		}
	}
	return err
}
