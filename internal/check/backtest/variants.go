package backtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// maxVariants bounds the combinations of params, each of which is a replay.
const maxVariants = 16

// variantsOf returns the rules under each combination of the params' values.
// Unless rules are named, those that have none of the params are left out.
func variantsOf(catalog *rule.Catalog, options Options) ([]*variant, error) {
	combinations := []asset.Value{asset.NewMap()}
	for _, flag := range options.Params {
		name, values, err := readParam(catalog, flag)
		if err != nil {
			return nil, fmt.Errorf("--param %s: %w", flag, err)
		}
		if combinations[0].Get(name).Exists() {
			return nil, fmt.Errorf("--param %s is given twice; list its values once, with commas", name)
		}
		var wider []asset.Value
		for _, combination := range combinations {
			for _, value := range values {
				wider = append(wider, combination.With(name, value))
			}
		}
		combinations = wider
		if len(combinations) > maxVariants {
			return nil, fmt.Errorf("--param gives more than %d combinations; compare fewer at a time", maxVariants)
		}
	}
	var variants []*variant
	for _, params := range combinations {
		var rules []*rule.Rule
		for _, r := range catalog.Rules {
			isUnused := func(param asset.Field) bool { return !r.Params.Get(param.Key).Exists() }
			own := asset.NewMap(slices.DeleteFunc(params.SortedFields(), isUnused)...)
			if own.Len() > 0 || params.Len() == 0 || len(options.IDs) > 0 {
				rules = append(rules, r.WithParams(own))
			}
		}
		variants = append(variants, &variant{params: params, catalog: catalog.WithRules(rules...)})
	}
	return variants, nil
}

// readParam parses one --param flag, and checks it against the rules' params.
func readParam(catalog *rule.Catalog, flag string) (name string, values []asset.Value, err error) {
	name, written, _ := strings.Cut(flag, "=")
	document, err := asset.Parse([]byte("["+written+"]"), asset.YAML)
	if err != nil || document.Root().Len() == 0 {
		return "", nil, errors.New("write it as NAME=VALUE,VALUE, such as threshold=0.5,0.8")
	}
	var known []string
	var current asset.Value
	for _, r := range catalog.Rules {
		for key, value := range r.Params.Fields() {
			known = append(known, key)
			if key == name {
				current = value
			}
		}
	}
	if !current.Exists() {
		slices.Sort(known)
		return "", nil, errors.New(config.Unknown("param", name, slices.Compact(known)))
	}
	for _, value := range document.Root().Items() {
		if current.Kind() == asset.String && value.IsScalar() {
			value = asset.NewString(value.Text())
		}
		if config.IsSet(current) && value.Kind() != current.Kind() {
			return "", nil, fmt.Errorf("%s is not the same kind of value as the rule's own, %s",
				value.Text(), current.Text())
		}
		values = append(values, value)
	}
	return name, values, nil
}
