package classify

import (
	"path"
	"slices"
	"strings"
)

// vendoredFiles are other people's code, copied into the repository.
var vendoredFiles = patterns{
	folders: []string{
		"node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", "__pypackages__",
		"venv", ".venv", ".tox", ".nox", "conda-meta", "third_party", "third-party", "thirdparty", "3rdparty",
		"_vendor", "vendored", "godeps", ".pnpm-store", ".terraform", "dbt_packages",
	},
	folderPairs: []folderPair{
		{"carthage", []string{"checkouts", "build"}},
		{"wwwroot", []string{"lib"}},
		{".yarn", []string{"cache", "releases", "plugins", "sdks", "unplugged"}},
		{"staticfiles", []string{"admin", "rest_framework"}},
	},
	names: []string{"pyvenv.cfg"},
}

// browserLibraries are the well-known ones that people save into a project.
var browserLibraries = patterns{
	names: []string{"bootstrap.css", "normalize.css", "animate.css", "materialize.css", "bulma.css"},
	stems: []string{"jquery", "jquery.min", "jquery.slim", "popper", "modernizr"},
	namePrefixes: []string{
		"jquery-1", "jquery-2", "jquery-3", "jquery-4", "jquery-ui", "bootstrap.min.", "bootstrap.bundle.",
		"bootstrap.esm.", "bootstrap.rtl.", "bootstrap-grid.", "bootstrap-reboot.", "bootstrap-utilities.",
		"bootstrap-icons.", "font-awesome.", "fontawesome.", "modernizr-",
	},
}

// activationScripts come with every Python environment.
var activationScripts = patterns{
	names: []string{"activate.csh", "activate.fish", "activate.ps1", "activate_this.py"},
}

// featureFolders hold an application's own parts, so a "vendor" inside one is a feature.
var featureFolders = []string{
	"pages", "components", "views", "controllers", "models", "routes", "features", "modules", "screens",
	"services", "templates", "app", "apps", "api", "dashboard", "admin",
}

// VirtualEnv returns the folder of the Python environment that file is part
// of. An environment can have any name, so a caller that has the whole tree
// should treat everything under that folder as Vendored.
func VirtualEnv(file string) (dir string, ok bool) {
	if path.Base(file) == "pyvenv.cfg" && strings.Contains(file, "/") {
		return path.Dir(file), true
	}
	for _, marker := range []string{"/Lib/site-packages/", "/lib/python", "/lib64/python"} {
		dir, rest, found := strings.Cut(file, marker)
		if found && strings.Contains(marker+rest, "/site-packages/") {
			return dir, true
		}
	}
	return "", false
}

func (p filePath) isVendored() bool {
	if vendoredFiles.match(p) || p.isCopiedLibrary() {
		return true
	}
	for i := range p.dirs {
		if p.isVendorFolder(i) || p.isEnvFolder(i) {
			return true
		}
	}
	return activationScripts.match(p) && p.under("bin", "scripts")
}

// isVendorFolder decides on p.dirs[i], for names that a project's own code may have too.
func (p filePath) isVendorFolder(i int) bool {
	switch p.dirs[i] {
	case "vendor", "vendors":
		return !p.vendorIsAFeature(i)
	case "pods": // CocoaPods, not Kubernetes
		return strings.Contains("/"+p.original, "/Pods/") && (i == 0 || oneOf(p.dirs[i-1], "ios", "macos"))
	}
	return false
}

// isEnvFolder reports whether p.dirs[i] is a Python environment, from its name
// and that of the folder below it.
func (p filePath) isEnvFolder(i int) bool {
	if i+1 == len(p.dirs) || !oneOf(p.dirs[i+1], "bin", "scripts", "lib", "lib64", "include", "share") {
		return false
	}
	dir := p.dirs[i]
	return oneOf(dir, "env", ".env", "myenv", "virtualenv") ||
		strings.Contains(dir, "venv") && !strings.Contains(dir, "bienven")
}

// vendorIsAFeature recognises a shop's own "vendor" pages or Django app.
func (p filePath) vendorIsAFeature(i int) bool {
	if i > 0 && slices.Contains(featureFolders, p.dirs[i-1]) {
		return true
	}
	if slices.Contains(p.dirs[:i], "main") && oneOf(p.ext, "java", "kt") {
		return true
	}
	if i+1 < len(p.dirs) {
		return oneOf(p.dirs[i+1], "migrations", "templates")
	}
	return p.ext == "py" && oneOf(p.stem, "models", "views", "urls", "admin", "apps", "forms", "serializers", "tests")
}

func (p filePath) isCopiedLibrary() bool {
	return oneOf(p.ext, "js", "css", "map") && browserLibraries.match(p)
}
