package manifest

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// platformFiles are the names and extensions of files that state a minimum platform, and
// that Parse does not read.
var platformFiles = []string{
	"setup.py", "setup.cfg", ".gemspec", "mix.exs", "chart.yaml",
	"package.swift", "podfile", ".podspec", ".pbxproj", ".xcconfig",
}

// platformPatterns capture a version last. One with no name captures the platform first.
var platformPatterns = []struct {
	name    string
	pattern func() *regexp.Regexp
}{
	{"Python", text.LazyRegexp(`\bpython_requires\s*=\s*["']?([>~=][^"']+)`)},
	{"Ruby", text.LazyRegexp(`\brequired_ruby_version\s*=[^"']*["']([^"']+)`)},
	{"Elixir", text.LazyRegexp(`\belixir:\s*"([^"]+)`)},
	{"Kubernetes", text.LazyRegexp(`^kubeVersion:\s*["']?([^"']+)`)},
	{"Swift", text.LazyRegexp(`swift-tools-version:\s*([\d.]+)`)},
	{"", text.LazyRegexp(`\b(IPHONEOS|MACOSX|TVOS|WATCHOS)_DEPLOYMENT_TARGET\s*=\s*"?([\d.]+)`)},
	{"", text.LazyRegexp(`\.(iOS|macOS|tvOS|watchOS)\((?:\.v|")([\d_.]+)`)},
	{"", text.LazyRegexp(`\b(ios|osx|macos|tvos|watchos)(?:,|\.deployment_target\s*=)\s*["']([\d.]+)`)},
}

var applePlatforms = map[string]string{
	"iphoneos": "iOS", "ios": "iOS", "macosx": "macOS", "macos": "macOS", "osx": "macOS",
	"tvos": "tvOS", "watchos": "watchOS",
}

// MayStatePlatform reports whether PlatformsIn applies to the lines of a file.
func MayStatePlatform(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains(platformFiles, name) || slices.Contains(platformFiles, path.Ext(name))
}

// PlatformsIn returns the minimum platforms that one line states.
func PlatformsIn(line []byte) []Runtime {
	var found []Runtime
	for _, platform := range platformPatterns {
		for _, match := range platform.pattern().FindAllSubmatch(line, -1) {
			name := cmp.Or(platform.name, applePlatforms[strings.ToLower(string(match[1]))])
			version := strings.TrimSpace(string(match[len(match)-1]))
			found = append(found, Runtime{Name: name, Version: strings.ReplaceAll(version, "_", ".")})
		}
	}
	return found
}
