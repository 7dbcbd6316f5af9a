package manifest

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

func readPackageJSON(r *reader) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(r.content), jsontext.AllowDuplicateNames(true))
	if kind := decoder.PeekKind(); kind != '{' {
		return r.fail(1, "not a JSON object")
	}
	// keys holds the current name at the two depths that matter.
	var keys [3]string
	for {
		token, err := decoder.ReadToken()
		line := r.lineAt(int(decoder.InputOffset()))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return r.fail(r.lineAt(int(syntactic.ByteOffset)), "not valid JSON: "+syntactic.Err.Error())
		}
		if err != nil {
			return r.fail(line, "not valid JSON: "+err.Error())
		}
		depth := decoder.StackDepth()
		container, position := decoder.StackIndex(depth)
		switch {
		case token.Kind() != '"' || container != '{' || depth >= len(keys):
		case position%2 == 1:
			keys[depth] = token.String()
		case depth == 1 && keys[1] == "name":
			r.Name = token.String()
		case depth == 2:
			r.npmEntry(keys[1], keys[2], token.String(), line)
		}
	}
}

func (r *reader) npmEntry(section, name, version string, line int) {
	switch section {
	case "dependencies", "optionalDependencies", "peerDependencies", "devDependencies":
		r.addDependency(Dependency{Name: name, Version: version, Line: line, Dev: section == "devDependencies"})
	case "engines":
		if name == "node" {
			name = "Node.js"
		}
		r.addRuntime(name, version, line)
	}
}
