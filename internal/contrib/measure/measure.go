// Package measure finds the size, complexity and parts of each file of a default branch.
package measure

import (
	"bytes"
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// Metrics is what a file's content says. Of an excluded file, only Lines is known.
type Metrics struct {
	Blob                               string
	Kind                               string
	Bytes, Lines, Complexity, HTMLTags int
	Functions                          []Function
	// Parts holds its sections, or else its classes and routes.
	Parts []feature.Part
	// Problem says why the file could not be parsed.
	Problem string
}

// Function spans the lines from First to Last, counted from 0.
type Function struct {
	Name        string
	First, Last int32
	Complexity  int
}

// Files returns the metrics of files by path, and the paths of those whose content git
// could not read. It reads only the files that changed since the last run.
func Files(
	ctx context.Context, repo *git.Repo, files []history.File, store *cache.Store,
) (metrics map[string]Metrics, unreadable []string, err error) {
	earlier := loadMetrics(store, repo)
	metrics = make(map[string]Metrics, len(files))
	var changed []history.File
	for _, file := range files {
		old := earlier[file.Path]
		// A file that was excluded last time has only its lines counted, and no Kind.
		hasEnough := old.Kind != "" || file.Excluded != ""
		switch {
		case !hasLines(file):
		case old.Blob == file.Blob && hasEnough && old.Problem == "":
			metrics[file.Path] = old
		default:
			changed = append(changed, file)
		}
	}
	if len(changed) == 0 {
		return metrics, nil, nil
	}
	measured, unreadable, err := readMetrics(ctx, repo, changed)
	if err != nil {
		return nil, nil, err
	}
	for i, file := range changed {
		metrics[file.Path] = measured[i]
	}
	saveMetrics(store, repo, metrics)
	return metrics, unreadable, nil
}

func hasLines(file history.File) bool {
	switch file.Excluded {
	case string(classify.Media), filefilter.Binary, filefilter.Link, filefilter.Submodule, filefilter.Missing:
		return false
	}
	return true
}

// readMetrics reads the files from git one by one, and parses them in parallel.
func readMetrics(
	ctx context.Context, repo *git.Repo, files []history.File,
) (measured []Metrics, unreadable []string, err error) {
	ids := make([]string, len(files))
	for i, file := range files {
		ids[i] = file.Blob
	}
	measured = make([]Metrics, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	err = repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		for i, file := range files {
			content, err := blobs.Next(filefilter.MaxNotebookBytes, nil)
			switch {
			case errors.Is(err, git.ErrDamaged):
				unreadable = append(unreadable, file.Path)
			case errors.Is(err, git.ErrTooLarge):
			case err != nil:
				return err
			case file.Excluded == "":
				group.Go(func() error {
					measured[i] = measureFile(ctx, file, content)
					return ctx.Err()
				})
			case classify.IsBinary(content):
				measured[i] = Metrics{Blob: file.Blob}
			default:
				measured[i] = Metrics{Blob: file.Blob, Lines: countLines(content)}
			}
		}
		return nil
	})
	return measured, unreadable, errors.Join(err, group.Wait())
}

func countLines(content []byte) int {
	lines := bytes.Count(content, []byte{'\n'})
	if len(content) > 0 && content[len(content)-1] != '\n' {
		lines++
	}
	return lines
}

func measureFile(ctx context.Context, file history.File, raw []byte) Metrics {
	content := filefilter.Text(file.Path, raw)
	m := Metrics{
		Blob:  file.Blob,
		Kind:  string(classify.File(file.Path, content)),
		Bytes: len(raw),
		Lines: countLines(content),
		Parts: feature.Sections(file.Path, content),
	}
	name, content := AsScript(file.Path, content)
	if !syntax.Supported(name) {
		return m
	}
	parsed, err := syntax.Outline(ctx, name, content)
	if err != nil {
		m.Problem = "it is " + err.Error()
		return m
	}
	m.Complexity, m.HTMLTags = parsed.Complexity, parsed.HTMLTags
	for _, symbol := range parsed.Symbols {
		if symbol.Kind.Callable() {
			m.Functions = append(
				m.Functions,
				Function{symbol.Name, int32(symbol.StartLine - 1), int32(symbol.EndLine - 1), symbol.Complexity},
			)
		}
	}
	if m.Parts != nil {
		return m
	}
	m.Parts = feature.Classes(name, parsed.Symbols)
	if m.Kind == string(classify.Source) {
		m.Parts = append(m.Parts, feature.Routes(ctx, name, content, m.AllParts())...)
	}
	return m
}

// AsScript makes a notebook's cells a Python file, with IPython's own lines
// commented out. Other files stay as they are.
func AsScript(file string, content []byte) (string, []byte) {
	if !lang.Of(file).Notebook {
		return file, content
	}
	var script []byte
	for line := range bytes.Lines(content) {
		if isIPythonCommand(bytes.TrimSpace(line)) {
			script = append(script, '#')
		}
		script = append(script, line...)
	}
	return file + ".py", script
}

// isIPythonCommand is true for "%time" and "!ls", and false for a line that starts with the operator % or !=.
func isIPythonCommand(line []byte) bool {
	return len(line) > 1 && (line[0] == '%' || line[0] == '!') && line[1] != ' ' && line[1] != '='
}

// AllParts returns its functions, and then its Parts.
func (m Metrics) AllParts() []feature.Part {
	parts := make([]feature.Part, 0, len(m.Functions)+len(m.Parts))
	for _, f := range m.Functions {
		parts = append(parts, feature.Part{Kind: feature.Function, Name: f.Name, First: f.First, Last: f.Last})
	}
	return append(parts, m.Parts...)
}
