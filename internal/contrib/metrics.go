package contrib

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
)

// fileMetrics is what a file's content says. Of an excluded file, only Lines is known.
type fileMetrics struct {
	Blob                               string
	Kind                               string     `json:",omitzero"`
	Bytes, Lines, Complexity, HTMLTags int        `json:",omitzero"`
	Functions                          []functionSpan `json:",omitzero"`
	Imports                            []string   `json:",omitzero"`
	// Problem says why the file could not be parsed.
	Problem string `json:",omitzero"`
}

// functionSpan spans the lines from First to Last, counted from 0.
type functionSpan struct {
	Name        string
	First, Last int32
	Complexity  int
}

// measureFiles measures the files that changed since the last run.
func (s *source) measureFiles(ctx context.Context, store *cache.Store) error {
	key := cache.Key(history.Release(), s.repo.GitDir)
	var earlier map[string]fileMetrics
	if stored, ok := store.Get("measures", key); ok && json.Unmarshal(stored, &earlier) != nil {
		earlier = nil
	}
	s.metrics = make(map[string]fileMetrics, len(s.history.Files))
	var files []history.File
	var ids []string
	for _, file := range s.history.Files {
		switch old := earlier[file.Path]; file.Excluded {
		case string(classify.Media), history.Binary, history.Link, history.Submodule, history.Missing:
		default:
			if old.Blob == file.Blob && (old.Kind != "" || file.Excluded != "") && old.Problem == "" {
				s.metrics[file.Path] = old
			} else {
				files, ids = append(files, file), append(ids, file.Blob)
			}
		}
	}
	if len(files) == 0 {
		return nil
	}

	measured := make([]fileMetrics, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	err := s.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		for i, file := range files {
			content, err := blobs.Next(history.MaxNotebookBytes, nil)
			switch {
			case errors.Is(err, git.ErrDamaged):
				s.unmeasured = append(s.unmeasured, file.Path)
			case errors.Is(err, git.ErrTooLarge):
			case err != nil:
				return err
			case file.Excluded == "":
				group.Go(func() error {
					measured[i] = measureFile(ctx, file, content)
					return ctx.Err()
				})
			case classify.IsBinary(content):
				measured[i] = fileMetrics{Blob: file.Blob}
			default:
				measured[i] = fileMetrics{Blob: file.Blob, Lines: countLines(content)}
			}
		}
		return nil
	})
	if err := errors.Join(err, group.Wait()); err != nil {
		return err
	}
	for i, file := range files {
		s.metrics[file.Path] = measured[i]
	}
	if store != nil {
		if stored, err := json.Marshal(s.metrics, jsontext.AllowInvalidUTF8(true)); err == nil {
			store.Put("measures", key, stored)
		}
	}
	return nil
}

func countLines(content []byte) int {
	lines := bytes.Count(content, []byte{'\n'})
	if len(content) > 0 && content[len(content)-1] != '\n' {
		lines++
	}
	return lines
}

func measureFile(ctx context.Context, file history.File, raw []byte) fileMetrics {
	content := history.Text(file.Path, raw)
	m := fileMetrics{Blob: file.Blob, Kind: string(classify.File(file.Path, content)), Bytes: len(raw), Lines: countLines(content)}
	name, content := AsScript(file.Path, content)
	if !syntax.Supported(name) {
		return m
	}
	parsed, err := syntax.Parse(ctx, name, content)
	if err != nil {
		m.Problem = "it is " + err.Error()
		return m
	}
	m.Complexity, m.HTMLTags = parsed.Complexity, parsed.HTMLTags
	for _, symbol := range parsed.Symbols {
		if symbol.Kind.Callable() {
			m.Functions = append(m.Functions, functionSpan{symbol.Name, int32(symbol.StartLine - 1), int32(symbol.EndLine - 1), symbol.Complexity})
		}
	}
	for _, imported := range parsed.Imports {
		m.Imports = append(m.Imports, imported.Path)
		for _, name := range imported.Names {
			m.Imports = append(m.Imports, imported.Path+"."+name)
		}
	}
	return m
}

// AsScript makes a notebook's cells a Python file, with IPython's own lines
// commented out. Other files stay as they are.
func AsScript(file string, content []byte) (string, []byte) {
	if !strings.HasSuffix(file, ".ipynb") {
		return file, content
	}
	var script []byte
	for line := range bytes.Lines(content) {
		if code := bytes.TrimSpace(line); len(code) > 1 && (code[0] == '%' || code[0] == '!') && code[1] != ' ' && code[1] != '=' {
			script = append(script, '#')
		}
		script = append(script, line...)
	}
	return file + ".py", script
}
