package summary

import "example.com/recount/internal/summary/attention"

// AttentionByKind has a line of plain text for each item that needs attention, in one list
// for each kind that has any.
func AttentionByKind(r *Report) [][]string {
	var lists [][]string
	for _, kind := range attention.Kinds {
		var lines []string
		for _, item := range r.Attention {
			if item.Kind == kind {
				lines = append(lines, kindLabels[kind]+": "+itemWithPlace(item))
			}
		}
		if len(lines) > 0 {
			lists = append(lists, lines)
		}
	}
	return lists
}
