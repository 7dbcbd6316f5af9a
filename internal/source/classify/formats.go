package classify

import "strings"

var mediaFiles = patterns{
	extensions: []string{
		"png", "jpg", "jpeg", "jfif", "gif", "webp", "avif", "heic", "bmp", "ico", "icns", "tif", "tiff", "svg",
		"eps", "psd", "ai", "xcf", "sketch", "fig", "mp3", "wav", "ogg", "flac", "aac", "m4a", "mid", "mp4",
		"m4v", "mov", "avi", "mkv", "webm", "ttf", "otf", "woff", "woff2", "eot", "fbx", "glb", "gltf", "blend",
		"stl", "obj", "pdf",
	},
}

// buildFiles are settings, although their extensions suggest code or prose.
var buildFiles = patterns{
	names: []string{
		"setup.py", "noxfile.py", "conanfile.py", "conanfile.txt", "cmakelists.txt", "robots.txt", "runtime.txt",
		"go.mod", "go.work", "package.swift", "mix.exs", "build.sbt", "manifest.in", "karma.conf.js",
		"gulpfile.js", "gruntfile.js", "package.json", "composer.json",
	},
}

// toolFiles are the settings of editors, hooks and build tools.
var toolFiles = patterns{
	folders:      []string{".husky", ".devcontainer", ".vscode"},
	namePrefixes: []string{".env"},
	nameSuffixes: []string{".gradle.kts"},
}

// settingsFormats mostly hold settings.
var settingsFormats = patterns{
	namePrefixes: []string{"."},
	extensions: []string{
		"json", "jsonc", "json5", "yaml", "yml", "toml", "xml", "ini", "cfg", "conf", "config", "properties",
		"env", "plist", "gradle", "cmake", "bazel", "bzl", "nix", "gemspec", "podspec", "csproj", "fsproj",
		"vbproj", "vcxproj", "sln", "props", "targets", "xcconfig", "entitlements", "webmanifest",
		"code-workspace", "service", "spec", "tf", "tfvars", "hcl", "bicep", "example", "sample", "cabal", "rc",
		"pem", "crt", "key", "pub", "meta", "asc", "sig", "pro", "typed", "dotsettings",
		"xcscheme", "xcsettings", "xctestplan", "xcworkspacedata",
	},
}

var proseFormats = patterns{
	extensions: []string{
		"md", "markdown", "mdx", "rst", "adoc", "asciidoc", "txt", "org", "rdoc", "pod", "textile", "tex",
	},
}

// documentFormats are documentation that is not plain prose.
var documentFormats = patterns{
	extensions: []string{
		"bib", "doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "puml", "plantuml", "mmd", "drawio", "cff",
		"man",
	},
}

// docsBuildFiles build the documentation, where they are in its folder.
var docsBuildFiles = patterns{
	folders: []string{"_static", "_templates", "_themes"},
	names:   []string{"conf.py", "makefile", "make.bat"},
}

var dataFormats = patterns{
	extensions: []string{
		"csv", "tsv", "psv", "jsonl", "ndjson", "geojson", "topojson", "parquet", "avro", "orc", "feather",
		"arrow", "arff", "xls", "xlsx", "xlsm", "ods", "db", "sqlite", "sqlite3", "mdb", "rdb", "bson", "dump",
		"bak", "dat", "data", "bin", "log", "out", "har", "pkl", "pickle", "joblib", "npy", "npz", "h5", "hdf5",
		"mat", "rds", "rdata", "pt", "pth", "onnx", "ckpt", "safetensors", "gguf", "shp", "kml", "gpx", "fasta",
		"zip", "tar", "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "po", "pot", "mo", "dic", "tmx",
	},
}

var dataFolders = patterns{
	folders: []string{
		"data", "dataset", "datasets", "dump", "dumps", "fixtures", "seeds", "logs", "corpus",
	},
}

// noticeWords start the names of README, LICENSE and their like.
var noticeWords = []string{
	"readme", "license", "licence", "unlicense", "copying", "copyright", "notice", "authors", "contributors",
	"contributing", "maintainers", "changelog", "changes", "history", "news", "todo", "install", "thanks",
}

// isConfig recognises settings and build files whose extension says otherwise.
func (p filePath) isConfig() bool {
	switch {
	case p.name == "setup.py": // which is ordinary code deep in a package
		return !p.under("src", "app", "lib")
	case buildFiles.match(p):
		return true
	case oneOf(p.ext, "js", "cjs", "mjs", "ts", "mts", "cts"):
		return strings.HasPrefix(p.name, ".") || strings.HasSuffix(p.stem, ".config") && !p.under("src", "app", "lib")
	case oneOf(p.ext, "txt", "in"):
		return strings.Contains(p.stem, "requirements") || hasPrefix(p.stem, "constraints") || p.under("requirements")
	}
	return toolFiles.match(p) || oneOf(p.language().Name, "Dockerfile", "Makefile") && !p.under("docs", "doc")
}

func (p filePath) hasSettingsFormat() bool {
	// A name that ends in a number, such as "1.2.0", has no real extension.
	return settingsFormats.match(p) || p.ext != "" && strings.Trim(p.ext, "0123456789") == ""
}

func (p filePath) isProse() bool { return proseFormats.match(p) }

// isProjectNotice recognises README, LICENSE and their like, in any prose format.
func (p filePath) isProjectNotice() bool {
	mayBeProse := p.ext == "" || p.isProse() || hasPrefix(p.name, "license.", "copying.")
	if !mayBeProse || p.isCode() {
		return false
	}
	word := p.stem
	if end := strings.IndexAny(word, ".-_"); end > 0 {
		word = word[:end]
	}
	return oneOf(word, noticeWords...)
}

func (p filePath) isDocs() bool {
	switch {
	case p.isProjectNotice(), documentFormats.match(p):
		return true
	case p.ext == "txt":
		return !dataFolders.match(p)
	case oneOf(p.ext, "1", "3", "5", "7", "8"): // manual pages
		return p.under("man", "doc", "docs", "man"+p.ext) || len(p.dirs) == 0
	}
	// Other code under docs/ is often a whole web site, and stays source.
	return p.isProse() || p.under("docs", "doc") && docsBuildFiles.match(p)
}

func (p filePath) isData() bool {
	return dataFormats.match(p) || oneOf(p.ext, "json", "xml", "txt") && dataFolders.match(p)
}
