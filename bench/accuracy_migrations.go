//go:build linux

package main

import (
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/surface/migration"
)

func init() {
	measures["migrations"] = accuracyMeasure{
		assetType: "migration",
		answers:   destructiveOperations,
		normalise: strings.ToLower,
	}
}

// destructiveOperations words each as "FILE ACTION TABLE.COLUMN". FILE is the file's name, or
// its folder's where every migration has one of its own.
func destructiveOperations(c change.Change) []string {
	var m migration.Migration
	encoded, err := json.Marshal(c.After)
	if err == nil {
		err = json.Unmarshal(encoded, &m)
	}
	if err != nil {
		return []string{c.Path + " " + err.Error()}
	}
	file := path.Base(c.Path)
	if file == "up.sql" || file == "migration.sql" {
		file = path.Base(path.Dir(c.Path))
	}
	var answers []string
	for _, op := range m.Operations {
		if op.Destructive {
			answers = append(answers, strings.TrimSuffix(file+" "+op.Action+" "+op.Table+"."+op.Column, "."))
		}
	}
	return answers
}
