//go:build linux

package main

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

func init() {
	measures["names"] = accuracyMeasure{
		assetType: "symbol",
		answers:   breaksIn,
		// griffe writes *args and **kwargs without their stars.
		normalise: strings.NewReplacer("*", "").Replace,
	}
}

// symbolDefinition is what a rule's script needs in order to see a break.
type symbolDefinition struct {
	Published  bool   `json:"published"`
	Aliased    bool   `json:"aliased"`
	LostWith   string `json:"lost_with"`
	LostImport string `json:"lost_import"`
	Breaks     []struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	} `json:"breaks"`
}

func definitionOf(value asset.Value) symbolDefinition {
	var definition symbolDefinition
	if data, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(data, &definition) // an absent side has no fields
	}
	return definition
}

// breaksIn words a symbol's breaks as "removed Class.method" or "parameter_removed function name".
// Modules are left out, since one break shows under every path that leads to it.
func breaksIn(c change.Change) []string {
	before, after := definitionOf(c.Before), definitionOf(c.After)
	_, oldName, _ := strings.Cut(cmp.Or(c.OldName, c.Name), "::")
	_, name, _ := strings.Cut(c.Name, "::")
	var answers []string
	isLost := c.Kind == change.Renamed || !after.Published || after.LostImport != ""
	if before.Published && !before.Aliased && before.LostWith == "" && isLost {
		answers = append(answers, "removed "+oldName)
	}
	for _, found := range after.Breaks {
		switch {
		case !after.Published:
		case found.Kind == "base_removed":
			answers = append(answers, found.Kind+" "+name)
		default:
			answers = append(answers, strings.TrimSpace(found.Kind+" "+name+" "+found.Name))
		}
	}
	return answers
}
