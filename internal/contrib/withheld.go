package contrib

import (
	"path"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/secret"
)

// lineage is what it takes to find a repository's private lists in its whole history.
type lineage struct {
	// ConfigCommits holds the commits that wrote a version of the config.
	ConfigCommits []string
	Moves         []history.Move
}

func lineageOf(h *history.History) lineage {
	return lineage{ConfigCommits: h.CommitsChanging(path.Join(config.Dir, config.ConfigFile)), Moves: h.Moves()}
}

// findPrivateFiles returns the private lists of each repository, by its name.
// They are not cached, since an uncommitted config can mark one too.
func findPrivateFiles(all sources, lineages map[string]lineage) map[string]*config.PrivateFiles {
	byRepo := map[string]*config.PrivateFiles{}
	for _, s := range all {
		known := lineages[s.name]
		private := config.FindPrivateFiles(s.repo, known.ConfigCommits...)
		// Back to a list's first name, and from there to all its later ones.
		for _, move := range slices.Backward(known.Moves) {
			private.Follow(move.From, move.To)
		}
		for _, move := range known.Moves {
			private.Follow(move.From, move.To)
		}
		byRepo[s.name] = private
	}
	return byRepo
}

// withheld reports whether a model gets no more than a file's name and size.
func (n *narrator) withheld(file Path) bool {
	return secret.IsFile(file.Path) || n.private[file.Repo].Holds(file.Path)
}
