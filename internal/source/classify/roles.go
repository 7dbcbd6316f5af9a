package classify

import "strings"

var ciFiles = patterns{
	folders: []string{".circleci", ".buildkite", ".woodpecker", ".teamcity", ".ci"},
	folderPairs: []folderPair{
		{".github", []string{"workflows"}},
		{".gitea", []string{"workflows"}},
		{".forgejo", []string{"workflows"}},
	},
	names: []string{
		".travis.yml", ".drone.yml", ".cirrus.yml", "appveyor.yml", ".appveyor.yml", "bitbucket-pipelines.yml",
		"cloudbuild.yaml", "cloudbuild.yml", "buildspec.yml", ".woodpecker.yml", "codemagic.yaml",
	},
	namePrefixes: []string{"jenkinsfile"},
}

// ciYAMLFiles count only if they are YAML.
var ciYAMLFiles = patterns{
	folders: []string{".azure-pipelines"},
	folderPairs: []folderPair{
		{".github", []string{"actions"}},
		{".gitlab", []string{"ci"}},
	},
	namePrefixes: []string{"azure-pipelines"},
	nameSuffixes: []string{"gitlab-ci.yml", "gitlab-ci.yaml"},
}

var migrationFolders = patterns{
	folders: []string{"migrations"},
	folderPairs: []folderPair{
		{"db", []string{"migrate", "migration", "changelog"}},
		{"alembic", []string{"versions"}},
	},
}

// migrationSupportFiles stand among migrations but change no schema.
var migrationSupportFiles = patterns{
	names:      []string{"__init__.py", "env.py", ".gitkeep", ".keep", "migration_lock.toml"},
	extensions: []string{"pyc", "ini", "mako"},
}

var deploymentFiles = patterns{
	names: []string{
		"procfile", "fly.toml", "vercel.json", "netlify.toml", "render.yaml", "railway.json", "railway.toml",
		"app.yaml", "heroku.yml", "serverless.yml", "serverless.yaml", "wrangler.toml", "firebase.json",
		"chart.yaml", "skaffold.yaml", "kustomization.yaml", "pulumi.yaml", "cdk.json", "nginx.conf",
		"caddyfile", "vagrantfile", ".dockerignore", "deploy.sh",
	},
	extensions: []string{"tf", "tfvars", "bicep"},
}

// deploymentFolders count only for settings and shell scripts.
var deploymentFolders = patterns{
	folders: []string{
		"k8s", "kubernetes", "helm", "deploy", "deployment", "deployments", "terraform", "ansible", "infra",
		"infrastructure", "cloudformation", ".ebextensions",
	},
}

// changelogFolders hold one file for each change or release.
var changelogFolders = patterns{
	folders: []string{
		".changeset", ".changes", ".chloggen", "changelog.d", "changelog", "changelogs", "newsfragments",
		"release-notes", "releasenotes", "release_notes",
	},
}

var changelogFiles = patterns{
	stems: []string{
		"changes", "history", "news", "releases", "release-notes", "release_notes", "releasenotes", "whatsnew",
	},
	nameParts: []string{"changelog"},
}

// IsCI reports whether path defines a continuous-integration pipeline.
func IsCI(path string) bool {
	p := splitPath(path)
	return p.isCI() && p.kind() == Config
}

func (p filePath) isCI() bool {
	if p.isProse() || p.under("testdata", "fixtures") {
		return false
	}
	return ciFiles.match(p) || p.isYAML() && ciYAMLFiles.match(p)
}

func (p filePath) isYAML() bool { return oneOf(p.ext, "yml", "yaml") }

// IsMigration reports whether path changes a database's schema.
func IsMigration(path string) bool {
	p := splitPath(path)
	if !oneOf(p.kind(), Source, Config, Generated) || migrationSupportFiles.match(p) {
		return false
	}
	if migrationFolders.match(p) {
		return true
	}
	namedForFlyway := strings.HasPrefix(p.stem, "v") && strings.Contains(p.stem, "__")
	return p.ext == "sql" && (p.under("migration", "migrate") || hasSuffix(p.stem, ".up", ".down") || namedForFlyway)
}

// IsDeployment reports whether path says how the project is packaged for a
// server or what it runs on.
func IsDeployment(path string) bool {
	p := splitPath(path)
	switch {
	case !oneOf(p.kind(), Source, Config):
		return false
	case deploymentFiles.match(p):
		return true
	case p.language().Name == "Dockerfile" && !p.under(".devcontainer"):
		return true
	case p.isYAML() && (hasPrefix(p.name, "docker-compose", "compose.") || p.under("charts")):
		return true
	}
	return (p.hasSettingsFormat() || p.ext == "sh") && deploymentFolders.match(p)
}

// IsChangelog reports whether path holds release notes, whole or as one
// fragment of many.
func IsChangelog(path string) bool {
	p := splitPath(path)
	mayBeNotes := p.ext == "" || p.isProse() || p.isYAML()
	if !mayBeNotes || oneOf(p.kind(), Vendored, Test) {
		return false
	}
	if changelogFolders.match(p) {
		isSupportFile := oneOf(p.stem, "readme", "config", "template") || strings.HasPrefix(p.name, ".")
		// db/changelog holds Liquibase's migrations.
		return !isSupportFile && !p.under("db")
	}
	return !p.isYAML() && changelogFiles.match(p)
}
