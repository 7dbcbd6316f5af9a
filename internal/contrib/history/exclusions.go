package history

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
)

// lateExclusions returns the reasons that depend on other files than the one
// in question: virtual environments and .gitattributes. A later commit may
// change them, so they cannot be part of what is cached.
func lateExclusions(repo *git.Repo, g *graph, v view, filter filefilter.Filter) ([]string, []report.Omission, error) {
	head := v.head
	environments := map[string]bool{}
	attributes := &classify.Attributes{}
	for id, file := range g.paths {
		if dir, ok := classify.VirtualEnv(file); ok {
			environments[dir] = true
		}
		if path.Base(file) != ".gitattributes" || head == nil {
			continue
		}
		if found := head.tree.get(pathID(id)); found != nil && found.excluded == "" {
			content, err := textFile(repo, file, found.blob)
			if err != nil {
				return nil, nil, err
			}
			attributes.Add(file, content)
		}
	}
	reasons := make([]string, len(g.paths))
	var marked []pathID
	for id, file := range g.paths {
		if filter.Includes(file) {
			continue
		}
		kind := classify.Source
		if top, rest, _ := strings.Cut(file, "/"); len(environments) > 0 {
			for ; rest != "" && kind != classify.Vendored; top, rest = descend(top, rest) {
				if environments[top] && isEnvironmentPart(rest) {
					kind = classify.Vendored
				}
			}
		}
		if reasons[id] = filefilter.ByKind(kind, string(kind)); reasons[id] != "" {
			continue
		}
		kind = attributes.Apply(file, kind)
		if reasons[id] = filefilter.ByKind(kind, string(kind)); reasons[id] != "" {
			marked = append(marked, pathID(id))
		}
	}
	notes, err := reviewMarks(repo, g, v, marked, reasons)
	return reasons, notes, err
}

func descend(dir, rest string) (string, string) {
	next, rest, _ := strings.Cut(rest, "/")
	return dir + "/" + next, rest
}

// isEnvironmentPart spares a project that was made inside its own environment.
func isEnvironmentPart(rest string) bool {
	first, _, _ := strings.Cut(rest, "/")
	return slices.Contains([]string{"bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "etc"}, first)
}
