package outdir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const (
	manifestName   = ".recount-files"
	manifestHeader = "# recount wrote these files, and replaces them only while they are unchanged."
)

// manifest holds the digests of what recount wrote into a folder, by the
// file's name. A file has two while it is being replaced.
type manifest map[string][]string

func digest(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func (m manifest) add(name, sum string) {
	if !slices.Contains(m[name], sum) {
		m[name] = append(m[name], sum)
	}
}

// loadManifest returns an empty manifest for a folder that has none.
func loadManifest(dir string) (manifest, error) {
	data, err := readPlainFile(dir, manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	}
	if err != nil {
		return nil, err
	}
	m, ok := parseManifest(string(data))
	if !ok {
		return nil, refusal(dir, manifestName, "is not recount's list of its files, and would be replaced")
	}
	return m, nil
}

func parseManifest(content string) (m manifest, ok bool) {
	entries, ok := strings.CutPrefix(content, manifestHeader)
	m = manifest{}
	for line := range strings.Lines(entries) {
		if fields := strings.Fields(line); len(fields) == 2 {
			m.add(fields[1], fields[0])
		}
	}
	return m, ok
}

func (m manifest) String() string {
	var out strings.Builder
	out.WriteString(manifestHeader + "\n")
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, sum := range m[name] {
			fmt.Fprintf(&out, "%s  %s\n", sum, name)
		}
	}
	return out.String()
}
