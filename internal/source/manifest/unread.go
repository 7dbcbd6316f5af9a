package manifest

import (
	"path"
	"slices"
	"strings"
)

// unreadManifests are the names, and the extensions, of manifests that have no reader.
var unreadManifests = []string{
	"setup.py", "setup.cfg", "pipfile", "environment.yml", "environment.yaml", "pixi.toml",
	"podfile", "cartfile", "package.swift", ".podspec", ".gemspec",
	"mix.exs", "rebar.config", "build.sbt", "deps.edn", "project.clj", ".cabal", "stack.yaml",
	"conanfile.txt", "conanfile.py", "vcpkg.json", "platformio.ini", "module.bazel", "build.zig.zon",
	"deno.json", "deno.jsonc", "bower.json", "paket.dependencies", "cpanfile", ".rockspec",
}

// Unread reports whether the file lists dependencies in a form that Parse does not know.
func Unread(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains(unreadManifests, name) || slices.Contains(unreadManifests, path.Ext(name))
}
