package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_bash(void);
import "C"

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	_ "github.com/smacker/go-tree-sitter/bash" // links the grammar
)

func init() {
	register("Shell", C.tree_sitter_bash(), shellRules, ".fish", ".zsh")
}

func shellRules() rules {
	return rules{
		branches:      "if_statement elif_clause for_statement c_style_for_statement while_statement ternary_expression",
		operators:     "&& ||",
		insignificant: "; function",
		prepare:       separateBatsBlocks,
		visitors: map[string]visitor{
			"function_definition": defineAs(Function),
			"case_item":           shellCase,
			"declaration_command": shellConstants,
			"command":             shellCommand,
		},
		classify: func(r *reader, d *definition) {
			d.public = r.isShellLibrary() && !strings.HasPrefix(d.name, "_")
			d.test = r.testFile && r.scope.function == nil && strings.HasPrefix(d.name, "test")
		},
	}
}

// isShellLibrary reports whether other scripts can use what the file defines.
// A file that starts with "#!" is taken for a program, which nobody sources.
func (r *reader) isShellLibrary() bool {
	return !bytes.HasPrefix(bytes.TrimPrefix(r.src, []byte("\ufeff")), []byte("#!"))
}

func shellCase(r *reader, n Node) {
	if !n.Field("value").TextIs("*") {
		r.addBranch()
	}
}

// shellConstants takes read-only variables alone. Others are a script's working
// state, whatever their case.
func shellConstants(r *reader, n Node) {
	flags := n.Child("word").Text()
	hasReadOnlyFlag := strings.HasPrefix(flags, "-") && strings.Contains(flags, "r")
	if !hasReadOnlyFlag && !n.Child("readonly").Exists() {
		return
	}
	for assignment := range n.Children() {
		if assignment.Is("variable_assignment") {
			name := assignment.Field("name")
			r.addConstant(name, assignment.Field("value"), r.isShellLibrary() && !hasPrefix(name.Text(), "_"))
		}
	}
}

func shellCommand(r *reader, n Node) {
	name := n.Field("name")
	switch {
	case name.TextIs("source", "."), name.TextIs("load") && r.testFile:
		r.addImport(n, sourcedPath(n.Field("argument")))
	case name.TextIs("@test"):
		batsTest(r, n)
	}
}

// sourcedPath returns the part of a path that is written out: "lib/log.sh" for
// "$ROOT/lib/log.sh". It returns "" if the file's own name is computed.
func sourcedPath(argument Node) string {
	from := argument.Start()
	for i := argument.index; i < argument.raw().after; i++ {
		part := Node{argument.tree, i}
		if part.Is("expansion", "simple_expansion", "command_substitution", "process_substitution") {
			from = max(from, part.End())
		}
	}
	written := strings.Trim(argument.Text()[from-argument.Start():], `"'`)
	if from == argument.Start() {
		return written
	}
	_, below, _ := strings.Cut(written, "/")
	return below
}

var batsOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*@test[ \t]+(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\n{]*)[ \t]+\{`)
})

// separateBatsBlocks turns `@test "title" {`, which is not Bash, into
// `@test "title";{`, which is a command followed by a block.
func separateBatsBlocks(src []byte) []byte {
	if !bytes.Contains(src, []byte("@test")) {
		return src
	}
	separated := bytes.Clone(src)
	for _, match := range batsOpening().FindAllIndex(src, -1) {
		separated[match[1]-len(" {")] = ';'
	}
	return separated
}

func batsTest(r *reader, n Node) {
	block := n.Next().Next()
	if !block.Is("compound_statement") {
		return
	}
	title := n.Field("argument")
	name := titleOf(title)
	r.define(definition{kind: Function, node: n, last: block, nameNode: title, name: name, signature: name, test: true})
}
