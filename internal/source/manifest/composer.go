package manifest

import "example.com/recount/internal/source/asset"

func readComposer(r *reader) error {
	root, err := r.document(asset.JSON)
	r.Name = root.Get("name").Text()
	for _, section := range []string{"require", "require-dev"} {
		for name, version := range root.Get(section).Fields() {
			if name == "php" {
				r.addRuntime("PHP", version.Text(), version.Line())
				continue
			}
			r.addDependency(Dependency{Name: name, Version: version.Text(), Line: version.Line(), Dev: section != "require"})
		}
	}
	return err
}
