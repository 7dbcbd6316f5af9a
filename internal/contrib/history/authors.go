package history

import "example.com/recount/internal/contrib/identity"

// Authors gathers the authors, co-authors and mailmaps of some histories.
func Authors(histories []*History) identity.Authors {
	authors := identity.Authors{Commits: map[identity.Signature]int{}}
	for _, h := range histories {
		authors.Mailmaps = append(authors.Mailmaps, h.Mailmap)
		for _, commit := range h.Commits {
			count := 1
			if commit.IsMerge() {
				count = 0
			}
			authors.Commits[commit.Author] += count
			for _, who := range commit.CoAuthors {
				if _, listed := authors.Commits[who]; !listed {
					authors.Commits[who] = 0
				}
			}
		}
	}
	return authors
}
