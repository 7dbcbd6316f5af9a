package manifest

import "strings"

func readCargo(r *reader) error {
	settings, err := r.settings()
	for _, entry := range settings {
		_, shared := entry.under("workspace")
		entry.key = cargoKey(entry)
		switch {
		case entry.is("package", "name"):
			r.Name = entry.value
		case entry.is("package", "rust-version"):
			r.addRuntime("Rust", entry.value, entry.line)
		case len(entry.key) > 1 && strings.HasSuffix(entry.key[0], "dependencies"):
			r.addTableEntry(entry.key[1], entry.key[1:], entry, Dependency{Dev: entry.key[0] != "dependencies", Shared: shared})
		case len(entry.key) > 2 && entry.key[0] == "patch":
			r.addOverride(entry.key[2], strings.Join(append(entry.key[3:], entry.value), " "), entry.line)
		}
	}
	return err
}

// cargoKey drops the prefix of a table that is for a workspace or for one target.
func cargoKey(entry setting) []string {
	if rest, ok := entry.under("workspace"); ok {
		return rest
	}
	if rest, ok := entry.under("target", "*"); ok {
		return rest
	}
	return entry.key
}
