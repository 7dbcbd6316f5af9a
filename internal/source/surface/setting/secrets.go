package setting

import (
	"slices"
	"strings"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/surface"
)

// MarkSecrets sets Secret on those of a file's settings whose values must not be shown. The
// whole file is searched, since what stands around a value can be what makes it a secret.
func MarkSecrets(file *surface.File, settings []Setting) {
	if file == nil || len(settings) == 0 {
		return
	}
	isSecretFile := secret.IsFile(file.Path)
	masked := map[string]bool{}
	if !isSecretFile {
		for _, value := range secret.InFile(file.Path, string(file.Content)) {
			masked[strings.Trim(value, "\"'` ")] = true
		}
	}
	for i := range settings {
		s := &settings[i]
		isSecret := func(value string) bool {
			return masked[value] || secret.MaskValue(s.Label, value) != value || secret.Mask(value) != value
		}
		hasValue := s.Default != "" && s.Default != `""`
		isInSecretObject := strings.HasPrefix(s.Label, "Secret/") && strings.Contains(strings.ToLower(s.Label), "data.")
		s.Secret = hasValue && (s.Secret || isSecretFile || isInSecretObject ||
			isSecret(s.Default) || slices.ContainsFunc(s.Items, isSecret))
		s.Label = secret.Mask(s.Label)
	}
}

// Mask hides both values of a change if either is a secret. Either side may be nil.
func Mask(before, after *Setting) {
	if (before == nil || !before.Secret) && (after == nil || !after.Secret) {
		return
	}
	newValue := secret.NewPlaceholder
	if before != nil && after != nil && before.Default == after.Default {
		newValue = secret.Placeholder
	}
	before.hide(secret.Placeholder)
	after.hide(newValue)
}

func (s *Setting) hide(placeholder string) {
	if s == nil {
		return
	}
	s.Secret, s.Items = true, nil
	if s.Default != "" {
		s.Default = placeholder
	}
}
