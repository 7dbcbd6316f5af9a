package history

import (
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"path"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
)

// maxRenameCandidates is how many deleted files an added one is compared with
// by content. Beyond it, only those of the same name are.
const maxRenameCandidates = 1000

// renameFinder finds the deleted file that an added one came from, by git's
// measure: the same content, or at least half of it.
type renameFinder struct {
	repo           *git.Repo
	paths          []string
	excludedByPath func(pathID) string
	// noteMissing records a file whose content the repository lacks.
	noteMissing func(name string, commit *Commit)

	commit *Commit
	// deleted holds, for each parent that was asked about, the files that the commit lacks.
	deleted map[int]*deletions
	prints  map[string]fingerprint
}

type deletions struct {
	// readable holds those that are not excluded.
	readable []*change
	byBlob   map[string][]*change
	byName   map[string][]*change
}

// fingerprint is a file's size and its pieces, sorted by hash.
type fingerprint struct {
	size   int
	pieces []piece
}

type piece struct {
	hash uint32
	size int32
}

func (f *renameFinder) begin(commit *Commit) {
	f.commit, f.deleted, f.prints = commit, nil, nil
}

func (f *renameFinder) deletionsFrom(parent int) *deletions {
	if f.deleted == nil {
		f.deleted, f.prints = map[int]*deletions{}, map[string]fingerprint{}
	}
	if f.deleted[parent] == nil {
		var all []*change
		f.commit.parents[parent].tree.differences(f.commit.tree, func(old, kept *change) {
			if kept == nil {
				all = append(all, old)
			}
		})
		slices.SortFunc(all, func(a, b *change) int { return cmp.Compare(f.paths[a.path], f.paths[b.path]) })
		found := &deletions{byBlob: map[string][]*change{}, byName: map[string][]*change{}}
		for _, old := range all {
			found.byBlob[old.blob] = append(found.byBlob[old.blob], old)
			if old.excluded != filefilter.Link && old.excluded != filefilter.Submodule && f.excludedByPath(old.path) == "" {
				found.readable = append(found.readable, old)
				found.byName[f.name(old)] = append(found.byName[f.name(old)], old)
			}
		}
		f.deleted[parent] = found
	}
	return f.deleted[parent]
}

func (f *renameFinder) name(file *change) string {
	return path.Base(f.paths[file.path])
}

func (f *renameFinder) find(parent int, file *change) (*change, error) {
	deleted := f.deletionsFrom(parent)
	if same := deleted.byBlob[file.blob]; len(same) > 0 {
		return same[max(0, slices.IndexFunc(same, func(old *change) bool { return f.name(old) == f.name(file) }))], nil
	}
	namesakes := deleted.byName[f.name(file)]
	if len(namesakes) == 1 {
		if best, err := f.mostSimilar(namesakes, file, 0.75); best != nil || err != nil {
			return best, err
		}
	}
	if len(deleted.readable) > maxRenameCandidates {
		return f.mostSimilar(namesakes[:min(len(namesakes), maxRenameCandidates)], file, 0.5)
	}
	return f.mostSimilar(deleted.readable, file, 0.5)
}

func (f *renameFinder) mostSimilar(candidates []*change, file *change, least float64) (best *change, err error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	added, err := f.fingerprint(file)
	for _, candidate := range candidates {
		if err != nil {
			return nil, err
		}
		var old fingerprint
		old, err = f.fingerprint(candidate)
		larger := float64(max(old.size, added.size, 1))
		if float64(min(old.size, added.size))/larger < least {
			continue
		}
		score := float64(sharedBytes(old.pieces, added.pieces)) / larger
		if score > least || score == least && (best == nil || f.name(candidate) == f.name(file)) {
			best, least = candidate, score
		}
	}
	return best, err
}

// fingerprint cuts a file at line ends and after every 64 bytes.
func (f *renameFinder) fingerprint(file *change) (fingerprint, error) {
	if known, ok := f.prints[file.blob]; ok {
		return known, nil
	}
	name := f.paths[file.path]
	content, err := f.repo.Blob(file.blob, filefilter.SizeLimit(name))
	if errors.Is(err, git.ErrDamaged) {
		f.noteMissing(name, f.commit)
	} else if err != nil && !errors.Is(err, git.ErrTooLarge) {
		return fingerprint{}, err
	}
	content = filefilter.Text(name, content)
	made := fingerprint{size: len(content)}
	for line := range bytes.Lines(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))) {
		for part := range slices.Chunk(line, 64) {
			made.pieces = append(made.pieces, piece{crc32.ChecksumIEEE(part), int32(len(part))})
		}
	}
	slices.SortFunc(made.pieces, func(a, b piece) int { return cmp.Compare(a.hash, b.hash) })
	f.prints[file.blob] = made
	return made, nil
}

func sharedBytes(a, b []piece) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].hash < b[0].hash:
			a = a[1:]
		case a[0].hash > b[0].hash:
			b = b[1:]
		default:
			shared += int(a[0].size)
			a, b = a[1:], b[1:]
		}
	}
	return shared
}
