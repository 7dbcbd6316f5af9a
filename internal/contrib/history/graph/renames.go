package graph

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

// The share of its content that a renamed file has to keep. A file of the same
// name that keeps more is taken without comparing the others.
const (
	minSimilarity      = 0.5
	sameNameSimilarity = 0.75
)

// maxRenameCandidates is how many deleted files an added one is compared with
// by content. Beyond it, only those of the same name are.
const maxRenameCandidates = 1000

// renameFinder finds the deleted file that an added one came from, by git's
// measure: the same content, or at least half of it.
type renameFinder struct {
	repo           *git.Repo
	paths          []string
	excludedByPath func(PathID) string

	commit *Commit
	// deleted holds, for each parent that was asked about, the files that the commit lacks.
	deleted      map[int]*deletions
	fingerprints map[string]fingerprint
}

type deletions struct {
	// readable holds those that are not excluded.
	readable []*Change
	byBlob   map[string][]*Change
	byName   map[string][]*Change
}

// fingerprint is a file's size and its sorted chunks.
type fingerprint struct {
	size   int
	chunks []chunk
}

// chunk is a hash, and in its lowest byte the size of what was hashed.
type chunk uint64

func (f *renameFinder) begin(commit *Commit) {
	f.commit = commit
	f.deleted = nil
	f.fingerprints = nil
}

func (f *renameFinder) deletionsFrom(parent int) *deletions {
	if cached := f.deleted[parent]; cached != nil {
		return cached
	}
	if f.deleted == nil {
		f.deleted = map[int]*deletions{}
		f.fingerprints = map[string]fingerprint{}
	}
	var all []*Change
	f.commit.Parents[parent].Files().Differences(f.commit.Files(), func(old, kept *Change) {
		if kept == nil {
			all = append(all, old)
		}
	})
	slices.SortFunc(all, func(a, b *Change) int { return cmp.Compare(f.paths[a.Path], f.paths[b.Path]) })
	found := &deletions{byBlob: map[string][]*Change{}, byName: map[string][]*Change{}}
	for _, old := range all {
		found.byBlob[old.Blob] = append(found.byBlob[old.Blob], old)
		if old.isRegular() && f.excludedByPath(old.Path) == "" {
			found.readable = append(found.readable, old)
			found.byName[f.name(old)] = append(found.byName[f.name(old)], old)
		}
	}
	f.deleted[parent] = found
	return found
}

func (f *renameFinder) name(file *Change) string {
	return path.Base(f.paths[file.Path])
}

// find returns the file of a parent that was renamed to this one, or nil.
func (f *renameFinder) find(parent int, file *Change) (*Change, error) {
	deleted := f.deletionsFrom(parent)
	if same := deleted.byBlob[file.Blob]; len(same) > 0 {
		i := slices.IndexFunc(same, func(old *Change) bool { return f.name(old) == f.name(file) })
		return same[max(0, i)], nil
	}
	sameName := deleted.byName[f.name(file)]
	if len(sameName) == 1 {
		if best, err := f.mostSimilar(sameName, file, sameNameSimilarity); best != nil || err != nil {
			return best, err
		}
	}
	if len(deleted.readable) > maxRenameCandidates {
		return f.mostSimilar(sameName[:min(len(sameName), maxRenameCandidates)], file, minSimilarity)
	}
	return f.mostSimilar(deleted.readable, file, minSimilarity)
}

// mostSimilar returns the best candidate that reaches the least score, or nil. The same name breaks a tie.
func (f *renameFinder) mostSimilar(candidates []*Change, file *Change, least float64) (*Change, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	added, err := f.fingerprint(file)
	if err != nil {
		return nil, err
	}
	var best *Change
	for _, candidate := range candidates {
		old, err := f.fingerprint(candidate)
		if err != nil {
			return nil, err
		}
		larger := float64(max(old.size, added.size, 1))
		if float64(min(old.size, added.size))/larger < least {
			continue
		}
		score := float64(sharedBytes(old.chunks, added.chunks)) / larger
		if score > least || score == least && (best == nil || f.name(candidate) == f.name(file)) {
			best, least = candidate, score
		}
	}
	return best, nil
}

func (f *renameFinder) fingerprint(file *Change) (fingerprint, error) {
	if cached, ok := f.fingerprints[file.Blob]; ok {
		return cached, nil
	}
	name := f.paths[file.Path]
	content, err := f.repo.Blob(file.Blob, filefilter.SizeLimit(name))
	if errors.Is(err, git.ErrDamaged) {
		f.commit.noteMissing(file.Path, file.Blob)
	} else if err != nil && !errors.Is(err, git.ErrTooLarge) {
		return fingerprint{}, err
	}
	content = filefilter.Text(name, content)
	result := fingerprint{size: len(content), chunks: chunksOf(content)}
	f.fingerprints[file.Blob] = result
	return result, nil
}

// chunksOf cuts a file at line ends and after every 64 bytes.
func chunksOf(content []byte) []chunk {
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	chunks := make([]chunk, 0, bytes.Count(content, []byte("\n"))+len(content)/64+1)
	for line := range bytes.Lines(content) {
		for part := range slices.Chunk(line, 64) {
			chunks = append(chunks, chunk(crc32.ChecksumIEEE(part))<<8|chunk(len(part)))
		}
	}
	slices.Sort(chunks)
	return chunks
}

func sharedBytes(a, b []chunk) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared += int(a[0] & 0xff)
			a, b = a[1:], b[1:]
		}
	}
	return shared
}
