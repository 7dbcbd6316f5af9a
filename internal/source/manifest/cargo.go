package manifest

import "strings"

func readCargo(s *source) error {
	settings, err := s.settings()
	for _, entry := range settings {
		if rest, ok := entry.under("workspace"); ok {
			entry.key = rest
		} else if rest, ok := entry.under("target", "*"); ok {
			entry.key = rest
		}
		switch {
		case entry.is("package", "name"):
			s.Name = entry.value
		case entry.is("package", "rust-version"):
			s.needs("Rust", entry.value, entry.line)
		case len(entry.key) > 1 && strings.HasSuffix(entry.key[0], "dependencies"):
			s.dependOnTable(entry.key[1], entry.key[1:], entry, entry.key[0] != "dependencies")
		}
	}
	return err
}
