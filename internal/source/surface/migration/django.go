package migration

import (
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var django = framework{
	name:       "django",
	extensions: []string{".py"},
	words:      []string{"class Migration("},
	marker:     text.LazyRegexp(`(?m)^class Migration\([^)]*Migration\b`),
	readCall:   readDjango,
}

var djangoActions = actionsByName(map[string][]string{
	DropTable:      {"DeleteModel"},
	AddIndex:       {"AddIndex", "AddIndexConcurrently", "AlterIndexTogether"},
	DropIndex:      {"RemoveIndex", "RemoveIndexConcurrently"},
	AddConstraint:  {"AddConstraint", "AddConstraintNotValid", "AlterUniqueTogether"},
	DropConstraint: {"RemoveConstraint"},
	Other: {
		"AlterModelOptions", "AlterModelManagers", "AlterModelTableComment", "AlterOrderWithRespectTo",
		"AlterConstraint", "ValidateConstraint", "RenameIndex", "CreateCollation", "RemoveCollation",
	},
})

func readDjango(s *script, c call) {
	model := key(s.name(c.argument(0, "model_name", "name", "old_name")))
	field := s.name(c.argument(1, "name", "old_name"))
	switch c.name {
	case "CreateModel":
		op := Operation{Action: CreateTable, Table: model}
		for _, pair := range c.argument(1, "fields").NamedChildren() {
			op.columns = append(op.columns, column{s.name(pair.FirstNamedChild()), djangoType(lastChild(pair))})
		}
		s.add(c, op)
	case "RenameModel":
		s.add(c, Operation{Action: RenameTable, Table: model, To: key(s.name(c.argument(1, "new_name")))})
	case "AlterModelTable":
		s.add(c, Operation{Action: Other, Table: model})
	case "AddField":
		s.add(c, Operation{Action: AddColumn, Table: model, Column: field, To: djangoType(c.argument(2, "field"))})
	case "AlterField":
		s.add(c, Operation{Action: ChangeType, Table: model, Column: field, To: djangoType(c.argument(2, "field"))})
	case "RemoveField":
		s.dropNamedColumns(c, model, field)
	case "RenameField":
		s.add(c, Operation{Action: RenameColumn, Table: model, Column: field, To: s.name(c.argument(2, "new_name"))})
	case "RunPython":
		function := s.definitions[c.argument(0, "code").Text()]
		s.add(c, Operation{Action: RunCode, Digest: codeWords(s.isIgnored, function...)})
	case "delete":
		s.add(c, Operation{Action: DeleteRows, Table: djangoModel(s, c)})
	case "RunSQL", "SeparateDatabaseAndState":
	default:
		list := c.node.Parent()
		switch {
		case djangoActions[c.name] != "":
			s.add(c, Operation{Action: djangoActions[c.name], Table: model})
		case strings.HasSuffix(c.name, "Extension"):
			s.add(c, Operation{Action: Other})
		case list.Is("list") && strings.HasSuffix(definedName(list.Parent()), "operations"):
			s.add(c, Operation{Action: Unknown})
		}
	}
}

// djangoModel finds the model of Plot.objects.all().delete(), where Plot is from get_model.
func djangoModel(s *script, c call) string {
	first, root := c.chainStart()
	if definitions := s.definitions[root]; len(definitions) > 0 {
		first = asCall(lastChild(definitions[0]))
	}
	if first.name != "get_model" {
		return UnknownName
	}
	label := s.name(first.argument(len(first.arguments)-1, "model_name"))
	return key(label[strings.LastIndexByte(label, '.')+1:])
}

// djangoLengths are the default lengths of the fields that are stored as varchar.
var djangoLengths = map[string]string{
	"Char": "", "Slug": "50", "Email": "254", "URL": "200", "File": "100", "Image": "100", "FilePath": "100",
}

func djangoType(node syntax.Node) string {
	field := asCall(node)
	name := strings.TrimSuffix(field.name, "Field")
	length, isVarchar := djangoLengths[name]
	if !isVarchar {
		return typeName(name, field.option("max_digits").Text(), field.option("decimal_places").Text())
	}
	if given := field.option("max_length"); given.Exists() {
		length = given.Text()
	}
	return typeName("varchar", length)
}
