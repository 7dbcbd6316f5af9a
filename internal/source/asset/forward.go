package asset

// Strays is HiddenAssets.
//
//go:fix inline
func (s *Source) Strays(path string, before, after *Document, lost map[string]bool, others []*Source) []HiddenAsset {
	return s.HiddenAssets(path, before, after, lost, others)
}
