package attention

// Group is the items of one kind on one topic.
type Group struct {
	Kind  Kind
	Topic string
	// Shown are printed, and Folded only counted.
	Shown, Folded []Item
}

// maxLines is about how many items a reader takes in before the list stops being read.
const maxLines = 20

// Fold groups items, and shortens the longest groups until the list can be read at a glance.
// Every topic keeps an item, so that many of one sort cannot hide the one of another.
func Fold(items []Item) []Group {
	type key struct {
		kind  Kind
		topic string
	}
	var groups []Group
	index := map[key]int{}
	for _, item := range items {
		k := key{item.Kind, item.Topic}
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, Group{Kind: item.Kind, Topic: item.Topic})
		}
		groups[index[k]].Shown = append(groups[index[k]].Shown, item)
	}
	limit := 8
	for limit > 1 && countLines(groups, limit) > maxLines {
		limit--
	}
	for i, group := range groups {
		shown := group.share(limit)
		groups[i].Shown, groups[i].Folded = group.Shown[:shown], group.Shown[shown:]
	}
	return groups
}

// share is how many of a group's items are shown under a limit. What loses data, and what an
// author or a model singles out, gets more room.
func (g Group) share(limit int) int {
	const leastForWeighty = 6
	if g.Kind == DataLoss || g.Shown[0].By != ByCode && g.Topic != updateTopic {
		limit = max(2*limit, leastForWeighty)
	}
	// A line that counts one item might as well show it.
	if len(g.Shown) <= limit+1 {
		return len(g.Shown)
	}
	return limit
}

func countLines(groups []Group, limit int) int {
	lines := 0
	for _, group := range groups {
		lines += min(group.share(limit)+1, len(group.Shown))
	}
	return lines
}
