//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

func init() {
	register("complexity", "FOLDER...   (agreement with radon and lizard; installs them from PyPI)", compareComplexity)
}

// functionAt is a function as a peer reports it.
type functionAt struct {
	path             string
	line, complexity int
}

type agreement struct {
	bytes, found, compared, equal, withinOne int
	parsing                                  time.Duration
}

func compareComplexity(b *bench, folders []string) error {
	if len(folders) == 0 {
		return errors.New("name at least one folder of source code")
	}
	bin, err := b.installFromPyPI("radon==6.0.1", "lizard==1.26.2")
	if err != nil {
		return err
	}
	printHeader("Code", "Language", "Peer", "Functions", "Found by both", "Equal", "Within 1", "Parsing")
	for _, folder := range folders {
		sources, err := sourcesByLanguage(folder)
		if err != nil {
			return err
		}
		for _, language := range slices.Sorted(maps.Keys(sources)) {
			peer := "lizard"
			run := runLizard
			if language == "Python" {
				peer = "radon"
				run = runRadon
			}
			theirs, err := run(b.command(folder, filepath.Join(bin, peer), sources[language]...))
			if err != nil {
				return err
			}
			if a := agree(folder, sources[language], theirs); a.compared >= 50 {
				percent := func(n, of int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(of)) }
				printRow(filepath.Base(folder), language, peer, strconv.Itoa(a.found), percent(a.compared, a.found),
					percent(a.equal, a.compared), percent(a.withinOne, a.compared),
					fmt.Sprintf("%.1f MB/s", float64(a.bytes)/1e6/a.parsing.Seconds()))
			}
		}
	}
	return nil
}

func sourcesByLanguage(folder string) (map[string][]string, error) {
	sources := map[string][]string{}
	return sources, filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		name, _ := filepath.Rel(folder, path)
		if err != nil || !entry.Type().IsRegular() || !syntax.Supported(name) {
			return err
		}
		src, err := os.ReadFile(path)
		if classify.File(name, src) == classify.Source {
			sources[lang.Of(name).Name] = append(sources[lang.Of(name).Name], name)
		}
		return err
	})
}

func agree(folder string, paths []string, theirs []functionAt) agreement {
	var a agreement
	symbols := map[string][]syntax.Symbol{}
	for _, path := range paths {
		src, _ := os.ReadFile(filepath.Join(folder, path))
		start := time.Now()
		if file, err := syntax.Parse(context.Background(), path, src); err == nil {
			a.bytes += len(src)
			a.parsing += time.Since(start)
			symbols[path] = file.Symbols
		}
	}
	a.found = len(theirs)
	for _, function := range theirs {
		// The peers start a function after its decorators, so take the innermost
		// of ours around its first line.
		for i, symbol := range slices.Backward(symbols[function.path]) {
			if !symbol.Kind.Callable() || function.line < symbol.StartLine || function.line > symbol.EndLine {
				continue
			}
			difference := symbol.Complexity - function.complexity
			symbols[function.path][i].Kind = "" // compared once
			a.compared++
			if difference == 0 {
				a.equal++
			} else if os.Getenv("BENCH_VERBOSE") != "" {
				fmt.Fprintf(os.Stderr, "%s:%d %s: %d, peer %d\n",
					function.path, function.line, symbol.Name, symbol.Complexity, function.complexity)
			}
			if max(difference, -difference) <= 1 {
				a.withinOne++
			}
			break
		}
	}
	return a
}

// runLizard leaves out anonymous functions, which recount counts as part of
// the function around them.
func runLizard(cmd *exec.Cmd) ([]functionAt, error) {
	cmd.Args = append(cmd.Args, "--csv")
	m, err := measure(cmd, 1)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(m.stdout))
	reader.LazyQuotes = true
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	var functions []functionAt
	for _, row := range rows {
		if len(row) < 11 || row[7] == "" || strings.Contains(row[7], "anonymous") {
			continue
		}
		complexity, _ := strconv.Atoi(row[1])
		line, _ := strconv.Atoi(row[len(row)-2])
		functions = append(functions, functionAt{row[6], line, complexity})
	}
	return functions, err
}

func runRadon(cmd *exec.Cmd) ([]functionAt, error) {
	cmd.Args = slices.Insert(cmd.Args, 1, "cc", "--json", "--show-closures")
	m, err := measure(cmd)
	if err != nil {
		return nil, err
	}
	var files map[string]jsontext.Value
	err = json.Unmarshal(m.stdout, &files)
	var functions []functionAt
	for path, raw := range files {
		var blocks []struct {
			Type       string `json:"type"`
			Lineno     int    `json:"lineno"`
			Complexity int    `json:"complexity"`
		}
		if json.Unmarshal(raw, &blocks) != nil {
			continue // radon could not parse the file
		}
		for _, block := range blocks {
			if block.Type != "class" {
				functions = append(functions, functionAt{path, block.Lineno, block.Complexity})
			}
		}
	}
	return functions, err
}
