package rule

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

func changeKinds() []string {
	return []string{
		string(change.Added),
		string(change.Modified),
		string(change.Renamed),
		string(change.Moved),
		string(change.Removed),
	}
}

// readRule reads one entry, and records its mistakes in form. It returns nil
// for an entry that cannot be read at all.
func (c *Catalog) readRule(form *config.Form, v asset.Value) *Rule {
	if !form.Map(v, "a rule", "id", "use", "handler", "asset_type", "severity", "category", "field",
		"implementation", "trigger", "finding", "on", "paths", "code", "watch", "params",
		"reference", "gate", "examples") {
		return nil
	}
	r := &Rule{Use: form.Text(v, "use"), Line: v.Line()}
	if r.Use != "" {
		v, r.packScript = c.inherit(form, v)
		if !v.Exists() {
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
	categories := []string{string(Break), string(Convention), string(Advice)}
	r.Category = cmp.Or(Category(form.Choice(v, "category", "category", categories)), Convention)
	r.Field = form.Text(v, "field")
	r.Implementation = form.Text(v, "implementation")
	r.Trigger = form.Text(v, "trigger")
	r.Finding = cleanTemplate(form.Text(v, "finding"))
	r.Watch = form.Choices(v, "watch", "list or asset type", append(c.Config.ListNames(), c.Config.TypeNames()...))
	r.Reference = form.Choices(v, "reference", "reference list", c.Config.ListNames())
	r.Paths = form.Globs(v, "paths")
	r.Code = form.Bool(v, "code", false)
	r.Gate = form.Bool(v, "gate", true)
	if form.Map(v.Get("params"), "params") {
		r.Params = v.Get("params")
	}
	for _, kind := range form.Choices(v, "on", "change", changeKinds()) {
		r.On = append(r.On, change.Kind(kind))
	}
	if r.On == nil {
		r.On = []change.Kind{change.Added, change.Modified, change.Renamed}
	}
	for _, key := range []string{"asset_type", "on", "paths"} {
		if list := v.Get(key); list.Kind() == asset.List && list.Len() == 0 {
			form.Fail(list, "%s is empty, so the rule would never run", key)
		}
	}
	isOnlyChangeset := slices.Equal(r.AssetTypes, []string{config.ChangesetType})
	if isOnlyChangeset && c.Config.IsBuiltIn(config.ChangesetType) && !slices.Contains(r.On, change.Modified) {
		form.Fail(v.Get("on"), "the changeset is always modified, so the rule would never run; remove `on`")
	}
	c.checkHandler(form, v, r)
	for _, example := range form.List(v, "examples") {
		r.Examples = append(r.Examples, c.readExample(form, example, r))
	}
	if r.Handler == Deterministic {
		c.loadScript(r)
	}
	return r
}

// loadScript prefers the project's own script to the pack's.
func (c *Catalog) loadScript(r *Rule) {
	if source, found := c.folder.Files[ScriptPath(r.ID)]; found {
		r.Script = strings.ReplaceAll(string(text.Decode(source)), "\r\n", "\n")
		return
	}
	r.Script = r.packScript
	if r.packScript != "" {
		packProse := packEntry(r.Use).Get("implementation").Text()
		r.Reworded = hashProse(r.Implementation) != hashProse(packProse)
	}
}

// checkHandler refuses the keys that the rule's handler cannot use.
func (c *Catalog) checkHandler(form *config.Form, v asset.Value, r *Rule) {
	switch r.Handler {
	case Deterministic:
		if r.Trigger != "" {
			form.Fail(v.Get("trigger"), "a deterministic rule has implementation in place of trigger")
		}
		if r.Code {
			form.Fail(v.Get("code"), "code is for an ai rule; a script reads change.source without it")
		}
	case AI:
		if r.Implementation != "" {
			form.Fail(v.Get("implementation"), "an ai rule has trigger in place of implementation")
		} else {
			form.Require(v, "the ai rule "+r.ID, "trigger")
		}
		if len(r.Watch) > 0 {
			form.Fail(v.Get("watch"),
				"only a deterministic rule can watch: an ai rule's finding on an unchanged asset never gates")
		}
		for _, name := range r.Reference {
			if list, _ := c.Config.List(name); list.Private {
				form.Fail(v.Get("reference"),
					"the list %s is private, and is never sent to a model; make the rule deterministic", name)
			}
		}
	}
}
