// Package outdir writes the files of contrib --output-dir, and replaces only
// those that recount wrote and nobody has changed since.
package outdir

import (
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
	"example.com/recount/internal/course"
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
	_, _, err := inspect(dir, names)
	return err
}

// Write writes the files, given by name, if Check allows it, and returns those of an earlier run that it removed.
// It leaves alone those that would not change. None is replaced until all are on the disk, so a full disk
// leaves the earlier report whole.
func Write(dir string, files map[string][]byte) (removed []string, err error) {
	names := slices.Sorted(maps.Keys(files))
	written, present, err := inspect(dir, names)
	if err != nil {
		return nil, err
	}
	stale := staleFiles(dir, written, files)
	final := manifest{}
	for name, data := range files {
		final.add(name, digest(data))
		written.add(name, final[name][0])
	}
	// Both versions are listed first, so that a run that is killed leaves only files that are known.
	steps := []step{{manifestName, []byte(written.String())}}
	for _, name := range names {
		if present[name] != final[name][0] {
			steps = append(steps, step{name, files[name]})
		}
	}
	steps = append(steps, step{manifestName, []byte(final.String())})
	staged, err := stage(dir, steps)
	defer func() {
		for _, file := range staged {
			file.Discard()
		}
	}()
	if err != nil {
		return nil, fmt.Errorf("%w; nothing in the folder was replaced", err)
	}
	last := len(staged) - 1
	for _, file := range staged[:last] {
		if err := file.Commit(); err != nil {
			return nil, err
		}
	}
	for _, name := range stale {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return stale, staged[last].Commit()
}

// step is the new content of one file.
type step struct {
	name string
	data []byte
}

func stage(dir string, steps []step) ([]atomicfile.Staged, error) {
	staged := make([]atomicfile.Staged, len(steps))
	var group errgroup.Group
	group.SetLimit(parallelWrites)
	for i, step := range steps {
		group.Go(func() (err error) {
			staged[i], err = atomicfile.Stage(filepath.Join(dir, step.name), step.data, 0o666)
			return err
		})
	}
	return staged, group.Wait()
}

// inspect makes sure that those of the named files that exist are recount's,
// and returns the folder's manifest with all of them in it, and the digest of each.
func inspect(dir string, names []string) (manifest, map[string]string, error) {
	written, err := loadManifest(dir)
	if err != nil {
		return nil, nil, err
	}
	saved := sync.OnceValue(func() *course.Report { return savedReport(dir) })
	tables := sync.OnceValue(func() map[string][]byte { return tablesOf(saved()) })
	if len(written) == 0 && saved() != nil {
		addUnlistedPages(dir, written, saved())
	}
	var others []string
	present := map[string]string{}
	for _, name := range names {
		data, err := readPlainFile(dir, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		sum := digest(data)
		present[name] = sum
		if len(written[name]) == 0 && recognised(name, data, tables()) {
			written.add(name, sum)
		}
		if !slices.Contains(written[name], sum) {
			others = append(others, filepath.Join(dir, name))
		}
	}
	if len(others) > 0 {
		return nil, nil, fmt.Errorf("the report would replace %s, which recount did not write or somebody has edited; %s",
			text.ListSome(others, 8), remedy)
	}
	return written, present, nil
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
