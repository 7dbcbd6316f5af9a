package classify

import "strings"

func (l location) media() bool {
	switch l.ext {
	case "png", "jpg", "jpeg", "jfif", "gif", "webp", "avif", "heic", "bmp", "ico", "icns", "tif", "tiff", "svg", "eps",
		"psd", "ai", "xcf", "sketch", "fig", "mp3", "wav", "ogg", "flac", "aac", "m4a", "mid", "mp4", "m4v", "mov", "avi",
		"mkv", "webm", "ttf", "otf", "woff", "woff2", "eot", "fbx", "glb", "gltf", "blend", "stl", "obj", "pdf":
		return true
	}
	return false
}

// config recognises settings and build files whose extension says otherwise.
func (l location) config() bool {
	switch l.name {
	case "setup.py", "noxfile.py", "conanfile.py", "conanfile.txt", "cmakelists.txt", "robots.txt", "runtime.txt",
		"go.mod", "go.work", "package.swift", "mix.exs", "build.sbt", "manifest.in", "karma.conf.js", "gulpfile.js",
		"gruntfile.js", "package.json", "composer.json":
		// A setup.py deep in a package is ordinary code.
		return l.name != "setup.py" || len(l.dirs) == 0 || !l.under("src", "app", "lib")
	}
	if oneOf(l.ext, "js", "cjs", "mjs", "ts", "mts", "cts") {
		return strings.HasPrefix(l.name, ".") || strings.HasSuffix(l.stem, ".config") && !l.under("src", "app", "lib")
	}
	if l.ext == "txt" || l.ext == "in" {
		return strings.Contains(l.stem, "requirements") || strings.HasPrefix(l.stem, "constraints") || l.under("requirements")
	}
	return oneOf(l.language(), "Dockerfile", "Makefile") && !l.under("docs", "doc") ||
		strings.HasPrefix(l.name, ".env") || strings.HasSuffix(l.name, ".gradle.kts") ||
		l.under(".husky", ".devcontainer", ".vscode")
}

// settingsFormat recognises formats that mostly hold settings.
func (l location) settingsFormat() bool {
	switch l.ext {
	case "json", "jsonc", "json5", "yaml", "yml", "toml", "xml", "ini", "cfg", "conf", "config", "properties", "env",
		"plist", "gradle", "cmake", "bazel", "bzl", "nix", "gemspec", "podspec", "csproj", "fsproj", "vbproj", "vcxproj",
		"sln", "props", "targets", "xcconfig", "entitlements", "webmanifest", "code-workspace", "service", "spec",
		"tf", "tfvars", "hcl", "bicep", "example", "sample", "cabal", "rc", "pem", "crt", "key", "pub", "meta",
		"asc", "sig", "pro", "typed", "dotsettings":
		return true
	}
	// A name that ends in a number, such as "1.2.0", has no extension.
	return strings.HasPrefix(l.name, ".") || l.ext != "" && strings.Trim(l.ext, "0123456789") == ""
}

// projectNotice recognises README, LICENSE and their like, in any prose format.
func (l location) projectNotice() bool {
	if l.ext != "" && !l.prose() && !hasPrefix(l.name, "license.", "copying.") || l.isCode() {
		return false
	}
	word := l.stem
	if end := strings.IndexAny(word, ".-_"); end > 0 {
		word = word[:end]
	}
	return oneOf(word, "readme", "license", "licence", "unlicense", "copying", "copyright", "notice", "authors",
		"contributors", "contributing", "maintainers", "changelog", "changes", "history", "news", "todo", "install", "thanks")
}

func (l location) prose() bool {
	return oneOf(l.ext, "md", "markdown", "mdx", "rst", "adoc", "asciidoc", "txt", "org", "rdoc", "pod", "textile", "tex")
}

func (l location) docs() bool {
	if l.projectNotice() {
		return true
	}
	switch l.ext {
	case "txt":
		return !l.inDataFolder()
	case "bib", "doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "puml", "plantuml", "mmd", "drawio", "cff", "man":
		return true
	case "1", "3", "5", "7", "8":
		return l.under("man", "doc", "docs", "man"+l.ext) || len(l.dirs) == 0
	}
	// Other code under docs/ is often a whole web site, and stays source.
	return l.prose() || l.under("docs", "doc") &&
		(oneOf(l.name, "conf.py", "makefile", "make.bat") || l.under("_static", "_templates", "_themes"))
}

func (l location) inDataFolder() bool {
	return l.under("data", "dataset", "datasets", "dump", "dumps", "fixtures", "seeds", "logs", "corpus")
}

func (l location) data() bool {
	switch l.ext {
	case "csv", "tsv", "psv", "jsonl", "ndjson", "geojson", "topojson", "parquet", "avro", "orc", "feather", "arrow", "arff",
		"xls", "xlsx", "xlsm", "ods", "db", "sqlite", "sqlite3", "mdb", "rdb", "bson", "dump", "bak", "dat", "data", "bin",
		"log", "out", "har", "pkl", "pickle", "joblib", "npy", "npz", "h5", "hdf5", "mat", "rds", "rdata", "pt", "pth",
		"onnx", "ckpt", "safetensors", "gguf", "shp", "kml", "gpx", "fasta", "zip", "tar", "gz", "tgz", "bz2", "xz", "zst",
		"7z", "rar", "po", "pot", "mo", "dic", "tmx":
		return true
	case "json", "xml", "txt":
		return l.inDataFolder()
	}
	return false
}
