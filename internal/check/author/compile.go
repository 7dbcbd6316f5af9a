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

// CompileOptions say what to compile.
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
		file := planScript(r, options)
		if file.Result == Kept && !options.Check {
			if file.Warnings, err = p.unknownFields(ctx, r); err != nil {
				return nil, nil, err
			}
		}
		if file.Result == Pending {
			jobs = append(jobs, &scriptJob{rule: r, file: file})
		} else {
			rep.Files = append(rep.Files, file)
		}
	}
	if !options.Check && !options.SkipScripts {
		err = p.compileScripts(ctx, jobs, options)
	}
	failure, modelFailed := errors.AsType[*modelError](err)
	if err != nil && (!modelFailed || ctx.Err() != nil) {
		return nil, nil, err
	}
	for _, job := range jobs {
		if err := p.storeScript(folder, job); err != nil {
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
	if modelFailed {
		rep.Fail("the model", failure.Error()+"; nothing was written")
	}
	if modelFailed || options.Check {
		rep.markUnwritten()
		return rep, nil, nil
	}
	return rep, project.EditsBetween(p.Folder, folder), nil
}

// planScript decides whether a rule's script is kept, needs compiling or has failed already.
func planScript(r *rule.Rule, options CompileOptions) CompiledFile {
	file := CompiledFile{
		Path:   path.Join(config.Dir, rule.ScriptPath(r.ID)),
		Rules:  []string{r.ID},
		State:  r.State(),
		Result: Kept,
	}
	replace := "`recount rules compile --force " + r.ID + "`"
	// A pack's script is replaced only when its rule is named.
	keepsPackScript := file.State == rule.Packed && len(options.IDs) == 0
	switch {
	case keepsPackScript || !needsCompiling(file.State, options):
		if err := rule.CheckSyntax(r.Script); err != nil {
			file.Result = Failed
			file.Reason = fmt.Sprintf("it does not parse: %v\nFix it, or replace it with %s.", err, replace)
		}
	case file.State == rule.Stale && !options.Force && editedByHand(r.Script):
		file.Result = Failed
		file.Reason = "its prose has changed, but it was edited by hand since it was compiled.\n" +
			"To keep it, delete its two `# recount:` lines. To replace it, run " + replace + "."
	default:
		file.Result = Pending
		if r.Reworded {
			file.Reason = project.RewordedAdvice(r.ID, r.Use)
		}
	}
	return file
}

func needsCompiling(state rule.State, options CompileOptions) bool {
	return state == rule.Missing || state == rule.Stale || options.Force
}

// compileInstructions puts judgement rules' instructions in the folder, and drops the
// compiled instructions of a type that has no such rule any more.
func (p *Author) compileInstructions(
	folder config.Folder, selected *rule.Catalog, options CompileOptions,
) []CompiledFile {
	var files []CompiledFile
	instructions := p.Catalog.CompileInstructions()
	for _, assetType := range p.Catalog.Config.TypeNames() {
		name := rule.InstructionsPath(assetType)
		file := CompiledFile{
			Path:   path.Join(config.Dir, name),
			Rules:  judgementRuleIDs(p.Catalog, assetType),
			State:  p.Catalog.InstructionState(assetType),
			Result: Kept,
		}
		switch {
		case len(file.Rules) == 0 && file.State == rule.Stale && len(options.IDs) == 0:
			delete(folder.Files, name)
			file.Result = Removed
			file.Reason = "no judgement rule is left for " + assetType
		case len(judgementRuleIDs(selected, assetType)) == 0:
			continue
		case needsCompiling(file.State, options):
			folder.Files[name] = []byte(instructions[name])
			file.Result = Written
		}
		file.Warnings = blindRuleWarnings(p.Catalog, assetType)
		files = append(files, file)
	}
	return files
}

// judgementRuleIDs lists the ids of a type's judgement rules.
func judgementRuleIDs(catalog *rule.Catalog, assetType string) []string {
	var ids []string
	for _, r := range catalog.Rules {
		if r.Handler == rule.AI && slices.Contains(r.AssetTypes, assetType) {
			ids = append(ids, r.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// checkCompilable finds, before any token is spent, what would make compiling pointless.
func (p *Author) checkCompilable(ctx context.Context, jobs []*scriptJob) error {
	var ids []string
	for _, job := range jobs {
		r := job.rule
		if r.Prose() == "" {
			return p.Folder.Errorf(config.RulesFile, r.Line,
				"the rule %s has no implementation to compile; write one, or write %s by hand", r.ID, job.file.Path)
		}
		if problems := unreachableExamples(r); len(problems) > 0 {
			return p.Folder.Errorf(config.RulesFile, r.Line, "%s; change the example or `on`", problems[0])
		}
		ids = append(ids, r.ID)
	}
	if p.Model == nil {
		return &project.NoModelError{
			Work: "compiling " + text.ListSome(ids, 5),
			Instead: "write " + jobs[0].file.Path + " by hand. " +
				"`recount rules compile --no-model` compiles the judgement rules alone",
		}
	}
	snapshot, err := p.Snapshot(ctx)
	if err != nil {
		return err
	}
	// With a mistyped glob there would be no asset to try a script on.
	return p.Checker.Reader().CheckPaths(snapshot)
}

// compileScripts runs the jobs in parallel. A rejected script fails only its own job.
func (p *Author) compileScripts(ctx context.Context, jobs []*scriptJob, options CompileOptions) error {
	if len(jobs) == 0 {
		return nil
	}
	if err := p.checkCompilable(ctx, jobs); err != nil {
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
			if rejected, ok := errors.AsType[*rejectedError](err); ok {
				job.file.Result = Failed
				job.file.Tries = rejected.tries
				job.file.Reason = err.Error()
				return nil
			}
			if errors.Is(err, llm.ErrDryRun) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

func (p *Author) compileScript(ctx context.Context, job *scriptJob, options CompileOptions) error {
	r := job.rule
	// Without an example that has a finding, a script that reports nothing would pass.
	if !hasBreakingExample(r) {
		examples, tested, err := p.proposeExamples(ctx, r, options)
		if err == nil {
			job.examples = examples
			r = tested
		} else if !errors.Is(err, llm.ErrDryRun) {
			return fmt.Errorf("proposing examples for %s: %w", r.ID, err)
		}
	}
	source, tries, err := p.writeScript(ctx, r, asset.Value{}, options)
	if _, rejected := errors.AsType[*rejectedError](err); rejected && len(job.examples) > 0 {
		return fmt.Errorf("%w\nThe model proposed examples too, and they may be what is wrong; write your own", err)
	}
	if err != nil {
		return err
	}
	job.source = source
	job.file.Result = Written
	job.file.Tries = tries
	job.file.ProposedExamples = len(job.examples)
	job.file.Reason = ""
	job.file.Warnings = exampleWarnings(r)
	return nil
}

// storeScript puts a script that passed in the folder, with its proposed examples.
func (p *Author) storeScript(folder config.Folder, job *scriptJob) error {
	if job.file.Result != Written {
		return nil
	}
	folder.Files[rule.ScriptPath(job.rule.ID)] = []byte(job.source)
	if len(job.examples) == 0 {
		return nil
	}
	return p.addExamples(folder, job.rule.ID, job.examples)
}
