package manifest

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// Bounds on ${property} expansion, since properties may refer to each other.
const (
	maxExpansions    = 10
	maxPropertyBytes = 1000
)

// javaVersionProperties are in order of precedence.
var javaVersionProperties = []string{
	"maven.compiler.release", "maven.compiler.source", "maven.compiler.target", "java.version",
}

type pom struct {
	mavenArtifact
	Parent     mavenArtifact `xml:"parent"`
	Properties struct {
		All []mavenProperty `xml:",any"`
	} `xml:"properties"`
	mavenSection
	Profiles []mavenSection `xml:"profiles>profile"`
}

type mavenSection struct {
	Dependencies   []mavenDependency `xml:"dependencies>dependency"`
	Managed        []mavenDependency `xml:"dependencyManagement>dependencies>dependency"`
	Plugins        []mavenDependency `xml:"build>plugins>plugin"`
	ManagedPlugins []mavenDependency `xml:"build>pluginManagement>plugins>plugin"`
}

type mavenArtifact struct {
	Group    string       `xml:"groupId"`
	Artifact locatedValue `xml:"artifactId"`
	Version  string       `xml:"version"`
}

type mavenDependency struct {
	mavenArtifact
	Scope   string       `xml:"scope"`
	Release locatedValue `xml:"configuration>release"`
	Source  locatedValue `xml:"configuration>source"`
}

type locatedValue struct {
	value string
	line  int
}

func (v *locatedValue) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	v.line, _ = decoder.InputPos()
	return decoder.DecodeElement(&v.value, &start)
}

type mavenProperty struct {
	name string
	locatedValue
}

func (p *mavenProperty) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	p.name = start.Name.Local
	return p.locatedValue.UnmarshalXML(decoder, start)
}

type mavenProperties map[string]locatedValue

func readPOM(r *reader) error {
	decoder := xml.NewDecoder(bytes.NewReader(r.content))
	decoder.Entity = xml.HTMLEntity
	// The content is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var project pom
	if err := decoder.Decode(&project); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return r.fail(syntax.Line, "not valid XML: "+syntax.Msg)
		}
		return r.fail(1, "not valid XML: "+err.Error())
	}
	// The project's own version stays unexpanded, or every release would seem
	// to bump its sibling modules.
	properties := mavenProperties{"project.groupId": {value: cmp.Or(project.Group, project.Parent.Group)}}
	for _, property := range project.Properties.All {
		properties[property.name] = property.locatedValue
	}
	r.Name = properties.expand("${project.groupId}") + ":" + properties.expand(project.Artifact.value)
	for _, name := range javaVersionProperties {
		r.addRuntime("Java", properties.expand(properties[name].value), properties[name].line)
	}
	r.addArtifact(project.Parent, properties, false)
	for _, section := range append(project.Profiles, project.mavenSection) {
		for _, dependency := range append(section.Dependencies, section.Managed...) {
			r.addArtifact(dependency.mavenArtifact, properties, strings.TrimSpace(dependency.Scope) == "test")
		}
		for _, plugin := range append(section.Plugins, section.ManagedPlugins...) {
			plugin.Group = cmp.Or(plugin.Group, "org.apache.maven.plugins")
			r.addArtifact(plugin.mavenArtifact, properties, true)
			if plugin.Artifact.value == "maven-compiler-plugin" {
				release := cmp.Or(plugin.Release, plugin.Source)
				r.addRuntime("Java", properties.expand(release.value), release.line)
			}
		}
	}
	return nil
}

func (r *reader) addArtifact(a mavenArtifact, properties mavenProperties, dev bool) {
	if artifact := properties.expand(a.Artifact.value); artifact != "" {
		r.addDependency(Dependency{
			Name:    properties.expand(a.Group) + ":" + artifact,
			Version: properties.expand(a.Version),
			Line:    a.Artifact.line,
			Dev:     dev,
		})
	}
}

// expand leaves a property that the file does not define as it is written.
func (p mavenProperties) expand(value string) string {
	for range maxExpansions {
		before, rest, _ := strings.Cut(value, "${")
		name, after, closed := strings.Cut(rest, "}")
		property, known := p[name]
		if !closed || !known || len(property.value) > maxPropertyBytes {
			break
		}
		value = before + strings.TrimSpace(property.value) + after
	}
	return strings.TrimSpace(value)
}
