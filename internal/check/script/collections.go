package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// assetsValue is what ctx.assets returns. It reads as a dict sorted by name,
// but converts only the definitions that are asked for.
type assetsValue struct {
	readOnly
	changes []*changeValue
	// byName has the first of the changes with each name.
	byName map[string]*changeValue
	// The rest is built on first use.
	sorted     []string
	postings   map[string]*postings
	lookalikes *names.Lookalikes
	// knownLookalikes holds the answers for the assets' own names, which several rules ask for.
	knownLookalikes map[string][]names.Lookalike
	nearest         *names.Index
}

func newAssetsValue(changes []*changeValue) *assetsValue {
	a := &assetsValue{
		changes:         changes,
		byName:          make(map[string]*changeValue, len(changes)),
		postings:        map[string]*postings{},
		knownLookalikes: map[string][]names.Lookalike{},
	}
	for _, change := range slices.Backward(changes) {
		a.byName[change.Name] = change
	}
	return a
}

func (a *assetsValue) Type() string         { return "assets" }
func (a *assetsValue) String() string       { return fmt.Sprintf("<%d assets>", a.Len()) }
func (a *assetsValue) Truth() starlark.Bool { return a.Len() > 0 }
func (a *assetsValue) Len() int             { return len(a.byName) }
func (a *assetsValue) AttrNames() []string  { return []string{"get", "items", "keys", "values"} }

func (a *assetsValue) names() []string {
	if a.sorted == nil {
		// Files are often nearly in order, which sorts far sooner than a map's order does.
		a.sorted = make([]string, len(a.changes))
		for i, change := range a.changes {
			a.sorted[i] = change.Name
		}
		slices.Sort(a.sorted)
		a.sorted = slices.Compact(a.sorted)
	}
	return a.sorted
}

func (a *assetsValue) index() *names.Index {
	if a.nearest == nil {
		a.nearest = names.NewIndex(a.names())
	}
	return a.nearest
}

func (a *assetsValue) lookalikesOf(name string) []names.Lookalike {
	if found, known := a.knownLookalikes[name]; known {
		return found
	}
	if a.lookalikes == nil {
		a.lookalikes = names.NewLookalikes(a.names())
	}
	found := a.lookalikes.Of(name)
	const maxKept = 8
	if a.byName[name] != nil && len(found) <= maxKept {
		a.knownLookalikes[name] = found
	}
	return found
}

func (a *assetsValue) Has(key starlark.Value) (bool, error) {
	return a.byName[scalarText(key)] != nil, nil
}

func (a *assetsValue) Get(key starlark.Value) (starlark.Value, bool, error) {
	if change := a.byName[scalarText(key)]; change != nil {
		return change.definition(), true, nil
	}
	return nil, false, nil
}

func (a *assetsValue) Iterate() starlark.Iterator {
	return &nameIterator{a.names()}
}

func (a *assetsValue) Items() []starlark.Tuple {
	items := make([]starlark.Tuple, a.Len())
	for i, name := range a.names() {
		items[i] = starlark.Tuple{starlark.String(name), a.byName[name].definition()}
	}
	return items
}

func (a *assetsValue) Attr(name string) (starlark.Value, error) {
	switch name {
	case "get":
		return builtin(name, a.getMethod), nil
	case "items":
		return builtin(name, a.itemsMethod), nil
	case "keys":
		return builtin(name, a.keysMethod), nil
	case "values":
		return builtin(name, a.valuesMethod), nil
	}
	return nil, nil
}

func (a *assetsValue) getMethod(call arguments) (starlark.Value, error) {
	var key starlark.Value
	var fallback starlark.Value = starlark.None
	if err := call.unpack("name", &key, "default?", &fallback); err != nil {
		return nil, err
	}
	if definition, found, _ := a.Get(key); found {
		return definition, nil
	}
	return fallback, nil
}

func (a *assetsValue) itemsMethod(call arguments) (starlark.Value, error) {
	items := make([]starlark.Value, a.Len())
	for i, item := range a.Items() {
		items[i] = item
	}
	return starlark.NewList(items), call.unpack()
}

func (a *assetsValue) keysMethod(call arguments) (starlark.Value, error) {
	return stringList(a.names()), call.unpack()
}

func (a *assetsValue) valuesMethod(call arguments) (starlark.Value, error) {
	values := make([]starlark.Value, a.Len())
	for i, name := range a.names() {
		values[i] = a.byName[name].definition()
	}
	return starlark.NewList(values), call.unpack()
}

type nameIterator struct{ rest []string }

func (it *nameIterator) Done() {}

func (it *nameIterator) Next(next *starlark.Value) bool {
	if len(it.rest) == 0 {
		return false
	}
	*next = starlark.String(it.rest[0])
	it.rest = it.rest[1:]
	return true
}

// listValue is a reference list. It reads as a list, but `in` takes constant time.
type listValue struct {
	readOnly
	entries asset.Value
	// The rest is built on first use.
	items         *starlark.List
	exact, folded map[string]bool
	nearest       *names.Index
	has           *starlark.Builtin
}

func (l *listValue) Type() string                     { return "reference_list" }
func (l *listValue) String() string                   { return l.list().String() }
func (l *listValue) Truth() starlark.Bool             { return l.Len() > 0 }
func (l *listValue) Len() int                         { return l.entries.Len() }
func (l *listValue) Index(i int) starlark.Value       { return l.list().Index(i) }
func (l *listValue) Iterate() starlark.Iterator       { return l.list().Iterate() }
func (l *listValue) AttrNames() []string              { return []string{"has"} }
func (l *listValue) Slice(a, b, n int) starlark.Value { return l.list().Slice(a, b, n) }

func (l *listValue) list() *starlark.List {
	if l.items == nil {
		l.items = frozen(l.entries).(*starlark.List)
	}
	return l.items
}

func (l *listValue) names() []string {
	all := make([]string, l.Len())
	for i, entry := range l.entries.Items() {
		all[i] = entry.EntryName()
	}
	return all
}

func (l *listValue) index() *names.Index {
	if l.nearest == nil {
		l.nearest = names.NewIndex(l.names())
	}
	return l.nearest
}

func (l *listValue) set(key func(string) string) map[string]bool {
	set := make(map[string]bool, l.Len())
	for _, name := range l.names() {
		set[key(name)] = true
	}
	return set
}

func (l *listValue) Has(value starlark.Value) (bool, error) {
	if _, isDict := value.(*starlark.Dict); isDict {
		return l.list().Has(value)
	}
	if l.exact == nil {
		l.exact = l.set(func(name string) string { return name })
	}
	return l.exact[scalarText(value)], nil
}

func (l *listValue) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if op != syntax.PLUS {
		return nil, nil
	}
	if side == starlark.Left {
		return starlark.Binary(op, l.list(), other)
	}
	return starlark.Binary(op, other, l.list())
}

func (l *listValue) Attr(name string) (starlark.Value, error) {
	if name != "has" {
		return nil, nil
	}
	if l.has == nil {
		l.has = builtin(name, l.hasMethod)
	}
	return l.has, nil
}

func (l *listValue) hasMethod(call arguments) (starlark.Value, error) {
	fold := func(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
	value, err := call.value("value")
	if err != nil {
		return nil, err
	}
	if l.folded == nil {
		l.folded = l.set(fold)
	}
	return starlark.Bool(l.folded[fold(scalarText(value))]), nil
}
