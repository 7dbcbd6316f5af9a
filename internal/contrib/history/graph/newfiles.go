package graph

// NewFile is a file that some commit created.
type NewFile struct {
	// Fingerprint is what filefilter.Handouts holds.
	Fingerprint uint64
	// Commit is empty for a first commit, which the copies of a template have in common.
	Commit string
}

// NewFiles lists the files that the commits created.
func (g *Graph) NewFiles() []NewFile {
	var files []NewFile
	for _, commit := range g.commits {
		id := commit.ID
		if len(commit.Parents) == 0 {
			id = ""
		}
		for i := range commit.Changes {
			if file := &commit.Changes[i]; file.Birth != nil && file.Birth.Fingerprint != 0 {
				files = append(files, NewFile{file.Birth.Fingerprint, id})
			}
		}
	}
	return files
}
