package change

import (
	"cmp"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
)

// IsBuiltIn reports whether the asset is of a built-in type, and not of one that a
// config declares under the same name.
func (c *Change) IsBuiltIn() bool {
	latest := cmp.Or(c.New, c.Old)
	return slices.Contains(config.BuiltInTypes(), c.Type) && (latest == nil || latest.Source == nil)
}

// Masked returns the change for showing, with its secrets masked. Fields still
// names those that differ. Rules are given the change itself.
func (c Change) Masked() Change {
	c.Before, c.After = c.MaskDefinitions(c.Before, c.After)
	if c.IsBuiltIn() {
		c.Name = MaskName(c.Type, c.Name)
		c.OldName = MaskName(c.Type, c.OldName)
	}
	return c
}

// MaskName masks the name of an asset, which may itself be a key or hold an address.
func MaskName(assetType, name string) string {
	if config.IsReserved(assetType) {
		return name
	}
	return secret.Mask(name)
}

// MaskDefinitions masks the secrets in two versions of the asset. Either may be absent.
func (c *Change) MaskDefinitions(before, after asset.Value) (maskedBefore, maskedAfter asset.Value) {
	file := c.Path
	if secret.IsFile(c.OldPath) {
		file = c.OldPath
	}
	switch {
	case !c.IsBuiltIn():
		return secret.MaskAssetChange(file, c.Name, before, after)
	case c.Type == config.FileType:
		return before, after
	case c.Type == config.SettingType:
		// A setting's name tells whether its default is a secret. Its kind never is one.
		maskedBefore, maskedAfter = secret.MaskAssetChange(file, c.Name, before, after)
		return withKindOf(before, maskedBefore), withKindOf(after, maskedAfter)
	}
	return secret.MaskAssetChange(file, "", before, after)
}

func withKindOf(original, masked asset.Value) asset.Value {
	if kind := original.Get("kind"); kind.Exists() {
		return masked.With("kind", kind)
	}
	return masked
}
