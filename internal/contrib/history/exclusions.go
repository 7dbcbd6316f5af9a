package history

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
)

// exclusions holds what depends on other files: virtual environments, .gitattributes, and
// what was given or generated. A later commit may change all these, so they are not cached.
type exclusions struct {
	// excludedAs says, by PathID, why a file is excluded, or is empty.
	excludedAs []string
	// given is set, by version, if the lines that it adds were given or generated.
	given []Fate
}

func contextExclusions(repo *git.Repo, v graph.View, filter filefilter.Filter) (exclusions, []report.Omission, error) {
	attributes, err := headAttributes(repo, v)
	if err != nil {
		return exclusions{}, nil, err
	}
	environments := map[string]bool{}
	for _, file := range v.Paths {
		if dir, ok := classify.VirtualEnv(file); ok {
			environments[dir] = true
		}
	}
	reasons := make([]string, len(v.Paths))
	var marked []graph.PathID
	for id, file := range v.Paths {
		if filter.Includes(file) {
			continue
		}
		if len(environments) > 0 && isInEnvironment(file, environments) {
			reasons[id] = string(classify.Vendored)
			continue
		}
		reasons[id] = markedAs(attributes, file)
		if reasons[id] != "" {
			marked = append(marked, graph.PathID(id))
		}
	}
	notes, err := reviewMarks(repo, v, marked, reasons)
	excludeOutput(v, filter, reasons)
	return exclusions{reasons, excludeGiven(v, filter, reasons)}, notes, err
}

// environmentFolders are those that a virtual environment is made of. Other files
// in it count, since people also make their project inside its environment.
var environmentFolders = []string{"bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "etc"}

func isInEnvironment(file string, environments map[string]bool) bool {
	dir, rest, _ := strings.Cut(file, "/")
	for rest != "" {
		next, below, _ := strings.Cut(rest, "/")
		if environments[dir] && slices.Contains(environmentFolders, next) {
			return true
		}
		dir += "/" + next
		rest = below
	}
	return false
}

func isAttributesFile(file string) bool {
	return path.Base(file) == ".gitattributes"
}

// headAttributes reads every .gitattributes of the head.
func headAttributes(repo *git.Repo, v graph.View) (*classify.Attributes, error) {
	attributes := &classify.Attributes{}
	for id, name := range v.Paths {
		if v.Head == nil || !isAttributesFile(name) {
			continue
		}
		file := v.Head.Files().Get(graph.PathID(id))
		if file == nil || file.Excluded != "" {
			continue
		}
		content, err := graph.TextFile(repo, name, file.Blob)
		if err != nil {
			return nil, err
		}
		attributes.Add(name, content)
	}
	return attributes, nil
}

// markedAs returns the reason for which attributes exclude a file, or "".
func markedAs(attributes *classify.Attributes, file string) string {
	kind := attributes.Apply(file, classify.Source)
	return filefilter.ByKind(kind, string(kind))
}
