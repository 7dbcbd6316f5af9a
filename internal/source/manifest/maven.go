package manifest

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// javaVersionProperties are in order of precedence.
var javaVersionProperties = []string{
	"maven.compiler.release", "maven.compiler.source", "maven.compiler.target", "java.version",
}

type pom struct {
	mavenArtifact
	Parent     mavenArtifact `xml:"parent"`
	Properties struct {
		All []xmlProperty `xml:",any"`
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

type xmlProperty struct {
	name string
	locatedValue
}

func (p *xmlProperty) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	p.name = start.Name.Local
	return p.locatedValue.UnmarshalXML(decoder, start)
}

func decodeXML[T any](r *reader, into *T) error {
	decoder := xml.NewDecoder(bytes.NewReader(r.content))
	decoder.Entity = xml.HTMLEntity
	// The content is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	err := decoder.Decode(into)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return r.fail(syntax.Line, "not valid XML: "+syntax.Msg)
	}
	if err != nil {
		return r.fail(1, "not valid XML: "+err.Error())
	}
	return nil
}

func readPOM(r *reader) error {
	var project pom
	if err := decodeXML(r, &project); err != nil {
		return err
	}
	r.inScope["project.groupId"] = cmp.Or(project.Group, project.Parent.Group)
	lines := map[string]int{}
	for _, property := range project.Properties.All {
		// The project's own version stays unexpanded, or every release would seem to
		// bump its sibling modules.
		if property.name != "revision" {
			r.define(property.name, property.value)
		}
		lines[property.name] = property.line
	}
	r.Name = r.expand("${project.groupId}") + ":" + r.expand(project.Artifact.value)
	for _, name := range javaVersionProperties {
		r.addRuntime("Java", r.expand(r.Variables[name]), lines[name])
	}
	r.addArtifact(project.Parent, Dependency{})
	for _, section := range append(project.Profiles, project.mavenSection) {
		for i, dependency := range append(section.Dependencies, section.Managed...) {
			isTest := strings.TrimSpace(dependency.Scope) == "test"
			r.addArtifact(dependency.mavenArtifact, Dependency{Dev: isTest, Shared: i >= len(section.Dependencies)})
		}
		for _, plugin := range append(section.Plugins, section.ManagedPlugins...) {
			plugin.Group = cmp.Or(plugin.Group, "org.apache.maven.plugins")
			r.addArtifact(plugin.mavenArtifact, Dependency{Dev: true})
			if plugin.Artifact.value == "maven-compiler-plugin" {
				release := cmp.Or(plugin.Release, plugin.Source)
				r.addRuntime("Java", r.expand(release.value), release.line)
			}
		}
	}
	return nil
}

func (r *reader) addArtifact(a mavenArtifact, d Dependency) {
	if artifact := r.expand(a.Artifact.value); artifact != "" {
		d.Name = r.expand(a.Group) + ":" + artifact
		d.Version = r.expand(a.Version)
		d.Line = a.Artifact.line
		r.addDependency(d)
	}
}
