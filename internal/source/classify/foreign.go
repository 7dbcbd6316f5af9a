package classify

import (
	"path"
	"slices"
	"strings"
)

// VirtualEnv returns the folder of the Python environment that file proves to
// exist. An environment can have any name, so a caller that has the whole tree
// should treat everything under that folder as Vendored.
func VirtualEnv(file string) (dir string, ok bool) {
	if path.Base(file) == "pyvenv.cfg" && strings.Contains(file, "/") {
		return path.Dir(file), true
	}
	for _, marker := range []string{"/Lib/site-packages/", "/lib/python", "/lib64/python"} {
		if dir, rest, found := strings.Cut(file, marker); found && strings.Contains(marker+rest, "/site-packages/") {
			return dir, true
		}
	}
	return "", false
}

func (l location) vendored() bool {
	for i, dir := range l.dirs {
		switch dir {
		case "node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", "__pypackages__",
			"venv", ".venv", ".tox", ".nox", "conda-meta", "third_party", "third-party", "thirdparty", "3rdparty",
			"_vendor", "vendored", "godeps", ".pnpm-store", ".terraform", "dbt_packages":
			return true
		case "vendor", "vendors":
			if !l.vendorIsAFeature(i) {
				return true
			}
		case "pods":
			if strings.Contains("/"+l.original, "/Pods/") && (i == 0 || oneOf(l.dirs[i-1], "ios", "macos")) {
				return true
			}
		}
		if isEnvName(dir) && i+1 < len(l.dirs) && oneOf(l.dirs[i+1], "bin", "scripts", "lib", "lib64", "include", "share") {
			return true
		}
	}
	return l.name == "pyvenv.cfg" || l.copiedLibrary() ||
		l.underPair("carthage", "checkouts", "build") || l.underPair("wwwroot", "lib") ||
		l.underPair(".yarn", "cache", "releases", "plugins", "sdks", "unplugged") ||
		l.underPair("staticfiles", "admin", "rest_framework") ||
		l.under("bin", "scripts") && oneOf(l.name, "activate.csh", "activate.fish", "activate.ps1", "activate_this.py")
}

func isEnvName(dir string) bool {
	return oneOf(dir, "env", ".env", "myenv", "virtualenv") || strings.Contains(dir, "venv") && !strings.Contains(dir, "bienven")
}

// vendorIsAFeature recognises a shop's own "vendor" pages or Django app.
func (l location) vendorIsAFeature(i int) bool {
	if i > 0 && oneOf(l.dirs[i-1], "pages", "components", "views", "controllers", "models", "routes", "features",
		"modules", "screens", "services", "templates", "app", "apps", "api", "dashboard", "admin") {
		return true
	}
	if slices.Contains(l.dirs[:i], "main") && oneOf(l.ext, "java", "kt") {
		return true
	}
	if i+1 < len(l.dirs) {
		return oneOf(l.dirs[i+1], "migrations", "templates")
	}
	return l.ext == "py" && oneOf(l.stem, "models", "views", "urls", "admin", "apps", "forms", "serializers", "tests")
}

// copiedLibrary recognises well-known browser libraries saved into a project.
func (l location) copiedLibrary() bool {
	if !oneOf(l.ext, "js", "css", "map") {
		return false
	}
	if l.ext == "css" && oneOf(l.stem, "bootstrap", "normalize", "animate", "materialize", "bulma") {
		return true
	}
	return oneOf(l.stem, "jquery", "jquery.min", "jquery.slim", "popper", "modernizr") ||
		hasPrefix(l.name, "jquery-1", "jquery-2", "jquery-3", "jquery-4", "jquery-ui", "bootstrap.min.", "bootstrap.bundle.",
			"bootstrap.esm.", "bootstrap.rtl.", "bootstrap-grid.", "bootstrap-reboot.", "bootstrap-utilities.",
			"bootstrap-icons.", "font-awesome.", "fontawesome.", "modernizr-")
}

func (l location) lock() bool {
	switch l.name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "go.sum", "go.work.sum",
		"packages.lock.json", "package.resolved", "cartfile.resolved", ".terraform.lock.hcl", "conda-lock.yml",
		"package-lock.yml", "manifest.toml", "cabal.project.freeze", "pylock.toml":
		return true
	}
	return l.ext == "lock" || l.ext == "lockfile"
}

func (l location) minified() bool {
	return hasSuffix(l.name, ".min.js", ".min.mjs", ".min.css", "-min.js", "-min.css")
}

func (l location) generated() bool {
	for _, dir := range l.dirs {
		switch dir {
		case "__pycache__", "__generated__", "generated", "generated-sources", ".next", ".nuxt", ".svelte-kit", ".angular",
			".parcel-cache", ".vite", ".expo", ".turbo", ".docusaurus", ".gradle", ".dart_tool", ".idea", ".vs",
			".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints", ".sass-cache", ".nyc_output",
			"htmlcov", "lcov-report", "_site", "_build", "cmakefiles", "deriveddata", "xcuserdata", "__macosx":
			return true
		case "dist":
			// Compiled languages use "dist" for their own packaging code.
			if !oneOf(l.ext, "go", "rs", "py", "java", "c", "h", "cpp", "sh") {
				return true
			}
		}
		if hasSuffix(dir, ".egg-info", ".dist-info") || strings.HasPrefix(dir, "cmake-build-") {
			return true
		}
	}
	switch l.ext {
	case "pyc", "pyo", "pyd", "class", "o", "a", "so", "dll", "dylib", "exe", "pdb", "jar", "war", "apk", "aab", "whl",
		"wasm", "iml", "pbxproj", "tsbuildinfo", "tfstate", "swp":
		return true
	// What the editors of game engines save.
	case "unity", "prefab", "asset", "anim", "inputactions", "shadergraph", "tscn", "tres", "uasset", "umap":
		return true
	}
	switch l.name {
	case "gradlew", "gradlew.bat", "mvnw", "mvnw.cmd", ".ds_store", "thumbs.db", "next-env.d.ts", ".coverage",
		"lcov.info", ".pnp.cjs", ".pnp.loader.mjs", "cmakecache.txt":
		return true
	}
	return l.minified() || l.buildOutput() || strings.HasPrefix(l.name, "zz_generated") ||
		strings.Contains(l.name, ".generated.") || hasSuffix(l.original, "db/schema.rb", "db/structure.sql") ||
		hasSuffix(l.name, ".js.map", ".mjs.map", ".css.map", ".ts.map", ".bundle.js", ".chunk.js", ".chunk.css",
			".pb.go", ".pb.gw.go", ".pb.cc", ".pb.h", ".pb.swift", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.rb",
			".gen.go", ".gen.ts", ".g.dart", ".freezed.dart", ".designer.cs", ".g.cs")
}

// buildOutput needs two folders: "build", "target" and "bin" alone often hold
// code that people wrote.
func (l location) buildOutput() bool {
	return l.underPair("target", "classes", "test-classes", "debug", "release", "surefire-reports", "maven-status", "compiled") ||
		l.underPair("build", "classes", "static", "assets", "intermediates", "outputs", "reports", "tmp") ||
		l.underPair("bin", "debug", "release") || l.underPair("obj", "debug", "release") ||
		l.underPair("out", "production") || l.underPair("public", "build") ||
		l.under("obj") && (l.name == "project.assets.json" || strings.Contains(l.name, ".nuget."))
}
