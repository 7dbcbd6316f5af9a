package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/backtest"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

const (
	// searchedCommits is how far back init looks for commits that edit a catalog, and
	// replayedCommits how many of those it replays. Older ones show older habits.
	searchedCommits = 1000
	replayedCommits = 100
	// fewCommits is a history too short to tell a slip from a habit.
	fewCommits = 20
)

// Calibration is what init learnt from the repository's history.
type Calibration struct {
	// Commits counts those that it set out to replay. If the time budget ran out, Replayed
	// is fewer and CutShort is true.
	Commits  int      `json:"commits"`
	Replayed int      `json:"replayed"`
	CutShort bool     `json:"cut_short"`
	Advice   []Advice `json:"advice"`
}

// Advice is a rule that is written with `gate: false`.
type Advice struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
	// Calibrated is true if the reason is this repository's, and not the rule's nature.
	Calibrated bool `json:"calibrated"`
}

// ruleOnType is one rule on the assets of one type.
type ruleOnType struct{ rule, assetType string }

// record is how well a team keeps a convention.
type record struct {
	// ignored holds the commits with a finding that still stands, and fixed those with one
	// that does not.
	ignored, fixed map[string]bool
	// breaking holds the assets that have a finding today.
	breaking map[scopedName]bool
}

// observations is what history and the catalog show of each convention.
type observations struct {
	records map[ruleOnType]*record
	// assets counts each type's.
	assets   map[string]int
	replayed int
	// isCutShort is true if the time ran out before the last commit was replayed.
	isCutShort bool
}

func (o *observations) of(id, assetType string) *record {
	key := ruleOnType{id, assetType}
	if o.records[key] == nil {
		o.records[key] = &record{ignored: map[string]bool{}, fixed: map[string]bool{}, breaking: map[scopedName]bool{}}
	}
	return o.records[key]
}

// calibrate decides which of the choices block, and gives them ids that are not taken.
// folder has the config that they are for.
func (p *Plan) calibrate(
	ctx context.Context, folder config.Folder, choices []choice, taken []string,
) ([]choice, error) {
	p.Calibration = &Calibration{}
	assignIDs(choices, taken)
	conventions := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return !c.isCalibrated() })
	seen, err := p.observe(ctx, folder, conventions)
	if err != nil {
		return nil, err
	}
	var decided []choice
	for _, chosen := range choices {
		switch {
		case chosen.isCalibrated():
			decided = append(decided, seen.decide(chosen)...)
			continue
		case chosen.original.Handler == rule.AI && !p.options.HasModel:
			chosen.isAdvice = true
			chosen.evidence = "A model judges this. Once one is set, here and in CI, " +
				"remove `gate: false` to let it block."
		case chosen.category == rule.Advice:
			chosen.isAdvice = true
			chosen.evidence = cmp.Or(chosen.evidence, "Advice: its findings are a matter of judgement.")
		}
		decided = append(decided, chosen)
	}
	assignIDs(decided, taken)
	for _, chosen := range decided {
		if chosen.isAdvice {
			advice := Advice{Rule: chosen.id, Reason: chosen.evidence, Calibrated: chosen.isCalibrated()}
			p.Calibration.Advice = append(p.Calibration.Advice, advice)
		}
	}
	return decided, nil
}

// isCalibrated reports whether the repository decides if the rule blocks.
func (c choice) isCalibrated() bool {
	canBlock := c.original.Severity != rule.Minor
	return c.category == rule.Convention && c.original.Handler == rule.Deterministic && canBlock
}

// observe runs the conventions on the catalog as it stands, and on its history.
func (p *Plan) observe(ctx context.Context, folder config.Folder, conventions []choice) (*observations, error) {
	seen := &observations{records: map[ruleOnType]*record{}, assets: map[string]int{}}
	if len(conventions) == 0 {
		return seen, nil
	}
	trial := project.CopyFolder(folder)
	trial.Files[config.RulesFile] = rulesFile(conventions)
	delete(trial.Files, config.WaiversFile)
	proj, err := p.open(trial)
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	if err := p.observeCatalog(ctx, proj, seen); err != nil {
		return nil, err
	}
	if p.options.Budget == 0 {
		return seen, nil
	}
	return seen, p.observeHistory(ctx, proj, seen)
}

func (p *Plan) observeCatalog(ctx context.Context, proj *project.Project, seen *observations) error {
	audit, err := p.checkAll(ctx, proj)
	if err != nil {
		return err
	}
	for _, finding := range audit.Findings {
		if finding.Status != check.StatusWaived {
			seen.of(finding.Rule, finding.AssetType).breaking[scopedName{finding.Scope, finding.Asset}] = true
		}
	}
	for _, assetType := range proj.Catalog.Config.Types {
		assets, err := proj.Assets(ctx, assetType.Name)
		if err != nil {
			return err
		}
		seen.assets[assetType.Name] = len(assets)
	}
	return nil
}

func (p *Plan) observeHistory(ctx context.Context, proj *project.Project, seen *observations) error {
	tip, err := lastAccepted(p.repo)
	if err != nil || tip == "" {
		return err
	}
	limited, cancel := context.WithDeadline(ctx, p.started.Add(p.options.Budget))
	defer cancel()
	options := backtest.Options{IDs: proj.Catalog.IDs(), Last: searchedCommits, Branch: tip}
	replay, err := backtest.New(ctx, proj, options)
	if err != nil {
		return err
	}
	commits := replay.Recent(replayedCommits)
	done := func() {}
	if p.options.Progress != nil {
		done = p.options.Progress(len(commits))
	}
	rep := replay.RunNewestFirst(limited, commits, done)
	p.Omit(rep.Omissions...)
	seen.replayed = rep.Commits
	p.Calibration.Commits = len(commits)
	p.Calibration.Replayed = rep.Commits
	p.Calibration.CutShort = rep.Commits < len(commits)
	seen.isCutShort = p.Calibration.CutShort
	for _, commit := range rep.Runs[0].Commits {
		for _, finding := range commit.Findings {
			r := seen.of(finding.Rule, finding.AssetType)
			if finding.Outcome == backtest.Fixed || finding.Outcome == backtest.AssetRemoved {
				r.fixed[commit.Commit] = true
			} else {
				r.ignored[commit.Commit] = true
			}
		}
	}
	return ctx.Err()
}

// lastAccepted returns the newest commit that both the checkout and the default branch have,
// or "" if there are no commits.
func lastAccepted(repo *git.Repo) (string, error) {
	head, err := repo.Resolve("HEAD")
	if errors.Is(err, git.ErrMissing) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	_, tip, err := repo.DefaultBranch()
	if err != nil || tip == "" {
		return head, err
	}
	unmerged, err := repo.FirstParents(git.FirstParentQuery{From: head, Until: tip})
	if err != nil || len(unmerged) == 0 {
		return head, err
	}
	oldest, err := repo.Commit(unmerged[len(unmerged)-1])
	if err != nil || len(oldest.Parents) == 0 {
		return head, err
	}
	return oldest.Parents[0], nil
}

// decide returns a convention as it is to be written. Where the team keeps it for only some
// of its types, each of the others gets an entry of its own, as advice.
func (o *observations) decide(chosen choice) []choice {
	// An audit shows nothing of a rule about changes, so history is all the evidence there is.
	if o.isCutShort && o.replayed < fewCommits && !slices.Contains(chosen.original.On, change.Added) {
		chosen.isAdvice = true
		chosen.evidence = "Advice: there was time to replay only " + text.Count(o.replayed, "commit") +
			", too few to show that the team keeps it."
		return []choice{chosen}
	}
	var advice []choice
	var kept []string
	total := record{ignored: map[string]bool{}, fixed: map[string]bool{}}
	for _, assetType := range chosen.assetTypes() {
		r := o.of(chosen.id, assetType)
		reason := o.reasonForAdvice(r, assetType)
		if reason == "" {
			kept = append(kept, assetType)
			maps.Copy(total.ignored, r.ignored)
			maps.Copy(total.fixed, r.fixed)
			continue
		}
		single := chosen
		single.isAdvice = true
		single.evidence = reason
		if len(chosen.assetTypes()) > 1 {
			single.types = []string{assetType}
		}
		advice = append(advice, single)
	}
	if len(kept) == 0 {
		return advice
	}
	if len(advice) > 0 {
		chosen.types = kept
	}
	if o.replayed > 0 {
		chosen.evidence = "Blocks: " + o.history(&total) + "."
	}
	return append([]choice{chosen}, advice...)
}

// reasonForAdvice says what shows that the team does not keep a convention, or returns "".
// One slip in twenty commits or more shows nothing, and nor do a few old assets.
func (o *observations) reasonForAdvice(r *record, assetType string) string {
	ignored := len(r.ignored)
	fixed := len(r.fixedInFull())
	isHabit := ignored >= 2 || ignored == 1 && o.replayed < fewCommits
	isCommon := len(r.breaking) >= 3 && len(r.breaking)*10 > o.assets[assetType]
	switch {
	case fixed > ignored:
		return ""
	case isHabit:
		return "Advice: " + o.history(r) + "."
	case isCommon:
		return fmt.Sprintf("Advice: %s of the %s assets of the type %s do not follow it.",
			text.Number(len(r.breaking)), text.Number(o.assets[assetType]), assetType)
	}
	return ""
}

// fixedInFull lists the commits of which no finding stands.
func (r *record) fixedInFull() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(r.fixed)), func(commit string) bool { return r.ignored[commit] })
}

// history words a convention's figures.
func (o *observations) history(r *record) string {
	blocked := len(r.ignored) + len(r.fixedInFull())
	commits := text.Count(o.replayed, "commit")
	if blocked == 0 {
		return "it would have blocked none of the last " + commits
	}
	return fmt.Sprintf("it would have blocked %d of the last %s; the findings were fixed in %d, and still stand in %d",
		blocked, commits, len(r.fixedInFull()), len(r.ignored))
}
