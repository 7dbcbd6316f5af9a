package code

import (
	"reflect"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/source/surface/permission"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/source/syntax"
)

// Fields lists the fields that the assets of a built-in type can have.
func Fields(assetType string) []string {
	switch assetType {
	case config.FileType:
		return keysOf(fileChange(&File{File: &diff.File{}}).After)
	case config.SymbolType:
		always := keysOf(symbolAsset("", &syntax.Symbol{}, false).Definition)
		return append(always, "aliased", "breaks", "lost_import", "lost_with")
	case config.DependencyType:
		return keysOf(dependencyAsset("", &manifest.Dependency{}).Definition)
	case config.ImportType:
		return keysOf(importAsset("", "", 0, false).Definition)
	case config.ChangesetType:
		return keysOf(change.NewChangeset(nil, nil).After)
	case config.RouteType:
		return jsonNames[route.Route]()
	case config.MigrationType:
		return jsonNames[migration.Migration]()
	case config.SettingType:
		return jsonNames[setting.Setting]()
	case config.PermissionType:
		return jsonNames[permission.Permission]()
	}
	return nil
}

func keysOf(definition asset.Value) []string {
	var keys []string
	for key := range definition.Fields() {
		keys = append(keys, key)
	}
	return keys
}

func jsonNames[T any]() []string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "-" })
}
