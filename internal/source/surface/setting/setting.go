// Package setting reads what can be configured: environment variables, Terraform's
// variables, defaults in code, and the keys of config files.
package setting

import "example.com/recount/internal/source/surface"

// Kind is the sort of a setting. The values appear in reports.
type Kind string

// The kinds of setting.
const (
	// Environment is a variable that code reads or an example file lists.
	Environment Kind = "environment"
	// Config is a key of a config file.
	Config Kind = "config"
	// Constant is a constant or the default of a field. It counts only when its value changes.
	Constant Kind = "constant"

	TerraformVariable Kind = "terraform_variable"
	TerraformOutput   Kind = "terraform_output"
	// TerraformModule is a folder of .tf files.
	TerraformModule Kind = "terraform_module"
	// TerraformVersion is the version required of Terraform, a provider or a called module.
	TerraformVersion Kind = "terraform_version"
)

// Setting is one thing that can be configured.
type Setting struct {
	surface.Place
	// Scope is the file or folder within which Label is unique. An environment variable and
	// a Terraform module have none.
	Scope string `json:"-"`
	// Label is what people call it: DATABASE_URL, Service/web.spec.type, Buyer.free_texts.
	Label string `json:"-"`
	Kind  Kind   `json:"kind"`
	// Default is the value, without quotes. It is `""` for the empty string, and empty if
	// there is no value.
	Default string `json:"default"`
	// Required is true if the program cannot run unless it is given a value.
	Required bool `json:"required"`
	// Items are the entries of a Default that is a list.
	Items []string `json:"-"`
	// Secret is true if Default has been masked.
	Secret bool `json:"-"`
	// ByLocalHelper marks a variable read through a function that is recognised only in its own file.
	ByLocalHelper bool `json:"-"`
	// Description is a Terraform variable's or output's, by which a rename is recognised.
	Description string `json:"-"`
}

// Name is SCOPE::label, or the label alone.
func (s Setting) Name() string {
	if s.Scope == "" {
		return s.Label
	}
	return s.Scope + "::" + s.Label
}

// Wording is a change to a file of translations.
type Wording struct {
	File string
	// Language is a code such as "de" or "pt-BR", or "" if the path does not tell.
	Language string
	// Added, Changed and Removed count strings.
	Added, Changed, Removed int
	// CountsLines is true if they count lines instead.
	CountsLines bool
}

// ItemChanges returns the entries that a list gained and lost. Both are empty unless both
// sides are lists.
func ItemChanges(before, after Setting) (gained, lost []string) {
	if before.Items == nil || after.Items == nil {
		return nil, nil
	}
	return missingFrom(before.Items, after.Items), missingFrom(after.Items, before.Items)
}

func missingFrom(list, items []string) []string {
	present := map[string]bool{}
	for _, item := range list {
		present[item] = true
	}
	var missing []string
	for _, item := range items {
		if !present[item] {
			missing = append(missing, item)
		}
	}
	return missing
}
