package public

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text"
)

// project is the folder of the nearest manifest above a file.
type project struct {
	folder string
	// isLibrary is true too where nothing tells, so that a break is not hidden.
	isLibrary bool
	// lacksManifest marks the project that stands in where no manifest is found.
	lacksManifest bool
	// roots are the only modules that users can import, if the manifest says so.
	roots []*module
	// openFolders hold modules that users can import besides the roots.
	openFolders []string
}

// evidence is a file that tells a library from an application.
type evidence struct {
	// file is a path from the project's folder, or a pattern such as "*.csproj".
	file string
	// words, if set, are looked for in the file: one must be there.
	words     []string
	isLibrary bool
	// isModule marks what may as well be one part of an application in the same repository.
	isModule bool
}

func library(file string, words ...string) evidence {
	return evidence{file: file, words: words, isLibrary: true}
}

func application(file string, words ...string) evidence {
	return evidence{file: file, words: words}
}

func libraryOrModule(file string, words ...string) evidence {
	return evidence{file: file, words: words, isLibrary: true, isModule: true}
}

// programEvidence finds, anywhere in a repository, the application that its modules belong to.
var programEvidence = map[family][]evidence{
	jvm: {
		application("**/pom.xml", "spring-boot-maven-plugin", "quarkus-maven-plugin", "<packaging>war"),
		application("**/build.gradle*", "applicationId"),
		application("**/application.yml"),
		application("**/application.properties"),
	},
	"C#":    {application("**/*.csproj", "Sdk.Web", "Sdk.Blazor", "WinExe", "<UseMaui>")},
	"Swift": {application("**/project.pbxproj", "product-type.application")},
}

// publishingEvidence shows that a repository publishes packages, so that its application may be a demo.
var publishingEvidence = map[family][]evidence{
	jvm: {
		library("**/pom.xml", "maven-gpg-plugin", "central-publishing", "nexus-staging"),
		library("**/*.gradle*", "maven-publish", "maven.publish", "mavenPublish", "bintray"),
	},
	"C#":    {library("**/*.props", "<PackageLicense", "<PackageTags>")},
	"Swift": {library("Package.swift", ".library("), library("**/*.podspec")},
}

func gradleEvidence(file string) []evidence {
	return []evidence{
		library(file, "maven-publish", "maven.publish"),
		libraryOrModule(file, "java-library", "android.library"),
		application(file, "android.application", "springframework.boot", "spring.boot", "io.quarkus", "mainClass"),
		libraryOrModule(file),
	}
}

// evidenceByFamily is tried in order, in each folder from a file's own upwards.
var evidenceByFamily = map[family][]evidence{
	python: {
		application("pyproject.toml", "package-mode = false", "package = false", "Private ::"),
		application("Dockerfile", "EXPOSE "),
		library("pyproject.toml", "classifiers"),
		library("setup.py", "setup("),
		library("setup.cfg", "[metadata]"),
		application("manage.py", "DJANGO_SETTINGS_MODULE"),
		application("Procfile"),
		application("app/main.py"),
		library("pyproject.toml", "[build-system]"),
		application("pyproject.toml", "[project]\nname", "[project]\r\nname"),
		application("requirements.txt"),
		application("Pipfile"),
	},
	jvm: slices.Concat([]evidence{
		application("pom.xml", "spring-boot-maven-plugin", "quarkus-maven-plugin", "<packaging>war", "<mainClass>"),
		libraryOrModule("pom.xml"),
	}, gradleEvidence("build.gradle"), gradleEvidence("build.gradle.kts")),
	"C#": {
		library("*.csproj", "<PackageId>", "<IsPackable>true", "<GeneratePackageOnBuild>true"),
		application("*.csproj", "Sdk.Web", "Sdk.Worker", "Sdk.Blazor", "Exe</OutputType>", "<IsPackable>false"),
		libraryOrModule("*.csproj"),
		application("ProjectSettings/ProjectVersion.txt"),
	},
	"Ruby": {
		application("config/application.rb", "Rails::Application"),
		library("*.gemspec"), application("config.ru"), application("Gemfile"),
	},
	"PHP": {
		application("artisan"),
		application("composer.json", `"type": "project"`),
		library("composer.json", `"name"`),
		application("composer.json"),
	},
	"Swift": {
		libraryOrModule("Package.swift", ".library("), application("Package.swift"), application("Info.plist"),
	},
	javaScript: {library("package.json", `"name"`, `"private"`, `"main"`, `"scripts"`, `ependencies"`, `"exports"`)},
	rust:       {library("Cargo.toml")},
	golang:     {library("go.mod")},
}

func (s *side) projectOf(file string) *project {
	return s.projectIn(moduleID{familyOf(file), path.Dir(file)})
}

func (s *side) projectIn(folder moduleID) *project {
	if known := s.projects[folder]; known != nil {
		return known
	}
	p := s.readProject(folder)
	above := moduleID{folder.family, path.Dir(folder.key)}
	switch {
	case p != nil:
	case above == folder:
		p = &project{folder: ".", isLibrary: !s.isPartOfProgram(folder.family), lacksManifest: true}
	default:
		p = s.projectIn(above)
	}
	s.projects[folder] = p
	return p
}

// readProject returns nil if the folder is not the top of a project.
func (s *side) readProject(folder moduleID) *project {
	if folder.family == python && folder.key != "." && s.rest.File(path.Join(folder.key, "__init__.py")) != nil {
		return nil
	}
	for _, sign := range evidenceByFamily[folder.family] {
		file := s.rest.File(s.locate(folder.key, sign.file))
		if file == nil || len(sign.words) > 0 && !file.Contains(sign.words...) {
			continue
		}
		p := &project{folder: folder.key, isLibrary: sign.isLibrary}
		if sign.isModule && s.isPartOfProgram(folder.family) {
			p.isLibrary = false
		}
		switch folder.family {
		case javaScript:
			s.readPackageJSON(p, file)
		case rust:
			s.readCargoToml(p, file)
		case golang:
			p.isLibrary = !s.isGoProgram(p.folder)
		}
		return p
	}
	return nil
}

var demoWords = text.LazyRegexp(`sample|demo|example`)

// isPartOfProgram reports whether the repository builds an application and publishes nothing.
func (s *side) isPartOfProgram(of family) bool {
	isFound := func(sign evidence) bool {
		return slices.ContainsFunc(s.list(sign.file, sign.words...), func(file string) bool {
			lower := strings.ToLower(file)
			isDemo := demoWords().MatchString(lower)
			return !isDemo && !IsSideFile(lower) && classify.Path(file) != classify.Test
		})
	}
	return slices.ContainsFunc(programEvidence[of], isFound) && !slices.ContainsFunc(publishingEvidence[of], isFound)
}

// locate returns the path of the first file in a folder that matches the pattern.
func (s *side) locate(folder, pattern string) string {
	if strings.HasPrefix(pattern, "*") {
		for _, file := range s.list("**/" + pattern) {
			if path.Dir(file) == folder {
				return file
			}
		}
	}
	return path.Join(folder, pattern)
}

// isGoProgram reports whether a module's top is a command, or is empty beside a cmd folder.
func (s *side) isGoProgram(folder string) bool {
	for _, name := range s.list(inFolder(folder, "*.go")) {
		file := s.rest.File(name)
		if file != nil && !strings.HasSuffix(name, "_test.go") && !file.Contains("//go:build") {
			return file.Contains("package main")
		}
	}
	return len(s.list(inFolder(folder, "cmd/**/*.go"))) > 0
}

var (
	// privateFolders hide what they hold at any depth.
	privateFolders = []string{"internal", "examples", "_examples", "testdata", "__mocks__", "migrations"}
	// sideFolders do so only beside a project's code, since a package of it may have such a name.
	sideFolders = []string{
		"example", "samples", "sample", "demo", "demos", "scripts", "script", "tools", "bin", "cmd", "docs", "doc",
		"bench", "benches", "benchmark", "benchmarks", "sandbox", "fuzz",
	}
	buildScripts = []string{"setup.py", "conftest.py", "noxfile.py", "tasks.py", "fabfile.py", "build.rs"}
	// importedFolders hold the packages of an application that are written for others.
	importedFolders = []string{"client", "sdk", "pkg"}
	offeredFolders  = []string{"client", "sdk", "api", "apis"}
	// assetFolders hold what an application serves to browsers.
	assetFolders = []string{"assets", "static", "public", "wwwroot", "webapp"}
)

// IsSideFile reports whether a path is that of an example, a tool or something else beside the product.
func IsSideFile(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains(privateFolders, folder) || slices.Contains(sideFolders, folder) ||
			strings.HasPrefix(folder, ".") && folder != "."
	})
}

func (s *side) isServer(p *project) bool {
	dockerfile := s.rest.File(path.Join(p.folder, "Dockerfile"))
	return dockerfile != nil && dockerfile.Contains("EXPOSE ")
}

// mayPublish reports whether a file is part of something that other repositories use.
func (s *side) mayPublish(file string) bool {
	// A page or a single-file component is used as a whole, and the functions in it are its own.
	if classify.Path(file) == classify.Test || classify.IsMigration(file) || lang.Of(file).Page {
		return false
	}
	p := s.projectOf(file)
	inner := strings.TrimPrefix(file, p.folder+"/")
	first, _, _ := strings.Cut(inner, "/")
	if slices.Contains(buildScripts, inner) || IsSideFile(path.Join(p.folder, first, "file")) {
		return false
	}
	folders := strings.Split(path.Dir(inner), "/")
	if familyOf(file) == golang && slices.Contains(folders, "cmd") {
		return false
	}
	// A script that is served to browsers is the application's own, unless a package.json offers it.
	isAssets := func(folder string) bool { return slices.Contains(assetFolders, folder) }
	if familyOf(file) == javaScript && p.lacksManifest && slices.ContainsFunc(folders, isAssets) {
		return false
	}
	// Entry points say for themselves which modules are private.
	hasEntryPoints := len(p.roots) > 0 && len(p.openFolders) == 0
	isPrivate := func(folder string) bool { return slices.Contains(privateFolders, folder) }
	if !hasEntryPoints && slices.ContainsFunc(folders, isPrivate) {
		return false
	}
	// A server's pkg folder holds its own helpers, beside any client that it offers.
	if !p.isLibrary && first == "pkg" && s.isServer(p) {
		return familyOf(file) == golang && len(folders) > 1 && slices.Contains(offeredFolders, folders[1])
	}
	// Any Go package can be imported, with no manifest of its own.
	return p.isLibrary || familyOf(file) == golang && slices.Contains(importedFolders, first)
}
