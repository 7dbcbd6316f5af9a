package diff

import (
	"cmp"
	"slices"
	"strings"
)

// combine makes one entry of each file that several commits touch, following renames.
func combine(files []*File, commits []Commit, mail bool) *Patch {
	if len(commits) > 1 && newestFirst(files, mail) {
		slices.Reverse(commits)
		slices.SortStableFunc(files, func(a, b *File) int { return cmp.Compare(b.commit, a.commit) })
	}
	patch := &Patch{Commits: commits}
	byPath := make(map[string]*File, len(files))
	for len(files) > 0 {
		n := 1
		for n < len(files) && files[n].commit == files[0].commit {
			n++
		}
		// One commit's renames happen at once, so all of them leave their old
		// paths before any takes its new one.
		sources := map[*File]*File{}
		for _, file := range files[:n] {
			if source := byPath[file.OldPath]; file.Status == Renamed && source != nil && source.Status != Removed {
				sources[file] = source
				delete(byPath, file.OldPath)
			}
		}
		for _, file := range files[:n] {
			earlier := cmp.Or(sources[file], byPath[file.Path])
			if earlier == nil {
				earlier = file
				patch.Files = append(patch.Files, file)
			} else {
				earlier.merge(file)
			}
			byPath[file.Path] = earlier
		}
		files = files[n:]
	}
	slices.SortStableFunc(patch.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return patch
}

// newestFirst guesses the order of the commits: where two change the same file, the older
// one's new blob is the newer one's old blob. With no such evidence, git log has the
// newest first and format-patch the oldest.
func newestFirst(files []*File, mail bool) bool {
	votes := 0
	last := map[string]*File{}
	for _, file := range files {
		if previous := last[file.Path]; previous != nil && previous.commit != file.commit {
			if previous.OldID != "" && previous.OldID == file.NewID {
				votes++
			}
			if previous.NewID != "" && previous.NewID == file.OldID {
				votes--
			}
		}
		last[file.Path] = file
	}
	return votes > 0 || votes == 0 && !mail
}

// merge adds a later change of the same file to f.
func (f *File) merge(later *File) {
	switch {
	case later.Status == Removed:
		f.Status = Removed
	case f.Status == Removed && f.isCreated():
		f.Status = Added
	case f.Status == Removed:
		f.Status = Modified
	case later.Status == Renamed && f.Status == Modified:
		f.Status = Renamed
		f.OldPath = f.Path
	}
	// A pure rename or mode change gives no ids.
	if f.OldID == "" && f.NewID == "" && len(f.Hunks) == 0 && f.Status != Added {
		f.OldID = later.OldID
	}
	if later.NewID != "" || len(later.Hunks) > 0 || later.Status == Removed {
		f.NewID = later.NewID
	}
	f.Path = later.Path
	f.NewMode = cmp.Or(later.NewMode, f.NewMode)
	f.commit = later.commit
	if f.Status == Renamed && f.OldPath == f.Path {
		f.Status = Modified
		f.OldPath = ""
	}
	f.Binary = f.Binary || later.Binary
	f.Added += later.Added
	f.Removed += later.Removed
	f.commitStarts = append(f.commitStarts, len(f.Hunks))
	f.Hunks = append(f.Hunks, later.Hunks...)
}

// changesTypeTo reports whether the two are one file that became a link, or the
// reverse, which git writes as a removal and an addition.
func (f *File) changesTypeTo(next *File) bool {
	return f.Path == next.Path && f.commit == next.commit && f.Status == Removed && next.Status == Added
}

// isCreated reports whether the diff itself creates the file.
func (f *File) isCreated() bool {
	return f.Status == Added || f.OldID == "" && f.OldMode == "" && len(f.Hunks) > 0 && f.Hunks[0].OldStart == 0
}
