package config

import "slices"

// The asset types that need no config.
const (
	FileType       = "file"
	SymbolType     = "symbol"
	DependencyType = "dependency"
	RouteType      = "route"
	MigrationType  = "migration"
	SettingType    = "setting"
	PermissionType = "permission"
	ImportType     = "import"
	ChangesetType  = "changeset"
)

// BuiltInTypes lists the asset types that need no config. A config may take some of
// their names for types of its own: see Config.IsBuiltIn.
func BuiltInTypes() []string {
	return []string{
		ChangesetType, DependencyType, FileType, ImportType, MigrationType,
		PermissionType, RouteType, SettingType, SymbolType,
	}
}

// IsReserved reports whether no config may declare a type of this name.
func IsReserved(assetType string) bool {
	return assetType == FileType || assetType == SymbolType || assetType == DependencyType
}

// IsBuiltIn reports whether the name means a built-in type. A type that the config
// declares wins over a built-in one.
func (c *Config) IsBuiltIn(assetType string) bool {
	return slices.Contains(BuiltInTypes(), assetType) && c.Sources(assetType) == nil
}

// TypeNames lists every asset type, the built-in ones last.
func (c *Config) TypeNames() []string {
	return append(c.ConfiguredTypes(), c.OnlyBuiltIn(BuiltInTypes())...)
}

// OnlyBuiltIn returns those of the types that are built in.
func (c *Config) OnlyBuiltIn(types []string) []string {
	return slices.DeleteFunc(slices.Clone(types), func(name string) bool { return !c.IsBuiltIn(name) })
}

// Describes reports whether a file holds the config's own assets or one of its lists.
func (c *Config) Describes(file string) bool {
	for _, assetType := range c.Types {
		for _, source := range assetType.Sources {
			if source.Covers(file) {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.Lists, func(list List) bool { return list.File != "" && list.File == file })
}
