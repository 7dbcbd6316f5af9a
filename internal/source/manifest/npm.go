package manifest

import "example.com/recount/internal/source/asset"

func readPackageJSON(r *reader) error {
	root, err := r.document(asset.JSON)
	if err != nil {
		return err
	}
	if root.Kind() != asset.Map {
		return r.fail(1, "not a JSON object")
	}
	r.Name = root.Get("name").Text()
	for _, section := range []string{"dependencies", "optionalDependencies", "peerDependencies", "devDependencies"} {
		r.addPackages(root.Get(section), Dependency{Dev: section == "devDependencies"})
	}
	for name, version := range root.Get("engines").Fields() {
		if name == "node" {
			name = "Node.js"
		}
		if version.Kind() == asset.String {
			r.addRuntime(name, version.Text(), version.Line())
		}
	}
	for _, key := range []string{"overrides", "resolutions", "pnpm.overrides"} {
		r.addOverrides(root.Lookup(key), "")
	}
	r.addCatalogs(root)
	r.addCatalogs(root.Get("workspaces"))
	return nil
}

func readPnpmWorkspace(r *reader) error {
	root, err := r.document(asset.YAML)
	r.addCatalogs(root)
	r.addOverrides(root.Get("overrides"), "")
	return err
}

// addPackages adds a map of names to versions, each otherwise like the given dependency.
func (r *reader) addPackages(packages asset.Value, like Dependency) {
	for name, version := range packages.Fields() {
		if version.IsScalar() {
			like.Name, like.Version, like.Line = name, version.Text(), version.Line()
			r.addDependency(like)
		}
	}
}

// addCatalogs reads the versions that pnpm's and Bun's "catalog:" stands for.
func (r *reader) addCatalogs(holder asset.Value) {
	r.addPackages(holder.Get("catalog"), Dependency{Shared: true})
	for _, catalog := range holder.Get("catalogs").Fields() {
		r.addPackages(catalog, Dependency{Shared: true})
	}
}

// addOverrides follows npm's nesting, in which "." stands for the package around it.
func (r *reader) addOverrides(overrides asset.Value, around string) {
	for name, version := range overrides.Fields() {
		if name == "." {
			name = around
		}
		if version.IsScalar() {
			r.addOverride(name, version.Text(), version.Line())
		}
		r.addOverrides(version, name)
	}
}
