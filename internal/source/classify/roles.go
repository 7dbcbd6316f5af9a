package classify

import "strings"

// IsCI reports whether path defines a continuous-integration pipeline.
func IsCI(path string) bool {
	loc := locate(path)
	return loc.ci() && loc.kind() == Config
}

func (l location) ci() bool {
	if l.prose() || l.under("testdata", "fixtures") {
		return false
	}
	switch l.name {
	case ".travis.yml", ".drone.yml", ".cirrus.yml", "appveyor.yml", ".appveyor.yml", "bitbucket-pipelines.yml",
		"cloudbuild.yaml", "cloudbuild.yml", "buildspec.yml", ".woodpecker.yml", "codemagic.yaml":
		return true
	}
	yaml := oneOf(l.ext, "yml", "yaml")
	return hasPrefix(l.name, "jenkinsfile") || l.under(".circleci", ".buildkite", ".woodpecker", ".teamcity", ".ci") ||
		l.underPair(".github", "workflows") || l.underPair(".gitea", "workflows") || l.underPair(".forgejo", "workflows") ||
		yaml && (l.underPair(".github", "actions") || l.underPair(".gitlab", "ci") || l.under(".azure-pipelines") ||
			strings.HasSuffix(l.stem, "gitlab-ci") || strings.HasPrefix(l.stem, "azure-pipelines"))
}

// IsMigration reports whether path changes a database's schema.
func IsMigration(path string) bool {
	loc := locate(path)
	if kind := loc.kind(); kind != Source && kind != Config && kind != Generated || oneOf(loc.ext, "pyc", "ini", "mako") {
		return false
	}
	if oneOf(loc.name, "__init__.py", "env.py", ".gitkeep", ".keep", "migration_lock.toml") {
		return false
	}
	return loc.under("migrations") || loc.underPair("db", "migrate", "migration", "changelog") ||
		loc.underPair("alembic", "versions") ||
		loc.ext == "sql" && (loc.under("migration", "migrate") || hasSuffix(loc.stem, ".up", ".down") ||
			strings.HasPrefix(loc.stem, "v") && strings.Contains(loc.stem, "__"))
}

// IsDeployment reports whether path says how the project is packaged for a
// server or what it runs on.
func IsDeployment(path string) bool {
	loc := locate(path)
	if kind := loc.kind(); kind != Source && kind != Config {
		return false
	}
	switch loc.name {
	case "procfile", "fly.toml", "vercel.json", "netlify.toml", "render.yaml", "railway.json", "railway.toml", "app.yaml",
		"heroku.yml", "serverless.yml", "serverless.yaml", "wrangler.toml", "firebase.json", "chart.yaml", "skaffold.yaml",
		"kustomization.yaml", "pulumi.yaml", "cdk.json", "nginx.conf", "caddyfile", "vagrantfile", ".dockerignore", "deploy.sh":
		return true
	}
	yaml := oneOf(loc.ext, "yml", "yaml")
	return loc.language() == "Dockerfile" && !loc.under(".devcontainer") || oneOf(loc.ext, "tf", "tfvars", "bicep") ||
		yaml && (hasPrefix(loc.name, "docker-compose", "compose.") || loc.under("charts")) ||
		(loc.settingsFormat() || loc.ext == "sh") && loc.under("k8s", "kubernetes", "helm", "deploy", "deployment",
			"deployments", "terraform", "ansible", "infra", "infrastructure", "cloudformation", ".ebextensions")
}

// IsChangelog reports whether path holds release notes, whole or as one
// fragment of many.
func IsChangelog(path string) bool {
	loc := locate(path)
	if loc.ext != "" && !loc.prose() && !oneOf(loc.ext, "yaml", "yml") || oneOf(loc.kind(), Vendored, Test) {
		return false
	}
	if loc.under(".changeset", ".changes", ".chloggen", "changelog.d", "changelog", "changelogs", "newsfragments",
		"release-notes", "releasenotes", "release_notes") {
		return !oneOf(loc.stem, "readme", "config", "template") && !strings.HasPrefix(loc.name, ".") && !loc.under("db")
	}
	return !oneOf(loc.ext, "yaml", "yml") && (strings.Contains(loc.stem, "changelog") ||
		oneOf(loc.stem, "changes", "history", "news", "releases", "release-notes", "release_notes", "releasenotes", "whatsnew"))
}
