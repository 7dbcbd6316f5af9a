package classify

import "strings"

// lockFiles pin the versions of dependencies.
var lockFiles = patterns{
	names: []string{
		"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "go.sum", "go.work.sum",
		"packages.lock.json", "package.resolved", "cartfile.resolved", ".terraform.lock.hcl", "conda-lock.yml",
		"package-lock.yml", "manifest.toml", "cabal.project.freeze", "pylock.toml",
	},
	extensions: []string{"lock", "lockfile"},
}

var minifiedFiles = patterns{
	nameSuffixes: []string{".min.js", ".min.mjs", ".min.css", "-min.js", "-min.css"},
}

// generatedFiles are written by compilers, code generators, editors and other tools.
var generatedFiles = patterns{
	folders: []string{
		"__pycache__", "__generated__", "generated", "generated-sources", ".next", ".nuxt", ".svelte-kit",
		".angular", ".parcel-cache", ".vite", ".expo", ".turbo", ".docusaurus", ".gradle", ".dart_tool", ".idea",
		".vs", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints", ".sass-cache", ".nyc_output",
		"htmlcov", "lcov-report", "_site", "_build", "cmakefiles", "deriveddata", "xcuserdata", "__macosx",
	},
	folderPrefixes: []string{"cmake-build-"},
	folderSuffixes: []string{".egg-info", ".dist-info"},
	// "build", "target" and "bin" alone often hold code that people wrote.
	folderPairs: []folderPair{
		{"target", []string{
			"classes", "test-classes", "debug", "release", "surefire-reports", "maven-status", "compiled",
		}},
		{"build", []string{"classes", "static", "assets", "intermediates", "outputs", "reports", "tmp"}},
		{"bin", []string{"debug", "release"}},
		{"obj", []string{"debug", "release"}},
		{"out", []string{"production"}},
		{"public", []string{"build"}},
	},
	names: []string{
		"gradlew", "gradlew.bat", "mvnw", "mvnw.cmd", ".ds_store", "thumbs.db", "next-env.d.ts", ".coverage",
		"lcov.info", ".pnp.cjs", ".pnp.loader.mjs", "cmakecache.txt",
	},
	namePrefixes: []string{"zz_generated"},
	nameParts:    []string{".generated."},
	nameSuffixes: []string{
		".js.map", ".mjs.map", ".css.map", ".ts.map", ".bundle.js", ".chunk.js", ".chunk.css", ".pb.go",
		".pb.gw.go", ".pb.cc", ".pb.h", ".pb.swift", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.rb",
		".gen.go", ".gen.ts", ".g.dart", ".freezed.dart", ".designer.cs", ".g.cs",
	},
	extensions: []string{
		"pyc", "pyo", "pyd", "class", "o", "a", "so", "dll", "dylib", "exe", "pdb", "jar", "war", "apk", "aab",
		"whl", "wasm", "iml", "pbxproj", "tsbuildinfo", "tfstate", "swp",
	},
}

// gameEditorFiles are what the editors of game engines save.
var gameEditorFiles = patterns{
	extensions: []string{
		"unity", "prefab", "asset", "anim", "inputactions", "shadergraph", "tscn", "tres", "uasset", "umap",
	},
}

func (p filePath) isGenerated() bool {
	if generatedFiles.match(p) || minifiedFiles.match(p) || gameEditorFiles.match(p) {
		return true
	}
	// These languages use "dist" for their own packaging code.
	inDist := p.under("dist") && !oneOf(p.ext, "go", "rs", "py", "java", "c", "h", "cpp", "sh")
	fromNuGet := p.under("obj") && (p.name == "project.assets.json" || strings.Contains(p.name, ".nuget."))
	return inDist || fromNuGet || hasSuffix(p.original, "db/schema.rb", "db/structure.sql")
}
