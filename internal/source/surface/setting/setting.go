// Package setting reads what can be configured: environment variables, Terraform's
// variables, and the keys of config files.
package setting

import "example.com/recount/internal/source/surface"

// Setting is one thing that can be configured.
type Setting struct {
	surface.Place
	// Key is an environment variable, folder::name or FILE::key.path.
	Key      string `json:"-"`
	Kind     string `json:"kind"`
	Default  string `json:"default"`
	Required bool   `json:"required"`
}

// Name is the key.
func (s Setting) Name() string { return s.Key }
