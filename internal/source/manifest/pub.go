package manifest

import (
	"strings"

	"example.com/recount/internal/source/asset"
)

func readPubspec(r *reader) error {
	root, err := r.document(asset.YAML)
	r.Name = root.Get("name").Text()
	for key, runtime := range map[string]string{"sdk": "Dart", "flutter": "Flutter"} {
		if version := root.Get("environment").Get(key); version.Kind() == asset.String {
			r.addRuntime(runtime, version.Text(), version.Line())
		}
	}
	for _, section := range []string{"dependencies", "dev_dependencies"} {
		for name, source := range root.Get(section).Fields() {
			dev := section != "dependencies"
			r.addDependency(Dependency{Name: name, Version: pubSource(source), Line: source.Line(), Dev: dev})
		}
	}
	for name, source := range root.Get("dependency_overrides").Fields() {
		r.addOverride(name, pubSource(source), source.Line())
	}
	return err
}

// pubSource is a version, or the values of a source such as {git: {url: U, ref: R}}.
func pubSource(source asset.Value) string {
	if source.Kind() == asset.Null {
		return ""
	}
	if source.IsScalar() {
		return withoutCredentials(source.Text())
	}
	var parts []string
	for _, field := range source.SortedFields() {
		parts = append(parts, field.Key, pubSource(field.Value))
	}
	return strings.Join(parts, " ")
}
