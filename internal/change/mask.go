package change

import (
	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
)

// Masked returns the change for showing, with its secrets masked. Fields still
// names those that differ. Rules are given the change itself.
func (c Change) Masked() Change {
	if c.Type == config.FileType {
		return c
	}
	file := c.Path
	name := c.Name
	if secret.IsFile(c.OldPath) {
		file = c.OldPath
	}
	if config.IsBuiltIn(c.Type) {
		name = ""
	}
	c.Before, c.After = secret.MaskAssetChange(file, name, c.Before, c.After)
	return c
}
