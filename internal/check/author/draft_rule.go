package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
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

// maxListFiles is how many files a model is offered to read a list from.
const maxListFiles = 30

// stagedRule is a copy of the project's folder with a proposed rule added.
type stagedRule struct {
	folder config.Folder
	// lists holds the entries of lists whose files are in listFiles.
	lists     asset.Value
	listFiles []project.Edit
	notes     []string
}

// draftRule asks for a new rule, and compiles it. offender may be nil.
func (p *Author) draftRule(ctx context.Context, d *Draft, offender *change.Change, options DraftOptions) error {
	prompt := ""
	types := p.Catalog.Config.TypeNames()
	shownTypes := p.Catalog.Config.ConfiguredTypes()
	if offender != nil {
		types = []string{offender.Type}
		prompt = "# The offending asset\n" + describeChange(*offender)
		shownTypes = types
	} else {
		d.addNote("No offending asset was found, so the examples are invented. Give the RANGE that has it.")
	}
	prompt += p.describeBuiltInTypes(types)
	catalogParts, err := p.describeCatalog(ctx, shownTypes, "")
	if err != nil {
		return err
	}
	files, err := p.possibleListFiles()
	if err != nil {
		return err
	}
	var staged *stagedRule
	proposal, _, err := ask(ctx, p, question[ruleProposal]{
		request: llm.Request{
			Label:     "draft",
			System:    systemPrompt("draft"),
			MaxTokens: 1500,
			Schema:    proposalSchema(types),
		},
		required: prompt + describeNote(options.Note),
		optional: append(catalogParts, files),
		tries:    options.Tries,
		verify: func(proposal ruleProposal) (problems []string, err error) {
			staged, problems, err = p.stage(ctx, proposal, offender, options.Note)
			return problems, err
		},
	})
	if err != nil {
		return err
	}
	d.Rule = proposal.ID
	d.Handler = proposal.Handler
	d.Reason = text.OneLine(proposal.Why)
	d.Notes = append(d.Notes, staged.notes...)
	err = p.compileDraft(ctx, d, staged, options)
	d.edits = append(project.EditsBetween(p.Folder, staged.folder), staged.listFiles...)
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
		isTable := slices.Contains([]string{".csv", ".tsv", ".txt"}, path.Ext(entry.Path))
		if isTable && (kind == classify.Data || kind == classify.Docs) && len(paths) < maxListFiles {
			paths = append(paths, entry.Path)
		}
	}
	return "# Files that could be lists\n" + llm.Data("files", cmp.Or(strings.Join(paths, "\n"), none)), err
}

// stage adds a proposed rule to a copy of the folder, and says what is wrong with it.
func (p *Author) stage(
	ctx context.Context, proposal ruleProposal, offender *change.Change, note string,
) (*stagedRule, []string, error) {
	_, hasScript := p.Folder.Files[rule.ScriptPath(proposal.ID)]
	if hasScript || !config.ValidName(proposal.ID) || p.Catalog.Find(proposal.ID) != nil {
		return nil, []string{fmt.Sprintf("the id %q is taken, or is not a snake_case name", proposal.ID)}, nil
	}
	staged := &stagedRule{folder: project.CopyFolder(p.Folder)}
	examples, problems := readProposed(proposal.Examples)
	for _, list := range proposal.NewLists {
		_, exists := p.Catalog.Config.List(list.Name)
		if exists || !config.ValidName(list.Name) || staged.lists.Get(list.Name).Exists() {
			problem := fmt.Sprintf("the list name %q is taken, or is not a snake_case name", list.Name)
			problems = append(problems, problem)
		} else if err := staged.addList(list); err != nil {
			problems = append(problems, err.Error())
		}
	}
	if strings.TrimSpace(proposal.Prose) == "" {
		problems = append(problems, "the prose is empty")
	}
	if len(problems) > 0 {
		return nil, problems, nil
	}
	if offender != nil {
		examples = slices.Insert(examples, 0, regressionExample(offender, proposal.Findings, note))
		if proposal.Handler == rule.AI {
			examples[0].Findings = 1 // a model reports a rule once for an asset
		}
	}
	for i := range examples {
		// The file of a new list is not there yet to test against.
		for name, entries := range staged.lists.Fields() {
			if !examples[i].Reference.Get(name).Exists() {
				examples[i].Reference = examples[i].Reference.With(name, entries)
			}
		}
		examples[i].Type = ""
	}
	addition := asset.NewList(proposal.entry(examples))
	if err := project.AddYAML(staged.folder, config.RulesFile, addition, "checks"); err != nil {
		return nil, nil, err
	}
	catalog, err := rule.LoadFolder(staged.folder)
	if err != nil {
		return nil, errorReasons(err), nil
	}
	if problems, err = p.unreadableLists(ctx, catalog.Config, proposal.NewLists); err != nil {
		return nil, nil, err
	}
	advice, err := p.fieldAdvice(ctx, proposal, offender)
	staged.notes = append(staged.notes, advice...)
	return staged, append(problems, exampleProblems(catalog.Find(proposal.ID))...), err
}

func (s *stagedRule) addList(proposal proposedList) error {
	list := config.List{Name: proposal.Name, Private: proposal.Private}
	switch proposal.Source {
	case "assets":
		list.Assets = proposal.From
		list.Fields = proposal.Fields
	case "file":
		list.File = proposal.From
		list.Column = proposal.Column
	default:
		if len(proposal.Entries) == 0 {
			return fmt.Errorf("the new list %s has no entries", proposal.Name)
		}
		list.File = path.Join(config.Dir, listsDir, proposal.Name+".txt")
		entries := make([]string, len(proposal.Entries))
		for i, entry := range proposal.Entries {
			entries[i] = text.OneLine(entry)
		}
		s.lists = s.lists.With(proposal.Name, yamledit.ListField("", entries).Value)
		content := []byte(strings.Join(entries, "\n") + "\n")
		s.listFiles = append(s.listFiles, project.Edit{Path: list.File, After: content})
		s.notes = append(s.notes, "The model wrote the entries of "+list.File+"; complete them.")
	}
	s.notes = append(s.notes, "The config gains the list "+proposal.Name+"; run `recount reference` afterwards.")
	addition := yamledit.Map(yamledit.Field(proposal.Name, project.ListValue(list)))
	return project.AddYAML(s.folder, config.ConfigFile, addition, "reference")
}

// unreadableLists tries each list that is to come from a file of the repository.
func (p *Author) unreadableLists(ctx context.Context, cfg *config.Config, lists []proposedList) ([]string, error) {
	tree, err := p.Tree()
	if err != nil {
		return nil, err
	}
	var problems []string
	for _, list := range lists {
		if list.Source != "file" {
			continue
		}
		if secret.IsFile(list.From) {
			problems = append(problems, list.From+" holds secrets, and cannot be a list")
			continue
		}
		_, err := catalog.NewReader(p.Repo, cfg).At(ctx, tree).List(list.Name)
		// The reason may quote the file, which the model was not given.
		if _, unreadable := errors.AsType[*reflist.Error](err); unreadable {
			problems = append(problems, fmt.Sprintf("the list %s cannot be read from the file %q with the column %q",
				list.Name, list.From, list.Column))
		} else if err != nil {
			return nil, err
		}
	}
	return problems, nil
}

// fieldAdvice says what the config or the catalog lacks for the rule's field.
func (p *Author) fieldAdvice(ctx context.Context, proposal ruleProposal, offender *change.Change) ([]string, error) {
	offenderHasField := offender != nil && definitionOf(*offender).Lookup(proposal.Field).Exists()
	if proposal.Field == "" || proposal.Field == "name" || offenderHasField {
		return nil, nil
	}
	for _, source := range p.Catalog.Config.Sources(proposal.AssetType) {
		for _, ignored := range source.Ignore {
			if proposal.Field == ignored || strings.HasPrefix(proposal.Field, ignored+".") {
				const advice = "Rules cannot see the field %s: take it out of `ignore` for %s in %s, then draft again."
				return []string{fmt.Sprintf(advice, ignored, proposal.AssetType, config.ConfigFile)}, nil
			}
		}
	}
	assets, err := p.Assets(ctx, proposal.AssetType)
	hasField := func(a *asset.Asset) bool { return a.Definition.Lookup(proposal.Field).Exists() }
	if err != nil || slices.ContainsFunc(assets, hasField) {
		return nil, err
	}
	const advice = "No %s has the field %s yet. " +
		"Add it to the catalog, or give an existing field that name with `rename` in %s."
	return []string{fmt.Sprintf(advice, proposal.AssetType, proposal.Field, config.ConfigFile)}, nil
}

// compileDraft compiles the drafted rule, since check refuses a rule with no script.
func (p *Author) compileDraft(ctx context.Context, d *Draft, staged *stagedRule, options DraftOptions) error {
	edited, err := p.With(staged.folder)
	if err != nil {
		return err
	}
	defer edited.Close()
	drafted := &Author{Project: edited, revisions: p.revisions}
	r := drafted.Catalog.Find(d.Rule)
	if r.Handler == rule.AI {
		only := CompileOptions{IDs: []string{r.ID}}
		for _, file := range drafted.compileInstructions(staged.folder, drafted.Catalog.WithRules(r), only) {
			if file.State == rule.HandWritten {
				d.addNote(file.Path + " is hand-written: add the rule to it.")
			}
		}
		d.addNote(fmt.Sprintf("Once it is written, measure it with `recount rules test %s --repeat 5`.", r.ID))
		return nil
	}
	source, _, err := drafted.writeScript(ctx, r, staged.lists, CompileOptions{Tries: options.Tries})
	if err != nil {
		return fmt.Errorf("compiling %s: %w", r.ID, err)
	}
	staged.folder.Files[rule.ScriptPath(r.ID)] = []byte(source)
	r.Script = source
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
