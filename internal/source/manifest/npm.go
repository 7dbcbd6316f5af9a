package manifest

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

func readPackageJSON(s *source) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(s.content), jsontext.AllowDuplicateNames(true))
	if kind := decoder.PeekKind(); kind != '{' {
		return s.fail(1, "not a JSON object")
	}
	// keys holds the current name at the two depths that matter.
	var keys [3]string
	for {
		token, err := decoder.ReadToken()
		line := s.lineAt(int(decoder.InputOffset()))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return s.fail(s.lineAt(int(syntactic.ByteOffset)), "not valid JSON: "+syntactic.Err.Error())
		} else if err != nil {
			return s.fail(line, "not valid JSON: "+err.Error())
		}
		depth := decoder.StackDepth()
		container, position := decoder.StackIndex(depth)
		switch {
		case token.Kind() != '"' || container != '{' || depth >= len(keys):
		case position%2 == 1:
			keys[depth] = token.String()
		case depth == 1 && keys[1] == "name":
			s.Name = token.String()
		case depth == 2:
			s.npmEntry(keys[1], keys[2], token.String(), line)
		}
	}
}

func (s *source) npmEntry(section, name, version string, line int) {
	switch section {
	case "dependencies", "optionalDependencies", "peerDependencies", "devDependencies":
		s.depend(Dependency{Name: name, Version: version, Line: line, Dev: section == "devDependencies"})
	case "engines":
		if name == "node" {
			name = "Node.js"
		}
		s.needs(name, version, line)
	}
}
