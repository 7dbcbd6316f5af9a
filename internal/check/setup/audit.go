package setup

import (
	"context"
	"slices"
	"time"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// auditTime is the least time that the audit of code is given. A larger budget gives it more.
const auditTime = 10 * time.Second

// audit checks all that the working tree holds. If reading all of its code takes too long,
// only the catalogs are audited: the audit is a first look, and decides nothing.
func (p *Plan) audit(ctx context.Context, proj *project.Project) (err error) {
	rules := proj.Catalog.Rules
	isAboutCode := func(r *rule.Rule) bool { return slices.ContainsFunc(r.AssetTypes, proj.Catalog.Config.IsBuiltIn) }
	if !slices.ContainsFunc(rules, isAboutCode) {
		p.Audit, err = p.checkAll(ctx, proj)
		return err
	}
	limited, cancel := context.WithTimeout(ctx, max(auditTime, p.options.Budget*2/3))
	defer cancel()
	p.Audit, err = p.checkAll(limited, proj)
	if limited.Err() == nil || ctx.Err() != nil {
		return err
	}
	p.AuditCutShort = true
	// The first project may hold what it read only in part.
	catalogsOnly, err := p.open(proj.Folder)
	if err != nil {
		return err
	}
	defer catalogsOnly.Close()
	catalogRules := slices.DeleteFunc(slices.Clone(rules), isAboutCode)
	catalogsOnly.Checker.SetCatalog(catalogsOnly.Catalog.WithRules(catalogRules...))
	p.Audit, err = p.checkAll(ctx, catalogsOnly)
	return err
}

func (p *Plan) checkAll(ctx context.Context, proj *project.Project) (*check.Report, error) {
	waivers, err := config.LoadWaivers(proj.Folder)
	if err != nil {
		return nil, err
	}
	options := proj.CheckOptions()
	options.All = true
	options.RulesFrom = git.HeadWorktree
	options.Waivers = waivers
	span := git.Range{Base: p.tree, Head: p.tree, HeadName: git.HeadWorktree, Label: "the working tree"}
	return proj.Checker.Run(ctx, span, options)
}
