package secret

import (
	"strings"

	"example.com/recount/internal/source/asset"
)

// NewPlaceholder stands in for a secret that a change brings, so that the two
// sides still differ.
const NewPlaceholder = "[new secret]"

// MaskAsset masks the secrets in a value read from the file at this path. name
// is the asset's, or "". The result is for showing: it may have lost its lines.
func MaskAsset(file, name string, v asset.Value) asset.Value {
	masked, _ := MaskAssetChange(file, name, v, asset.Value{})
	return masked
}

// MaskAssetChange is MaskAsset for the two sides of a change, either of which may be absent.
func MaskAssetChange(file, name string, before, after asset.Value) (maskedBefore, maskedAfter asset.Value) {
	m := assetMasker{file: file, seen: map[[2]string]bool{}}
	inSecretFile := IsFile(file)
	maskedBefore, _ = m.mask(name, before, inSecretFile)
	m.isAfterChange = before.Exists()
	maskedAfter, _ = m.mask(name, after, inSecretFile)
	return maskedBefore, maskedAfter
}

type assetMasker struct {
	file string
	// seen holds the name and value of each secret before the change.
	seen          map[[2]string]bool
	isAfterChange bool
}

// mask returns v itself if it holds no secret. With all, every value is one.
func (m *assetMasker) mask(name string, v asset.Value, all bool) (masked asset.Value, changed bool) {
	switch v.Kind() {
	case asset.Map:
		return m.maskMap(name, v, all)
	case asset.List:
		return m.maskList(name, v, all)
	case asset.String, asset.Number:
		return m.maskScalar(name, v, all)
	default:
		return v, false
	}
}

func (m *assetMasker) maskMap(name string, v asset.Value, all bool) (masked asset.Value, changed bool) {
	label := name
	for key, field := range v.Fields() {
		if field.Kind() == asset.String && isLabelName(key) && rateName(field.Text()) > rateName(label) {
			label = field.Text()
		}
	}
	isKubernetesSecret := v.Get("kind").Text() == "Secret"
	var fields []asset.Field
	for key, field := range v.Fields() {
		fieldName := key
		// A member of an enum often repeats its name as its value.
		if isValueName(key) && rateName(label) != ordinary && field.Text() != label {
			fieldName = label
		}
		if strings.EqualFold(key, "key") && rateName(name) == strong {
			fieldName = name
		}
		isSecret := all || isKubernetesSecret && oneOf(key, "data stringData") ||
			isCollectionName(name) && field.Kind() == asset.String && !isMetadataKey(key)
		value, fieldChanged := m.mask(fieldName, field, isSecret)
		fields = append(fields, asset.Field{Key: key, Value: value})
		changed = changed || fieldChanged
	}
	if !changed {
		return v, false
	}
	return asset.NewMap(fields...), true
}

func (m *assetMasker) maskList(name string, v asset.Value, all bool) (masked asset.Value, changed bool) {
	var items []asset.Value
	itemName := name
	for _, item := range v.Items() {
		value, itemChanged := m.mask(itemName, item, all)
		items = append(items, value)
		changed = changed || itemChanged
		itemName = name
		if item.Kind() == asset.String && strings.HasPrefix(item.Text(), "--") && !strings.Contains(item.Text(), "=") {
			itemName = item.Text()
		}
	}
	if !changed {
		return v, false
	}
	return asset.NewList(items...), true
}

func (m *assetMasker) maskScalar(name string, v asset.Value, all bool) (masked asset.Value, changed bool) {
	written := v.Text()
	var shown string
	switch {
	case all && written != "":
		shown = Placeholder
	case name == "signature" && kindOf(m.file) == code:
		shown = MaskFile(m.file, written)
	default:
		shown = MaskValue(name, written)
	}
	if shown == written {
		return v, false
	}
	key := [2]string{name, written}
	if !m.isAfterChange {
		m.seen[key] = true
	} else if !m.seen[key] {
		shown = strings.NewReplacer(Placeholder, NewPlaceholder, "***", NewPlaceholder).Replace(shown)
	}
	return asset.NewString(shown), true
}
