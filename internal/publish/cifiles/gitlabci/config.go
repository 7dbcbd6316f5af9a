// Package gitlabci writes recount's GitLab job. It reads the project's
// .gitlab-ci.yml to find where the job can go without changing which pipelines
// the project has.
package gitlabci

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"
)

// The project's file, and the file and name of recount's job.
const (
	MainFile = ".gitlab-ci.yml"
	JobFile  = ".gitlab/recount.yml"
	JobName  = "recount"
)

// These limits are at or above GitLab's own.
const (
	maxFiles     = 150
	maxFileBytes = 4 << 20
	maxNesting   = 11
	maxListItems = 10_000
)

const referenceTag = "!reference"

// mapping is YAML of no fixed shape: most keywords take a string, a list or a mapping.
type mapping = map[string]any

// config is the main file with all that it includes.
type config struct {
	files fs.FS
	top   mapping
	seen  map[string]bool
	// unread names the includes that are not in the repository.
	unread []string
	// templates are those of GitLab's own whose jobs run in branch pipelines.
	templates []string
	// jobs caches the results of job.
	jobs map[string]mapping
}

func readConfig(files fs.FS) (*config, error) {
	c := &config{files: files, seen: map[string]bool{}, jobs: map[string]mapping{}}
	var err error
	c.top, err = c.readFile(MainFile)
	return c, err
}

// readFile merges a file with those that it includes. As in GitLab, its own keys win.
func (c *config) readFile(name string) (mapping, error) {
	if c.seen[name] {
		return nil, nil
	}
	c.seen[name] = true
	if name == JobFile {
		return nil, nil
	}
	if len(c.seen) > maxFiles+1 {
		return nil, fmt.Errorf("%s includes more than %d files, which is GitLab's limit", MainFile, maxFiles)
	}
	own, err := parseFile(c.files, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var merged mapping
	for _, entry := range asList(own["include"]) {
		included, err := c.include(entry)
		if err != nil {
			return nil, err
		}
		merged = merge(merged, included)
	}
	return merge(merged, own), nil
}

func (c *config) include(entry any) (mapping, error) {
	fields, _ := entry.(mapping)
	local, isString := entry.(string)
	if !isString {
		local = asString(fields["local"])
	}
	local = strings.TrimPrefix(strings.TrimPrefix(local, "./"), "/")
	template := asString(fields["template"])
	switch {
	case local != JobFile && fields["rules"] != nil:
		c.unread = append(c.unread, "an include with rules")
	case template != "":
		return c.includeTemplate(template), nil
	case local == "" || strings.Contains(local, "://") || strings.Contains(local, "$"):
		c.unread = append(c.unread, "an include from elsewhere")
	default:
		return c.includeLocal(local)
	}
	return nil, nil
}

func (c *config) includeLocal(pattern string) (mapping, error) {
	names := []string{pattern}
	if strings.Contains(pattern, "*") {
		// To GitLab, "ci/**.yml" is every such file below ci.
		pattern = strings.ReplaceAll(pattern, "**.", "**/*.")
		var err error
		names, err = doublestar.Glob(c.files, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		if err != nil {
			return nil, fmt.Errorf("the include %s: %w", pattern, err)
		}
	}
	var merged mapping
	for _, name := range names {
		included, err := c.readFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			c.unread = append(c.unread, name)
		} else if err != nil {
			return nil, err
		}
		merged = merge(merged, included)
	}
	return merged, nil
}

// includeTemplate imitates what one of GitLab's templates does to pipelines.
func (c *config) includeTemplate(name string) mapping {
	workflow := func(condition string) mapping {
		return mapping{"workflow": mapping{"rules": []any{mapping{"if": condition}}}}
	}
	switch {
	case strings.HasPrefix(name, "Workflows/MergeRequest-Pipelines"):
		return workflow("$CI_MERGE_REQUEST_IID")
	case strings.HasPrefix(name, "Workflows/Branch-Pipelines"):
		return workflow("$CI_COMMIT_BRANCH")
	case strings.Contains(name, ".latest."):
		// These have jobs for merge request pipelines too.
		c.unread = append(c.unread, name)
	default:
		c.templates = append(c.templates, name)
	}
	return nil
}

// parseFile returns the last document, since a header of inputs may come first.
func parseFile(files fs.FS, name string) (mapping, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxFileBytes>>20)
	}
	var last mapping
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return last, nil
		}
		if err != nil {
			return nil, err
		}
		normalize(&node)
		var document mapping
		if err := node.Decode(&document); err != nil {
			return nil, err
		}
		if document != nil {
			last = document
		}
	}
}

// normalize rewrites what GitLab accepts and the YAML library would lose or
// refuse: !reference, and repeated keys.
func normalize(node *yaml.Node) {
	for _, child := range node.Content {
		normalize(child)
	}
	if node.Tag == referenceTag {
		key := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: referenceTag}
		path := &yaml.Node{Kind: yaml.SequenceNode, Content: node.Content}
		*node = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, path}}
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	var pairs []*yaml.Node
	valueAt := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		i, repeated := valueAt[key.Value]
		switch {
		case !repeated:
			valueAt[key.Value] = len(pairs) + 1
			pairs = append(pairs, key, value)
		case key.Value == "<<":
			sources := slices.Concat(mergeSources(value), mergeSources(pairs[i]))
			pairs[i] = &yaml.Node{Kind: yaml.SequenceNode, Content: sources}
		default:
			pairs[i] = value
		}
	}
	node.Content = pairs
}

func mergeSources(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return []*yaml.Node{value}
}

// merge joins mappings at every depth. Any other value of over replaces base's.
func merge(base, over mapping) mapping {
	merged := mapping{}
	maps.Copy(merged, base)
	for key, value := range over {
		lower, lowerIsMapping := merged[key].(mapping)
		upper, upperIsMapping := value.(mapping)
		if lowerIsMapping && upperIsMapping {
			value = merge(lower, upper)
		}
		merged[key] = value
	}
	return merged
}

// job returns a job merged with those that it extends. The result keeps the key
// "extends" only if one of those could not be read.
func (c *config) job(name string) mapping {
	if job, known := c.jobs[name]; known {
		return job
	}
	c.jobs[name] = mapping{"extends": name} // ends a cycle
	own, found := c.top[name].(mapping)
	if !found {
		return c.jobs[name]
	}
	var job mapping
	for _, parent := range asList(own["extends"]) {
		job = merge(job, c.job(asString(parent)))
	}
	own = maps.Clone(own)
	delete(own, "extends")
	c.jobs[name] = merge(job, own)
	return c.jobs[name]
}

// list flattens nested lists and follows references. An item that cannot be
// found is nil.
func (c *config) list(value any) []any {
	var items []any
	steps := 0
	var add func(value any, depth int)
	add = func(value any, depth int) {
		for _, item := range asList(value) {
			steps++
			if depth > maxNesting || steps > maxListItems {
				items = append(items, nil)
				return
			}
			fields, _ := item.(mapping)
			referencePath := asList(fields[referenceTag])
			nested, isList := item.([]any)
			switch {
			case len(referencePath) > 0:
				add([]any{c.follow(referencePath)}, depth+1)
			case isList:
				add(nested, depth+1)
			default:
				items = append(items, item)
			}
		}
	}
	add(value, 0)
	return items
}

// follow returns the value that a !reference names.
func (c *config) follow(path []any) any {
	var value any = c.job(asString(path[0]))
	for _, key := range path[1:] {
		fields, _ := value.(mapping)
		value = fields[asString(key)]
	}
	return value
}

func asList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func asString(value any) string {
	text, _ := value.(string)
	return text
}
