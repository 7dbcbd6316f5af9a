package config

import (
	"slices"
	"strings"
)

// Comparisons lists the values of a source's compare key.
func Comparisons() []string {
	return []string{"json-schema", "openapi", "protobuf", "dbt"}
}

// Comparison returns the comparison that a type's sources name, or "".
func (c *Config) Comparison(assetType string) string {
	for _, source := range c.Sources(assetType) {
		if source.Compare != "" {
			return source.Compare
		}
	}
	return ""
}

// impliedComparison knows the selects with which init reads OpenAPI and dbt. The packs' rules
// need the comparison, and a config that lacks the key must not pass in silence.
func impliedComparison(query string) string {
	switch {
	case strings.HasPrefix(query, "$.paths.*['get',"):
		return "openapi"
	case query == "$['models','seeds','snapshots'][*]", query == "$.sources[*].tables[*]":
		return "dbt"
	}
	// A Segment plan keeps several versions of an event, which only this comparison tells apart.
	if strings.Contains(query, "@.type == 'TRACK'") || query == "$.rules.events[*]" || query == "$.events[?@.rules]" {
		return "json-schema"
	}
	return ""
}

// implyOpenAPIParts compares a description's paths and schemas along with its operations. Their
// selects alone would not tell: other formats have definitions and components too.
func (c *Config) implyOpenAPIParts() {
	if c.Comparison("operation") != "openapi" {
		return
	}
	selects := []string{"$.paths.*", "$.components.schemas.*", "$.definitions.*"}
	for _, assetType := range []string{"path", "schema"} {
		for _, source := range c.Sources(assetType) {
			if source.Compare == "" && slices.Contains(selects, source.Select.String()) {
				source.Compare = "openapi"
			}
		}
	}
}
