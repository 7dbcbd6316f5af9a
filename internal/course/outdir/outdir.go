// Package outdir writes the files of contrib --output-dir, and replaces only
// those that recount wrote and nobody has changed since.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/atomicfile"
	"example.com/recount/internal/text"
)

const remedy = "move what is in the way, or choose another folder"

// parallelWrites is above the number of cores, since each write waits for the disk.
const parallelWrites = 8

// Check refuses a folder in which writing the named files would lose
// something. inputs are the paths of the files that the run reads.
func Check(dir string, names, inputs []string) error {
	for _, input := range inputs {
		read, err := os.Stat(input)
		if err != nil {
			continue
		}
		for _, name := range names {
			target := filepath.Join(dir, name)
			if info, err := os.Stat(target); err == nil && os.SameFile(read, info) {
				return fmt.Errorf("%s is one of this run's inputs, and would be replaced; %s", target, remedy)
			}
		}
	}
	_, err := inspect(dir, names)
	return err
}

// Write writes the files, given by name, if Check allows it. It leaves alone
// those that would not change.
func Write(dir string, files map[string][]byte) error {
	written, err := inspect(dir, slices.Sorted(maps.Keys(files)))
	if err != nil {
		return err
	}
	// Both versions are listed first, so that a run that is killed leaves only files that are known.
	digests := map[string]string{}
	for name, data := range files {
		digests[name] = digest(data)
		written.add(name, digests[name])
	}
	if err := written.save(dir); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelWrites)
	for name, data := range files {
		written[name] = []string{digests[name]}
		group.Go(func() error { return writeIfChanged(filepath.Join(dir, name), data) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return written.save(dir)
}

func writeIfChanged(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return atomicfile.Write(path, data, 0o666)
}

// inspect makes sure that those of the named files that exist are recount's,
// and returns the folder's manifest with all of them in it.
func inspect(dir string, names []string) (manifest, error) {
	written, err := loadManifest(dir)
	if err != nil {
		return nil, err
	}
	tables := sync.OnceValue(func() map[string][]byte { return tablesOfSavedReport(dir) })
	var others []string
	for _, name := range names {
		data, err := readPlainFile(dir, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		sum := digest(data)
		if len(written[name]) == 0 && recognised(name, data, tables()) {
			written.add(name, sum)
		}
		if !slices.Contains(written[name], sum) {
			others = append(others, filepath.Join(dir, name))
		}
	}
	if len(others) > 0 {
		return nil, fmt.Errorf("the report would replace %s, which recount did not write or somebody has edited; %s",
			text.ListSome(others, 8), remedy)
	}
	return written, nil
}

// readPlainFile refuses a link, both as the file and as its subfolder.
func readPlainFile(dir, name string) ([]byte, error) {
	if folder := path.Dir(name); folder != "." {
		info, err := os.Lstat(filepath.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, refusal(dir, folder, "is a link or a file, where recount needs a folder")
		}
	}
	info, err := os.Lstat(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, refusal(dir, name, "is a link or a folder, where recount needs to write a file")
	}
	return os.ReadFile(filepath.Join(dir, name))
}

func refusal(dir, name, problem string) error {
	return fmt.Errorf("%s %s; %s", filepath.Join(dir, name), problem, remedy)
}
