package manifest

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/text"
)

// A build script is a program, so only the usual ways to write a declaration are known.
var gradlePatterns = sync.OnceValue(func() (p struct {
	comment, coordinates, named, part, plugin, variable, minSDK, java *regexp.Regexp
}) {
	const configuration = `\b(\w*(?i:implementation|api|compile|only|runtime|classpath|kapt|ksp\w*|processor|` +
		`desugaring|bom|dependency|checks|plugins))["']?[\s(,]+`
	p.comment = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|'[^'\n]*'|//[^\n]*|/\*(?s:.*?)\*/`)
	p.coordinates = regexp.MustCompile(configuration + `(?:\w*[pP]latform[\s(]+)?` +
		`["']([\w.${}-]+:[\w.${}-]+)(?::((?:\$\{[^{}\n]*\}|[^"'\n])*))?["']`)
	p.named = regexp.MustCompile(configuration + `((?:(?:group|name|version)\s*[:=]\s*[^\s,)]+[\s,]*){2,3})`)
	p.part = regexp.MustCompile(`(group|name|version)\s*[:=]\s*([^\s,)]+)`)
	p.plugin = regexp.MustCompile(`\b(id|kotlin)[\s(]+["']([\w.-]+)["'][\s).]*version[\s(]+([^\s)]+)`)
	p.variable = regexp.MustCompile(`(?m)\b(\w+)(?:["']\]?\s*[,=]|(?::\s*String)?\s*=|\s+by\s+extra\()\s*` +
		`(?:["']([^"'\n]*)["']|(\d[\d.]*)\s*$)`)
	p.minSDK = regexp.MustCompile(`\bminSdk(?:Version)?[ \t=(]+([\w.]+)`)
	p.java = regexp.MustCompile(`(?:JavaLanguageVersion\.of\(|jvmToolchain\(|` +
		`sourceCompatibility[ \t=]+["']?(?:JavaVersion\.VERSION_)?)(\d[\d._]*)`)
	return p
})

// frameworkPlugins decide the version of the framework that the product runs on, where other
// plugins only build it.
var frameworkPlugins = []string{"org.springframework.boot", "io.quarkus", "io.micronaut.application", "io.ktor.plugin"}

// gradleMatch is a pattern's groups, and the line that they start on.
type gradleMatch struct {
	groups []string
	line   int
}

func readGradle(r *reader) error {
	patterns := gradlePatterns()
	script := patterns.comment.ReplaceAllStringFunc(string(r.content), blankComment)
	matches := func(pattern *regexp.Regexp) []gradleMatch {
		var all []gradleMatch
		for _, span := range pattern.FindAllStringSubmatchIndex(script, -1) {
			m := gradleMatch{line: r.lineAt(span[0])}
			for bounds := range slices.Chunk(span[2:], 2) {
				m.groups = append(m.groups, script[max(bounds[0], 0):max(bounds[1], 0)])
			}
			all = append(all, m)
		}
		return all
	}
	for _, m := range matches(patterns.variable) {
		// These are arguments of a dependency, or the project's own.
		if name := m.groups[0]; !slices.Contains([]string{"group", "name", "version"}, name) {
			r.define(name, m.groups[1]+m.groups[2])
		}
	}
	for _, m := range matches(patterns.coordinates) {
		r.addGradleDependency(m.groups[0], m.groups[1], m.groups[2], m.line)
	}
	for _, m := range matches(patterns.named) {
		parts := map[string]string{}
		for _, part := range patterns.part.FindAllStringSubmatch(m.groups[1], -1) {
			parts[part[1]] = gradleValue(part[2])
		}
		if parts["group"] != "" && parts["name"] != "" {
			r.addGradleDependency(m.groups[0], parts["group"]+":"+parts["name"], parts["version"], m.line)
		}
	}
	for _, m := range matches(patterns.plugin) {
		id := m.groups[1]
		if m.groups[0] == "kotlin" {
			id = "org.jetbrains.kotlin." + id
		}
		version := r.expand(gradleValue(m.groups[2]))
		r.addDependency(Dependency{Name: id, Version: version, Line: m.line, Dev: !slices.Contains(frameworkPlugins, id)})
	}
	for _, m := range matches(patterns.minSDK) {
		// A variable that is not known here is reported by the file that defines it.
		if version := r.expand(gradleValue(m.groups[0])); !strings.Contains(version, "$") {
			r.addRuntime(androidSDK, version, m.line)
		}
	}
	// On Android, Java's version is only the level of the language that is compiled.
	if androidBlock().MatchString(script) {
		return nil
	}
	for _, m := range matches(patterns.java) {
		r.addRuntime("Java", strings.ReplaceAll(m.groups[0], "_", "."), m.line)
	}
	return nil
}

const androidSDK = "Android SDK"

var androidBlock = text.LazyRegexp(`\b(?:android|compileOptions)\s*\{`)

// blankComment turns a comment into spaces, so that offsets stay. It leaves a string alone.
func blankComment(token string) string {
	if token[0] != '/' {
		return token
	}
	return strings.Repeat(" ", len(token))
}

// gradleValue is a literal's text, or else the use of a variable.
func gradleValue(written string) string {
	if strings.ContainsAny(written[:1], `"'0123456789`) {
		return strings.Trim(written, `"'`)
	}
	return "${" + written + "}"
}

func (r *reader) addGradleDependency(configuration, name, version string, line int) {
	configuration = strings.ToLower(configuration)
	isPartOf := func(word string) bool { return strings.Contains(configuration, word) }
	forBuilding := []string{"test", "debug", "classpath", "kapt", "ksp", "processor", "development", "checks", "plugins"}
	r.addDependency(Dependency{
		Name: r.expand(name), Version: r.expand(version), Line: line, Dev: slices.ContainsFunc(forBuilding, isPartOf),
	})
}

func readGradleProperties(r *reader) error {
	for line := range strings.Lines(string(r.content)) {
		name, value, found := strings.Cut(line, "=")
		name = strings.TrimSpace(name)
		// The project's own version would make every release seem to bump its modules.
		if found && name != "" && name != "version" && !strings.ContainsAny(name[:1], "#!") {
			r.define(name, value)
		}
	}
	return nil
}

// readVersionCatalog reads gradle/libs.versions.toml.
func readVersionCatalog(r *reader) error {
	settings, err := r.settings()
	versions := map[string]string{}
	entries := map[[2]string][]setting{}
	for _, entry := range settings {
		if rest, isVersion := entry.under("versions"); isVersion && len(rest) > 0 {
			versions[rest[0]] = strings.TrimSpace(versions[rest[0]] + " " + entry.value)
			if strings.Contains(strings.ReplaceAll(strings.ToLower(rest[0]), "-", ""), "minsdk") {
				r.addRuntime(androidSDK, entry.value, entry.line)
			}
		} else if len(entry.key) > 1 && (entry.key[0] == "libraries" || entry.key[0] == "plugins") {
			alias := [2]string(entry.key)
			entries[alias] = append(entries[alias], entry)
		}
	}
	for alias, fields := range entries {
		dependency := catalogEntry(fields, versions)
		dependency.Dev = alias[0] == "plugins" && !slices.Contains(frameworkPlugins, dependency.Name)
		r.addDependency(dependency)
	}
	// The map's order must not decide which of two aliases of one library gives its line.
	slices.SortFunc(r.Dependencies, func(a, b Dependency) int { return a.Line - b.Line })
	return err
}

// catalogEntry joins the fields of one library or plugin.
func catalogEntry(fields []setting, versions map[string]string) Dependency {
	d := Dependency{Line: fields[0].line, Shared: true}
	for _, field := range fields {
		switch strings.Join(field.key[2:], ".") {
		case "":
			parts := strings.Split(field.value, ":")
			nameParts := min(len(parts), 2)
			if field.key[0] == "plugins" {
				nameParts = 1
			}
			d.Name = strings.Join(parts[:nameParts], ":")
			d.Version = strings.Join(parts[nameParts:], ":")
		case "module", "id":
			d.Name = field.value
		case "group":
			d.Name = field.value + d.Name
		case "name":
			d.Name += ":" + field.value
		case "version.ref":
			d.Version = versions[field.value]
		default:
			d.Version = strings.TrimSpace(d.Version + " " + field.value)
		}
	}
	return d
}
