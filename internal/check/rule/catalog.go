package rule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/bundle"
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
	return []string{string(bundle.DuplicateKey), string(bundle.DuplicateName), string(bundle.HiddenAssets), InvalidRules, string(bundle.ParseError), string(bundle.UnnamedAsset)}
}

func changeKinds() []string {
	return []string{string(bundle.Added), string(bundle.Modified), string(bundle.Renamed), string(bundle.Moved), string(bundle.Removed)}
}

func (c *Catalog) readRule(form *config.Form, v asset.Value) *Rule {
	if !form.Map(v, "a rule", "id", "use", "handler", "asset_type", "severity", "field", "implementation", "trigger",
		"finding", "on", "watch", "params", "reference", "gate", "examples") {
		return nil
	}
	r := &Rule{Use: form.Text(v, "use"), Line: v.Line()}
	if r.Use != "" {
		if v, r.packScript = c.inherit(form, v); !v.Exists() {
			return nil
		}
	}
	r.ID = form.Text(v, "id")
	form.Require(v, strings.TrimSpace("the rule "+r.ID), "id", "handler", "asset_type", "severity", "finding")
	if slices.Contains(BuiltInIDs(), r.ID) {
		form.Fail(v.Get("id"), "%s is the id of a built-in finding; choose another", r.ID)
	} else if r.ID != "" {
		form.Name(v.Get("id"), "id", r.ID)
	}
	r.Handler = Handler(form.Choice(v, "handler", "handler", []string{string(Deterministic), string(AI)}))
	r.AssetTypes = form.Choices(v, "asset_type", "asset type", c.Config.TypeNames())
	r.Severity = Severity(form.Choice(v, "severity", "severity", Severities()))
	r.Field = form.Text(v, "field")
	r.Implementation, r.Trigger = form.Text(v, "implementation"), form.Text(v, "trigger")
	r.Finding = cleanTemplate(form.Text(v, "finding"))
	r.Watch = form.Choices(v, "watch", "list or asset type", append(c.Config.ListNames(), c.Config.TypeNames()...))
	r.Reference = form.Choices(v, "reference", "reference list", c.Config.ListNames())
	r.Gate = form.Bool(v, "gate", true)
	if form.Map(v.Get("params"), "params") {
		r.Params = v.Get("params")
	}
	for _, kind := range form.Choices(v, "on", "change", changeKinds()) {
		r.On = append(r.On, bundle.ChangeKind(kind))
	}
	if r.On == nil {
		r.On = []bundle.ChangeKind{bundle.Added, bundle.Modified, bundle.Renamed}
	}
	for _, key := range []string{"asset_type", "on"} {
		if list := v.Get(key); list.Kind() == asset.List && list.Len() == 0 {
			form.Fail(list, "%s is empty, so the rule would never run", key)
		}
	}
	c.checkHandler(form, v, r)
	for _, example := range form.List(v, "examples") {
		r.Examples = append(r.Examples, c.readExample(form, example, r))
	}
	if r.Handler == Deterministic {
		r.Script = r.packScript
		if source, found := c.folder.Files[ScriptPath(r.ID)]; found {
			r.Script = strings.ReplaceAll(string(text.Decode(source)), "\r\n", "\n")
		} else if r.packScript != "" {
			r.Reworded = hashProse(r.Implementation) != hashProse(packEntry(r.Use).Get("implementation").Text())
		}
	}
	return r
}

func (c *Catalog) checkHandler(form *config.Form, v asset.Value, r *Rule) {
	switch r.Handler {
	case Deterministic:
		if r.Trigger != "" {
			form.Fail(v.Get("trigger"), "a deterministic rule has implementation in place of trigger")
		}
	case AI:
		if r.Implementation != "" {
			form.Fail(v.Get("implementation"), "an ai rule has trigger in place of implementation")
		} else {
			form.Require(v, "the ai rule "+r.ID, "trigger")
		}
		if len(r.Watch) > 0 {
			form.Fail(v.Get("watch"), "only a deterministic rule can watch: an ai rule's finding on an unchanged asset never gates")
		}
		for _, name := range r.Reference {
			if list, _ := c.Config.List(name); list.Private {
				form.Fail(v.Get("reference"), "the list %s is private, and is never sent to a model; make the rule deterministic", name)
			}
		}
	}
}

func (c *Catalog) readExample(form *config.Form, v asset.Value, r *Rule) Example {
	form.Map(v, "an example", "name", "old_name", "asset_type", "path", "change", "before", "after", "reference", "assets", "params", "findings", "labelled", "note")
	form.Require(v, "an example", "name", "findings")
	example := Example{
		Name: form.Text(v, "name"), OldName: form.Text(v, "old_name"), Path: form.Text(v, "path"), Note: form.Text(v, "note"),
		Type:          form.Choice(v, "asset_type", "asset type for this rule", r.AssetTypes),
		Change:        bundle.ChangeKind(form.Choice(v, "change", "change", changeKinds())),
		ModelLabelled: form.Choice(v, "labelled", "label", []string{"model"}) != "",
		Reference:     v.Get("reference"), Assets: v.Get("assets"), Params: v.Get("params"),
		Line: v.Line(),
	}
	if example.Type == "" && len(r.AssetTypes) > 0 {
		example.Type = r.AssetTypes[0]
	}
	if example.Path == "" && config.IsBuiltIn(example.Type) {
		example.Path, _, _ = strings.Cut(example.Name, "::")
	}
	if config.IsSet(v.Get("before")) {
		example.Before = v.Get("before")
	}
	if config.IsSet(v.Get("after")) {
		example.After = v.Get("after")
	}
	if !example.Before.Exists() && !example.After.Exists() {
		form.Fail(v, "an example needs after, before or both")
	}
	if example.OldName != "" && !example.Before.Exists() {
		example.Before = example.After
	}
	example.Change = example.AsChange().Kind
	count, err := strconv.Atoi(cmp.Or(form.Text(v, "findings"), "0"))
	if example.Findings = count; err != nil || count < 0 {
		form.Fail(v.Get("findings"), "findings is how many the rule must report, such as 0 or 1")
	}
	form.Map(example.Params, "params")
	form.Map(example.Reference, "reference")
	for name, entries := range example.Reference.Fields() {
		if _, known := c.Config.List(name); !known {
			form.Fail(entries, "%s", config.Unknown("reference list", name, c.Config.ListNames()))
		}
		form.List(example.Reference, name)
	}
	form.Map(example.Assets, "assets")
	for name, assets := range example.Assets.Fields() {
		if !slices.Contains(c.Config.TypeNames(), name) {
			form.Fail(assets, "%s", config.Unknown("asset type", name, c.Config.TypeNames()))
		}
		form.Map(assets, "the assets of a type")
	}
	return example
}

// RequireScripts fails for each deterministic rule that has no script.
func (c *Catalog) RequireScripts() error {
	var failures []error
	for _, r := range c.Rules {
		if r.Handler != Deterministic || r.State() != Missing {
			continue
		}
		reason := fmt.Sprintf("the rule %s has no script; write %s/%s, or run `recount rules compile %[1]s`", r.ID, config.Dir, ScriptPath(r.ID))
		if spare := text.Nearest(ScriptPath(r.ID), c.spareScripts()); spare != "" {
			reason += fmt.Sprintf(" (or rename %s, which no rule uses)", spare)
		}
		failures = append(failures, c.folder.Errorf(config.RulesFile, r.Line, "%s", reason))
	}
	return errors.Join(failures...)
}

func (c *Catalog) spareScripts() []string {
	var spare []string
	for name := range c.folder.Files {
		if strings.HasSuffix(name, ".star") && !slices.ContainsFunc(c.everyRule(), func(r *Rule) bool { return ScriptPath(r.ID) == name }) {
			spare = append(spare, name)
		}
	}
	slices.Sort(spare)
	return spare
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
	return c.WithRules(slices.DeleteFunc(slices.Clone(c.Rules), func(r *Rule) bool { return len(ids) > 0 && !slices.Contains(ids, r.ID) })...), nil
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
