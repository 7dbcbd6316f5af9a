package migration

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// dataType is what a column can hold. The family is empty for a type that is not known.
type dataType struct {
	family string
	// size is characters, bytes or digits before the point, by family, and scale digits after it.
	size, scale int
}

const unlimited = math.MaxInt

// dataTypes are the names that SQL's dialects and the frameworks use, without a size.
var dataTypes = typesByName(map[string]dataType{
	"text longtext clob ntext citext unicodetext varchar nvarchar varchar2 unicode": {family: "text", size: unlimited},
	"mediumtext":           {family: "text", size: 1 << 24},
	"string tinytext":      {family: "text", size: 255},
	"char nchar character": {family: "text", size: 1},
	"blob longblob bytea binary varbinary largebinary": {family: "binary", size: unlimited},
	"mediumblob":               {family: "binary", size: 1 << 24},
	"tinyblob":                 {family: "binary", size: 255},
	"bool boolean bit":         {family: "boolean"},
	"tinyint tinyinteger byte": {family: "integer", size: 3},
	"smallint int2 smallinteger smallserial short":                {family: "integer", size: 5},
	"mediumint mediuminteger":                                     {family: "integer", size: 7},
	"int integer int4 serial increments auto":                     {family: "integer", size: 10},
	"bigint int8 biginteger bigserial bigincrements bigauto long": {family: "integer", size: 19},

	"decimal numeric":     {family: "decimal", size: unlimited, scale: unlimited},
	"real float4":         {family: "float", size: 4},
	"float double float8": {family: "float", size: 8},
	"timestamp timestamptz datetime datetime2 datetimetz datetimeoffset": {family: "timestamp"},
	"date": {family: "date"},
	"time": {family: "time"},
})

func typesByName(groups map[string]dataType) map[string]dataType {
	types := map[string]dataType{}
	for names, t := range groups {
		for name := range strings.FieldsSeq(names) {
			types[name] = t
		}
	}
	return types
}

// parseType reads a type such as "varchar(20)" or "decimal(8,2)".
func parseType(text string) dataType {
	name, sizes, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	t := dataTypes[strings.TrimPrefix(strings.TrimPrefix(name, "unsigned"), "positive")]
	first, second, _ := strings.Cut(sizes, ",")
	size, err := strconv.Atoi(first)
	if err != nil {
		return t
	}
	switch t.family {
	case "text", "binary":
		t.size = size
	case "decimal":
		t.scale, _ = strconv.Atoi(second)
		t.size = size - t.scale
	}
	return t
}

// typeName writes a framework's type as parseType reads it. Sizes that are no numbers are left out.
func typeName(name string, sizes ...string) string {
	var numbers []string
	for _, size := range sizes {
		if _, err := strconv.Atoi(size); err == nil {
			numbers = append(numbers, size)
		}
	}
	if len(numbers) == 0 {
		return strings.ToLower(name)
	}
	return strings.ToLower(name) + "(" + strings.Join(numbers, ",") + ")"
}

// mySQLSizes are in rising order. Elsewhere text and blob have no limit.
var mySQLSizes = [][]string{
	{"tinytext", "text", "mediumtext", "longtext"},
	{"tinyblob", "blob", "mediumblob", "longblob"},
}

// narrows reports whether some values of the old type do not fit the new one.
func narrows(from, to string) bool {
	for _, sizes := range mySQLSizes {
		if slices.Contains(sizes, from) && slices.Contains(sizes, to) {
			return slices.Index(sizes, to) < slices.Index(sizes, from)
		}
	}
	old, current := parseType(from), parseType(to)
	if old.family == "" || current.family == "" {
		return false
	}
	if old.family == current.family {
		return current.size < old.size || current.scale < old.scale
	}
	switch old.family {
	case "text":
		return current.family != "binary"
	case "binary":
		return true
	case "float", "decimal":
		return current.family == "integer" || current.family == "boolean"
	case "integer":
		return current.family == "boolean"
	case "timestamp":
		return current.family == "date" || current.family == "time"
	}
	return false
}

// mayNarrow reports whether a change to this type is worth a warning if the old one is unknown.
func mayNarrow(to string) bool {
	t := parseType(to)
	isWidest := t.size == unlimited || t.family == "timestamp" || t == dataTypes["bigint"] || t == dataTypes["double"]
	return t.family != "" && !isWidest
}
