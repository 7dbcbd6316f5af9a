package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Catalog is rules.yaml, with the scripts of its rules.
type Catalog struct {
	Config *config.Config
	Rules  []*Rule
	// folder holds the compiled files.
	folder config.Folder
	// whole is every rule, when Rules is a selection.
	whole []*Rule
}

// Load reads and validates the folder's rules. A missing script is no error
// here, since it may be about to be compiled.
func Load(folder config.Folder, cfg *config.Config) (*Catalog, error) {
	form := folder.Open(config.RulesFile)
	catalog := &Catalog{Config: cfg, folder: folder}
	if form.Root.Kind() == asset.List {
		form.Fail(form.Root, "the rules belong under the key checks")
	} else {
		form.Map(form.Root, "the file", "version", "checks")
	}
	form.Version()
	// Ids name files, and some file systems ignore case.
	lines := map[string]int{}
	for _, entry := range form.List(form.Root, "checks") {
		r := catalog.readRule(form, entry)
		if r == nil {
			continue
		}
		if first, taken := lines[strings.ToLower(r.ID)]; taken && r.ID != "" {
			form.FailAt(entry.LineOf("id"), "duplicate id %q, already used on line %d; rename one", r.ID, first)
		}
		lines[strings.ToLower(r.ID)] = entry.LineOf("id")
		catalog.Rules = append(catalog.Rules, r)
	}
	if err := form.Err(); err != nil {
		return nil, err
	}
	return catalog, nil
}

// LoadFolder reads a folder's config and rules.
func LoadFolder(folder config.Folder) (*Catalog, error) {
	cfg, err := config.Load(folder)
	if err != nil {
		return nil, err
	}
	return Load(folder, cfg)
}

// InvalidRules is the id of the finding for a change that breaks the catalog.
const InvalidRules = "invalid-rules"

// BuiltInIDs are the ids of the findings that need no rule.
func BuiltInIDs() []string {
	return []string{
		string(change.DuplicateKey),
		string(change.DuplicateName),
		string(change.HiddenAssets),
		InvalidRules,
		string(change.ParseError),
		string(change.UnnamedAsset),
	}
}

// RequireScripts fails for each deterministic rule that has no script.
func (c *Catalog) RequireScripts() error {
	var failures []error
	for _, r := range c.Rules {
		if r.Handler != Deterministic || r.State() != Missing {
			continue
		}
		reason := fmt.Sprintf("the rule %s has no script; write %s/%s, or run `recount rules compile %[1]s`",
			r.ID, config.Dir, ScriptPath(r.ID))
		if unused := text.Nearest(ScriptPath(r.ID), c.unusedScripts()); unused != "" {
			reason += fmt.Sprintf(" (or rename %s, which no rule uses)", unused)
		}
		failures = append(failures, c.folder.Errorf(config.RulesFile, r.Line, "%s", reason))
	}
	return errors.Join(failures...)
}

func (c *Catalog) unusedScripts() []string {
	var unused []string
	for name := range c.folder.Files {
		usesIt := func(r *Rule) bool { return ScriptPath(r.ID) == name }
		if strings.HasSuffix(name, ".star") && !slices.ContainsFunc(c.everyRule(), usesIt) {
			unused = append(unused, name)
		}
	}
	slices.Sort(unused)
	return unused
}

// Find returns the rule with this id, or nil.
func (c *Catalog) Find(id string) *Rule {
	if i := slices.IndexFunc(c.Rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return c.Rules[i]
	}
	return nil
}

// IDs lists the rules' ids.
func (c *Catalog) IDs() []string {
	var ids []string
	for _, r := range c.Rules {
		ids = append(ids, r.ID)
	}
	return ids
}

// Only returns a catalog of the named rules, or of all if none is named.
func (c *Catalog) Only(ids ...string) (*Catalog, error) {
	for _, id := range ids {
		if c.Find(id) == nil {
			return nil, errors.New(config.Unknown("rule", id, c.IDs()))
		}
	}
	isLeftOut := func(r *Rule) bool { return len(ids) > 0 && !slices.Contains(ids, r.ID) }
	return c.WithRules(slices.DeleteFunc(slices.Clone(c.Rules), isLeftOut)...), nil
}

// WithRules returns a catalog of these rules over the same config.
func (c *Catalog) WithRules(rules ...*Rule) *Catalog {
	return &Catalog{Config: c.Config, Rules: rules, folder: c.folder, whole: c.everyRule()}
}

// IsSelection reports whether the catalog came from Only or WithRules.
func (c *Catalog) IsSelection() bool { return c.whole != nil }

func (c *Catalog) everyRule() []*Rule {
	if c.whole != nil {
		return c.whole
	}
	return c.Rules
}
