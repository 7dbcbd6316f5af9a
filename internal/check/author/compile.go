package author

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// CompileOptions shape a compilation.
type CompileOptions struct {
	// IDs names the rules; none means all.
	IDs []string
	// Force also replaces files that are fresh, hand-written or edited.
	Force bool
	// Check only reports what is stale or missing.
	Check bool
	// SkipScripts compiles only what needs no model.
	SkipScripts bool
	// Tries bounds the model's answers for each script.
	Tries int
}

// Result is what became of a compiled file.
type Result string

// The results.
const (
	Kept    Result = "kept"
	Written Result = "written"
	Removed Result = "removed"
	// Pending is a file that needs compiling, and was not compiled.
	Pending Result = "pending"
	// Failed is a script that never passed, or one in the folder that does not
	// parse, or is stale and has hand edits.
	Failed Result = "failed"
)

// CompileReport is the result of compiling rules.
type CompileReport struct {
	report.Header
	Files []CompiledFile `json:"files"`
	Model *llm.Usage     `json:"model"`
}

// CompiledFile is a rule's script, or the instructions for an asset type.
type CompiledFile struct {
	Path  string   `json:"path"`
	Rules []string `json:"rules"`
	// State is the file's state before the command.
	State  rule.State `json:"state"`
	Result Result     `json:"result"`
	// Tries counts the model's answers; it is 0 for one from the cache.
	Tries int `json:"tries"`
	// ProposedExamples counts the model-labelled examples added to the rule.
	ProposedExamples int    `json:"proposed_examples"`
	Reason           string `json:"reason"`
	// Warnings are weaknesses of the examples that a new script passed.
	Warnings []string `json:"warnings"`
}

// Count returns how many files have this result.
func (r *CompileReport) Count(result Result) int {
	return len(slices.DeleteFunc(slices.Clone(r.Files), func(file CompiledFile) bool { return file.Result != result }))
}

// scriptJob is one script to compile, and what came of it.
type scriptJob struct {
	rule     *rule.Rule
	file     CompiledFile
	source   string
	examples []rule.Example
}

// Compile brings compiled files up to date with their prose. It returns the
// edits for Write, and none if the model could not be asked.
func (p *Author) Compile(ctx context.Context, options CompileOptions) (*CompileReport, []project.Edit, error) {
	selected, err := p.Catalog.Only(options.IDs...)
	if err != nil {
		return nil, nil, err
	}
	rep := &CompileReport{Header: report.NewHeader("rules compile")}
	folder := project.CopyFolder(p.Folder)
	rep.Files = p.compileInstructions(folder, selected, options)
	var jobs []*scriptJob
	for _, r := range selected.Rules {
		if r.Handler != rule.Deterministic {
			continue
		}
		file := CompiledFile{Path: path.Join(config.Dir, rule.ScriptPath(r.ID)), Rules: []string{r.ID}, State: r.State(), Result: Kept}
		// A pack's script gives way only when its rule is named.
		if !isDue(file.State, options) || file.State == rule.Packed && len(options.IDs) == 0 {
			if err := rule.CheckSyntax(r.Script); err != nil {
				file.Result, file.Reason = Failed, fmt.Sprintf("it does not parse: %v\nMend it, or replace it with `recount rules compile --force %s`.", err, r.ID)
			}
			rep.Files = append(rep.Files, file)
			continue
		}
		if file.State == rule.Stale && !options.Force && editedByHand(r.Script) {
			file.Result, file.Reason = Failed, fmt.Sprintf("its prose has changed, but it was edited by hand since it was compiled.\n"+
				"To keep it, delete its two `# recount:` lines. To replace it, run `recount rules compile --force %s`.", r.ID)
			rep.Files = append(rep.Files, file)
			continue
		}
		if file.Result = Pending; r.Reworded {
			file.Reason = project.RewordedAdvice(r.ID, r.Use)
		}
		jobs = append(jobs, &scriptJob{rule: r, file: file})
	}
	if !options.Check && !options.SkipScripts {
		err = p.compileScripts(ctx, jobs, options)
	}
	failure, broke := errors.AsType[*modelError](err)
	if err != nil && (!broke || ctx.Err() != nil) {
		return nil, nil, err
	}
	for _, job := range jobs {
		if err := p.keep(folder, job); err != nil {
			return nil, nil, err
		}
		if options.SkipScripts && !options.Check {
			rep.Fail(job.file.Path, "compiling a script needs a model")
		}
		rep.Files = append(rep.Files, job.file)
	}
	slices.SortFunc(rep.Files, func(a, b CompiledFile) int { return strings.Compare(a.Path, b.Path) })
	if p.Model != nil {
		rep.Model = p.Model.Usage()
	}
	if broke {
		rep.Fail("the model", failure.Error()+"; nothing was written")
	}
	if broke || options.Check {
		rep.withdraw()
		return rep, nil, nil
	}
	return rep, project.EditsBetween(p.Folder, folder), nil
}

func isDue(state rule.State, options CompileOptions) bool {
	return state == rule.Missing || state == rule.Stale || options.Force
}

// withdraw corrects the report for edits that are not made.
func (r *CompileReport) withdraw() {
	for i, file := range r.Files {
		if file.Result == Written || file.Result == Removed {
			r.Files[i].Result, r.Files[i].ProposedExamples = Pending, 0
		}
	}
}

// compileInstructions folds judgement rules into the folder, and drops the
// compiled instructions of a type that has no such rule any more.
func (p *Author) compileInstructions(folder config.Folder, selected *rule.Catalog, options CompileOptions) []CompiledFile {
	var files []CompiledFile
	instructions := p.Catalog.CompileInstructions()
	for _, assetType := range p.Catalog.Config.TypeNames() {
		name := rule.InstructionsPath(assetType)
		file := CompiledFile{Path: path.Join(config.Dir, name), Rules: judging(p.Catalog, assetType), State: p.Catalog.InstructionState(assetType), Result: Kept}
		switch {
		case len(file.Rules) == 0 && file.State == rule.Stale && len(options.IDs) == 0:
			delete(folder.Files, name)
			file.Result, file.Reason = Removed, "no judgement rule is left for "+assetType
		case len(judging(selected, assetType)) == 0:
			continue
		case isDue(file.State, options):
			folder.Files[name], file.Result = []byte(instructions[name]), Written
		}
		files = append(files, file)
	}
	return files
}

// judging lists the ids of a type's judgement rules.
func judging(catalog *rule.Catalog, assetType string) []string {
	var ids []string
	for _, r := range catalog.Rules {
		if r.Handler == rule.AI && slices.Contains(r.AssetTypes, assetType) {
			ids = append(ids, r.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func (p *Author) compileScripts(ctx context.Context, jobs []*scriptJob, options CompileOptions) error {
	if len(jobs) == 0 {
		return nil
	}
	var ids []string
	for _, job := range jobs {
		if job.rule.Prose() == "" {
			return p.Folder.Errorf(config.RulesFile, job.rule.Line, "the rule %s has no implementation to compile; write one, or write %s by hand", job.rule.ID, job.file.Path)
		}
		if faults := unreachableExamples(job.rule); len(faults) > 0 {
			return p.Folder.Errorf(config.RulesFile, job.rule.Line, "%s; change the example or `on`", faults[0])
		}
		ids = append(ids, job.rule.ID)
	}
	if p.Model == nil {
		return &project.NoModelError{Work: "compiling " + text.ListSome(ids, 5),
			Instead: "write " + jobs[0].file.Path + " by hand (a script with no `compiled from prose` line is never stale). " +
				"`recount rules compile --no-model` compiles the judgement rules alone"}
	}
	snapshot, err := p.Snapshot(ctx)
	if err != nil {
		return err
	}
	// A script that is tried on no asset would pass unseen.
	if err := p.Checker.Reader().CheckPaths(snapshot); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, p.Model.Settings().Concurrency))
	for _, job := range jobs {
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			err := p.compileScript(ctx, job, options)
			if rejected, ok := errors.AsType[*rejection](err); ok {
				job.file.Result, job.file.Tries, job.file.Reason = Failed, rejected.tries, err.Error()
				return nil
			} else if errors.Is(err, llm.ErrDryRun) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

func (p *Author) compileScript(ctx context.Context, job *scriptJob, options CompileOptions) error {
	r := job.rule
	// Without one, a script that reports nothing would pass.
	if !hasBreakingExample(r) {
		examples, tested, err := p.proposeExamples(ctx, r, options)
		if err == nil {
			job.examples, r = examples, tested
		} else if !errors.Is(err, llm.ErrDryRun) {
			return fmt.Errorf("proposing examples for %s: %w", r.ID, err)
		}
	}
	source, tries, err := p.writeScript(ctx, r, asset.Value{}, options)
	if _, rejected := errors.AsType[*rejection](err); rejected && len(job.examples) > 0 {
		return fmt.Errorf("%w\nThe model proposed examples too, and they may be what is wrong; write your own", err)
	} else if err != nil {
		return err
	}
	job.source, job.file.Result, job.file.Tries, job.file.ProposedExamples = source, Written, tries, len(job.examples)
	job.file.Reason, job.file.Warnings = "", exampleWarnings(r)
	return nil
}

// keep puts a script that passed in the folder, with its proposed examples.
func (p *Author) keep(folder config.Folder, job *scriptJob) error {
	if job.file.Result != Written {
		return nil
	}
	folder.Files[rule.ScriptPath(job.rule.ID)] = []byte(job.source)
	if len(job.examples) == 0 {
		return nil
	}
	return p.addExamples(folder, job.rule.ID, job.examples)
}

// Text is the report for people.
func (r *CompileReport) Text() string {
	var out project.Lines
	for _, file := range r.Files {
		switch file.Result {
		case Written:
			if file.Tries > 0 {
				out.Add("wrote %s (passed in %s)", file.Path, countTries(file.Tries))
			} else {
				out.Add("wrote %s", file.Path)
			}
			if file.ProposedExamples > 0 {
				out.Add("  with %s in %s. Read them, and remove `labelled: model` to confirm each.", text.Count(file.ProposedExamples, "model-labelled example"), config.RulesFile)
			}
			for _, warning := range file.Warnings {
				out.Add("  warning: %s", warning)
			}
		case Removed:
			out.Add("removed %s: %s", file.Path, file.Reason)
		case Pending:
			out.Add("%s", strings.TrimSuffix(fmt.Sprintf("%s is %s: %s", file.Path, file.State, file.Reason), ": "))
		case Failed:
			out.Add("FAILED %s, which is left as it was:", file.Path)
			out.Block("  ", file.Reason)
		}
	}
	out.Omissions(r.Omissions)
	handWritten := slices.ContainsFunc(r.Files, func(file CompiledFile) bool { return file.State == rule.HandWritten })
	switch {
	case slices.ContainsFunc(r.Files, func(file CompiledFile) bool { return file.Result == Failed && file.Tries > 0 }):
		out.Add("%s did not compile. Make the prose or the examples plainer, raise --tries, or write the script by hand.", text.Count(r.Count(Failed), "rule"))
	case r.Count(Failed) > 0:
		out.Add("%s cannot run.", text.Count(r.Count(Failed), "rule"))
	case r.Count(Pending) > 0:
		out.Add("%s to compile; run `recount rules compile`.", text.Count(r.Count(Pending), "file"))
	case r.Count(Kept) < len(r.Files):
		out.Add("%s written, %d up to date.", text.Count(r.Count(Written), "file"), r.Count(Kept))
	case handWritten:
		out.Add("Everything is up to date. Hand-written files are never stale, and only --force replaces them.")
	default:
		out.Add("Everything is up to date.")
	}
	out.Usage(r.Model)
	return out.String()
}
