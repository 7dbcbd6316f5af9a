package author

import (
	"example.com/recount/internal/change"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// ruleProposal is a rule as a model drafts it.
type ruleProposal struct {
	Why       string            `json:"why"`
	Handler   rule.Handler      `json:"handler"`
	ID        string            `json:"id"`
	AssetType string            `json:"asset_type"`
	Severity  string            `json:"severity"`
	Field     string            `json:"field"`
	Prose     string            `json:"prose"`
	Finding   string            `json:"finding"`
	On        []string          `json:"on"`
	Reads     []string          `json:"reads"`
	NewLists  []proposedList    `json:"new_lists"`
	Findings  int               `json:"findings"`
	Examples  []proposedExample `json:"examples"`
}

// proposedList is a reference list that the config lacks.
type proposedList struct {
	Name    string   `json:"name"`
	Source  string   `json:"source"`
	From    string   `json:"from"`
	Column  string   `json:"column"`
	Fields  []string `json:"fields"`
	Entries []string `json:"entries"`
	Private bool     `json:"private"`
}

func proposalSchema(types []string) *llm.Schema {
	texts := func(description string) *llm.Schema { return llm.Array(llm.String(description)) }
	kinds := kindNames([]change.Kind{change.Added, change.Modified, change.Renamed, change.Removed})
	list := llm.Object(
		stringField("name", ""),
		llm.Field{Name: "source", Schema: llm.Enum("assets", "file", "new")},
		stringField("from", "The asset type or the file; empty for a new file"),
		stringField("column", "The column, for a CSV file; else empty"),
		llm.Field{Name: "fields", Schema: texts("A field to keep beside each name")},
		llm.Field{Name: "entries", Schema: texts("An entry of a new file")},
		llm.Field{Name: "private", Schema: llm.Boolean("")},
	)
	return llm.Object(
		stringField("why", "In one sentence, whether code can decide this, and how"),
		llm.Field{Name: "handler", Schema: llm.Enum(string(rule.Deterministic), string(rule.AI))},
		stringField("id", "A short snake_case name"),
		llm.Field{Name: "asset_type", Schema: llm.Enum(types...)},
		llm.Field{Name: "severity", Schema: llm.Enum(rule.Severities()...)},
		stringField("field", "The field that the rule is about, or empty"),
		stringField("prose", "When to report"),
		stringField("finding", "The message"),
		llm.Field{Name: "on", Schema: llm.Array(llm.Enum(kinds...))},
		llm.Field{Name: "reads", Schema: texts("A reference list that the rule reads, existing or new")},
		llm.Field{Name: "new_lists", Schema: llm.Array(list)},
		llm.Field{Name: "findings", Schema: llm.Integer("How many findings the offending asset must get")},
		llm.Field{Name: "examples", Schema: examplesSchema(false)},
	)
}

// entry is the rule as rules.yaml has it.
func (p ruleProposal) entry(examples []rule.Example) asset.Value {
	proseKey, listsKey := "implementation", "watch"
	if p.Handler == rule.AI {
		proseKey, listsKey = "trigger", "reference"
	}
	return yamledit.Map(
		yamledit.TextField("id", p.ID),
		yamledit.TextField("handler", string(p.Handler)),
		yamledit.TextField("asset_type", p.AssetType),
		yamledit.TextField("severity", p.Severity),
		yamledit.TextField("field", p.Field),
		yamledit.TextField(proseKey, yamledit.WrapText("", p.Prose)),
		yamledit.TextField("finding", text.OneLine(p.Finding)),
		yamledit.ListField("on", p.On),
		yamledit.ListField(listsKey, p.Reads),
		yamledit.Field("examples", exampleList(examples)),
	)
}
