package migration

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	wayDownName = text.LazyRegexp(`^(?:safe|on)?` +
		`(?:[dD]own(?:grade)?|[rR]oll[bB]ack|[uU]ndo|[rR]evert|[bB]ackwards?)` +
		`(?:$|[_A-Z\d])|^(?:reverse_sql|reverse_code|state_operations)$|[a-z\d]Down$|_down$`)
	// proseName is a function or key whose strings are for people, and may well say "drop table".
	proseName = text.LazyRegexp(`(?i)^(?:say\w*|puts|e?print\w*|writeline|log\w*|info\w*|warn\w*|debug\w*|` +
		`error\w*|fatal\w*|wrapf?|raise|name|id|title|desc|description|comment|message)$`)
	sqlRunners = strings.Fields(`execute exec_query exec_update exec_delete RunSQL statement unprepared Sql
		query execSQL`)
)

// script is a file of source code that is being read for its operations.
type script struct {
	root        syntax.Node
	definitions map[string][]syntax.Node
	// heredocs gives the body of each of Ruby's, which stands apart from its start.
	heredocs map[syntax.Node]syntax.Node
	// ignored is the way down, with what only the way down uses.
	ignored map[syntax.Node]bool

	operations []Operation
	// positions holds the places in the source that gave operations.
	positions []int
	// blocks are the open blocks that act on a table, innermost last.
	blocks []tableBlock
	// consumed holds the arguments that an operation has accounted for.
	consumed map[syntax.Node]bool
	// executed holds the strings that are known to be run as SQL.
	executed map[syntax.Node]bool
}

type tableBlock struct {
	table, variable string
	end             int
	// creation is the index of the block's CreateTable, or -1 if the table exists.
	creation int
}

func newScript(root syntax.Node) *script {
	s := &script{
		root:        root,
		definitions: map[string][]syntax.Node{},
		heredocs:    map[syntax.Node]syntax.Node{},
		ignored:     map[syntax.Node]bool{},
		consumed:    map[syntax.Node]bool{},
		executed:    map[syntax.Node]bool{},
	}
	var openHeredocs []syntax.Node
	root.Walk(func(node syntax.Node) bool {
		name := definedName(node)
		if name != "" && !node.Is(pairKinds...) {
			s.definitions[name] = append(s.definitions[name], node)
		}
		if wayDownName().MatchString(name) && !node.Is("class", "class_declaration", "class_definition") {
			s.ignored[node] = true
		}
		s.ignoreWayDown(asCall(node))
		if node.Is("heredoc_beginning") {
			openHeredocs = append(openHeredocs, node)
		} else if node.Is("heredoc_body") && len(openHeredocs) > 0 {
			s.heredocs[openHeredocs[0]] = node
			openHeredocs = openHeredocs[1:]
		}
		return true
	})
	s.ignoreHelpersOfWayDown()
	return s
}

func (s *script) ignoreWayDown(c call) {
	switch c.name {
	case "down":
		s.ignored[c.body] = true
	case "RunSQL", "RunPython", "AddMigration", "AddMigrationContext", "AddMigrationNoTxContext":
		s.ignored[c.argument(1)] = true
	}
}

func (s *script) ignoreHelpersOfWayDown() {
	all, down := map[string]int{}, map[string]int{}
	downEnd := 0
	s.root.Walk(func(node syntax.Node) bool {
		if s.ignored[node] {
			downEnd = max(downEnd, node.End())
		}
		if node.Is("identifier", "constant", "name", "property_identifier", "simple_identifier") {
			all[node.Text()]++
			if node.Start() < downEnd {
				down[node.Text()]++
			}
		}
		return true
	})
	for name, uses := range down {
		definitions := s.definitions[name]
		isHelper := len(definitions) == 1 && all[name] == uses+1 && !slices.Contains(wayUpNames, name)
		if isHelper && !strings.Contains(definitions[0].Kind(), "class") {
			s.ignored[definitions[0]] = true
		}
	}
}

// readWhole reads a file that is one migration. tool is nil if it is not known.
func readWhole(file *surface.File, root syntax.Node, tool *framework) []Migration {
	s := newScript(root)
	m := Migration{Place: surface.Place{File: file.Path, Line: 1}, Framework: plainSQL}
	readCall := readUnknownTool
	if tool != nil {
		m.Framework, readCall = tool.name, tool.readCall
	} else if file.Contains("gorm.io/gorm") {
		readCall = readGORM
	}
	for _, e := range s.events() {
		for len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].end <= e.position {
			s.blocks = s.blocks[:len(s.blocks)-1]
		}
		switch {
		case s.isConsumed(e.node):
		case e.call.name == "":
			s.readText(e.node)
		default:
			readCall(s, e.call)
			s.noteExecution(e.call)
		}
	}
	if tool == nil && len(s.operations) == 0 {
		s.addAt(root, Operation{Action: Unknown, Line: 1, Digest: digest(codeWords(s.isIgnored, root))})
	} else {
		s.addOtherCode()
	}
	m.Operations = s.operations
	return []Migration{m}
}

var removalName = text.LazyRegexp(`(?i)^(?:(?:drop|remove|delete)_?(?:table|column|field|collection|database)|` +
	`drop$|truncate)`)

// readUnknownTool reports the calls that sound destructive, so that the SQL which is found
// beside them does not pass for the whole migration.
func readUnknownTool(s *script, c call) {
	if removalName().MatchString(c.name) || c.receiver.TextIs("Delete") {
		s.add(c, Operation{Action: Unknown})
	}
}

// event is a call or a string.
type event struct {
	node     syntax.Node
	call     call
	position int
}

// events lists the calls and strings of the way up, in the order in which they are written.
func (s *script) events() []event {
	var events []event
	s.root.Walk(func(node syntax.Node) bool {
		if s.ignored[node] || node.Is("heredoc_body") || isDocstring(node) {
			return false
		}
		if isText(node) {
			events = append(events, event{node: node, position: node.Start()})
			return false
		}
		if node.Is(pairKinds...) && proseName().MatchString(definedName(node)) {
			return false
		}
		c := asCall(node)
		if proseName().MatchString(c.name) {
			s.consumed[node.Field("arguments").Or(lastChild(node))] = !c.body.Exists()
		}
		if c.name != "" {
			events = append(events, event{node: node, call: c, position: c.position})
		}
		return true
	})
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.position, b.position) })
	return events
}

func (s *script) isIgnored(node syntax.Node) bool { return s.ignored[node] }

func (s *script) isConsumed(node syntax.Node) bool {
	for range maxChain {
		node = node.Parent()
		if s.consumed[node] {
			return node.Exists()
		}
	}
	return false
}

func (s *script) readText(node syntax.Node) {
	sql := s.text(node)
	if !s.executed[node] && !startsLikeSQL().MatchString(sql) {
		return
	}
	for _, op := range readSQL(sql, node.Line()) {
		op.Line = min(op.Line, node.Line()+strings.Count(s.heredocs[node].Or(node).Text(), "\n"))
		s.addAt(node, op)
	}
}

// noteExecution makes sure that whatever a call runs as SQL is either read or reported.
func (s *script) noteExecution(c call) {
	sql := c.argument(0, "sql", "sqltext")
	if !slices.Contains(sqlRunners, c.name) || !sql.Exists() {
		return
	}
	value := sql
	if definitions := s.definitions[bareName(sql.Text())]; len(definitions) > 0 {
		value = lastChild(definitions[0])
	}
	if isText(sql) {
		s.executed[sql] = true
	} else if !value.Find(stringKinds...).Or(value.Find("heredoc_beginning")).Exists() && !buildsQuery(value) {
		s.add(c, Operation{Action: Unknown})
	}
}

// buildsQuery recognises SQLAlchemy's table.update() and the like, and Django's RunSQL.noop.
func buildsQuery(node syntax.Node) bool {
	first, _ := asCall(node).chainStart()
	isQuery := slices.Contains([]string{"select", "insert", "update", "delete"}, first.name)
	return isQuery || lastChild(node).TextIs("noop")
}

var wayUpNames = []string{"up", "Up", "upgrade", "change"}

// addOtherCode adds RunCode for each statement of the way up that gave no operation.
func (s *script) addOtherCode() {
	positions := slices.Sorted(slices.Values(s.positions))
	for _, name := range wayUpNames {
		for _, definition := range s.definitions[name] {
			body := definition.Field("body").Or(lastChild(definition).Field("body"))
			for _, statement := range body.NamedChildren() {
				next, _ := slices.BinarySearch(positions, statement.Start())
				hasOperation := next < len(positions) && positions[next] < statement.End()
				if !hasOperation && doesWork(statement) {
					words := codeWords(s.isIgnored, statement)
					s.addAt(statement, Operation{Action: RunCode, Line: statement.Line(), Digest: digest(words)})
				}
			}
		}
	}
	slices.SortStableFunc(s.operations, func(a, b Operation) int { return cmp.Compare(a.Line, b.Line) })
}

func doesWork(statement syntax.Node) bool {
	c := asCall(statement.Find(callKinds...))
	assigns := definedName(statement) != "" || definedName(statement.FirstNamedChild()) != ""
	return c.name != "" && !assigns && !proseName().MatchString(c.name) && !statement.Is("heredoc_body")
}
