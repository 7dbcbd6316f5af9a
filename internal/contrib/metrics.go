package contrib

import (
	"bytes"
	"context"
	"errors"
	"runtime"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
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

// fileMetrics is what a file's content says. Of an excluded file, only Lines is known.
type fileMetrics struct {
	Blob                               string
	Kind                               string         `json:",omitzero"`
	Bytes, Lines, Complexity, HTMLTags int            `json:",omitzero"`
	Functions                          []functionSpan `json:",omitzero"`
	// Parts holds its sections, or else its classes and routes.
	Parts []feature.Part `json:",omitzero"`
	// Problem says why the file could not be parsed.
	Problem string `json:",omitzero"`
}

// functionSpan spans the lines from First to Last, counted from 0.
type functionSpan struct {
	Name        string
	First, Last int32
	Complexity  int
}

// measureFiles fills in s.metrics. It reads only the files that changed since the last run.
func (s *source) measureFiles(ctx context.Context, store *cache.Store) error {
	key := cache.Key(s.repo.GitDir)
	var earlier map[string]fileMetrics
	stored, ok := store.GetVersion("measures", key, history.BuildKey())
	if ok && json.Unmarshal(stored, &earlier) != nil {
		earlier = nil
	}
	s.metrics = make(map[string]fileMetrics, len(s.history.Files))
	var changed []history.File
	for _, file := range s.history.Files {
		old := earlier[file.Path]
		// A file that was excluded last time has only its lines counted, and no Kind.
		hasEnough := old.Kind != "" || file.Excluded != ""
		switch {
		case !hasLines(file):
		case old.Blob == file.Blob && hasEnough && old.Problem == "":
			s.metrics[file.Path] = old
		default:
			changed = append(changed, file)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	measured, err := s.readMetrics(ctx, changed)
	if err != nil {
		return err
	}
	for i, file := range changed {
		s.metrics[file.Path] = measured[i]
	}
	if store != nil {
		if stored, err := json.Marshal(s.metrics, jsontext.AllowInvalidUTF8(true)); err == nil {
			store.PutVersion("measures", key, history.BuildKey(), stored)
		}
	}
	return nil
}

func hasLines(file history.File) bool {
	switch file.Excluded {
	case string(classify.Media), filefilter.Binary, filefilter.Link, filefilter.Submodule, filefilter.Missing:
		return false
	}
	return true
}

// readMetrics reads the files from git one by one, and parses them in parallel.
func (s *source) readMetrics(ctx context.Context, files []history.File) ([]fileMetrics, error) {
	ids := make([]string, len(files))
	for i, file := range files {
		ids[i] = file.Blob
	}
	measured := make([]fileMetrics, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	err := s.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		for i, file := range files {
			content, err := blobs.Next(filefilter.MaxNotebookBytes, nil)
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
	return measured, errors.Join(err, group.Wait())
}

func countLines(content []byte) int {
	lines := bytes.Count(content, []byte{'\n'})
	if len(content) > 0 && content[len(content)-1] != '\n' {
		lines++
	}
	return lines
}

func measureFile(ctx context.Context, file history.File, raw []byte) fileMetrics {
	content := filefilter.Text(file.Path, raw)
	m := fileMetrics{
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
				functionSpan{symbol.Name, int32(symbol.StartLine - 1), int32(symbol.EndLine - 1), symbol.Complexity},
			)
		}
	}
	if m.Parts != nil {
		return m
	}
	m.Parts = feature.Classes(name, parsed.Symbols)
	if m.Kind == string(classify.Source) {
		m.Parts = append(m.Parts, feature.Routes(ctx, name, content, m.allParts())...)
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
