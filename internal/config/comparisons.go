package config

import "strings"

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

// impliedComparison knows the selects with which init reads an OpenAPI description. The
// pack's rules need the comparison, and a config that lacks the key must not pass in silence.
func impliedComparison(query string) string {
	if strings.HasPrefix(query, "$.paths.*['get',") {
		return "openapi"
	}
	// A Segment plan keeps several versions of an event, which only this comparison tells apart.
	if strings.Contains(query, "@.type == 'TRACK'") || query == "$.rules.events[*]" || query == "$.events[?@.rules]" {
		return "json-schema"
	}
	return ""
}
