package manifest

import (
	"cmp"
	"encoding/xml"
	"slices"
)

type msbuildProject struct {
	Groups []struct {
		Properties []xmlProperty `xml:",any"`
	} `xml:"PropertyGroup"`
	References []nugetPackage `xml:"ItemGroup>PackageReference"`
	Global     []nugetPackage `xml:"ItemGroup>GlobalPackageReference"`
	Central    []nugetPackage `xml:"ItemGroup>PackageVersion"`
	// Listed is what packages.config holds.
	Listed []nugetPackage `xml:"package"`
}

type nugetPackage struct {
	fields struct {
		Include        string `xml:"Include,attr"`
		Update         string `xml:"Update,attr"`
		ID             string `xml:"id,attr"`
		Version        string `xml:"Version,attr"`
		Override       string `xml:"VersionOverride,attr"`
		ListedVersion  string `xml:"version,attr"`
		VersionElement string `xml:"Version"`
		Private        string `xml:"PrivateAssets,attr"`
		PrivateElement string `xml:"PrivateAssets"`
	}
	line int
}

func (p *nugetPackage) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	p.line, _ = decoder.InputPos()
	return decoder.DecodeElement(&p.fields, &start)
}

// readMSBuild reads a project file, Directory.Packages.props or packages.config.
func readMSBuild(r *reader) error {
	var project msbuildProject
	if err := decodeXML(r, &project); err != nil {
		return err
	}
	for _, group := range project.Groups {
		for _, property := range group.Properties {
			// The project's own version would make every release seem to bump its parts.
			if property.name != "Version" && property.name != "VersionPrefix" {
				r.define(property.name, property.value)
			}
			if slices.Contains([]string{"TargetFramework", "TargetFrameworks", "TargetFrameworkVersion"}, property.name) {
				r.addRuntime(".NET", r.expand(property.value), property.line)
			}
		}
	}
	isTestProject := slices.ContainsFunc(project.References, func(p nugetPackage) bool {
		return p.fields.Include == "Microsoft.NET.Test.Sdk"
	})
	for _, p := range slices.Concat(project.References, project.Listed) {
		r.addNuGetPackage(p, Dependency{Dev: isTestProject || p.fields.Private+p.fields.PrivateElement != ""})
	}
	for _, p := range project.Global {
		r.addNuGetPackage(p, Dependency{Dev: true})
	}
	for _, p := range project.Central {
		r.addNuGetPackage(p, Dependency{Shared: true})
	}
	return nil
}

func (r *reader) addNuGetPackage(p nugetPackage, d Dependency) {
	d.Name = cmp.Or(p.fields.Include, p.fields.Update, p.fields.ID)
	d.Version = r.expand(cmp.Or(p.fields.Override, p.fields.Version, p.fields.VersionElement, p.fields.ListedVersion))
	d.Line = p.line
	r.addDependency(d)
}
