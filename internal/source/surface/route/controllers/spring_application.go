package controllers

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/text"
)

const springPropertyFiles = "**/src/main/resources/application.{properties,yml,yaml}"

var (
	springPropertyWords = []string{"context-path", "contextPath", "=/", "= /", ": /", `: "/`, ": '/"}
	springPlaceholder   = text.LazyRegexp(`\$\{([^{}:]+)(:[^{}]*)?\}`)
	springPropertyLine  = text.LazyRegexp(`(?m)^[ \t]*([\w.-]+)[ \t]*[=:](.*)$`)
	springPrefixKeys    = []string{
		"server.servlet.contextpath", "server.contextpath", "spring.webflux.basepath", "spring.mvc.servlet.path",
	}
)

// springApplication is the configuration that a module's controllers run under.
type springApplication struct {
	properties map[string]string
	chains     []springChain
}

// springModule is the folder above a file's "src", with its last slash.
func springModule(path string) string {
	module, _, found := strings.Cut("/"+path, "/src/")
	if !found {
		return ""
	}
	return strings.TrimPrefix(module+"/", "/")
}

// application returns that of a file's module. A module without properties is a library, and
// belongs to the repository's application if there is only one.
func (p springProject) application(path string) *springApplication {
	module := springModule(path)
	if app := p.applications[module]; app != nil {
		return app
	}
	app := &springApplication{properties: map[string]string{}}
	p.applications[module] = app
	home := module
	files := p.propertyFiles(home)
	if len(files) == 0 {
		found := route.SearchSource(p.revision, nil, "**/src/main/resources/application.*")
		if len(found) > 0 && springModule(found[0]) == springModule(found[len(found)-1]) {
			home = springModule(found[0])
			files = p.propertyFiles(home)
		}
	}
	for _, file := range files {
		maps.Copy(app.properties, springProperties(file))
	}
	for _, config := range route.SearchSource(p.revision, springSecurityWords, springSources...) {
		owner := springModule(config)
		if owner == module || owner == home || len(p.propertyFiles(owner)) == 0 {
			app.chains = append(app.chains, p.chains(p.File(config))...)
		}
	}
	slices.SortStableFunc(app.chains, func(a, b springChain) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(len(b.patterns), len(a.patterns)))
	})
	return app
}

// propertyFiles returns a module's files, with the one that takes precedence last.
func (p springProject) propertyFiles(module string) []*surface.File {
	var files []*surface.File
	for _, extension := range []string{"yaml", "yml", "properties"} {
		if file := p.revision.File(module + "src/main/resources/application." + extension); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// prefix is the context path, and the servlet's path after it.
func (a *springApplication) prefix() string {
	var parts []string
	for _, key := range springPrefixKeys {
		parts = append(parts, a.expand(a.properties[key]))
	}
	return route.JoinPath(parts...)
}

// expand replaces ${key} and ${key:default}, from the inside out.
func (a *springApplication) expand(text string) string {
	const maxRounds, maxLength = 5, 2000
	for round := 0; round < maxRounds && len(text) < maxLength; round++ {
		text = springPlaceholder().ReplaceAllStringFunc(text, func(placeholder string) string {
			match := springPlaceholder().FindStringSubmatch(placeholder)
			if value, found := a.properties[springKey(match[1])]; found {
				return value
			}
			return cmp.Or(match[2], ":"+route.UnknownPrefix)[1:]
		})
	}
	return springPlaceholder().ReplaceAllString(text, route.UnknownPrefix)
}

// springKey makes the spellings of one key the same: context-path and contextPath.
func springKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(key, "-", ""))
}

// springProperties reads the properties of a file's first document. The later ones are
// for profiles.
func springProperties(file *surface.File) map[string]string {
	properties := map[string]string{}
	if strings.HasSuffix(file.Path, ".properties") {
		first, _, _ := strings.Cut(string(file.Content), "\n#---")
		for _, match := range springPropertyLine().FindAllStringSubmatch(first, -1) {
			properties[springKey(match[1])] = strings.TrimSpace(match[2])
		}
		return properties
	}
	// Maven fills in @name@ before the file is read, and YAML does not allow it.
	content := bytes.ReplaceAll(file.Content, []byte(": @"), []byte(": _"))
	var document yaml.Node
	if err := yaml.NewDecoder(bytes.NewReader(content)).Decode(&document); err != nil || len(document.Content) == 0 {
		if file.Contains("context-path") {
			properties[springPrefixKeys[0]] = route.UnknownPrefix
		}
		return properties
	}
	var flatten func(prefix string, mapping *yaml.Node)
	flatten = func(prefix string, mapping *yaml.Node) {
		for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			key, value := prefix+springKey(mapping.Content[i].Value), mapping.Content[i+1]
			if value.Kind == yaml.ScalarNode {
				properties[key] = value.Value
			}
			flatten(key+".", value)
		}
	}
	flatten("", document.Content[0])
	return properties
}

// springConfiguration is the part of a file that can affect every route of an application.
func springConfiguration(file *surface.File) string {
	if surface.MatchesAny(springSources, file.Path) {
		if file.Contains(springSecurityWords...) {
			return string(file.Content)
		}
		return ""
	}
	var lines []string
	for key, value := range springProperties(file) {
		if strings.HasPrefix(value, "/") || slices.Contains(springPrefixKeys, key) {
			lines = append(lines, key+"="+value)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
