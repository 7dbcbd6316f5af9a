package manifest

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

var samples = []struct{ path, content, want string }{
	{"go.mod", `module example.com/shop
go 1.22
require (
	example.com/a v1.2.0
	example.com/b/v2 v2.0.1 // indirect
)
replace example.com/a => ../a
`, `example.com/shop
2 needs Go 1.22
4 example.com/a v1.2.0 => ../a
5 example.com/b/v2 v2.0.1 indirect`},
	{"web/package.json", `{"name": "shop", "engines": {"node": ">=20"}, "files": ["name", "x"],
"devDependencies": {"react": "^18.2.0", "vite": "5"},
"overrides": {"dependencies": {"no": "1"}},
"peerDependencies": {"react": ">=16", "own": "git+https://me:token@example.com/own.git"}}`, `shop
1 needs Node.js >=20
3 no overridden by 1 dev indirect
4 own git+https://example.com/own.git
4 react >=16; ^18.2.0
2 vite 5 dev`},
	{"app/build.gradle", `plugins { id 'org.springframework.boot' version '3.2.0' }
ext.wireVersion = '2.0'
android { defaultConfig { minSdkVersion 23 } }
dependencies {
    // implementation 'old:gone:1'
    implementation "org.example:wire:$wireVersion"
    api platform('org.example:bom:1.0')
    testImplementation group: 'junit', name: 'junit', version: '4.13'
    implementation project(':core')
}`, `
3 needs Android SDK 23
8 junit:junit 4.13 dev
7 org.example:bom 1.0
6 org.example:wire 2.0
1 org.springframework.boot 3.2.0`},
	{"gradle/libs.versions.toml", `[versions]
wire = "2.0"
[libraries]
wire = { group = "org.example", name = "wire", version.ref = "wire" }
json = "org.example:json:5"
[plugins]
lint = { id = "org.example.lint", version = "1" }`, `
7 org.example.lint 1 dev
5 org.example:json 5
4 org.example:wire 2.0`},
	{"Till.csproj", `<Project>
<PropertyGroup><TargetFramework>net8.0</TargetFramework><Seal>6.0</Seal></PropertyGroup>
<ItemGroup><PackageReference Include="Wax.Seal" Version="$(Seal)" />
<PackageReference Include="Lint" PrivateAssets="all"><Version>1</Version></PackageReference></ItemGroup>
</Project>`, `
2 needs .NET net8.0
4 Lint 1 dev
3 Wax.Seal 6.0`},
	{"composer.json", `{"name": "hive/shop", "require": {"php": "^8.2",
"hive/frame": "^4.0"}, "require-dev": {"hive/unit": "^10"}}`, `hive/shop
1 needs PHP ^8.2
2 hive/frame ^4.0
2 hive/unit ^10 dev`},
	{"pubspec.yaml", `name: shop
environment: {sdk: ^3.3.0}
dependencies:
  http: ^1.2.0
  own: {git: {url: "https://me:token@example.com/own.git", ref: main}}
dependency_overrides: {http: 1.1.0}`, `shop
2 needs Dart ^3.3.0
4 http ^1.2.0; overridden by 1.1.0
5 own git ref main url https://example.com/own.git`},
	{"requirements-dev.txt", `-r requirements.txt
Flask_Login[extra] >= 0.6, <1 ; python_version > "3.8"  # why
pytest==8.0 \
    --hash=sha256:00
-e git+https://example.com/a.git@v1#egg=own
b @ https://example.com/b.zip
git+https://example.com/c.git@v2
./local
ruff`, `
6 b https://example.com/b.zip dev
7 c git+https://example.com/c.git@v2 dev
2 flask-login >=0.6,<1 dev
5 own git+https://example.com/a.git@v1 dev
3 pytest ==8.0 dev
9 ruff  dev`},
	{"pyproject.toml", `[project]
name = "shop"
requires-python = ">=3.10"
dependencies = [
  "click>=8",
]
optional-dependencies.async = ["asgiref"]
[dependency-groups]
tests = ["pytest", {include-group = "lint"}]
[tool.poetry.dependencies]
Django = {version = "^5", extras = ["argon2"]}
[tool.poetry.group.docs.dependencies]
sphinx = "7"
`, `shop
3 needs Python >=3.10
7 asgiref 
5 click >=8
11 django ^5
9 pytest  dev
13 sphinx 7 dev`},
	{"Cargo.toml", `[package]
name = "shop"
rust-version = "1.75"
[dependencies]
serde = { features = ["derive"], version = "1" }
log.workspace = true
[dev-dependencies.own]
git = "https://example.com/own"
tag = "v1"
[target.'cfg(unix)'.dependencies]
libc = "0.2"
`, `shop
3 needs Rust 1.75
11 libc 0.2
6 log workspace
8 own https://example.com/own; tag v1 dev
5 serde 1`},
	{"pom.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
<parent><groupId>org.example</groupId><artifactId>base</artifactId><version>3</version></parent>
<artifactId>shop</artifactId>
<properties><java.version>17</java.version><v>5.${minor}</v><minor>1</minor><loop>${loop}</loop></properties>
<dependencies>
<dependency><groupId>junit</groupId><artifactId>api</artifactId><version>${v}</version><scope>test</scope>
<exclusions><exclusion><groupId>no</groupId><artifactId>no</artifactId></exclusion></exclusions></dependency>
<dependency><groupId>${project.groupId}</groupId><artifactId>db</artifactId><version>${loop}</version></dependency>
</dependencies>
</project>`, `org.example:shop
5 needs Java 17
7 junit:api 5.1 dev
3 org.example:base 3
9 org.example:db ${loop}`},
	{"Gemfile", `ruby "3.3.0"
gem "rails", "~> 7.1", ">= 7.1.2" # web
group :development, :test do
  if ENV["A"]
    gem 'debug', platforms: %i[mri windows]
  end
  gem "rspec"
end
gem "own",
    :git => "https://example.com/own", tag: "v1"
gem("rubocop", require: false, group: :development)
gem "pg" if ENV["DB"] == "pg"`, `
1 needs Ruby 3.3.0
5 debug  dev
9 own https://example.com/own, v1
12 pg 
2 rails ~> 7.1, >= 7.1.2
7 rspec  dev
11 rubocop  dev`},
}

func listing(m *Manifest) string {
	lines := []string{m.Name}
	for _, r := range m.Runtimes {
		lines = append(lines, fmt.Sprintf("%d needs %s %s", r.Line, r.Name, r.Version))
	}
	for _, d := range m.Dependencies {
		line := fmt.Sprintf("%d %s %s", d.Line, d.Name, d.Version)
		if d.Dev {
			line += " dev"
		}
		if d.Indirect {
			line += " indirect"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func asPowerShellSavesIt(content string) string {
	saved := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(content, "\n", "\r\n"))) {
		saved = append(saved, byte(unit), byte(unit>>8))
	}
	return string(saved)
}

func TestParse(t *testing.T) {
	for _, sample := range samples {
		for _, content := range []string{sample.content, "\ufeff" + sample.content, asPowerShellSavesIt(sample.content),
			strings.ReplaceAll(sample.content, "\n", "\r")} {
			if m, err := Parse(sample.path, []byte(content)); err != nil {
				t.Error(err)
			} else if got := listing(m); got != sample.want {
				t.Errorf("%s:\n%s\nwant:\n%s", sample.path, got, sample.want)
			}
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for path, content := range map[string]string{
		"go.mod":           "module a\nrequire b\n",
		"package.json":     "{\"a\": 1,\n\"b\" 2}",
		"Cargo.toml":       "[package]\nname = = 1\n\n",
		"pom.xml":          "<project>\n</a>",
		"requirements.txt": "flask\n<<<<<<< HEAD\n",
		"pyproject.toml":   "[project]\ndependencies = ['two words']",
	} {
		if _, err := Parse(path, []byte(content)); err == nil || !strings.HasPrefix(err.Error(), path+":2: ") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestSupported(t *testing.T) {
	for path, want := range map[string]bool{
		"requirements/base.in": true, "a/go.mod": true, "requirements.md": false, "Gemfile.lock": false,
	} {
		if Supported(path) != want {
			t.Errorf("Supported(%q) = %t", path, !want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, sample := range samples {
		f.Add(uint8(i), []byte(sample.content))
	}
	f.Fuzz(func(t *testing.T, format uint8, content []byte) {
		m, err := Parse(samples[int(format)%len(samples)].path, content)
		if err != nil {
			return
		}
		for i, d := range m.Dependencies {
			if d.Line < 1 || i > 0 && m.Dependencies[i-1].Name >= d.Name {
				t.Errorf("bad entry %+v", d)
			}
		}
	})
}

func TestRequirementsForDevelopment(t *testing.T) {
	for file, want := range map[string]bool{
		"requirements-qa.txt": true, "requirements/linting.txt": true, "mypy-requirements.txt": true,
		"requirements.txt": false, "requirements-qatar.txt": false,
	} {
		m, err := Parse(file, []byte("black==25.1.0\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Dependencies[0].Dev; got != want {
			t.Errorf("%s: Dev is %v, want %v", file, got, want)
		}
	}
}
