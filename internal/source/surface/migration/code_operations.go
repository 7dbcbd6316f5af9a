package migration

import (
	"slices"

	"example.com/recount/internal/source/syntax"
)

// This file holds what the readers of frameworks call to record operations.

func (s *script) addAt(node syntax.Node, op Operation) {
	s.operations = append(s.operations, op)
	s.positions = append(s.positions, node.Start())
}

// add records what a call does. Its arguments are not read again.
func (s *script) add(c call, operations ...Operation) {
	arguments := c.node.Field("arguments")
	parts := []syntax.Node{arguments}
	block := s.blockOf(c)
	words := c.name
	if block != nil {
		for _, modifier := range c.modifiers() {
			words += modifier.name
			parts = append(parts, modifier.node.Field("arguments"))
		}
	}
	words += codeWords(func(node syntax.Node) bool { return node == c.body || s.ignored[node] }, parts...)
	s.consumed[arguments] = !c.body.Exists()
	for _, op := range operations {
		op.Line, op.Digest = c.line, digest(words+op.Digest)
		if block == nil || block.creation < 0 {
			s.addAt(c.node, op)
			continue
		}
		// What a new table's block says is part of its creation.
		creation := &s.operations[block.creation]
		creation.Digest = digest(creation.Digest + op.Digest)
		if op.Action == AddColumn {
			creation.columns = append(creation.columns, column{op.Column, op.To})
		}
	}
}

// dropColumns records a DropColumn for each name that the arguments give.
func (s *script) dropColumns(c call, table string, arguments ...syntax.Node) {
	s.dropNamedColumns(c, table, s.names(arguments...)...)
}

func (s *script) dropNamedColumns(c call, table string, names ...string) {
	var operations []Operation
	for _, name := range names {
		operations = append(operations, Operation{Action: DropColumn, Table: table, Column: name})
	}
	s.add(c, operations...)
}

// openTable starts a block, such as Rails's change_table, whose calls act on a table.
func (s *script) openTable(c call, table string) {
	parameters := c.body.Field("parameters", "parameter")
	variable := parameters.Find("variable_name", "identifier").Text()
	s.blocks = append(s.blocks, tableBlock{table: table, variable: variable, end: c.body.End(), creation: -1})
}

// alterTable starts the block of table("plots", function). A function that is passed by name
// has no block here, so readCall is given its calls at once.
func (s *script) alterTable(c call, table string, readCall func(s *script, c call, table string)) {
	callback := c.argument(1)
	if c.body.Exists() || !callback.Exists() {
		s.openTable(c, table)
		return
	}
	definitions := s.definitions[bareName(callback.Text())]
	if len(definitions) != 1 || !lastChild(definitions[0]).Is(functionKinds...) {
		s.add(c, Operation{Action: Unknown, Table: table})
		return
	}
	c.body = lastChild(definitions[0])
	s.openTable(c, table)
	c.body.Walk(func(node syntax.Node) bool {
		if inner := asCall(node); s.blockOf(inner) != nil {
			inner.line = c.line
			readCall(s, inner, table)
			s.positions = append(s.positions, c.position)
		}
		return true
	})
	s.blocks = s.blocks[:len(s.blocks)-1]
}

// createTable records a new table, and starts the block that lists its columns.
func (s *script) createTable(c call, table string) {
	s.add(c, Operation{Action: CreateTable, Table: table})
	s.openTable(c, table)
	s.blocks[len(s.blocks)-1].creation = len(s.operations) - 1
}

// blockOf returns the block on whose variable the call is made, or nil.
func (s *script) blockOf(c call) *tableBlock {
	for i := len(s.blocks) - 1; i >= max(0, len(s.blocks)-maxChain); i-- {
		if c.receiver.Exists() && c.receiver.TextIs(s.blocks[i].variable) {
			return &s.blocks[i]
		}
	}
	return nil
}

// defineColumn reads table.string("name", 20), which changes the column if the modifier follows.
func (s *script) defineColumn(c call, table, changeModifier string) {
	op := Operation{Action: AddColumn, Table: table, Column: c.name}
	if len(c.arguments) > 0 {
		op.Column = s.name(c.argument(0))
	}
	op.To = typeName(c.name, c.argument(1, "length", "total").Text(), c.argument(2, "places").Text())
	if slices.ContainsFunc(c.modifiers(), func(modifier call) bool { return modifier.name == changeModifier }) {
		op.Action = ChangeType
	}
	s.add(c, op)
}

// actionsByName turns lists of a framework's functions into a table of their actions.
func actionsByName(groups map[string][]string) map[string]string {
	actions := map[string]string{}
	for action, names := range groups {
		for _, name := range names {
			actions[name] = action
		}
	}
	return actions
}
