package history

// NewFile is a file that some commit created.
type NewFile struct {
	// Fingerprint is what filefilter.Handouts holds.
	Fingerprint uint64
	// Commit is empty for a first commit, which the copies of a template have in common.
	Commit string
}

// NewFiles lists the files that the commits created.
func (g *graph) NewFiles() []NewFile {
	var files []NewFile
	for _, commit := range g.commits {
		id := commit.ID
		if len(commit.parents) == 0 {
			id = ""
		}
		for i := range commit.changes {
			if file := &commit.changes[i]; file.birth != nil && file.birth.fingerprint != 0 {
				files = append(files, NewFile{file.birth.fingerprint, id})
			}
		}
	}
	return files
}
