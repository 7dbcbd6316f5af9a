package forge

import "example.com/recount/internal/text"

const (
	pageSize = 100
	maxPages = 100
)

// readPages reads every page of a list. Pages are asked for by number, so that a
// link in a response cannot send the token elsewhere.
func readPages[Item any](t *transport, read func(page int) (items []Item, more bool, err error)) ([]Item, error) {
	var all []Item
	for page := 1; page <= maxPages; page++ {
		items, more, err := read(page)
		if err != nil {
			return nil, t.readError(err)
		}
		all = append(all, items...)
		if !more {
			return all, nil
		}
	}
	return nil, t.fail(nil, "lists over %s items, the most that recount reads", text.Number(maxPages*pageSize))
}
