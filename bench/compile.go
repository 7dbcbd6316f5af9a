//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/check/author"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/text"
)

func init() {
	const usage = "TRIES [ID...]   (how many rules of the taxonomy pack the model in LLM_* compiles; " +
		"run from the top of this project)"
	register("compile", usage, countCompiled)
}

// countCompiled gives a model the pack's prose and examples, but no script, over
// the catalog in examples/taxonomy.
func countCompiled(b *bench, args []string) error {
	if len(args) == 0 || os.Getenv("LLM_PROVIDER") == "" {
		return errors.New("set LLM_PROVIDER and LLM_MODEL, and give the number of tries")
	}
	pack, err := rule.LoadPack("taxonomy")
	if err == nil {
		pack, err = pack.Only(args[1:]...)
	}
	if err != nil {
		return err
	}
	dir := filepath.Join(b.dir, "catalog")
	err = errors.Join(os.CopyFS(dir, os.DirFS("examples/taxonomy")), os.RemoveAll(filepath.Join(dir, ".recount")),
		os.CopyFS(filepath.Join(dir, ".recount"), os.DirFS("internal/check/rule/packs/taxonomy")),
		os.RemoveAll(filepath.Join(dir, ".recount", "compiled")),
		b.command(dir, "git", "init", "-q").Run())
	if err != nil {
		return err
	}
	printHeader("Rule", "Result", "Tries", "Wall", "Last failure")
	var tried, compiled int
	for _, r := range pack.Rules {
		if r.Handler != rule.Deterministic {
			continue
		}
		cmd := b.recount(dir, "rules", "compile", r.ID, "--tries", args[0], "--format", "json")
		for _, setting := range os.Environ() {
			prefix, _, _ := strings.Cut(setting, "_")
			if prefix == "LLM" || prefix == strings.ToUpper(os.Getenv("LLM_PROVIDER")) {
				cmd.Env = append(cmd.Env, setting)
			}
		}
		m, err := measure(cmd, 1, 3)
		var rep author.CompileReport
		if err := errors.Join(err, json.Unmarshal(m.stdout, &rep)); err != nil {
			return err
		}
		file := rep.Files[0]
		_, failure, _ := strings.Cut(file.Reason, "\n- ")
		if !rep.Complete {
			failure = rep.Omissions[0].Reason
		}
		tried++
		if file.Result == author.Written {
			compiled++
		}
		printRow(r.ID, string(file.Result), strconv.Itoa(file.Tries), duration(m.wall),
			text.Markdown(text.Shorten(failure, 100)))
	}
	fmt.Printf("\n%s compiled %d of %d rules.\n", os.Getenv("LLM_MODEL"), compiled, tried)
	return nil
}
