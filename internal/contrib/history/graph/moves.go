package graph

// Move says that a file was renamed or copied.
type Move struct {
	From, To string
}

// CommitsChanging returns the ids of the commits that wrote a version of a
// file, on any branch and also after the deadline.
func (g *Graph) CommitsChanging(path string) []string {
	id, exists := g.pathIDs[path]
	if !exists {
		return nil
	}
	var ids []string
	for _, commit := range g.commits {
		for i := range commit.Changes {
			if file := &commit.Changes[i]; file.Path == id && file.Blob != "" {
				ids = append(ids, commit.ID)
			}
		}
	}
	return ids
}

// Moves returns the renames and the exact copies, oldest first, on any branch
// and also after the deadline.
func (g *Graph) Moves() []Move {
	var moves []Move
	seen := map[Move]bool{}
	add := func(from, to PathID) {
		move := Move{g.paths[from], g.paths[to]}
		if from != to && !seen[move] {
			seen[move] = true
			moves = append(moves, move)
		}
	}
	firstPaths := map[string]PathID{}
	for _, commit := range g.commits {
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Blob == "" || isEmptyBlob(file.Blob) {
				continue
			}
			for _, from := range file.Sources {
				add(from.Path, file.Path)
			}
			if first, exists := firstPaths[file.Blob]; exists {
				add(first, file.Path)
			} else {
				firstPaths[file.Blob] = file.Path
			}
		}
	}
	return moves
}

// isEmptyBlob knows the id of an empty file in SHA-1 and in SHA-256.
func isEmptyBlob(id string) bool {
	return id == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" ||
		id == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}
