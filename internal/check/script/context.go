package script

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// readOnly has the methods that are the same for every read-only Starlark value.
type readOnly struct{}

func (readOnly) Freeze()               {}
func (readOnly) Truth() starlark.Bool  { return true }
func (readOnly) Hash() (uint32, error) { return 0, errors.New("unhashable type") }

// changeValue is check's first argument. Its definitions are converted when
// first read, and shared by every rule.
type changeValue struct {
	readOnly
	record
	*comparison
	before, after starlark.Value
	differences   starlark.Value
	// name and assetType are kept as values, since making one allocates.
	name, assetType starlark.Value
	worker          *worker
	// index is the change's place in its batch.
	index int
}

func (c *changeValue) Type() string   { return "change" }
func (c *changeValue) String() string { return "<change of " + c.Name + ">" }

func (c *changeValue) AttrNames() []string {
	return append([]string{
		"after", "before", "change", "differences", "fields", "line", "name", "old_name", "old_path", "path",
		"scope", "type",
	}, sourceAttributes...)
}

func (c *changeValue) Attr(name string) (starlark.Value, error) {
	switch name {
	case "after":
		return c.definition(), nil
	case "before":
		if c.before == nil {
			c.before = frozen(asset.Decode(c.Before))
		}
		return c.before, nil
	case "change":
		return starlark.String(c.Kind), nil
	case "differences":
		return c.differenceList()
	case "fields":
		return c.fieldList(), nil
	case "line":
		return starlark.MakeInt(c.Line), nil
	case "name":
		return keptString(&c.name, c.Name), nil
	case "old_name":
		return starlark.String(c.OldName), nil
	case "old_path":
		return starlark.String(c.OldPath), nil
	case "path":
		return starlark.String(c.Path), nil
	case "scope":
		return starlark.String(c.Scope), nil
	case "type":
		return keptString(&c.assetType, c.record.Type), nil
	}
	if slices.Contains(sourceAttributes, name) {
		return c.worker.sourceAttribute(c, name)
	}
	return nil, nil
}

func keptString(kept *starlark.Value, text string) starlark.Value {
	if *kept == nil {
		*kept = starlark.String(text)
	}
	return *kept
}

func (c *changeValue) definition() starlark.Value {
	if c.after == nil {
		c.after = frozen(asset.Decode(c.After))
	}
	return c.after
}

// scriptContext is check's second argument.
type scriptContext struct {
	readOnly
	worker    *worker
	scope     string
	params    starlark.Value
	reference *referenceValue
	types     starlark.Tuple
	// The methods are bound once, and not on each use.
	assetsMethod, lookalikesMethod, overlappingMethod, usingMethod *starlark.Builtin
	// These are by type. indexed has the views that answer every query by value.
	views, baseViews, indexed map[string]*assetsValue
}

func newScriptContext(w *worker, scope string, params starlark.Value) *scriptContext {
	c := &scriptContext{worker: w, scope: scope, params: params, types: stringTuple(w.job.Types)}
	c.reference = &referenceValue{worker: w, lists: map[string]*listValue{}}
	c.views, c.baseViews, c.indexed = map[string]*assetsValue{}, map[string]*assetsValue{}, map[string]*assetsValue{}
	c.assetsMethod = builtin("assets", c.assets)
	c.lookalikesMethod = builtin("lookalikes", c.lookalikes)
	c.overlappingMethod = builtin("overlapping", c.overlapping)
	c.usingMethod = builtin("using", c.using)
	return c
}

func (c *scriptContext) Type() string   { return "ctx" }
func (c *scriptContext) String() string { return "<ctx>" }

func (c *scriptContext) AttrNames() []string {
	return []string{"assets", "changes", "lookalikes", "overlapping", "params", "reference", "today", "types", "using"}
}

func (c *scriptContext) Attr(name string) (starlark.Value, error) {
	switch name {
	case "assets":
		return c.assetsMethod, nil
	case "changes":
		return c.changes()
	case "lookalikes":
		return c.lookalikesMethod, nil
	case "overlapping":
		return c.overlappingMethod, nil
	case "using":
		return c.usingMethod, nil
	case "params":
		return c.params, nil
	case "reference":
		return c.reference, nil
	case "today":
		return starlark.String(c.worker.job.Today), nil
	case "types":
		// Each is a new list, which a script may change.
		return starlark.NewList(slices.Clone(c.types)), nil
	}
	return nil, nil
}

// changes returns the run's changes to assets of the type that is being checked.
func (c *scriptContext) changes() (starlark.Value, error) {
	batch, err := c.worker.get(request{Kind: batchInput})
	if err != nil {
		return nil, err
	}
	if batch.byType == nil {
		batch.byType = map[string]starlark.Tuple{}
		for _, change := range batch.changes {
			batch.byType[change.record.Type] = append(batch.byType[change.record.Type], change)
		}
	}
	return batch.byType[c.worker.checked.record.Type], nil
}

func (c *scriptContext) assets(call arguments) (starlark.Value, error) {
	if assetType, ok := call.plainText(1); ok {
		return c.view(assetsInput, assetType)
	}
	var assetType string
	var before bool
	if err := call.unpack("type", &assetType, "before?", &before); err != nil {
		return nil, err
	}
	if before {
		return c.view(baseAssetsInput, assetType)
	}
	return c.view(assetsInput, assetType)
}

// view returns a type's assets as the change's scope sees them.
func (c *scriptContext) view(side inputKind, assetType string) (*assetsValue, error) {
	views := c.views
	if side == baseAssetsInput {
		views = c.baseViews
	}
	if view := views[assetType]; view != nil {
		return view, nil
	}
	received, err := c.receive(request{Kind: side, Name: assetType})
	if err != nil {
		return nil, err
	}
	views[assetType] = received.view(c.scope)
	return views[assetType], nil
}

// receive returns the assets that a request asks for.
func (c *scriptContext) receive(wanted request) (*input, error) {
	if !slices.Contains(c.worker.job.Types, wanted.Name) {
		return nil, errors.New(config.Unknown("asset type", wanted.Name, c.worker.job.Types))
	}
	return c.worker.get(wanted)
}

// referenceValue is ctx.reference.
type referenceValue struct {
	readOnly
	worker *worker
	lists  map[string]*listValue
}

func (r *referenceValue) Type() string        { return "reference" }
func (r *referenceValue) String() string      { return "<reference>" }
func (r *referenceValue) AttrNames() []string { return []string{"get"} }

func (r *referenceValue) Has(name starlark.Value) (bool, error) {
	return slices.Contains(r.worker.job.Lists, scalarText(name)), nil
}

func (r *referenceValue) Get(name starlark.Value) (starlark.Value, bool, error) {
	if list := r.lists[scalarText(name)]; list != nil {
		return list, true, nil
	}
	if known, _ := r.Has(name); !known {
		return nil, false, errors.New(config.Unknown("reference list", scalarText(name), r.worker.job.Lists))
	}
	found, err := r.worker.get(request{Kind: listInput, Name: scalarText(name)})
	if err != nil {
		return nil, false, err
	}
	r.lists[scalarText(name)] = found.list
	return found.list, true, nil
}

func (r *referenceValue) Attr(name string) (starlark.Value, error) {
	if name != "get" {
		return nil, nil
	}
	return builtin(name, func(call arguments) (starlark.Value, error) {
		var key starlark.Value
		var fallback starlark.Value = starlark.None
		if err := call.unpack("name", &key, "default?", &fallback); err != nil {
			return nil, err
		}
		if known, _ := r.Has(key); !known {
			return fallback, nil
		}
		list, _, err := r.Get(key)
		return list, err
	}), nil
}
