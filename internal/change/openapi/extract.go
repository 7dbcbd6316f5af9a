// Package openapi reads OpenAPI and Swagger descriptions, and finds what a change to one breaks.
//
// A description is first joined from the files of its revision (join*.go). The operations of two
// revisions are then paired (pair.go), and those that differ are written out as one small document
// for each side (document.go), which oasdiff judges (oasdiff.go). It sees no other file and no URL.
package openapi

import (
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// Comparison is what a source with `compare: openapi` uses.
var Comparison = change.Comparison{Extract: extract, Compare: compare}

// extract finds a description's operations, paths or schemas, in whichever file they are.
func extract(tree change.Tree, assetType string, source *asset.Source, file string) ([]asset.Asset, error) {
	d, err := describe(tree, file)
	if err != nil {
		return nil, err
	}
	return d.Assets(assetType, source), nil
}

// Assets returns what a source of an asset type selects.
func (d *Description) Assets(assetType string, source *asset.Source) []asset.Asset {
	e := extractor{description: d, assetType: assetType, source: source}
	e.header = nest(d.root.Get("info").Without("description"), "info")
	switch query := source.Select.String(); {
	case strings.HasPrefix(query, "$.paths.*['get'"):
		for _, o := range d.operations {
			route := o.route
			if o.isWebhook {
				route = "webhook " + route
			}
			e.add(&o.part, "paths", route, o.method)
		}
	case query == "$.paths.*":
		for _, item := range d.paths {
			e.add(&part{written: item.written}, "paths", item.route)
		}
	case query == "$.components.schemas.*", query == "$.definitions.*":
		keys := []string{"components", "schemas"}
		if isSwagger(d.root) {
			keys = []string{"definitions"}
		}
		for _, s := range d.schemaOrder {
			if s.isAsset {
				e.add(&s.part, append(keys, s.name)...)
			}
		}
	default:
		e.assets, _ = source.Extract(d.file, &asset.Document{Roots: []asset.Value{d.root}})
	}
	return e.assets
}

func isSwagger(root asset.Value) bool {
	return root.Get("swagger").Exists() || root.Get("definitions").Exists() && !root.Get("openapi").Exists()
}

type extractor struct {
	description *Description
	assetType   string
	source      *asset.Source
	// header is what a name or scope may take from the top of the description.
	header asset.Value
	assets []asset.Asset
}

// add lets the source select and name a part, as if it were written in the main file under the keys.
func (e *extractor) add(p *part, keys ...string) {
	root := e.header.With(keys[0], nest(p.written.Value, keys[1:]...))
	found, _ := e.source.Extract(e.description.file, &asset.Document{Roots: []asset.Value{root}})
	if len(found) == 0 {
		return
	}
	found[0].Path = p.written.file
	e.assets = append(e.assets, found[0])

	e.description.lock.Lock()
	defer e.description.lock.Unlock()
	if p.assets == nil {
		p.assets = map[string]*asset.Asset{}
	}
	p.assets[e.assetType] = &found[0]
}

// nest puts a value under keys, the outermost first.
func nest(value asset.Value, keys ...string) asset.Value {
	for i := len(keys) - 1; i >= 0; i-- {
		value = asset.NewMap(asset.Field{Key: keys[i], Value: value})
	}
	return value
}
