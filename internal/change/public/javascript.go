package public

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/source/surface"
)

func (s *side) followJavaScript(e *entry) *entry {
	var file string
	switch {
	case strings.HasPrefix(e.From, "."):
		file = path.Join(path.Dir(e.file), e.From)
	case strings.HasPrefix(e.From, "@/"), strings.HasPrefix(e.From, "~/"):
		file = path.Join(s.projectOf(e.file).folder, "src", e.From[2:])
	default:
		return nil
	}
	m := s.javaScriptModule(file)
	if m == nil {
		return nil
	}
	if e.Target == "" {
		return m.top
	}
	target, _ := s.member(m.top, e.Target, visited{})
	return target
}

// javaScriptModule takes a path with any extension or none, since TypeScript imports "a.ts" as "a.js".
func (s *side) javaScriptModule(file string) *module {
	if familyOf(file) != javaScript {
		file += ".js"
	}
	return s.module(moduleID{javaScript, moduleKey(javaScript, file)})
}

// packageJSON is what tells a library's entry points.
type packageJSON struct {
	Private bool   `json:"private"`
	Main    string `json:"main"`
	Module  string `json:"module"`
	Source  string `json:"source"`
	Types   string `json:"types"`
	Typings string `json:"typings"`
	// Exports is a path, or lists and maps of them, nested at will.
	Exports jsontext.Value    `json:"exports"`
	Files   []string          `json:"files"`
	Scripts map[string]string `json:"scripts"`
}

// buildFolders hold what is compiled from a package's source.
var buildFolders = []string{"dist", "build", "lib", "out", "esm", "cjs", "es", "types", "distribution"}

// readPackageJSON fills in a project from its package.json.
func (s *side) readPackageJSON(p *project, file *surface.File) {
	var manifest packageJSON
	if err := json.Unmarshal(file.Content, &manifest, jsontext.AllowDuplicateNames(true)); err != nil {
		p.isLibrary = true // so that a manifest which cannot be read hides nothing
		return
	}
	exports := pathsIn(manifest.Exports)
	isPackaged := len(exports) > 0 || len(manifest.Files) > 0 || manifest.Types+manifest.Typings+manifest.Module != ""
	hasMain := manifest.Main != "" || s.rest.File(path.Join(p.folder, "index.js")) != nil
	p.isLibrary = !manifest.Private && (isPackaged || hasMain && manifest.Scripts["start"] == "" && !s.isFrontEnd(p))
	if !p.isLibrary {
		return
	}
	for _, entryPoint := range append(exports, manifest.Main, manifest.Module, manifest.Source, manifest.Types) {
		if strings.Contains(entryPoint, "*") {
			folder, _ := path.Split(strings.Split(entryPoint, "*")[0])
			p.openFolders = append(p.openFolders, sourcePaths(p.folder, folder)...)
		} else if familyOf(entryPoint) == javaScript || entryPoint != "" && path.Ext(entryPoint) == "" {
			s.addEntryPoint(p, entryPoint)
		}
	}
	if len(p.roots) == 0 {
		s.addEntryPoint(p, "index.js")
	}
}

// isFrontEnd reports whether a package stands at the top of a web application in another language.
func (s *side) isFrontEnd(p *project) bool {
	return slices.ContainsFunc([]string{"manage.py", "artisan", "config/application.rb", "index.php"},
		func(file string) bool { return s.rest.File(path.Join(p.folder, file)) != nil })
}

func (s *side) addEntryPoint(p *project, entryPoint string) {
	for _, source := range sourcePaths(p.folder, entryPoint) {
		m := s.javaScriptModule(source)
		if m == nil {
			continue
		}
		// What a CommonJS module passes on is only known by running it.
		if file := s.rest.File(m.top.file); file != nil && file.Contains("require(") && !file.Contains("export ") {
			p.openFolders = append(p.openFolders, p.folder)
		}
		if !slices.Contains(p.roots, m) {
			p.roots = append(p.roots, m)
		}
		return
	}
}

// sourcePaths lists where the source of a built path may be, likeliest first.
func sourcePaths(folder, built string) []string {
	parts := strings.Split(path.Clean(built), "/")
	for len(parts) > 0 && slices.Contains(buildFolders, parts[0]) {
		parts = parts[1:]
	}
	inner := path.Join(parts...)
	return []string{
		path.Join(folder, "src", inner), path.Join(folder, "source", inner), path.Join(folder, built),
		path.Join(folder, "lib", inner), path.Join(folder, inner),
	}
}

// pathsIn returns the strings in a JSON value, apart from its keys.
func pathsIn(value jsontext.Value) []string {
	var paths []string
	decoder := jsontext.NewDecoder(bytes.NewReader(value), jsontext.AllowDuplicateNames(true))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return paths
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		if isKey := container == '{' && length%2 == 1; token.Kind() == '"' && !isKey {
			paths = append(paths, token.String())
		}
	}
}
