package llm

import "example.com/recount/internal/secret"

// Redact is secret.Mask.
func Redact(s string) string { return secret.Mask(s) }

// SecretFile is secret.IsFile.
func SecretFile(file string) bool { return secret.IsFile(file) }
