package secret

import "example.com/recount/internal/asset"

// MaskAsset masks the secrets in a value read from the file at this path.
func MaskAsset(file, name string, v asset.Value) asset.Value {
	switch v.Kind() {
	case asset.Map:
		var fields []asset.Field
		for key, field := range v.Fields() {
			fields = append(fields, asset.Field{Key: key, Value: MaskAsset(file, key, field)})
		}
		return asset.NewMap(fields...)
	case asset.List:
		var items []asset.Value
		for _, item := range v.Items() {
			items = append(items, MaskAsset(file, name, item))
		}
		return asset.NewList(items...)
	}
	if v.IsScalar() && (IsFile(file) || MaskValue(name, v.Text()) != v.Text()) {
		return asset.NewString(Placeholder)
	}
	return v
}
