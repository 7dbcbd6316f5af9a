package publish

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// MaxReportBytes is the size of the largest report that is read.
const MaxReportBytes = 128 << 20

const howToSave = "save one with `recount summarize --format json` or `recount check --format json`"

// Load reads the JSON report of summarize or check. The report may come from a
// fork's run, so nothing in it is trusted to be what recount wrote.
func Load(data []byte) (*Post, error) {
	if len(data) > MaxReportBytes {
		return nil, errors.New("larger than the limit of 128 MiB")
	}
	data = text.Decode(data)
	header, err := decode[report.Header](data)
	switch {
	case err != nil:
		return nil, err
	case header.Schema > report.Schema:
		return nil, fmt.Errorf("its schema is %d, and this recount reads up to %d; update recount",
			header.Schema, report.Schema)
	case header.Schema < 1:
		return nil, errors.New("not a report; " + howToSave)
	case header.Command == "summarize":
		return loadSummary(data)
	case header.Command == "check":
		return loadCheck(data)
	}
	return nil, fmt.Errorf("a report of %q cannot be posted; %s", text.Shorten(header.Command, 40), howToSave)
}

// jsonKinds names a JSON value by its first character.
var jsonKinds = map[jsontext.Kind]string{
	'"': "string", '0': "number", 't': "bool", 'f': "bool", '[': "array", '{': "object",
}

func decode[Report any](data []byte) (*Report, error) {
	value := new(Report)
	err := json.Unmarshal(data, value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, fmt.Errorf("line %d: not valid JSON (%w); %s", lineAt(data, syntax.ByteOffset), syntax.Err, howToSave)
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		kind := cmp.Or(jsonKinds[wrong.JSONKind], "such value")
		return nil, fmt.Errorf("line %d: a report has no %s there; %s", lineAt(data, wrong.ByteOffset), kind, howToSave)
	}
	return value, err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}
